"""What a page says about itself, in meta tags and JSON-LD."""

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin, urlsplit

from lxml.html import HtmlElement

from crewroom.news.links import clean_link

_ARTICLE_TYPE = re.compile(r"(Article|Posting|Review|Report)$")
_NOT_A_PHOTO = re.compile(r"(?i)(?<![a-z])(logos?|favicon|icons?|placeholder|fallback|default)(?![a-z])|\.(svg|ico)$")


class Metadata:
    """A page's meta tags, and its JSON-LD nodes."""

    def __init__(self, tree: HtmlElement) -> None:
        self._tags: dict[str, str] = {}
        for tag in tree.iter("meta"):
            for attribute in ("property", "name", "http-equiv"):
                if tag.get(attribute) and tag.get("content", "").strip():
                    self._tags.setdefault(tag.get(attribute).strip().lower(), tag.get("content").strip())

        self.nodes = _json_ld_nodes(tree)
        self.types = {name for node in self.nodes for name in types_of(node)}
        self.articles = [node for node in self.nodes if any(map(_ARTICLE_TYPE.search, types_of(node)))]
        self.article = self.articles[0] if self.articles else {}
        language = tree.get("lang") or self.tag("og:locale", "content-language")
        self.language = language.lower().replace("_", "-")

    def tag(self, *names: str) -> str:
        """The content of the first of these meta tags that the page has."""
        return next((self._tags[name] for name in names if name in self._tags), "")

    def tags_named(self, pattern: re.Pattern[str]) -> list[str]:
        return [content for name, content in self._tags.items() if pattern.search(name)]

    @property
    def is_article(self) -> bool:
        """Whether the page calls itself one article. Many sites give every page that og:type, but not a date too."""
        headlines = {str(node.get("headline")) for node in self.articles}
        is_dated_article = self.tag("og:type") == "article" and self.tags_named(re.compile(r"publish(?!er)|\bdate\b"))
        return len(headlines) == 1 or bool(is_dated_article or self.tag("article:published_time"))

    @property
    def is_free(self) -> bool | None:
        """Whether the page says that anyone may read all of it. None if it does not say."""
        stated = {str(node.get("isAccessibleForFree")).lower().rpartition("/")[2] for node in self.nodes}
        stated.add(self.tag("article:content_tier").lower())
        if stated & {"false", "locked"}:
            return False
        return True if stated & {"true", "free"} else None

    @property
    def paid_parts(self) -> list[str]:
        """The classes or ids of the elements that only subscribers get."""
        parts = [part for node in self.nodes for part in as_list(node.get("hasPart")) if isinstance(part, dict)]
        return [name for part in parts for name in re.findall(r"[.#]([\w-]+)\s*(?:,|$)", str(part.get("cssSelector")))]

    @property
    def word_count(self) -> int:
        """The length that the page gives for the whole article, or 0."""
        count = str(self.article.get("wordCount"))
        if re.fullmatch("[0-9]{1,6}", count):
            return int(count)
        return len(re.sub("<[^<>]*>", " ", str(self.article.get("articleBody") or "")).split())

    def picture(self, url: str) -> tuple[str | None, str]:
        """The link of the article's own picture and its description. A site's logo is no such picture."""
        pictures = [
            (self.tag("og:image", "og:image:secure_url", "og:image:url"), self.tag("og:image:alt")),
            *map(self._link_and_caption, as_list(self.article.get("image"))),
            (self.tag("twitter:image", "twitter:image:src"), self.tag("twitter:image:alt")),
        ]
        owners = [owner for node in self.nodes for owner in (node, node.get("publisher")) if isinstance(owner, dict)]
        logos = {self._link_and_caption(owner.get("logo"))[0] for owner in owners}
        for address, description in pictures:
            link = _absolute(address, url)
            if link and address not in logos and not _NOT_A_PHOTO.search(urlsplit(link).path.rpartition("/")[2]):
                return link, description
        return None, ""

    def _link_and_caption(self, image: Any) -> tuple[str, str]:
        if not isinstance(image, dict):
            return image if isinstance(image, str) else "", ""
        if "@id" in image and "url" not in image:
            image = next((node for node in self.nodes if node.get("@id") == image["@id"]), image)
        link = image.get("url") or image.get("contentUrl")
        caption = image.get("caption")
        return link if isinstance(link, str) else "", caption if isinstance(caption, str) else ""


def as_list(value: Any) -> list[Any]:
    """JSON-LD allows one value or a list of them everywhere."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def types_of(node: dict[str, Any]) -> list[str]:
    return [str(name).rpartition("/")[2] for name in as_list(node.get("@type"))]


def _json_ld_nodes(tree: HtmlElement) -> list[dict[str, Any]]:
    """The things that the page is about. Comments and lists of other articles are nested deeper."""
    nodes = []
    for script in tree.iter("script"):
        if "ld+json" in script.get("type", "").lower():
            with suppress(ValueError, RecursionError):
                nodes += as_list(json.loads(script.text or "", strict=False))
    for key in ("@graph", "mainEntity"):
        nodes += [inner for node in nodes if isinstance(node, dict) for inner in as_list(node.get(key))]
    return [node for node in nodes if isinstance(node, dict)]


def _absolute(address: str, url: str) -> str | None:
    try:
        return clean_link(urljoin(url, address)) if address else None
    except ValueError:
        return None
