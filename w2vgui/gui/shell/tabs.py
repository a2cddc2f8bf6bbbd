"""A tab: its panels one above another, or as pages under a switch."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QPushButton, QStackedWidget

from w2vgui.gui.shell.feature import Panel, Tab
from w2vgui.gui.shell.search_box import SearchBox
from w2vgui.gui.shell.session import Session
from w2vgui.gui.widgets.basics import STRETCH, button, column, row, split
from w2vgui.gui.widgets.figure import Figure
from w2vgui.gui.widgets.segmented import Segmented
from w2vgui.i18n import tr

_ENLARGED = 5  # Times its share, for a lower panel that is asked for by name.


def figure_button(session: Session) -> QPushButton:
    return button(
        tr("Figure…"),
        session.requests.export_figure.emit,
        tr("Save or copy this as PDF, SVG or PNG."),
    )


class StackedPanels(QFrame):
    """Those with no share stand at the top, and the others divide the rest."""

    def __init__(self, panels: Sequence[Panel]) -> None:
        super().__init__()
        self._sharing = sorted((p for p in panels if p.share), key=lambda p: -p.share)
        self._enlarged: Panel | None = None
        self._splitter = split({p.widget: p.share for p in self._sharing}, vertical=True)
        fixed = [panel.widget for panel in panels if not panel.share]
        self.setLayout(column(*fixed, self._splitter, grow=self._splitter, gap=0))

    @property
    def shown(self) -> Panel:
        return self._enlarged or self._sharing[0]

    def show_panel(self, panel: Panel) -> None:
        enlarged = panel if panel in self._sharing[1:] else None
        if enlarged is not self._enlarged:
            self._enlarged = enlarged
            sizes = [p.share * (_ENLARGED if p is enlarged else 1) for p in self._sharing]
            self._splitter.setSizes(sizes)

    def figures(self) -> list[Figure]:
        return [figure for panel in self._sharing for figure in panel.figures()]


class PagedPanels(QFrame):
    def __init__(self, session: Session, tab: Tab, panels: Sequence[Panel]) -> None:
        super().__init__()
        self._panels, self._pages = {panel.id: panel for panel in panels}, QStackedWidget()
        for panel in panels:
            self._pages.addWidget(panel.widget)
        titles = {panel.id: panel.title for panel in panels}
        self.switch = Segmented(tr("Page"), titles, session.requests.show_panel.emit)
        tools = [tool for panel in panels for tool in panel.tools]
        if not tab.shows_word:
            tools.append(search := SearchBox(session))
            search.setFixedWidth(240)
        toolbar = row(self.switch, STRETCH, *tools, figure_button(session))
        self.setLayout(column(toolbar, self._pages, margin=6, gap=8))

    @property
    def shown(self) -> Panel:
        return self._panels[self.switch.value]

    def show_panel(self, panel: Panel) -> None:
        self.switch.set_value(panel.id)
        self._pages.setCurrentWidget(panel.widget)

    def figures(self) -> list[Figure]:
        return list(self.shown.figures())
