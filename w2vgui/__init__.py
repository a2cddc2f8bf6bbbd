"""Train word2vec, and see what it learns.

The names in `__all__` are the whole public API. Every module of the package is private.
"""

import typing as _typing

from w2vgui.version import VERSION as __version__  # noqa: F401

if _typing.TYPE_CHECKING:
    from w2vgui._api import *  # noqa: F403

# ruff: noqa: F405
__all__ = [
    "Corpus",
    "Neighbour",
    "TextSettings",
    "TrainingSettings",
    "W2VError",
    "WordVectors",
    "load_corpus",
    "load_vectors",
    "save_vectors",
    "train",
]


def __getattr__(name: str) -> object:
    # On first use, so that the window and --help do not wait for numpy and numba.
    if name not in __all__:
        raise AttributeError(f"module 'w2vgui' has no attribute {name!r}")
    from w2vgui import _api

    return getattr(_api, name)


def __dir__() -> list[str]:
    return __all__
