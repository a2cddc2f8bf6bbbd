"""The groups of spans that are drawn or shuffled whole."""

import numpy as np

from w2vgui.text.corpus import Spans

_ENOUGH_DOCUMENTS = 12
GROUPS = 40


def sizes_of(spans: Spans, units: list[np.ndarray]) -> np.ndarray:
    lengths = np.diff(spans.starts)
    return np.array([lengths[unit].sum() for unit in units])


def by_document(spans: Spans, chosen: np.ndarray) -> list[np.ndarray]:
    return np.split(chosen, np.flatnonzero(np.diff(spans.documents[chosen])) + 1)


def has_enough_documents(spans: Spans, chosen: np.ndarray) -> bool:
    """A few long documents among many short ones still count as few."""
    sizes = sizes_of(spans, by_document(spans, chosen)).astype(float)
    return bool(sizes.sum() ** 2 / (sizes**2).sum() >= _ENOUGH_DOCUMENTS)


def in_groups(chosen: np.ndarray, spans_per_group: int) -> list[np.ndarray]:
    """Groups of neighbouring spans stand in for documents, because they share their topic."""
    return np.array_split(chosen, max(1, len(chosen) // max(1, spans_per_group)))
