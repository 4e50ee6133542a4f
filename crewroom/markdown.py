"""Markdown from a model or a tool, made harmless for the chat, for exports and for mail.

It is parsed in one place. HTML in it stays text, a picture becomes a link, and only web and mail links are links.
"""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token

_SCHEMES = {"http", "https", "mailto"}
_BLOCK_TAGS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "blockquote", "pre", "hr"}
_TABLE_TAGS = {"table", "thead", "tbody", "tr", "th", "td"}
_INLINE_TAGS = {"a", "em", "strong", "s", "code", "br"}
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_ESCAPE_OR_ANGLE = re.compile(r"\\.|[<>]")
_ENTITIES = {"<": "&lt;", r"\<": "&lt;", ">": "&gt;"}
_PAGE = """\
<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
.text {{ max-width: 560px; margin: 0 auto; padding: 8px 20px; font: 16px/1.5 sans-serif; overflow-wrap: break-word; }}
h1, h2, h3 {{ margin: 1.2em 0 .4em; line-height: 1.25; }}
table {{ display: block; overflow-x: auto; border-collapse: collapse; }}
th, td {{ padding: 6px 10px; border: 1px solid #c5cacc; }}
pre {{ padding: 12px; border: 1px solid #c5cacc; white-space: pre-wrap; }}
code {{ font: 14px/1.4 monospace; }}
blockquote {{ margin: 1em 0; padding-left: 14px; border-left: 3px solid #c5cacc; }}
</style>
</head>
<body><div class="text" dir="auto">
{body}</div></body>
</html>
"""


class _Parser(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("gfm-like", {"html": False, "breaks": True})
        self.disable("reference")  # It would hide a list of sources such as "[1]: https://…".
        assert self.linkify
        self.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # notes.md is a file, and no site in Moldova.

    def validateLink(self, url: str) -> bool:
        scheme, colon, _ = url.partition(":")
        return bool(colon) and scheme.lower() in _SCHEMES


@lru_cache(maxsize=1024)  # The chat draws a running crew's messages several times a second.
def to_html(text: str) -> str:
    """The text as HTML that is safe inside any page."""
    parser = _Parser()
    rendered = parser.renderer.render(parse(text), parser.options, {})
    return nh3.clean(
        rendered,
        tags=_BLOCK_TAGS | _TABLE_TAGS | _INLINE_TAGS,
        attributes={"a": {"href"}, "ol": {"start"}, "th": {"style"}, "td": {"style"}},
        filter_style_properties={"text-align"},
        url_schemes=_SCHEMES,
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )


def to_page(text: str, title: str) -> str:
    """The text as a whole HTML page, for a file or a mail."""
    return _PAGE.format(title=html.escape(title), body=to_html(text))


def to_safe_markdown(text: str) -> str:
    """The text as Markdown that is safe in a viewer that allows HTML. Code is kept as it is, and its block closed."""
    from mdformat.plugins import PARSER_EXTENSIONS  # noqa: PLC0415  mdformat is slow to import.
    from mdformat.renderer import DEFAULT_RENDERERS, MDRenderer  # noqa: PLC0415  mdformat is slow to import.

    own_rules = SimpleNamespace(
        RENDERERS={"hardbreak": DEFAULT_RENDERERS["softbreak"]},
        POSTPROCESSORS={"text": _with_entities, "paragraph": _with_line_breaks},
    )
    extensions = [PARSER_EXTENSIONS["gfm"], PARSER_EXTENSIONS["tables"], own_rules]
    options = {"parser_extension": extensions, "mdformat": {"number": True}}
    return MDRenderer().render(parse(text), options, {}, finalize=False)


def parse(text: str, keeps_pictures: bool = False) -> list[Token]:
    # A new parser each time: its link finder keeps state, and threads would share that.
    parser = _Parser()
    blocks = parser.parse(_CONTROL_CHARACTER.sub("", text).rstrip() + "\n")
    for block in blocks:
        if block.children:
            inline = iter(block.children) if keeps_pictures else _pictures_as_links(block.children)
            block.children = list(_without_empty_links(inline))
    return blocks


def _pictures_as_links(tokens: list[Token]) -> Iterator[Token]:
    """Loading a picture would tell its server who reads, and whatever a model was led to put in its address."""
    is_in_a_link = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            is_in_a_link = token.type == "link_open"
        if token.type != "image":
            yield token
            continue

        label = Token("text", "", 0, content=" ".join(token.content.split()) or "Picture")
        if is_in_a_link:
            yield label
        else:
            yield Token("link_open", "a", 1, attrs={"href": token.attrs["src"]})
            yield label
            yield Token("link_close", "a", -1)


def _without_empty_links(tokens: Iterator[Token]) -> Iterator[Token]:
    """The parser lets [text]() through, which would be a link to the page that shows it."""
    is_empty = False
    for token in tokens:
        if token.type == "link_open":
            is_empty = not token.attrs["href"]
        if not (is_empty and token.type in ("link_open", "link_close")):
            yield token


def _with_line_breaks(paragraph: str, _node: Any, _context: Any) -> str:
    """End each line with two spaces, or a viewer would join the lines that the chat shows apart."""
    return paragraph.replace("\n", "  \n")


def _with_entities(text: str, _node: Any, _context: Any) -> str:
    """Write angle brackets as entities, because some viewers ignore a backslash before a tag."""
    return _ESCAPE_OR_ANGLE.sub(lambda match: _ENTITIES.get(match[0], match[0]), text)
