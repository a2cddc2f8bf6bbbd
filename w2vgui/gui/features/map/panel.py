"""The map with its controls, its caption and its replay."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from w2vgui.gui.features.map.controller import MapController
from w2vgui.gui.features.map.controls import MapControls
from w2vgui.gui.features.map.replay_bar import ReplayBar
from w2vgui.gui.shell.session import Session
from w2vgui.gui.shell.tabs import figure_button
from w2vgui.gui.theme import Theme
from w2vgui.gui.widgets.basics import OneLine, Refresher, column, row
from w2vgui.gui.widgets.figure import Figure
from w2vgui.gui.widgets.word_map.view import MapView
from w2vgui.i18n import tr


class MapPanel(QWidget):
    def __init__(self, session: Session, maps: MapController) -> None:
        super().__init__()
        self._session, self._maps = session, maps
        self.controls, self.replay = MapControls(session), ReplayBar(session, maps)
        self.view, self.caption = MapView(tr("Map of words")), OneLine("small")
        self.view.word_chosen.connect(session.search)
        self.view.words_lassoed.connect(
            lambda words: session.change_map(around="", only=tuple(words))
        )
        toolbar = row(self.controls, figure_button(session), grow=self.controls, margin=6)
        footer = row(self.caption, self.replay, grow=self.caption)
        footer.setContentsMargins(10, 0, 10, 2)
        self.setLayout(column(toolbar, self.view, footer, grow=self.view, gap=0))
        Refresher(self, self._refresh, maps.changed, session.corpus_changed, session.live_changed)

    def figures(self) -> list[Figure]:
        return [Figure(tr("Map"), self._paint_figure)] if self.view.scene else []

    def _paint_figure(self, painter: QPainter, area: QRectF, look: Theme) -> None:
        self.view.paint_figure(painter, area.adjusted(0, 0, 0, -22), look)
        painter.setFont(look.font(0.85))
        painter.setPen(QColor(look.muted))
        painter.drawText(
            area.adjusted(10, 0, -10, -5), Qt.AlignmentFlag.AlignBottom, self.caption.text()
        )

    def _refresh(self) -> None:
        session, scene, run = self._session, self._maps.scene, self._session.run
        if not scene or not run:
            waiting = (
                tr("Press Train, and watch the words find their places.")
                if session.corpus
                else tr("Open a text to train on.")
            )
            self.view.placeholder = self._maps.problem or (
                tr("Getting ready…") if run or session.live else waiting
            )
            self.view.show_scene(None)
            self.caption.setText("")
            return
        self.view.show_scene(scene, session.is_moving(run))
        parts = [scene.word_map.caption]
        for keyframe in (
            run.keyframes[self._maps.keyframe :][:1] if self._maps.keyframe is not None else ()
        ):
            parts.insert(
                0, tr("At {share:.0%} of training", share=keyframe.tokens_read / run.total_tokens)
            )
        self.caption.setText(" · ".join(parts))
