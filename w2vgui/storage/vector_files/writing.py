"""word2vec binary and text, and Embedding Projector pairs."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO

import numpy as np

from w2vgui.errors import W2VError
from w2vgui.i18n import tr, tr_count, tr_later
from w2vgui.progress import Monitor
from w2vgui.storage.atomic import atomic_write, check_writable
from w2vgui.vectors.embedding import Embedding

FORMATS = {
    ".bin": tr_later("word2vec binary"),
    ".txt": tr_later("word2vec text"),
    ".vec": tr_later("word2vec text"),
    ".tsv": tr_later("Embedding Projector"),
}
_NUMBERS_PER_BATCH = 50_000


def _metadata_path(vectors_path: Path) -> Path:
    return vectors_path.with_suffix(".metadata.tsv")


def check_target(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise W2VError(
            tr(
                "“{name}” must end in one of {suffixes}.",
                name=path.name,
                suffixes=", ".join(FORMATS),
            )
        )
    check_writable(path)
    if path.suffix.lower() == ".tsv":
        check_writable(_metadata_path(path))


def write_vectors(embedding: Embedding, path: Path, monitor: Monitor) -> list[str]:
    """The extension picks the format. Returns notes for the user."""
    check_target(path)
    suffix = path.suffix.lower()
    words, changed = _without(r"[\t\r\n]" if suffix == ".tsv" else r"[ \t\r\n]", embedding.words)
    with atomic_write(path) as file:
        if suffix == ".tsv":
            numbers = _number_format(embedding.dim, "\t")
            _write_rows(file, embedding, monitor, lambda _, row: numbers(row))
            file.flush()  # A full disk must show before either file is replaced.
            with atomic_write(_metadata_path(path)) as metadata:
                metadata.writelines(line.encode() for line in _metadata_lines(words, embedding))
        else:
            encode = _binary_row if suffix == ".bin" else _number_format(embedding.dim, " ")
            file.write(b"%d %d\n" % embedding.matrix.shape)
            _write_rows(
                file, embedding, monitor, lambda n, row: words[n].encode() + b" " + encode(row)
            )
    note = tr_count(
        "This format allows no spaces in a word: {count:,} word got _ instead.",
        "This format allows no spaces in a word: {count:,} words got _ instead.",
        changed,
    )
    return [note] if changed else []


def _binary_row(row: np.ndarray) -> bytes:
    return row.astype("<f4", copy=False).tobytes() + b"\n"


def _number_format(dim: int, separator: str) -> Callable[[np.ndarray], bytes]:
    template = (separator.join(["%.9g"] * dim) + "\n").encode()  # Nine digits hold any float32.
    return lambda row: template % tuple(row.tolist())


def _write_rows(
    file: IO[bytes],
    embedding: Embedding,
    monitor: Monitor,
    encode: Callable[[int, np.ndarray], bytes],
) -> None:
    step = _NUMBERS_PER_BATCH // embedding.dim + 1
    for start in range(0, len(embedding), step):
        monitor.report(tr("Writing vectors"), start / len(embedding))
        rows = enumerate(embedding.matrix[start : start + step], start)
        file.write(b"".join(encode(number, row) for number, row in rows))


def _metadata_lines(words: Sequence[str], embedding: Embedding) -> Iterator[str]:
    # The Projector expects a header exactly when there are two or more columns.
    if embedding.lexicon.counts is None:
        yield from (f"{word}\n" for word in words)
    else:
        yield "word\tcount\n"
        yield from (f"{w}\t{n}\n" for w, n in zip(words, embedding.lexicon.counts, strict=True))


def _without(pattern: str, words: Sequence[str]) -> tuple[Sequence[str], int]:
    """The words with forbidden characters replaced, still all different, and how many changed."""
    forbidden = re.compile(pattern)
    offenders = [row for row, word in enumerate(words) if not word or forbidden.search(word)]
    if not offenders:
        return words, 0
    result, taken = list(words), set(words)
    for row in offenders:
        word = forbidden.sub("_", words[row]) or "_"
        while word in taken:
            word += "_"
        taken.add(word)
        result[row] = word
    return result, len(offenders)
