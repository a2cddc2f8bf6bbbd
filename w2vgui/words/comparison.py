"""The words whose use differs most between two bodies of text, judged against chance."""

import dataclasses
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2vgui.errors import VocabularyError, W2VError
from w2vgui.i18n import sentences, tr, tr_count
from w2vgui.progress import Monitor
from w2vgui.settings import TrainingSettings
from w2vgui.text.corpus import Corpus
from w2vgui.text.loading import build_corpus
from w2vgui.text.metadata import Field, spans_with
from w2vgui.training.running import train
from w2vgui.vectors.alignment import aligned_distances
from w2vgui.vectors.embedding import Embedding
from w2vgui.words import noise, resampling

SHUFFLES = 19
LEAST_COUNT = 20
_WANTED_WORDS, _LEAST_WORDS, _LEAST_UNITS = 30, 5, 3


@dataclass(frozen=True, eq=False)
class Sides:
    """Two sets of spans of one corpus, so that text can be shuffled between them."""

    corpus: Corpus
    names: tuple[str, str]
    spans: tuple[np.ndarray, np.ndarray]


class Change(NamedTuple):
    word: str
    change: float  # How far the distance passes the most that chance gives; 0 within noise.
    beyond_noise: bool
    distance: float
    expected: float
    first_count: int
    second_count: int


@dataclass(frozen=True, eq=False)
class Comparison:
    corpora: tuple[Corpus, Corpus]
    embeddings: tuple[Embedding, Embedding]
    settings: TrainingSettings
    changes: tuple[Change, ...]  # Most changed first.
    method: str


def split_by(
    corpus: Corpus, field: Field, first: Collection[str], second: Collection[str]
) -> Sides:
    if set(first) & set(second):
        raise W2VError(tr("The two sides overlap. A document can be on only one of them."))
    spans = spans_with(corpus, field.name, first), spans_with(corpus, field.name, second)
    if not all(map(len, spans)):
        raise W2VError(tr("Choose at least one document for each side."))
    return Sides(corpus, (field.describe(first), field.describe(second)), spans)


def side_by_side(first: Corpus, second: Corpus, monitor: Monitor) -> Sides:
    """Both are indexed again as one, under the first one's settings."""
    documents = [c.documents[n] for c in (first, second) for n in c.used_documents.tolist()]
    settings = dataclasses.replace(first.settings, subset_field=None, subset_values=())
    name = tr("{first} and {second}", first=first.name, second=second.name)
    joint = build_corpus(name, documents, settings, monitor)
    is_first = joint.stream.spans.documents < len(first.used_documents)
    is_twin = first.name == second.name
    names = first.name, tr("{name} (second)", name=second.name) if is_twin else second.name
    return Sides(joint, names, (np.flatnonzero(is_first), np.flatnonzero(~is_first)))


def _units(sides: Sides) -> tuple[list[np.ndarray], bool]:
    """The groups of spans that are shuffled whole, and whether they are documents."""
    spans = sides.corpus.stream.spans
    if all(resampling.has_enough_documents(spans, side) for side in sides.spans):
        return [u for side in sides.spans for u in resampling.by_document(spans, side)], True
    smaller = min(map(len, sides.spans))
    if smaller < _LEAST_UNITS:
        raise W2VError(
            tr("There is too little text to compare. Each side needs thousands of words.")
        )
    groups = [resampling.in_groups(side, smaller // resampling.GROUPS) for side in sides.spans]
    return groups[0] + groups[1], False


def _words_to_compare(corpora: Sequence[Corpus], min_count: int) -> tuple[list[str], int]:
    first, second = (corpus.stream for corpus in corpora)
    counts = np.minimum(first.counts, [second.count(word) for word in first.words])
    least = LEAST_COUNT if np.count_nonzero(counts >= LEAST_COUNT) >= _WANTED_WORDS else 0
    least = max(least, min_count)
    words = [first.words[n] for n in np.flatnonzero(counts >= least)]
    if len(words) < _LEAST_WORDS:
        message = tr_count(
            "Only {count} word appears {least:,} times or more on both sides, which is too "
            "few to align the models. Use more text, or lower min count.",
            "Only {count} words appear {least:,} times or more on both sides, which is too "
            "few to align the models. Use more text, or lower min count.",
            len(words), least=least,
        )  # fmt: skip
        raise W2VError(message)
    return words, least


def _measure(
    words: list[str], corpora: Sequence[Corpus], embeddings: Sequence[Embedding]
) -> noise.Split:
    rows = np.array(
        [[embedding.lexicon.rows.get(word, -1) for word in words] for embedding in embeddings]
    )
    in_both, distances = rows.min(axis=0) >= 0, np.full(len(words), np.nan)
    if in_both.any():
        matrices = [
            embedding.matrix[at[in_both]] for embedding, at in zip(embeddings, rows, strict=True)
        ]
        distances[in_both] = aligned_distances(*matrices)
    first, second = (np.array([c.stream.count(word) for word in words]) for c in corpora)
    return noise.Split(first, second, distances)


def _method(words: int, least: int, changed: int, are_documents: bool) -> str:
    values = {"least": least, "changed": changed, "shuffles": SHUFFLES}
    if are_documents:
        return tr_count(
            "{count:,} word appears at least {least:,} times on each side; {changed:,} "
            "changed beyond noise, judged against {shuffles} shuffles of the documents.",
            "{count:,} words appear at least {least:,} times on each side; {changed:,} of them "
            "changed beyond noise, judged against {shuffles} shuffles of the documents.",
            words, **values,
        )  # fmt: skip
    return tr_count(
        "{count:,} word appears at least {least:,} times on each side; {changed:,} "
        "changed beyond noise, judged against {shuffles} shuffles of the stretches of text.",
        "{count:,} words appear at least {least:,} times on each side; {changed:,} of them "
        "changed beyond noise, judged against {shuffles} shuffles of the stretches of text.",
        words, **values,
    )  # fmt: skip


def compare(sides: Sides, settings: TrainingSettings, monitor: Monitor) -> Comparison:
    whole, generator = sides.corpus, np.random.default_rng(settings.seed)
    units, are_documents = _units(sides)
    first, second = (whole.part(*side) for side in zip(sides.names, sides.spans, strict=True))
    words, least = _words_to_compare((first, second), settings.min_count)

    def model(corpus: Corpus, index: int) -> Embedding:
        stage = (
            tr("Shuffled baseline, {number} of {total}", number=index // 2, total=SHUFFLES)
            if index > 1
            else tr("Training both")
        )
        reseeded = dataclasses.replace(settings, seed=int(generator.integers(2**31)))
        try:
            return train(corpus, reseeded, monitor.part(stage, index, 2 * SHUFFLES + 2)).embedding
        except VocabularyError as error:
            raise W2VError(
                sentences(tr("There is too little text to compare."), str(error))
            ) from error

    embeddings = model(first, 0), model(second, 1)
    sizes, shuffles = resampling.sizes_of(whole.stream.spans, units), []
    for shuffle in range(1, SHUFFLES + 1):
        order = generator.permutation(len(units))
        # Cut where the sizes match the real sides', because size decides much of the noise.
        cut = 1 + int(np.abs(np.cumsum(sizes[order])[:-1] - len(first)).argmin())
        halves = [
            np.concatenate([units[n] for n in np.sort(half)]) for half in np.split(order, [cut])
        ]
        parts = [whole.part(whole.name, half) for half in halves]
        models = [model(part, 2 * shuffle + side) for side, part in enumerate(parts)]
        shuffles.append(_measure(words, parts, models))

    real = _measure(words, (first, second), embeddings)
    expected, ceiling, standing = noise.judge(real, shuffles)
    excess = (real.distances - ceiling).clip(0)
    beyond = excess > 0
    columns = (excess, beyond, real.distances, expected, *real[:2])
    changes = [Change(*row) for row in zip(words, *(c.tolist() for c in columns), strict=True)]
    method = _method(len(words), least, int(beyond.sum()), are_documents)
    ranked = tuple(changes[index] for index in np.lexsort((-standing, -excess)))
    return Comparison((first, second), embeddings, settings, ranked, method)
