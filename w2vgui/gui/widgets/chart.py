"""Line and bar plots on pyqtgraph, described as data so that they can be drawn again on paper."""

import functools
import html
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from w2vgui.gui import theme
from w2vgui.gui.theme import Theme
from w2vgui.gui.widgets.basics import column, label, show_text, tip
from w2vgui.gui.widgets.figure import Figure

_GRID_ALPHA = 150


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
        self._words: object = None
        self._legend = pg.LegendItem(verSpacing=-7)
        self._legend.setParentItem(self.plotItem.vb)
        self._legend.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._placeholder = label(role="note", wraps=True)
        self._placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self._placeholder, margin=8))
        self.setAccessibleName(name)
        self.setMinimumSize(110, 110)
        self.setAntialiasing(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plotItem.setMenuEnabled(False)
        self.plotItem.setMouseEnabled(False, False)
        self.plotItem.hideButtons()
        self.plotItem.disableAutoRange()
        self.scene().sigMouseMoved.connect(self._hover)
        self.sigDeviceRangeChanged.connect(self._show_words)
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
        show_text(self._placeholder, "" if series else plot.placeholder)
        self._show_words()

    def _show_words(self, *_: object) -> None:
        """pyqtgraph takes them for HTML, and lays the plot out again whenever one is set."""
        plot, look = self.shown, self._look
        series = [one for one in plot.series if len(one.x) and plot.has_legend and self._curves]
        # Curves that fall leave the top right free; those that rise, the bottom right.
        is_falling = np.mean([one.y[-1] - one.y[0] for one in series] or [0]) <= 0
        keys = [(one.name, one.colour) for one in series]
        words = (plot.title, plot.x_label, keys, is_falling, look, self.width())
        if words == self._words:
            return
        self._words = words

        def marked_up(text: str, size: float, colour: str, bold: bool = False) -> str:
            font, room = look.font(size, bold), self.width() - 6 * look.font().pixelSize()
            text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room)
            style = (
                f"font-size:{font.pixelSize()}px;font-weight:{font.weight().value};color:{colour}"
            )
            return f'<span style="{style}">{html.escape(text)}</span>'

        self.plotItem.setTitle(marked_up(plot.title, 0.92, look.ink, True), justify="left")
        self.plotItem.layout.setRowFixedHeight(0, 1.7 * look.font().pixelSize())
        self.plotItem.getAxis("bottom").setLabel(marked_up(plot.x_label, 0.85, look.muted))
        self.plotItem.getAxis("bottom").setGrid(plot.x_end is not None and _GRID_ALPHA)
        self._legend.clear()
        for one, curve in zip(series, self._curves, strict=False):
            sample = pg.PlotCurveItem(pen=curve.opts["pen"])
            self._legend.addItem(sample, marked_up(one.name, 0.85, look.ink))
        corner = (1, 0 if is_falling else 1)
        self._legend.anchor(corner, corner)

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
        self.plotItem.layout.setContentsMargins(2, 2, size, 2)
        for side in ("left", "bottom"):
            axis = self.plotItem.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(look.rule)
            axis.setTextPen(look.muted)
            axis.setStyle(tickFont=look.font(0.85), maxTickLevel=1, hideOverlappingLabels=-12)
            axis.setStyle(textFillLimits=[(0, 1), (6, 0.5)])  # A low plot needs two labels too.
        self.plotItem.getAxis("left").setWidth(3.3 * size)
        self.plotItem.getAxis("bottom").setHeight(2.5 * size)
        self.show_plot(self.shown)

    def drawForeground(self, painter: QPainter, _rect: Any) -> None:
        """On paper: pyqtgraph relies on strokes that do not scale, which SVG viewers get wrong."""
        to_scene = self.plotItem.vb.childGroup.sceneTransform()
        for curve in self._curves if self._paper else ():
            pen = QPen(curve.opts["pen"])
            pen.setCosmetic(False)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(to_scene.map(curve.getPath()), pen)

    def figures(self) -> list[Figure]:
        paint = functools.partial(paint_plots, [self.shown])
        is_drawn = self.shown.series and self.isVisible()
        return [Figure(self.accessibleName(), paint, (14, 8))] if is_drawn else []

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
