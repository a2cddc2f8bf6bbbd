"""Playing a lesson."""

import dataclasses
import itertools
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from w2vgui.errors import W2VError
from w2vgui.gui.shell.session import Session
from w2vgui.i18n import tr
from w2vgui.lessons.lesson_files import Lesson, lesson_paths, read_lesson
from w2vgui.project import edits


class LessonController(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.lesson: Lesson | None = None
        self.index = 0
        self._path: Path | None = None
        session.project_replaced.connect(self._leave_project)
        session.requests.start_course.connect(lambda: self.start(lesson_paths()[0]))

    @property
    def next_path(self) -> Path | None:
        """Of the course's next lesson."""
        paths = lesson_paths()
        return dict(itertools.pairwise(paths)).get(self._path) if self._path else None

    def start(self, path: Path) -> None:
        try:
            lesson = read_lesson(path)
        except W2VError as error:
            self._session.report_error(error)
            return
        self.lesson, self.index, self._path = lesson, 0, path
        self._session.requests.load_corpus.emit([lesson.corpus])
        self._session.set_mode(is_in_lesson=True)
        self.move(0)

    def move(self, pages: int) -> None:
        if self.lesson and 0 <= self.index + pages < len(self.lesson.pages):
            self.index += pages
            self._session.when_loaded(self._set_up)
            self.changed.emit()
        elif self.lesson and pages > 0 and self.next_path:
            self.start(self.next_path)
        else:
            self.close()

    def close(self) -> None:
        self.lesson = None
        self._session.set_mode(is_in_lesson=False)
        self.changed.emit()

    def _leave_project(self) -> None:
        if not self._session.is_loading:  # Or else it is the lesson's own corpus that arrives.
            self.close()

    def _set_up(self) -> None:
        session, requests = self._session, self._session.requests
        if not self.lesson or not session.corpus:
            return
        page = self.lesson.pages[self.index]
        edit = edits.change(choices=page.settings, pinned=tuple(page.pins), map_options=page.map)
        if not session.run:  # Only the lesson's own runs belong on its plots.
            edit = edits.together(
                edit, edits.change_runs(partial(dataclasses.replace, is_plotted=False))
            )
        session.apply(tr("Turn the lesson's page"), edit)
        session.search(page.query)
        # A page that was skipped to may need the run that an earlier one would have made.
        trainings = [one.train for one in self.lesson.pages[: self.index + 1] if one.train]
        if page.train or (trainings and not session.run and not session.live):
            requests.train.emit(list(trainings[-1]))
        requests.show_panel.emit(page.panel)
        if page.panel == "step":
            requests.show_step.emit(page)
