"""Every run so far, each in its colour. A tick puts it on the plots."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QColor, QIcon, QKeySequence, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from w2vgui.gui import theme
from w2vgui.gui.control.bench import Bench
from w2vgui.gui.widgets.basics import (
    STRETCH,
    Refresher,
    button,
    column,
    heading,
    label,
    row,
    tip,
    with_properties,
)
from w2vgui.project.model import Run
from w2vgui.wording import counted


def _swatch(colour: str) -> QIcon:
    picture = QPixmap(10, 10)
    picture.fill(QColor(colour))
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon


def _about(run: Run) -> str:
    origin = run.corpus.name if run.corpus else "Imported vectors"
    size = (
        f"\n{counted(len(run.embedding), 'word')}, {counted(run.embedding.dim, 'dimension')}"
        if run.embedding
        else ""
    )
    trained = f"\n{run.progress:.0%} trained" if run.progress < 1 else ""
    return f"{run.name}\n{origin}{size}{trained}\nDouble-click to rename it."


class RunList(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, session = bench, bench.session
        self._runs: list[Run] = []
        self.list = with_properties(QListWidget(), accessibleName="Runs", minimumHeight=50)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSizePolicy(
            self.sizePolicy().Policy.Preferred, self.sizePolicy().Policy.Ignored
        )
        self.list.currentRowChanged.connect(self._select)
        self.list.itemChanged.connect(self._edit)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        delete = QAction("Delete", self.list, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        delete.setShortcut(QKeySequence.StandardKey.Delete)
        delete.triggered.connect(self._delete)
        self.list.addAction(delete)
        self.delete_button = button("Delete", self._delete, "Delete the selected run.", "link")
        self._empty = label("Each training will be listed here.", "note", wraps=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        top = row(heading("Runs"), STRETCH, self.delete_button)
        layout = column(top, self.list, self._empty, grow=self.list, gap=2)
        layout.setStretchFactor(self._empty, 1)
        self.setLayout(layout)
        Refresher(
            self,
            self._refresh,
            session.runs_changed,
            session.current_changed,
            theme.looks().changed,
        )

    def _refresh(self) -> None:
        session = self._bench.session
        self._runs = list(session.project.runs)
        self.list.blockSignals(True)
        while self.list.count() > len(self._runs):
            self.list.takeItem(self.list.count() - 1)
        for index, run in enumerate(self._runs):
            if index == self.list.count():
                self.list.addItem("")
            item = self.list.item(index)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setText(run.name)
            item.setIcon(_swatch(theme.current().colour(run.colour)))
            item.setToolTip(tip(_about(run)))
            item.setCheckState(Qt.CheckState.Checked if run.is_plotted else Qt.CheckState.Unchecked)
        self.list.setCurrentRow(self._runs.index(session.run) if session.run else -1)
        self.list.blockSignals(False)
        self.list.setVisible(bool(self._runs))
        self._empty.setVisible(not self._runs)
        self.delete_button.setEnabled(session.run is not None)

    def _select(self, index: int) -> None:
        session = self._bench.session
        if index >= 0 and (run := self._runs[index]) in session.project.runs:
            session.select_run(run)
            session.set_settings(run.settings or session.settings)

    def _edit(self, item: QListWidgetItem) -> None:
        run = self._runs[self.list.row(item)]
        run.name = item.text().strip() or run.name
        run.is_plotted = item.checkState() == Qt.CheckState.Checked
        self._bench.session.runs_changed.emit()

    def _delete(self) -> None:
        if run := self._bench.session.run:
            self._bench.training.delete(run)

    def _show_menu(self, position: QPoint) -> None:
        if item := self.list.itemAt(position):
            self.list.setCurrentItem(item)
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction("Rename", lambda: self.list.editItem(item))
            menu.addAction("Export the vectors…", self._bench.exports.vectors)
            menu.addAction("Delete", self._delete)
            menu.popup(self.list.mapToGlobal(position))
