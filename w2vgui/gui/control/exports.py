"""Vectors, tables, settings and the methods paragraph, on their way out."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication

from w2vgui.gui import prompts
from w2vgui.gui.jobs import Job, Jobs
from w2vgui.gui.session import Session
from w2vgui.progress import Monitor
from w2vgui.project.methods import comparison_text, methods_text, needs_settings_file
from w2vgui.settings import TextSettings
from w2vgui.storage.settings_file import write_settings
from w2vgui.storage.spreadsheet import Rows, write_csv
from w2vgui.storage.vector_files.writing import FORMATS, write_vectors
from w2vgui.wording import printable

_SETTINGS_KIND = {".json": "Settings"}


class Exports:
    def __init__(self, session: Session, jobs: Jobs) -> None:
        self._session, self._jobs = session, jobs

    def vectors(self) -> None:
        run = self._session.run
        if not run or not (embedding := run.embedding):
            return
        if path := prompts.file_to_save("Export the vectors", run.name, FORMATS):
            self._write(path, lambda monitor: write_vectors(embedding, path, monitor))

    def table(self, name: str, header: Sequence[str], rows: Rows, count: int) -> None:
        def watched(monitor: Monitor) -> Iterator[Sequence[Any]]:
            for index, row in zip(itertools.count(), rows):
                if not index % 200:
                    monitor.report("Exporting", index / count)
                yield row

        if path := prompts.file_to_save("Export the table", name, {".csv": "Spreadsheet"}):
            self._write(path, lambda monitor: write_csv(path, header, watched(monitor)))

    def settings(self) -> None:
        corpus, training = self._session.corpus, self._session.settings
        text = corpus.settings if corpus else TextSettings()
        if path := prompts.file_to_save("Export the settings", "settings", _SETTINGS_KIND):
            self._write(path, lambda _: write_settings(text, training, path))

    @property
    def has_methods(self) -> bool:
        run = self._session.run
        return bool((run and run.history) or self._session.project.comparison)

    def copy_methods(self) -> None:
        """Of the selected run, and of the comparison."""
        run, comparison, texts = self._session.run, self._session.project.comparison, []
        if run and run.corpus and run.settings and run.snapshot:
            text, training, path = run.corpus.settings, run.settings, None
            if needs_settings_file(run.corpus):
                title = "Repeating this run needs a settings file. Save it as"
                if not (path := prompts.file_to_save(title, "settings", _SETTINGS_KIND)):
                    return
                self._write(path, lambda _: write_settings(text, training, path))
            texts.append(methods_text(run, str(path or "")))
        if comparison:
            texts.append(comparison_text(comparison))
        QApplication.clipboard().setText("\n".join(texts))
        self._session.said.emit("Copied the methods")

    def _write(self, path: Path, work: Callable[[Monitor], list[str] | None]) -> None:
        def done(notes: list[str] | None) -> None:
            self._session.said.emit(f"Exported “{printable(path.name)}”")
            if notes:
                self._session.notify(" ".join(notes))

        self._jobs.start_next(f"export {path}", Job(work, done, "Exporting", writes=True))
