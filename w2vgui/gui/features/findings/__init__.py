"""Views that are kept under a name, with a note."""

from PySide6.QtWidgets import QWidget

from w2vgui.gui.shell.feature import Feature
from w2vgui.gui.shell.jobs import Jobs
from w2vgui.gui.shell.session import Session


def make(session: Session, jobs: Jobs, window: QWidget) -> Feature:
    return Feature()
