"""Opening a PDF, for an agent's knowledge and for a newsletter alike."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

NO_TEXT = "it has no text. A scan needs OCR first"
_pdfium_lock = threading.Lock()  # PDFium is not safe from several threads.


@contextmanager
def open_pdf(content: bytes) -> Iterator[Any]:
    """The pypdfium2 document. A ValueError says why it cannot be read."""
    import pypdfium2  # noqa: PLC0415  PDFium is slow to import.

    try:
        with _pdfium_lock, pypdfium2.PdfDocument(content) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise ValueError("it is encrypted, and needs a password") from None
        raise ValueError("it is damaged, or not a PDF") from None
