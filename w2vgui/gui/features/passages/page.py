"""The chosen word in the text: when it is used, with what, and every passage."""

import numpy as np
from PySide6.QtWidgets import QStackedLayout, QWidget

from w2vgui.gui.shell.jobs import Job, Jobs, JobSlot
from w2vgui.gui.shell.session import Session
from w2vgui.gui.shell.writing import table_exporter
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
from w2vgui.i18n import tr, tr_count
from w2vgui.occurrences.collocates import Collocates, collocates
from w2vgui.occurrences.concordance import occurrences, words_asked
from w2vgui.progress import Monitor
from w2vgui.text.corpus import Corpus
from w2vgui.text.metadata import Field, counts_across, fields_of

_COLLOCATES = 100


class PassagesPage(QWidget):
    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__()
        self._session = session
        self._finding, self._counting, self._narrowing = (JobSlot(jobs) for _ in range(3))
        self._corpus: Corpus | None = None
        self._words: list[int] = []
        self._company: Collocates | None = None
        self._fields: dict[str, Field] = {}
        self._positions = np.empty(0, int)
        self.field, self.chart = (
            Choice(tr("Field"), {}, self._show_frequency),
            Chart(tr("Frequency")),
        )
        self._company_title, self.title = OneLine("heading"), OneLine("title")
        self.collocates = Table(tr("Collocates"), table_exporter(session, jobs))
        self.collocates.highlighted.connect(self._show_together)
        self.concordance = ConcordanceTable(table_exporter(session, jobs))
        self._show_all = button(tr("Show all"), self._show_everywhere, role="link")
        self._frequency = framed(
            column(row(heading(tr("Frequency by")), self.field, STRETCH), self.chart, gap=2)
        )
        company = framed(column(self._company_title, self.collocates, gap=4))
        export = button(
            tr("Export…"), self.concordance.export, tr("Save these lines as CSV."), "link"
        )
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
            session.settings_changed,
        )

    def _refresh(self) -> None:
        session = self._session
        corpus, query = None if session.is_imported else session.corpus, session.project.query
        words, problem = words_asked(corpus, query) if corpus and query else ([], "")
        self._words = words
        for slot in (self._finding, self._counting, self._narrowing):
            slot.drop()
        self._stack.setCurrentIndex(bool(words))
        if not corpus or not words:
            self._empty.setText(
                tr("Imported vectors come with no text. Select a run of your own, or open a text.")
                if session.is_imported
                else problem
                or tr(
                    "Search for a word to read its passages, or for two, such as “war, peace”, "
                    "to see the contexts that they share."
                )
            )
            return
        if corpus is not self._corpus:
            self._fields = {
                f.name: f for f in fields_of([corpus.documents[n] for n in corpus.used_documents])
            }
            self.field.set_options({name: name for name in self._fields})
            self._frequency.setVisible(bool(self._fields))
        self._corpus, window = corpus, session.settings.window
        self._company = None
        self.collocates.show_nothing(tr("Counting…"))
        self._company_title.setText(
            tr_count(
                "Shared contexts, within {count} word",
                "Shared contexts, within {count} words",
                window,
            )
            if len(words) == 2
            else tr_count(
                "Collocates, within {count} word", "Collocates, within {count} words", window
            )
        )

        def count(_: Monitor) -> Collocates:
            found = collocates(corpus.stream, words, window, _COLLOCATES)
            return Collocates(corpus.stream, words, window, found)

        self._finding.start(Job(lambda _: occurrences(corpus, words[0]), self._show_positions))
        self._counting.start(Job(count, self._show_company))

    def _name(self, word: int) -> str:
        return self._corpus.stream.words[word] if self._corpus else ""

    def _show_positions(self, positions: np.ndarray) -> None:
        self._positions = positions
        self._show_everywhere()
        self._show_frequency(self.field.value)

    def _show_everywhere(self) -> None:
        self._narrowing.drop()
        self.collocates.clearSelection()
        self.collocates.setCurrentIndex(self.collocates.rootIndex())
        self._show_lines(self._positions, f"“{self._name(self._words[0])}”", is_all=True)

    def _show_lines(self, positions: np.ndarray, what: str, is_all: bool = False) -> None:
        assert self._corpus
        self.title.setText(
            tr_count(
                "{what}: {count:,} passage", "{what}: {count:,} passages", len(positions), what=what
            )
        )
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
            return tr_count(
                "{value}: {hits:,} in {count:,} token",
                "{value}: {hits:,} in {count:,} tokens",
                sizes[index],
                value=field.values[index],
                hits=hits[index],
            )

        self.chart.show_plot(
            Plot(
                tr("“{word}” per million tokens", word=self._name(self._words[0])),
                field.name,
                [Series("", 0, x, 1e6 * hits / sizes.clip(1))],
                starts_at_zero=True,
                is_bars=True,
                categories=() if field.is_numeric else field.values,
                describe=describe,
            )
        )

    def _show_company(self, company: Collocates) -> None:
        self._company, found, is_pair = company, company.found, len(company.words) == 2
        help = tr(
            "logDice: how much of both words' use is together. 14 is always; each point less is "
            "half."
        )

        def together(index: int) -> Column:
            title = (
                tr("With {word}", word=self._name(company.words[index]))
                if is_pair
                else tr("Together")
            )
            return Column(title, lambda n: found[n].together[index], ",", 9)

        self.collocates.placeholder = tr("No word is found beside it twice.")
        self.collocates.show_rows(
            len(found),
            [
                Column(tr("Word"), lambda n: self._name(found[n].word)),
                *map(together, range(len(self._words))),
                Column(tr("Strength"), lambda n: found[n].log_dice, ".1f", 7, help),
            ],
            lambda _: tr("Click for the passages."),
        )

    def _show_together(self, index: int) -> None:
        if not (company := self._company) or index >= len(company.found):
            return
        (first, *others), near = (
            map(self._name, company.words),
            self._name(company.found[index].word),
        )
        what = (
            tr("“{first}” or “{second}” near “{word}”", first=first, second=others[0], word=near)
            if others
            else tr("“{first}” near “{word}”", first=first, word=near)
        )
        job = Job(lambda _: company.positions(index), lambda found: self._show_lines(found, what))
        self._narrowing.start_next(job)
