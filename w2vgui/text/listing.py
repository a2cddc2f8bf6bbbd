"""Every file under the paths that the user gave: in folders and zip archives, in a fixed order."""

import contextlib
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from w2vgui.errors import W2VError, describe_os_error
from w2vgui.i18n import tr
from w2vgui.limits import require_memory
from w2vgui.progress import Monitor
from w2vgui.text import compression
from w2vgui.text.compression import explain_failure
from w2vgui.text.document import FileReport
from w2vgui.wording import printable

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r", "__pycache__"}
_YEAR = re.compile(r"(?<!\d)(1[4-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_MAX_ARCHIVE_DEPTH = 3
_READ_BYTES = 1 << 20


@dataclass(frozen=True)
class SourceFile:
    name: str  # Relative to the folder or archive that the user gave, with "/" between parts.
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def suffix(self) -> str:
        return PurePosixPath(compression.without_suffix(self.name)).suffix.lower()

    @property
    def metadata(self) -> dict[str, str]:
        *folders, file_name = self.name.split("/")
        found = dict(zip(("folder", "subfolder"), folders, strict=False))
        found |= {f"subfolder {depth}": name for depth, name in enumerate(folders[2:], 2)}
        if year := _YEAR.search(file_name):
            found["year"] = year[1]
        return found

    def read(self, monitor: Monitor) -> bytes:
        compression.check_unpacked_size(self.size, self.size)
        if self.size > _READ_BYTES:
            require_memory(3 * self.size, tr("Reading it"), tr("Use a part of it."))
        content = io.BytesIO()
        with self.open() as packed:
            file = compression.unpacked(packed)
            while data := file.read(_READ_BYTES):
                content.write(data)
                compression.check_unpacked_size(content.tell(), self.size)
                monitor.report(tr("Reading"), packed.tell() / max(self.size, packed.tell()) / 2)
        return content.getvalue()


Entry = SourceFile | FileReport


def list_files(
    paths: Sequence[Path], closer: contextlib.ExitStack, monitor: Monitor
) -> list[Entry]:
    """Archives stay open until `closer` closes."""
    entries: list[Entry] = []
    seen: set[str] = set()
    for path in paths:
        for name, file in _walk(path, name_root=len(paths) > 1):
            monitor.report(tr("Listing files"))
            if (real := os.path.realpath(file)) in seen:
                entries.append(
                    FileReport(name, problem=tr("It is the same file as an earlier one."))
                )
                continue
            seen.add(real)
            entry = _on_disk(name, file)
            prefix = "" if file == path and len(paths) == 1 else f"{name}/"
            entries.extend(_expand(entry, prefix, closer, monitor, 0))
    return entries


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def _walk(root: Path, name_root: bool) -> Iterator[tuple[str, Path]]:
    if not os.path.isdir(root):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        yield printable(root.name), root
        return
    prefix = f"{root.resolve().name}/" if name_root else ""
    found: list[Path] = []

    def list_unreadable(error: OSError) -> None:
        found.append(Path(error.filename))

    for folder, folders, files in os.walk(root, onerror=list_unreadable):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        links = [name for name in folders if Path(folder, name).is_symlink()]
        found += [Path(folder, name) for name in files + links if not _is_clutter(name)]
    yield from sorted((printable(prefix + p.relative_to(root).as_posix()), p) for p in found)


def _on_disk(name: str, path: Path) -> Entry:
    try:
        size = path.stat().st_size
    except OSError as error:
        return FileReport(name, problem=describe_os_error(error))
    if path.is_dir() and path.is_symlink():
        return FileReport(name, problem=tr("Links to folders are not followed."))
    if path.is_dir():
        return FileReport(name, problem=tr("Permission to open the folder was denied."))
    if not path.is_file():
        return FileReport(name, problem=tr("It is a pipe or a device, not a file."))
    return SourceFile(name, size, lambda: path.open("rb"))


def _expand(
    entry: Entry, prefix: str, closer: contextlib.ExitStack, monitor: Monitor, depth: int
) -> Iterator[Entry]:
    if isinstance(entry, FileReport) or entry.suffix != ".zip":
        yield entry
        return
    try:
        if depth == _MAX_ARCHIVE_DEPTH:
            raise W2VError(tr("It lies too deep inside other archives."))
        file = io.BytesIO(entry.read(monitor)) if depth else closer.enter_context(entry.open())
        archive = closer.enter_context(zipfile.ZipFile(file))
        compression.check_archive(archive, entry.size)
    except Exception as error:
        yield FileReport(entry.name, problem=explain_failure(error))
        return
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        parts = PurePosixPath(member.filename.replace("\\", "/")).parts
        if member.is_dir() or any(_is_clutter(part) for part in parts if part != ".."):
            continue
        name = printable(prefix + "/".join(parts))
        if member.flag_bits & 1:
            yield FileReport(name, problem=tr("It is protected by a password."))
        else:
            inner = SourceFile(name, member.file_size, partial(archive.open, member))
            yield from _expand(inner, f"{name}/", closer, monitor, depth + 1)
