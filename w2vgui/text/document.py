"""A text with its name, and the account of the file that it came from."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False)
class Document:
    name: str
    # UTF-8 with "\n" line ends. A str would take four bytes a letter after a single emoji.
    text: bytes
    metadata: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class FileReport:
    """`problem` and `note` are whole sentences, in which “it” is the file."""

    name: str
    documents: int = 0
    encoding: str = ""
    problem: str = ""  # Why nothing was read.
    note: str = ""  # What a careful user would want to know about a file that was read.
    columns: tuple[str, ...] = ()
    text_column: str = ""

    def __post_init__(self) -> None:
        # The system's causes, and the reports in older projects, come as clauses.
        object.__setattr__(self, "problem", as_sentence(self.problem))
        object.__setattr__(self, "note", as_sentence(self.note))


def as_sentence(clause: str) -> str:
    is_open = clause[-1:].isalnum() or clause.endswith((")", "”"))
    return clause[:1].upper() + clause[1:] + "." * is_open


def first_copies(documents: Mapping[int, Document]) -> dict[int, Document]:
    firsts: dict[bytes, int] = {}
    for number, document in documents.items():
        firsts.setdefault(hashlib.sha256(document.text.strip()).digest(), number)
    return {number: documents[number] for number in firsts.values()}


def sample_text(documents: Sequence[Document], size: int, places: int = 3) -> bytes:
    """About `size` bytes from all over the documents. A cut may fall inside a character."""
    if len(documents) == 1 and len(documents[0].text) <= size:
        return documents[0].text
    chosen = documents[:: len(documents) * 200 // size + 1]
    share, parts = size // len(chosen), []
    for document in chosen:
        text, count = document.text, places if share >= 1000 * places else 1
        if len(text) <= share:
            parts.append(text)
            continue
        # Not from the very start: a book begins with its title and its contents.
        for place in range(count):
            start = (len(text) - share // count) * (2 * place + 1) // (2 * count)
            parts.append(text[start : start + share // count])
    return b"\n\n".join(parts)


def as_utf8(text: str) -> bytes:
    return text.replace("\r\n", "\n").replace("\r", "\n").encode(errors="replace")
