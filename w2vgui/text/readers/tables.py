"""CSV, TSV, xlsx and JSON Lines, as rows of text."""

import csv
import datetime
import io
import itertools
import json
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import Any

import regex

from w2vgui.errors import W2VError
from w2vgui.i18n import sentences, tr, tr_count
from w2vgui.text.document import Document
from w2vgui.text.readers.columns import Row, split_header, table_documents
from w2vgui.text.readers.packages import open_package
from w2vgui.text.readers.reading import Reading

_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?\n', re.IGNORECASE)
_STRICT = b"http://purl.oclc.org/ooxml/"
_STRICT_NAMESPACE = re.compile(re.escape(_STRICT) + rb"(\w+)/")
_USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/"
_SAMPLE_ROWS = 200
_NO_DELIMITER = "\x1f"


def read_delimited(reading: Reading) -> list[Document]:
    rows, delimiter = delimited_rows(reading)
    return table_documents(reading, reading.name, *split_header(rows, reading), delimiter)


def delimited_rows(reading: Reading) -> tuple[list[Row], str]:
    csv.field_size_limit(2**31 - 1)
    text = reading.text()
    hint = _EXCEL_HINT.match(text)
    text = text[hint.end() :] if hint else text
    delimiter = hint[1] if hint else _choose_delimiter(text)
    quoting = csv.QUOTE_MINIMAL if _quotes_cells(text, delimiter) else csv.QUOTE_NONE
    return list(enumerate(_cells(text, delimiter, quoting=quoting), 1)), delimiter


def _cells(text: str, delimiter: str, **options: Any) -> Any:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, **options)


def _choose_delimiter(text: str) -> str:
    """The one that cuts most rows into the same number of cells.

    csv.Sniffer is misled by prose, and by a title above the header.
    """

    def evenness(delimiter: str) -> tuple[float, int]:
        rows = [row for row in itertools.islice(_cells(text, delimiter), _SAMPLE_ROWS) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, count = widths.most_common(1)[0] if widths else (1, 0)
        if rows and len(rows[0]) > 1 and widths.total() == len(rows):
            # Every row is cut, the header too. Extra cells are marks in unquoted text.
            return max(count / len(rows), 0.75) + 1, len(rows[0])
        lone_header = rows and len(rows[0]) == 1 and not any(map(_looks_like_names, rows[1:6]))
        return (0, 1) if lone_header else (count / max(len(rows), 1), width)

    best = max("\t;,|", key=evenness)
    # A single column has no delimiter; any comma in it belongs to the text.
    return best if evenness(best)[0] >= 0.5 else _NO_DELIMITER


def _looks_like_names(cells: list[str]) -> bool:
    return len(cells) > 1 and all(len(cell.split()) <= 3 for cell in cells)


def _quotes_cells(text: str, delimiter: str) -> bool:
    """Whether quotation marks enclose cells. With tabs or one column, they are often text."""
    edge = regex.escape(delimiter)
    quoted = rf'"(?<=(?:^|{edge}) *")[^"]*+(?:""[^"]*+)*+(?P<closed>"(?={edge}|$))?'
    joins_lines = False
    for cell in regex.finditer(quoted, text, regex.MULTILINE):
        has_lines = "\n" in cell[0]
        joins_lines |= has_lines
        if cell["closed"]:
            continue
        if delimiter in ("\t", _NO_DELIMITER):
            return False
        if has_lines or cell.end() == len(text):
            line = text.count("\n", 0, cell.start()) + 1
            raise W2VError(tr("A quotation mark on line {line:,} is never closed.", line=line))
    if delimiter == "\t" and joins_lines:
        # If every line is a whole row, the marks that seem to join them are text.
        return len({line.count("\t") for line in text.split("\n") if line}) > 1
    return True


def sheet_rows(reading: Reading) -> dict[str, list[Row]]:
    """Of each sheet of a workbook, by its title."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    workbook = openpyxl.load_workbook(_in_usual_dialect(reading), read_only=True, data_only=True)
    sheets: dict[str, list[Row]] = {}
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()  # Some programs declare a wrong size.
        rows = sheets[sheet.title] = []
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            reading.monitor.checkpoint()
            rows.append(
                (number, [_as_text(unescape(v) if isinstance(v, str) else v) for v in values])
            )
    return sheets


def read_xlsx(reading: Reading) -> list[Document]:
    sheets: list[tuple[str, str, list[Document]]] = []
    problems, asked, workbook = [], reading.text_column, sheet_rows(reading)
    for title, rows in workbook.items():
        if not any(any(cells) for _, cells in rows):
            continue
        several = len(workbook) > 1
        name = f"{reading.name}, {title}" if several else reading.name
        reading.text_column = asked
        try:
            found = table_documents(reading, name, *split_header(rows, reading))
            sheets.append((title, reading.text_column or "", found))
        except W2VError as error:
            problems += [_left_out(title), str(error)] if several else [str(error)]
    if not sheets:
        raise W2VError(sentences(*problems) or tr("It is empty."))
    # Sheets that lack the main sheet's text column are notes about the data, as a rule.
    main = max(sheets, key=lambda sheet: sum(len(found.text) for found in sheet[2]))[1]
    reading.text_column = main
    documents = [found for _, column, some in sheets if column == main for found in some]
    for title, column, _ in sheets:
        if column != main:
            problems += [_left_out(title), tr("Its text is not under “{name}”.", name=main)]
    reading.notes += problems
    return documents


def _in_usual_dialect(reading: Reading) -> io.BytesIO:
    """Strict OOXML differs in its namespaces, which openpyxl does not know."""
    package = open_package(reading)
    if not any(_STRICT in package.read(n) for n in package.namelist() if n.endswith(".rels")):
        return io.BytesIO(reading.content)
    usual = io.BytesIO()
    with zipfile.ZipFile(usual, "w") as copy:
        for name in dict.fromkeys(package.namelist()):
            copy.writestr(name, _STRICT_NAMESPACE.sub(_USUAL_NAMESPACE, package.read(name)))
    return usual


def _left_out(sheet: str) -> str:
    return tr("The sheet “{name}” was left out.", name=sheet)


def read_json(reading: Reading) -> list[Document]:
    """JSON Lines, or one JSON value that holds the same records."""
    try:
        header, rows = _json_table(reading)
    except RecursionError:
        raise W2VError(tr("Its values are nested too deeply to be records.")) from None
    return table_documents(reading, reading.name, header, rows)


def _json_table(reading: Reading) -> tuple[list[str], list[Row]]:
    text, bad_lines = reading.text(), list[int]()
    try:
        whole = json.loads(text, parse_int=str)
        records = list(enumerate(_records_in(whole), 1))
    except json.JSONDecodeError as error:
        records = list(_json_lines(text, bad_lines))
        if len(bad_lines) > len(records):  # Then it was meant as one value.
            line = max(error.lineno, bad_lines[0])
            raise W2VError(tr("Line {line:,} is not valid JSON.", line=line)) from error
    if bad_lines:
        problem = tr("Line {line:,} is not valid JSON.", line=bad_lines[0])
        left_out = tr_count(
            "{count:,} such line was left out.",
            "{count:,} such lines were left out.",
            len(bad_lines),
        )
        reading.notes += [problem, left_out]
    flat = [(number, dict(_fields(record))) for number, record in records]
    header = list(dict.fromkeys(key for _, record in flat for key in record))
    rows = [(number, [record.get(key, "") for key in header]) for number, record in flat]
    return header, rows


def _records_in(whole: Any) -> list[Any]:
    """A list as it is, a list inside a wrapper, or a data frame saved by columns or by rows."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    parts = list(whole.values())
    lists = [part for part in parts if isinstance(part, list) and part]
    if tables := [part for part in lists if all(isinstance(item, dict) for item in part)]:
        return max(tables, key=lambda table: len(str(table)))
    if parts and len(lists) == len(parts) and len(set(map(len, lists))) == 1:
        return [dict(zip(whole, row, strict=True)) for row in zip(*lists, strict=True)]
    if parts and all(isinstance(part, dict) and part.keys() == parts[0].keys() for part in parts):
        is_by_columns = all(map(str.isdigit, parts[0]))
        return (
            [{name: whole[name][n] for name in whole} for n in parts[0]] if is_by_columns else parts
        )
    return [whole]


def _json_lines(text: str, bad_lines: list[int]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield number, json.loads(line.strip().rstrip(","), strict=False, parse_int=str)
        except ValueError:
            bad_lines.append(number)


def _fields(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _fields(inner, f"{name}.{key}" if name else key)
    elif isinstance(value, list):
        yield name or "text", " ".join(text for item in value for _, text in _fields(item))
    else:
        yield name or "text", _as_text(value)


def _as_text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return "" if value is None else str(value).encode(errors="replace").decode()
