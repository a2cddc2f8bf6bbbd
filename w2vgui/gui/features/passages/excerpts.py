"""A few passages of the chosen word, beside its neighbours."""

import numpy as np
from PySide6.QtWidgets import QWidget

from w2vgui.gui.shell.jobs import Job, Jobs, JobSlot
from w2vgui.gui.shell.session import Session
from w2vgui.gui.widgets.basics import STRETCH, Refresher, button, column, heading, row
from w2vgui.gui.widgets.passages import Excerpts
from w2vgui.i18n import tr
from w2vgui.occurrences.concordance import occurrences, words_asked

_EXCERPTS = 6


class ExcerptsPanel(QWidget):
    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__()
        self._session, self._finding, self.excerpts = session, JobSlot(jobs), Excerpts()
        self.see_all = button("", lambda: session.requests.show_panel.emit("passages"), role="link")
        self.setLayout(
            column(row(heading(tr("In the text")), STRETCH, self.see_all), self.excerpts, gap=2)
        )
        Refresher(
            self,
            self._refresh,
            session.query_changed,
            session.corpus_changed,
            session.current_changed,
        )

    def _refresh(self) -> None:
        session = self._session
        corpus = None if session.is_imported else session.corpus
        words = words_asked(corpus, session.project.query)[0] if corpus else []
        self._finding.drop()
        self.see_all.setVisible(bool(words))
        if not corpus or not words:
            self.excerpts.show_nothing(
                tr("Imported vectors come with no text.")
                if session.is_imported
                else tr("Passages that have the word will appear here.")
            )
            return

        def done(positions: np.ndarray) -> None:
            everything = tr("See all {count:,}", count=len(positions))
            self.see_all.setText(tr("Shared contexts") if len(words) == 2 else everything)
            self.excerpts.show_positions(corpus, positions, _EXCERPTS)

        self._finding.start(Job(lambda _: occurrences(corpus, words[0]), done))
