"""HTML, Markdown and XML: the text without the tags, one paragraph to a line."""

import re
from collections.abc import Callable
from typing import Any

from w2vgui.errors import W2VError
from w2vgui.i18n import tr
from w2vgui.text.document import Document
from w2vgui.text.readers.reading import Reading

_HIDDEN_HTML = {"head", "script", "style", "template", "noscript", "svg", "rt"}
_INLINE_HTML = set(
    "a abbr b bdi bdo big cite code data del dfn em font i ins kbd label mark nobr q ruby s samp "  # noqa: SIM905
    "small span strike strong sub sup time tt u var wbr".split()
)
_BLOCK_XML = {"p", "para", "br", "note", "l", "s", "head", "item", "title", "speaker", "cell"}
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n|[ \t-].*\n|\n)*?---\n")
_WHITESPACE = re.compile(r"[ \t\r\n]+")


def read_html(reading: Reading) -> list[Document]:
    return reading.as_document(_html_text(reading.utf8()))


def read_markdown(reading: Reading) -> list[Document]:
    from markdown_it import MarkdownIt

    # Lines stay lines, as they do in plain text.
    renderer = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    html = renderer.render(_FRONT_MATTER.sub("", reading.text()))
    return reading.as_document(_html_text(html.encode()))


def read_xml(reading: Reading) -> list[Document]:
    from lxml import etree

    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities="internal", remove_comments=True, remove_pis=True,
        huge_tree=True,
    )  # fmt: skip
    try:
        root = etree.fromstring(reading.utf8().lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise W2VError(tr("It is not well-formed XML ({detail}).", detail=error.msg)) from error
    # XML does not say which tags are inline: those are that stand among text, and tagged words.
    mixed = {
        element
        for element in root.iter()
        if any((text or "").strip() for text in [element.text, *(c.tail for c in element)])
    }

    def separator(element: Any) -> str:
        name = _tag(element)
        if name in ("w", "pc") or (name == "lb" and element.get("break") != "no"):
            return " "
        return "" if element.getparent() in mixed and name not in _BLOCK_XML else "\n\n"

    return reading.as_document(_flatten(root, {"teiheader"}, separator))


def _html_text(html: bytes) -> str:
    from lxml import etree

    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(html, parser) if html.strip() else None

    def separator(element: Any) -> str:
        name = _tag(element)
        return "" if name in _INLINE_HTML else "\n" if name == "br" else "\n\n"

    return "" if root is None else _flatten(root, _HIDDEN_HTML, separator)


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2].lower()


def _flatten(root: Any, hidden: set[str], separator: Callable[[Any], str]) -> str:
    from lxml import etree

    parts: list[str] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if _tag(element) in hidden:
            text = element.tail if event == "end" else walk.skip_subtree()
        else:
            text = element.text if event == "start" else element.tail
            if event == "start" or _tag(element) != "br":
                parts.append(separator(element))
        keeps_lines = event == "start" and _tag(element) in ("pre", "code")
        parts.append((text or "") if keeps_lines else _WHITESPACE.sub(" ", text or ""))
    lines = "\n".join(line.strip(" ") for line in "".join(parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()
