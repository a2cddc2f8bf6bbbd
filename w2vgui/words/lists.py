"""Named lists of words. In a query, [name] stands for any of a list's words."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from w2vgui.i18n import tr
from w2vgui.words.query import any_of

_REFERENCE = re.compile(r"\[([^\[\]]+)\]")


@dataclass(frozen=True)
class WordList:
    name: str
    words: tuple[str, ...]
    colour: int = 0
    rejected: tuple[str, ...] = ()  # Suggestions that are not to come again.
    id: int = field(default_factory=itertools.count(1).__next__)

    @property
    def reference(self) -> str:
        return f"[{self.name}]"


def spelled_out(query: str, lists: Sequence[WordList]) -> str:
    """The query with each list's words in place of its name."""
    words = {one.name.casefold(): one.words for one in lists if one.words}

    def spell(found: re.Match[str]) -> str:
        name = found[1].strip().casefold()
        return any_of(words[name]) if name in words else found[0]

    return _REFERENCE.sub(spell, query)


def free_name(wanted: str, taken: Sequence[str]) -> str:
    """With no brackets, and unlike the others in any case."""
    name = " ".join(re.sub(r"[\[\]]", " ", wanted).split())[:60] or tr("list")
    names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    return next(one for one in names if one.casefold() not in {other.casefold() for other in taken})
