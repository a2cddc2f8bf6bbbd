"""CoNLL-U: a line for each sentence, without the annotation."""

import re

from w2vgui.errors import W2VError
from w2vgui.i18n import tr
from w2vgui.text.document import Document
from w2vgui.text.readers.reading import Reading

SIGNATURE = re.compile(rb"(?:#.*\n|\n)*+1(?:-\d+)?(?:\t[^\t\n]+){9}\n(?:1\.1|[12](?:-\d+)?)\t")
_TEXT = re.compile(r"#\s*text\s*=(.*)")
_NUMBER = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")


def read_conllu(reading: Reading) -> list[Document]:
    sentences: list[str] = []
    stated, forms, covered = "", list[str](), 0
    for line_number, line in enumerate([*reading.text().split("\n"), ""], 1):
        if not line.strip():
            reading.monitor.checkpoint()
            if forms:
                sentences.append(stated or "".join(forms).strip())
                stated, forms, covered = "", [], 0
        elif line.startswith("#"):
            stated = found[1].strip() if (found := _TEXT.match(line)) else stated
        else:
            cells = line.split("\t") if "\t" in line else line.split()
            if len(cells) < 2 or not (number := _NUMBER.fullmatch(cells[0].strip())):
                raise W2VError(
                    tr("Line {line:,} is not CoNLL-U: it lacks a word's number.", line=line_number)
                )
            # 3-4 is a written word whose parts follow, and 3.1 a word that is only understood.
            if number[2] != "." and not 0 < int(number[1]) <= covered:
                forms.append(cells[1] + " " * ("SpaceAfter=No" not in cells[-1]))
                covered = int(number[3] or 0)
    return reading.as_document("\n".join(sentences))
