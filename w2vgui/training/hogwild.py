"""Hogwild, without a fight over the busiest rows.

All threads write the same matrices, unlocked. The few output rows that nearly every update touches
would bounce between cores, so each thread works on its own copy of those and merges it often.
"""

from typing import Any, NamedTuple

import numpy as np

from w2vgui.compiling import inlined
from w2vgui.training.simd import aligned_rows, load, store

_HOT_ROWS = 256
_USES_BETWEEN_MERGES = 16
_LONGEST_PERIOD = 8192
# Threads that correct the same error would overshoot together. Their changes are added whole while
# threads × updates × rate stays under this, and beyond it they shrink towards their mean.
_SAFE_PULL = 50.0


class Copies(NamedTuple):
    """One thread's copies of the first rows, followed by their values at the last merge."""

    rows: int
    offset: int
    updates_per_token: np.ndarray
    periods: np.ndarray  # Tokens between merges: powers of two, rising with the row.


class ThreadWeights(NamedTuple):
    inputs: Any
    outputs: Any
    copies: Copies


class SharedOutputs:
    """The output vectors, with every thread's copies stored below them."""

    def __init__(
        self, uses_per_token: np.ndarray, updates_per_use: int, dim: int, threads: int
    ) -> None:
        rows = len(uses_per_token)
        uses = uses_per_token[: _HOT_ROWS if threads > 1 else 0]
        self.storage = aligned_rows(rows + 2 * len(uses) * threads, dim)
        self.values = self.storage[:rows, :dim]
        wanted = np.clip(_USES_BETWEEN_MERGES / uses, 1, _LONGEST_PERIOD)
        periods = 2 ** np.log2(wanted).astype(np.int64)
        self.copies = [
            Copies(len(uses), rows + 2 * len(uses) * thread, uses * updates_per_use, periods)
            for thread in range(threads)
        ]


@inlined
def own_row(weights: ThreadWeights, row: int) -> int:
    """Where this thread reads and writes an output row."""
    return row + weights.copies.offset * (row < weights.copies.rows)


@inlined
def _set_copies(weights: ThreadWeights, row: int, value: Any) -> None:
    store(weights.outputs, weights.copies.offset + row, value)
    store(weights.outputs, weights.copies.offset + weights.copies.rows + row, value)


@inlined
def refresh_copies(weights: ThreadWeights) -> None:
    for row in range(weights.copies.rows):
        _set_copies(weights, row, load(weights.outputs, row))


@inlined
def merge_copies(
    weights: ThreadWeights, clock: int, tokens: int, is_last: bool, threads: int, rate: float
) -> None:
    """Merge the rows whose period ran out as this thread's clock went on by `tokens`."""
    outputs, copies = weights.outputs, weights.copies
    for row in range(copies.rows):
        if copies.periods[row] > clock ^ (clock + tokens) and not is_last:
            break
        pull = threads * copies.updates_per_token[row] * max(copies.periods[row], tokens) * rate
        share = max(1 / threads, min(1.0, _SAFE_PULL / pull))
        own = copies.offset + row
        change = load(outputs, own) - load(outputs, own + copies.rows)
        merged = load(outputs, row) + share * change
        store(outputs, row, merged)
        _set_copies(weights, row, merged)
