"""A picture that is painted once, and that can fade into the next.

On few cores a live map has about one frame a second. Fading costs far less than painting.
"""

import time
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

_MILLISECONDS_A_STEP = 55
_LONGEST_SECONDS = 0.5


class Dissolve:
    def __init__(self, widget: QWidget, paint: Callable[[QPainter], None]) -> None:
        self._widget, self._paint = widget, paint
        self._picture, self._earlier, self._key = QPixmap(), QPixmap(), object()
        self._painted_at, self._seconds = 0.0, 0.0
        self._timer = QTimer(widget, interval=_MILLISECONDS_A_STEP, singleShot=True)
        self._timer.timeout.connect(widget.update)

    def draw(self, painter: QPainter, key: object, fades: bool) -> None:
        """It is painted again only when `key` has changed."""
        ratio = self._widget.devicePixelRatio()
        if (key := (key, self._widget.size(), ratio)) != self._key:
            self._key, self._earlier = key, self._picture
            self._picture = QPixmap(self._widget.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            with QPainter(self._picture) as own:
                self._paint(own)
            # Frames that come quickly need no fading.
            gap, self._painted_at = time.monotonic() - self._painted_at, time.monotonic()
            is_faded = fades and gap > 0.2 and self._earlier.size() == self._picture.size()
            self._seconds = min(0.7 * gap, _LONGEST_SECONDS) if is_faded else 0
        painter.drawPixmap(0, 0, self._picture)
        if (left := self._painted_at + self._seconds - time.monotonic()) > 0:
            painter.setOpacity(0.9 * left / self._seconds)
            painter.drawPixmap(0, 0, self._earlier)
            painter.setOpacity(1)
            self._timer.start()
