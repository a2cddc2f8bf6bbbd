"""From a Project to its file."""

import dataclasses
import zipfile
from pathlib import Path

from w2vgui.progress import Monitor
from w2vgui.project.file.container import Entry, Writer
from w2vgui.project.file.corpora import write_corpora
from w2vgui.project.file.findings import write_comparison, write_set
from w2vgui.project.file.runs import write_run
from w2vgui.project.model import Project
from w2vgui.settings import as_plain
from w2vgui.storage.atomic import atomic_write


def save_project(project: Project, path: Path, monitor: Monitor) -> None:
    with atomic_write(path) as file, zipfile.ZipFile(file, "w", compresslevel=1) as archive:
        store = Writer(archive, monitor)
        store.manifest(_manifest(store, project))


def _manifest(store: Writer, project: Project) -> Entry:
    comparison, current = project.comparison, project.current
    corpora = [*project.corpora, *(comparison.corpora if comparison else ())]
    return {
        "corpora": write_corpora(store, corpora),
        "corpus": corpora.index(project.corpus) if project.corpus else None,
        "settings": as_plain(project.settings),
        "chosen_settings": list(project.choices),
        "runs": [write_run(store, run, corpora) for run in project.runs],
        "current_run": project.runs.index(current) if current else None,
        "query": project.query,
        "pinned": project.pinned,
        "map_options": dataclasses.asdict(project.map_options),
        "question_sets": [write_set(store, questions) for questions in project.question_sets],
        "plotted_set": project.plotted_set and project.plotted_set.name,
        "comparison": comparison and write_comparison(store, comparison, corpora),
    }
