"""The one definition of a word."""

import string
import unicodedata
from collections.abc import Iterator

import regex

from w2vgui.settings import TextSettings
from w2vgui.text.segmenters import UNSPACED, segment

_INVISIBLE = "\u00ad\u2060\ufeff"  # Soft hyphen, word joiner, byte order mark.
_APOSTROPHES = "'’‘ʼ＇"
_PLAIN = str.maketrans(dict.fromkeys(_INVISIBLE) | dict.fromkeys(_APOSTROPHES, "'"))
_PART = rf"[\p{{L}}\p{{N}}][\p{{L}}\p{{M}}\p{{N}}\u200c\u200d{_INVISIBLE}]*"
_WORD = regex.compile(rf"{_PART}(?:(?:[{_APOSTROPHES}_]|(?<=\d)[.,](?=\d)){_PART})*")
_UNBROKEN = regex.compile(r"[^\s\x1c-\x1f]+")
_SPACED_LETTER = rf"[[\p{{L}}\p{{N}}]--{UNSPACED.pattern}]"


def normalise(word: str, keep_case: bool) -> str:
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word.translate(_PLAIN))
        word = "".join(word.split())  # NFKC spells a few signs with spaces.
    return word if keep_case else word.lower()


class Tokeniser:
    def __init__(self, settings: TextSettings) -> None:
        self._settings = settings
        self._finds_words = settings.tokens == "words"
        self._stop_words = {normalise(word, settings.keep_case) for word in settings.stop_words}
        # Terms of several words are joined later, like phrases.
        terms = [term.strip() for term in settings.keep_whole if len(term.split()) == 1]
        self._terms = _term_pattern(terms) if terms and self._finds_words else None

        separators = set(string.whitespace)
        if self._finds_words:
            in_words = set(string.ascii_letters + string.digits + "'_.," + "".join(terms))
            separators = set(map(chr, range(128))) - in_words
        self.separators = "".join(sorted(separators)).encode()
        """Bytes that are never part of a token, so text can be cut there blindly."""
        stops = ("。", "，", "、") if self._finds_words else ()
        self.breaks = [mark.encode() for mark in ("\n", ". ", " ", *stops)]
        """Where a long text may be cut, best place first."""

    def words(self, text: str) -> list[str]:
        if text.isascii() and text.isalpha():  # Most calls, and three times as quick.
            word = normalise(text, self._settings.keep_case)
            return [] if word in self._stop_words else [word]
        return [word for word, _, _ in self.locate(text)]

    def locate(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each token, with the start and end of its original spelling."""
        for start, end in self._extents(text):
            word = normalise(text[start:end], self._settings.keep_case)
            if word and word not in self._stop_words and not self._is_dropped_number(word):
                yield word, start, end

    def _is_dropped_number(self, word: str) -> bool:
        return (
            self._settings.drop_numbers
            and any(map(str.isdigit, word))
            and not any(map(str.isalpha, word))
        )

    def _extents(self, text: str) -> Iterator[tuple[int, int]]:
        if not self._finds_words:
            yield from (match.span() for match in _UNBROKEN.finditer(text))
            return
        position = 0
        for term in self._terms.finditer(text) if self._terms else ():
            yield from _word_extents(text, position, term.start())
            yield term.span()
            position = term.end()
        yield from _word_extents(text, position, len(text))


def _word_extents(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for match in _WORD.finditer(text, start, end):
        if not text.isascii() and UNSPACED.search(match[0]):
            offset = match.start()
            yield from ((offset + first, offset + last) for first, last in segment(match[0]))
        else:
            yield match.span()


def _term_pattern(terms: list[str]) -> regex.Pattern[str]:
    """Matches a listed term, unless it is only part of a longer word of a spaced script."""
    edge = rf"(?:(?<!{_SPACED_LETTER})|(?!{_SPACED_LETTER}))"
    flags = regex.V1 | regex.IGNORECASE
    return regex.compile(rf"{edge}\L<terms>{edge}", flags, terms=terms)
