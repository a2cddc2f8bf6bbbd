"""Word boundaries in scripts that are written without spaces."""

import functools
from collections.abc import Iterator
from typing import Any

import regex

from w2vgui.settings import JAPANESE

_CJK = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ"
_SOUTH_EAST_ASIAN = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED = regex.compile(f"[{_CJK}{_SOUTH_EAST_ASIAN}]")
_RUNS = regex.compile(
    rf"(?P<unspaced>(?:[{_CJK}]\p{{M}}*)+|[{_SOUTH_EAST_ASIAN}]+)"
    rf"|(?=[\p{{L}}\p{{N}}])[^{_CJK}{_SOUTH_EAST_ASIAN}]+(?<![_'’])"
)
_ONLY_HAN = regex.compile(r"\p{Han}+")


def segment(text: str, language: str, word_rule: int) -> Iterator[tuple[int, int]]:
    """The extents of the words in a run of letters, which may mix scripts."""
    for run in _RUNS.finditer(text):
        start = run.start()
        for word in _split(run[0], language, word_rule) if run["unspaced"] else [run[0]]:
            yield start, start + len(word)
            start += len(word)


def _split(run: str, language: str, word_rule: int) -> list[str]:
    """Only the words' lengths count."""
    # Imported here: each loads a dictionary that most corpora never need.
    if language != JAPANESE and _ONLY_HAN.fullmatch(run):
        import rjieba

        return rjieba.cut(_simplified(run) if word_rule > 1 else run)
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(run, "en"))


def _simplified(run: str) -> str:
    """rjieba's dictionary has Simplified Chinese only."""
    if not any(map(_is_traditional, run)):
        return run
    simplified = _converter().convert(run)
    return simplified if len(simplified) == len(run) else run


@functools.cache
def _is_traditional(character: str) -> bool:
    return _converter().convert(character) != character


@functools.cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")
