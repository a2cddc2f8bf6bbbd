"""From a Project to its file."""

import dataclasses
import zipfile
from pathlib import Path
from typing import Any

from w2vgui.maps.replay import Keyframe
from w2vgui.maps.word_map import WordMap
from w2vgui.progress import Monitor
from w2vgui.project.file.container import Writer
from w2vgui.project.model import Project, Run
from w2vgui.settings import as_plain
from w2vgui.storage.atomic import atomic_write
from w2vgui.text.corpus import Corpus
from w2vgui.text.document import Document
from w2vgui.words.comparison import Comparison


def save_project(project: Project, path: Path, monitor: Monitor) -> None:
    with atomic_write(path) as file, zipfile.ZipFile(file, "w", compresslevel=1) as archive:
        _Saver(Writer(archive, monitor)).project(project.copy())


class _Saver:
    """Corpora and their documents are shared between runs, so each is stored once."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._corpora: dict[Corpus, dict[str, Any]] = {}
        self._documents: dict[tuple[Document, ...], dict[str, str]] = {}

    def project(self, project: Project) -> None:
        current, word_map = project.current, project.word_map
        is_mapped = (
            current and current.embedding and word_map and word_map.embedding is current.embedding
        )
        content = {
            "corpus": self._corpus_number(project.corpus),
            "settings": as_plain(project.settings),
            "runs": [self._run(run) for run in project.runs],
            "current_run": project.runs.index(current) if current else None,
            "query": project.query,
            "pinned": project.pinned,
            "map_options": dataclasses.asdict(project.map_options),
            "map": self._map(word_map) if word_map and is_mapped else None,
            "question_sets": [
                {
                    "name": found.name,
                    "kind": found.kind,
                    "questions": self._writer.json(
                        [(q.section, q.words, q.rating) for q in found.questions]
                    ),
                }
                for found in project.question_sets
            ],
            "comparison": project.comparison and self._comparison(project.comparison),
        }
        self._writer.manifest(content | {"corpora": list(self._corpora.values())})

    def _corpus_number(self, corpus: Corpus | None) -> int | None:
        if corpus is None:
            return None
        if corpus not in self._corpora:
            stream, store = corpus.stream, self._writer
            self._corpora[corpus] = {
                "name": corpus.name,
                "settings": as_plain(corpus.settings),
                "sources": corpus.sources,
                **self._stored_documents(corpus.documents),
                "reports": store.json([dataclasses.asdict(report) for report in corpus.reports]),
                "phrases": store.json(corpus.phrases),
                "words": store.json(stream.words),
                "counts": store.array(stream.counts),
                "tokens": store.array(stream.tokens),
                "starts_line": store.array(stream.starts_line),
                "span_starts": store.array(stream.spans.starts),
                "span_places": store.array(stream.spans.places),
            }
        return list(self._corpora).index(corpus)

    def _stored_documents(self, documents: tuple[Document, ...]) -> dict[str, str]:
        if documents not in self._documents:
            index = [(found.name, len(found.text), dict(found.metadata)) for found in documents]
            self._documents[documents] = {
                "documents": self._writer.json(index),
                "text": self._writer.texts(document.text for document in documents),
            }
        return self._documents[documents]

    def _run(self, run: Run) -> dict[str, Any]:
        snapshot, store = run.snapshot, self._writer
        assert snapshot is not None
        return {
            "name": run.name,
            "colour": run.colour,
            "is_plotted": run.is_plotted,
            "corpus": self._corpus_number(run.corpus),
            "settings": run.settings and as_plain(run.settings),
            "words": None if run.corpus else store.json(snapshot.embedding.words),
            "inputs": store.array(snapshot.embedding.matrix),
            "outputs": None if snapshot.outputs is None else store.array(snapshot.outputs),
            "tokens_read": snapshot.tokens_read,
            "start_rate": snapshot.start_rate,
            "rate_was_changed": snapshot.rate_was_changed,
            "history": store.json(snapshot.history),
            "timeline": [self._keyframe(keyframe) for keyframe in run.keyframes],
            "replicas": [store.array(bootstrap_run.matrix) for bootstrap_run in run.bootstrap_runs],
            "scores": store.json([dataclasses.asdict(score) for score in run.scores]),
            "score_curves": run.score_curves,
        }

    def _arrays(self, owner: Any, *names: str) -> dict[str, Any]:
        return {name: self._writer.array(getattr(owner, name)) for name in names}

    def _keyframe(self, keyframe: Keyframe) -> dict[str, Any]:
        arrays = self._arrays(keyframe, "rows", "vectors", "centre")
        return arrays | {"tokens_read": keyframe.tokens_read}

    def _map(self, word_map: WordMap) -> dict[str, Any]:
        plane, clusters = word_map.plane, word_map.clusters
        return {
            "options": dataclasses.asdict(word_map.options),
            "rows": self._writer.json(word_map.rows.tolist()),
            "points": self._writer.array(word_map.points.astype("f4")),
            "caption": word_map.caption,
            "faithfulness": word_map.faithfulness,
            "plane": plane
            and self._arrays(plane, "centre", "basis") | {"keeps_length": plane.keeps_length},
            "clusters": clusters
            and self._arrays(clusters, "labels", "centres") | {"names": clusters.names},
        }

    def _comparison(self, comparison: Comparison) -> dict[str, Any]:
        return {
            "corpora": [self._corpus_number(corpus) for corpus in comparison.corpora],
            "inputs": [self._writer.array(embedding.matrix) for embedding in comparison.embeddings],
            "settings": as_plain(comparison.settings),
            "changes": self._writer.json(comparison.changes),
            "method": comparison.method,
        }
