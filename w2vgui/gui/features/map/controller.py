"""The scene of the current run: live while it trains, or at a keyframe of its replay."""

import dataclasses

from PySide6.QtCore import QObject, Signal

from w2vgui.gui import log
from w2vgui.gui.shell.jobs import Job, Jobs, JobSlot
from w2vgui.gui.shell.session import Session
from w2vgui.i18n import tr
from w2vgui.maps.scene import Scene, marked_scene
from w2vgui.maps.word_map import PCA, TSNE, MapOptions, WordMap, make_map
from w2vgui.progress import Monitor
from w2vgui.project import edits
from w2vgui.project.model import Run


class MapController(QObject):
    changed = Signal()

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(session)
        self._session, self._laying_out, self._marking = session, JobSlot(jobs), JobSlot(jobs)
        self.scene: Scene | None = None
        self.problem = ""
        self.keyframe: int | None = None  # Of the run's replay; None for its latest state.
        self._map: WordMap | None = None
        self._was_moving = False
        session.current_changed.connect(self._show_another_run)
        session.map_options_changed.connect(self._restart)
        session.query_changed.connect(self._follow_query)
        session.pins_changed.connect(self._mark)
        session.trained.connect(self._follow)
        session.live_changed.connect(self._follow_pause)

    def replay(self, keyframe: int | None) -> None:
        if keyframe != self.keyframe:
            self.keyframe = keyframe
            self._follow(self._session.run)

    def _show_another_run(self) -> None:
        self.keyframe, self._was_moving = None, self._session.is_moving(self._session.run)
        self._fail(None)
        self._restart()

    def _follow_query(self) -> None:
        self._restart() if self._session.project.map_options.around else self._mark()

    def _follow_pause(self) -> None:
        if self._was_moving != (is_moving := self._session.is_moving(self._session.run)):
            self._was_moving, self.keyframe = is_moving, None
            self._follow(self._session.run)

    def _restart(self) -> None:
        self._laying_out.drop()
        self._follow(self._session.run)

    def _options(self) -> MapOptions:
        options, query = self._session.project.map_options, self._session.project.query
        return dataclasses.replace(options, around=options.around and (query or options.around))

    def _follow(self, run: Run | None) -> None:
        if not run or not self._session.run or run.id != self._session.run.id:
            return
        options, previous, latest = self._options(), self._map, run.embedding
        keyframe = dict(enumerate(run.keyframes)).get(
            -1 if self.keyframe is None else self.keyframe
        )
        is_live = keyframe is not None or self._session.is_moving(run)
        saved = run.maps.get(options.method)
        if saved and saved.embedding is latest and saved.options == options and not is_live:
            self._laying_out.drop()
            self._show(saved)
            return
        if is_live and options.method == TSNE:
            options = dataclasses.replace(options, method=PCA)

        def work(monitor: Monitor) -> WordMap:
            embedding = keyframe.embedding(latest.words) if keyframe else latest
            return make_map(embedding, options, monitor, previous, is_live, len(latest))

        def done(word_map: WordMap) -> None:
            if not is_live:
                self._session.browse(edits.keep_map(run.id, word_map))
            self._show(word_map)

        if self._laying_out.job and self._laying_out.job.title:
            self._laying_out.drop()
        title = tr("Laying out the map") if options.method == TSNE else ""
        self._laying_out.start_next(
            Job(work, done, title, self._show, self._fail, is_frame=is_live)
        )

    def _show(self, word_map: WordMap) -> None:
        self._map = word_map
        self._mark()

    def _mark(self) -> None:
        project, run, word_map = self._session.project, self._session.run, self._map
        if not run or not word_map:
            return
        keyframes = run.keyframes if self.keyframe is None else run.keyframes[: self.keyframe + 1]

        def done(scene: Scene) -> None:
            self.scene, self.problem = scene, ""
            self.changed.emit()

        def work(_: Monitor) -> Scene:
            return marked_scene(word_map, run.embedding, project.query, project.pinned, keyframes)

        self._marking.start_next(Job(work, done, is_frame=self._was_moving))

    def _fail(self, error: Exception | None) -> None:
        self._marking.drop()
        self._map, self.scene, self.problem = None, None, log.explain(error) if error else ""
        self.changed.emit()
