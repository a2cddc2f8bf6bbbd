"""The text layer of a PDF."""

import re
import threading

from w2vgui.errors import W2VError
from w2vgui.i18n import tr, tr_count
from w2vgui.text.document import Document
from w2vgui.text.hyphens import without_line_end_hyphens
from w2vgui.text.readers.reading import Reading

_PDFIUM = threading.Lock()  # PDFium must not be entered from two threads.
# A hyphen that ends a line, as PDFium gives it: as a mark or, in some fonts, with a space after it.
_LAST_HYPHEN = re.compile(r"[\x02\ufffe]\n?|-(?<=[^\W\d].) (?=[^\W\d])")
_WRAP_IN_CJK = re.compile(r"(?<=[\u3040-\u9fff])\n(?=[\u3040-\u9fff])")
_WRAP = re.compile(r"(?<![.!?:。！？])\n")


def read_pdf(reading: Reading) -> list[Document]:
    import pypdfium2

    pages = []
    with _PDFIUM:
        try:
            pdf = pypdfium2.PdfDocument(reading.content)
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise W2VError(tr("It is protected by a password.")) from error
            raise W2VError(tr("It is damaged, or not a PDF.")) from error
        try:
            for page in pdf:
                reading.monitor.checkpoint()
                pages.append(page.get_textpage().get_text_range())
                page.close()
        finally:
            pdf.close()
    blank = sum(not page.strip() for page in pages)
    if blank == len(pages):
        raise W2VError(tr("It has no text layer. If it is a scan, run OCR on it first."))
    if blank:
        reading.notes.append(
            tr_count(
                "{count:,} of its {pages:,} pages has no text layer.",
                "{count:,} of its {pages:,} pages have no text layer.",
                blank,
                pages=len(pages),
            )
        )
    text = "\n".join(pages).replace("\r\n", "\n")
    text = without_line_end_hyphens(_LAST_HYPHEN.sub("-\n", text))
    # A line break in a PDF is layout, unless a sentence ends there.
    text = _WRAP_IN_CJK.sub("", text)
    return reading.as_document(_WRAP.sub(" ", text))
