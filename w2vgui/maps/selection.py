"""The words that characterise a corpus: frequent, gathered in places, and not grammar."""

import functools
import weakref
from collections.abc import Sequence

import numpy as np

from w2vgui.text import scanning
from w2vgui.text.corpus import Corpus
from w2vgui.vectors.lexicon import Lexicon

_FEW_WORDS = 200  # So few that all of them are shown.
_MOST_RANKED = 150_000
_GROUPS, _MOST_SPANS_IN_A_GROUP = 150, 20
_EVEN_WORD = 0.15  # The burstiness credited to a word that is spread quite evenly.

_known: "weakref.WeakKeyDictionary[Corpus | Lexicon, np.ndarray]" = weakref.WeakKeyDictionary()


def characteristic_rows(lexicon: Lexicon) -> np.ndarray:
    """Best first. Vectors with no text are taken to come commonest first."""
    if lexicon.corpus:
        return characteristic_words(lexicon.corpus, len(lexicon))
    if lexicon not in _known:
        _known[lexicon] = np.flatnonzero(_has_content(lexicon.words[:_MOST_RANKED]))
    return _or_all(_known[lexicon], len(lexicon))


def characteristic_words(corpus: Corpus, vocabulary_size: int) -> np.ndarray:
    if corpus not in _known:
        counts = corpus.stream.counts[:_MOST_RANKED]
        scores = (_EVEN_WORD + _burstiness(corpus)) * np.log1p(counts / 3) ** 2
        ranked = np.argsort(-scores, kind="stable")
        _known[corpus] = ranked[_has_content(corpus.stream.words[:_MOST_RANKED])[ranked]]
    return _or_all(_known[corpus][_known[corpus] < vocabulary_size], vocabulary_size)


def fame(lexicon: Lexicon, rows: np.ndarray) -> np.ndarray:
    """How well each word would serve as a name: by its count, and how characteristic it is."""
    ranks = np.full(len(lexicon), _MOST_RANKED)
    ranked = characteristic_rows(lexicon)
    ranks[ranked] = np.arange(len(ranked))
    lengths = [0.6 if len(lexicon.words[row]) == 1 else 1 for row in rows.tolist()]
    return np.log1p(lexicon.likely_counts(rows)) * (30 + ranks[rows]) ** -0.2 * lengths


def _or_all(rows: np.ndarray, size: int) -> np.ndarray:
    return (
        np.arange(min(size, _MOST_RANKED))
        if size <= _FEW_WORDS or len(rows) < _FEW_WORDS / 2
        else rows
    )


def _burstiness(corpus: Corpus) -> np.ndarray:
    """Residual IDF: in how many fewer places a word stands than chance would put it.

    The places are groups of spans, because a novel may be a single document.
    """
    stream = corpus.stream
    per_group = int(np.clip(len(stream.spans) // _GROUPS, 1, _MOST_SPANS_IN_A_GROUP))
    groups = np.arange(len(stream.spans)) // per_group
    found, last_seen = np.zeros(len(stream.words), np.int64), np.full(len(stream.words), -1)
    scanning.tally_documents(stream.tokens, stream.spans.starts, groups, last_seen, found)
    by_chance = (groups[-1] + 1) * -np.expm1(-stream.counts[:_MOST_RANKED] / (groups[-1] + 1))
    return np.log(by_chance / found[:_MOST_RANKED]).clip(0)


@functools.cache
def _stop_lists() -> list[set[str]]:
    import stopwordsiso

    return [stopwordsiso.stopwords(language) for language in sorted(stopwordsiso.langs())]


def _has_content(words: Sequence[str]) -> np.ndarray:
    """The language is the one whose stop list has most of the commonest words."""
    commonest = {word.lower() for word in words[:100]}
    stops = max(_stop_lists(), key=lambda listed: len(listed & commonest))
    return np.array([any(map(str.isalpha, w)) and w.lower() not in stops for w in words], bool)
