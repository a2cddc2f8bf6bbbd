"""The settings of the next run, and the buttons that start and stop it."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QFormLayout, QFrame, QScrollArea, QWidget

from w2vgui.gui.control.bench import Bench
from w2vgui.gui.control.training import PACES
from w2vgui.gui.widgets.basics import (
    STRETCH,
    Choice,
    Refresher,
    button,
    column,
    framed,
    heading,
    label,
    row,
    show_text,
    tip,
)
from w2vgui.gui.widgets.setting_editors import editor_for, show_value
from w2vgui.settings import TrainingSettings, applies, specs, start_rate

_TOGGLES = ("architecture", "objective")
_MAIN = ("dim", "window", "epochs", "learning_rate")


class RuleToggles(QWidget):
    def __init__(self, bench: Bench, side_by_side: bool = False) -> None:
        super().__init__()
        self._session, declared = bench.session, dict(specs(TrainingSettings))
        self.editors = {
            name: editor_for(declared[name], partial(self._change, name), as_toggle=True)
            for name in _TOGGLES
        }
        self.setLayout(
            (row if side_by_side else column)(*self.editors.values(), gap=12 if side_by_side else 4)
        )
        Refresher(self, self._refresh, bench.session.settings_changed)

    def _change(self, name: str, value: str) -> None:
        self._session.change_settings(**{name: value})

    def _refresh(self) -> None:
        for name, editor in self.editors.items():
            show_value(editor, getattr(self._session.settings, name))


class ModelForm(QScrollArea):
    def __init__(self, bench: Bench) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._bench, self.toggles = bench, RuleToggles(bench)
        self.editors: dict[str, QWidget] = {}
        self._form = form = QFormLayout(verticalSpacing=4)
        form.setFieldGrowthPolicy(form.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        declared = dict(specs(TrainingSettings))
        for name in dict.fromkeys([*_MAIN, *(name for name in declared if name not in _TOGGLES)]):
            self._add(name, declared[name])
        self.editors["threads"].setSpecialValueText("All")  # type: ignore[attr-defined]
        self.more = button("More", self._fold, "Show or hide the other settings.", "link")
        self._reset = button(
            "Reset", bench.corpora.reset_settings, "Back to this corpus's defaults.", "link"
        )
        top = row(heading("Model"), STRETCH, self._reset, self.more, gap=0)
        self._content = framed(column(top, self.toggles, form, STRETCH, gap=5))
        self.setWidget(self._content)
        self._is_unfolded = True
        self._fold()
        bench.training.about_to_start.connect(self._take_what_is_typed)
        Refresher(self, self._refresh, bench.session.settings_changed)

    def _add(self, name: str, spec: Any) -> None:
        editor = self.editors[name] = editor_for(spec, lambda value: self._change(name, value))
        editor.setMinimumWidth(90)
        if isinstance(editor, QCheckBox):
            self._form.addRow(editor)
        else:
            caption = label(spec.label)
            caption.setToolTip(tip(spec.help))
            self._form.addRow(caption, editor)

    def _change(self, name: str, value: Any) -> None:
        self._bench.session.change_settings(**{name: value})
        if name == "learning_rate":
            self._bench.training.set_live_rate(value)

    def _take_what_is_typed(self) -> None:
        for editor in self.editors.values():
            if isinstance(editor, QAbstractSpinBox) and editor.hasFocus():
                editor.interpretText()

    def _fold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self.more.setText("Less" if self._is_unfolded else "More")
        for name, editor in self.editors.items():
            self._form.setRowVisible(editor, self._is_unfolded or name in _MAIN)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # It scrolls only when the sidebar is full.
            self.updateGeometry()
        return super().event(event)

    def _refresh(self) -> None:
        settings = self._bench.session.settings
        for name, editor in self.editors.items():
            show_value(
                editor, start_rate(settings) if name == "learning_rate" else getattr(settings, name)
            )
            for widget in filter(None, (editor, self._form.labelForField(editor))):
                widget.setEnabled(applies(name, settings))


class TrainButtons(QWidget):
    def __init__(self, bench: Bench, side_by_side: bool = False) -> None:
        super().__init__()
        self._bench, training = bench, bench.training
        self.train = button("Train", training.start_or_pause, role="primary")
        self.stop = button("Stop", self._stop_or_continue)
        self.train.setMinimumWidth(96)
        self.pace = Choice(
            "Speed", PACES, training.set_pace,
            "Slow a quick run down to last this long, to watch it. The result is the same.",
        )  # fmt: skip
        self.note = label(role="small", wraps=True)
        buttons = row(self.train, self.stop, grow=self.train)
        pace = row(label("Speed"), self.pace, grow=self.pace)
        self.setLayout(
            row(buttons, self.pace) if side_by_side else column(buttons, pace, self.note)
        )
        self._has_note, session = not side_by_side, bench.session
        Refresher(
            self,
            self._refresh,
            training.state_changed,
            session.settings_changed,
            session.current_changed,
        )

    def _stop_or_continue(self) -> None:
        training = self._bench.training
        training.stop() if training.run else training.continue_current()

    def _refresh(self) -> None:
        training, settings = self._bench.training, self._bench.session.settings
        run = training.run
        self.train.setText("Resume" if training.is_paused else "Pause" if run else "Train")
        self.stop.setText("Continue" if training.can_continue else "Stop")
        self.stop.setEnabled(bool(run) or training.can_continue)
        self.pace.set_value(training.pace)
        if self._has_note:
            is_pending = run and {**vars(settings), "learning_rate": 0} != {
                **vars(training.settings_at_start),
                "learning_rate": 0,
            }
            show_text(
                self.note,
                "Your changes are for the next run. Only the rate applies now."
                if is_pending
                else "",
            )
