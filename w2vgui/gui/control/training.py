"""Starting, pausing and stopping runs, one at a time."""

import dataclasses
import time
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal

from w2vgui.errors import DivergedError, VocabularyError
from w2vgui.gui.control.corpora import Corpora
from w2vgui.gui.jobs import Job, Jobs
from w2vgui.gui.session import Session
from w2vgui.maps import replay
from w2vgui.maps import word_map as maps
from w2vgui.progress import Monitor
from w2vgui.project.model import Run
from w2vgui.settings import CBOW, HS, NS, SKIPGRAM, TrainingSettings, rule_name, shown_value, specs
from w2vgui.text.corpus import Corpus
from w2vgui.training.history import Snapshot
from w2vgui.training.running import Controls, train
from w2vgui.wording import format_count, format_seconds

PACES = {0: "Full speed", 5: "Watch: 5 s", 20: "Slow: 20 s", 60: "Crawl: 60 s"}
_KEY = "training"
_HURRIED_FRAME_SECONDS = 0.3  # When training wants every core, drawing takes its time from it.
_RUNS_PLOTTED = 8  # As many as there are colours.


class Training(QObject):
    about_to_start = Signal()
    state_changed = Signal()

    def __init__(self, session: Session, jobs: Jobs, corpora: Corpora) -> None:
        super().__init__()
        self._session, self._jobs, self._corpora = session, jobs, corpora
        self.run: Run | None = None
        self.pace = 5
        self._next_frame = 0.0
        self.settings_at_start = session.settings
        self._controls = Controls()
        self._queue: list[tuple[str, Corpus, TrainingSettings]] = []
        corpora.loaded.connect(self.stop)
        session.project_replaced.connect(self._abandon)

    @property
    def job(self) -> Job | None:
        return self._jobs.get(_KEY)

    @property
    def is_paused(self) -> bool:
        job = self._jobs.get(_KEY)
        return bool(job and job.monitor.paused)

    def is_moving(self, run: Run | None) -> bool:
        return run is not None and run is self.run and not self.is_paused

    @property
    def can_continue(self) -> bool:
        run = self._session.run
        return bool(not self.run and run and run.snapshot and run.progress < 1)

    def start_or_pause(self) -> None:
        job = self._jobs.get(_KEY)
        if not job:
            self._corpora.when_loaded(self.start)
        else:
            job.monitor.resume() if job.monitor.paused else job.monitor.pause()
            self._announce()

    def start(self) -> None:
        self.start_series([{}])

    def start_all_rules(self) -> None:
        pairs = [(first, second) for first in (CBOW, SKIPGRAM) for second in (NS, HS)]
        self.start_series([{"architecture": a, "objective": o} for a, o in pairs])

    def start_series(self, variations: Sequence[dict[str, Any]]) -> None:
        """One run for each set of changes to the current settings."""
        self.about_to_start.emit()
        if not (corpus := self._session.corpus):
            self._session.notify("There is no text to train on. Open one with File › Open.")
            return
        self._queue = []
        for changes in variations:
            settings = dataclasses.replace(self._session.settings, **changes)
            self._queue.append((_run_name(settings, changes), corpus, settings))
        self._session.clear_notice()
        if job := self._jobs.get(_KEY):
            job.monitor.cancel()
        else:
            self._start_next()

    def continue_current(self) -> None:
        if self.can_continue and self._session.run:
            self._launch(self._session.run)

    def stop(self) -> None:
        self._queue = []
        if job := self._jobs.get(_KEY):
            job.monitor.cancel()

    def delete(self, run: Run) -> None:
        if run is self.run:
            self._abandon()
        self._session.remove_run(run)

    def set_pace(self, seconds: int) -> None:
        self.pace = self._controls.least_seconds = seconds
        self.state_changed.emit()

    def set_live_rate(self, rate: float) -> None:
        self._controls.start_rate = rate

    def _abandon(self) -> None:
        self._jobs.drop(_KEY)
        self._queue, self.run = [], None
        self.state_changed.emit()

    def _start_next(self) -> None:
        project = self._session.project
        run = project.add_run(*self._queue.pop(0))
        for older in project.runs[:-_RUNS_PLOTTED]:
            older.is_plotted = False
        self._launch(run)

    def _launch(self, run: Run) -> None:
        corpus, settings, resume = run.corpus, run.settings, run.snapshot
        assert corpus and settings
        self.settings_at_start = self._session.settings
        self.run, self._controls = run, Controls(self.pace)
        run.bootstrap_runs, run.scores, controls = (), (), self._controls

        def work(monitor: Monitor) -> Snapshot:
            maps.import_libraries()  # Most of the movement is in the first moments.
            return train(corpus, settings, monitor, controls, resume)

        job = Job(
            work,
            lambda snapshot: self._finished(run, snapshot),
            "Training",
            partial=lambda snapshot: self._record(run, snapshot),
            failed=lambda error: self._failed(run, error),
            stopped=lambda: self._end(run),
        )
        self._jobs.start(_KEY, job)
        self._session.select_run(run)
        self._session.runs_changed.emit()
        self._announce()

    def _record(self, run: Run, snapshot: Snapshot) -> None:
        run.snapshot, rows = snapshot, snapshot.embedding.lexicon.rows
        pinned = [rows[word] for word in self._session.project.pinned if word in rows]
        run.keyframes = replay.extended(
            run.keyframes, snapshot.embedding, snapshot.tokens_read, run.total_tokens, pinned
        )
        seconds_in_all = snapshot.history[-1].seconds / run.progress if snapshot.history else 0
        is_hurried = seconds_in_all > 0.7 * self.pace and not self.is_paused
        if not is_hurried or time.monotonic() >= self._next_frame:
            self._next_frame = time.monotonic() + _HURRIED_FRAME_SECONDS
            self._session.trained.emit(run)

    def _finished(self, run: Run, snapshot: Snapshot) -> None:
        self._record(run, snapshot)
        seconds = snapshot.history[-1].seconds
        speed = format_count(snapshot.tokens_read / max(seconds, 1e-6))
        slowed = ", slowed down to be watched" if seconds < 0.8 * self.pace else ""
        self._session.said.emit(
            f"{run.name}: {format_count(snapshot.tokens_read)} tokens in "
            f"{format_seconds(seconds)} of work ({speed} tokens/s){slowed}"
        )
        self._end(run)

    def _failed(self, run: Run, error: Exception) -> None:
        def retry(**changes: Any) -> Callable[[], None]:
            def action() -> None:
                self._session.change_settings(**changes)
                self.start()

            return action

        actions = []
        if isinstance(error, VocabularyError) and (count := error.working_min_count):
            actions = [(f"Train with min count {count}", retry(min_count=count))]
        elif isinstance(error, DivergedError) and self._session.settings.learning_rate:
            actions = [("Train with the default rate", retry(learning_rate=None))]
        self._session.report_error(error, *actions)
        self._end(run)

    def _end(self, run: Run) -> None:
        self.run = None
        if run.history:
            self._session.trained.emit(run)
            self._session.runs_changed.emit()
        else:
            self._session.remove_run(run)
        if self._queue:
            self._start_next()
        else:
            self._announce()

    def _announce(self) -> None:
        self.state_changed.emit()
        self._jobs.changed.emit()


def _run_name(settings: TrainingSettings, changes: dict[str, Any]) -> str:
    varied = [
        f"{spec.label.lower().removeprefix('learning ')} {shown_value(name, settings)}"
        for name, spec in specs(settings)
        if name in changes and not spec.choices
    ]
    return ", ".join([rule_name(settings), *varied])
