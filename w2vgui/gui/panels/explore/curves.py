"""Loss, learning rate, scores and the similarities of pinned words, over training."""

import itertools

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from w2vgui.gui.control.bench import Bench
from w2vgui.gui.panels.explore.scenes import pin_colour
from w2vgui.gui.theme import Theme
from w2vgui.gui.widgets.basics import Refresher, row
from w2vgui.gui.widgets.chart import Chart, Plot, Series, paint_plots
from w2vgui.gui.widgets.figure import Figure
from w2vgui.maps.replay import similarity_over_time
from w2vgui.project.model import Run
from w2vgui.settings import HS, NS
from w2vgui.words.question_sets import ANALOGIES

_MOST_PAIRS = 6


class Curves(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, session = bench, bench.session
        names = {
            NS: "NS loss",
            HS: "HS loss",
            "score": "Score",
            "rate": "Learning rate",
            "pins": "Similarity",
        }
        self.charts = {key: Chart(name) for key, name in names.items()}
        self.setLayout(row(*self.charts.values(), gap=0))
        for chart in self.charts.values():  # Equal shares, whenever each was first shown.
            chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._has_legends = False
        self._refresher = Refresher(
            self,
            self._refresh,
            session.trained,
            session.runs_changed,
            session.current_changed,
            session.pins_changed,
            session.settings_changed,
            bench.studies.curve_grew,
            bench.studies.sets_changed,
        )

    def show_legends(self, are_shown: bool) -> None:
        self._has_legends = are_shown
        self._refresher.request()

    def figure(self) -> Figure | None:
        plots = [plot for plot in self._plots(True).values() if plot.series]

        def paint(painter: QPainter, area: QRectF, look: Theme) -> None:
            paint_plots(plots, painter, area, look)

        return Figure("Curves", paint, (min(28, 9 * len(plots)), 7)) if plots else None

    def _refresh(self) -> None:
        plots = self._plots(self._has_legends)
        for key, chart in self.charts.items():
            chart.setVisible(key in plots)
            if key in plots:
                chart.show_plot(plots[key])

    def _plots(self, has_legend: bool) -> dict[str, Plot]:
        session, studies = self._bench.session, self._bench.studies
        runs = [
            run for run in session.project.runs if run.is_plotted and run.settings and run.history
        ]
        end = max((run.settings.epochs for run in runs if run.settings), default=None)

        def series(run: Run, points: list[tuple[float, float]]) -> Series:
            tokens, values = np.array(points).reshape(-1, 2).T
            is_faint = run is not session.run and not has_legend
            return Series(run.name, run.colour, tokens / len(run.corpus or ()), values, is_faint)

        plots = {}
        # The two objectives measure different things, so they never share an axis.
        objectives = {run.settings.objective for run in runs if run.settings} or {
            session.settings.objective
        }
        for objective in objectives:
            losses = [
                series(run, [(m.tokens, m.loss) for m in run.history])
                for run in runs if run.settings and run.settings.objective == objective
            ]  # fmt: skip
            plots[objective] = Plot(
                f"Loss ({objective.upper()})", "epoch", losses, end, has_legend=has_legend,
                placeholder="How wrong the predictions are.\nIt falls as the model learns.",
            )  # fmt: skip
        if studies.is_plotted:
            questions = studies.chosen_set
            scores = [
                series(run, [p[1:] for p in run.score_curves if p[0] == questions.name])
                for run in runs
            ]
            measure = "Accuracy" if questions.kind == ANALOGIES else "Spearman's ρ"
            plots["score"] = Plot(
                f"{measure}: {questions.name}", "epoch", scores, end, placeholder="Train to see it."
            )
        rates = [series(run, [(m.tokens, m.learning_rate) for m in run.history]) for run in runs]
        plots["rate"] = Plot(
            "Learning rate",
            "epoch",
            rates,
            end,
            starts_at_zero=True,
            placeholder="The size of each step.",
        )
        if pairs := self._pinned_pairs():
            plots["pins"] = Plot("Similarity of pinned words", "epoch", pairs, end, has_legend=True)
        return {key: plots[key] for key in self.charts if key in plots}

    def _pinned_pairs(self) -> list[Series]:
        """The first pinned word against each of the others, which give the colours."""
        run, pinned = self._bench.session.run, self._bench.session.project.pinned
        if not (run and run.corpus and run.embedding):
            return []
        rows, pairs = run.embedding.lexicon.rows, []
        known = [word for word in pinned if word in rows]
        for first, second in itertools.product(known[:1], known[1 : 1 + _MOST_PAIRS]):
            tokens, cosines = similarity_over_time(run.keyframes, rows[first], rows[second]).T
            if len(tokens):
                pairs.append(
                    Series(
                        f"{first}, {second}",
                        pin_colour(pinned.index(second)),
                        tokens / len(run.corpus),
                        cosines,
                    )
                )
        return pairs
