"""A Project Gutenberg book without the licence around it."""

import re

_NAME = b"PROJECT GUTENBERG"
_MARK = re.compile(
    rb"\*\*\* ?(?:(?P<start>START)|END) OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG"
    rb"(?:[^*]{0,400}\*\*\*|.*)"
)
_FAREWELL = re.compile(rb"\nEnd of (?:the |this )?Project Gutenberg", re.IGNORECASE)
_FAREWELL_BYTES = 500


def without_licence(text: bytes) -> bytes | None:
    """None if the text is no such book. Several books may have been put into one file."""
    if _NAME not in text[:100_000]:
        return None
    books, start = [], None
    for mark in _MARK.finditer(text):
        if start is not None:
            books.append(text[start : mark.start()])
        start = mark.end() if mark["start"] else None
    if start is not None:
        books.append(text[start:])
    return b"\n\n".join(map(_without_farewell, books)) if books else None


def _without_farewell(book: bytes) -> bytes:
    farewell = _FAREWELL.search(book, max(0, len(book) - _FAREWELL_BYTES))
    return book[: farewell.start() if farewell else None].strip()
