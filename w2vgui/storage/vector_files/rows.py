"""Reading the rows of a vectors file into one matrix, a block of bytes at a time."""

from collections.abc import Iterator

import numpy as np

from w2vgui.errors import W2VError
from w2vgui.limits import require_memory
from w2vgui.storage.vector_files.layout import Layout
from w2vgui.storage.vector_files.numbers import UNPARSED, parse_rows

_LONGEST_WORD = 10_000
_LONGEST_LINE = 1 << 22
_WORD_OVERHEAD = 150  # Bytes, for a word and its place in the index.


class GrowingRows:
    """The matrix grows in place, so a false header cannot cause a huge allocation."""

    def __init__(self, layout: Layout, limit: int | None, expected: int) -> None:
        self.words: list[bytes] = []
        self._layout, self._limit = layout, limit
        self._check_memory(expected)
        self._matrix = np.empty((expected, layout.dim), "<f4")

    @property
    def is_full(self) -> bool:
        return self._limit is not None and len(self.words) >= self._limit

    def room_for(self, count: int) -> np.ndarray:
        """The next `count` rows, to be filled."""
        start = len(self.words)
        if start + count > len(self._matrix):
            size = max(start + count, min(int(1.1 * start), self._layout.rows or 2 * start))
            self._check_memory(size - len(self._matrix))
            self._matrix.resize((size, self._layout.dim), refcheck=False)
        return self._matrix[start : start + count]

    def finish(self) -> tuple[list[bytes], np.ndarray]:
        stated, found = self._layout.rows, len(self.words)
        if stated is not None and stated != found and not (self.is_full and found <= stated):
            raise W2VError(f"its header (line 1) gives {stated:,} words, but it holds {found:,}")
        words = self.words[: self._limit]
        return words, self._matrix[: len(words)].astype(np.float32, copy=False)

    def _check_memory(self, rows: int) -> None:
        size = rows * (4 * self._layout.dim + _WORD_OVERHEAD)
        require_memory(size, "loading it", "Take only the first words")


def read_binary(blocks: Iterator[bytes], layout: Layout, rows: GrowingRows) -> None:
    size, rest = 4 * layout.dim, b""
    for block in blocks:
        data, at = rest + block, 0
        view, words, vectors = memoryview(data), [], []
        while 0 <= (space := data.find(b" ", at)) < len(data) - size:
            # The C tool ends each row with a newline, and gensim does not.
            words.append(data[at:space].lstrip(b"\n"))
            at = space + 1 + size
            vectors.append(view[space + 1 : at])
        rows.room_for(len(words)).reshape(-1)[:] = np.frombuffer(b"".join(vectors), "<f4")
        rows.words += words
        rest = data[at:]
        if rows.is_full:
            return
        if len(rest) > size + _LONGEST_WORD:
            break
    if rest.strip():
        raise W2VError(
            f"it breaks off in word {len(rows.words) + 1:,} of {layout.rows:,}. "
            "It is cut short, or its header is wrong"
        )


def read_text(blocks: Iterator[bytes], layout: Layout, rows: GrowingRows) -> None:
    line_number = 1 if layout.rows is None else 2
    for text in _whole_lines(blocks):
        count = text.count(b"\n")
        # Blank lines need no rows, and a full row takes at least two bytes a number.
        if count * 2 * layout.dim > 2 * len(text):
            parts = [line + b"\n" for line in text.split(b"\n")[:-1]]
        else:
            parts = [text]
        for part in parts:
            if not rows.is_full and not part.isspace():
                _parse_lines(part, line_number, layout, rows)
            line_number += 1 if part is not text else count
        if rows.is_full:
            return


def _whole_lines(blocks: Iterator[bytes]) -> Iterator[bytes]:
    rest = b""
    for block in blocks:
        cut = block.rfind(b"\n") + 1
        if cut:
            yield rest + block[:cut]
        rest = block[cut:] if cut else rest + block
        if len(rest) > _LONGEST_LINE:
            raise W2VError("it has a line too long to be a vector")
    if rest:
        yield rest + b"\n"


def _parse_lines(text: bytes, first_line: int, layout: Layout, rows: GrowingRows) -> None:
    count = text.count(b"\n")
    parsed, places = np.empty((count, layout.dim), np.float32), np.empty((count, 3), np.int64)
    parse_rows(np.frombuffer(text, np.uint8), layout.has_words, parsed, places)
    words, kept = [], []
    for index, (start, word_end, end) in enumerate(places.tolist()):
        if word_end != UNPARSED:
            words.append(text[start:word_end])
        elif line := text[start:end].rstrip():
            words.append(_parse_unusual_line(line, first_line + index, layout, parsed[index]))
        else:
            continue
        kept.append(index)
    rows.room_for(len(kept))[:] = parsed if len(kept) == count else parsed[kept]
    rows.words += words


def _parse_unusual_line(line: bytes, number: int, layout: Layout, row: np.ndarray) -> bytes:
    """A word with spaces, a "nan", or a fault. The last `dim` fields are the numbers."""
    fields = line.rsplit(None, layout.dim)
    if len(fields) == layout.dim and (line[:1].isspace() or not layout.has_words):
        fields.insert(0, b" ")
    elif len(fields) <= layout.dim or not layout.has_words:
        found = len(line.split()) - layout.has_words
        raise W2VError(f"line {number:,} has {found:,} numbers instead of {layout.dim:,}")
    for column, field in enumerate(fields[1:]):
        try:
            with np.errstate(over="ignore"):
                row[column] = float(field)
        except ValueError:
            shown = field[:20].decode(errors="replace")
            raise W2VError(f"line {number:,} has “{shown}” where a number should be") from None
    return fields[0]
