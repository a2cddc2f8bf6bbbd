"""Every file with what became of it, and its text as the options will split it."""

import dataclasses
import itertools
from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from w2vgui.gui import log, theme
from w2vgui.gui.control.bench import Bench
from w2vgui.gui.dialogs.text_options import TextOptions
from w2vgui.gui.jobs import Job
from w2vgui.gui.widgets.basics import (
    STRETCH,
    Choice,
    Dialog,
    button,
    column,
    heading,
    label,
    row,
    with_properties,
)
from w2vgui.gui.widgets.table import Column, Table
from w2vgui.settings import TextSettings
from w2vgui.text import loading
from w2vgui.text.document import Document, FileReport
from w2vgui.text.preview import preview
from w2vgui.wording import counted

_KEY = "preview"
_NEED_THE_FILES = ("file_encodings", "file_columns", "drop_duplicates")
_ENCODINGS = {
    "": "Detect", "utf-8": "UTF-8", "utf-16": "UTF-16", "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac)", "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)", "koi8-r": "Cyrillic (KOI8-R)", "cp1253": "Greek",
    "cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic", "cp874": "Thai",
    "gb18030": "Chinese (GB18030)", "big5": "Chinese (Big5)", "cp932": "Japanese (Shift JIS)",
    "euc-jp": "Japanese (EUC)", "cp949": "Korean",
}  # fmt: skip


class CorpusDialog(Dialog):
    """For the current corpus or, given `sources`, for files that did not load by themselves."""

    def __init__(self, bench: Bench, sources: Sequence[str], parent: QWidget) -> None:
        super().__init__("Files and options", parent)
        corpus = None if sources else bench.session.corpus
        self._bench, self._sources = bench, corpus.sources if corpus else tuple(sources)
        self._name = corpus.name if corpus else loading.corpus_name(sources)
        self._settings = corpus.settings if corpus else TextSettings()
        self._documents: Sequence[Document] = ()
        self._reports: Sequence[FileReport] = ()
        self._rows: list[tuple[FileReport, Document | None]] = []
        self._row = 0

        self.files = Table("Files", bench.exports.table, is_sortable=True)
        self.files.highlighted.connect(self._show_file)
        self.encoding = Choice(
            "Encoding", _ENCODINGS, lambda v: self._override("file_encodings", v)
        )
        self.text_column = Choice("Text column", {}, lambda v: self._override("file_columns", v))
        self.preview = with_properties(QPlainTextEdit(readOnly=True), accessibleName="Preview")
        self.options = TextOptions(self._settings)
        self.options.changed.connect(self._change)
        self.summary = label(wraps=True)
        self.use_button = button("Use these", self._use, role="primary")
        about_file = row(
            heading("As it will be split"), STRETCH,
            label("Encoding"), self.encoding, label("Text column"), self.text_column,
        )  # fmt: skip
        files = column(heading("Files"), self.files, about_file, self.preview)
        controls = row(
            self.summary, button("Cancel", self.reject), self.use_button, grow=self.summary
        )
        self.setLayout(column(row(files, self.options, gap=14), controls, margin=12, gap=10))
        self.resize(980, 600)
        self.finished.connect(lambda _: bench.jobs.drop(_KEY))
        if corpus:
            self._show_files((corpus.documents, corpus.reports))
        else:
            self._read_again()

    def _change(self, name: str, value: Any) -> None:
        self._settings = dataclasses.replace(self._settings, **{name: value})
        if name in _NEED_THE_FILES and self._sources:
            self._read_again()
        else:
            self._show_file(self._row)

    def _override(self, setting: str, value: str) -> None:
        """For the file on show, and for the other selected ones."""
        names = {self._rows[row][0].name for row in (self._row, *self.files.selected_rows())}
        choices = {**getattr(self._settings, setting), **dict.fromkeys(names, value)}
        self._change(setting, {name: choice for name, choice in choices.items() if choice})

    def _read_again(self) -> None:
        def failed(error: Exception) -> None:
            self.summary.setText(f"{log.explain(error)} This change needs the original files.")

        sources, settings = self._sources, self._settings
        self.summary.setText("Reading…")
        self.use_button.setEnabled(False)
        job = Job(
            lambda monitor: loading.read_sources(sources, settings, monitor),
            self._show_files,
            failed=failed,
        )
        self._bench.jobs.start(_KEY, job)

    def _show_files(self, read: tuple[Sequence[Document], Sequence[FileReport]]) -> None:
        self._documents, self._reports = documents, reports = read
        built_in = len(documents) - sum(report.documents for report in reports)
        firsts = itertools.accumulate((report.documents for report in reports), initial=built_in)
        rows: list[tuple[FileReport, Document | None]] = [
            (FileReport(document.name, 1), document) for document in documents[:built_in]
        ]
        rows += [
            (r, documents[n] if r.documents else None)
            for r, n in zip(reports, firsts, strict=False)
        ]
        self._rows = rows

        def colour(row: int) -> str:
            return theme.current().warning if rows[row][0].problem else ""

        def outcome(row: int) -> str:
            report = rows[row][0]
            return (
                f"Skipped: {report.problem}"
                if report.problem
                else "; ".join(filter(None, ["Read", report.note]))
            )

        self.files.show_rows(len(rows), [
            Column("File", lambda row: rows[row][0].name),
            Column("Documents", lambda row: rows[row][0].documents, ",", 9),
            Column("Encoding", lambda row: rows[row][0].encoding, width=13),
            Column("Outcome", outcome, colour=colour),
        ], keeps_place=True)  # fmt: skip
        skipped = sum(bool(report.problem) for report in reports)
        self.summary.setText(
            f"{counted(len(rows) - skipped, 'file')} read, {skipped:,} skipped: "
            f"{counted(len(documents), 'document')}."
        )
        self.use_button.setEnabled(bool(documents))
        if rows:
            self._show_file(min(self._row, len(rows) - 1))
            if not self.files.selected_rows():
                self.files.highlight(self._row)

    def _show_file(self, row: int) -> None:
        if not self._rows:
            return
        self._row, (report, document) = row, self._rows[row]
        is_file = report in self._reports
        self.encoding.setEnabled(is_file and bool(report.encoding or report.problem))
        self.encoding.set_value(self._settings.file_encodings.get(report.name, ""))
        self.text_column.set_options(
            {"": "Choose" if report.columns else "None"} | {c: c for c in report.columns}
        )
        self.text_column.set_value(report.text_column)
        self.text_column.setEnabled(bool(report.columns))
        self.preview.setPlainText(
            preview(document, self._settings) if document else f"Skipped: {report.problem}."
        )

    def _use(self) -> None:
        parts = (self._name, self._documents, self._settings)
        sources, reports = self._sources, self._reports
        self._bench.session.clear_notice()
        self._bench.corpora.build(
            lambda monitor: loading.build_corpus(*parts, monitor, sources, reports)
        )
        self.accept()
