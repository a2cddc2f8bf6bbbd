"""A run in words for a paper, with the command that repeats it."""

import os
import shlex
import subprocess
from typing import Any

from w2vgui.project.model import Run
from w2vgui.settings import (
    CBOW,
    HS,
    TextSettings,
    TrainingSettings,
    applies,
    flag_name,
    specs,
    start_rate,
    thread_count,
)
from w2vgui.text.corpus import Corpus
from w2vgui.text.loading import sample_of
from w2vgui.version import VERSION
from w2vgui.wording import counted
from w2vgui.words.comparison import Comparison

_PASTED_FILE = "pasted.txt"


def _changed(settings: TextSettings) -> list[str]:
    default = TextSettings()
    return [
        name for name, _ in specs(settings) if getattr(settings, name) != getattr(default, name)
    ]


def needs_settings_file(corpus: Corpus) -> bool:
    declared = dict(specs(TextSettings))
    return any(not declared[name].has_flag for name in _changed(corpus.settings))


def _flag(name: str, value: Any) -> list[str]:
    if isinstance(value, bool):
        return [flag_name(name)] if value else []
    text = str(value)
    return [f"{flag_name(name)}={text}"] if text.startswith("-") else [flag_name(name), text]


def _command_line(corpus: Corpus, settings: TrainingSettings, settings_file: str = "") -> list[str]:
    words = ["w2vgui", "train", *(corpus.sources or [_PASTED_FILE]), "-o", "vectors.bin"]
    if settings_file:
        return [*words, "--settings", settings_file]
    for name in _changed(corpus.settings):
        words += _flag(name, getattr(corpus.settings, name))
    used = {"learning_rate": start_rate(settings), "threads": thread_count(settings)}
    for name, _ in specs(settings):
        if applies(name, settings):
            words += _flag(name, used.get(name, getattr(settings, name)))
    return words


def _about_text(corpus: Corpus) -> str:
    text = corpus.settings
    steps = {
        "split at spaces" if text.tokens == "whitespace" else "split into words": True,
        "lower-cased": not text.keep_case,
        "stripped of numbers": text.drop_numbers,
        f"stripped of {counted(len(text.stop_words), 'stop word')}": text.stop_words,
        "cleared of duplicate documents": text.drop_duplicates,
        f"given {counted(len(corpus.phrases), 'joined phrase')}": corpus.phrases,
        f"limited to {counted(len(text.subset_values), 'value')} of “{text.subset_field}”": (
            text.subset_field
        ),
    }
    credit = f" {sample.credit}" if (sample := sample_of(corpus)) else ""
    return (
        f"The corpus was “{corpus.name}” ({counted(len(corpus.used_documents), 'document')}, "
        f"{len(corpus):,} tokens), {', '.join(step for step, done in steps.items() if done)}."
        f"{credit}"
    )


def _about_training(settings: TrainingSettings, words: str) -> str:
    direction = settings.direction.replace("-", " ")
    architecture = "CBOW" if settings.architecture == CBOW else f"skip-gram ({direction})"
    objective = f"negative sampling ({counted(settings.negative, 'negative')}"
    if applies("fresh_negatives", settings):
        objective += f", drawn for each {'pair' if settings.fresh_negatives else 'position'}"
    objective = "hierarchical softmax" if settings.objective == HS else f"{objective})"
    return (
        f"We trained word2vec with w2vgui {VERSION}: {architecture} with {objective}, "
        f"{counted(settings.dim, 'dimension')}, a window of up to {settings.window}, "
        f"subsampling at {settings.sample:g}, {counted(settings.epochs, 'epoch')}, a learning rate "
        f"falling linearly from {start_rate(settings):g}, seed {settings.seed} and "
        f"{counted(thread_count(settings), 'thread')}. A minimum count of {settings.min_count:,} "
        f"left {words} words."
    )


def methods_text(run: Run, settings_file: str = "") -> str:
    corpus, settings, snapshot = run.corpus, run.settings, run.snapshot
    assert corpus and settings and snapshot
    reasons = {
        "several threads share the work in a different way each time": thread_count(settings) > 1,
        "the learning rate was changed by hand during the run": snapshot.rate_was_changed,
        f"the run was stopped at {run.progress:.0%}": run.progress < 1,
    }
    inexact = "; ".join(reason for reason, holds in reasons.items() if holds)
    repeat = (
        f"A repeat will not be exact: {inexact}."
        if inexact
        else "A repeat on the same kind of processor is exact."
    )
    lead = "To repeat it:" if corpus.sources else f"To repeat it, save the text as {_PASTED_FILE}:"
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    command = join(_command_line(corpus, settings, settings_file))
    words = f"{len(snapshot.embedding):,}"
    paragraph = f"{_about_training(settings, words)} {_about_text(corpus)} {repeat}"
    return f"{paragraph}\n\n{lead}\n{command}\n"


def comparison_text(comparison: Comparison) -> str:
    first, second = comparison.corpora
    words = " and ".join(f"{len(embedding):,}" for embedding in comparison.embeddings)
    return (
        f"We compared two bodies of text. {_about_text(first)} {_about_text(second)} "
        f"{_about_training(comparison.settings, words)} The two models were aligned by orthogonal "
        "Procrustes on centred unit vectors, and each word's cosine distance was tested against "
        f"the largest standardised distance in any shuffle. {comparison.method}\n"
    )
