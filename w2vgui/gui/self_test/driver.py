"""Waiting for the window, for scripts that work it."""

import time
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QWidget

from w2vgui.errors import W2VError
from w2vgui.gui.shell.window import MainWindow

_PATIENCE_SECONDS = 300
_Part = TypeVar("_Part", bound=QObject)


def pass_time(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise W2VError("The window did not finish its work.")
        pass_time(5)


def settle(window: MainWindow) -> None:
    """Until no job runs, and none has been started by the end of another."""
    quiet = 0

    def has_stayed_idle() -> bool:
        nonlocal quiet
        quiet = quiet + 1 if window.jobs.is_idle else 0
        return quiet > 3

    wait_until(has_stayed_idle)


def part(window: MainWindow, kind: type[_Part]) -> _Part:
    """A feature's controller or widget. Of several, the one on show."""
    found = window.findChildren(kind)
    return next((one for one in found if isinstance(one, QWidget) and one.isVisible()), found[0])
