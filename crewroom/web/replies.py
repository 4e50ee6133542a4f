"""Reading a response, within the limits on its type and size."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field

import httpx

from crewroom.errors import FetchError
from crewroom.text import decode

MAX_BYTES = 5_000_000
TOO_LARGE = f"larger than the limit of {MAX_BYTES // 1_000_000} MB"
_TEXT_TYPES = ("html", "xml", "json", "text/plain", "opml", "rss", "atom")


@dataclass(frozen=True)
class Reply:
    """A successful response, or a redirect."""

    url: str
    body: bytes
    charset: str | None = None
    redirect: httpx.URL | None = None
    headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return decode(self.body, self.charset)


async def read_reply(url: httpx.URL, response: httpx.Response, any_type: bool) -> Reply:
    """The reply from `url`. An error status is a FetchError, and so is a body that is not text, unless `any_type`."""
    if response.has_redirect_location:
        return Reply(str(url), b"", redirect=url.join(response.headers["location"]))

    status = response.status_code
    media_type = response.headers.get("content-type", "").split(";")[0].strip().lower()
    is_text = not media_type or any(part in media_type for part in _TEXT_TYPES)
    if response.is_success and not (is_text or any_type):
        raise FetchError(f"not a page or feed but {media_type[:60]}", status)

    body = await _read_body(response)
    if not response.is_success:
        raise FetchError(f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip(), status, body)
    return Reply(str(url), body, response.charset_encoding, headers=response.headers)


async def _read_body(response: httpx.Response) -> bytes:
    """The body, up to the size limit. It is inflated here because httpx would inflate a whole chunk, however large."""
    compression = response.headers.get("content-encoding", "").lower()
    if compression in ("br", "zstd"):
        raise FetchError(f"compressed with {compression}, which was not asked for", response.status_code)
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32) if compression in ("gzip", "x-gzip", "deflate") else None

    body = bytearray()
    async for chunk in response.aiter_raw():
        body += inflater.decompress(chunk, MAX_BYTES + 1 - len(body)) if inflater else chunk
        if len(body) > MAX_BYTES:
            raise FetchError(TOO_LARGE, response.status_code)
        if inflater and inflater.eof:
            break
    return bytes(body)
