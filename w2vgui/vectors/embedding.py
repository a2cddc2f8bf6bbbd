"""A lexicon with a read-only matrix, searched by cosine similarity."""

import contextlib
import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from w2vgui.errors import W2VError
from w2vgui.i18n import tr
from w2vgui.limits import free_memory
from w2vgui.vectors.lexicon import Lexicon
from w2vgui.vectors.sketch import Sketch, rounding_slack

_LARGE_NUMBERS = 16_000_000  # A smaller matrix is searched in a few milliseconds as it is.
_FEW_ROWS_SHARE = 20  # Ruling rows out pays if fewer than one in this many are wanted.
_QUERIES_BEFORE_SKETCH = 16  # By then, searching has cost about as much as sketching will.
_MOST_SKETCH_BYTES = 500 * 10**6  # The largest matrices already strain a laptop.
_ROWS_PER_BATCH = 2048


class Term(NamedTuple):
    """One word of a sum."""

    row: int
    weight: float = 1


class Embedding:
    """Takes the float32 matrix over, and never makes a full copy of it."""

    def __init__(self, lexicon: Lexicon, matrix: np.ndarray) -> None:
        matrix.flags.writeable = False
        self.lexicon, self.words, self.matrix = lexicon, lexicon.words, matrix
        with np.errstate(over="ignore", invalid="ignore"):
            self.norms = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
        self.blank_rows = np.flatnonzero(~((self.norms > 0) & np.isfinite(self.norms)))
        self._scales = 1 / np.where(self.norms > 0, self.norms, np.inf)
        self._sketch: Sketch | None = None
        self._queries = 0

    def __len__(self) -> int:
        return len(self.words)

    @property
    def dim(self) -> int:
        return self.matrix.shape[1]

    def unit(self, rows: np.ndarray | slice | Sequence[int]) -> np.ndarray:
        """Those rows at length 1. A zero row stays zero."""
        return self.matrix[rows] * self._scales[rows][:, None]

    def similarity(self, first: int, second: int) -> float:
        self._require_direction([first, second])
        a, b = self.unit([first, second])
        return float(np.clip(a @ b, -1, 1))

    def direction(self, terms: Sequence[Term]) -> np.ndarray:
        """The sum of the terms, each at length 1."""
        rows = [term.row for term in terms]
        self._require_direction(rows)
        return np.array([term.weight for term in terms], np.float32) @ self.unit(rows)

    def nearest(self, terms: Sequence[Term], count: int) -> tuple[np.ndarray, np.ndarray]:
        """Rows and similarities, best first, without the query's own words."""
        direction = self.direction(terms)
        length = np.linalg.norm(direction)
        if length < 1e-6:
            raise W2VError(tr("These words cancel each other out."))
        direction, own_rows = direction / length, [term.row for term in terms]
        if self.matrix.size >= _LARGE_NUMBERS and 0 < count < len(self) // _FEW_ROWS_SHARE:
            rows, scores = self._nearest_in_two_passes(direction, own_rows, count)
        else:
            scores = self._without(own_rows, self._rough_cosines(direction))
            rows = _best_finite(scores, count)
            scores = scores[rows]
        return rows, np.clip(scores, -1, 1)

    def _nearest_in_two_passes(
        self, direction: np.ndarray, own_rows: list[int], count: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """The first pass only rules rows out, so a sketch never changes the answer."""
        self._queries += 1
        if self._queries == _QUERIES_BEFORE_SKETCH:
            threading.Thread(target=self.make_sketch, name="w2vgui-sketch").start()
        if self._sketch:
            ceilings = self._sketch.ceilings(direction)
        else:
            ceilings = self._rough_cosines(direction) + rounding_slack(self.dim)
        ceilings = self._without(own_rows, ceilings)
        floor = self._cosines(_best_finite(ceilings, count), direction).min(initial=np.inf)
        rows = np.flatnonzero(ceilings >= floor)
        scores = self._cosines(rows, direction)
        best = best_first(scores, count)
        return rows[best], scores[best]

    def make_sketch(self) -> None:
        """Spend a quarter of the matrix's memory on faster searches, if that can be spared."""
        if not self._sketch and self.matrix.size <= min(_MOST_SKETCH_BYTES, free_memory() // 4):
            with contextlib.suppress(MemoryError):
                self._sketch = Sketch(self.unit, *self.matrix.shape)

    def _rough_cosines(self, direction: np.ndarray) -> np.ndarray:
        scores = self.matrix @ direction
        scores *= self._scales
        return scores

    def _cosines(self, rows: np.ndarray, direction: np.ndarray) -> np.ndarray:
        """Unlike a matrix product, this rounds a row alike whatever stands beside it."""
        batches = np.array_split(rows, len(rows) // _ROWS_PER_BATCH + 1)
        sums = [(self.unit(some) * direction).sum(axis=1, dtype=np.float64) for some in batches]
        return np.concatenate(sums).astype(np.float32)

    def _without(self, own_rows: list[int], scores: np.ndarray) -> np.ndarray:
        scores[self.blank_rows] = scores[own_rows] = -np.inf
        return scores

    def _require_direction(self, rows: Sequence[int]) -> None:
        for row in rows:
            if not self._scales[row]:
                raise W2VError(
                    tr(
                        "“{word}” has an all-zero vector, so it is near nothing.",
                        word=self.words[row],
                    )
                )


def _best_finite(scores: np.ndarray, count: int) -> np.ndarray:
    rows = best_first(scores, count)
    return rows[np.isfinite(scores[rows])]


def best_first(scores: np.ndarray, count: int) -> np.ndarray:
    """The indices of the highest scores; of equal ones, the earlier first."""
    if count <= 0:
        return np.empty(0, np.int64)
    # The count-th best of a thin sample is a floor that few of the scores reach.
    sample = scores[:: max(1, len(scores) // (count * 2000))]
    floor = np.partition(sample, -count)[-count] if count < len(sample) else -np.inf
    candidates = np.flatnonzero(scores >= floor)
    return candidates[np.argsort(-scores[candidates], kind="stable")[:count]]
