"""Opening other tools' vectors, whatever the file is called."""

import codecs
import contextlib
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from w2vgui.errors import W2VError
from w2vgui.progress import Monitor
from w2vgui.storage.vector_files.health import mend
from w2vgui.storage.vector_files.layout import HEAD_BYTES, Layout, recognise
from w2vgui.storage.vector_files.rows import GrowingRows, read_binary, read_text
from w2vgui.text import compression
from w2vgui.text.compression import explain_failure
from w2vgui.vectors.embedding import Embedding
from w2vgui.wording import printable

_BLOCK_BYTES = 1 << 19
_MOST_PACKING = 5  # Vectors pack about threefold as text, and hardly at all as binary.
_VECTOR_SUFFIXES = (".bin", ".vec", ".txt")


@dataclass(frozen=True)
class _Source:
    content: IO[bytes]
    packed: IO[bytes]
    packed_size: int
    head: bytes
    layout: Layout

    @property
    def likely_rows(self) -> int:
        """The header's figure, but no more than a file of this size could hold."""
        size = self.packed_size * (1 if self.content is self.packed else _MOST_PACKING)
        by_size = int(1.05 * size / self.layout.bytes_per_row) + 1
        return min(self.layout.rows or by_size, 2 * by_size)


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[_Source]:
    try:
        with path.open("rb") as packed:
            content = _only_member(packed) or compression.unpacked(packed)
            if content.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
                content = codecs.EncodedFile(content, "utf-8", "utf-16")
            content.seek(0)
            head = content.read(HEAD_BYTES)
            yield _Source(content, packed, path.stat().st_size, head, recognise(head[:HEAD_BYTES]))
    except (W2VError, OSError, UnicodeError, RuntimeError, *compression.DAMAGE) as error:
        raise W2VError(
            f"Cannot open “{printable(path.name)}”: {explain_failure(error)}."
        ) from error


def _only_member(file: IO[bytes]) -> IO[bytes] | None:
    """GloVe and fastText publish zip archives."""
    is_zip = file.read(4) == b"PK\x03\x04"
    file.seek(0)
    if not is_zip:
        return None
    archive = zipfile.ZipFile(file)
    names = [
        name for name in archive.namelist()
        if name.lower().endswith(_VECTOR_SUFFIXES) and not name.startswith("__MACOSX")
    ]  # fmt: skip
    if len(names) != 1:
        raise W2VError(
            f"it is an archive of {len(archive.namelist())} files. Unpack the one you want"
        )
    return archive.open(names[0])


def inspect_vectors(path: Path) -> tuple[int, int]:
    """About how many words the file holds, and their dimensions."""
    with _opened(path) as source:
        return source.likely_rows, source.layout.dim


def looks_like_vectors(path: Path) -> bool:
    """Tells a vectors file, even one that will be refused, from a text to train on."""
    if compression.without_suffix(path.name).lower().endswith((".bin", ".vec", ".model", ".kv")):
        return True
    try:
        with _opened(_vectors_beside(path)) as source:
            layout = source.layout
    except W2VError:
        return False
    return layout.rows is not None or layout.dim >= 10 or not layout.has_words


def read_vectors(
    path: Path, monitor: Monitor, limit: int | None = None
) -> tuple[Embedding, list[str]]:
    """The vectors, or only the first `limit` of them, and a report on their health."""
    path = _vectors_beside(path)
    with _opened(path) as source:
        layout = source.layout
        rows = GrowingRows(layout, limit, min(source.likely_rows, limit or source.likely_rows))
        labels = None if layout.has_words else _projector_labels(path)
        (read_binary if layout.is_binary else read_text)(_blocks(source, monitor), layout, rows)
        words, matrix = rows.finish()
        if labels is not None:
            if len(labels[:limit]) != len(words):
                raise W2VError(
                    f"it has {len(words):,} rows, and its metadata {len(labels):,} labels"
                )
            words = labels[:limit]
        if not words:
            raise W2VError("it holds no vectors")
    monitor.report("Checking vectors")
    return mend(words, matrix)


def _blocks(source: _Source, monitor: Monitor) -> Iterator[bytes]:
    yield source.head[source.layout.start :]
    while block := source.content.read(_BLOCK_BYTES):
        monitor.report("Reading vectors", source.packed.tell() / source.packed_size)
        yield block


def _vectors_beside(path: Path) -> Path:
    """Either file of a Projector pair opens the pair."""
    for vectors_name in (".tsv", "_tensor.tsv"):
        name = re.sub(r"[._]metadata\.tsv$", vectors_name, path.name, flags=re.IGNORECASE)
        if name != path.name and path.with_name(name).is_file():
            return path.with_name(name)
    return path


def _projector_labels(path: Path) -> list[bytes]:
    stem = Path(compression.without_suffix(path.name)).stem
    names = [f"{stem}.metadata", f"{stem.removesuffix('_tensor')}_metadata", "metadata", "meta"]
    candidates = [
        f"{name}.tsv{packing}" for name in names for packing in ("", *compression.SUFFIXES)
    ]
    found = next((name for name in candidates if path.with_name(name).is_file()), None)
    if found is None:
        raise W2VError(f"it has numbers but no words. Put them beside it, in {candidates[0]}")
    with path.with_name(found).open("rb") as file:
        text = compression.unpacked(file).read()
    if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = text.decode("utf-16").encode()
    lines = text.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n").splitlines()
    if lines and b"\t" in lines[0].rstrip(b"\t"):  # Two or more columns, so there is a header.
        header = lines.pop(0).lower().split(b"\t")
        column = next((i for i, name in enumerate(header) if name in (b"word", b"label")), 0)
        return [(line.split(b"\t") + [b""] * column)[column] for line in lines]
    return [line.rstrip(b"\t") for line in lines]
