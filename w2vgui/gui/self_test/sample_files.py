"""The same lines of text, in each format that needs a library of its own to be read."""

import csv
import html
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtGui import QPainter, QPdfWriter


def _csv(path: Path, lines: Sequence[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(lines)])


def _xlsx(path: Path, lines: Sequence[str]) -> None:
    import openpyxl

    book = openpyxl.Workbook()
    for row in [("id", "text"), *enumerate(lines)]:
        book.active.append(row)
    book.save(path)


def _docx(path: Path, lines: Sequence[str]) -> None:
    import docx

    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    document.save(str(path))


def _pdf(path: Path, lines: Sequence[str]) -> None:
    pdf = QPdfWriter(str(path))
    with QPainter(pdf) as painter:
        for number, line in enumerate(lines, 1):
            painter.drawText(0, 400 * number, line)


def _text(whole: str, form: Callable[[str], str]) -> Callable[[Path, Sequence[str]], object]:
    return lambda path, lines: path.write_text(whole.format("\n".join(map(form, lines))), "utf-8")


WRITERS: dict[str, Callable[[Path, Sequence[str]], object]] = {
    ".md": _text("{}", "- {}".format),
    ".html": _text("<body>{}</body>", lambda line: f"<p>{html.escape(line)}</p>"),
    ".xml": _text("<text>{}</text>", lambda line: f"<p>{html.escape(line)}</p>"),
    ".jsonl": _text("{}", lambda line: json.dumps({"text": line})),
    ".csv": _csv,
    ".xlsx": _xlsx,
    ".docx": _docx,
    ".pdf": _pdf,
}
