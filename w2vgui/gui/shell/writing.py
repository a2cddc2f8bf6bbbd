"""Writing a file in the background, and the export that every table offers."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from w2vgui.gui import prompts
from w2vgui.gui.shell.jobs import Job, Jobs, JobSlot
from w2vgui.gui.shell.session import Session
from w2vgui.gui.widgets.table import Exporter
from w2vgui.i18n import sentences, tr
from w2vgui.progress import Monitor
from w2vgui.storage.spreadsheet import Rows, write_csv
from w2vgui.wording import printable


def write_file(
    session: Session, jobs: Jobs, path: Path, work: Callable[[Monitor], list[str] | None]
) -> None:
    """`work` may return notes for the user."""

    def done(notes: list[str] | None) -> None:
        session.show_status(tr("Exported “{name}”", name=printable(path.name)))
        if notes:
            session.notify(sentences(*notes))

    JobSlot(jobs).start(Job(work, done, tr("Exporting"), writes=True))


def table_exporter(session: Session, jobs: Jobs) -> Exporter:
    def export(name: str, header: Sequence[str], rows: Rows, count: int) -> None:
        def watched(monitor: Monitor) -> Iterator[Sequence[Any]]:
            for index, row in enumerate(rows):
                if not index % 200:
                    monitor.report(tr("Exporting"), index / count)
                yield row

        if path := prompts.file_to_save(tr("Export the table"), name, {".csv": tr("Spreadsheet")}):
            write_file(session, jobs, path, lambda m: write_csv(path, header, watched(m)))

    return export
