"""The kept views, under the runs. A click shows one again."""

import dataclasses

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from w2vgui.gui.shell.session import Session
from w2vgui.gui.widgets.basics import (
    STRETCH,
    Refresher,
    button,
    column,
    heading,
    row,
    tip,
    with_properties,
)
from w2vgui.gui.widgets.text_dialog import NoteDialog
from w2vgui.i18n import sentences, tr
from w2vgui.project import edits
from w2vgui.project.model import Finding

_ROWS_SHOWN = 4


class FindingList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.list = with_properties(QListWidget(), accessibleName=tr("Findings"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in (self.list.itemClicked, self.list.itemActivated):
            signal.connect(self._show)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.addAction(tr("Edit the name and note…"), self._edit)
        delete = self.list.addAction(tr("Delete"), QKeySequence.StandardKey.Delete, self._delete)
        delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.keep_button = button(
            tr("Keep this view"),
            self.keep,
            tr("Keep what is on show under a name, with a note."),
            "link",
        )
        self.setLayout(
            column(row(heading(tr("Findings")), STRETCH, self.keep_button), self.list, gap=2)
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        Refresher(
            self,
            self._refresh,
            session.findings_changed,
            session.corpus_changed,
            session.current_changed,
        )

    def keep(self) -> None:
        project = self._session.project
        comparison = project.comparison if project.panel == "corpora" else None
        sides = " ↔ ".join(corpus.name for corpus in comparison.corpora) if comparison else ""
        usual = (
            project.query or sides or (project.current.name if project.current else tr("Finding"))
        )

        def use(name: str, note: str) -> None:
            self._session.apply(
                tr("Keep a view"),
                edits.keep_view(name or usual, note.strip(), comparison is not None),
            )

        NoteDialog(tr("Keep this view"), tr("What does it show?"), use, self, usual).open()

    @property
    def _current(self) -> Finding | None:
        return dict(enumerate(self._session.project.findings)).get(self.list.currentRow())

    def _show(self) -> None:
        if finding := self._current:
            self._session.apply(
                tr("Show “{name}”", name=finding.name), edits.show_finding(finding), "finding"
            )
            is_orphan = finding.run_id is not None and not self._session.project.run(finding.run_id)
            text = sentences(finding.note, tr("Its run has been deleted.") if is_orphan else "")
            if text:
                self._session.notify(tr("{name}: {note}", name=finding.name, note=text))
            else:
                self._session.clear_notice()

    def _edit(self) -> None:
        if not (finding := self._current):
            return

        def use(name: str, note: str) -> None:
            edited = dataclasses.replace(finding, name=name or finding.name, note=note.strip())
            findings = tuple(
                edited if one.id == finding.id else one for one in self._session.project.findings
            )
            self._session.apply(tr("Edit a finding"), edits.change(findings=findings))

        NoteDialog(
            tr("Edit a finding"), tr("What does it show?"), use, self, finding.name, finding.note
        ).open()

    def _delete(self) -> None:
        if finding := self._current:
            rest = tuple(one for one in self._session.project.findings if one is not finding)
            self._session.apply(
                tr("Delete “{name}”", name=finding.name), edits.change(findings=rest)
            )

    def _refresh(self) -> None:
        findings, chosen = self._session.project.findings, self.list.currentRow()
        self.list.clear()
        for finding in findings:
            self.list.addItem(item := QListWidgetItem(finding.name))
            item.setToolTip(tip("\n".join(filter(None, [finding.name, finding.note]))))
        self.list.setCurrentRow(chosen)
        self.list.setVisible(bool(findings))
        self.list.setFixedHeight(
            max(0, self.list.sizeHintForRow(0)) * min(len(findings), _ROWS_SHOWN) + 6
        )
        self.keep_button.setEnabled(bool(self._session.corpus or self._session.run))
