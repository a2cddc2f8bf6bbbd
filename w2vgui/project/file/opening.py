"""From a file to a Project. The kernel checks no bounds, so whatever it will index is checked."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from w2vgui.errors import W2VError, describe_os_error
from w2vgui.maps.clusters import Clusters
from w2vgui.maps.projection import Plane
from w2vgui.maps.replay import Keyframe
from w2vgui.maps.word_map import MapOptions, WordMap
from w2vgui.progress import Monitor
from w2vgui.project.file.container import MANIFEST, SUFFIX, Reader, require
from w2vgui.project.model import Project, Run
from w2vgui.settings import HS, TextSettings, TrainingSettings, from_plain
from w2vgui.text.corpus import Corpus, Spans, TokenStream
from w2vgui.text.document import Document, FileReport
from w2vgui.text.vocabulary import build_vocabulary
from w2vgui.training.history import Metric, Snapshot
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.lexicon import Lexicon
from w2vgui.wording import printable
from w2vgui.words.comparison import Change, Comparison
from w2vgui.words.evaluation import Score, Tally
from w2vgui.words.question_sets import Question, QuestionSet

Entry = dict[str, Any]


def looks_like_project(path: Path) -> bool:
    """Other tools call their vectors .w2v too, so the content decides where it can."""
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist() or path.suffix.lower() == SUFFIX
    except OSError:
        return path.suffix.lower() == SUFFIX and not path.is_dir()
    except Exception:
        with path.open("rb") as file:
            return path.suffix.lower() == SUFFIX and b"PK".startswith(file.read(2))


def open_project(path: Path, monitor: Monitor) -> Project:
    refusal = f"Cannot open “{printable(path.name)}”"
    try:
        file = path.open("rb")
    except OSError as error:
        raise W2VError(f"{refusal}: {describe_os_error(error)}.") from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            return _Opener(Reader(archive, monitor)).project()
    except W2VError as error:
        raise W2VError(f"{refusal}: {str(error).rstrip('.')}.") from error
    except Exception as error:  # Damage shows in zipfile, numpy and json in a dozen ways.
        raise W2VError(f"{refusal}: it is damaged, or is not a w2vgui project.") from error


def _frozen(entry: Entry) -> Entry:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}


def _within(values: np.ndarray, size: int) -> bool:
    return not values.size or (values.min() >= 0 and values.max() < size)


class _Opener:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._manifest = reader, reader.manifest()
        self._documents: dict[str, tuple[Document, ...]] = {}
        self._corpora = [self._corpus(entry) for entry in self._manifest["corpora"]]

    def project(self) -> Project:
        entry = self._manifest
        runs = [self._run(run) for run in entry["runs"]]
        current = None if entry["current_run"] is None else runs[entry["current_run"]]
        embedding = current.embedding if current else None
        return Project(
            corpus=None if entry["corpus"] is None else self._corpora[entry["corpus"]],
            settings=from_plain(TrainingSettings, entry["settings"]),
            runs=runs,
            current=current,
            query=entry["query"],
            pinned=tuple(entry["pinned"]),
            map_options=MapOptions(**_frozen(entry["map_options"])),
            word_map=self._map(entry["map"], embedding) if entry["map"] and embedding else None,
            question_sets=tuple(map(self._question_set, entry["question_sets"])),
            comparison=entry["comparison"] and self._comparison(entry["comparison"]),
        )

    def _corpus(self, entry: Entry) -> Corpus:
        read = self._reader
        if entry["text"] not in self._documents:
            index = read.json(entry["documents"])
            texts = read.texts(entry["text"], [size for _, size, _ in index])
            self._documents[entry["text"]] = tuple(
                Document(name, text, metadata)
                for (name, _, metadata), text in zip(index, texts, strict=True)
            )
        documents, words = self._documents[entry["text"]], tuple(read.json(entry["words"]))
        counts = read.array(entry["counts"], np.int64, len(words))
        tokens = read.array(entry["tokens"], np.int32, None)
        starts_line = read.array(entry["starts_line"], np.bool_, len(tokens))
        starts = read.array(entry["span_starts"], np.int64, None)
        spans = Spans(starts, read.array(entry["span_places"], np.int64, len(starts) - 1, 3))
        require(_within(tokens, len(words)) and _within(spans.documents, len(documents)))
        require(starts[0] == 0 and starts[-1] == len(tokens) and (np.diff(starts) > 0).all())
        require(starts_line[0] and (np.diff(counts) <= 0).all() and counts[-1] > 0)
        require(counts.sum() == len(tokens))
        return Corpus(
            entry["name"], documents, TokenStream(words, counts, tokens, starts_line, spans),
            from_plain(TextSettings, entry["settings"]), tuple(entry["sources"]),
            tuple(FileReport(**_frozen(report)) for report in read.json(entry["reports"])),
            tuple(read.json(entry["phrases"])),
        )  # fmt: skip

    def _trained_embedding(
        self, name: str, corpus: Corpus, settings: TrainingSettings
    ) -> Embedding:
        words = build_vocabulary(corpus.stream, settings.min_count).words
        matrix = self._reader.array(name, np.float32, len(words), settings.dim)
        return Embedding(Lexicon(words, corpus, settings.min_count), matrix)

    def _run(self, entry: Entry) -> Run:
        read, corpus, settings, outputs = self._reader, None, None, None
        if entry["corpus"] is None:
            lexicon = Lexicon(read.json(entry["words"]))
            embedding = Embedding(
                lexicon, read.array(entry["inputs"], np.float32, len(lexicon), None)
            )
        else:
            corpus = self._corpora[entry["corpus"]]
            settings = from_plain(TrainingSettings, entry["settings"])
            embedding = self._trained_embedding(entry["inputs"], corpus, settings)
            rows = len(embedding) - (settings.objective == HS)
            outputs = read.array(entry["outputs"], np.float32, rows, embedding.dim)
            require(0 <= entry["tokens_read"] <= len(corpus) * settings.epochs)
        history = tuple(Metric(*metric) for metric in read.json(entry["history"]))
        snapshot = Snapshot(
            embedding, outputs, entry["tokens_read"], entry["start_rate"], history,
            entry["rate_was_changed"],
        )  # fmt: skip
        return Run(
            entry["name"], entry["colour"], corpus, settings, snapshot, entry["is_plotted"],
            keyframes=tuple(self._keyframe(keyframe, embedding) for keyframe in entry["timeline"]),
            bootstrap_runs=tuple(
                Embedding(embedding.lexicon, read.array(name, np.float32, *embedding.matrix.shape))
                for name in entry["replicas"]
            ),
            scores=tuple(map(_score, read.json(entry["scores"]))),
            score_curves=tuple(map(tuple, entry["score_curves"])),
        )  # fmt: skip

    def _keyframe(self, entry: Entry, embedding: Embedding) -> Keyframe:
        rows = self._reader.array(entry["rows"], np.int32, None)
        vectors = self._reader.array(entry["vectors"], np.float16, len(rows), embedding.dim)
        centre = self._reader.array(entry["centre"], np.float32, embedding.dim)
        return Keyframe(entry["tokens_read"], rows, vectors, centre)

    def _map(self, entry: Entry, embedding: Embedding) -> WordMap:
        array, rows = self._reader.array, np.array(self._reader.json(entry["rows"]), np.int64)
        require(_within(rows, len(embedding)))
        plane, clusters = entry["plane"], entry["clusters"]
        if plane:
            centre = array(plane["centre"], np.float32, embedding.dim)
            basis = array(plane["basis"], np.float32, embedding.dim, 2)
            plane = Plane(centre, basis, plane["keeps_length"])
        if clusters:
            labels, names = array(clusters["labels"], np.int32, len(rows)), clusters["names"]
            require(_within(labels, len(names)))
            centres = array(clusters["centres"], np.float32, len(names), embedding.dim)
            clusters = Clusters(labels, centres, tuple(names))
        return WordMap(
            embedding, MapOptions(**_frozen(entry["options"])), rows,
            array(entry["points"], np.float32, len(rows), 2), plane, entry["caption"], clusters,
            entry["faithfulness"],
        )  # fmt: skip

    def _question_set(self, entry: Entry) -> QuestionSet:
        rows = self._reader.json(entry["questions"])
        questions = (Question(section, tuple(words), rating) for section, words, rating in rows)
        return QuestionSet(entry["name"], entry["kind"], tuple(questions))

    def _comparison(self, entry: Entry) -> Comparison:
        settings = from_plain(TrainingSettings, entry["settings"])
        first, second = (self._corpora[number] for number in entry["corpora"])
        left, right = (
            self._trained_embedding(name, corpus, settings)
            for name, corpus in zip(entry["inputs"], (first, second), strict=True)
        )
        changes = tuple(Change(*row) for row in self._reader.json(entry["changes"]))
        return Comparison((first, second), (left, right), settings, changes, entry["method"])


def _score(entry: Entry) -> Score:
    sections = tuple(Tally(**section) for section in entry["sections"])
    misses = tuple(map(tuple, entry["misses"]))
    return Score(entry["kind"], Tally(**entry["overall"]), sections, misses)
