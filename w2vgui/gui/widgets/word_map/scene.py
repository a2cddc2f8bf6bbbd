"""What a map shows, and the part of it that is in view."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from w2vgui.maps.word_map import AXES, BY_FREQUENCY, WordMap

FREQUENCY_BANDS = 5
ASKED, NEAR, PINNED = "asked", "near", "pinned"


@dataclass(frozen=True, eq=False)
class Mark:
    """A word that is always drawn and labelled."""

    word: str
    point: np.ndarray
    kind: str
    trail: np.ndarray | None = None
    colour: int | None = None


@dataclass(frozen=True, eq=False)
class Scene:
    word_map: WordMap
    marks: Sequence[Mark] = ()
    arrows: Sequence[tuple[np.ndarray, np.ndarray]] = ()
    title: str = ""
    frame: QRectF | None = None  # For two maps that must be seen alike.
    # A word's own labels are kept from frame to frame, so that they do not flicker.
    labelled: list[int] = field(default_factory=list)

    @property
    def has_axes(self) -> bool:
        return self.word_map.options.method == AXES

    def word(self, index: int) -> str:
        return self.word_map.embedding.words[self.word_map.rows[index]]

    def groups(self) -> tuple[np.ndarray, Sequence[str]]:
        """Each point's colour number, and the names of the colours."""
        word_map, count = self.word_map, len(self.word_map.rows)
        if word_map.clusters and len(word_map.clusters.names) > 1:
            return word_map.clusters.labels, word_map.clusters.names
        if word_map.options.colouring != BY_FREQUENCY or count < 2 * FREQUENCY_BANDS:
            return np.zeros(count, int), ()
        # Each band is twice as large as the one before.
        shares = np.cumsum(2.0 ** np.arange(FREQUENCY_BANDS))
        ends = np.maximum(np.arange(1, FREQUENCY_BANDS + 1), count * shares // shares[-1]).astype(
            int
        )
        ranks = word_map.rows + 1
        names = [
            f"ranks {ranks[start]:,}–{ranks[end - 1]:,}"
            for start, end in zip([0, *ends], ends, strict=False)
        ]
        return np.searchsorted(ends, np.arange(count), side="right"), names

    def extent(self) -> QRectF:
        if self.frame is not None:
            return QRectF(self.frame)
        points = np.concatenate([self.word_map.points, *([mark.point] for mark in self.marks)])
        (left, right), (bottom, top) = ((float(a.min()), float(a.max())) for a in points.T)
        return QRectF(left, bottom, right - left, top - bottom)


@dataclass(frozen=True)
class Camera:
    """Shows `extent` in `area`, with y pointing up."""

    extent: QRectF
    area: QRectF
    keeps_shape: bool = True

    @property
    def scales(self) -> np.ndarray:
        spans = np.array([self.extent.width(), self.extent.height()])
        spans = np.maximum(spans, 1e-3 * spans.max() or 1)
        scales = np.array([self.area.width(), self.area.height()]).clip(1) / spans
        return (scales.min() if self.keeps_shape else scales) * np.array([1, -1])

    def to_screen(self, points: np.ndarray) -> np.ndarray:
        centre, middle = self.extent.center(), self.area.center()
        (across, up), placed = self.scales, np.empty(np.shape(points))
        placed[..., 0] = (points[..., 0] - centre.x()) * across + middle.x()
        placed[..., 1] = (points[..., 1] - centre.y()) * up + middle.y()
        return placed

    def to_map(self, position: QPointF) -> QPointF:
        offset, (across, up) = position - self.area.center(), self.scales
        return self.extent.center() + QPointF(offset.x() / across, offset.y() / up)
