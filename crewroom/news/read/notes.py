"""What a page says about its own text: that it was corrected or withdrawn, or goes on elsewhere."""

import re
from urllib.parse import urljoin

from lxml.html import HtmlElement

from crewroom.news.links import link_key
from crewroom.news.read.markup import is_hidden, names_of, text_of
from crewroom.news.read.metadata import Metadata, as_list

_NOTE_NAME = re.compile(r"correction|retract|withdraw|editors?-?_?note|clarification")
_NOTE_START = re.compile(r"(?i)\W*((correction|retract|withdraw|clarification)\w*|editor.s note)\b[^.:]{0,30}:")
_THIS_TEXT_WAS = re.compile(r"(?i)\W*this \w+ (was|has been) (corrected|amended|retracted|withdrawn)")
_WITHDRAWN = re.compile(r"(?i)^\W*(retract|withdraw)|\b(this|the) (article|story|report|post)\b.{0,40}(retract|withdr)")
_LONGEST_NOTE = 600
_NEXT_PAGE = re.compile(r"(?i)[/?&_-]*(page|seite|p)?[/=_-]*2(\.html?)?\??")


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
