"""A map of words: which are on it, where they stand, and how far to believe it."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2vgui.errors import W2VError
from w2vgui.i18n import tr, tr_count
from w2vgui.maps import projection, tsne
from w2vgui.maps.clusters import Clusters, find_clusters
from w2vgui.maps.projection import Plane
from w2vgui.progress import Monitor
from w2vgui.vectors.alignment import best_rotation, centred
from w2vgui.vectors.embedding import Embedding, best_first
from w2vgui.words.query import parse_query

PCA, TSNE, AXES = "pca", "tsne", "axes"
BY_CLUSTER, BY_FREQUENCY = "cluster", "frequency"
MOST_WORDS = 100_000
_NEIGHBOURHOOD = 80
_ANCHORS = 3  # t-SNE has no formula, so a word that was left out is set among its nearest.


@dataclass(frozen=True)
class MapOptions:
    method: str = PCA
    size: int = 2000
    skip: int = 0  # The commonest words to hide.
    colouring: str = BY_CLUSTER
    components: tuple[int, int] = (1, 2)
    perplexity: int = 30
    axes: tuple[str, str] = ("she - he", "war - peace")
    around: str = ""  # A query: map only its neighbourhood.
    only: tuple[str, ...] = ()  # Or only these words.


@dataclass(frozen=True, eq=False)
class WordMap:
    embedding: Embedding
    options: MapOptions
    rows: np.ndarray
    points: np.ndarray
    plane: Plane | None  # t-SNE has none.
    caption: str
    clusters: Clusters | None = None
    faithfulness: float | None = None

    def locate(self, rows: Sequence[int]) -> np.ndarray:
        """Where any words stand, whether or not they were among those mapped."""
        if self.plane:
            return self.plane.place(self.embedding.matrix[list(rows)])
        points = np.empty((len(rows), 2), np.float32)
        mapped = None
        for index, row in enumerate(rows):
            anchors = np.flatnonzero(self.rows == row)
            if not len(anchors):
                mapped = self.embedding.unit(self.rows) if mapped is None else mapped
                anchors = best_first(mapped @ self.embedding.matrix[row], _ANCHORS)
            weights = 3.0 ** -np.arange(len(anchors))
            points[index] = np.average(self.points[anchors], axis=0, weights=weights)
        return points


def checked_options(values: Mapping[str, Any]) -> MapOptions:
    """From a file."""
    allowed = {"method": (PCA, TSNE, AXES), "colouring": (BY_CLUSTER, BY_FREQUENCY)}
    given: dict[str, Any] = {
        name: tuple(v) if isinstance(v, list) else v for name, v in values.items()
    }
    for name, value in given.items():
        usual = vars(MapOptions()).get(name)
        is_valid = type(value) is type(usual) and value in allowed.get(name, [value])
        if is_valid and isinstance(usual, tuple):
            kinds = list(map(type, usual)) or [str] * len(value)
            is_valid = list(map(type, value)) == kinds
        if not is_valid or (isinstance(value, int) and not 0 <= value <= MOST_WORDS):
            raise W2VError(
                tr("A map cannot have {name} = {value}.", name=name, value=repr(value)[:60])
            )
    return MapOptions(**given)


def import_libraries() -> None:
    """They take a second or two, which the first map would otherwise wait for."""
    import sklearn.cluster
    import sklearn.decomposition  # noqa: F401


def _chosen_rows(embedding: Embedding, options: MapOptions, total: int) -> tuple[np.ndarray, str]:
    if options.around:
        query = parse_query(options.around, embedding.lexicon.knows)
        terms = query.terms(embedding.lexicon)
        sums = [[term] for term in terms] if query.is_pair else [terms]
        near = [embedding.nearest(one, _NEIGHBOURHOOD // len(sums))[0] for one in sums]
        rows = np.union1d([term.row for term in terms], np.concatenate(near)).astype(np.int64)
        return rows, tr_count(
            "{count:,} word around “{query}”",
            "{count:,} words around “{query}”",
            len(rows),
            query=options.around,
        )
    if options.only:
        found = {word: embedding.lexicon.find(word) for word in options.only}
        missing = [word for word, row in found.items() if row is None]
        rows = np.unique([row for row in found.values() if row is not None]).astype(np.int64)
        if not len(rows):
            raise W2VError(tr("None of the chosen words has a vector."))
        listed = ", ".join(missing[:3]) + (", …" if len(missing) > 3 else "")
        which = tr_count("{count:,} chosen word", "{count:,} chosen words", len(rows))
        return rows, tr(
            "{which} (no vector for {words})", which=which, words=listed
        ) if missing else which
    first = max(0, min(options.skip, len(embedding) - 2))
    rows = np.arange(first, min(len(embedding), first + options.size))
    return rows, tr("{count:,} of {total:,} words", count=len(rows), total=total)


def make_map(
    embedding: Embedding,
    options: MapOptions,
    monitor: Monitor,
    previous: WordMap | None = None,
    is_live: bool = False,
    total: int | None = None,
) -> WordMap:
    """A map turned to match the previous one. t-SNE publishes its frames as it settles.

    A live map is one of many frames, so it is not judged. `total` is the size of the vocabulary,
    where `space` holds only a part of it.
    """
    rows, which = _chosen_rows(embedding, options, total or len(embedding))
    unit = embedding.unit(rows)
    clusters = None
    if options.colouring == BY_CLUSTER:
        words = [embedding.words[row] for row in rows.tolist()]
        clusters = find_clusters(unit, words, previous.clusters if previous else None)
    plane, how = _plane(embedding, rows, unit, options, previous)
    points = plane.place(embedding.matrix[rows])
    result = WordMap(embedding, options, rows, points, plane, f"{which} · {how}", clusters)
    if options.method == TSNE:
        result = _settled(result, unit, which, monitor)
    if is_live:
        return result
    return dataclasses.replace(result, faithfulness=projection.faithfulness(unit, result.points))


def _plane(
    embedding: Embedding,
    rows: np.ndarray,
    unit: np.ndarray,
    options: MapOptions,
    previous: WordMap | None,
) -> tuple[Plane, str]:
    if options.method == AXES:
        return projection.word_plane(embedding, *options.axes), tr("cosine with each axis")
    if embedding.dim <= 2:
        return projection.own_plane(embedding.dim), tr("the vectors themselves, with no projection")
    plane, share = projection.principal_plane(unit, options.components)
    # Only frames of one run are matched. Another run, or other components, start afresh.
    if previous and previous.options.components == options.components:
        is_same_run = previous.embedding.words[:50] == embedding.words[:50]
        _, here, there = np.intersect1d(rows, previous.rows, True, return_indices=True)
        if is_same_run and len(here) > 2:
            earlier = previous.points[there] - previous.points[there].mean(axis=0)
            plane = plane.turned_to_match(plane.place(unit[here]), earlier)
    return plane, tr("PCA, {share:.0%} of the variance", share=share)


def _settled(start: WordMap, unit: np.ndarray, which: str, monitor: Monitor) -> WordMap:
    if len(unit) < tsne.LEAST_WORDS:
        return dataclasses.replace(start, caption=start.caption)
    asked = start.options.perplexity
    used = tsne.usable_perplexity(asked, len(unit))
    caption = f"{which} · " + tr("t-SNE, perplexity {value:.3g}", value=used)

    def frame(points: np.ndarray, state: str = "") -> WordMap:
        return dataclasses.replace(start, points=points, plane=None, caption=caption + state)

    def show(points: np.ndarray) -> None:
        monitor.publish(frame(points, ", not yet settled"))

    return frame(tsne.embed(unit, start.points, asked, monitor, show))


def twin_maps(first: Embedding, second: Embedding, words: Sequence[str]) -> tuple[WordMap, WordMap]:
    """The same words in two models, aligned on all that they share and seen from one angle."""
    shared = [word for word in first.words[:5000] if word in second.lexicon.rows]
    if len(shared) < 2:
        raise W2VError(tr("These two have no words in common."))
    embeddings, width = (first, second), max(first.dim, second.dim, 2)

    def widened(embedding: Embedding, some: Sequence[str]) -> np.ndarray:
        unit = embedding.unit([embedding.lexicon.rows[word] for word in some])
        return np.pad(unit, ((0, 0), (0, width - embedding.dim)))

    anchors = [widened(embedding, shared) for embedding in embeddings]
    turns = [best_rotation(centred(anchors[0]), centred(anchors[1])), np.eye(width, dtype="f4")]
    present = [[w for w in words or shared[:300] if w in s.lexicon.rows] for s in embeddings]
    moved = [
        (widened(embedding, some) - anchor.mean(axis=0)) @ turn
        for embedding, some, anchor, turn in zip(embeddings, present, anchors, turns, strict=True)
    ]
    plane, _ = projection.principal_plane(np.concatenate(moved), (1, 2))
    left, right = (
        WordMap(
            embedding, MapOptions(colouring=""),
            np.array([embedding.lexicon.rows[w] for w in some], int),
            (vectors - plane.centre) @ plane.basis, None, "",
        )
        for embedding, some, vectors in zip(embeddings, present, moved, strict=True)
    )  # fmt: skip
    return left, right
