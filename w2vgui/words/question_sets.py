"""Analogy sets and word-pair sets, in the forms in which they are published and saved."""

import csv
import itertools
import math
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from w2vgui.assets import resource
from w2vgui.errors import W2VError
from w2vgui.i18n import tr, tr_later
from w2vgui.text.sources import read_small_file
from w2vgui.wording import printable

ANALOGIES, PAIRS = "analogies", "pairs"
# Projects and --json hold these names, so they stay English. `shown_name` translates them.
BUILT_IN_NAME = tr_later("Plain facts (model-labelled)")
_NO_SECTION = tr_later("all")
_OWN_NAMES = (
    BUILT_IN_NAME, _NO_SECTION, tr_later("capitals"), tr_later("nationalities"),
    tr_later("plurals"), tr_later("comparatives"), tr_later("past tense"),
    tr_later("male and female"),
)  # fmt: skip
_RATING_NAMES = ("sim", "score", "rating", "human", "mean")


@dataclass(frozen=True)
class Question:
    section: str
    words: tuple[str, ...]  # a is to b as c is to d; or a pair.
    rating: float | None = None


@dataclass(frozen=True)
class QuestionSet:
    name: str
    kind: str
    questions: tuple[Question, ...]


def shown_name(name: str) -> str:
    """The name of a set or a section, translated if it is the app's own."""
    return tr(name) if name in _OWN_NAMES else name


def built_in_set() -> QuestionSet:
    """Every pair of a section is set against every other."""
    sections: dict[str, list[list[str]]] = {}
    for line in resource("plain-facts.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            section, _, pairs = line.partition(":")
            sections.setdefault(section, []).extend(pair.split() for pair in pairs.split(","))
    questions = [
        Question(section, (*first, *second))
        for section, pairs in sections.items()
        for first in pairs
        for second in pairs
        if first != second
    ]
    return QuestionSet(BUILT_IN_NAME, ANALOGIES, tuple(questions))


def read_set(path: Path) -> QuestionSet:
    name, text = printable(path.name), read_small_file(path)
    try:
        return parse_set(name, text)
    except (W2VError, csv.Error) as error:
        raise W2VError(f"Cannot read “{name}”: {error}.") from error


def _number(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _rows(lines: list[str]) -> list[list[str]]:
    """Cut at whichever mark gives most lines three cells or more."""

    def cut(mark: str) -> list[list[str]]:
        rows = (next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in lines)
        table = [[cell.strip() for cell in row] for row in rows]
        if len(set(map(len, table))) == 1:  # Then an empty cell is a gap in a column.
            is_used = [any(column) for column in zip(*table, strict=True)]
            table = [list(itertools.compress(row, is_used)) for row in table]
            return [row if sum(map(bool, row)) > 3 else list(filter(None, row)) for row in table]
        return [list(filter(None, row)) for row in table]

    ways = [*(cut(mark) for mark in "\t;,"), [line.split() for line in lines]]
    return max(ways, key=lambda rows: sum(len(row) >= 3 for row in rows))


def parse_set(name: str, text: str) -> QuestionSet:
    numbered, section = [], _NO_SECTION
    for number, line in enumerate(text.split("\n"), 1):
        bare = line.strip().strip(',;"\t ')
        if bare.startswith(":"):
            section = bare[1:].strip() or _NO_SECTION
        elif bare and not bare.startswith(("#", "sep=")):
            numbered.append((number, section, line.strip()))
    cells = _rows([line for _, _, line in numbered])
    rows = [
        (number, section, row) for (number, section, _), row in zip(numbered, cells, strict=True)
    ]
    shapes = Counter(
        (len(row), any(_number(c) is not None for c in row[2:])) for row in cells[::-1]
    )
    width, is_rated = shapes.most_common(1)[0][0] if shapes else (0, False)
    if width < 3 or not (is_rated or width == 4):
        raise W2VError("each line must be four words (an analogy), or two words and a rating")
    while len(rows[0][2]) < 3 or (
        len(rows[0][2]) != width and rows[0][1] == _NO_SECTION and is_rated
    ):
        rows.pop(0)  # A title.
    if is_rated:
        return QuestionSet(name, PAIRS, _pairs(rows))
    if _is_analogy_header(rows[0][2]):
        rows.pop(0)
    for number, _, row in rows:
        if len(row) != 4:
            raise W2VError(f"line {number:,} has {len(row)} words, and an analogy has four")
    return QuestionSet(name, ANALOGIES, tuple(Question(s, tuple(row)) for _, s, row in rows))


def _is_analogy_header(row: list[str]) -> bool:
    return all(re.fullmatch(r"(word|w)[ _]?[1-4a-d]", cell, re.IGNORECASE) for cell in row)


def _is_code(cell: str) -> bool:
    return len(cell) == 1 and cell.isascii()


def _pairs(rows: list[tuple[int, str, list[str]]]) -> tuple[Question, ...]:
    header = rows.pop(0)[2] if all(_number(cell) is None for cell in rows[0][2][2:]) else []
    first = rows[0][2]
    # Data frames are saved with a row number in front, and WordSim with a letter for the relation.
    start = int(len(first) > 3 and all(r[0].isdigit() or _is_code(r[0]) for _, _, r in rows))
    header = [""] * (len(first) - len(header)) + header
    numeric = [n for n in range(start + 2, len(first)) if _number(first[n]) is not None]
    if not numeric:
        raise W2VError(f"line {rows[0][0]:,} is not two words and a rating")
    column = next((n for n in numeric if header[n].lower().startswith(_RATING_NAMES)), numeric[0])
    questions = []
    for number, section, row in rows:
        rating = _number(row[column]) if column < len(row) else None
        if rating is None and row != header:
            raise W2VError(f"line {number:,} is not two words and a rating")
        if rating is not None:
            questions.append(Question(section, tuple(row[start : start + 2]), rating))
    return tuple(questions)
