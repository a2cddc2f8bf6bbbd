"""How slow work reports progress, pauses and is cancelled, without knowing who is watching."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from w2vgui.errors import Cancelled


@dataclass(frozen=True)
class Progress:
    stage: str
    fraction: float | None = None
    detail: str = ""


class Monitor:
    """The worker calls `report` often. Any other thread may pause, resume or cancel."""

    def __init__(self, listener: Callable[[object], None] | None = None) -> None:
        self._listener = listener
        self._running = threading.Event()
        self._running.set()
        self._cancelled = threading.Event()

    def report(self, stage: str, fraction: float | None = None, detail: str = "") -> None:
        self.publish(Progress(stage, fraction, detail))
        self.checkpoint()

    def publish(self, partial_result: object) -> None:
        if self._listener:
            self._listener(partial_result)

    def checkpoint(self) -> None:
        """Wait while paused, and raise once cancelled."""
        self._running.wait()
        self.raise_if_cancelled()

    def raise_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled

    def sleep(self, seconds: float) -> None:
        """Sleep, but wake at once when cancelled."""
        self._cancelled.wait(seconds)

    def part(self, stage: str, index: int, count: int) -> "Monitor":
        """A monitor for one of `count` equal steps, which pauses and cancels with this one."""

        def relay(message: object) -> None:
            if isinstance(message, Progress):
                self.publish(Progress(stage, (index + (message.fraction or 0)) / count))

        child = Monitor(relay)
        child._running, child._cancelled = self._running, self._cancelled
        return child

    @property
    def paused(self) -> bool:
        return not self._running.is_set()

    def pause(self) -> None:
        if not self._cancelled.is_set():
            self._running.clear()

    def resume(self) -> None:
        self._running.set()

    def cancel(self) -> None:
        self._cancelled.set()
        self._running.set()
