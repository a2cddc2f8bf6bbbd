"""The controls around the step pictures, and the sentence that explains them."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLineEdit, QPushButton

from w2vgui.gui import theme
from w2vgui.gui.features.step.canvas import Canvas
from w2vgui.gui.features.step.controller import StepController
from w2vgui.gui.features.step.derivation import DerivationDialog
from w2vgui.gui.features.step.pictures import paint_step
from w2vgui.gui.features.step.typesetting import is_typeset, typeset
from w2vgui.gui.shell.jobs import Job, Jobs, JobSlot
from w2vgui.gui.shell.session import Session
from w2vgui.gui.shell.tabs import figure_button
from w2vgui.gui.theme import Theme
from w2vgui.gui.widgets.basics import (
    Choice,
    OneLine,
    Refresher,
    button,
    column,
    framed,
    label,
    row,
    tip,
    with_properties,
)
from w2vgui.gui.widgets.figure import Figure
from w2vgui.gui.widgets.segmented import Segmented
from w2vgui.i18n import tr, tr_later
from w2vgui.lessons.formulas import pseudo_code
from w2vgui.lessons.lesson_files import BOTH, OBJECTIVE, PICTURES, PLANE, VECTORS
from w2vgui.lessons.narration import narrate
from w2vgui.lessons.stepper import Stepper
from w2vgui.settings import HS, TrainingSettings, applies, specs

_Key = Qt.Key
_MOVES = {
    _Key.Key_Right: Stepper.next_line, _Key.Key_Left: Stepper.previous_line,
    _Key.Key_PageDown: Stepper.next_line, _Key.Key_PageUp: Stepper.previous_line,  # A clicker.
    _Key.Key_Down: Stepper.next_update, _Key.Key_Up: Stepper.previous_update,
    _Key.Key_S: Stepper.next_sentence,
}  # fmt: skip
_FLIPS = {_Key.Key_C: "architecture", _Key.Key_H: "objective", _Key.Key_R: "direction"}
# Milliseconds for a line.
_SPEEDS = {
    2500: tr_later("Slow"),
    900: tr_later("Medium"),
    200: tr_later("Fast"),
    0: tr_later("Updates"),
}
_UPDATE_MILLISECONDS = 120


class StepTab(QFrame):
    def __init__(self, session: Session, jobs: Jobs, stepping: StepController) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._session, self._jobs, self._stepping = session, jobs, stepping
        self._typesetting = JobSlot(jobs)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        self.canvas = Canvas(tr("The update"), self._paint)
        self.canvas.setMinimumHeight(200)
        self.narration, self.remark = label(role="large", wraps=True), OneLine("small")
        self.narration.setAlignment(Qt.AlignmentFlag.AlignTop)
        toolbar, self.footer = self._toolbar(), framed(self._footer())
        self.setLayout(
            column(
                toolbar,
                self.canvas,
                self.narration,
                self.footer,
                grow=self.canvas,
                margin=6,
                gap=4,
            )
        )
        session.corpus_changed.connect(self.go_to.clear)
        session.mode_changed.connect(lambda: self.footer.setVisible(not session.is_presenting))
        Refresher(self, self._stepping.prepare, self._stepping.source_changed)
        Refresher(self, self._refresh, self._stepping.changed, theme.looks().changed)

    def _toolbar(self) -> QBoxLayout:
        def mover(
            text: str, move: Callable[[Stepper], None], help: str, role: str = ""
        ) -> QPushButton:
            return button(text, lambda: self._move(move), help, role)

        self.back = mover(tr("Back"), Stepper.previous_line, tr("One line back (Left)."))
        self.line = mover(tr("Next line"), Stepper.next_line, tr("Right"), "primary")
        self.update_button = mover(
            tr("Update"), Stepper.next_update, tr("To the end of the update (Down).")
        )
        self.sentence = mover(
            tr("Sentence"), Stepper.next_sentence, tr("To the next sentence (S).")
        )
        self.play = button(tr("Play"), self._play_or_hold, tr("Space"))
        self.speed = Choice(
            tr("Speed of play"),
            {delay: tr(text) for delay, text in _SPEEDS.items()},
            self._set_speed,
            tr("Line by line, or whole updates."),
        )
        self.speed.set_value(900)
        self.go_to = with_properties(
            QLineEdit(placeholderText=tr("Go to a word, or type a sentence")),
            accessibleName=tr("Go to"),
        )
        self.go_to.setToolTip(
            tip(tr("One word leads to its next update. Several are trained on as a sentence. (G)"))
        )
        self.go_to.returnPressed.connect(self._go)
        pictures = {
            BOTH: tr("Both"),
            OBJECTIVE: tr("Negatives"),
            VECTORS: tr("Vectors"),
            PLANE: tr("Plane"),
        }
        self.picture = Segmented(
            tr("Picture"), pictures, self._show_picture, tr("The plane needs 2 dimensions. (V)")
        )
        return row(
            self.back,
            self.line,
            self.update_button,
            self.sentence,
            self.play,
            self.speed,
            self.go_to,
            self.picture,
            gap=4,
        )

    def _footer(self) -> QBoxLayout:
        session, spec = self._session, dict(specs(TrainingSettings))["direction"]
        sources = {False: tr("Selected run"), True: tr("Fresh model")}
        self.source = Choice(
            tr("Start from"),
            sources,
            self._stepping.use_fresh_model,
            tr("Stepping works on a copy, and never changes a run."),
        )
        self.direction = Choice(
            tr(spec.label),
            {value: tr(text) for value, text in (spec.choices or {}).items()},
            lambda v: session.change_settings(direction=v),
            tr(spec.help) + " (R)",
        )
        self.derivation = button(
            tr("Derivation…"), self._open_derivation, tr("From the likelihood to these lines (D).")
        )
        for choice in (self.source, self.direction, self.speed):
            choice.activated.connect(self.setFocus)
        return row(
            self.source,
            self.remark,
            self.direction,
            self.derivation,
            figure_button(session),
            grow=self.remark,
        )

    def figures(self) -> list[Figure]:
        self._hold()
        return [Figure(tr("Step"), self._paint, (24, 12))] if self._stepping.stepper else []

    def _move(self, move: Callable[[Stepper], None]) -> None:
        self._hold()
        self._stepping.move(move)
        self.setFocus()

    def _offer_typing(self) -> None:
        self.go_to.setFocus()
        self.go_to.selectAll()

    def _go(self) -> None:
        if text := self.go_to.text().strip():
            self._move(lambda stepper: stepper.go_to(text))

    def _show_picture(self, picture: str) -> None:
        self._stepping.show_picture(picture)
        self.setFocus()

    def _set_speed(self, milliseconds: int) -> None:
        self._timer.setInterval(milliseconds or _UPDATE_MILLISECONDS)

    def _play_or_hold(self) -> None:
        if self._timer.isActive():
            self._hold()
        else:
            self._set_speed(self.speed.value)
            self._timer.start()
            self.play.setText(tr("Hold"))

    def _hold(self) -> None:
        self._timer.stop()
        self.play.setText(tr("Play"))

    def _tick(self) -> None:
        if self.isVisible() and self._stepping.stepper:
            self._stepping.move(Stepper.next_line if self.speed.value else Stepper.next_update)
        else:
            self._hold()

    def _open_derivation(self) -> None:
        DerivationDialog(self._session.settings, self._jobs, self).open()

    def _flip(self, name: str) -> None:
        settings = self._session.settings
        others = [
            value
            for value in dict(specs(settings))[name].choices or ()
            if value != getattr(settings, name)
        ]
        self._session.change_settings(**{name: others[0]})

    def _next_picture(self) -> None:
        usable = [picture for picture in PICTURES if self.picture.buttons[picture].isEnabled()]
        self._show_picture(usable[(usable.index(self.picture.value) + 1) % len(usable)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        commands: dict[int, Callable[[], object]] = {
            _Key.Key_Space: self._play_or_hold,
            _Key.Key_V: self._next_picture,
            _Key.Key_D: self._open_derivation,
            _Key.Key_G: self._offer_typing,
        }
        if event.key() in _MOVES:
            self._move(_MOVES[_Key(event.key())])
        elif event.key() in _FLIPS:
            self._flip(_FLIPS[_Key(event.key())])
        elif event.key() in commands:
            commands[event.key()]()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(0, self, self.setFocus)

    def _refresh(self) -> None:
        stepping, stepper = self._stepping, self._stepping.stepper
        settings = stepper.walk.setup.settings if stepper else self._session.settings
        self.narration.setText((stepping.problem or narrate(stepper.step)) if stepper else "")
        self.narration.setFixedHeight(
            2 * QFontMetrics(theme.current().font(1.15)).lineSpacing() + 2
        )
        self.remark.setText(stepping.remark)
        self.source.set_value(stepping.wants_fresh or not self._session.run)
        self.source.setEnabled(self._session.run is not None)
        self.direction.setVisible(applies("direction", settings))
        self.direction.set_value(settings.direction)
        self.picture.buttons[OBJECTIVE].setText(
            tr("Tree") if settings.objective == HS else tr("Negatives")
        )
        self.picture.buttons[PLANE].setEnabled(settings.dim == 2)
        self.picture.set_value(
            BOTH if stepping.picture == PLANE and settings.dim != 2 else stepping.picture
        )
        formulas = [line.latex for line in pseudo_code(settings)]
        if not is_typeset(formulas):
            job = Job(lambda monitor: typeset(formulas, monitor), lambda _: self.canvas.update())
            self._typesetting.start_next(job)
        self.canvas.update()

    def _paint(self, painter: QPainter, area: QRectF, look: Theme) -> None:
        if stepper := self._stepping.stepper:
            paint_step(painter, area, look, stepper, self._stepping.picture)
        else:
            painter.setPen(QColor(look.muted))
            painter.drawText(
                area,
                Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                self._stepping.problem or tr("Getting ready…"),
            )
