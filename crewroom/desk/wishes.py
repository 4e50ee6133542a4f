"""What a chat message after an edition asks for. Rules read it, so that dropping a story needs no model."""

import re
from dataclasses import dataclass, field
from typing import Literal

from crewroom.errors import InputError
from crewroom.news.edition import Edition
from crewroom.news.text import counted, key_words

Kind = Literal["undo", "drop", "move", "add", "rewrite", "ask"]
_THE_STORIES = r"(it|them|this|that|all|everything|the|story|stories|number|item|#?\d)"
_MANNER = r"(short|long|simpl|brief|tight|plain|punchi|funni|friendli|warm|light)er|concise|detailed|formal|casual"
_KINDS: dict[Kind, str] = {
    "undo": r"(undo( that| it)?|撤销)\W*$",
    "add": r"(add |添加|加入)?(this |the )?(link|story|page)?:? ?https?://\S+$",
    "drop": rf"(drop|remove|delete|cut|lose|skip|leave out|get rid of) {_THE_STORIES}|(删除|删掉|去掉)",
    "move": rf"(move|put) {_THE_STORIES}|把.+(移|放)到",
    "rewrite": rf"(rewrite|regenerate|reword|rephrase|shorten|lengthen|simplify|redo)\b|(make|translate) {_THE_STORIES}"
    rf"|((a bit|a little|much|even|more|less) )*({_MANNER})( please)?(\W*$|,| and )|(more|less) (detail|jargon)\W*$"
    r"|重写|改写|重新生成|(再|更)?(短|长|简短|简洁|详细)(一?点|一些)?\W*$",
    "ask": r".*[?？]\s*$|(tell me|explain) (more|why|how|what)",
}
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_PLACE = re.compile(
    rf"\b({'|'.join(_ORDINALS)}|last|top|end|bottom)\b(?! person| sentence| paragraph| words?)"
    r"|第([一二三四五六七八九十])"
    r"|(?:\b(?:story|stories|number|item|place|position|drop|remove|delete|move|to|and|rewrite) |, |[#第])(\d\d?)"
    r"(?![\da-z])(?! words| sentences)|\b(\d\d?)(?:st|nd|rd|th)\b|(最后|最前)"
)


@dataclass(frozen=True)
class Wish:
    kind: Kind
    places: list[int] = field(default_factory=list)  # From 0. For a move: which, and where to.
    link: str = ""


def kind_of(message: str) -> Kind | None:
    """None means that it is a new topic."""
    text = re.sub(r"^(please|can you|could you|请)\s*", "", message.strip().lower())
    return next((kind for kind, pattern in _KINDS.items() if re.match(pattern, text, re.DOTALL)), None)


def understand(message: str, edition: Edition) -> Wish:
    kind, count = kind_of(message) or "rewrite", len(edition.stories)
    if kind == "add":
        return Wish(kind, link=re.findall(r"(?i)https?://\S+", message)[0])
    if kind in ("undo", "ask"):
        return Wish(kind)
    # After a colon comes the instruction, whose numbers are not those of stories.
    places = [_place(match, count) for match in _PLACE.finditer(message.lower().partition(":")[0])]
    if kind != "rewrite" and len(places) < (2 if kind == "move" else 1):
        places = _by_headline(message, edition) + places
    if kind == "move" and len(places) == 1 and (way := re.search(r"(?i)\b(up|down)\b", message)):
        places.append(min(count - 1, max(0, places[0] + (1 if way[1].lower() == "down" else -1))))
    if kind != "rewrite" and len(places) < (2 if kind == "move" else 1):
        raise InputError("Say which story, as in “drop the third” or “move story 4 to the top”.")
    if not all(0 <= place < count for place in places):
        raise InputError(f"The edition has {counted(count, 'story', 'stories')}.")
    return Wish(kind, places)


def _place(match: re.Match[str], count: int) -> int:
    word = next(filter(None, match.groups()))
    if word.isdigit():
        return int(word) - 1
    if word in _ORDINALS or word in "一二三四五六七八九十":
        return _ORDINALS.index(word) if word.isascii() else "一二三四五六七八九十".index(word)
    return 0 if word in ("top", "最前") else count - 1


def _by_headline(message: str, edition: Edition) -> list[int]:
    wanted = key_words(message) - key_words("drop remove delete cut move put story one top end")
    shared = [len(wanted & key_words(story.headline)) for story in edition.stories]
    return [shared.index(max(shared))] if max(shared) and shared.count(max(shared)) == 1 else []
