"""One real update, line by line."""

from PySide6.QtWidgets import QWidget

from w2vgui.gui.features.step.controller import StepController
from w2vgui.gui.features.step.tab import StepTab
from w2vgui.gui.shell.feature import STEP, Feature, Panel
from w2vgui.gui.shell.jobs import Jobs
from w2vgui.gui.shell.session import Session


def make(session: Session, jobs: Jobs, window: QWidget) -> Feature:
    tab = StepTab(session, jobs, StepController(session, jobs))
    return Feature([Panel("step", STEP, tab, share=1, figures=tab.figures)])
