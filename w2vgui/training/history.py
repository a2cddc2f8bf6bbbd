"""What a run leaves behind: its curves, and copies of its weights."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2vgui.vectors.embedding import Embedding


class Metric(NamedTuple):
    tokens: int
    epoch: int  # From 1.
    loss: float  # The mean for each predicted target since the previous point.
    learning_rate: float
    seconds: float


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A whole copy of the model at one moment: enough to query, save or continue it."""

    embedding: Embedding
    outputs: np.ndarray | None = None  # θ. Imported vectors have none.
    tokens_read: int = 0
    start_rate: float = 0.0  # The η₀ in force, which the user may have changed.
    history: tuple[Metric, ...] = ()
    rate_was_changed: bool = False
