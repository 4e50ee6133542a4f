"""What a page says about itself: its meta tags and JSON-LD, its genre, and any correction."""

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from lxml.html import HtmlElement

from crewroom.news.links import clean_link, link_key
from crewroom.news.model import Genre
from crewroom.news.read.markup import is_hidden, names_of, text_of
from crewroom.text import fold

_ARTICLE_TYPE = re.compile(r"(Article|Posting|Review|Report)$")
_NOT_A_PHOTO = re.compile(r"(?i)(?<![a-z])(logos?|favicon|icons?|placeholder|fallback|default)(?![a-z])|\.(svg|ico)$")

_TYPES: dict[str, Genre] = {
    "AdvertiserContentArticle": "advertising",
    "SatiricalArticle": "satire",
    "OpinionNewsArticle": "opinion",
    "ReviewNewsArticle": "review",
    "CriticReview": "review",
    "Review": "review",
}
# Names of sections. Left out are those with a second meaning, such as "editorial", "test" and "tribune".
_SECTIONS: dict[Genre, str] = {
    "satire": "satire, satira, sátira, parody, сатира",
    "advertising": """sponsored, sponsored content, sponsored post, advertorial, paid post, paid content,
        partner content, anzeige, publireportage, contenu sponsorisé, contenido patrocinado, publirreportaje,
        conteúdo patrocinado, publieditorial, contenuto sponsorizzato, gesponsord, artykuł sponsorowany,
        на правах рекламы, партнерский материал, 記事広告""",
    "press release": "press release, press releases, news release, pressemitteilung, communiqué de presse",
    "opinion": """opinion, opinions, op ed, column, columns, columnists, commentary, commentisfree, editorials,
        meinung, kommentar, kolumne, gastbeitrag, leitartikel, édito, opinione, opinioni, editoriale, opinião, colunas,
        opinie, felieton, debatt, ledare, мнение, мнения, колонка, 社説, 社论, 社論,
        オピニオン, コラム, 사설, 칼럼, 오피니언""",
    "review": """review, reviews, rezension, testbericht, filmkritik, reseña, recensione, recensioni, resenha, recensie,
        recenzja, рецензия, レビュー, 评测, 리뷰""",
}
_LABELS = {fold(label.strip()): genre for genre, labels in _SECTIONS.items() for label in labels.split(",")}
_TITLE_SEPARATOR = re.compile(r"[|:：｜\[\]【】]| [–—-] ")
_SPONSOR = re.compile(r"(?i)(by )?(sponsored|paid for by|paid (post|content))\b")
_REVIEW_OF = re.compile(r"(?i)\w review(:| [|–—-] |$)")
_FIRST_PERSON = re.compile(r"(?m)^[^\"“\n]*\b(I|[Mm]y)\b")  # In a paragraph, before any quotation.

_NOTE_NAME = re.compile(r"correction|retract|withdraw|editors?-?_?note|clarification")
_NOTE_START = re.compile(r"(?i)\W*((correction|retract|withdraw|clarification)\w*|editor.s note)\b[^.:]{0,30}:")
_THIS_TEXT_WAS = re.compile(r"(?i)\W*this \w+ (was|has been) (corrected|amended|retracted|withdrawn)")
_WITHDRAWN = re.compile(r"(?i)^\W*(retract|withdraw)|\b(this|the) (article|story|report|post)\b.{0,40}(retract|withdr)")
_LONGEST_NOTE = 600
_NEXT_PAGE = re.compile(r"(?i)[/?&_-]*(page|seite|p)?[/=_-]*2(\.html?)?\??")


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


def genre_of(metadata: Metadata, url: str, titles: list[str], shown: list[str], text: str) -> Genre:
    """`titles` are the forms of the title, and `shown` are the labels beside the headline."""
    found = {_TYPES.get(name) for node in metadata.articles for name in types_of(node)}
    if metadata.tag("article:opinion").lower() == "true":
        found.add("opinion")
    if metadata.article.get("sponsor") or metadata.tag("article:sponsor") or any(map(_SPONSOR.match, shown)):
        found.add("advertising")

    labels = [part for line in shown for part in _TITLE_SEPARATOR.split(line)]
    labels += [metadata.tag("article:section"), *map(str, as_list(metadata.article.get("articleSection")))]
    labels += unquote(urlsplit(url).path).strip("/").split("/")[:-1]
    for title in titles:
        parts = _TITLE_SEPARATOR.split(title.lstrip("[【"))
        if len(parts) > 1:
            labels += [parts[0], parts[-1]]
    found |= {_LABELS.get(fold(label).replace("-", " ").strip()) for label in labels}
    # "Spending review: taxes to rise" is a report, and has no "I".
    if any(_REVIEW_OF.search(title) for title in titles) and len(_FIRST_PERSON.findall(text)) > 2:
        found.add("review")
    if "ClaimReview" in metadata.types:
        return "fact check"
    return next((genre for genre in _SECTIONS if genre in found), "news")


def publishers_note(tree: HtmlElement, metadata: Metadata) -> str:
    """Its corrections and the like. They often stand where extraction does not look, or passages are not picked."""
    stated = [one.get("text") if isinstance(one, dict) else one for one in as_list(metadata.article.get("correction"))]
    notes = [note for note in stated if isinstance(note, str) and not note.startswith("http")]
    for element in tree.iter("p", "div", "aside", "section"):
        is_named = _NOTE_NAME.search(names_of(element))
        text = text_of(element) if is_named or (element.find("p") is None and element.find("div") is None) else ""
        is_a_note = is_named or _NOTE_START.match(text) or _THIS_TEXT_WAS.match(text)
        if is_a_note and _is_a_remark(element, text) and not any(text in note for note in notes):
            notes.append(text)
    return " ".join(notes)[:_LONGEST_NOTE]


def _is_a_remark(element: HtmlElement, text: str) -> bool:
    """Whether it is no whole article, nor a link such as "Report a correction"."""
    linked = sum(len(text_of(link)) for link in element.iter("a"))
    return 2 * linked < len(text) <= _LONGEST_NOTE and not is_hidden(element)


def says_withdrawn(note: str) -> bool:
    """Only for where no model can read the note."""
    return bool(_WITHDRAWN.search(note))


def has_more_pages(tree: HtmlElement, url: str) -> bool:
    """Whether it links to its own page 2. A blog's rel="next" is its next post."""
    own = link_key(url).removesuffix("?").removesuffix(".html")
    for href in tree.xpath("(//link[@rel='next'] | //a[@rel='next' or normalize-space()='2'])/@href") if url else []:
        try:
            target = link_key(urljoin(url, href))
        except ValueError:
            continue
        if target.startswith(own) and _NEXT_PAGE.fullmatch(target.removeprefix(own).removeprefix(".html")):
            return True
    return False
