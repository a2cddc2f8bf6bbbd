"""The guided lessons, which are data files in resources/lessons."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from w2vgui.assets import resource


@dataclass(frozen=True)
class Scene:
    """What to say, and the whole state of the app while it is said."""

    text: str
    tab: str = "Explore"
    settings: dict[str, Any] = field(default_factory=dict)  # Over the corpus's own.
    train: Sequence[dict[str, Any]] = ()  # One run for each, with these further changes.
    query: str = ""
    pins: Sequence[str] = ()
    map: dict[str, Any] = field(default_factory=dict)
    # In Step by step: the model, the picture, a typed sentence, and how far to go into it.
    is_fresh: bool = False
    picture: str = "both"
    sentence: str = ""
    updates: int = 0
    lines: int = 0


@dataclass(frozen=True)
class Lesson:
    title: str
    corpus: str
    scenes: tuple[Scene, ...]


def all_lessons() -> list[Lesson]:
    contents = [
        tomllib.loads(path.read_text("utf-8"))
        for path in sorted(resource("lessons").glob("*.toml"))
    ]
    return [
        Lesson(one["title"], one["corpus"], tuple(Scene(**scene) for scene in one["scene"]))
        for one in contents
    ]
