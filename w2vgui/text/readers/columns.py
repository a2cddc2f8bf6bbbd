"""Finding a table's header and its text column, and making a document of each row."""

import re
from collections import Counter

from w2vgui.errors import W2VError
from w2vgui.i18n import tr
from w2vgui.text.document import Document, as_utf8
from w2vgui.text.readers.reading import Reading
from w2vgui.text.segmenters import UNSPACED

Row = tuple[int, list[str]]  # The row's number in the file, and its cells.

_TEXT_NAMES = {"text", "texts", "body", "content", "fulltext", "full_text", "full text"}
_NAME_WORDS = 6  # A longer cell is not a column's name.
_DOMINANCE = 3  # The text column has this many times the words of any other.
_SAMPLE_ROWS = 2000
_DATE = re.compile(r"(?<!\d)(1[4-9]\d\d|20\d\d)(?!\d)")


def _word_count(cell: str) -> float:
    sample = cell[:2000]
    words = sum(any(map(str.isalpha, part)) for part in sample.split())
    unspaced = 0 if sample.isascii() else len(UNSPACED.findall(sample)) / 2
    return (words + unspaced) * len(cell) / max(len(sample), 1)


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _same(first: str, second: str) -> bool:
    return first.strip().casefold() == second.strip().casefold()


def _names_the_text(cells: list[str], others: list[Row], known: set[str]) -> bool:
    """Whether a row is a header by a name such as “text”, which is a common value too."""
    if any(cell.strip().isdigit() for cell in cells):
        return False
    return any(
        cell.strip().casefold() in known
        and not any(row != cells and row[column : column + 1] == [cell] for _, row in others)
        for column, cell in enumerate(cells)
    )


def split_header(rows: list[Row], reading: Reading) -> tuple[list[str], list[Row]]:
    """The column names, made up if the table has none, and the rows below them."""
    rows = [row for row in rows if _filled(row[1])]
    if not rows:
        return [], []
    top = rows[:50]
    usual = Counter(_filled(cells) for _, cells in reversed(top)).most_common(1)[0][0]
    known = {*_TEXT_NAMES, (reading.text_column or "text").strip().casefold()}
    # Titles and notes above the header fill fewer cells than the table does.
    start = next(index for index, (_, cells) in enumerate(top) if _filled(cells) >= min(usual, 2))
    for index, (_, cells) in enumerate(top[:10]):
        if _names_the_text(cells, top, known) and _filled(cells) >= min(usual, 2):
            start = index
            break
    else:
        start = next(
            (i for i in range(start, min(len(top), 10)) if _filled(top[i][1]) >= usual - 1), start
        )
    cells = rows[start][1]
    if max(map(_word_count, cells)) > _NAME_WORDS and not any(
        c.strip().casefold() in known for c in cells
    ):
        width = max(len(cells) for _, cells in rows)
        return [f"column {number}" for number in range(1, width + 1)], rows
    if start:
        reading.notes.append(tr("The header was found on row {row}.", row=rows[start][0]))
    header: list[str] = []
    for number, cell in enumerate(cells, 1):
        name = " ".join(cell.split()) or f"column {number}"
        header.append(f"{name} {number}" if name in header else name)
    # Tables that were pasted together repeat the header.
    return header, [row for row in rows[start + 1 :] if row[1] != cells]


def _text_column(reading: Reading, header: list[str], rows: list[Row]) -> int:
    listed = ", ".join(f"“{name}”" for name in header)
    if asked := reading.text_column:
        for index, name in enumerate(header):
            if _same(name, asked):
                return index
        if reading.column_is_required:
            raise W2VError(
                tr(
                    "It has no column “{name}”. Its columns are {columns}.",
                    name=asked,
                    columns=listed,
                )
            )
    sample = rows[:: len(rows) // _SAMPLE_ROWS + 1]
    words = [
        sum(_word_count(cells[index]) for _, cells in sample if index < len(cells))
        for index in range(len(header))
    ]
    longest = max(range(len(header)), key=words.__getitem__)
    rivals = [i for i, count in enumerate(words) if count * _DOMINANCE > words[longest]]
    named = [i for i in rivals if header[i].casefold() in _TEXT_NAMES]
    if not words[longest]:
        raise W2VError(tr("None of its columns holds text. They are {columns}.", columns=listed))
    if len(named) == 1 or len(rivals) == 1:
        return (named or rivals)[0]
    raise W2VError(tr("Its text column is not obvious. Choose one of {columns}.", columns=listed))


def table_documents(
    reading: Reading, name: str, header: list[str], rows: list[Row], delimiter: str = " "
) -> list[Document]:
    if not rows or not header:
        raise W2VError(tr("It has no rows of data."))
    reading.columns = tuple(dict.fromkeys([*reading.columns, *header]))
    column = _text_column(reading, header, rows)
    if reading.text_column and not _same(reading.text_column, header[column]):
        reading.notes.append(
            tr(
                "It has no column “{asked}”, so “{name}” was read.",
                asked=reading.text_column,
                name=header[column],
            )
        )
    elif len(header[column].split()) > 2 and not reading.text_column:
        reading.notes.append(
            tr("“{name}” was taken for a column's name, not for text.", name=header[column])
        )
    reading.text_column = header[column]
    documents: list[Document] = []
    for number, cells in rows:
        if len(documents) % 1000 == 0:
            reading.monitor.checkpoint()
        if _filled(cells[len(header) :]):
            if column < len(header) - 1:
                raise W2VError(
                    tr(
                        "Row {row:,} has more cells than the header. "
                        "Put quotation marks around text that contains “{delimiter}”.",
                        row=number,
                        delimiter=delimiter,
                    )
                )
            cells = [*cells[:column], f"{delimiter} ".join(cells[column:])]
        fields = {key: cell.strip() for key, cell in zip(header, cells, strict=False)}
        if text := fields.pop(header[column], ""):
            metadata = with_year({key: value for key, value in fields.items() if value})
            title = tr("{name}, row {row}", name=name, row=number)
            documents.append(Document(title, as_utf8(text), reading.metadata | metadata))
    return documents


def with_year(fields: dict[str, str]) -> dict[str, str]:
    """Name a Year column as file names' years are named, or take the year from a date."""
    fields = {"year" if _same(key, "year") else key: value for key, value in fields.items()}
    date = next((value for key, value in fields.items() if _same(key, "date")), "")
    year = _DATE.search(date)
    return {"year": year[1]} | fields if year else fields
