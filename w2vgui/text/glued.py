"""Names that the segmenter glues to the next word, as 玄德 is in 玄德曰."""

from w2vgui.i18n import tr_count
from w2vgui.text.corpus import Corpus
from w2vgui.text.segmenters import UNSPACED

_WORDS_EXAMINED, _COMMON_ENDINGS = 3000, 12
_LEAST_GLUED, _LEAST_SHARE = 15, 0.12


def glued_words(corpus: Corpus) -> dict[str, str]:
    """Each with its glued form, which is it and one of the commonest words. The worst first."""
    stream, found = corpus.stream, dict[str, str]()
    endings = {word for word in stream.words[:_COMMON_ENDINGS] if len(word) == 1}
    for form, count in zip(stream.words[:_WORDS_EXAMINED], stream.counts.tolist(), strict=False):
        alone = stream.count(word := form[:-1])
        is_glued = (
            len(word) > 1 and form[-1] in endings and UNSPACED.match(word) and alone >= _LEAST_GLUED
        )
        if (
            is_glued
            and count >= max(_LEAST_GLUED, _LEAST_SHARE * alone)
            and form not in corpus.settings.keep_whole
        ):
            found.setdefault(word, form)
    return found


def times_written(corpus: Corpus, word: str) -> int:
    return sum(corpus.documents[n].text.count(word.encode()) for n in corpus.used_documents)


def glued_note(corpus: Corpus, typed: str) -> str:
    """For a word of a script with no spaces that is written more often than it is found."""
    is_open = len(typed) > 1 and all(map(UNSPACED.match, typed)) and corpus.stream.count(typed)
    if not is_open or (written := times_written(corpus, typed)) <= corpus.stream.count(typed):
        return ""
    if typed in (
        *corpus.settings.keep_whole,
        *corpus.settings.merges,
        *corpus.settings.merges.values(),
    ):
        return ""
    return tr_count(
        "Written {count:,} time: keep it whole", "Written {count:,} times: keep it whole", written
    )
