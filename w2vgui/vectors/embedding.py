"""A lexicon with a read-only matrix, searched by cosine similarity."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from w2vgui.errors import W2VError
from w2vgui.i18n import tr
from w2vgui.vectors.lexicon import Lexicon


class Term(NamedTuple):
    """One word of a sum."""

    row: int
    weight: float = 1


class Embedding:
    """Takes the float32 matrix over, and never makes a second copy of it."""

    def __init__(self, lexicon: Lexicon, matrix: np.ndarray) -> None:
        matrix.flags.writeable = False
        self.lexicon, self.words, self.matrix = lexicon, lexicon.words, matrix
        with np.errstate(over="ignore", invalid="ignore"):
            self.norms = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
        self.blank_rows = np.flatnonzero(~((self.norms > 0) & np.isfinite(self.norms)))
        self._scales = 1 / np.where(self.norms > 0, self.norms, np.inf)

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
        scores = self.matrix @ (direction / length)
        scores *= self._scales
        scores[self.blank_rows] = scores[[term.row for term in terms]] = -np.inf
        rows = best_first(scores, count)
        rows = rows[np.isfinite(scores[rows])]
        return rows, np.clip(scores[rows], -1, 1)

    def _require_direction(self, rows: Sequence[int]) -> None:
        for row in rows:
            if not self._scales[row]:
                raise W2VError(
                    tr(
                        "“{word}” has an all-zero vector, so it is near nothing.",
                        word=self.words[row],
                    )
                )


def best_first(scores: np.ndarray, count: int) -> np.ndarray:
    """The indices of the highest scores; of equal ones, the earlier first."""
    if count <= 0:
        return np.empty(0, np.int64)
    # The count-th best of a thin sample is a floor that few of the scores reach.
    sample = scores[:: max(1, len(scores) // (count * 2000))]
    floor = np.partition(sample, -count)[-count] if count < len(sample) else -np.inf
    candidates = np.flatnonzero(scores >= floor)
    return candidates[np.argsort(-scores[candidates], kind="stable")[:count]]
