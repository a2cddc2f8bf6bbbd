"""The selected run on a set of analogies or rated pairs."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from w2vgui.gui import prompts
from w2vgui.gui.control.bench import Bench
from w2vgui.gui.widgets.basics import (
    STRETCH,
    Choice,
    Refresher,
    button,
    column,
    framed,
    heading,
    label,
    row,
    split,
    tip,
    with_properties,
)
from w2vgui.gui.widgets.figure import Figure
from w2vgui.gui.widgets.table import Column, Table, columns_of
from w2vgui.words.evaluation import Score, format_score
from w2vgui.words.question_sets import ANALOGIES


class ScoresPage(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, session, studies = bench, bench.session, bench.studies
        self.sets = Choice("Set", {}, lambda index: studies.choose_set(studies.sets[index]))
        self.sets.setMinimumContentsLength(24)
        opener = button(
            "Open a set…", self._open, "Analogies of four words to a line, or pairs with a rating."
        )
        self.score_button = button(
            "Score", studies.score_runs, "Score every run on this set.", "primary"
        )
        self.plot = with_properties(
            QCheckBox("Plot it during training"),
            toolTip=tip("Beside the loss, in the Explore tab."),
        )
        self.plot.clicked.connect(studies.plot_during_training)
        self.summary = label(role="large", wraps=True)
        self.sections = Table("Score by section", bench.exports.table, is_sortable=True)
        self.misses = Table("Misses", bench.exports.table)
        self.misses.chosen.connect(
            lambda n: session.search(self.misses.cells("Question", n + 1)[n])
        )
        self._misses_title = heading("")
        tables = split(
            {
                framed(column(heading("By section"), self.sections)): 480,
                framed(column(self._misses_title, self.misses)): 520,
            }
        )
        self.setLayout(
            column(
                row(self.sets, opener, self.score_button, self.plot, STRETCH),
                self.summary,
                tables,
                grow=tables,
                gap=10,
            )
        )
        Refresher(
            self, self._refresh, session.runs_changed, session.current_changed, studies.sets_changed
        )

    def figures(self) -> list[Figure]:
        return []

    def _open(self) -> None:
        for path in prompts.files_to_open("Open an analogy set or a word-pair set")[:1]:
            self._bench.studies.open_set(Path(path))

    def _refresh(self) -> None:
        studies, run = self._bench.studies, self._bench.session.run
        self.sets.set_options(
            {index: questions.name for index, questions in enumerate(studies.sets)}
        )
        self.sets.set_value(studies.sets.index(studies.chosen_set))
        self.plot.setChecked(studies.is_plotted)
        score = run.score_on(studies.chosen_set.name) if run else None
        self.score_button.setEnabled(
            bool(run and run is not self._bench.training.run and not score)
        )
        self._misses_title.setText(
            "MISSES"
            if studies.chosen_set.kind == ANALOGIES
            else "PAIRS RANKED FURTHEST FROM THEIR RATING"
        )
        if run and score:
            self._show(run.name, score)
        else:
            self.summary.setText(
                f"Press Score to test {run.name}."
                if run
                else "Train or open some vectors, and they can be scored here."
            )
            self.sections.show_nothing("")
            self.misses.show_nothing("")

    def _show(self, name: str, score: Score) -> None:
        overall, sections, is_analogies = score.overall, score.sections, score.kind == ANALOGIES
        self.summary.setText(
            f"{name}: {format_score(score.kind, overall.score)} "
            f"on the {overall.covered:,} of {overall.total:,} "
            f"{'questions' if is_analogies else 'pairs'} whose words it has."
        )
        self.sections.show_rows(
            len(sections),
            [
                Column("Section", lambda n: sections[n].name),
                Column(
                    "Score",
                    lambda n: sections[n].score,
                    ".1%" if is_analogies else ".3f",
                    14,
                    is_bar=True,
                ),
                Column(
                    "Covered",
                    lambda n: sections[n].covered,
                    ",",
                    8,
                    "Those with an unknown word are skipped.",
                ),
                Column("Of", lambda n: sections[n].total, ",", 7),
            ],
        )
        titles = ("Right answer", "The model's") if is_analogies else ("Rating", "Similarity")
        self.misses.show_rows(
            len(score.misses),
            columns_of(score.misses, ("Question",), *((title, "", 14) for title in titles)),
        )
