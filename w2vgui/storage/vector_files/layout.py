"""Recognising a vectors file by its first bytes."""

import codecs
import re
from collections import Counter
from dataclasses import dataclass

from w2vgui.errors import W2VError

HEAD_BYTES = 1 << 19
MAX_DIM = 20_000
_HEADER = re.compile(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t\r]*\n")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_SAMPLE_LINES = 50


@dataclass(frozen=True)
class Layout:
    is_binary: bool
    has_words: bool
    dim: int
    rows: int | None  # As the header says, if there is one.
    start: int  # The byte at which the rows begin.
    bytes_per_row: float  # Roughly.


def _numbers_at_end(fields: list[bytes]) -> int:
    for count, field in enumerate(reversed(fields)):
        try:
            float(field)
        except ValueError:
            return count
    return len(fields)


def _commonest(values: list[int]) -> int:
    return Counter(values).most_common(1)[0][0]


def recognise(head: bytes) -> Layout:
    """`head` is the first HEAD_BYTES of the unpacked file, or all of a shorter one."""
    _refuse_models(head)
    if b"\n" not in head and b"\r" in head.strip() and not _CONTROL.search(head):
        raise W2VError("its lines end in CR alone. Save it with Unix or Windows line ends")
    start = len(codecs.BOM_UTF8) if head.startswith(codecs.BOM_UTF8) else 0
    header = _HEADER.match(head, start)
    start = header.end() if header else start
    lines = head[start:].split(b"\n", _SAMPLE_LINES)
    if len(lines) > _SAMPLE_LINES or (len(head) == HEAD_BYTES and len(lines) > 1):
        lines.pop()  # It may be cut short.
    lines = [line for line in lines if line.strip()]
    if not lines:
        raise W2VError("it holds no vectors" if header else "it is empty")
    rows = [line.split() for line in lines]
    row_bytes = sum(map(len, lines)) / len(lines) + 1
    dim = _commonest([min(_numbers_at_end(fields), len(fields) - 1) for fields in rows])

    if not dim and re.search(rb"\s-?\d+,\d+\s+-?\d+,\d+", lines[0]):
        raise W2VError("its numbers have decimal commas. Save them with points")
    if header:
        stated_rows, stated_dim = int(header[1]), int(header[2])
        if not stated_rows or not 0 < stated_dim <= MAX_DIM:
            raise W2VError(f"its header gives {stated_rows:,} words of {stated_dim:,} dimensions")
        sample = b"".join(lines)
        first_is_text = _numbers_at_end(rows[0][1:]) >= stated_dim
        if (not first_is_text or not dim) and (_CONTROL.search(sample) or not dim):
            return Layout(True, True, stated_dim, stated_rows, start, 4 * stated_dim + 10)
        if not any(min(_numbers_at_end(row), len(row) - 1) == stated_dim for row in rows):
            raise W2VError(
                f"its header (line 1) gives {stated_dim:,} dimensions, but its rows have {dim:,}"
            )
        return Layout(False, True, stated_dim, stated_rows, start, row_bytes)

    is_bare = b" " not in lines[0].strip() or all(b"." in row[0] for row in rows)
    if is_bare and all(_numbers_at_end(row) == len(row) for row in rows):
        return Layout(False, False, len(rows[0]), None, start, row_bytes)
    if not 0 < dim <= MAX_DIM:
        raise W2VError("it is not word2vec, GloVe, fastText .vec or Embedding Projector vectors")
    return Layout(False, True, dim, None, start, row_bytes)


def _refuse_models(head: bytes) -> None:
    if re.match(rb"\x80[\x02-\x05]", head):
        raise W2VError(
            "it is a Python pickle, such as gensim's own model file, and opening one can run "
            "code. Export it from gensim with model.wv.save_word2vec_format('vectors.txt')"
        )
    if head.startswith(_FASTTEXT_MAGIC):
        raise W2VError(
            "it is a fastText model. Open the .vec file that came with it, or export one with "
            "gensim.models.fasttext.load_facebook_vectors(path).save_word2vec_format('vectors.txt')"
        )
