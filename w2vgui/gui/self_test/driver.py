"""Waiting for the window, for scripts that work it."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop, QTimer

from w2vgui.errors import W2VError
from w2vgui.gui.window import MainWindow

_PATIENCE_SECONDS = 300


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
        quiet = quiet + 1 if window.bench.jobs.is_idle else 0
        return quiet > 3

    wait_until(has_stayed_idle)
