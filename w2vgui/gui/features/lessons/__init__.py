"""Guided lessons, each page of which sets the app up."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from w2vgui.errors import W2VError
from w2vgui.gui.features.lessons.bar import LessonBar
from w2vgui.gui.features.lessons.controller import LessonController
from w2vgui.gui.shell.feature import Area, Command, Feature, Menu, Panel, Section
from w2vgui.gui.shell.jobs import Jobs
from w2vgui.gui.shell.session import Session
from w2vgui.gui.widgets.basics import no_mnemonic
from w2vgui.i18n import tr
from w2vgui.lessons.lesson_files import lesson_paths, read_lesson
from w2vgui.wording import printable


def make(session: Session, jobs: Jobs, window: QWidget) -> Feature:
    lessons = LessonController(session)

    def offer(path: Path) -> Command:
        try:
            title = tr(read_lesson(path).title)
        except W2VError:  # Choosing it tells why.
            title = printable(path.name)
        return Command(f"lesson-{path.stem}", no_mnemonic(title), partial(lessons.start, path))

    turn = Command(
        "next-page",
        tr("&Next page of the lesson"),
        lambda: lessons.move(1),
        "Ctrl+PgDown",
        lambda: lessons.lesson,
    )
    return Feature(
        [Panel("lesson", Area.BANNER, LessonBar(lessons))],
        [
            Section(Menu.LESSONS, 10, lambda: [offer(path) for path in lesson_paths()]),
            Section(Menu.LESSONS, 20, [turn]),
        ],
    )
