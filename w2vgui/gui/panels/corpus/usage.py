"""The chosen word in the text: when it is used, with what, and every passage."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QStackedLayout, QWidget

from w2vgui.gui.control.bench import Bench
from w2vgui.gui.jobs import Job
from w2vgui.gui.widgets.basics import (
    STRETCH,
    Choice,
    OneLine,
    Refresher,
    button,
    column,
    framed,
    heading,
    label,
    row,
    split,
)
from w2vgui.gui.widgets.chart import Chart, Plot, Series
from w2vgui.gui.widgets.passages import ConcordanceTable
from w2vgui.gui.widgets.table import Column, Table
from w2vgui.occurrences.collocates import Collocate, collocates, positions_near
from w2vgui.occurrences.concordance import occurrences, words_asked
from w2vgui.text.corpus import Corpus
from w2vgui.text.metadata import Field, counts_across, fields_of
from w2vgui.wording import counted

_COLLOCATES = 100
_LOG_DICE_HELP = (
    "logDice: how much of both words' use is together. 14 is always; each point less is half."
)


def _why_empty(is_imported: bool, query: str) -> str:
    if is_imported:
        return "Imported vectors come with no text. Select a run of your own, or open a text."
    if query:
        return f"“{query[:80]}” does not appear as a word in the text."
    return (
        "Search for a word to read its passages, or for two, such as “war, peace”, "
        "to see the contexts that they share."
    )


class UsagePage(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, session = bench, bench.session
        self._corpus: Corpus | None = None
        self._words: list[int] = []
        self._company: Sequence[Collocate] = ()
        self._fields: dict[str, Field] = {}
        self._positions = np.empty(0, int)
        self.field, self.chart = Choice("Field", {}, self._show_frequency), Chart("Frequency")
        self._company_title, self.title = OneLine("heading"), OneLine("title")
        self.collocates = Table("Collocates", bench.exports.table)
        self.collocates.highlighted.connect(self._show_together)
        self.concordance = ConcordanceTable(bench.exports.table)
        self._show_all = button("Show all", self._show_everywhere, role="link")
        self._frequency = framed(
            column(row(heading("Frequency by"), self.field, STRETCH), self.chart, gap=2)
        )
        company = framed(column(self._company_title, self.collocates, gap=4))
        export = button("Export…", self.concordance.export, "Save these lines as CSV.", "link")
        passages = framed(
            column(
                row(self.title, self._show_all, export, grow=self.title), self.concordance, gap=2
            )
        )
        self._empty = label(role="note", wraps=True)
        self._empty.setAlignment(self._empty.alignment().AlignCenter)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._empty)
        self._stack.addWidget(
            split({split({self._frequency: 540, company: 460}): 400, passages: 600}, vertical=True)
        )
        Refresher(
            self,
            self._refresh,
            session.query_changed,
            session.corpus_changed,
            session.current_changed,
        )

    def _refresh(self) -> None:
        session, jobs = self._bench.session, self._bench.jobs
        corpus, query = None if session.is_imported else session.corpus, session.project.query
        self._words = words = words_asked(corpus, query)[0] if corpus else []
        jobs.drop("concordance", "collocates")
        self._stack.setCurrentIndex(bool(words))
        if not corpus or not words:
            self._empty.setText(_why_empty(session.is_imported, query))
            return
        if corpus is not self._corpus:
            self._fields = {
                f.name: f for f in fields_of([corpus.documents[n] for n in corpus.used_documents])
            }
            self.field.set_options({name: name for name in self._fields})
            self._frequency.setVisible(bool(self._fields))
        self._corpus, window = corpus, session.settings.window
        self._company = ()
        self.collocates.show_nothing("Counting…")
        self._company_title.setText(
            f"{'SHARED CONTEXTS' if len(words) == 2 else 'COLLOCATES'}, WITHIN {window} WORDS"
        )
        jobs.start(
            "concordance", Job(lambda _: occurrences(corpus, words[0]), self._show_positions)
        )
        jobs.start(
            "collocates",
            Job(
                lambda _: collocates(corpus.stream, words, window, _COLLOCATES), self._show_company
            ),
        )

    def _name(self, word: int) -> str:
        return self._corpus.stream.words[word] if self._corpus else ""

    def _show_positions(self, positions: np.ndarray) -> None:
        self._positions = positions
        self._show_everywhere()
        self._show_frequency(self.field.value)

    def _show_everywhere(self) -> None:
        self.collocates.clearSelection()
        self.collocates.setCurrentIndex(self.collocates.rootIndex())
        self._show_lines(self._positions, f"“{self._name(self._words[0])}”", is_all=True)

    def _show_lines(self, positions: np.ndarray, what: str, is_all: bool = False) -> None:
        assert self._corpus
        self.title.setText(f"{what}: {counted(len(positions), 'passage')}")
        self._show_all.setVisible(not is_all)
        self.concordance.show_positions(self._corpus, positions)

    def _show_frequency(self, name: str | None) -> None:
        if not self._corpus or name not in self._fields:
            self.chart.show_plot(Plot(""))
            return
        field = self._fields[name]
        hits, sizes = counts_across(self._corpus, self._positions, field)
        x = np.array(field.values, float) if field.is_numeric else np.arange(len(hits))

        def describe(at: float) -> str:
            index = int(np.abs(x - at).argmin())
            return (
                f"{field.values[index]}: {hits[index]:,} in {counted(int(sizes[index]), 'token')}"
            )

        self.chart.show_plot(
            Plot(
                f"“{self._name(self._words[0])}” per million tokens",
                field.name,
                [Series("", 0, x, 1e6 * hits / sizes.clip(1))],
                starts_at_zero=True,
                is_bars=True,
                categories=() if field.is_numeric else field.values,
                describe=describe,
            )
        )

    def _show_company(self, found: Sequence[Collocate]) -> None:
        self._company, is_pair = found, len(self._words) == 2

        def together(index: int) -> Column:
            title = f"With {self._name(self._words[index])}" if is_pair else "Together"
            return Column(title, lambda n: found[n].together[index], ",", 9)

        self.collocates.placeholder = "No word is found beside it twice."
        self.collocates.show_rows(
            len(found),
            [
                Column("Word", lambda n: self._name(found[n].word)),
                *map(together, range(len(self._words))),
                Column("Strength", lambda n: found[n].log_dice, ".1f", 7, _LOG_DICE_HELP),
            ],
            lambda _: "Click for the passages.",
        )

    def _show_together(self, index: int) -> None:
        if not (corpus := self._corpus) or index >= len(self._company):
            return
        words, other, window = (
            self._words,
            self._company[index].word,
            self._bench.session.settings.window,
        )
        what = (
            " or ".join(f"“{self._name(word)}”" for word in words) + f" near “{self._name(other)}”"
        )

        def work(_: object) -> np.ndarray:
            return np.sort(
                np.concatenate(
                    [positions_near(corpus.stream, word, other, window) for word in words]
                )
            )

        self._bench.jobs.start_next(
            "concordance", Job(work, lambda found: self._show_lines(found, what))
        )
