"""What libraries offer for the main languages: stop lists and lemmas."""

import functools
from collections.abc import Callable

from w2vgui.errors import W2VError
from w2vgui.i18n import tr, tr_later

LANGUAGES = {
    "ar": tr_later("Arabic"), "zh": tr_later("Chinese"), "nl": tr_later("Dutch"),
    "en": tr_later("English"), "fr": tr_later("French"), "de": tr_later("German"),
    "el": tr_later("Greek"), "hi": tr_later("Hindi"), "id": tr_later("Indonesian"),
    "it": tr_later("Italian"), "ja": tr_later("Japanese"), "ko": tr_later("Korean"),
    "la": tr_later("Latin"), "pl": tr_later("Polish"), "pt": tr_later("Portuguese"),
    "ru": tr_later("Russian"), "es": tr_later("Spanish"), "sv": tr_later("Swedish"),
    "tr": tr_later("Turkish"), "uk": tr_later("Ukrainian"),
}  # fmt: skip
WITH_LEMMAS = tuple(code for code in LANGUAGES if code not in ("ar", "zh", "ja", "ko"))


def stop_list(language: str) -> list[str]:
    import stopwordsiso

    return sorted(word for word in stopwordsiso.stopwords(language) if any(map(str.isalpha, word)))


def lemmatiser(language: str) -> Callable[[str], str]:
    """By dictionary, one word at a time, so that a word has one lemma wherever it stands."""
    if language not in WITH_LEMMAS:
        raise W2VError(
            tr(
                "There are lemmas for {languages}, and not for “{name}”.",
                languages=", ".join(WITH_LEMMAS),
                name=language,
            )
        )
    import simplemma

    return functools.partial(simplemma.lemmatize, lang=language)
