"""A figure with the user's own title, font and colours."""

import dataclasses
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from w2vgui.gui.theme import LIGHT, Theme
from w2vgui.gui.widgets.figure import Figure
from w2vgui.i18n import tr_later

USUAL_POINTS = 8  # How large ordinary text prints.
PALETTES = {
    "usual": (tr_later("Colour"), LIGHT.series),
    "deep": (
        tr_later("Deep"),
        ("#332288", "#882255", "#117733", "#aa4499", "#999933", "#44aa99", "#cc6677", "#777777"),
    ),
    "grey": (
        tr_later("Grey"),
        ("#111111", "#8c8c8c", "#4d4d4d", "#b3b3b3", "#2e2e2e", "#707070", "#9e9e9e", "#c4c4c4"),
    ),
}


@dataclass(frozen=True)
class _ThemeWithFont(Theme):
    family: str = ""

    def font(self, size: float = 1, bold: bool = False) -> QFont:
        font = super().font(size, bold)
        if self.family:
            font.setFamilies([self.family, *font.families()])
        return font


def styled(figure: Figure, title: str, family: str, points: float, palette: str) -> Figure:
    def paint(painter: QPainter, area: QRectF, usual: Theme) -> None:
        changes: dict[str, Any] = {
            "series": PALETTES[palette][1],
            "scale": points / USUAL_POINTS,
            "family": family,
        }
        look = _ThemeWithFont(**vars(usual) | changes)
        if title:
            painter.setFont(look.font(1.2, bold=True))
            painter.setPen(QColor(look.ink))
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
            box = painter.boundingRect(area.adjusted(10, 6, -10, 0), flags, title)
            painter.drawText(box, flags, title)
            area = area.adjusted(0, min(box.height() + 10, area.height() / 2), 0, 0)
        figure.paint(painter, area, look)

    return dataclasses.replace(figure, name=title or figure.name, paint=paint)
