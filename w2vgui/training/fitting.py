"""Training settings fitted to the size of a corpus, and the work that a run will take."""

import math
from typing import Any

import numpy as np

from w2vgui.settings import CBOW, HS, TrainingSettings
from w2vgui.text.vocabulary import keep_chances
from w2vgui.training.simd import padded_width

TOO_FEW_TOKENS = 20_000


def fitted_values(tokens: int, architecture: str, objective: str) -> dict[str, Any]:
    """Values for `TrainingSettings` by name, with the same names at every size."""
    epochs = (7_000 if objective == HS else 22_000) / math.sqrt(max(tokens, 10_000))
    return {
        "epochs": max(5, 5 * round(epochs / 5)),
        "sample": 0.0001 if tokens >= TOO_FEW_TOKENS else 0.01,
        "window": 10 if tokens < 10_000_000 else 5,
    }


def expected_work(tokens: int, counts: np.ndarray, settings: TrainingSettings) -> float:
    """Processor-seconds on one thread. `counts` are the corpus's word counts, commonest first."""
    counts = counts[counts >= settings.min_count]
    kept = float(counts @ keep_chances(counts, settings.sample)) if len(counts) else 0.0
    decisions = 11 if settings.objective == HS else settings.negative + 1
    pairs = 1 if settings.architecture == CBOW else settings.window / 2
    return settings.epochs * (
        tokens * 1e-8 + kept * decisions * pairs * padded_width(settings.dim) * 3e-10
    )
