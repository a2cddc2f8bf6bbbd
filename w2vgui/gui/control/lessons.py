"""Playing a guided lesson: each of its scenes sets the app up."""

import dataclasses

from PySide6.QtCore import QObject, Signal

from w2vgui.gui.control.corpora import Corpora
from w2vgui.gui.control.stepping import Stepping
from w2vgui.gui.control.training import Training
from w2vgui.gui.session import STEP, Session
from w2vgui.lessons.lesson_files import Lesson, Scene
from w2vgui.lessons.stepper import Stepper
from w2vgui.maps.word_map import MapOptions
from w2vgui.text.loading import suggested_settings


class Lessons(QObject):
    changed = Signal()

    def __init__(
        self, session: Session, corpora: Corpora, training: Training, stepping: Stepping
    ) -> None:
        super().__init__()
        self._session, self._corpora = session, corpora
        self._training, self._stepping = training, stepping
        self.lesson: Lesson | None = None
        self.index = 0
        session.project_replaced.connect(self.close)

    def start(self, lesson: Lesson) -> None:
        self.lesson, self.index = lesson, 0
        self._corpora.load([lesson.corpus])
        self._corpora.when_loaded(self._session.clear_plots)
        self.move(0)

    def move(self, scenes: int) -> None:
        if not self.lesson or not 0 <= self.index + scenes < len(self.lesson.scenes):
            self.close()
            return
        self.index += scenes
        self._corpora.when_loaded(self._set_up)
        self.changed.emit()

    def close(self) -> None:
        self.lesson = None
        self.changed.emit()

    def _set_up(self) -> None:
        session = self._session
        if not self.lesson or not session.corpus:
            return
        scene = self.lesson.scenes[self.index]
        session.set_settings(
            dataclasses.replace(suggested_settings(session.corpus), **scene.settings)
        )
        session.search(scene.query)
        session.set_pins(tuple(scene.pins))
        changes = {name: tuple(v) if isinstance(v, list) else v for name, v in scene.map.items()}
        session.change_map(**vars(MapOptions()) | changes)
        # A scene that was skipped to may need the run that an earlier one would have made.
        trainings = [one.train for one in self.lesson.scenes[: self.index + 1] if one.train]
        if scene.train or (trainings and not session.run):
            self._training.start_series(trainings[-1])
        session.view_wanted.emit(scene.tab)
        if scene.tab == STEP:
            self._step_to(scene)

    def _step_to(self, scene: Scene) -> None:
        stepping = self._stepping
        stepping.use_fresh_model(scene.is_fresh)
        stepping.show_picture(scene.picture)
        stepping.start_again()
        if scene.sentence:
            stepping.move(lambda stepper: stepper.go_to(scene.sentence))
        for _ in range(scene.updates):
            stepping.move(Stepper.next_update)
        for _ in range(scene.lines):
            stepping.move(Stepper.next_line)
