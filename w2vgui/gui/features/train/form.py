"""The settings of the next run."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QFormLayout, QFrame, QScrollArea, QWidget

from w2vgui.gui.features.train.controller import TrainingController
from w2vgui.gui.shell.session import Session
from w2vgui.gui.widgets.basics import (
    STRETCH,
    Refresher,
    button,
    column,
    framed,
    heading,
    label,
    row,
    tip,
)
from w2vgui.gui.widgets.setting_editors import editor_for, show_value
from w2vgui.i18n import tr
from w2vgui.project import edits
from w2vgui.settings import TrainingSettings, applies, specs

_TOGGLES = ("architecture", "objective")
_MAIN = ("dim", "window", "epochs", "learning_rate")


class RuleToggles(QWidget):
    def __init__(self, session: Session, side_by_side: bool = False) -> None:
        super().__init__()
        self._session, declared = session, dict(specs(TrainingSettings))
        self.editors = {
            name: editor_for(declared[name], partial(self._change, name), as_toggle=True)
            for name in _TOGGLES
        }
        self.setLayout(
            (row if side_by_side else column)(*self.editors.values(), gap=12 if side_by_side else 4)
        )
        Refresher(self, self._refresh, session.settings_changed)

    def _change(self, name: str, value: str) -> None:
        self._session.change_settings(**{name: value})

    def _refresh(self) -> None:
        for name, editor in self.editors.items():
            show_value(editor, getattr(self._session.settings, name))


class SettingsForm(QScrollArea):
    def __init__(self, session: Session, training: TrainingController) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._session, self._training, self.toggles = session, training, RuleToggles(session)
        self.editors: dict[str, QWidget] = {}
        self._form = form = QFormLayout(verticalSpacing=4)
        form.setFieldGrowthPolicy(form.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        declared = dict(specs(TrainingSettings))
        for name in dict.fromkeys([*_MAIN, *(name for name in declared if name not in _TOGGLES)]):
            self._add(name, declared[name])
        self.editors["threads"].setSpecialValueText(tr("All"))  # type: ignore[attr-defined]
        self.more = button(tr("More"), self._fold, tr("Show or hide the other settings."), "link")
        self.reset = button(
            tr("Reset"),
            lambda: session.apply(tr("Reset the settings"), edits.return_to_fitted),
            tr("Back to this corpus's defaults."),
            "link",
        )
        top = row(heading(tr("Model")), STRETCH, self.reset, self.more, gap=0)
        self._content = framed(column(top, self.toggles, form, STRETCH, gap=5))
        self.setWidget(self._content)
        self._is_unfolded = True
        self._fold()
        session.requests.commit_typing.connect(self._take_what_is_typed)
        Refresher(
            self, self._refresh, session.settings_changed, session.live_changed, training.changed
        )

    def _add(self, name: str, spec: Any) -> None:
        editor = self.editors[name] = editor_for(spec, lambda value: self._change(name, value))
        editor.setMinimumWidth(90)
        if isinstance(editor, QCheckBox):
            self._form.addRow(editor)
        else:
            caption = label(tr(spec.label))
            caption.setToolTip(tip(tr(spec.help)))
            self._form.addRow(caption, editor)

    def _change(self, name: str, value: Any) -> None:
        self._session.change_settings(**{name: value})

    def _take_what_is_typed(self) -> None:
        for editor in self.editors.values():
            if isinstance(editor, QAbstractSpinBox) and editor.hasFocus():
                editor.interpretText()

    def _fold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self.more.setText(tr("Less") if self._is_unfolded else tr("More"))
        for name, editor in self.editors.items():
            self._form.setRowVisible(editor, self._is_unfolded or name in _MAIN)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # It scrolls only when the sidebar is full.
            self.updateGeometry()
        return super().event(event)

    def _refresh(self) -> None:
        settings = self._session.settings
        for name, editor in self.editors.items():
            show_value(
                editor,
                self._training.rate_in_force
                if name == "learning_rate"
                else getattr(settings, name),
            )
            for widget in filter(None, (editor, self._form.labelForField(editor))):
                widget.setEnabled(applies(name, settings))
