"""The text itself, with or without a model."""

from PySide6.QtWidgets import QFrame

from w2vgui.gui.control.bench import Bench
from w2vgui.gui.dialogs.figure_export import figure_button
from w2vgui.gui.dialogs.subset import SubsetDialog
from w2vgui.gui.panels.corpus.usage import UsagePage
from w2vgui.gui.panels.corpus.vocabulary import VocabularyPage
from w2vgui.gui.session import PASSAGES
from w2vgui.gui.widgets.basics import STRETCH, button, column, row
from w2vgui.gui.widgets.chart import paint_plots
from w2vgui.gui.widgets.figure import Figure
from w2vgui.gui.widgets.pages import Pages
from w2vgui.text.metadata import fields_of


class CorpusTab(QFrame):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.setProperty("role", "paper")
        self._bench = bench
        self.vocabulary, self.usage = VocabularyPage(bench), UsagePage(bench)
        self.pages = Pages("Page", {"Vocabulary": self.vocabulary, PASSAGES: self.usage})
        self.subset = button(
            "Subset…",
            self._choose_subset,
            "Use only some of the documents, chosen by their metadata.",
        )
        toolbar = row(self.pages.switch, STRETCH, self.subset, figure_button(self, self.figures))
        self.setLayout(column(toolbar, self.pages, margin=6))

    def figures(self) -> list[Figure]:
        chart = (self.usage if self.usage.isVisible() else self.vocabulary).chart
        plot = chart.shown
        if not plot.series or not chart.isVisible():
            return []
        return [
            Figure(chart.accessibleName(), lambda *surface: paint_plots([plot], *surface), (14, 8))
        ]

    def _choose_subset(self) -> None:
        corpus = self._bench.session.corpus
        if corpus and fields_of(corpus.documents):
            SubsetDialog(corpus, self._bench.corpora.reindex, self).open()
        else:
            self._bench.session.notify(
                "These documents have no metadata to choose by. It comes from folder names, a year "
                "in a file's name, or the other columns of a table."
            )
