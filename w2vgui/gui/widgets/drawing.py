"""Shapes that several pictures share."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap, QPolygonF


def draw_arrow(
    painter: QPainter, start: QPointF, end: QPointF, pen: QPen, stop_short: float = 0
) -> None:
    line = QLineF(start, end)
    length = line.length() - stop_short
    if length < 1:
        return
    along = (end - start) / line.length()
    across, head = QPointF(-along.y(), along.x()), min(length, 5 + 2.5 * pen.widthF())
    point = start + along * length
    base = point - along * head
    painter.save()
    painter.setPen(pen)
    painter.drawLine(start, base)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(pen.color())
    painter.drawPolygon(
        QPolygonF([point, base + across * head * 0.42, base - across * head * 0.42])
    )
    painter.restore()


def swatch(colour: str) -> QIcon:
    picture = QPixmap(10, 10)
    picture.fill(QColor(colour))
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon
