"""The slower questions about runs: scores, stability, and change between two texts."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from w2vgui.gui.control.training import Training
from w2vgui.gui.jobs import Job, Jobs
from w2vgui.gui.session import Session
from w2vgui.progress import Monitor
from w2vgui.project.model import Run
from w2vgui.vectors.embedding import Embedding
from w2vgui.words.comparison import Comparison, Sides, compare
from w2vgui.words.evaluation import Score, evaluate
from w2vgui.words.question_sets import QuestionSet, built_in_set, read_set
from w2vgui.words.stability import train_bootstrap_runs

SCORES, STABILITY, COMPARISON, _CURVE = "scores", "stability", "comparison", "score curve"
_CURVE_POINTS = 25


class Studies(QObject):
    sets_changed = Signal()
    curve_grew = Signal()

    def __init__(self, session: Session, jobs: Jobs, training: Training) -> None:
        super().__init__()
        self._session, self._jobs, self._training = session, jobs, training
        self._built_in = built_in_set()
        self.chosen_set = self._built_in
        self.is_plotted = False
        self._last_scored: tuple[int, int] | None = None
        session.project_replaced.connect(self._forget)
        session.trained.connect(self._extend_curve)

    @property
    def sets(self) -> tuple[QuestionSet, ...]:
        return (self._built_in, *self._session.project.question_sets)

    def choose_set(self, questions: QuestionSet) -> None:
        self.chosen_set = questions
        self.sets_changed.emit()

    def plot_during_training(self, is_plotted: bool) -> None:
        self.is_plotted = is_plotted
        self.sets_changed.emit()

    def open_set(self, path: Path) -> None:
        def adopt(questions: QuestionSet) -> None:
            project, name = self._session.project, questions.name
            others = [other for other in project.question_sets if other.name != name]
            project.question_sets = (*others, questions)
            for run in project.runs:  # The file may have been edited since it was last scored.
                run.scores = tuple(score for score in run.scores if score.overall.name != name)
            self.choose_set(questions)
            self.score_runs()

        self._jobs.start(SCORES, Job(lambda _: read_set(path), adopt, "Reading"))

    def score_runs(self) -> None:
        questions = self.chosen_set
        pending = [
            (run, run.embedding) for run in self._session.project.runs
            if run.embedding and run is not self._training.run and not run.score_on(questions.name)
        ]  # fmt: skip

        def work(monitor: Monitor) -> list[Score]:
            return [
                evaluate(embedding, questions, monitor.part("Scoring", index, len(pending)))
                for index, (_, embedding) in enumerate(pending)
            ]

        def done(scores: list[Score]) -> None:
            for (run, embedding), score in zip(pending, scores, strict=True):
                if run.embedding is embedding:
                    run.scores += (score,)
            self._session.runs_changed.emit()

        if pending:
            self._jobs.start(SCORES, Job(work, done, "Scoring"))

    def why_no_stability(self) -> str:
        run = self._session.run
        if run and not run.corpus:
            return "Imported vectors have no text to retrain on."
        is_finished = run and run.snapshot and run.progress == 1
        return "" if is_finished else "This needs a finished run."

    def check_stability(self, count: int) -> None:
        run = self._session.run
        if self.why_no_stability() or not (run and run.corpus and run.settings and run.embedding):
            return
        arguments = (run.corpus, run.settings, run.embedding, count)

        def done(bootstrap_runs: tuple[Embedding, ...]) -> None:
            run.bootstrap_runs = bootstrap_runs
            self._session.runs_changed.emit()

        job = Job(lambda monitor: train_bootstrap_runs(*arguments, monitor), done, "Retraining")
        self._jobs.start(STABILITY, job)

    def compare(self, make_sides: Callable[[Monitor], Sides]) -> None:
        self._training.about_to_start.emit()
        settings = self._session.settings

        def done(comparison: Comparison) -> None:
            self._session.project.comparison = comparison
            self._session.comparison_changed.emit()

        self._session.clear_notice()
        job = Job(
            lambda monitor: compare(make_sides(monitor), settings, monitor), done, "Comparing"
        )
        self._jobs.start(COMPARISON, job)

    def _forget(self) -> None:
        self._jobs.drop(SCORES, STABILITY, COMPARISON, _CURVE)
        curves = [curve for run in self._session.project.runs for curve in run.score_curves]
        self.is_plotted = bool(curves)
        plotted = [
            questions for questions in self.sets if curves and questions.name == curves[-1][0]
        ]
        self.choose_set((plotted or self.sets)[-1])

    def _extend_curve(self, run: Run) -> None:
        slot = (id(run), int(run.progress * _CURVE_POINTS))
        if not self.is_plotted or not run.snapshot or slot == self._last_scored:
            return
        snapshot, questions, self._last_scored = run.snapshot, self.chosen_set, slot

        def done(score: Score) -> None:
            if score.overall.score is not None:
                run.score_curves += ((questions.name, snapshot.tokens_read, score.overall.score),)
                self.curve_grew.emit()

        job = Job(lambda monitor: evaluate(snapshot.embedding, questions, monitor), done)
        self._jobs.start_next(_CURVE, job)
