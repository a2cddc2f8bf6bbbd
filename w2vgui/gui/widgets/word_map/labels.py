"""Finding room for labels, so that none ever covers another."""

import functools
import math
from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

_CELL = 3
_LONGEST_LABEL = 28
_NUDGES = sorted(
    ((across / 6, down / 4) for across in range(-4, 5) for down in range(-5, 6)),
    key=lambda nudge: math.hypot(2 * nudge[0], nudge[1]),
)


def shortened(word: str) -> str:
    return word if len(word) <= _LONGEST_LABEL else word[: _LONGEST_LABEL - 1] + "…"


class TextMetrics:
    """Measures each word once."""

    def __init__(self, font: QFont) -> None:
        self.font, metrics = font, QFontMetricsF(font)
        self.height, self.ascent = metrics.height(), metrics.ascent()
        self.width = functools.lru_cache(20_000)(lambda text: metrics.horizontalAdvance(text))
        self._metrics = metrics

    def fitted(self, text: str, width: float) -> str:
        return self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)


_known_metrics: dict[str, TextMetrics] = {}


def metrics_for(font: QFont) -> TextMetrics:
    if font.key() not in _known_metrics:
        _known_metrics[font.key()] = TextMetrics(font)
    return _known_metrics[font.key()]


class LabelGrid:
    """The free part of an area. Each row of small cells is the bits of one integer."""

    def __init__(self, area: QRectF) -> None:
        self._left, self._top = area.left(), area.top()
        self._columns = int(area.width() // _CELL)
        self._rows = [0] * int(area.height() // _CELL)

    def claim(
        self, x: float, y: float, width: float, height: float, by_force: bool = False
    ) -> bool:
        """Take this rectangle if all of it is free and inside."""
        x, y = x - self._left, y - self._top
        left, right = int(x // _CELL), math.ceil((x + width) / _CELL)
        top, bottom = int(y // _CELL), math.ceil((y + height) / _CELL)
        rows = self._rows
        if by_force:
            left, top, bottom = max(0, left), max(0, top), min(bottom, len(rows))
        elif left < 0 or top < 0 or right > self._columns or bottom > len(rows):
            return False
        mask = ((1 << max(0, right - left)) - 1) << left
        if not by_force:
            for row in range(top, bottom):
                if rows[row] & mask:
                    return False
        for row in range(top, bottom):
            rows[row] |= mask
        return True

    def around(self, x: float, y: float, width: float, height: float) -> tuple[float, float] | None:
        """The corner of a free place on the point, or a little way off."""
        for across, down in _NUDGES:
            left, top = x + (across - 0.5) * width, y + (down - 0.5) * height
            if self.claim(left, top, width, height):
                return left, top
        return None

    def beside(
        self, x: float, y: float, width: float, height: float, gap: float, rings: int = 0
    ) -> tuple[float, float] | None:
        """The corner of a free place by the point: next to it, or up to `rings` lines away."""
        for left, top in _places(x, y, width, height, gap, rings):
            if self.claim(left, top, width, height):
                return left, top
        return None


def _places(
    x: float, y: float, width: float, height: float, gap: float, rings: int
) -> Iterator[tuple[float, float]]:
    yield x + gap, y - height / 2
    yield x - gap - width, y - height / 2
    for ring in range(rings):
        for turn in range(12):
            reach = gap + ring * height * 0.7
            across, up = math.sin(turn * math.pi / 6), -math.cos(turn * math.pi / 6)
            yield (
                x + across * (reach + width / 2) - width / 2,
                y + up * (reach + height / 2) - height / 2,
            )
