"""The words of the region that was clicked, on a card over the map."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from w2vgui.gui import theme
from w2vgui.gui.shell.jobs import Jobs
from w2vgui.gui.shell.session import Session
from w2vgui.gui.shell.writing import table_exporter
from w2vgui.gui.widgets.basics import OneLine, button, column, row
from w2vgui.gui.widgets.table import Column, Table
from w2vgui.gui.widgets.word_map.land import regions_at
from w2vgui.gui.widgets.word_map.view import MapView
from w2vgui.i18n import tr, tr_count

_WIDTH, _MARGIN = 210, 6


class RegionCard(QFrame):
    def __init__(self, session: Session, jobs: Jobs, view: MapView) -> None:
        super().__init__(view)
        self.setProperty("role", "card")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._view, self._words = view, list[str]()
        self.title, self._size = OneLine("title"), OneLine("small")
        self.table = Table(tr("Words of the region"), table_exporter(session, jobs))
        self.table.chosen.connect(lambda index: session.search(self._words[index]))
        close = button("✕", lambda: view.choose_region(None), tr("Close"), "link")
        self.map_only = button(
            tr("Map only these"),
            lambda: session.change_map(around="", only=tuple(self._words)),
            role="link",
        )
        top, bottom = (
            row(self.title, close, grow=self.title),
            row(self._size, self.map_only, grow=self._size),
        )
        self.setLayout(column(top, self.table, bottom, margin=6, gap=2))
        self.hide()
        view.region_changed.connect(self._refresh)

    def _refresh(self) -> None:
        view, chosen = self._view, self._view.chosen_region
        regions = regions_at(view.scene, chosen.is_finer) if view.scene and chosen else None
        if not (view.scene and chosen and regions):
            self.hide()
            return
        word_map, inside = view.scene.word_map, np.flatnonzero(regions.labels == chosen.region)
        inside = inside[np.argsort(word_map.rows[inside])]
        self._words = words = [word_map.word(index) for index in inside.tolist()]
        columns, counts = [Column(tr("Word"), words.__getitem__)], word_map.embedding.lexicon.counts
        if counts is not None:
            columns.append(
                Column(tr("Count"), lambda n: int(counts[word_map.rows[inside[n]]]), ",", 6)
            )
        self.title.setText(regions.name(chosen.region))
        self._size.setText(tr_count("{count:,} word", "{count:,} words", len(words)))
        self.table.show_rows(len(words), columns, keeps_place=True)
        width = round(_WIDTH * theme.current().scale)
        left = _MARGIN if chosen.is_on_right else view.width() - width - _MARGIN
        self.setGeometry(left, _MARGIN, width, min(view.height() - 2 * _MARGIN, 2 * width))
        self.show()
