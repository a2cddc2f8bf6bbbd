"""What a user types: a word, or words joined by + and -."""

import re
from dataclasses import dataclass

from w2vgui.errors import W2VError
from w2vgui.vectors.lexicon import Lexicon

_PIECE = re.compile(r""""(.+?)"(?!\S)|“(.+?)”(?!\S)|'(.+?)'(?!\S)|(\S+)""")
_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}
_UNSPACED_SIGN = re.compile(r"([-+−–])")
_HOW = "Type a word, or words joined by + and -, such as king - man + woman."


@dataclass(frozen=True)
class Term:
    row: int
    sign: int = 1


def parse_query(text: str, lexicon: Lexicon) -> list[Term]:
    if (row := lexicon.find(text.strip())) is not None:
        return [Term(row)]
    terms: list[Term] = []
    sign, words = 0, list[str]()
    for piece, is_literal in [*_pieces(text, lexicon), ("+", False)]:
        if is_literal or piece not in _SIGNS:
            words.append(piece)
            continue
        if words:
            if len(words) > 1 and lexicon.find(" ".join(words)) is None:
                raise W2VError(f"“{' '.join(words)}” is more than one word. {_HOW}")
            terms.append(Term(lexicon.row(" ".join(words)), sign or 1))
        elif sign or not text.strip():
            raise W2VError(f"A word is missing. {_HOW}")
        sign, words = _SIGNS[piece], []
    return terms


def parse_pair(text: str, lexicon: Lexicon) -> tuple[int, int] | None:
    """The rows of "cat, dog" or "cat dog"; None for any other query."""
    if lexicon.find(text.strip()) is not None:
        return None
    pieces = _pieces(re.sub(r"(?<!\d),|,(?!\d)|[，、]", " ", text), lexicon)
    if len(pieces) != 2 or any(piece in _SIGNS and not literal for piece, literal in pieces):
        return None
    return lexicon.row(pieces[0][0]), lexicon.row(pieces[1][0])


def quoted(word: str) -> str:
    """A word as it must be typed inside a longer query."""
    return word if re.fullmatch(r"\w[\w'.]*", word) else f'"{word}"'


def _pieces(text: str, lexicon: Lexicon) -> list[tuple[str, bool]]:
    pieces = []
    for match in _PIECE.finditer(text):
        bare = match[4]
        if bare is None:
            pieces.append((match[match.lastindex or 0], True))
        elif lexicon.find(bare) is None and ("+" in bare or bare[0] in _SIGNS):
            # king-man+woman is arithmetic, while a lone well-known is an unknown word.
            pieces += [(part, False) for part in _UNSPACED_SIGN.split(bare) if part]
        else:
            pieces.append((bare, False))
    return pieces
