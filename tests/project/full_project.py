"""A small project with something in every part. tests/fixtures/version-1.w2v was made by it."""

import dataclasses

from tests.helpers import random_embedding
from w2vgui.maps import replay
from w2vgui.maps.word_map import MapOptions, make_map
from w2vgui.progress import Monitor
from w2vgui.project.model import Project
from w2vgui.settings import TextSettings
from w2vgui.text.document import Document, FileReport
from w2vgui.text.loading import build_corpus, suggested_settings
from w2vgui.text.metadata import fields_of
from w2vgui.training.history import Snapshot
from w2vgui.training.running import train
from w2vgui.words.comparison import compare, split_by
from w2vgui.words.evaluation import evaluate
from w2vgui.words.question_sets import parse_set
from w2vgui.words.stability import train_bootstrap_runs


def full_project(toy):
    lines, monitor = toy.documents[0].text.split(b"\n"), Monitor()
    documents = [
        Document(f"{1900 + n} é.txt", b"\n".join(lines[n:1200:24]), {"year": str(1900 + n)})
        for n in range(24)
    ]
    reports = [
        *(FileReport(document.name, 1, "utf-8") for document in documents),
        FileReport("bad.pdf", problem="it is damaged"),
    ]
    corpus = build_corpus(
        "Tales", documents, TextSettings(stop_words=["we"]), monitor, ["tales"], reports
    )
    settings, questions = (
        suggested_settings(toy),
        parse_set("Royals", "man king woman queen\nboy prince girl princess"),
    )
    project = Project(
        corpus,
        settings,
        query="king",
        pinned=("cat", "dog"),
        map_options=MapOptions(size=30),
        question_sets=(questions,),
    )
    project.current = run = project.add_run("Finished", corpus, settings)
    for until in (1000, None):
        run.snapshot = train(corpus, settings, monitor, resume=run.snapshot, until=until)
        run.keyframes = replay.extended(
            run.keyframes, run.embedding, run.snapshot.tokens_read, run.total_tokens, []
        )
    run.bootstrap_runs = train_bootstrap_runs(corpus, settings, run.embedding, 2, monitor)
    run.scores, run.score_curves = (
        (evaluate(run.embedding, questions, monitor),),
        (("Royals", 1000, 0.5),),
    )
    stopped = project.add_run("Stopped", corpus, dataclasses.replace(settings, objective="hs"))
    stopped.snapshot, stopped.is_plotted = (
        train(corpus, stopped.settings, monitor, until=12_345),
        False,
    )
    project.add_run("Imported").snapshot = Snapshot(random_embedding(["Paris", "北京", "a b"], 4))
    project.word_map = make_map(run.embedding, project.map_options, monitor)
    year = fields_of(documents)[0]
    project.comparison = compare(
        split_by(corpus, year, year.values[:12], year.values[12:]), settings, monitor
    )
    return project
