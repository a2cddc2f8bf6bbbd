"""An EPUB book: its chapters in reading order, as one document."""

import posixpath
from urllib.parse import unquote

from w2vgui.errors import W2VError
from w2vgui.i18n import tr
from w2vgui.text.document import Document
from w2vgui.text.readers.layout import PARAGRAPH
from w2vgui.text.readers.packages import open_package, read_part
from w2vgui.text.readers.reading import Reading
from w2vgui.text.readers.web import html_text
from w2vgui.text.readers.xml_tree import all_named, parse_xml

_ENCRYPTION = "META-INF/encryption.xml"


def read_epub(reading: Reading) -> list[Document]:
    package = open_package(reading)
    container = parse_xml(read_part(package, "META-INF/container.xml"))
    index = next((r.get("full-path", "") for r in all_named(container, "rootfile")), "content.opf")
    contents = parse_xml(read_part(package, index))
    pages = {
        item.get("id"): posixpath.join(posixpath.dirname(index), unquote(item.get("href", "")))
        for item in all_named(contents, "item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    order = dict.fromkeys(entry.get("idref") for entry in all_named(contents, "itemref"))
    names = [posixpath.normpath(pages[key]) for key in order if key in pages]
    # Books without any protection list their fonts here too.
    if _ENCRYPTION in package.namelist():
        locked = all_named(parse_xml(package.read(_ENCRYPTION)), "cipherreference")
        if any(unquote(entry.get("URI", "")) in names for entry in locked):
            raise W2VError(tr("It is copy-protected (DRM)."))
    chapters = []
    for name in names:
        chapter = Reading(name, read_part(package, name), {}, reading.monitor, reading.encoding)
        chapters.append(html_text(chapter.utf8()))
        reading.notes += [note for note in chapter.notes if note not in reading.notes]
    return reading.as_document(PARAGRAPH.join(filter(None, chapters)))
