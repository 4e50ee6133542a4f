"""The settings that give an edition its look. The workspace has them, and a publication may override them."""

import re
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from crewroom.text import one_line, paragraphs

_MAX_MASTHEAD_LENGTH = 200
_MAX_NOTE_LENGTH = 2000
_READABLE_CONTRAST = 4.5  # What WCAG asks of small text.
_NOT_A_COLOUR = 'must be a colour, such as "#0b6e6e" or "navy". In a file, put it in quotes'
_Rgb = tuple[int, ...]


def _valid_masthead(text: str) -> str:
    return _within(one_line(text), _MAX_MASTHEAD_LENGTH)


def _valid_note(text: str) -> str:
    """The text with one paragraph a line."""
    return _within("\n".join(paragraphs(text)), _MAX_NOTE_LENGTH)


def _within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise ValueError(f"is over the limit of {limit:,} characters")
    return text


def _valid_link(text: str) -> str:
    """An https link as it was given: a sponsor counts clicks by its tracking parameters."""
    link = text.strip()
    is_link = re.fullmatch(r"""https://[\w.-]+(:\d{1,5})?([/?#][^\s<>"\\`]{0,2000})?""", link)
    if link and not (is_link and link.isprintable()):
        raise ValueError("must be a link that starts with https://, with no spaces and no login")
    return link


def _valid_logo(link: str) -> str:
    if urlsplit(link).path.lower().endswith(".svg"):
        raise ValueError("must be a PNG, JPEG or GIF, because most mail programs show no SVG")
    return link


def _valid_colour(value: Any) -> str:
    """A CSS colour as #rrggbb. In YAML, one without quotes is a comment, and arrives as None."""
    from PIL import ImageColor  # noqa: PLC0415  Pillow is slow to import.

    try:
        channels = ImageColor.getrgb(str(value).strip())
    except ValueError:
        raise ValueError(_NOT_A_COLOUR) from None
    if len(channels) != 3 or max(channels) > 255:
        raise ValueError(_NOT_A_COLOUR)
    return _as_hex(channels)


Note = Annotated[str, AfterValidator(_valid_note)]
Link = Annotated[str, AfterValidator(_valid_link)]


class Look(BaseModel):
    """What stands round an edition's stories. All of it is plain text."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    masthead: Annotated[str, AfterValidator(_valid_masthead)] = ""
    logo: Annotated[Link, AfterValidator(_valid_logo)] = ""
    accent: Annotated[str, BeforeValidator(_valid_colour)] = "#0b6e6e"
    opening_note: Note = ""
    sponsor: Note = ""
    sponsor_link: Link = ""
    footer: Note = ""
    pictures: bool = True

    def overridden_by(self, other: "Look") -> "Look":
        """This look with the values that `other` was given, empty ones too."""
        values = other.model_dump(exclude_unset=True)
        if "sponsor" in values:
            values.setdefault("sponsor_link", "")  # One sponsor's text must not lead to another's site.
        return self.model_copy(update=values)

    def accent_on(self, background: str) -> str:
        """The accent, made just so much darker or lighter that text in it can be read on this background."""
        paper = _as_rgb(background)
        extreme = 0 if _luminance(paper) > 0.18 else 255
        for percent in range(0, 101, 2):
            mixed = tuple(round(part + (extreme - part) * percent / 100) for part in _as_rgb(self.accent))
            if _contrast(mixed, paper) >= _READABLE_CONTRAST:
                break
        return _as_hex(mixed)


def _as_rgb(colour: str) -> _Rgb:
    return tuple(bytes.fromhex(colour.removeprefix("#")))


def _as_hex(colour: _Rgb) -> str:
    return f"#{bytes(colour).hex()}"


def _contrast(one: _Rgb, other: _Rgb) -> float:
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: _Rgb) -> float:
    """Relative luminance, as WCAG defines it."""
    red, green, blue = (_linear(part / 255) for part in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear(share: float) -> float:
    return share / 12.92 if share <= 0.04045 else float(((share + 0.055) / 1.055) ** 2.4)
