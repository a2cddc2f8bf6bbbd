"""How the runs differ, and one word in any two of them."""

from PySide6.QtWidgets import QWidget

from w2vgui.gui import theme
from w2vgui.gui.control.bench import Bench
from w2vgui.gui.dialogs.sweep import SweepDialog
from w2vgui.gui.panels.compare.two_sides import Side, TwoSides
from w2vgui.gui.widgets.basics import (
    STRETCH,
    Choice,
    Refresher,
    button,
    column,
    framed,
    label,
    row,
    split,
)
from w2vgui.gui.widgets.figure import Figure
from w2vgui.gui.widgets.table import Column, Table
from w2vgui.project.model import Run
from w2vgui.settings import HS, NS, TrainingSettings, shown_value, specs
from w2vgui.words.evaluation import format_score

_LOSS_POINTS = 10
_LOSS_HELP = (
    "At the end of the run. HS and NS measure different things, so each has its own column."
)


class RunsPage(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, session, training = bench, bench.session, bench.training
        self.table = Table("Runs", bench.exports.table, is_sortable=True)
        self.table.placeholder = "Train twice or more, and the runs will be compared here."
        self.all_four = button(
            "Train all four", training.start_all_rules, "CBOW and skip-gram, each with NS and HS."
        )
        vary = button(
            "Vary one setting…",
            lambda: SweepDialog(session.settings, training.start_series, self).open(),
        )
        score = button(
            "Score the runs", bench.studies.score_runs, "On the set that is chosen under Scores."
        )
        self.pickers = [Choice(name, {}, self._pick) for name in ("First run", "Second run")]
        self.sides = TwoSides(bench, "Two runs", has_passages=False)
        self._is_picked = False
        above = framed(column(row(self.all_four, vary, score, STRETCH), self.table))
        pick = row(label("Side by side"), self.pickers[0], label("and"), self.pickers[1], STRETCH)
        for picker in self.pickers:
            picker.setMinimumContentsLength(22)
        self.setLayout(
            column(
                split(
                    {above: 350, framed(column(pick, self.sides, grow=self.sides)): 650},
                    vertical=True,
                )
            )
        )
        self._refresher = Refresher(
            self,
            self._refresh,
            session.runs_changed,
            session.query_changed,
            bench.studies.sets_changed,
        )

    def figures(self) -> list[Figure]:
        return self.sides.figures()

    def _pick(self, _: Run) -> None:
        self._is_picked = True
        self._refresher.request()

    def _refresh(self) -> None:
        runs = [
            run
            for run in self._bench.session.project.runs
            if run.embedding and run is not self._bench.training.run
        ]
        self.table.show_rows(len(runs), _columns(runs))
        for picker, latest in zip(self.pickers, (runs[-2:][:1], runs[-1:]), strict=True):
            picker.set_options({run: run.name for run in runs})
            if latest and not self._is_picked:
                picker.set_value(latest[0])
        if len(runs) < 2:
            self.sides.show_nothing("Two runs will stand side by side here, on aligned maps.")
        else:
            self.sides.show_sides(
                [Side(picker.value.name, picker.value.embedding) for picker in self.pickers]
            )


def _final_loss(run: Run, objective: str) -> float | None:
    last = run.history[-_LOSS_POINTS:]
    is_wanted = last and run.settings and run.settings.objective == objective
    return sum(point.loss for point in last) / len(last) if is_wanted else None


def _columns(runs: list[Run]) -> list[Column]:
    def listed(title: str, values: list, format: str = "", help: str = "") -> Column:
        width = max(len(title) - 1, *(len(f"{v:{format}}") for v in values if v is not None), 5)
        return Column(title, values.__getitem__, format, min(width, 22), help)

    columns = [
        Column(
            "Run",
            lambda n: runs[n].name,
            width=26,
            is_bold=True,
            colour=lambda n: theme.current().colour(runs[n].colour),
        )
    ]
    facts: dict[str, list[str | None]] = {
        "Corpus": [run.corpus.name if run.corpus else "imported" for run in runs]
    }
    for name, spec in specs(TrainingSettings):
        facts[spec.label] = [
            shown_value(name, run.settings) if run.settings else None for run in runs
        ]
    facts["Trained"] = [f"{run.progress:.0%}" for run in runs]
    columns += [
        listed(title, values) for title, values in facts.items() if len(set(values) - {None}) > 1
    ]
    seconds = [run.history[-1].seconds if run.history else None for run in runs]
    columns.append(
        listed("Seconds", seconds, ".1f", "Of training alone, without any slowing down.")
    )
    for objective in (NS, HS):
        if any(losses := [_final_loss(run, objective) for run in runs]):
            columns.append(listed(f"{objective.upper()} loss", losses, ".3f", _LOSS_HELP))
    for name in dict.fromkeys(score.overall.name for run in runs for score in run.scores):
        scores = [
            score
            and f"{format_score(score.kind, score.overall.score)} of {score.overall.covered:,}"
            for score in (run.score_on(name) for run in runs)
        ]
        columns.append(
            listed(name, scores, help=f"{name}: the score, and how many questions it is of.")
        )
    return columns
