"""Three ways to check an answer."""

from PySide6.QtWidgets import QFrame

from w2vgui.gui.control.bench import Bench
from w2vgui.gui.dialogs.figure_export import figure_button
from w2vgui.gui.panels.compare.corpora import CorporaPage
from w2vgui.gui.panels.compare.runs import RunsPage
from w2vgui.gui.panels.compare.scores import ScoresPage
from w2vgui.gui.widgets.basics import STRETCH, column, row
from w2vgui.gui.widgets.figure import Figure
from w2vgui.gui.widgets.pages import Pages
from w2vgui.gui.widgets.search_box import SearchBox


class CompareTab(QFrame):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.setProperty("role", "paper")
        self.runs, self.scores, self.corpora = (
            RunsPage(bench),
            ScoresPage(bench),
            CorporaPage(bench),
        )
        self.pages = Pages(
            "Page", {"Runs": self.runs, "Scores": self.scores, "Periods and corpora": self.corpora}
        )
        self.search = SearchBox(bench.session)
        self.search.setFixedWidth(240)
        self.figure_button = figure_button(self, self.figures)
        toolbar = row(self.pages.switch, STRETCH, self.search, self.figure_button)
        self.setLayout(column(toolbar, self.pages, margin=6, gap=8))

    def figures(self) -> list[Figure]:
        return (self.runs, self.scores, self.corpora)[self.pages.currentIndex()].figures()
