"""All slow work runs here, on QThreads, and reports back on the window's thread."""

import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QThread, QTimer, Signal

from w2vgui.errors import Cancelled
from w2vgui.progress import Monitor, Progress

_NICENESS = 10  # With every core at work, the window goes first.
_POLL_MILLISECONDS = 20
_PROGRESS_SECONDS = 0.2  # Quicker figures cannot be read, and painting them slows the work.


@dataclass(eq=False)
class Job:
    work: Callable[[Monitor], Any]
    done: Callable[[Any], object]
    title: str = ""  # A job with a title is shown in the status bar, where it can be cancelled.
    partial: Callable[[Any], object] | None = None
    failed: Callable[[Exception], object] | None = None
    stopped: Callable[[], object] | None = None
    writes: bool = False  # A file that the user asked for, and that closing must wait for.
    progress: Progress | None = None
    progress_due: float = 0
    # Only the newest message of each kind waits, so a quick worker cannot flood the window.
    mailbox: dict[type, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        mailbox = self.mailbox
        self.monitor = Monitor(lambda message: mailbox.__setitem__(type(message), message))


class _Worker(QThread):
    def __init__(self, key: str, job: Job) -> None:
        super().__init__()
        self.key, self.job = key, job
        self.result: Any = None
        self.error: BaseException | None = None

    def run(self) -> None:
        if sys.platform == "linux":  # There it holds for this thread and those that it starts.
            os.nice(_NICENESS)
        try:
            self.result = self.job.work(self.job.monitor)
        except (Exception, Cancelled) as error:
            self.error = error


class Jobs(QObject):
    """One job at a time under each key."""

    changed = Signal()
    failed = Signal(Exception)  # For jobs with no handler of their own.

    def __init__(self) -> None:
        super().__init__()
        self._current: dict[str, Job] = {}
        self._waiting: dict[str, Job] = {}
        self._workers: list[_Worker] = []
        self._is_closed = False
        self._after_writing: Callable[[], object] | None = None
        self._poller = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poller.timeout.connect(self._poll)

    def start(self, key: str, job: Job) -> None:
        """An earlier job under this key is dropped."""
        self.drop(key)
        if self._is_closed:
            return
        self._current[key], worker = job, _Worker(key, job)
        self._workers.append(worker)
        worker.finished.connect(self._poll)
        worker.start()
        self._poller.start()
        if job.title:
            self.changed.emit()

    def start_next(self, key: str, job: Job) -> None:
        """For a stream of updates: the running job finishes, and only the newest one waits."""
        if key in self._current:
            self._waiting[key] = job
        else:
            self.start(key, job)

    def drop(self, *keys: str) -> None:
        """Cancel, and hear no more of it."""
        for key in keys:
            self._waiting.pop(key, None)
            if job := self._current.pop(key, None):
                job.monitor.cancel()
                if job.title:
                    self.changed.emit()

    def get(self, key: str) -> Job | None:
        return self._current.get(key)

    @property
    def shown(self) -> Job | None:
        return next((job for job in reversed(self._current.values()) if job.title), None)

    @property
    def is_idle(self) -> bool:
        return not self._workers

    @property
    def is_writing(self) -> bool:
        return any(job.writes for job in self._current.values())

    def after_writing(self, action: Callable[[], object]) -> None:
        """Once the files are written. Never, if one fails or is cancelled."""
        self._after_writing = action

    def close(self) -> None:
        self._is_closed = True
        self.drop(*self._current)
        for worker in self._workers:
            worker.wait()
        self._workers.clear()
        self._poller.stop()

    def _poll(self) -> None:
        for worker in list(self._workers):
            if worker not in self._workers:  # A callback's dialog has polled in the meantime.
                continue
            has_finished = worker.isFinished()
            if has_finished:
                worker.wait()
                self._workers.remove(worker)
            self._deliver(worker.key, worker.job)
            if has_finished and self._current.get(worker.key) is worker.job:
                self._finish(worker)
        if not self._workers:
            self._poller.stop()

    def _deliver(self, key: str, job: Job) -> None:
        for kind in list(job.mailbox):
            if self._current.get(key) is not job or kind not in job.mailbox:
                continue
            if kind is Progress and time.monotonic() < job.progress_due:
                continue
            message = job.mailbox.pop(kind)
            if isinstance(message, Progress):
                job.progress, job.progress_due = message, time.monotonic() + _PROGRESS_SECONDS
                if job.title:
                    self.changed.emit()
            elif job.partial:
                job.partial(message)

    def _finish(self, worker: _Worker) -> None:
        job = self._current.pop(worker.key)
        if successor := self._waiting.pop(worker.key, None):
            self.start(worker.key, successor)
        # A traceback's frames would keep the job's arrays alive in a cycle.
        error, worker.error = worker.error, None
        if error is None:
            job.done(worker.result)
        elif isinstance(error, Exception):
            (job.failed or self.failed.emit)(error)
        elif job.stopped:
            job.stopped()
        if job.writes and (error or not self.is_writing):
            action, self._after_writing = self._after_writing, None
            if action and not error:
                action()
        if job.title:
            self.changed.emit()
