"""Links that came in a mail. Opening one may act for its reader, and citing one may give the reader away."""

import base64
import re
from urllib.parse import unquote, urlsplit

from crewroom.news.links import clean_link, is_home_page, is_social

ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
# These mark a mail's notices, so that they are no part of its text. No link is opened because it lacks them.
ACTION_WORDS = re.compile(
    r"(?i)unsub|\bopt[ _-]?(out|in)\b|\bsubscri(be|ption)|preferences?\b|\bprefs\b"
    r"|(^|-|\bto |\bplease )(confirm(ation)?|verify)\b|\b(confirm|verify) (your|my)\b"
    r"|abmeld|abbestell|austragen|bestätig|bestaetig|einstellungen|d[eé]sabonn|d[eé]sinscri|préférences|confirmer\b"
    r"|de baja|confirmar|preferencias|disiscri|descadastr|afmeld|uitschrij|отпис|подтверд"
    r"|退订|退訂|取消订阅|取消訂閱|确认订阅|配信停止|配信解除|購読解除|수신\s?거부"
)
_ACCOUNT_PAGES = {"account", "action", "activate", "login", "manage", "optout", "profile", "settings", "signin", "vote"}
_SECTION_OR_DATE = re.compile(r"[a-z-]{1,20}|(19|20)\d\d|\d\d?")
_PICTURE = re.compile(r"(?i)\.(gif|png|jpe?g|webp|svg)$")


def why_not_to_open(url: str) -> str | None:
    """Why a mail's link, or a place that it redirects to, must not or need not be opened."""
    if may_act(url):
        return "it may change a subscription, so it was not opened"
    if is_home_page(url) or is_social(url) or _PICTURE.search(urlsplit(url).path):
        return "it leads to a home page, a social network or a picture"
    return None


def is_plainly_an_article(url: str) -> bool:
    """Whether it spells out a headline, and no more. A link that acts has to say for whom, in a query or a code."""
    parts = urlsplit(url)
    folders, _, name = unquote(parts.path).rstrip("/").rpartition("/")
    return has_slug(name) and not parts.query and all(map(_SECTION_OR_DATE.fullmatch, folders.split("/")[1:]))


def unwrapped(url: str) -> str:
    """The address that a tracker's link leads to, if it shows that. Otherwise the link itself."""
    parts = urlsplit(url)
    pieces = [*parts.path.split("/"), *(pair.partition("=")[2] for pair in parts.query.split("&"))]
    targets = filter(None, (clean_link(text) for piece in pieces for text in (unquote(piece), _from_base64(piece))))
    return next(filter(is_plainly_an_article, targets), url)


def may_act(url: str) -> bool:
    """Whether the address names an action. A headline in it, such as /police-confirm-arrest-of-mayor, does not."""
    parts = urlsplit(url)
    pieces = re.split(r"[/?&=]", unquote(f"{parts.path}?{parts.query}").lower())
    names = [piece.replace("_", "-") for piece in pieces if len(re.split("[-_+ ]", piece)) <= 3]
    names.append((parts.hostname or "").partition(".")[0])
    return any(name in _ACCOUNT_PAGES or ACTION_WORDS.search(name) for name in names)


def has_slug(url: str) -> bool:
    """Whether the path spells out three words or more, as an article's does and a tracker's does not."""
    segments = unquote(urlsplit(url).path).split("/")
    counts = [sum(word.isalpha() for word in re.split("[-_.]", segment) if word.islower()) for segment in segments]
    return max(counts) >= 3


def is_opaque(url: str) -> bool:
    """Whether the link could stand for anything. One that acts has to say for whom, in a query or a code."""
    parts = urlsplit(url)
    is_a_document = parts.path.endswith(".pdf")
    has_code = re.search(r"\d|[A-Z]", unquote(parts.path))
    return not has_slug(url) and not is_a_document and bool(parts.query or has_code)


def without_addresses(url: str) -> str:
    """The link without any parameter that holds an email address, as it is or in base64."""
    parts = urlsplit(url)
    kept = [pair for pair in parts.query.split("&") if not holds_address(pair.partition("=")[2] or pair)]
    return parts._replace(query="&".join(kept)).geturl()


def holds_address(value: str) -> bool:
    value = unquote(unquote(value))
    return bool(ADDRESS.search(value) or ADDRESS.fullmatch(_from_base64(value)))


def _from_base64(value: str) -> str:
    try:
        return base64.urlsafe_b64decode(f"{unquote(value)}==").decode()
    except ValueError:
        return ""
