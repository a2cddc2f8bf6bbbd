"""Vectors to and from any file that can hold them, a project included."""

from pathlib import Path

from w2vgui.errors import W2VError
from w2vgui.progress import Monitor
from w2vgui.project.file.container import SUFFIX
from w2vgui.project.file.opening import looks_like_project, open_project
from w2vgui.project.file.saving import save_project
from w2vgui.project.model import Project, Run
from w2vgui.storage.atomic import check_writable
from w2vgui.storage.vector_files.reading import read_vectors
from w2vgui.storage.vector_files.writing import FORMATS, check_target, write_vectors
from w2vgui.training.history import Snapshot
from w2vgui.vectors.embedding import Embedding
from w2vgui.wording import printable


def imported_run(name: str, embedding: Embedding) -> Run:
    return Run(printable(name), 0, snapshot=Snapshot(embedding))


def open_run(path: Path, monitor: Monitor) -> tuple[Run, list[str]]:
    """A vectors file, or the run that a project has selected; and notes for the user."""
    if not looks_like_project(path):
        embedding, notes = read_vectors(path, monitor)
        return imported_run(path.name, embedding), notes
    project = open_project(path, monitor)
    if not project.runs:
        raise W2VError(f"“{printable(path.name)}” has no vectors. Open it, train, and save again.")
    run = project.current or project.runs[-1]
    several = len(project.runs) > 1
    return run, [f"Of {len(project.runs)} runs, “{run.name}” is used."] if several else []


def check_output(path: Path) -> None:
    if path.suffix.lower() == SUFFIX:
        check_writable(path)
    elif path.suffix.lower() in FORMATS:
        check_target(path)
    else:
        raise W2VError(f"“{path.name}” must end in one of {', '.join([*FORMATS, SUFFIX])}.")


def save_run(run: Run, path: Path, monitor: Monitor) -> list[str]:
    """The extension picks the format. Returns notes for the user."""
    check_output(path)
    assert run.embedding is not None
    if path.suffix.lower() != SUFFIX:
        return write_vectors(run.embedding, path, monitor)
    project = Project(run.corpus, runs=[run], current=run)
    project.settings = run.settings or project.settings
    save_project(project, path, monitor)
    return []
