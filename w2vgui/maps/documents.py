"""A map of documents, near each other when they use the same characteristic words.

It is made from TF-IDF, because averaged word vectors tell documents apart far less well.
"""

from collections import Counter

import numpy as np

from w2vgui.errors import W2VError
from w2vgui.i18n import tr
from w2vgui.maps import tsne
from w2vgui.maps.projection import faithfulness, principal_plane
from w2vgui.maps.scene import Colouring
from w2vgui.maps.selection import characteristic_words
from w2vgui.maps.word_map import TSNE, MapOptions, WordMap
from w2vgui.progress import Monitor
from w2vgui.text.corpus import Corpus
from w2vgui.text.metadata import Field, values_of
from w2vgui.vectors.alignment import unit_rows
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.lexicon import Lexicon

MOST_DOCUMENTS = 3000
_WORDS, _TOPICS, _NEIGHBOURS = 5000, 100, 10
_MOST_GROUPS, _BANDS = 7, 5


def document_map(corpus: Corpus, monitor: Monitor) -> WordMap:
    """Its rows are the documents' numbers, and its words their names."""
    used = corpus.used_documents
    if len(used) < tsne.LEAST_WORDS:
        raise W2VError(tr("A map needs at least {count} documents.", count=tsne.LEAST_WORDS))
    numbers = used[:: -(-len(used) // MOST_DOCUMENTS)]
    unit = unit_rows(_topics(corpus, numbers, monitor))
    count = int(np.clip(len(unit) // 5, 2, _NEIGHBOURS))
    links = tsne.links_by_rank(tsne.nearest(unit, count, monitor)[0])
    shadow = principal_plane(unit, (1, 2))[0].place(unit)
    start = shadow / (shadow.std() or 1) + np.random.default_rng(0).normal(0, 0.01, shadow.shape)
    points = tsne.improved(start, links, np.interp(np.arange(400), [0, 150], [4, 1.6]), 1.5)
    names = Lexicon([corpus.documents[number].name for number in range(len(corpus.documents))])
    caption = tr(
        "{count:,} of {total:,} documents, by TF-IDF and t-SNE", count=len(numbers), total=len(used)
    )
    blank = Embedding(names, np.zeros((len(names), 1), np.float32))
    return WordMap(
        blank,
        MapOptions(TSNE, colouring=""),
        numbers,
        points,
        None,
        caption,
        None,
        faithfulness(unit, points),
    )


def _topics(corpus: Corpus, numbers: np.ndarray, monitor: Monitor) -> np.ndarray:
    from scipy.sparse import coo_array
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.utils.extmath import randomized_svd

    stream, words = corpus.stream, characteristic_words(corpus, len(corpus.stream.words))[:_WORDS]
    columns = np.full(len(stream.words), -1)
    columns[words] = np.arange(len(words))
    spans, counted = stream.spans, []
    for row, number in enumerate(numbers.tolist()):
        monitor.report(tr("Counting the documents' words"), row / len(numbers))
        first, end = spans.starts[np.searchsorted(spans.documents, [number, number + 1])]
        found, counts = np.unique(columns[stream.tokens[first:end]], return_counts=True)
        counted.append(np.array([counts, np.full(len(found), row), found])[:, found >= 0])
    counts, *places = np.concatenate(counted, axis=1).astype(np.int32)
    matrix = coo_array((counts, tuple(places)), (len(numbers), len(words))).tocsr()
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(matrix)
    left, values, _ = randomized_svd(weighted, min(_TOPICS, *weighted.shape), random_state=0)
    return (left * values).astype(np.float32)


def groups_of(field: Field) -> list[tuple[str, ...]]:
    """The field's values, in few enough groups to have a colour each."""
    if field.is_ordered:
        bands = np.array_split(field.values, min(_BANDS, len(field.values)))
        return [tuple(band.tolist()) for band in bands]
    return [(value,) for value in field.values]


def coloured_by(corpus: Corpus, documents: WordMap, field: Field) -> Colouring:
    """The largest groups get colours of their own, and the others share grey."""
    groups, values = groups_of(field), values_of(corpus.documents, field.name)
    places = {value: place for place, group in enumerate(groups) for value in group}
    own = [places.get(values[number] or "", -1) for number in documents.rows]
    largest = sorted(
        place for place, _ in Counter(n for n in own if n >= 0).most_common(_MOST_GROUPS)
    )
    colours = np.array(
        [largest.index(place) if place in largest else _MOST_GROUPS for place in own]
    )
    key = [(field.describe(groups[place]), colour) for colour, place in enumerate(largest)]
    others = [(tr("others"), _MOST_GROUPS)] * bool(_MOST_GROUPS in colours)
    return Colouring(colours, key + others, field.is_ordered)
