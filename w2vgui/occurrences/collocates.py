"""The company that words keep, counted in the text itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2vgui.text.corpus import TokenStream

_LEAST_TOGETHER = 2


class Collocate(NamedTuple):
    word: int
    together: tuple[int, ...]  # With each of the words asked about.
    log_dice: float


@dataclass(frozen=True, eq=False)
class Collocates:
    """Counts together with how they were made, so that each leads to exactly its passages."""

    stream: TokenStream
    words: Sequence[int]
    window: int
    found: Sequence[Collocate]

    def positions(self, index: int) -> np.ndarray:
        other = self.found[index].word
        near = [positions_near(self.stream, word, other, self.window) for word in self.words]
        return np.sort(np.concatenate(near))


def _neighbours(
    stream: TokenStream, positions: np.ndarray, window: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each offset in the window: the positions that reach so far, and the words there."""
    for step in (-1, 1):
        origins = positions
        for distance in range(1, window + 1):
            # The token whose start is crossed: it must not begin a line.
            crossed = origins + distance if step > 0 else origins - distance + 1
            inside = crossed < len(stream.tokens)
            origins = origins[inside][~stream.starts_line[crossed[inside]]]
            yield origins, stream.tokens[origins + step * distance]


def _times_together(stream: TokenStream, word: int, window: int) -> np.ndarray:
    """For every word: how many occurrences of `word` have it within the window."""
    size, found = len(stream.words), np.flatnonzero(stream.tokens == word)
    counts = np.zeros(size, np.int64)
    for batch in np.array_split(found, len(found) * window // 200_000 + 1):
        pairs = [at * size + near for at, near in _neighbours(stream, batch, window)]
        ordered = np.sort(np.concatenate(pairs))
        counts += np.bincount(ordered[np.diff(ordered, prepend=-1) > 0] % size, minlength=size)
    return counts


def positions_near(stream: TokenStream, word: int, other: int, window: int) -> np.ndarray:
    """The occurrences of `word` that have `other` within the window."""
    found = np.flatnonzero(stream.tokens == word)
    hits = [at[near == other] for at, near in _neighbours(stream, found, window)]
    return np.unique(np.concatenate(hits))


def collocates(stream: TokenStream, words: list[int], window: int, limit: int) -> list[Collocate]:
    """The strongest by logDice. For several words, those they share, ranked by the weaker tie."""
    together = np.array([_times_together(stream, word, window) for word in words])
    together[:, words] = 0
    candidates = np.flatnonzero(together.min(axis=0) >= _LEAST_TOGETHER)
    dice = 2 * together[:, candidates] / (stream.counts[words, None] + stream.counts[candidates])
    scores = 14 + np.log2(dice).min(axis=0)
    return [
        Collocate(int(candidates[n]), tuple(together[:, candidates[n]].tolist()), float(scores[n]))
        for n in np.argsort(-scores, kind="stable")[:limit]
    ]
