"""The map of the current run: live while it trains, or at a moment of its timeline."""

import dataclasses

from PySide6.QtCore import QObject, Signal

from w2vgui.gui import log
from w2vgui.gui.control.training import Training
from w2vgui.gui.jobs import Job, Jobs
from w2vgui.gui.session import Session
from w2vgui.maps.word_map import PCA, TSNE, WordMap, make_map
from w2vgui.progress import Monitor
from w2vgui.project.model import Run

_KEY = "map"


class Mapping(QObject):
    changed = Signal()

    def __init__(self, session: Session, jobs: Jobs, training: Training) -> None:
        super().__init__()
        self._session, self._jobs, self._training = session, jobs, training
        self.shown: WordMap | None = None
        self.problem = ""
        self.keyframe: int | None = None  # In the run's timeline; None for its latest state.
        self._was_moving = False
        session.current_changed.connect(self._show_another_run)
        session.map_options_changed.connect(self._restart)
        session.query_changed.connect(self._follow_query)
        session.trained.connect(self._follow)
        training.state_changed.connect(self._follow_pause)

    @property
    def is_frame_coming(self) -> bool:
        return self._training.is_moving(self._session.run) and bool(self._jobs.get(_KEY))

    def replay(self, keyframe: int | None) -> None:
        if keyframe != self.keyframe:
            self.keyframe = keyframe
            self._follow(self._session.run)

    def _show_another_run(self) -> None:
        self._jobs.drop(_KEY)
        self.keyframe, self._was_moving = None, self._training.is_moving(self._session.run)
        saved = self._session.project.word_map
        self._show(saved)
        if not saved:
            self._restart()

    def _follow_query(self) -> None:
        if self._session.project.map_options.around:
            self._session.change_map(around=self._session.project.query)

    def _follow_pause(self) -> None:
        if self._was_moving != (is_moving := self._training.is_moving(self._session.run)):
            self._was_moving, self.keyframe = is_moving, None
            self._follow(self._session.run)

    def _restart(self) -> None:
        self._jobs.drop(_KEY)
        self._follow(self._session.run)

    def _follow(self, run: Run | None) -> None:
        if not run or run is not self._session.run or not (latest := run.embedding):
            return
        asked, previous = self._session.project.map_options, self.shown
        keyframe = dict(enumerate(run.keyframes)).get(
            -1 if self.keyframe is None else self.keyframe
        )
        is_live = keyframe is not None or self._training.is_moving(run)
        options = (
            dataclasses.replace(asked, method=PCA) if is_live and asked.method == TSNE else asked
        )

        def work(monitor: Monitor) -> WordMap:
            embedding = keyframe.embedding(latest.words) if keyframe else latest
            result = make_map(embedding, options, monitor, previous, is_live, len(latest))
            if options is asked:
                return result
            return dataclasses.replace(
                result, caption=f"{result.caption} (t-SNE needs a still model)"
            )

        def done(result: WordMap) -> None:
            self._session.project.word_map = None if is_live else result
            self._show(result)

        self._session.project.word_map = None
        running = self._jobs.get(_KEY)
        if running and running.title:
            self._jobs.drop(_KEY)
        title = "t-SNE" if options.method == TSNE else ""
        self._jobs.start_next(_KEY, Job(work, done, title, self._show, self._failed))

    def _show(self, word_map: WordMap | None) -> None:
        self.shown, self.problem = word_map, ""
        self.changed.emit()

    def _failed(self, error: Exception) -> None:
        self.shown, self.problem = None, log.explain(error)
        self.changed.emit()
