"""A box to paste text into."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from w2vgui.gui.widgets.basics import STRETCH, button, column, label, row


class TextDialog(QDialog):
    def __init__(
        self,
        title: str,
        request: str,
        use: Callable[[str], object],
        parent: QWidget,
        text: str = "",
    ) -> None:
        super().__init__(parent, windowTitle=title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.editor = QPlainTextEdit(text, accessibleName=title, tabChangesFocus=True)
        self.use_button = button("Use it", self.accept, role="primary")
        self.editor.textChanged.connect(self._check)
        self.accepted.connect(lambda: use(self.editor.toPlainText()))
        controls = row(STRETCH, button("Cancel", self.reject), self.use_button)
        self.setLayout(column(label(request, wraps=True), self.editor, controls, margin=12))
        self.resize(560, 380)
        self._check()

    def _check(self) -> None:
        self.use_button.setEnabled(not self.editor.document().isEmpty())
