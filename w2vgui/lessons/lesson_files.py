"""Guided lessons. A lesson file is data, and is checked as it is read."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from w2vgui.assets import resource
from w2vgui.errors import W2VError
from w2vgui.i18n import sentences, tr
from w2vgui.maps.word_map import COMMONEST, PCA, MapOptions, checked_options
from w2vgui.settings import TrainingSettings, from_plain
from w2vgui.text.sources import read_small_file
from w2vgui.wording import printable

PICTURES = BOTH, OBJECTIVE, VECTORS, PLANE = ("both", "objective", "vectors", "plane")
# The panel that a page can show, by the label that the first lesson files used for it.
_PANELS = {
    "Explore": "map", "Curves": "curves", "Step by step": "step", "Corpus": "vocabulary",
    "Passages": "passages", "Compare": "runs",
}  # fmt: skip
_KINDS = {
    "text": str, "tab": str, "settings": dict, "train": list, "query": str, "pins": list,
    "map": dict, "is_fresh": bool, "picture": str, "sentence": str, "updates": int, "lines": int,
}  # fmt: skip
# A lesson speaks of the vectors themselves, so it gets their shadow unless it asks for the atlas.
_PLAIN_MAP = {"method": PCA, "words": COMMONEST}
_MOST_STEPS = 1000


@dataclass(frozen=True)
class Page:
    """What to say, and the whole state of the app while it is said."""

    text: str
    panel: str = "map"
    settings: dict[str, Any] = field(default_factory=dict)  # Over the corpus's own.
    train: Sequence[dict[str, Any]] = ()  # One run for each, with these further changes.
    query: str = ""
    pins: Sequence[str] = ()
    map: MapOptions = field(default_factory=MapOptions)
    # In Step by step: the model, the picture, a typed sentence, and how far to go into it.
    is_fresh: bool = False
    picture: str = BOTH
    sentence: str = ""
    updates: int = 0
    lines: int = 0


@dataclass(frozen=True)
class Lesson:
    title: str
    corpus: str
    pages: tuple[Page, ...]


def lesson_paths() -> list[Path]:
    return sorted(resource("lessons").glob("*.toml"))


def read_lesson(path: Path) -> Lesson:
    refusal, pages = tr("Cannot use the lesson “{name}”.", name=printable(path.name)), []
    try:
        content = tomllib.loads(read_small_file(path))
    except tomllib.TOMLDecodeError as error:
        raise W2VError(
            sentences(refusal, tr("It is not valid TOML: {cause}.", cause=error))
        ) from error
    title, corpus, entries = (content.get(key) for key in ("title", "corpus", "scene"))
    if not (
        isinstance(title, str) and isinstance(corpus, str) and isinstance(entries, list) and entries
    ):
        raise W2VError(sentences(refusal, tr("It needs a title, a corpus and at least one page.")))
    for number, entry in enumerate(entries, 1):
        try:
            pages.append(_page(entry))
        except W2VError as error:
            place = tr("The fault is on page {number}.", number=number)
            raise W2VError(sentences(refusal, str(error), place)) from error
    return Lesson(title, corpus, tuple(pages))


def _page(entry: Any) -> Page:
    if not isinstance(entry, dict) or "text" not in entry:
        raise W2VError(tr("A page needs a text."))
    for key, value in entry.items():
        if type(value) is not _KINDS.get(key) or not _is_allowed(key, value):
            raise W2VError(
                tr("A page cannot have {key} = {value}.", key=key, value=repr(value)[:60])
            )
    for settings in (entry.get("settings", {}), *entry.get("train", ())):
        from_plain(TrainingSettings, settings)
    tab, options = entry.pop("tab", "map"), checked_options({**_PLAIN_MAP, **entry.pop("map", {})})
    return Page(**entry, panel=_PANELS.get(tab) or tab, map=options)


def _is_allowed(key: str, value: Any) -> bool:
    if key == "tab":
        return value in _PANELS or value in _PANELS.values()
    if key == "pins":
        return all(isinstance(word, str) for word in value)
    if key in ("updates", "lines"):
        return 0 <= value <= _MOST_STEPS
    return key != "picture" or value in PICTURES


def extract_messages(file: IO[bytes], *_: object) -> Iterator[tuple[int, None, str, list[str]]]:
    """For Babel, which finds the built-in lessons' words through this."""
    content = tomllib.load(file)
    for text in (content["title"], *(entry["text"] for entry in content["scene"])):
        yield 1, None, text, []
