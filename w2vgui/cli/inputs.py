"""The corpora, settings and vectors that a command line names."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from w2vgui.cli.terminal import print_notes, progress_bar
from w2vgui.project.model import Run
from w2vgui.project.run_files import open_run
from w2vgui.settings import TextSettings, TrainingSettings, specs
from w2vgui.storage.settings_file import read_settings
from w2vgui.text.corpus import Corpus
from w2vgui.text.loading import load_corpus, notes_on, suggestions_for
from w2vgui.vectors.embedding import Embedding


def given_values(options: Namespace) -> tuple[dict[str, Any], dict[str, Any]]:
    """For the text and for training. Flags override the settings file."""
    text, training = read_settings(options.settings) if options.settings else ({}, {})
    for values, settings_class in ((text, TextSettings), (training, TrainingSettings)):
        values |= {
            name: vars(options)[name] for name, _ in specs(settings_class) if name in options
        }
    for flag, by_file in (("encoding", "file_encodings"), ("text_column", "file_columns")):
        if flag in options:
            text.pop(by_file, None)
    return text, training


def chosen_settings(
    options: Namespace, sources: Sequence[str]
) -> tuple[TextSettings, TrainingSettings]:
    """What is given overrides a built-in corpus's suggestions."""
    text, training = given_values(options)
    return TextSettings(**text), TrainingSettings(**{**suggestions_for(sources), **training})


def named_corpus(sources: Sequence[str], settings: TextSettings) -> Corpus:
    with progress_bar() as monitor:
        corpus = load_corpus(sources, settings, monitor)
    print_notes(notes_on(corpus))
    return corpus


def named_run(path: Path) -> Run:
    with progress_bar() as monitor:
        run, notes = open_run(path, monitor)
    print_notes(notes)
    return run


def named_embedding(path: Path) -> Embedding:
    return named_run(path).embedding
