"""macOS hands an app its documents as events, one for each file, and not as arguments."""

import os
from collections.abc import Iterable

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent

_BURST_MILLISECONDS = 100


class FileEvents(QObject):
    opened = Signal(list)  # The files of one drop, together.

    def __init__(self, command_line: Iterable[str], parent: QObject | None = None) -> None:
        super().__init__(parent)
        # Each word of the command line comes once as an event too, even the script's own name.
        self._echoes = {os.path.realpath(word) for word in command_line}
        self._paths: list[str] = []
        self._timer = QTimer(self, singleShot=True, interval=_BURST_MILLISECONDS)
        self._timer.timeout.connect(self._deliver)

    def take(self, event: QFileOpenEvent) -> None:
        if (real := os.path.realpath(path := event.file())) in self._echoes:
            self._echoes.remove(real)
        elif path:  # A URL has none.
            self._paths.append(path)
            self._timer.start()

    def _deliver(self) -> None:
        paths, self._paths = self._paths, []
        self.opened.emit(paths)
