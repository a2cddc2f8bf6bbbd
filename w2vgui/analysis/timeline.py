"""How a run's vectors moved, kept within a fixed budget: for replay, trails and similarities."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from w2vgui.analysis.alignment import unit_rows
from w2vgui.analysis.projection import Plane
from w2vgui.vectors.lexicon import Lexicon
from w2vgui.vectors.space import Space

BUDGET_BYTES = 24 * 10**6
MOMENTS = 48
_EXTRA_ROWS = 16  # Room for pinned words that are too rare to be recorded anyway.
_CENTRE_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Moment:
    tokens_read: int
    rows: np.ndarray  # Rising: the commonest words, then any rarer ones that were pinned.
    vectors: np.ndarray  # float16
    centre: np.ndarray  # Of the commonest words' unit vectors.

    def vector(self, row: int) -> np.ndarray | None:
        place = min(int(np.searchsorted(self.rows, row)), len(self.rows) - 1)
        return self.vectors[place].astype(np.float32) if self.rows[place] == row else None

    def space(self, words: Sequence[str]) -> Space:
        """The commonest words alone, on the same rows as in the run."""
        count = int(np.count_nonzero(self.rows == np.arange(len(self.rows))))
        return Space(Lexicon(words[:count]), self.vectors[:count].astype(np.float32))


Timeline = tuple[Moment, ...]


def extended(
    timeline: Timeline, space: Space, tokens_read: int, total_tokens: int, pinned: Sequence[int]
) -> Timeline:
    """Add this moment if it is due. They lie closer together early on, when most happens."""

    def slot(tokens: int) -> int:
        return int((MOMENTS - 1) * (tokens / total_tokens) ** 0.6)

    if timeline and slot(tokens_read) <= slot(timeline[-1].tokens_read):
        return timeline
    affordable = BUDGET_BYTES // (MOMENTS * (2 * space.dim + 4)) - _EXTRA_ROWS
    rows = np.union1d(np.arange(min(len(space), affordable)), pinned[:_EXTRA_ROWS]).astype("i4")
    vectors = space.matrix[rows].clip(-60_000, 60_000).astype(np.float16)
    centre = space.unit(slice(_CENTRE_ROWS)).mean(axis=0)
    return (*timeline, Moment(tokens_read, rows, vectors, centre))


def trail(timeline: Timeline, row: int, plane: Plane) -> np.ndarray:
    """The path that a word took, as the given plane sees it."""
    points = []
    for moment in timeline:
        if (vector := moment.vector(row)) is not None:
            # All words drift together, which a centred map does not show.
            drift = moment.centre - timeline[-1].centre if plane.centre.any() else 0
            points.append(dataclasses.replace(plane, centre=plane.centre + drift).place(vector))
    return np.array(points).reshape(-1, 2)


def similarity_over_time(timeline: Timeline, first: int, second: int) -> np.ndarray:
    """Rows of (tokens read, cosine)."""
    points = []
    for moment in timeline:
        a, b = moment.vector(first), moment.vector(second)
        if a is not None and b is not None:
            points.append((moment.tokens_read, unit_rows(a) @ unit_rows(b)))
    return np.array(points).reshape(-1, 2)
