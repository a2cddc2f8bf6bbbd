"""The map above, and the curves below."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from w2vgui.gui.control.bench import Bench
from w2vgui.gui.dialogs.figure_export import figure_button
from w2vgui.gui.panels.explore.curves import Curves
from w2vgui.gui.panels.explore.map_controls import MapControls
from w2vgui.gui.panels.explore.replay import Replay
from w2vgui.gui.panels.explore.scenes import marked_scene
from w2vgui.gui.theme import Theme
from w2vgui.gui.widgets.basics import OneLine, Refresher, column, framed, row, split, tip
from w2vgui.gui.widgets.figure import Figure
from w2vgui.gui.widgets.word_map.view import MapView
from w2vgui.maps.projection import NEIGHBOURS_JUDGED

_FAITHFULNESS_HELP = (
    f"Of a word's {NEIGHBOURS_JUDGED} true nearest neighbours among the mapped words, the share "
    f"that are also among its {NEIGHBOURS_JUDGED} nearest on the map. The neighbour list is exact."
)


class ExploreTab(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, session = bench, bench.session
        self.controls, self.curves, self.replay = MapControls(session), Curves(bench), Replay(bench)
        self.map, self.caption = MapView("Map of words"), OneLine("small")
        self.map.word_chosen.connect(session.search)
        self.map.words_lassoed.connect(
            lambda words: session.change_map(around="", only=tuple(words))
        )
        toolbar = row(
            self.controls, figure_button(self, self.figures), grow=self.controls, margin=6
        )
        footer = row(self.caption, self.replay, grow=self.caption)
        footer.setContentsMargins(10, 0, 10, 2)
        self.answer_line = OneLine("large")
        self.answer_line.setContentsMargins(10, 0, 10, 0)
        above = framed(
            column(toolbar, self.answer_line, self.map, footer, grow=self.map, gap=0), "paper"
        )
        self.splitter = split({above: 740, self.curves: 260}, vertical=True)
        self._has_large_curves = False
        self.setLayout(column(self.splitter))
        self._refresher = Refresher(
            self, self._refresh, bench.mapping.changed, session.pins_changed, session.corpus_changed
        )
        bench.searching.changed.connect(self._follow_answer)

    def _follow_answer(self) -> None:
        """A live frame's neighbours are found before its map. They are painted together."""
        if not self._bench.mapping.is_frame_coming:
            self._refresher.request()

    def present(self, is_presenting: bool) -> None:
        """Stands in for the lists of neighbours and of runs, which are then hidden."""
        self.answer_line.setVisible(is_presenting)
        self.curves.show_legends(is_presenting)

    def enlarge_curves(self, is_large: bool) -> None:
        if is_large != self._has_large_curves:
            self._has_large_curves = is_large
            self.splitter.setSizes([400, 600] if is_large else [740, 260])

    def figures(self) -> list[Figure]:
        figures = [Figure("Map", self._paint_map) if self.map.scene else None, self.curves.figure()]
        return [figure for figure in figures if figure]

    def _paint_map(self, painter: QPainter, area: QRectF, look: Theme) -> None:
        self.map.paint_figure(painter, area.adjusted(0, 0, 0, -22), look)
        painter.setFont(look.font(0.85))
        painter.setPen(QColor(look.muted))
        painter.drawText(
            area.adjusted(10, 0, -10, -5), Qt.AlignmentFlag.AlignBottom, self.caption.text()
        )

    def _refresh(self) -> None:
        session, mapping = self._bench.session, self._bench.mapping
        word_map, run, answer = mapping.shown, session.run, self._bench.searching.answer
        nearest = zip(answer.words[:8], answer.similarities, strict=False) if answer else ()
        line = "    ".join(f"{word} {similarity:.2f}" for word, similarity in nearest)
        line = line and f"{session.project.query}:    {line}"
        self.answer_line.setText(str(self._bench.searching.problem or line))
        if not word_map or not run:
            waiting = (
                "Press Train, and watch the words find their places."
                if session.corpus
                else "Open a text to train on."
            )
            self.map.placeholder = mapping.problem or ("Getting ready…" if run else waiting)
            self.map.show_scene(None)
            self.caption.setText("")
            return
        keyframes = (
            run.keyframes if mapping.keyframe is None else run.keyframes[: mapping.keyframe + 1]
        )
        scene = marked_scene(word_map, answer, session.project.pinned, keyframes)
        is_moving = word_map.faithfulness is None and self._bench.training.is_moving(run)
        self.map.show_scene(scene, is_moving)
        caption = word_map.caption
        if mapping.keyframe is not None and keyframes:
            caption = (
                f"At {keyframes[-1].tokens_read / run.total_tokens:.0%} of training · {caption}"
            )
        if word_map.faithfulness is not None:
            caption += f" · keeps {word_map.faithfulness:.0%} of true neighbours near"
        self.caption.setText(caption)
        self.caption.setToolTip(tip(f"{caption}\n\n{_FAITHFULNESS_HELP}"))
