"""The search box, the nearest words, and a few of the passages behind them."""

import numpy as np
from PySide6.QtWidgets import QPushButton, QWidget

from w2vgui.gui import theme
from w2vgui.gui.control.bench import Bench
from w2vgui.gui.jobs import Job
from w2vgui.gui.session import PASSAGES
from w2vgui.gui.widgets.basics import (
    STRETCH,
    Refresher,
    button,
    column,
    framed,
    heading,
    label,
    no_mnemonic,
    row,
    show_text,
    split,
    tip,
    whole_number,
)  # fmt: skip
from w2vgui.gui.widgets.passages import Excerpts
from w2vgui.gui.widgets.search_box import SearchBox
from w2vgui.gui.widgets.table import Column, Table
from w2vgui.occurrences.concordance import occurrences, words_asked
from w2vgui.text.loading import sample_of
from w2vgui.wording import counted
from w2vgui.words.search import Answer
from w2vgui.words.stability import TOP

_EXCERPTS, _MOST_OFFERS = 6, 5


class Neighbours(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, session = bench, bench.session
        self.search = SearchBox(session)
        self.back = button("‹", session.go_back, "Back", "link")
        self.forward = button("›", session.go_forward, "Forward", "link")
        self.message = label(role="warning", wraps=True)
        self._lead = label(role="note", wraps=True)
        self._offered: list[str] = []
        self.offers = [self._offer(index) for index in range(_MOST_OFFERS)]
        self.table = Table("Neighbours", bench.exports.table)
        self.table.chosen.connect(self._choose)
        self.pin = button(
            "Pin", lambda: session.toggle_pins(bench.searching.asked_words), role="link"
        )
        self.pin.setToolTip(
            tip("A pinned word stays on the map, with the trail that it took in training.")
        )
        self._retrainings = whole_number(
            "Retrainings", 2, 50, lambda _: None, "How many times to train again."
        )
        self._retrainings.setValue(10)
        self._retrainings.setSuffix(" runs")
        self.stability = button(
            "Check stability", lambda: bench.studies.check_stability(self._retrainings.value())
        )
        self._tools = framed(row(self.stability, self._retrainings, STRETCH, self.pin))
        self.text = PassagesBelow(bench)
        top = column(
            self.message, self._lead, *self.offers, self.table, self._tools, grow=self.table, gap=4
        )
        body = split({framed(top): 620, self.text: 380}, vertical=True)
        self.setLayout(
            column(row(self.back, self.forward, self.search, gap=0), body, grow=body, margin=8)
        )
        Refresher(
            self,
            self._refresh,
            bench.searching.changed,
            session.pins_changed,
            session.corpus_changed,
            bench.training.state_changed,
        )

    def _offer(self, index: int) -> QPushButton:
        offer = button("", lambda: self._bench.session.search(self._offered[index]), role="link")
        offer.setStyleSheet("text-align: left")
        offer.setMinimumWidth(50)
        return offer

    def _choose(self, index: int) -> None:
        if (answer := self._bench.searching.answer) and index < len(answer.rows):
            self._bench.session.search(answer.words[index])

    def _refresh(self) -> None:
        session, searching = self._bench.session, self._bench.searching
        answer, problem = searching.answer, searching.problem
        self.back.setEnabled(session.can_go_back)
        self.forward.setEnabled(session.can_go_forward)
        show_text(self.message, str(problem)[:300] if problem else searching.warning)
        self._show_offers()
        self._tools.setVisible(answer is not None)
        if not answer:
            waiting = (
                ""
                if problem
                else "Its nearest words will appear here."
                if session.embedding
                else "Press Train, and a word's neighbours will appear here."
            )
            self.table.show_nothing(waiting)
            return
        self.table.show_rows(
            len(answer.rows), _columns(answer), lambda n: _about(answer, n), keeps_place=True
        )
        self.pin.setText(
            "Unpin" if set(searching.asked_words) <= set(session.project.pinned) else "Pin"
        )
        why_not = self._bench.studies.why_no_stability()
        self.stability.setEnabled(not why_not)
        self.stability.setToolTip(
            tip(
                why_not
                or "Train again on resampled text, and count how often each neighbour stays."
            )
        )

    def _show_offers(self) -> None:
        session, problem = self._bench.session, self._bench.searching.problem
        sample = (
            sample_of(session.corpus)
            if session.corpus and session.embedding and not session.is_imported
            else None
        )
        examples = sample.example_queries if sample and not session.project.query else ()
        self._offered = list(problem.suggestions if problem else examples)
        show_text(
            self._lead,
            ("Near spellings:" if problem else "Try one of these:") if self._offered else "",
        )
        for index, offer in enumerate(self.offers):
            offer.setVisible(index < len(self._offered))
            offer.setText(no_mnemonic("".join(self._offered[index : index + 1])))


def _columns(answer: Answer) -> list[Column]:
    words, counts, support = answer.words, answer.embedding.lexicon.counts, answer.support

    def colour(index: int) -> str:
        is_shaky = support and support[index].is_shaky and not answer.is_pair
        return theme.current().tint(theme.current().muted, 0.8).name() if is_shaky else ""

    columns = [
        Column("Word", words.__getitem__, colour=colour),
        Column(
            "Similarity", lambda n: float(answer.similarities[n]), ".2f", 6 if support else 8,
            "The cosine of the angle between the vectors.", is_bar=True, colour=colour,
        ),
    ]  # fmt: skip
    if support:
        ranges = [
            "" if s.lowest is None else f"{s.lowest:.2f}–{s.highest:.2f}".replace("0.", ".")
            for s in support
        ]
        kept = [f"{one.in_top} of {one.runs}" for one in support]
        return [
            columns[0],
            Column("Sim.", columns[1].value, ".2f", 4, columns[1].help, is_bar=True, colour=colour),
            Column(
                f"Top {TOP}",
                kept.__getitem__,
                "s",
                7,
                f"In how many retrainings it was in the top {TOP}.",
                colour=colour,
            ),
            Column(
                "Range",
                ranges.__getitem__,
                "s",
                6,
                "Of the similarity in the retrainings, which do not include this run.",
                colour=colour,
            ),
        ]
    if counts is not None:
        columns.append(
            Column(
                "Count",
                lambda n: int(counts[answer.rows[n]]),
                ",",
                7,
                "How often it is in the text.",
            )
        )
    return columns


def _about(answer: Answer, index: int) -> str:
    counts, lines = answer.embedding.lexicon.counts, [answer.words[index]]
    if counts is not None:
        lines.append(f"Appears {counted(int(counts[answer.rows[index]]), 'time')}")
    if answer.support:
        lines.append(str(answer.support[index]).capitalize())
    return "\n".join(lines)


class PassagesBelow(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, session = bench, bench.session
        self.excerpts = Excerpts()
        self.see_all = button("", lambda: session.view_wanted.emit(PASSAGES), role="link")
        self.setLayout(
            column(row(heading("In the text"), STRETCH, self.see_all), self.excerpts, gap=2)
        )
        Refresher(
            self,
            self._refresh,
            session.query_changed,
            session.corpus_changed,
            session.current_changed,
        )

    def _refresh(self) -> None:
        session = self._bench.session
        corpus = None if session.is_imported else session.corpus
        words = words_asked(corpus, session.project.query)[0] if corpus else []
        self._bench.jobs.drop("excerpts")
        self.see_all.setVisible(bool(words))
        if not corpus or not words:
            self.excerpts.show_nothing(
                "Imported vectors come with no text."
                if session.is_imported
                else "Passages that have the word will appear here."
            )
            return

        def done(positions: np.ndarray) -> None:
            self.see_all.setText(
                "Shared contexts" if len(words) == 2 else f"See all {len(positions):,}"
            )
            self.excerpts.show_positions(corpus, positions, _EXCERPTS)

        self._bench.jobs.start("excerpts", Job(lambda _: occurrences(corpus, words[0]), done))
