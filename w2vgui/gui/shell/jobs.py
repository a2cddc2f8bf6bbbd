"""All slow work runs here, on QThreads, and reports back on the window's thread."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QThread, QTimer, Signal

from w2vgui.errors import Cancelled
from w2vgui.gui.startup import STACK_BYTES
from w2vgui.progress import Monitor, Progress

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
    is_frame: bool = False  # It draws a live frame, and the next frame waits for it.
    progress: Progress | None = None
    progress_due: float = 0
    # Only the newest message of each kind waits, so a quick worker cannot flood the window.
    mailbox: dict[type, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        mailbox = self.mailbox
        self.monitor = Monitor(lambda message: mailbox.__setitem__(type(message), message))


class JobSlot:
    """One job at a time. Whoever makes a slot owns it: no other code can name it."""

    def __init__(self, jobs: "Jobs") -> None:
        self._jobs = jobs

    @property
    def job(self) -> Job | None:
        return self._jobs._current.get(self)

    def start(self, job: Job) -> None:
        """An earlier job is dropped."""
        self.drop()
        self._jobs._start(self, job)

    def start_next(self, job: Job) -> None:
        """For a stream of updates: the running job finishes, and only the newest one waits."""
        if self.job:
            self._jobs._waiting[self] = job
        else:
            self.start(job)

    def drop(self) -> None:
        """Cancel, and hear no more of it."""
        self._jobs._drop(self)


class _Worker(QThread):
    def __init__(self, slot: JobSlot, job: Job) -> None:
        super().__init__()
        self.setStackSize(STACK_BYTES)
        self.slot, self.job = slot, job
        self.result: Any = None
        self.error: BaseException | None = None
        self.processor_seconds = 0.0

    def run(self) -> None:
        try:
            self.result = self.job.work(self.job.monitor)
        except (Exception, Cancelled) as error:
            self.error = error
        self.processor_seconds = time.thread_time()


class Jobs(QObject):
    changed = Signal()
    failed = Signal(Exception)  # For jobs with no handler of their own.

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.frame_seconds = 0.0  # The processor time of every frame job so far.
        self._current: dict[JobSlot, Job] = {}
        self._waiting: dict[JobSlot, Job] = {}
        self._workers: list[_Worker] = []
        self._is_closed = False
        self._after_writing: Callable[[], object] | None = None
        self._poller = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poller.timeout.connect(self._poll)

    @property
    def shown(self) -> Job | None:
        return next((job for job in reversed(self._current.values()) if job.title), None)

    @property
    def is_idle(self) -> bool:
        return not self._workers

    @property
    def is_drawing(self) -> bool:
        return any(job.is_frame for job in self._current.values())

    @property
    def is_writing(self) -> bool:
        return any(job.writes for job in self._current.values())

    def after_writing(self, action: Callable[[], object]) -> None:
        """Once the files are written. Never, if one fails or is cancelled."""
        self._after_writing = action

    def close(self) -> None:
        self._is_closed = True
        for slot in list(self._current):
            self._drop(slot)
        for worker in self._workers:
            worker.wait()
        self._workers.clear()
        self._poller.stop()

    def _start(self, slot: JobSlot, job: Job) -> None:
        if self._is_closed:
            return
        self._current[slot], worker = job, _Worker(slot, job)
        self._workers.append(worker)
        worker.finished.connect(self._poll)
        worker.start()
        self._poller.start()
        if job.title:
            self.changed.emit()

    def _drop(self, slot: JobSlot) -> None:
        self._waiting.pop(slot, None)
        if job := self._current.pop(slot, None):
            job.monitor.cancel()
            if job.title:
                self.changed.emit()

    def _poll(self) -> None:
        for worker in list(self._workers):
            if worker not in self._workers:  # A callback's dialog has polled in the meantime.
                continue
            has_finished = worker.isFinished()
            if has_finished:
                worker.wait()
                self._workers.remove(worker)
                self.frame_seconds += worker.processor_seconds * worker.job.is_frame
            self._deliver(worker.slot, worker.job)
            if has_finished and worker.slot.job is worker.job:
                self._finish(worker)
        if not self._workers:
            self._poller.stop()

    def _deliver(self, slot: JobSlot, job: Job) -> None:
        for kind in list(job.mailbox):
            if slot.job is not job or kind not in job.mailbox:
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
        job = self._current.pop(worker.slot)
        if successor := self._waiting.pop(worker.slot, None):
            worker.slot.start(successor)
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
