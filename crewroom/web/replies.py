"""Reading a response, within the limits on its type and size."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field

import httpx

from crewroom.errors import FetchError
from crewroom.text import decode_page

MAX_BYTES = 5_000_000
MAX_FILE_BYTES = 20_000_000  # Of a PDF or a mail.
_TEXT_TYPES = ("html", "xml", "json", "text/plain", "opml", "rss", "atom", "markdown", "text/csv", "rfc822")
_PDF_TYPES = ("pdf", "octet-stream", "download")  # Servers call a PDF by any of these.
_PDF_MARK = b"%PDF-"
_PDF_MARK_WITHIN = 1024


@dataclass(frozen=True)
class Reply:
    """A successful response, or a redirect."""

    url: str
    body: bytes
    charset: str | None = None
    redirect: httpx.URL | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    status: int = 200

    @property
    def text(self) -> str:
        return decode_page(self.body, self.charset)


def is_pdf(body: bytes | bytearray) -> bool:
    """Whether the bytes start as a PDF does. Some have a few stray bytes first, but a page has a tag."""
    before, mark, _rest = body[:_PDF_MARK_WITHIN].partition(_PDF_MARK)
    return bool(mark) and b"<" not in before and b":" not in before


def too_large(limit: int) -> str:
    return f"larger than the limit of {limit // 1_000_000} MB"


async def read_reply(url: httpx.URL, response: httpx.Response, any_type: bool) -> Reply:
    """The reply from `url`. An error status is a FetchError, as is, unless `any_type`, all but text and PDF."""
    if response.has_redirect_location:
        return Reply(str(url), b"", redirect=url.join(response.headers["location"]), status=response.status_code)

    status = response.status_code
    media_type = response.headers.get("content-type", "").split(";")[0].strip().lower()
    is_text = not media_type or any(part in media_type for part in _TEXT_TYPES)
    must_be_pdf = response.is_success and not (is_text or any_type)
    wrong_type = FetchError(f"not a page, feed or PDF but {media_type[:60]}", status)
    if must_be_pdf and not any(part in media_type for part in _PDF_TYPES):
        raise wrong_type

    body = await _read_body(response, must_be_pdf)
    if must_be_pdf and not is_pdf(body):
        raise FetchError("it is called a PDF, but is none", status) if "pdf" in media_type else wrong_type
    if not response.is_success:
        raise FetchError(
            f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip(), status, body, response.headers
        )
    return Reply(str(url), body, response.charset_encoding, headers=response.headers, status=status)


async def _read_body(response: httpx.Response, must_be_pdf: bool) -> bytes:
    """The body, up to the size limit. It is inflated here because httpx would inflate a whole chunk, however large."""
    compression = response.headers.get("content-encoding", "").lower()
    if compression in ("br", "zstd"):
        raise FetchError(f"compressed with {compression}, which was not asked for", response.status_code)
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32) if compression in ("gzip", "x-gzip", "deflate") else None

    body = bytearray()
    async for chunk in response.aiter_raw():
        body += inflater.decompress(chunk, MAX_FILE_BYTES + 1 - len(body)) if inflater else chunk
        if must_be_pdf and len(body) > _PDF_MARK_WITHIN and not is_pdf(body):
            break
        limit = MAX_FILE_BYTES if is_pdf(body) else MAX_BYTES
        if len(body) > limit:
            raise FetchError(too_large(limit), response.status_code)
        if inflater and inflater.eof:
            break
    return bytes(body)
