"""The vectors that a command line names, read without loading the code for texts and projects."""

from pathlib import Path

from w2vgui.cli.terminal import print_notes, progress_bar
from w2vgui.project.file.container import looks_like_project
from w2vgui.storage.vector_files.reading import read_vectors
from w2vgui.vectors.embedding import Embedding


def named_embedding(path: Path) -> Embedding:
    if looks_like_project(path):
        from w2vgui.cli.inputs import named_run

        return named_run(path).embedding
    with progress_bar() as monitor:
        embedding, notes = read_vectors(path, monitor)
    print_notes(notes)
    return embedding
