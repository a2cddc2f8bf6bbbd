"""Formulas as vector pictures, in the diagram's colours."""

import functools
import re
from collections.abc import Iterable

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from w2vgui.gui.theme import Theme
from w2vgui.progress import Monitor

_SIZE = 15
# Stand-ins, so that one slow typesetting serves every theme.
_INK, _INPUTS, _THETA, _ERROR = "#000001", "#000002", "#000003", "#000004"
_MACROS = {"X": (_INPUTS, "x"), "V": (_INPUTS, "v"), "T": (_THETA, r"\theta"), "E": (_ERROR, "e")}
_pictures: dict[str, str] = {}


def typeset(formulas: Iterable[str], monitor: Monitor) -> None:
    """Slow, and for a worker. Afterwards `Formula` is quick."""
    import ziamath

    ziamath.config.svg2 = False  # Qt draws nothing of SVG 2.
    for latex in formulas:
        monitor.checkpoint()
        if latex not in _pictures:
            coloured = re.sub(
                r"\\([XVTE])(?![a-zA-Z])",
                lambda m: r"{{\color{{{}}}{{{}}}}}".format(*_MACROS[m[1]]),
                latex,
            )
            _pictures[latex] = ziamath.Latex(coloured, size=_SIZE, color=_INK).svg()


def is_typeset(formulas: Iterable[str]) -> bool:
    return all(latex in _pictures for latex in formulas)


@functools.lru_cache(200)
def _renderer(latex: str, ink: str, inputs: str, theta: str, error: str) -> QSvgRenderer:
    # With no stroke of its own, Qt outlines every glyph in black in PDF and SVG.
    svg = _pictures[latex].replace("<svg ", '<svg stroke="white" stroke-opacity="0" ', 1)
    for stand_in, colour in ((_INK, ink), (_INPUTS, inputs), (_THETA, theta), (_ERROR, error)):
        svg = svg.replace(stand_in, colour)
    return QSvgRenderer(QByteArray(svg.encode()))


class Formula:
    def __init__(self, latex: str, look: Theme) -> None:
        self._renderer = _renderer(latex, look.ink, look.inputs, look.theta, look.error)
        self._box = self._renderer.viewBoxF()
        self.width, self.height = self._box.width(), self._box.height()

    def paint(self, painter: QPainter, x: float, baseline: float, zoom: float = 1) -> None:
        top = baseline + zoom * self._box.top()
        self._renderer.render(painter, QRectF(x, top, zoom * self.width, zoom * self.height))

    @property
    def ascent(self) -> float:
        return -self._box.top()
