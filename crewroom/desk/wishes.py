"""What a chat message after an edition asks for. Rules read it, and drop or move only if they know every word."""

import re
from dataclasses import dataclass, field
from typing import Literal

from crewroom.errors import InputError
from crewroom.news.edition.model import Edition
from crewroom.text import counted, key_words

Kind = Literal["undo", "drop", "move", "add", "rewrite", "ask", "other"]
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_CHINESE = "一二三四五六七八九十"
_DROP = r"(?:drop|remove|delete|cut|lose|skip|leave out|get rid of)"
_STORIES = r"(it|them|this|that|all|everything|the|story|stories|number|item|#?\d)"
_MANNER = r"(short|long|simpl|brief|tight|plain|punchi|funni|friendli|warm|light)er|concise|detailed|formal|casual"
_KINDS: dict[Kind, str] = {
    "undo": r"(undo( that| it)?|撤销)\W*$",
    "add": r"(add |添加|加入)?(this |the )?(link|story|page)?:? ?https?://\S+$",
    "rewrite": rf"(rewrite|regenerate|reword|rephrase|shorten|lengthen|simplify|redo)\b|(make|translate) {_STORIES}"
    rf"|((a bit|a little|much|even|more|less) )*({_MANNER})( please)?(\W*$|,| and )|(more|less) (detail|jargon)\W*$"
    rf"|{_DROP} the \w+ (sentence|quote)|cut {_STORIES}.* down"
    r"|重写|改写|重新生成|(再|更)?(短|长|简短|简洁|详细)(一?点|一些)?\W*$",
    "drop": rf"{_DROP} {_STORIES}|keep (only|just) {_STORIES}",
    "move": rf"(move|put|swap) {_STORIES}",
    "ask": r".*[?？]\s*$|(tell me|explain) (more|why|how|what)",
    "other": rf"(change|edit|fix|replace|keep) {_STORIES}|add (a|an|one|another|two|more)\b",
}
_PLACE = rf"(?:the )?(?:story |number |item |place |position |#)?(second to last|last|{'|'.join(_ORDINALS)}|\d\d?)"
_PLACE += r"(?:st|nd|rd|th)?(?: one| story| item)?"
_ADVICE = (
    "One thing at a time, such as “drop the third”, “move story 4 to the top” or “shorter”. The desk does the rest."
)


@dataclass(frozen=True)
class Wish:
    kind: Kind
    places: list[int] = field(default_factory=list)  # From 0. For a move, every story in its new order.
    link: str = ""


def kind_of(message: str) -> Kind | None:
    """None means that it is a new topic."""
    return next((kind for kind, pattern in _KINDS.items() if re.match(pattern, _plain(message))), None)


def is_a_courtesy(message: str) -> bool:
    words = r"(?:thanks?(?: you)?|thx|cheers|ok(?:ay)?|great|nice|perfect|(?:looks )?good|谢谢|好的)"
    return bool(re.fullmatch(rf"(?:{words}\W*){{1,3}}", _plain(message)))


def understand(message: str, edition: Edition) -> Wish:
    kind, text = kind_of(message) or "other", _plain(message).rstrip(".!?。 ")
    if kind == "add":
        return Wish(kind, link=re.findall(r"(?i)https?://\S+", message)[0])
    if kind in ("undo", "ask"):
        return Wish(kind)
    if kind == "rewrite":  # After a colon comes the instruction, whose numbers are not those of stories.
        named = rf"\b{_PLACE}\b(?! sentence| quote| words?| person| paragraph)(?<!\bto \d)"
        found = [m[0] for m in re.finditer(named, text.partition(":")[0]) if not m[0].isdigit() or text.endswith(m[0])]
        about = re.search(r"the (?:(?:story|one) (?:about|on) \w+|\w+ (?:story|one))\b", text.partition(":")[0])
        return Wish(kind, [place for part in found or (about and [about[0]]) or [] for place in _places(part, edition)])
    if kind == "drop" and (match := re.fullmatch(rf"(?:{_DROP}( \w+ (?:but|except))?|(keep) \w+) (.+)", text)):
        places = _places(match[3], edition)
        return Wish(kind, [n for n in range(len(edition.stories)) if (n in places) != bool(match[1] or match[2])])
    if kind == "move" and (order := _order(text, edition)):
        return Wish(kind, order)
    raise InputError(f"That is more than a message can do. {_ADVICE}")


def _plain(message: str) -> str:
    """In lower case and without courtesies. The few Chinese forms become English ones."""
    text = re.sub(r"^(please|can you|could you|请)\s*|,? please\W*$", "", " ".join(message.lower().split()))
    text = re.sub(rf"第([{_CHINESE}]|\d\d?)[条个篇则]?", lambda m: f" {_CHINESE.find(m[1]) + 1 or m[1]}", text)
    text = re.sub("^(删除|删掉|去掉)", "drop", text.replace("最后一条", " last"))
    text = re.sub(
        "^把(.+)[移放]到(最前|最后)面?", lambda m: f"move{m[1]} to the {'top' if m[2] == '最前' else 'end'}", text
    )
    return re.sub("[和、]", " and", text) if text.startswith("drop") else text


def _order(text: str, edition: Edition) -> list[int] | None:
    order = list(range(len(edition.stories)))
    if match := re.fullmatch(r"swap (?:stories )?(.+?) (?:and|with) (.+)", text):
        one, other = (_places(part, edition)[0] for part in match.groups())
        order[one], order[other] = other, one
        return order
    ways = r"(up|down)(?: by)?(?: (\w+))?(?: places?)?|(?:to |at )?(?:the )?(top|first|end|bottom|last)"
    if not (match := re.fullmatch(rf"\w+ (.+?) (?:{ways}|(above|before|below|after|to) (.+))", text)):
        return None
    [story, *others], (way, steps, end, side, target) = _places(match[1], edition), match.groups()[1:]
    if others or (steps and not _count(steps)):
        return None
    order.remove(story)
    if way:
        to = max(0, story + _count(steps or "1") * (1 if way == "down" else -1))
    elif end:
        to = 0 if end in ("top", "first") else len(order)
    else:
        to = _places(target, edition)[0]
        to += 0 if side == "to" else (side in ("below", "after")) - (to > story)
    return [*order[:to], story, *order[to:]]


def _places(text: str, edition: Edition) -> list[int]:
    count, text = len(edition.stories), text.removeprefix("stories ")
    if (match := re.fullmatch(r"the (first|last) (\w+)(?: stories)?", text)) and _count(match[2]):
        places = [*range(_count(match[2]))] if match[1] == "first" else [*range(count - _count(match[2]), count)]
    elif match := re.fullmatch(r"(\d\d?) ?(?:-|–|to) ?(\d\d?)", text):
        places = [*range(int(match[1]) - 1, int(match[2]))]
    elif all(parts := [re.fullmatch(_PLACE, part) for part in re.split(r",? and |, ?", text)]):
        named = {"last": count, "second to last": count - 1} | {word: n for n, word in enumerate(_ORDINALS, 1)}
        places = [(int(part[1]) if part[1].isdigit() else named[part[1]]) - 1 for part in parts if part]
    elif match := re.fullmatch(r"the (?:(?:story|one) (?:about|on) ([\w ]{1,40})|([\w ]{1,40}) (?:story|one))", text):
        wanted = key_words(match[1] or match[2])
        places = [n for n, story in enumerate(edition.stories) if wanted <= key_words(story.headline)]
        places = places or [n for n, story in enumerate(edition.stories) if wanted <= key_words(story.summary)]
        places = places if len(places) == 1 else []
    else:
        places = []
    if not places:
        raise InputError(f"Say which story. {_ADVICE}")
    if not all(0 <= place < count for place in places):
        raise InputError(f"The edition has {counted(count, 'story', 'stories')}.")
    return places


def _count(word: str) -> int:
    return int(word[:2]) if word.isdecimal() else _NUMBERS.index(word) + 1 if word in _NUMBERS else 0
