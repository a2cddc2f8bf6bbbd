"""From a map's units to the screen's."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF


@dataclass(frozen=True)
class Camera:
    """Shows `extent` in `area`, with y pointing up and one scale for both axes."""

    extent: QRectF
    area: QRectF

    @cached_property
    def scales(self) -> np.ndarray:
        spans = np.array([self.extent.width(), self.extent.height()])
        spans = np.maximum(spans, 1e-3 * spans.max() or 1)
        scales = np.array([self.area.width(), self.area.height()]).clip(1) / spans
        return scales.min() * np.array([1, -1])

    def to_screen(self, points: np.ndarray) -> np.ndarray:
        centre, middle = self.extent.center(), self.area.center()
        (across, up), placed = self.scales, np.empty(np.shape(points))
        placed[..., 0] = (points[..., 0] - centre.x()) * across + middle.x()
        placed[..., 1] = (points[..., 1] - centre.y()) * up + middle.y()
        return placed

    def to_map(self, position: QPointF) -> QPointF:
        offset, (across, up) = position - self.area.center(), self.scales
        return self.extent.center() + QPointF(offset.x() / across, offset.y() / up)
