"""Word boundaries in scripts that are written without spaces."""

from collections.abc import Iterator

import regex

_CJK = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ"
_SOUTH_EAST_ASIAN = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED = regex.compile(f"[{_CJK}{_SOUTH_EAST_ASIAN}]")
_RUNS = regex.compile(
    rf"(?P<unspaced>(?:[{_CJK}]\p{{M}}*)+|[{_SOUTH_EAST_ASIAN}]+)"
    rf"|(?=[\p{{L}}\p{{N}}])[^{_CJK}{_SOUTH_EAST_ASIAN}]+(?<![_'’])"
)
_ONLY_HAN = regex.compile(r"\p{Han}+")


def segment(text: str) -> Iterator[tuple[int, int]]:
    """The extents of the words in a run of letters, which may mix scripts."""
    for run in _RUNS.finditer(text):
        start = run.start()
        for word in _split(run[0]) if run["unspaced"] else [run[0]]:
            yield start, start + len(word)
            start += len(word)


def _split(run: str) -> list[str]:
    # Imported here: each loads a dictionary that most corpora never need.
    if _ONLY_HAN.fullmatch(run):
        import rjieba

        return rjieba.cut(run)
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(run, "en"))
