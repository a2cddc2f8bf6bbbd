"""The words that are frequent enough to get a vector."""

from dataclasses import dataclass

import numpy as np

from w2vgui.errors import VocabularyError
from w2vgui.i18n import sentences, tr, tr_count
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
    if not stream.words:
        raise VocabularyError(tr("The text has no words. Training needs at least two."))
    if len(stream.words) == 1:
        raise VocabularyError(
            tr(
                "The text has only one distinct word, “{word}”. Training needs at least two.",
                word=stream.words[0],
            )
        )
    size = vocabulary_size(stream, min_count)
    if size < 2:
        if size:
            cause = tr_count(
                "Only one word, “{word}”, appears once or more, and training needs two.",
                "Only one word, “{word}”, appears {count:,} times or more, and training needs two.",
                min_count,
                word=stream.words[0],
            )
        else:
            cause = tr_count(
                "No word appears once or more, and training needs two.",
                "No word appears {count:,} times or more, and training needs two.",
                min_count,
            )
        working = min(int(stream.counts[min(len(stream.words), 50) - 1]), 5)
        cure = tr("Lower min count to {least}, or add more text.", least=working)
        raise VocabularyError(sentences(cause, cure), working)
    if size > MAX_VOCABULARY:
        working = int(stream.counts[MAX_VOCABULARY]) + 1
        cause = tr_count(
            "The vocabulary would have {count:,} word, and the limit is {limit:,}.",
            "The vocabulary would have {count:,} words, and the limit is {limit:,}.",
            size,
            limit=MAX_VOCABULARY,
        )
        cure = tr("Raise min count to {least}.", least=working)
        raise VocabularyError(sentences(cause, cure), working)
    return build_vocabulary(stream, min_count)


def keep_chances(counts: np.ndarray, sample: float) -> np.ndarray:
    """For each word, the chance that subsampling keeps one occurrence of it."""
    if sample == 0:
        return np.ones(len(counts))
    ratio = sample * counts.sum() / counts
    return np.minimum(1.0, np.sqrt(ratio) + ratio)
