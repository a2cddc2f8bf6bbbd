"""Files in, documents out, with an account of every file."""

import codecs
import contextlib
import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path

from w2vgui.errors import W2VError
from w2vgui.limits import MAX_TEXT_BYTES, require_memory
from w2vgui.progress import Monitor
from w2vgui.settings import TextSettings
from w2vgui.text import compression
from w2vgui.text.compression import explain_failure
from w2vgui.text.document import Document, FileReport
from w2vgui.text.listing import SourceFile, list_files
from w2vgui.text.readers import markup, office, tables
from w2vgui.text.readers.reading import Reading, read_plain
from w2vgui.wording import format_bytes, printable

_SMALL_FILE_BYTES = 50 * 10**6
_READERS: dict[str, Callable[[Reading], list[Document]]] = {
    **dict.fromkeys((".md", ".markdown"), markup.read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), markup.read_html),
    **dict.fromkeys((".xml", ".tei"), markup.read_xml),
    **dict.fromkeys((".csv", ".tsv", ".tab"), tables.read_delimited),
    **dict.fromkeys((".xlsx", ".xlsm"), tables.read_xlsx),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), tables.read_json),
    ".docx": office.read_docx,
    ".pdf": office.read_pdf,
}
_CONVERT_FIRST = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages"), "Save it as .docx"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Save it as .xlsx"),
    **dict.fromkeys((".ppt", ".pptx", ".epub"), "Save it as PDF"),
    **dict.fromkeys((".tar", ".tgz", ".7z", ".rar"), "Unpack it first"),
}


def check_encodings(settings: TextSettings) -> None:
    for name in filter(None, [settings.encoding, *settings.file_encodings.values()]):
        try:
            "".encode(codecs.lookup(name).name)
        except (LookupError, ValueError):
            raise W2VError(f"“{name}” is not an encoding. Try utf-8 or cp1252.") from None


def read_files(
    paths: Sequence[Path], settings: TextSettings, monitor: Monitor
) -> tuple[list[Document], list[FileReport]]:
    documents: list[Document] = []
    reports, size = [], 0
    fingerprints: set[bytes] = set()
    with contextlib.ExitStack() as closer:
        entries = list_files(paths, closer, monitor)
        for index, entry in enumerate(entries):
            if isinstance(entry, FileReport):
                reports.append(entry)
                continue
            step = monitor.part("Reading", index, len(entries))
            found, report = _read_file(entry, settings, len(entries) == 1, fingerprints, step)
            documents += found
            reports.append(report)
            size += sum(len(document.text) for document in found)
            if size > MAX_TEXT_BYTES:
                limit = format_bytes(MAX_TEXT_BYTES)
                raise W2VError(f"The text is past the limit of {limit}. Use fewer files.")
    require_memory(size, "Indexing the text", "Use fewer files.")
    return documents, reports


def read_small_file(path: Path) -> str:
    """The text of a word list, an evaluation set or a settings file."""
    try:
        if path.stat().st_size > _SMALL_FILE_BYTES:
            raise W2VError(f"it is larger than {format_bytes(_SMALL_FILE_BYTES)}")
        file = SourceFile(path.name, path.stat().st_size, lambda: path.open("rb"))
        if not (content := file.read(Monitor())):
            raise W2VError("it is empty")
        return Reading(path.name, content, {}, Monitor()).text()
    except (W2VError, OSError, *compression.DAMAGE) as error:
        raise W2VError(
            f"Cannot read “{printable(path.name)}”: {explain_failure(error)}."
        ) from error


def _read_file(
    file: SourceFile,
    settings: TextSettings,
    is_alone: bool,
    fingerprints: set[bytes],
    monitor: Monitor,
) -> tuple[list[Document], FileReport]:
    reading = Reading(
        file.name, b"", file.metadata, monitor,
        encoding=settings.file_encodings.get(file.name, settings.encoding),
        text_column=settings.file_columns.get(file.name, settings.text_column),
        column_is_required=is_alone or file.name in settings.file_columns,
    )  # fmt: skip
    documents: list[Document] = []
    problem = ""
    try:
        if advice := _CONVERT_FIRST.get(file.suffix):
            raise W2VError(f"{file.suffix} files are not supported. {advice}")
        reading.content = file.read(monitor)
        if reading.content:
            documents = _READERS.get(file.suffix, read_plain)(reading)
        documents = [found for found in documents if found.text and not found.text.isspace()]
        if not documents:
            raise W2VError("it is empty")
        if settings.drop_duplicates:
            documents = _first_copies(documents, fingerprints, reading)
    except Exception as error:  # Parsers raise all sorts, and one file must not stop the rest.
        documents, problem = [], explain_failure(error)
    return documents, FileReport(
        file.name, len(documents), reading.encoding or "", problem, "; ".join(reading.notes),
        reading.columns, (reading.columns and not problem and reading.text_column) or "",
    )  # fmt: skip


def _first_copies(documents: list[Document], seen: set[bytes], reading: Reading) -> list[Document]:
    kept = []
    for document in documents:
        fingerprint = hashlib.sha256(document.text.strip()).digest()
        if fingerprint not in seen:
            seen.add(fingerprint)
            kept.append(document)
    if not kept:
        raise W2VError("it repeats an earlier document")
    if len(kept) < len(documents):
        reading.notes.append(f"{len(documents) - len(kept):,} duplicate rows were dropped")
    return kept
