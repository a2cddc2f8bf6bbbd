"""XML, with what TEI says of words: one reading of each, whole across lines and tags."""

import re
from xml.etree.ElementTree import Element

from w2vgui.i18n import tr_count
from w2vgui.text.document import Document
from w2vgui.text.hyphens import without_line_end_hyphens
from w2vgui.text.readers.layout import PARAGRAPH, one_line, superscript, tidy
from w2vgui.text.readers.reading import Reading
from w2vgui.text.readers.xml_tree import UNKNOWN_ENTITY, name_of, parse_xml, walk

_LEFT_OUT = {"teiheader", "fw", "del", "gap", "surplus", "figdesc", "binaryobject"}
_PARAGRAPHS = {"p", "para", "br", "note", "l", "s", "head", "item", "title", "speaker", "cell"}
_IN_WORDS = set(
    "hi emph choice corr sic reg orig expan abbr ex am add del subst unclear supplied surplus "
    f"gap g damage app lem rdg {UNKNOWN_ENTITY}".split()
)
_TAGGED_WORDS = {"w", "pc"}
# The readings that an editor may offer side by side, the preferred first.
_READINGS = ("corr", "reg", "expan", "lem", "sic", "orig", "abbr", "unclear", "seg", "rdg")
# Stand-ins until the text on both sides is known. XML can hold none of these characters.
_LINE, _PAGE, _NO_BREAK = "\x01", "\x02", "\x03"
_BREAKS = re.compile(f"([{_LINE}-{_NO_BREAK}][ {_LINE}-{_NO_BREAK}]*)")
_HYPHENS = "-‐⸗¬\u00ad"
_ENTITIES_NAMED = 3


def read_xml(reading: Reading) -> list[Document]:
    root = parse_xml(reading.utf8().lstrip(), "utf-8")
    parts: list[str] = []
    unknown: list[str] = []
    # For each open element: what parts it from its neighbours, if it holds text, how many children.
    opened = [(PARAGRAPH, False, 1)]
    for element, starts in walk(root, _is_left_out):
        if not starts:
            parts += (opened.pop()[0], one_line(element.tail or ""))
            continue
        name = name_of(element)
        if name in ("choice", "app", "subst"):
            _keep_one_reading(element)
        elif name == UNKNOWN_ENTITY:
            unknown.append(element.get("name", ""))
        separator = _separator(element, name, *opened[-1])
        if separator == PARAGRAPH:
            reading.monitor.checkpoint()
        opened.append((separator, _holds_text(element), len(element)))
        parts += (separator, _own_text(element, name))
    if unknown:
        reading.notes.append(
            tr_count(
                "{count:,} entity is defined outside the file, and was left out: {names}.",
                "{count:,} entities are defined outside the file, and were left out: {names}.",
                len(unknown),
                names=", ".join(list(dict.fromkeys(unknown))[:_ENTITIES_NAMED]),
            )
        )
    return reading.as_document(tidy(_with_breaks_resolved("".join(parts))))


def _is_left_out(element: Element) -> bool:
    return name_of(element) in _LEFT_OUT


def _holds_text(element: Element) -> bool:
    if element.text and not element.text.isspace():
        return True
    return any(child.tail and not child.tail.isspace() for child in element)


def _own_text(element: Element, name: str) -> str:
    text = element.text or ""
    if name == "g" and "EOL" in element.get("ref", ""):
        return _NO_BREAK
    if name in _LEFT_OUT:
        return ""
    if name in ("pre", "code"):
        return text
    is_raised = name == "sup" or (name == "hi" and "sup" in element.get("rend", ""))
    return one_line(superscript(text) if is_raised else text)


def _keep_one_reading(element: Element) -> None:
    readings = [child for child in element if name_of(child) in _READINGS]
    if _holds_text(element) or not (readings or name_of(element) == "subst"):
        return  # Not TEI's use of the tag.
    if readings:
        element[:] = [min(readings, key=lambda child: _READINGS.index(name_of(child)))]
    element.text = None
    for child in element:
        child.tail = None


def _separator(
    element: Element, name: str, parents: str, is_among_text: bool, siblings: int
) -> str:
    """XML does not say which tags are inline: those are that stand among text, and TEI's own."""
    if name in ("lb", "pb", "cb", "fw"):
        stated = {"no": _NO_BREAK, "yes": " "}.get(element.get("break", ""))
        return stated or (_PAGE if name == "pb" else _LINE)
    if name in _TAGGED_WORDS:
        return " "
    if name in _PARAGRAPHS:
        return PARAGRAPH
    if is_among_text or name in _IN_WORDS:
        return ""
    if parents != PARAGRAPH:  # As a forename and a surname inside a name.
        return " " * (siblings > 1)
    return PARAGRAPH


def _with_breaks_resolved(text: str) -> str:
    parts = _BREAKS.split(text)
    for at in range(1, len(parts), 2):
        before, marks = parts[at - 1].rstrip(" "), parts[at]
        has_hyphen = before.endswith(tuple(_HYPHENS))
        if _NO_BREAK in marks:
            parts[at - 1 : at + 1] = before[:-1] if has_hyphen else before, ""
        elif has_hyphen:
            parts[at - 1 : at + 1] = before, "\n"
        else:
            parts[at - 1 : at + 1] = before, " " * (before != parts[at - 1] or marks != _PAGE)
    if len(parts) == 1:
        return text
    return re.sub(f"([{_HYPHENS}])\n(?!\n)", r"\1 ", without_line_end_hyphens("".join(parts)))
