"""One autosave for each open window. One whose window is gone was left by a crash."""

import contextlib
import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile

from w2vgui.assets import user_folder
from w2vgui.progress import Monitor
from w2vgui.project.file.container import SUFFIX
from w2vgui.project.file.saving import save_project
from w2vgui.project.model import Project


def _folder() -> Path:
    return user_folder("state") / "autosaves"


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Stale when its process has ended, and never by age.
    return lock


def orphaned_autosaves() -> list[Path]:
    """Oldest first."""
    orphans = []
    for path in _folder().glob(f"*{SUFFIX}"):
        if (lock := _lock_of(path)).tryLock(0):
            lock.unlock()
            orphans.append(path)
    return sorted(orphans, key=lambda path: path.stat().st_mtime)


class Autosave:
    def __init__(self) -> None:
        self._path = _folder() / f"{uuid.uuid4().hex}{SUFFIX}"
        with contextlib.suppress(OSError):  # Then writing fails, and says why.
            _folder().mkdir(parents=True, exist_ok=True)
        self._lock = _lock_of(self._path)
        self._lock.tryLock(0)

    def write(self, project: Project, monitor: Monitor) -> None:
        save_project(project, self._path, monitor)

    def take_over(self, orphan: Path) -> None:
        with contextlib.suppress(OSError):
            orphan.replace(self._path)

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()

    def close(self) -> None:
        self.discard()
        self._lock.unlock()
