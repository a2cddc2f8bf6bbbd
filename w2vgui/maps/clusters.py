"""Groups of similar words, each named by its central words."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from w2vgui.vectors.alignment import unit_rows

CLUSTERS = 8  # As many as there are colours that colour-blind readers can tell apart.
_FITTED_WORDS = 3000
_NAMING_WORDS = 3


@dataclass(frozen=True, eq=False)
class Clusters:
    labels: np.ndarray
    centres: np.ndarray
    names: tuple[str, ...]


def find_clusters(
    unit: np.ndarray, words: Sequence[str], previous: Clusters | None = None
) -> Clusters:
    """k-means. Starting from the previous centres keeps each colour on the same group."""
    from sklearn.cluster import KMeans

    count = int(np.clip(len(unit) // 5, 1, CLUSTERS))
    is_warm = previous is not None and previous.centres.shape == (count, unit.shape[1])
    start = previous.centres if previous and is_warm else "k-means++"
    means = KMeans(count, init=start, n_init=1, max_iter=4 if is_warm else 30, random_state=0)
    with warnings.catch_warnings(action="ignore"):  # Fewer distinct points than clusters is fine.
        labels = means.fit(unit[:_FITTED_WORDS]).predict(unit)
    closeness = unit[:_FITTED_WORDS] @ unit_rows(means.cluster_centers_).T
    names = []
    for cluster in range(count):
        members = np.flatnonzero(labels[:_FITTED_WORDS] == cluster)
        central = members[np.argsort(-closeness[members, cluster])[:_NAMING_WORDS]]
        names.append(", ".join(words[index] for index in central))
    return Clusters(labels, means.cluster_centers_, tuple(names))
