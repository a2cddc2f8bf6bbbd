"""Comparisons: across periods, groups and texts; between runs; and on test sets."""

from PySide6.QtWidgets import QWidget

from w2vgui.gui.features.compare.corpora_page import CorporaPage
from w2vgui.gui.features.compare.runs_page import RunsPage
from w2vgui.gui.features.compare.scores_page import ScoresPage
from w2vgui.gui.features.compare.scoring import ScoreController
from w2vgui.gui.shell.feature import COMPARE, Feature, Panel
from w2vgui.gui.shell.jobs import Jobs
from w2vgui.gui.shell.session import Session
from w2vgui.i18n import tr


def make(session: Session, jobs: Jobs, window: QWidget) -> Feature:
    scoring = ScoreController(session, jobs)
    runs, corpora = RunsPage(session, jobs), CorporaPage(session, jobs)
    return Feature(
        [
            Panel("corpora", COMPARE, corpora, tr("Periods and groups"), figures=corpora.figures),
            Panel("runs", COMPARE, runs, tr("Runs"), figures=runs.sides.figures),
            Panel("scores", COMPARE, ScoresPage(session, jobs, scoring), tr("Scores")),
        ]
    )
