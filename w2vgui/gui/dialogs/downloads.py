"""The public corpora and vectors that can be fetched, each with its size."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from w2vgui.gui.widgets.basics import STRETCH, Dialog, button, column, label, row
from w2vgui.storage import downloads
from w2vgui.storage.downloads import Download
from w2vgui.wording import format_bytes

_NOTE = (
    "These come from the gensim-data project and are kept for next time. "
    "w2vgui uses the network for nothing else."
)


class DownloadDialog(Dialog):
    def __init__(self, fetch: Callable[[Download], object], parent: QWidget) -> None:
        super().__init__("Get more data", parent)
        self._fetch = fetch
        offers = [self._offer(item) for item in downloads.CATALOGUE]
        close = row(STRETCH, button("Close", self.reject))
        self.setLayout(column(*offers, label(_NOTE, "note", wraps=True), close, margin=14, gap=12))

    def _offer(self, item: Download) -> QLayout:
        def choose() -> None:
            self.accept()
            self._fetch(item)

        get = button(
            "Open" if item.path.exists() else f"Download {format_bytes(item.size)}", choose
        )
        get.setMinimumWidth(160)
        return row(
            column(label(item.title), label(item.credit, "small"), gap=0), STRETCH, get, gap=16
        )
