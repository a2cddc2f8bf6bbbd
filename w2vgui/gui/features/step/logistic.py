"""Logistic regression in the plane: the points, the line that θ draws, and the working."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF

from w2vgui.gui.features.step.canvas import CENTRE, RIGHT, Sheet
from w2vgui.gui.features.step.code import paint_sigmoid_curve
from w2vgui.gui.theme import Theme
from w2vgui.i18n import tr
from w2vgui.lessons.digits import fixed, vector
from w2vgui.lessons.logistic import JUDGING, PREDICTING, RATE, REACH, Fit, fit
from w2vgui.training.reference import sigmoid

_LEAST, _SIDE, _SHADES, _LINE = (790, 350), 316, 48, 23

Points = Sequence[Sequence[float]]


def _plane(sheet: Sheet) -> QRectF:
    return QRectF(
        (sheet.width - _LEAST[0]) / 2 + 30, (sheet.height - _LEAST[1]) / 2 + 8, _SIDE, _SIDE
    )


def place_at(area: QRectF, look: Theme, position: QPointF) -> np.ndarray:
    """Where in the plane a position on the canvas lies."""
    sheet = Sheet(QPainter(), area, look, _LEAST)
    offset = (position - area.topLeft()) / sheet.zoom - _plane(sheet).center()
    return np.array([offset.x(), -offset.y()]) * 2 * REACH / _SIDE


def paint_logistic(
    painter: QPainter, area: QRectF, look: Theme, points: Points, stage: int
) -> None:
    result = fit(points, stage)
    with Sheet(painter, area, look, _LEAST) as sheet:
        plane = _plane(sheet)
        _paint_plane(sheet, plane, points, result, stage)
        left, top = plane.right() + 34, plane.top() + 8
        for label in (1, 0):
            _paint_point(sheet, left + 6 + 90 * (1 - label), top, label)
            sheet.text(left + 18 + 90 * (1 - label), top, f"L = {label}")
        for place, (text, colour) in enumerate(_working(look, points, result, stage), 1):
            sheet.text(left, top + 6 + _LINE * place, text, colour, size=1.05)
        chart = QRectF(left + 24, plane.bottom() - 92, 340, 92)
        if result.updates:
            _paint_losses(sheet, chart.adjusted(14, 12, 0, 0), result.losses)
        elif stage >= PREDICTING:
            at = paint_sigmoid_curve(sheet, chart.adjusted(0, -30, 0, 0))
            sheet.dot(*at(result.decision.score, result.decision.q), 4, look.theta)
            sheet.text(chart.left() + 6, chart.top() - 16, "q = σ(x·θ)", look.theta)


def _paint_point(sheet: Sheet, x: float, y: float, label: float) -> None:
    look = sheet.look
    box = QRectF(x - 6, y - 6, 12, 12)
    sheet.box(box, look.inputs if label else look.error, look.paper, 6 if label else 1)


def _shading(look: Theme, theta: np.ndarray) -> QImage:
    steps = ((np.arange(_SHADES) + 0.5) / _SHADES * 2 - 1) * REACH
    lean = 2 * sigmoid(steps * theta[0] - steps[:, None] * theta[1])[..., None] - 1
    paper, yes, no = (
        np.array(colour.getRgb())
        for colour in (
            look.tint(look.paper, 1),
            look.tint(look.inputs, 0.3),
            look.tint(look.error, 0.3),
        )
    )
    pixels = (paper + np.abs(lean) * (np.where(lean > 0, yes, no) - paper)).astype(np.uint8)
    return QImage(pixels.tobytes(), _SHADES, _SHADES, QImage.Format.Format_RGBA8888).copy()


def _paint_plane(sheet: Sheet, plane: QRectF, points: Points, result: Fit, stage: int) -> None:
    look, painter, theta = sheet.look, sheet.painter, result.theta

    def at(x: float, y: float) -> tuple[float, float]:
        unit = _SIDE / 2 / REACH
        return plane.center().x() + x * unit, plane.center().y() - y * unit

    if stage >= PREDICTING:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(plane, _shading(look, theta))
    for n in range(-REACH, REACH + 1):
        colour, text = look.rule if n else look.muted, fixed(n, 0)
        sheet.line(at(n, -REACH), at(n, REACH), colour, 0.6)
        sheet.line(at(-REACH, n), at(REACH, n), colour, 0.6)
        sheet.text(at(n, 0)[0], plane.bottom() + 12, text, look.muted, CENTRE, 0.9)
        sheet.text(plane.left() - 7, at(0, n)[1], text, look.muted, RIGHT, 0.9)
    if stage >= PREDICTING and theta.any():
        a, b = theta * REACH / np.abs(theta).max()
        sheet.line(at(-b, a), at(b, -a), look.ink, 1.4, dashed=True)
        tip = at(*(theta if np.abs(theta).max() < REACH else (a, b)))
        sheet.arrow(at(0, 0), tip, look.theta, 2.4)
        sheet.text(tip[0] + 6, tip[1] - 7, "θ", look.theta, size=1.2, bold=True)
    sheet.dot(*at(*points[result.ringed][:2]), 11, "", look.ink)
    for x, y, label in points:
        _paint_point(sheet, *at(x, y), label)


def _working(look: Theme, points: Points, result: Fit, stage: int) -> list[tuple[str, str]]:
    d, x = result.decision, vector(points[result.ringed][:2], 1)
    label, q, theta = d.question.label, fixed(d.q), vector(d.theta_before)
    lines = [(tr("The ringed point: x = {x}, L = {label}", x=x, label=label), look.ink)]
    if stage >= PREDICTING:
        lines += [
            (
                tr("θ before = {theta}", theta=theta) if result.updates else f"θ = {theta}",
                look.theta,
            ),
            (f"x·θ = {fixed(d.score)}", look.ink),
            (f"q = σ({fixed(d.score)}) = {q}", look.ink),
        ]
    if stage >= JUDGING:
        chance = q if label else f"(1 − {q})"
        loss = tr("loss = {formula}", formula=f"−log {chance} = {fixed(d.loss)}")
        lines.append((loss, look.ink))
    if result.updates:
        lines += [
            (f"g = η (L − q) = {RATE} × ({label} − {q}) = {fixed(d.g)}", look.error),
            (tr("θ after = θ + g x = {theta}", theta=vector(d.theta_after)), look.theta),
        ]
    return lines


def _paint_losses(sheet: Sheet, box: QRectF, losses: list[float]) -> None:
    look, updates, most = sheet.look, len(losses) - 1, max(losses)
    corners = [
        QPointF(
            box.left() + box.width() * n / max(8, updates),
            box.bottom() - box.height() * loss / most,
        )
        for n, loss in enumerate(losses)
    ]
    sheet.line((box.left(), box.top()), (box.left(), box.bottom()), look.muted)
    sheet.line((box.left(), box.bottom()), (box.right(), box.bottom()), look.muted)
    for y, text in ((box.top(), fixed(most, 2)), (box.bottom(), "0")):
        sheet.text(box.left() - 5, y, text, look.muted, RIGHT, 0.9)
    title = tr("The mean loss of all points, update by update")
    sheet.text(box.center().x(), box.bottom() + 12, title, look.muted, CENTRE, 0.9)
    sheet.painter.setPen(look.pen(look.error, 2))
    sheet.painter.setBrush(Qt.BrushStyle.NoBrush)
    sheet.painter.drawPolyline(QPolygonF(corners))
    sheet.dot(corners[-1].x(), corners[-1].y(), 3.5, look.error)
