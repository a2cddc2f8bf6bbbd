"""Everything that a panel may use: the session, the jobs, and the controllers."""

from w2vgui.gui.control.corpora import Corpora
from w2vgui.gui.control.exports import Exports
from w2vgui.gui.control.files import Files
from w2vgui.gui.control.lessons import Lessons
from w2vgui.gui.control.mapping import Mapping
from w2vgui.gui.control.projects import Projects
from w2vgui.gui.control.searching import Searching
from w2vgui.gui.control.stepping import Stepping
from w2vgui.gui.control.studies import Studies
from w2vgui.gui.control.training import Training
from w2vgui.gui.jobs import Jobs
from w2vgui.gui.session import Session


class Bench:
    def __init__(self) -> None:
        self.session = session = Session()
        self.jobs = jobs = Jobs()
        jobs.failed.connect(session.report_error)
        self.corpora = Corpora(session, jobs)
        self.training = Training(session, jobs, self.corpora)
        self.searching = Searching(session, jobs, self.training)
        self.mapping = Mapping(session, jobs, self.training)
        self.studies = Studies(session, jobs, self.training)
        self.stepping = Stepping(session, jobs, self.training)
        self.lessons = Lessons(session, self.corpora, self.training, self.stepping)
        self.projects = Projects(session, jobs)
        self.files = Files(session, jobs, self.corpora, self.projects)
        self.exports = Exports(session, jobs)

    def close(self) -> None:
        self.jobs.close()
        self.projects.close()
