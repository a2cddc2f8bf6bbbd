"""Documents grouped by their metadata: fields, subsets, and frequency across a field."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from w2vgui.i18n import tr_count
from w2vgui.text import scanning
from w2vgui.text.corpus import Corpus, TokenStream
from w2vgui.text.document import Document

_MOST_CATEGORIES = 2000  # A field with more values than this names rows; it does not group them.
_VALUES_NAMED = 3


@dataclass(frozen=True)
class Field:
    name: str
    values: tuple[str, ...]  # In order.
    is_numeric: bool

    def describe(self, chosen: Collection[str]) -> str:
        places = [place for place, value in enumerate(self.values) if value in chosen]
        names = [self.values[place] for place in places]
        if self.is_numeric and len(places) > 1 and places[-1] - places[0] == len(places) - 1:
            return f"{names[0]}–{names[-1]}"
        first, more = ", ".join(names[:_VALUES_NAMED]), len(names) - _VALUES_NAMED
        return and_more(first, more) if more > 0 else first


def and_more(first: str, count: int) -> str:
    return tr_count("{first} and {count} more", "{first} and {count} more", count, first=first)


def _is_number(value: str) -> bool:
    try:
        return math.isfinite(float(value))
    except ValueError:
        return False


def fields_of(documents: Sequence[Document]) -> list[Field]:
    """The fields that divide these documents, with the year first."""
    seen: dict[str, set[str]] = {}
    for document in documents:
        for name, value in document.metadata.items():
            seen.setdefault(name, set()).add(value)
    fields = []
    for name, values in seen.items():
        if 1 < len(values) <= _MOST_CATEGORIES:
            numeric = all(map(_is_number, values))
            ordered = sorted(values, key=lambda v: (float(v) if numeric else 0, v.casefold(), v))
            fields.append(Field(name, tuple(ordered), numeric))
    return sorted(fields, key=lambda field: field.name != "year")


def documents_with(documents: Sequence[Document], field: str, values: Collection[str]) -> list[int]:
    wanted = set(values)
    return [n for n, document in enumerate(documents) if document.metadata.get(field) in wanted]


def spans_with(corpus: Corpus, field: str, values: Collection[str]) -> np.ndarray:
    chosen = documents_with(corpus.documents, field, values)
    return np.flatnonzero(np.isin(corpus.stream.spans.documents, chosen))


def counts_across(
    corpus: Corpus, positions: np.ndarray, field: Field
) -> tuple[np.ndarray, np.ndarray]:
    """For each of the field's values: how many of the positions, and of all tokens, it holds."""
    spans, size = corpus.stream.spans, len(field.values)
    places = {value: place for place, value in enumerate(field.values)}
    by_document = [places.get(d.metadata.get(field.name, ""), size) for d in corpus.documents]
    by_span = np.array(by_document)[spans.documents]
    hits = np.bincount(by_span[spans.containing(positions)], minlength=size)
    return hits[:size], np.bincount(by_span, np.diff(spans.starts), size)[:size].astype(np.int64)


def document_counts(stream: TokenStream) -> np.ndarray:
    """For each word, the number of documents that have it."""
    counts, last_seen = np.zeros(len(stream.words), np.int64), np.full(len(stream.words), -1)
    documents = np.ascontiguousarray(stream.spans.documents)
    scanning.tally_documents(stream.tokens, stream.spans.starts, documents, last_seen, counts)
    return counts
