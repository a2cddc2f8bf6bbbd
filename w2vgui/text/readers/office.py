"""The body of a word processor's document: .docx, ODT and RTF."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from w2vgui.errors import W2VError
from w2vgui.i18n import tr
from w2vgui.text.document import Document
from w2vgui.text.readers.layout import PARAGRAPH, one_line, superscript
from w2vgui.text.readers.packages import open_package, read_part
from w2vgui.text.readers.reading import Reading
from w2vgui.text.readers.xml_tree import all_named, attribute, name_of, parse_xml, walk

# Text boxes are stored twice, the second time as a fallback for old versions of Word.
_LEFT_OUT_OF_DOCX = {"fallback", "movefrom", "del", "rt", "omath", "ppr", "rpr", "sdtpr"}
_DOCX_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "nobreakhyphen": "-"}
_LEFT_OUT_OF_ODT = {
    "tracked-changes", "annotation", "note", "ruby-text", "binary-data", "title", "desc", "object",
}  # fmt: skip
_ODT_SIGNS = {"s": " ", "tab": "\t", "line-break": "\n"}
# RTF ignores line breaks, and striprtf is very slow on one long line of fonts.
_FONT = re.compile(r"(?<!\\)(?=\\f\d)")


def read_docx(reading: Reading) -> list[Document]:
    """By the tags' local names, which the strict and the usual dialect share."""
    package = open_package(reading)
    relations = parse_xml(read_part(package, "_rels/.rels"))
    targets = [r.get("Target") for r in relations if r.get("Type", "").endswith("/officeDocument")]
    root = parse_xml(read_part(package, ((targets and targets[0]) or "word/").lstrip("/")))
    for run in all_named(root, "r"):
        if any(attribute(style, "val") == "superscript" for part in run[:1] for style in part):
            for text in all_named(run, "t"):
                text.text = superscript(text.text or "")

    def text_at(element: Element, starts: bool) -> str:
        name = name_of(element)
        return (
            "" if not starts else element.text or "" if name == "t" else _DOCX_SIGNS.get(name, "")
        )

    return reading.as_document(_paragraphs(root, _LEFT_OUT_OF_DOCX, text_at, reading))


def read_odt(reading: Reading) -> list[Document]:
    package = open_package(reading)
    if b"encryption-data" in read_part(package, "META-INF/manifest.xml"):
        raise W2VError(tr("It is protected by a password."))
    root = parse_xml(read_part(package, "content.xml"))
    raised = {
        attribute(style, "name")
        for style in all_named(root, "style")
        if any(attribute(part, "text-position").startswith("super") for part in style)
    }

    def text_at(element: Element, starts: bool) -> str:
        name, text = name_of(element), one_line((element.text if starts else element.tail) or "")
        if not starts:
            return text
        if raised and attribute(element, "style-name") in raised:
            return superscript(text)
        return "" if name in _LEFT_OUT_OF_ODT else _ODT_SIGNS.get(name, text)

    return reading.as_document(_paragraphs(root, _LEFT_OUT_OF_ODT, text_at, reading))


def _paragraphs(
    root: Element, left_out: set[str], text_at: Callable[[Element, bool], str], reading: Reading
) -> str:
    """A paragraph inside another, as in a text box, follows it rather than cutting it."""
    paragraphs: list[list[str]] = []
    opened: list[list[str]] = [[]]
    for element, starts in walk(root, lambda element: name_of(element) in left_out):
        if name_of(element) in ("p", "h"):
            if starts:
                reading.monitor.checkpoint()
                opened.append([])
                paragraphs.append(opened[-1])
            else:
                opened.pop()
        opened[-1].append(text_at(element, starts))
    return PARAGRAPH.join(filter(None, map("".join, paragraphs)))


def read_rtf(reading: Reading) -> list[Document]:
    from striprtf.striprtf import rtf_to_text

    # Under its own name, a link's address would be added to the text.
    source = reading.text().replace("\\fldinst", "\\fldtype")
    if not source.lstrip().startswith("{\\rtf"):
        raise W2VError(tr("It is damaged, or not RTF."))
    text = rtf_to_text(_FONT.sub("\n", source), errors="replace")
    # RTF writes the rarer characters as two halves.
    return reading.as_document(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
