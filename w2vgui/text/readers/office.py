"""Word documents and PDF."""

import io
import re
import threading
import zipfile

from w2vgui.errors import W2VError
from w2vgui.i18n import tr, tr_count
from w2vgui.text.compression import check_archive
from w2vgui.text.document import Document
from w2vgui.text.readers.reading import Reading

_PDFIUM = threading.Lock()  # PDFium must not be entered from two threads.
_OLD_OFFICE_MAGIC = b"\xd0\xcf\x11\xe0"
# PDFium marks a hyphen that only splits a word between lines.
_SPLIT_WORD = re.compile(r"[\x02\ufffe](?:\r\n)?")
_WRAP_IN_CJK = re.compile(r"(?<=[\u3040-\u9fff])\r\n(?=[\u3040-\u9fff])")
_WRAP = re.compile(r"(?<![.!?:。！？])\r\n")


def office_file(reading: Reading) -> io.BytesIO:
    """docx and xlsx files are zip archives, and get the same limit."""
    if reading.content.startswith(_OLD_OFFICE_MAGIC):
        raise W2VError(tr("It is protected by a password, or in an older Office format."))
    file = io.BytesIO(reading.content)
    check_archive(zipfile.ZipFile(file), len(reading.content))
    return file


def read_docx(reading: Reading) -> list[Document]:
    import docx

    body = docx.Document(office_file(reading)).element.body
    # Text boxes are stored twice, the second time as a "Fallback" for old versions of Word.
    runs = body.xpath(".//w:r[not(ancestor::*[local-name() = 'Fallback' or self::w:moveFrom])]")
    paragraphs: dict[object, list[str]] = {}
    for run in runs:
        paragraphs.setdefault(next(run.iterancestors("{*}p"), None), []).append(run.text)
    return reading.as_document("\n\n".join("".join(parts) for parts in paragraphs.values()))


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
    # A line break in a PDF is layout, unless a sentence ends there.
    text = _WRAP_IN_CJK.sub("", _SPLIT_WORD.sub("", "\r\n".join(pages)))
    return reading.as_document(_WRAP.sub(" ", text))
