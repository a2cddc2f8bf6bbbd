"""The form for how files become tokens."""

import re
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from w2vgui.gui.widgets.basics import column, heading, label, row, tip, with_properties
from w2vgui.gui.widgets.setting_editors import editor_for, show_value
from w2vgui.i18n import sentences, tr
from w2vgui.settings import TextSettings, specs

_SWITCHES = (
    "keep_case",
    "drop_numbers",
    "join_lines",
    "drop_markup",
    "drop_duplicates",
    "find_phrases",
)
# Stop words are single words; a term to keep whole may have spaces in it.
_LISTS = {"stop_words": r"[\s,;，、]+", "keep_whole": r"[\n,;，、]+"}


class TextOptions(QWidget):
    changed = Signal(str, object)

    def __init__(self, settings: TextSettings) -> None:
        super().__init__()
        declared, self.editors = dict(specs(TextSettings)), {}
        for name in ("tokens", *_SWITCHES):
            self.editors[name] = editor_for(declared[name], partial(self.changed.emit, name))
            show_value(self.editors[name], getattr(settings, name))
        parts: list[Any] = [
            heading(tr("Options")),
            row(label(tr(declared["tokens"].label)), self.editors["tokens"]),
        ]
        parts += [self.editors[name] for name in _SWITCHES]
        for name in _LISTS:
            spec = declared[name]
            editor = with_properties(
                QPlainTextEdit("\n".join(getattr(settings, name))), accessibleName=tr(spec.label)
            )
            editor.setPlaceholderText(sentences(tr(spec.help), tr("One on each line.")))
            editor.setToolTip(tip(tr(spec.help)))
            editor.setTabChangesFocus(True)
            editor.textChanged.connect(lambda n=name, e=editor: self._list_changed(n, e))
            self.editors[name] = editor
            parts += [label(tr(spec.label)), editor]
        self.setLayout(column(*parts))
        self.setFixedWidth(230)

    def _list_changed(self, name: str, editor: QPlainTextEdit) -> None:
        items = (item.strip() for item in re.split(_LISTS[name], editor.toPlainText()))
        self.changed.emit(name, tuple(dict.fromkeys(filter(None, items))))
