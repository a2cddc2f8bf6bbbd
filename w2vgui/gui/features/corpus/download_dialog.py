"""The public corpora and vectors that can be fetched, each with its size."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from w2vgui.gui.widgets.basics import STRETCH, Dialog, button, column, label, row
from w2vgui.i18n import tr
from w2vgui.storage import downloads
from w2vgui.storage.downloads import Download
from w2vgui.wording import format_bytes


class DownloadDialog(Dialog):
    def __init__(self, fetch: Callable[[Download], object], parent: QWidget) -> None:
        super().__init__(tr("Get more data"), parent)
        self._fetch = fetch
        offers = [self._offer(item) for item in downloads.CATALOGUE]
        note = tr(
            "These come from the gensim-data project and are kept for next time. "
            "w2vgui uses the network for nothing else."
        )
        close = row(STRETCH, button(tr("Close"), self.reject))
        self.setLayout(column(*offers, label(note, "note", wraps=True), close, margin=14, gap=12))

    def _offer(self, item: Download) -> QLayout:
        def choose() -> None:
            self.accept()
            self._fetch(item)

        get = button(
            tr("Open")
            if item.path.exists()
            else tr("Download {size}", size=format_bytes(item.size)),
            choose,
        )
        get.setMinimumWidth(160)
        return row(
            column(label(tr(item.title)), label(tr(item.credit), "small"), gap=0),
            STRETCH,
            get,
            gap=16,
        )
