"""Outlets' pictures for our own pages: downloaded through the guard, checked, scaled down and cached."""

import asyncio
import hashlib
import io
import secrets
import time
from contextlib import suppress
from pathlib import Path

from crewroom.errors import FetchError
from crewroom.settings import Settings
from crewroom.web.client import Web

MEDIA_TYPE = "image/webp"
_RASTER_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF")
_MAX_PIXELS = 25_000_000
_LARGEST_SIZE = (1200, 1200)
_KEPT_SECONDS = 14 * 86_400
_RETRY_SECONDS = 600


async def load_picture(url: str, settings: Settings) -> bytes:
    """The picture as WebP, or no bytes if it cannot be had. That is cached too, for a while."""
    path = settings.home / "pictures" / hashlib.sha256(url.encode(errors="replace")).hexdigest()
    with suppress(OSError):
        cached = path.read_bytes()
        if cached or _age(path) < _RETRY_SECONDS:
            return cached

    try:
        reply = await Web(settings).download_picture(url)
        picture = await asyncio.to_thread(_scaled_down, reply.body)
    except FetchError:
        picture = b""
    with suppress(OSError):  # The cache only saves work.
        _store(path, picture)
    return picture


def _scaled_down(data: bytes) -> bytes:
    """The pixels in a new file, so that nothing else in the outlet's file reaches a browser."""
    from PIL import Image, ImageOps  # noqa: PLC0415  Pillow is slow to import.

    scaled = io.BytesIO()
    try:
        with Image.open(io.BytesIO(data), formats=_RASTER_FORMATS) as image:
            if image.width * image.height > _MAX_PIXELS:
                return b""
            image.thumbnail(_LARGEST_SIZE)
            ImageOps.exif_transpose(image).convert("RGBA").save(scaled, "WEBP", quality=80)
    except Exception:  # Pillow's decoders raise errors of many kinds for a damaged file.
        return b""
    return scaled.getvalue()


def _store(path: Path, picture: bytes) -> None:
    """Write the file so that no reader finds half of it, and remove old ones."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(secrets.token_hex(8))
    temporary.write_bytes(picture)
    temporary.replace(path)
    for other in path.parent.iterdir():
        if _age(other) > _KEPT_SECONDS:
            other.unlink()


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime
