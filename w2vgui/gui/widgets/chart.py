"""Line and bar plots on pyqtgraph, described as data so that they can be drawn again on paper."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from w2vgui.gui import theme
from w2vgui.gui.theme import Theme
from w2vgui.gui.widgets.basics import tip

_MOST_EPOCH_MARKS = 25


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    colour: int
    x: np.ndarray
    y: np.ndarray
    is_faint: bool = False


@dataclass(frozen=True)
class Plot:
    title: str
    x_label: str = ""
    series: Sequence[Series] = ()
    x_end: float | None = None  # With it, x starts at 0 and whole numbers are marked.
    starts_at_zero: bool = False
    is_logarithmic: bool = False
    is_bars: bool = False
    categories: Sequence[str] = ()  # Names for x = 0, 1, …
    has_legend: bool = False
    placeholder: str = ""
    describe: Callable[[float], str] | None = None  # An x, on hover.


class _Axis(pg.AxisItem):
    def logTickStrings(self, values: list[float], *_: Any) -> list[str]:
        names = {3: "1k", 4: "10k", 5: "100k", 6: "1M", 7: "10M", 8: "100M"}
        return [names.get(int(v), f"{10**v:g}") if v == int(v) else "" for v in values]


class Chart(pg.PlotWidget):
    def __init__(self, name: str, paper: Theme | None = None) -> None:
        super().__init__(axisItems={side: _Axis(side) for side in ("left", "bottom")})
        self.shown = Plot(name)
        self._paper = paper
        self._curves: list[Any] = []
        self._bars: Any = None
        self.setAccessibleName(name)
        self.setMinimumSize(110, 110)
        self.setAntialiasing(True)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # The title is painted as background.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plotItem.setMenuEnabled(False)
        self.plotItem.setMouseEnabled(False, False)
        self.plotItem.hideButtons()
        self.plotItem.disableAutoRange()
        self.scene().sigMouseMoved.connect(self._hover)
        self._restyle()
        theme.looks().changed.connect(self._restyle)

    @property
    def _look(self) -> Theme:
        return self._paper or theme.current()

    def show_plot(self, plot: Plot) -> None:
        self.shown, item = plot, self.plotItem
        series = [one for one in plot.series if len(one.x)]
        points = [
            (np.log10(s.x), np.log10(s.y)) if plot.is_logarithmic else (s.x, s.y) for s in series
        ]
        self._show_curves([] if plot.is_bars else series, points)
        self._show_bars(series[0] if plot.is_bars and series else None)
        for side in ("left", "bottom"):
            if item.getAxis(side).logMode != plot.is_logarithmic:
                item.getAxis(side).setLogMode(plot.is_logarithmic)
            item.getAxis(side).setVisible(bool(series))
        if series:
            self._fit(*(np.concatenate(values) for values in zip(*points, strict=True)))
        self.viewport().update()

    def _show_curves(self, series: list[Series], points: list[tuple[Any, Any]]) -> None:
        while len(self._curves) > len(series):
            self.plotItem.removeItem(self._curves.pop())
        while len(self._curves) < len(series):
            self._curves.append(pg.PlotCurveItem(antialias=True))
            self.plotItem.addItem(self._curves[-1])
        colours = [self._look.colour(one.colour) for one in series]
        for index, (curve, one, (x, y)) in enumerate(
            zip(self._curves, series, points, strict=False)
        ):
            is_repeat = colours[index] in colours[:index]
            pen = self._look.pen(colours[index], 1.2 if one.is_faint else 2.2, is_repeat)
            pen.setCosmetic(True)
            curve.setData(np.asarray(x, float), np.asarray(y, float), pen=pen, antialias=True)
            curve.setVisible(self._paper is None)

    def _show_bars(self, one: Series | None) -> None:
        if self._bars:
            self.plotItem.removeItem(self._bars)
        self._bars = None
        if one:
            width = 0.8 * (np.diff(np.unique(one.x)).min() if np.ptp(one.x) else 1)
            brush = self._look.colour(one.colour)
            self._bars = pg.BarGraphItem(
                x=one.x, height=one.y, width=width, brush=brush, pen=pg.mkPen(None)
            )
            self.plotItem.addItem(self._bars)

    def _fit(self, x: np.ndarray, y: np.ndarray) -> None:
        plot, bottom = self.shown, self.plotItem.getAxis("bottom")
        margin = 0.6 if plot.is_bars else 0
        across = (0, plot.x_end) if plot.x_end else (x.min() - margin, x.max() + margin)
        low, high = 0 if plot.starts_at_zero else y.min(), y.max()
        spare = 0.06 * (high - low) or 0.1 * abs(high) or 1
        up = (low if plot.starts_at_zero else low - spare, high + spare)
        self.plotItem.setRange(xRange=across, yRange=up, padding=0)
        ticks = None
        if plot.categories:
            step = math.ceil(len(plot.categories) / max(1, self.width() // 110))
            ticks = [[(n, name[:16]) for n, name in enumerate(plot.categories)][::step]]
        elif plot.x_end:
            step = next(s for s in (1, 2, 5, 10, 20, 50, 100, 500, 2000) if plot.x_end <= 6 * s)
            ticks = [[(n, str(n)) for n in range(0, int(plot.x_end) + 1, step)]]
        bottom.setTicks(ticks)

    def _restyle(self) -> None:
        look = self._look
        self.setBackground(look.paper)
        size = look.font().pixelSize()
        self.plotItem.layout.setContentsMargins(2, 2 * size, size, round(1.2 * size))
        for side in ("left", "bottom"):
            axis = self.plotItem.getAxis(side)
            axis.setPen(look.rule)
            axis.setTextPen(look.muted)
            axis.setStyle(tickFont=look.font(0.85), maxTickLevel=1, hideOverlappingLabels=-12)
            axis.setStyle(textFillLimits=[(0, 1), (6, 0.5)])  # A low plot needs two labels too.
        self.plotItem.getAxis("left").setWidth(3.3 * size)
        self.plotItem.getAxis("bottom").setHeight(1.4 * size)
        self.show_plot(self.shown)

    def drawBackground(self, painter: QPainter, rect: Any) -> None:
        super().drawBackground(painter, rect)
        self._paint_words(painter)

    def _paint_words(self, painter: QPainter) -> None:
        """pyqtgraph's own titles and legends are HTML, and take more room."""
        look, plot, box = self._look, self.shown, self.plotItem.vb
        whole, align = QRectF(self.viewport().rect()).adjusted(8, 3, -8, -1), Qt.AlignmentFlag
        painter.save()
        painter.setFont(look.font(0.92, bold=True))
        painter.setPen(QColor(look.ink))
        title = painter.fontMetrics().elidedText(
            plot.title, Qt.TextElideMode.ElideRight, int(whole.width())
        )
        painter.drawText(whole, align.AlignTop | align.AlignLeft, title)
        painter.setFont(look.font(0.85))
        painter.setPen(QColor(look.muted))
        if not (self._curves or self._bars):
            painter.setFont(look.font())
            painter.drawText(whole, align.AlignCenter | Qt.TextFlag.TextWordWrap, plot.placeholder)
        else:
            area = box.sceneBoundingRect()
            below = QRectF(area.left(), whole.top(), area.width(), whole.height())
            painter.drawText(below, align.AlignBottom | align.AlignHCenter, plot.x_label)
            painter.setPen(look.pen(look.tint(look.rule, 0.7), 0.8))
            epochs = range(1, int(plot.x_end or 0) + 1)
            for epoch in epochs if len(epochs) <= _MOST_EPOCH_MARKS else ():
                x = box.mapViewToScene(QPointF(epoch, 0)).x()
                painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        painter.restore()

    def drawForeground(self, painter: QPainter, _rect: Any) -> None:
        if self._paper:
            self._paint_curves_for_paper(painter)
        if self.shown.has_legend and self._curves:
            self._paint_legend(painter)

    def _paint_curves_for_paper(self, painter: QPainter) -> None:
        """pyqtgraph relies on strokes that do not scale, which many SVG viewers get wrong."""
        to_scene = self.plotItem.vb.childGroup.sceneTransform()
        for curve in self._curves:
            pen = QPen(curve.opts["pen"])
            pen.setCosmetic(False)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(to_scene.map(curve.getPath()), pen)

    def _paint_legend(self, painter: QPainter) -> None:
        look, area = self._look, self.plotItem.vb.sceneBoundingRect()
        painter.save()
        painter.setFont(look.font(0.85))
        metrics, series = QFontMetricsF(painter.font()), [s for s in self.shown.series if len(s.x)]
        series = series[: int(area.height() // metrics.height())]
        # Curves that fall leave the top right free; those that rise, the bottom right.
        is_falling = np.mean([one.y[-1] - one.y[0] for one in series] or [0]) <= 0
        top = area.top() if is_falling else area.bottom() - 2 - len(series) * metrics.height()
        for index, one in enumerate(series):
            name = metrics.elidedText(one.name, Qt.TextElideMode.ElideRight, area.width() - 8)
            width = metrics.horizontalAdvance(name) + 4
            place = QRectF(
                area.right() - width, top + index * metrics.height(), width, metrics.height()
            )
            backing = QColor(look.paper)
            backing.setAlpha(200)
            painter.fillRect(place, backing)
            painter.setPen(QColor(look.colour(one.colour)))
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, name)
        painter.restore()

    def hover_text(self, x: float) -> str:
        plot, lines = self.shown, []
        if plot.describe:
            return plot.describe(x)
        for one in plot.series:
            if len(one.x) and x <= one.x[-1] + 0.02 * (plot.x_end or 0):
                lines.append(f"{one.name}: {one.y[np.abs(one.x - x).argmin()]:.4g}")
        return "\n".join([f"{plot.x_label} {x:.2f}", *lines]) if lines else ""

    def _hover(self, position: QPointF) -> None:
        box = self.plotItem.vb
        is_inside = box.sceneBoundingRect().contains(position) and (self._curves or self._bars)
        x = box.mapSceneToView(position).x()
        text = self.hover_text(10**x if self.shown.is_logarithmic else x) if is_inside else ""
        QToolTip.showText(self.mapToGlobal(position.toPoint()), tip(text), self)


def paint_plots(plots: Sequence[Plot], painter: QPainter, area: QRectF, look: Theme) -> None:
    """Side by side, for a figure."""
    width = area.width() / max(1, len(plots))
    for index, plot in enumerate(plots):
        chart = Chart(plot.title, look)
        chart.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        chart.setFixedSize(int(width), int(area.height()))
        chart.show()
        chart.show_plot(plot)
        chart.grab()  # pyqtgraph lays its axes out as it first paints.
        target = QRectF(area.left() + index * width, area.top(), int(width), int(area.height()))
        chart.render(painter, target, chart.viewport().rect())
        chart.hide()
        chart.deleteLater()
