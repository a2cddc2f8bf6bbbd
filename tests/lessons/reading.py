"""Reading numbers and words back, as a student would."""

import contextlib
import re

import numpy as np
import pypdfium2


def numbers_in(text):
    found = re.findall(r"[-+]?\d+\.?\d*(?:e[-+]\d+)?", text.replace("−", "-"))
    return np.array(found, float)


def pdf_pages(path):
    with contextlib.closing(pypdfium2.PdfDocument(path)) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]
