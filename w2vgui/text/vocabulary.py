"""The words that are frequent enough to get a vector."""

from dataclasses import dataclass

import numpy as np

from w2vgui.errors import VocabularyError
from w2vgui.limits import MAX_VOCABULARY
from w2vgui.text.corpus import TokenStream


@dataclass(frozen=True, eq=False)
class Vocabulary:
    words: tuple[str, ...]
    counts: np.ndarray

    def __len__(self) -> int:
        return len(self.words)


def vocabulary_size(stream: TokenStream, min_count: int) -> int:
    return int(np.count_nonzero(stream.counts >= min_count))


def build_vocabulary(stream: TokenStream, min_count: int) -> Vocabulary:
    size = vocabulary_size(stream, min_count)
    return Vocabulary(stream.words[:size], stream.counts[:size])


def trainable_vocabulary(stream: TokenStream, min_count: int) -> Vocabulary:
    """The vocabulary, or the reason that word2vec cannot be trained on it."""
    if len(stream.words) < 2:
        found = f"only one distinct word, “{stream.words[0]}”" if stream.words else "no words"
        raise VocabularyError(f"The text has {found}. Training needs at least two.")
    size = vocabulary_size(stream, min_count)
    if size < 2:
        cause = f"Only one word, “{stream.words[0]}”, appears" if size else "No word appears"
        working = min(int(stream.counts[min(len(stream.words), 50) - 1]), 5)
        raise VocabularyError(
            f"{cause} {min_count:,} times or more, and training needs two. "
            f"Lower min count to {working}, or add more text.",
            working,
        )
    if size > MAX_VOCABULARY:
        working = int(stream.counts[MAX_VOCABULARY]) + 1
        raise VocabularyError(
            f"The vocabulary would have {size:,} words, and the limit is {MAX_VOCABULARY:,}. "
            f"Raise min count to {working}.",
            working,
        )
    return build_vocabulary(stream, min_count)


def keep_chances(counts: np.ndarray, sample: float) -> np.ndarray:
    """For each word, the chance that subsampling keeps one occurrence of it."""
    if sample == 0:
        return np.ones(len(counts))
    ratio = sample * counts.sum() / counts
    return np.minimum(1.0, np.sqrt(ratio) + ratio)
