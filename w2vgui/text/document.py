"""A text with its name, and the account of the file that it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False)
class Document:
    name: str
    # UTF-8 with "\n" line ends. A str would take four bytes a letter after a single emoji.
    text: bytes
    metadata: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class FileReport:
    name: str
    documents: int = 0
    encoding: str = ""
    problem: str = ""  # Why nothing was read.
    note: str = ""  # What a careful user would want to know about a file that was read.
    columns: tuple[str, ...] = ()
    text_column: str = ""


def as_utf8(text: str) -> bytes:
    return text.replace("\r\n", "\n").replace("\r", "\n").encode(errors="replace")
