"""The same lines of text, in each format that has a reader of its own."""

import csv
import html
import json
import zipfile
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


def _package(parts: dict[str, str], paragraph: str) -> Callable[[Path, Sequence[str]], None]:
    """The paragraphs go where a part has {}."""

    def write(path: Path, lines: Sequence[str]) -> None:
        body = "".join(paragraph.format(html.escape(line)) for line in lines)
        with zipfile.ZipFile(path, "w") as package:
            for name, content in parts.items():
                package.writestr(name, content.format(body))

    return write


_DOCX = {
    "_rels/.rels": '<Relationships><Relationship Type="/officeDocument" Target="text.xml"/>'
    "</Relationships>",
    "text.xml": "<document><body>{}</body></document>",
}
_ODT = {"META-INF/manifest.xml": "<manifest/>", "content.xml": "<body><text>{}</text></body>"}
_EPUB = {
    "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
    "book.opf": '<package><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>'
    '<itemref idref="a"/></package>',
    "a.xhtml": "<html><body>{}</body></html>",
}


def _rtf_paragraph(line: str) -> str:
    return "".join(sign if sign.isascii() else f"\\u{ord(sign)}?" for sign in line) + "\\par"


def _cue(line: str) -> str:
    return f"1\n00:00:01.000 --> 00:00:02.000\n{line}\n"


def _conllu_sentence(line: str) -> str:
    return "".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(line.split(), 1))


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
    ".docx": _package(_DOCX, "<p><r><t>{}</t></r></p>"),
    ".odt": _package(_ODT, "<p>{}</p>"),
    ".epub": _package(_EPUB, "<p>{}</p>"),
    ".rtf": _text("{{\\rtf1\\ansi {}}}", _rtf_paragraph),
    ".srt": _text("{}", _cue),
    ".vtt": _text("WEBVTT\n\n{}", _cue),
    ".conllu": _text("{}", _conllu_sentence),
    ".pdf": _pdf,
}
