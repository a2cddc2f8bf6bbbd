"""Multiply-adds a second on one core: the kernel's, and the most that the core can do."""

import numba
import numpy as np

from tests.benchmarks.measuring import MODES, header, line, medians, seconds_of
from tests.helpers import corpus_from, trained
from w2vgui.settings import TrainingSettings
from w2vgui.training import reference
from w2vgui.training.setup import Setup
from w2vgui.training.simd import aligned_rows, load, sized, store
from w2vgui.training.window import corpus_passage

WIDTH, TURNS, SAMPLED = 192, 20_000_000, 20_000


@numba.njit(_nrt=False)
def multiply_and_add(matrix, factor):
    """Independent chains that never leave the registers."""
    row = load(matrix, 0)
    for _ in range(TURNS):
        row = row * factor + factor
    store(matrix, 0, row)


def work_per_token(corpus, settings):
    """Each decision takes three multiply-adds a dimension: for x·θ, for e and for θ."""
    setup, decisions = Setup(corpus, settings), 0
    passage, v = corpus_passage(setup, 0), np.zeros((len(setup.vocabulary), 1))
    for position in np.linspace(0, len(corpus) - 1, SAMPLED, dtype=int).tolist():
        if window := passage.window(position):
            decisions += sum(
                len(update.decisions) for update in reference.updates(setup, v, v, window, 0)
            )
    return 3 * settings.dim * decisions / SAMPLED


def run(options):
    corpus, matrix = corpus_from(options.corpus), sized(aligned_rows(1, WIDTH))
    multiply_and_add(matrix, np.float32(0.5))
    header("One thread", "Multiply-adds a second", "Of the peak")
    (seconds,) = medians(
        options, lambda: seconds_of(lambda: multiply_and_add(matrix, np.float32(0.5)))
    )
    line("Peak, in registers", f"{(peak := WIDTH * TURNS / seconds) / 1e9:.0f} G", "")
    for mode, (architecture, objective) in MODES.items():
        settings = TrainingSettings(
            architecture=architecture, objective=objective, dim=options.dim, epochs=1, threads=1
        )
        (seconds,) = medians(
            options, lambda s=settings: trained(corpus, **vars(s)).history[-1].seconds
        )
        rate = work_per_token(corpus, settings) * len(corpus) / seconds
        line(mode, f"{rate / 1e9:.1f} G", f"{rate / peak:.0%}")
