"""The process around the window: the application, its log and its garbage."""

import gc
import signal
import sys
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from w2vgui.assets import APP_NAME, resource
from w2vgui.gui import log
from w2vgui.gui.window import MainWindow
from w2vgui.version import VERSION

_SWITCH_SECONDS = 0.0005  # The longest that a worker keeps the interpreter from the window.
_GARBAGE_MILLISECONDS = 80


class Application(QApplication):
    file_opened = Signal(str)  # macOS sends documents as events, not as arguments.

    def __init__(self) -> None:
        super().__init__([APP_NAME])
        self.setApplicationName(APP_NAME)
        self.setApplicationVersion(VERSION)
        self.setDesktopFileName(APP_NAME)
        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        sys.setswitchinterval(_SWITCH_SECONDS)
        # A collection on a worker thread would destroy widgets there, which Qt does not survive.
        gc.disable()
        gc.freeze()
        self._collector = QTimer(self, interval=_GARBAGE_MILLISECONDS)
        self._collector.timeout.connect(_collect_garbage)
        self._collector.start()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(event.file())
        return super().event(event)


def _collect_garbage() -> None:
    """Only the young: a full pass over numba's and scikit-learn's objects stalls the window."""
    young, middle, _ = gc.get_count()
    if young > 700:
        gc.collect(1 if middle >= 2 else 0)


def run_window(paths: Sequence[str]) -> None:
    log.start()
    application = Application()
    window = MainWindow()
    log.report_uncaught(window.bench.session.report_error)
    application.file_opened.connect(lambda path: window.bench.files.open([path]))
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
    window.show()
    window.begin(paths)
    application.exec()
