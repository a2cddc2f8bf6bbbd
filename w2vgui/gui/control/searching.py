"""The answer to the current query, kept up to date as the vectors move."""

from PySide6.QtCore import QObject, Signal

from w2vgui.errors import W2VError
from w2vgui.gui.control.training import Training
from w2vgui.gui.jobs import Job, Jobs
from w2vgui.gui.session import Session
from w2vgui.progress import Monitor
from w2vgui.project.model import Run
from w2vgui.words.search import Answer, answer_query, rarity_warning, undertraining_warning

NEIGHBOURS = 30
_KEY = "search"
_Outcome = tuple[Answer | None, W2VError | None, str]


class Searching(QObject):
    changed = Signal()

    def __init__(self, session: Session, jobs: Jobs, training: Training) -> None:
        super().__init__()
        self._session, self._jobs, self._training = session, jobs, training
        self.answer: Answer | None = None
        self.problem: W2VError | None = None
        self.warning = ""
        for signal in (session.query_changed, session.current_changed, session.runs_changed):
            signal.connect(self._restart)
        session.trained.connect(self._follow)

    @property
    def asked_words(self) -> list[str]:
        """The words that were typed, as the model spells them."""
        if not (answer := self.answer):
            return []
        words = [answer.embedding.words[term.row] for term in answer.terms]
        return words + answer.words if answer.is_pair else words

    def _restart(self) -> None:
        self._jobs.drop(_KEY)
        self._follow(self._session.run)

    def _follow(self, run: Run | None) -> None:
        if run is not self._session.run:
            return
        if not run or not (embedding := run.embedding):
            self._show((None, None, ""))
            return
        query, bootstrap_runs = self._session.project.query, run.bootstrap_runs
        is_judged = run.corpus is not None and run is not self._training.run

        def work(_: Monitor) -> _Outcome:
            warning = undertraining_warning(embedding) if is_judged else ""
            try:
                answer = (
                    answer_query(embedding, query, NEIGHBOURS, bootstrap_runs) if query else None
                )
            except W2VError as problem:
                return None, problem.with_traceback(None), warning
            return answer, None, warning or (rarity_warning(answer) if answer else "")

        self._jobs.start_next(_KEY, Job(work, self._show))

    def _show(self, outcome: _Outcome) -> None:
        self.answer, self.problem, self.warning = outcome
        self.changed.emit()
