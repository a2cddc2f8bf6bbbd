"""The step-by-step walk, on a copy of the selected run or on a fresh model."""

import dataclasses
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from w2vgui.errors import W2VError
from w2vgui.gui import log
from w2vgui.gui.shell.jobs import Job, Jobs, JobSlot
from w2vgui.gui.shell.session import Session
from w2vgui.i18n import sentences, tr
from w2vgui.lessons.lesson_files import BOTH, Page
from w2vgui.lessons.stepper import Stepper
from w2vgui.lessons.walk import Walk
from w2vgui.settings import TrainingSettings
from w2vgui.text.corpus import Corpus
from w2vgui.training.history import Snapshot

_RULE = ("architecture", "objective", "direction", "negative", "fresh_negatives")
_Start = tuple[Corpus, TrainingSettings, Snapshot | None]


class StepController(QObject):
    changed = Signal()
    source_changed = Signal()  # The walk may need to start again, which waits until it is seen.

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(session)
        self._session, self._preparing = session, JobSlot(jobs)
        self.stepper: Stepper | None = None
        self.problem = self.remark = ""
        self.wants_fresh = False
        self.picture = BOTH
        self._start: _Start | None = None
        self._waiting: list[Callable[[Stepper], None]] = []
        for signal in (
            session.corpus_changed,
            session.settings_changed,
            session.current_changed,
            session.live_changed,
        ):
            signal.connect(self.source_changed)
        session.trained.connect(self._follow_pause)
        session.requests.show_step.connect(self._show_page)

    def _show_page(self, page: Page) -> None:
        self.use_fresh_model(page.is_fresh)
        self.show_picture(page.picture)
        self.start_again()
        if page.sentence:
            self.move(lambda stepper: stepper.go_to(page.sentence))
        for move in [Stepper.next_update] * page.updates + [Stepper.next_line] * page.lines:
            self.move(move)

    def use_fresh_model(self, wants_fresh: bool) -> None:
        self.wants_fresh = wants_fresh
        self.source_changed.emit()

    def show_picture(self, picture: str) -> None:
        self.picture = picture
        self.changed.emit()

    def start_again(self) -> None:
        self._start = self.stepper = None
        self.prepare()

    def prepare(self) -> None:
        """Only a change of settings keeps the place in the text."""
        start, earlier = self._wanted_start(), self._start
        if start == earlier and start:
            return
        self._start = start
        self._preparing.drop()
        if not start:
            is_imported = self._session.is_imported
            self._fail(
                W2VError(
                    tr(
                        "Imported vectors have no text to step through. "
                        "Choose Fresh model, or a run of your own."
                    )
                    if is_imported
                    else tr("Open a text to step through.")
                )
            )
            return
        is_same_model = earlier and (earlier[0], earlier[2]) == (start[0], start[2])
        place = self.stepper.walk.visit.place if self.stepper and is_same_model else None
        remark = self._remark_on(start)

        def done(walk: Walk) -> None:
            self.stepper, self.problem, self.remark = Stepper(walk), "", remark
            waiting, self._waiting = self._waiting, []
            for move in waiting:
                self.move(move)
            self.changed.emit()

        self._preparing.start(Job(lambda _: Walk(*start, place), done, failed=self._fail))

    def move(self, move: Callable[[Stepper], None]) -> None:
        if self._preparing.job:
            self._waiting.append(move)
        elif self.stepper:
            try:
                move(self.stepper)
                self.problem = ""
            except W2VError as error:
                self.problem = error.with_suggestions()
            self.changed.emit()

    def _follow_pause(self) -> None:
        if not self._session.is_moving(self._session.run):
            self.source_changed.emit()

    def _wanted_start(self) -> _Start | None:
        session, run = self._session, None if self.wants_fresh else self._session.run
        if run and run.corpus and run.settings:
            rule = {name: getattr(session.settings, name) for name in _RULE}
            return run.corpus, dataclasses.replace(run.settings, **rule), run.snapshot
        if not session.corpus or (run and not run.corpus):
            return None
        return session.corpus, session.settings, None

    def _remark_on(self, start: _Start) -> str:
        run, (_, settings, snapshot) = self._session.run, start
        if not (snapshot and run and run.settings):
            return tr("A fresh model: v is small and random, and every θ is zero.")
        remark = (
            tr("A copy of {name} at {share:.0%}.", name=run.name, share=run.progress)
            if run.progress < 1
            else tr(
                "A copy of {name}, which has finished, so the rate starts again from the top.",
                name=run.name,
            )
        )
        if settings.objective == run.settings.objective:
            return remark
        objective = settings.objective.upper()
        return sentences(
            remark, tr("It has no θ for {objective}, so they start at zero.", objective=objective)
        )

    def _fail(self, error: Exception) -> None:
        self.stepper, self.problem, self.remark, self._waiting = None, log.explain(error), "", []
        self.changed.emit()
