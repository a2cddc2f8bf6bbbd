"""What the app remembers between starts. Whatever is unreadable counts as not set."""

from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSettings

from w2vgui.assets import user_folder

_RECENT_FILES = 8
_Value = TypeVar("_Value")


def _store() -> QSettings:
    path = user_folder("config") / "window.ini"
    store = QSettings(str(path), QSettings.Format.IniFormat)
    if store.status() == QSettings.Status.FormatError:
        store.clear()
    return store


def recall(key: str, default: _Value) -> _Value:
    value = _store().value(key)
    return value if isinstance(value, type(default)) else default


def remember(key: str, value: object) -> None:
    _store().setValue(key, value)


def recent_files() -> list[str]:
    return [path for path in recall("recent", "").split("\n") if path]


def add_recent_file(path: Path) -> None:
    paths = dict.fromkeys([str(path.resolve()), *recent_files()])
    remember("recent", "\n".join(list(paths)[:_RECENT_FILES]))
