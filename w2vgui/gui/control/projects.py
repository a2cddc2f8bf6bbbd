"""Saving and opening the project, and never losing it."""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from w2vgui.gui import preferences, prompts
from w2vgui.gui.control.autosaves import Autosave, orphaned_autosaves
from w2vgui.gui.jobs import Job, Jobs
from w2vgui.gui.session import Session
from w2vgui.project.file.container import SUFFIX
from w2vgui.project.file.opening import open_project
from w2vgui.project.file.saving import save_project
from w2vgui.project.model import Project
from w2vgui.wording import printable

SAVE, DISCARD = "Save", "Discard"
_AUTOSAVE_SECONDS = 30
_AUTOSAVE_TIME_SHARE = 0.05  # Large projects are saved less often.


class Projects(QObject):
    changed = Signal()  # The path, or whether there is unsaved work.

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__()
        self._session, self._jobs = session, jobs
        self.path: Path | None = None
        self._is_recovered = False
        self._edits = self._saved_edits = self._autosaved_edits = 0
        self._autosave = Autosave()
        self._timer = QTimer(self, interval=1000 * _AUTOSAVE_SECONDS)
        self._timer.timeout.connect(self.autosave)
        self._timer.start()
        session.edited.connect(self._count_edit)

    @property
    def has_unsaved_work(self) -> bool:
        """Files that were only opened can be opened again, so they are not work."""
        project = self._session.project
        is_pasted = project.corpus is not None and not project.corpus.sources
        is_trained = any(run.history for run in project.runs)
        is_work = is_pasted or is_trained or project.comparison or self.path or self._is_recovered
        return bool(is_work) and self._edits != self._saved_edits

    def after_asking(self, action: Callable[[], object]) -> None:
        """Do something that would discard unsaved work, if the user agrees."""
        answer: str | None = DISCARD
        if self.has_unsaved_work:
            answer = prompts.choose("Save your runs and their text as a project?", [SAVE, DISCARD])
        if answer == SAVE:
            self.save(action)
        elif answer == DISCARD:
            action()

    def new(self) -> None:
        self.after_asking(lambda: self._adopt(Project(self._session.corpus), None))

    def open(self, path: Path) -> None:
        def done(project: Project) -> None:
            preferences.add_recent_file(path)
            self._adopt(project, path)
            self.offer_recovery()  # It may be newer than what was just opened.

        job = Job(lambda monitor: open_project(path, monitor), done, "Opening")
        self.after_asking(lambda: self._jobs.start("open", job))

    def save(self, afterwards: Callable[[], object] | None = None) -> None:
        if self.path:
            self.save_to(self.path, afterwards)
        else:
            self.save_as(afterwards)

    def save_as(self, afterwards: Callable[[], object] | None = None) -> None:
        corpus = self._session.corpus
        name = self.path.stem if self.path else corpus.name if corpus else ""
        if path := prompts.file_to_save("Save the project", name, {SUFFIX: "w2vgui project"}):
            self.save_to(path, afterwards)

    def save_to(self, path: Path, afterwards: Callable[[], object] | None = None) -> None:
        original, edits = self._session.project, self._edits
        project = original.copy()

        def done(_: None) -> None:
            preferences.add_recent_file(path)
            self._session.said.emit(f"Saved “{printable(path.name)}”")
            if original is self._session.project:
                self.path, self._saved_edits, self._autosaved_edits = path, edits, edits
                self._jobs.drop("autosave")
                self._autosave.discard()
                self.changed.emit()
            if afterwards:
                afterwards()

        def failed(error: Exception) -> None:
            self._session.report_error(error, ("Save elsewhere…", lambda: self.save_as(afterwards)))

        job = Job(
            lambda monitor: save_project(project, path, monitor),
            done,
            "Saving",
            failed=failed,
            writes=True,
        )
        self._jobs.start_next("save", job)

    def autosave(self) -> None:
        if not self.has_unsaved_work or self._edits == self._autosaved_edits:
            return
        project, edits, started = self._session.project.copy(), self._edits, time.monotonic()

        def done(_: None) -> None:
            self._autosaved_edits = edits
            seconds = max(_AUTOSAVE_SECONDS, (time.monotonic() - started) / _AUTOSAVE_TIME_SHARE)
            self._timer.setInterval(int(1000 * seconds))

        def failed(error: Exception) -> None:
            self._session.said.emit(f"Autosave failed. {error}")

        job = Job(lambda monitor: self._autosave.write(project, monitor), done, failed=failed)
        self._jobs.start_next("autosave", job)

    def offer_recovery(self) -> None:
        if not (orphans := orphaned_autosaves()):
            return
        orphan = orphans[-1]

        def done(project: Project) -> None:
            self._adopt(project, None)
            self._autosave.take_over(orphan)
            self._is_recovered = True
            self._count_edit()
            self.offer_recovery()

        def recover() -> None:
            job = Job(lambda monitor: open_project(orphan, monitor), done, "Recovering")
            self.after_asking(lambda: self._jobs.start("open", job))

        def discard() -> None:
            with contextlib.suppress(OSError):
                orphan.unlink()
                self.offer_recovery()

        when = time.strftime("%d %B at %H:%M", time.localtime(orphan.stat().st_mtime))
        text = f"w2vgui closed unexpectedly. Your unsaved work was kept on {when.lstrip('0')}."
        self._session.notify(text, ("Recover", recover), ("Discard", discard))

    def close(self) -> None:
        self._timer.stop()
        self._autosave.close()

    def _adopt(self, project: Project, path: Path | None) -> None:
        self._jobs.drop("autosave")
        self._autosave.discard()
        self._is_recovered = False
        self._session.clear_notice()
        self._session.replace_project(project)
        self.path, self._saved_edits, self._autosaved_edits = path, self._edits, self._edits
        self.changed.emit()

    def _count_edit(self) -> None:
        self._edits += 1
        self.changed.emit()
