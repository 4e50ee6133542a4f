"""The route by which our pages show an outlet's picture, so that a visitor's browser never asks the outlet."""

import asyncio
import base64
import hmac
import secrets

import lxml.html
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from crewroom.settings import load_settings
from crewroom.web.pictures import MEDIA_TYPE, load_picture

# Pages sign their links as they are drawn, so the key need not outlast the process, and is stored nowhere.
_KEY = secrets.token_bytes(32)
_CLEAR_PIXEL = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")
_PICTURE_BOX = "ancestor::*[contains(concat(' ', @class, ' '), ' picture ')]"


def picture_path(url: str, prefix: str = "/p") -> str:
    """Where this server serves the picture. Only a link that it has signed makes it fetch anything."""
    encoded = base64.urlsafe_b64encode(url.encode()).decode()
    return f"{prefix}/_picture/{_signature(encoded)}/{encoded}"


def with_own_pictures(page: str, urls: list[str], prefix: str) -> str:
    """The page with these pictures served by us. One that cannot be had is taken out, with its credit."""
    if not urls:
        return page
    failed = asyncio.run(_failing(urls))
    document = lxml.html.document_fromstring(page.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    for image in document.xpath("//img"):
        if image.get("src") in failed:
            boxes = image.xpath(_PICTURE_BOX) or [image]
            boxes[-1].drop_tree()

    paths = {url: picture_path(url, prefix) for url in urls}
    document.rewrite_links(lambda link: paths.get(link, link))
    return str(lxml.html.tostring(document, encoding="unicode", doctype="<!doctype html>"))


async def _failing(urls: list[str]) -> set[str]:
    settings = load_settings()
    pictures = await asyncio.gather(*(load_picture(url, settings) for url in urls))
    return {url for url, picture in zip(urls, pictures, strict=True) if not picture}


def _signature(encoded: str) -> str:
    return hmac.new(_KEY, encoded.encode(errors="replace"), "sha256").hexdigest()[:32]


async def _serve(request: Request) -> Response:
    encoded = request.path_params["encoded"]
    signature = request.path_params["signature"].encode(errors="replace")
    if not hmac.compare_digest(signature, _signature(encoded).encode()):
        return Response(status_code=404)

    url = base64.urlsafe_b64decode(encoded).decode()
    if picture := await load_picture(url, load_settings()):
        return Response(picture, media_type=MEDIA_TYPE, headers={"Cache-Control": "private, max-age=86400"})
    # An error would be drawn as a broken box.
    return Response(_CLEAR_PIXEL, media_type="image/gif", headers={"Cache-Control": "no-store"})


PICTURE_ROUTE = Route("/p/_picture/{signature}/{encoded}", _serve)  # No publication's name starts with "_".
