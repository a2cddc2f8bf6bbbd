"""The manual, the shortcuts and the credits."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence, QTextCursor, QTextDocument
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from w2vgui.assets import APP_NAME, manual_folder, resource
from w2vgui.gui.widgets.basics import STRETCH, Dialog, button, column, row, with_properties
from w2vgui.version import VERSION

_PAGES = (
    "exploring", "corpora", "teaching", "trust", "projects", "mathematics", "commands", "formats",
    "performance",
)  # fmt: skip
_OTHER_KEYS = {
    "On the map": {
        "Drag, or arrows": "Pan", "Wheel, or + and -": "Zoom", "Double-click, or 0": "Show it all",
        "Shift and drag": "Map only the words inside a lasso",
    },
    "In Step by step": {
        "Right, Left": "Next or previous line", "Down, Up": "Next or previous update",
        "S": "Next sentence", "Space": "Play or hold", "G": "Go to a word, or type a sentence",
        "C, H, R": "Flip CBOW/skip-gram, HS/NS, or the skip-gram direction",
        "V": "Next picture", "D": "Derivation",
    },
}  # fmt: skip


def _without_pictures(page: str) -> str:
    """They show the window that the reader already has open."""
    return re.sub(r"!\[.*\n", "", page)


class Reader(Dialog):
    """Shows the project's own Markdown, and never a user's text."""

    def __init__(self, title: str, pages: dict[str, str], parent: QWidget) -> None:
        super().__init__(title, parent)
        self._pages = pages
        self.text = with_properties(QTextBrowser(openLinks=False), accessibleName=title)
        self.text.anchorClicked.connect(self._follow)
        self.contents = with_properties(QListWidget(), accessibleName="Contents", maximumWidth=210)
        self.contents.addItems([page.splitlines()[0].lstrip("# ") for page in pages.values()])
        self.contents.currentRowChanged.connect(self._show_page)
        close = row(STRETCH, button("Close", self.reject))
        self.setLayout(column(row(self.contents, self.text), close, margin=10))
        self.contents.setVisible(len(pages) > 1)
        self.contents.setCurrentRow(0)
        self.resize(980 if len(pages) > 1 else 620, 620)

    def _show_page(self, index: int) -> None:
        document = self.text.document()
        document.setMarkdown(
            _without_pictures(list(self._pages.values())[index]),
            QTextDocument.MarkdownFeature.MarkdownDialectGitHub,
        )
        document.setDocumentMargin(16)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _follow(self, link: QUrl) -> None:
        if link.fileName() in self._pages:
            self.contents.setCurrentRow(list(self._pages).index(link.fileName()))
        elif link.scheme() == "https":
            QDesktopServices.openUrl(link)


def show_manual(parent: QWidget) -> None:
    pages = {f"{name}.md": (manual_folder() / f"{name}.md").read_text("utf-8") for name in _PAGES}
    Reader(f"{APP_NAME} manual", pages, parent).show()


def show_shortcuts(actions: Iterable[QAction], parent: QWidget) -> None:
    everywhere = {
        action.shortcut().toString(QKeySequence.SequenceFormat.NativeText): action.iconText()
        for action in actions
        if not action.shortcut().isEmpty()
    }
    lines = ["# Shortcuts"]
    for place, keys in {"Everywhere": everywhere, **_OTHER_KEYS}.items():
        lines += ["", f"### {place}", "", *(f"- **{key}**: {does}" for key, does in keys.items())]
    Reader("Shortcuts", {"": "\n".join(lines)}, parent).show()


def show_about(parent: QWidget) -> None:
    text = f"# {APP_NAME} {VERSION}\n\n{resource('credits.md').read_text('utf-8')}"
    Reader(f"About {APP_NAME}", {"": text}, parent).show()
