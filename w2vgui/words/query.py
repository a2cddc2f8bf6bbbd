"""What a user types: a word, two words, or words joined by + and -. This is its only parser."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from w2vgui.errors import W2VError
from w2vgui.i18n import sentences, tr
from w2vgui.vectors.embedding import Term
from w2vgui.vectors.lexicon import Lexicon

_PART = re.compile(r""""(.+?)"(?!\S)|“(.+?)”(?!\S)|'(.+?)'(?!\S)|(\S+)""")
_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}
_UNSPACED_SIGN = re.compile(r"([-+−–])")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|[，、]")


@dataclass(frozen=True)
class Query:
    """The words as they were typed, without their quotation marks."""

    words: tuple[str, ...]
    signs: tuple[int, ...]
    is_pair: bool = False  # Two words to set beside each other, and not to add.

    def terms(self, lexicon: Lexicon) -> list[Term]:
        signed = zip(self.words, self.signs, strict=True)
        return [Term(lexicon.row(word), sign) for word, sign in signed]

    @property
    def subjects(self) -> tuple[str, ...]:
        """Whose passages to read: both words of a pair, or else the first that is added."""
        if self.is_pair:
            return self.words
        return (self.words[self.signs.index(max(self.signs))],)


def parse_query(text: str, is_word: Callable[[str], bool]) -> Query:
    """`is_word` settles what looks like syntax but is spelled so, such as c++ or new york."""
    if is_word(text.strip()):
        return Query((text.strip(),), (1,))
    pair = _parts(_COMMA.sub(" ", text), is_word)
    if len(pair) == 2 and all(is_literal or part not in _SIGNS for part, is_literal in pair):
        return Query((pair[0][0], pair[1][0]), (1, 1), is_pair=True)
    words, signs, sign, pending = [], [], 0, list[str]()
    for part, is_literal in [*_parts(text, is_word), ("+", False)]:
        if is_literal or part not in _SIGNS:
            pending.append(part)
            continue
        if len(pending) > 1 and not is_word(" ".join(pending)):
            raise _more_than_one_word(" ".join(pending))
        if pending:
            words.append(" ".join(pending))
            signs.append(sign or 1)
        elif sign or not text.strip():
            raise W2VError(sentences(tr("A word is missing."), _how_to_ask()))
        sign, pending = _SIGNS[part], []
    return Query(tuple(words), tuple(signs))


def parse_sum(text: str, lexicon: Lexicon) -> list[Term]:
    """For callers that need one direction, which a pair does not have."""
    query = parse_query(text, lexicon.knows)
    if query.is_pair:
        raise _more_than_one_word(text.strip())
    return query.terms(lexicon)


def quoted(word: str) -> str:
    """A word as it must be typed inside a longer query."""
    return word if re.fullmatch(r"\w[\w'.]*", word) else f'"{word}"'


def _how_to_ask() -> str:
    return tr("Type a word, or words joined by + and -, such as king - man + woman.")


def _more_than_one_word(text: str) -> W2VError:
    return W2VError(sentences(tr("“{text}” is more than one word.", text=text), _how_to_ask()))


def _parts(text: str, is_word: Callable[[str], bool]) -> list[tuple[str, bool]]:
    """Each word or sign, and whether it stood in quotation marks."""
    parts = []
    for match in _PART.finditer(text):
        bare = match[4]
        if bare is None:
            parts.append((match[match.lastindex or 0], True))
        elif not is_word(bare) and ("+" in bare or bare[0] in _SIGNS):
            # king-man+woman is arithmetic, while a lone well-known is an unknown word.
            parts += [(part, False) for part in _UNSPACED_SIGN.split(bare) if part]
        else:
            parts.append((bare, False))
    return parts
