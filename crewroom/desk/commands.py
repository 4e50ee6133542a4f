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
_CHINESE_NUMBERS = "一二三四五六七八九十"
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
_POSITION = (
    rf"(?:the )?(?:story |number |item |place |position |#)?(second to last|last|{'|'.join(_ORDINALS)}|\d\d?)"
    r"(?:st|nd|rd|th)?(?: one| story| item)?"
)
_MOVE = (
    r"\w+ (?P<story>.+?) (?:(?P<direction>up|down)(?: by)?(?: (?P<steps>\w+))?(?: places?)?"
    r"|(?:to |at )?(?:the )?(?P<end>top|first|end|bottom|last)"
    r"|(?P<side>above|before|below|after|to) (?P<target>.+))"
)
_ADVICE = (
    "One thing at a time, such as “drop the third”, “move story 4 to the top” or “shorter”. The desk does the rest."
)
_TOO_MUCH = f"That is more than a message can do. {_ADVICE}"


@dataclass(frozen=True)
class EditCommand:
    """What a message asks for."""

    kind: Kind
    indices: list[int] = field(default_factory=list)  # Of stories. For a move, of all of them in their new order.
    link: str = ""


def kind_of(message: str) -> Kind | None:
    """What kind of thing the message asks for. None means that it is a new topic."""
    text = _normalised(message)
    return next((kind for kind, pattern in _KINDS.items() if re.match(pattern, text)), None)


def is_a_courtesy(message: str) -> bool:
    words = r"(?:thanks?(?: you)?|thx|cheers|ok(?:ay)?|great|nice|perfect|(?:looks )?good|谢谢|好的)"
    return bool(re.fullmatch(rf"(?:{words}\W*){{1,3}}", _normalised(message)))


def parse_command(message: str, edition: Edition) -> EditCommand:
    """Read a message. An InputError says why it cannot be done, and what can."""
    text = _normalised(message).rstrip(".!?。 ")
    match kind_of(message):
        case "undo":
            return EditCommand("undo")
        case "ask":
            return EditCommand("ask")
        case "add":
            return EditCommand("add", link=re.findall(r"(?i)https?://\S+", message)[0])
        case "rewrite":
            return EditCommand("rewrite", _stories_to_rewrite(text, edition))
        case "drop":
            return EditCommand("drop", _stories_to_drop(text, edition))
        case "move":
            return EditCommand("move", _new_order(text, edition))
    raise InputError(_TOO_MUCH)


def _normalised(message: str) -> str:
    """The message in lower case, without courtesies, and with the few Chinese forms as English ones."""
    text = " ".join(message.lower().split())
    text = re.sub(r"^(please|can you|could you|请)\s*|,? please\W*$", "", text)

    text = re.sub(rf"第([{_CHINESE_NUMBERS}]|\d\d?)[条个篇则]?", _in_digits, text)
    text = text.replace("最后一条", " last")
    text = re.sub("^(删除|删掉|去掉)", "drop", text)
    text = re.sub("^把(.+)[移放]到最前面?", r"move\1 to the top", text)
    text = re.sub("^把(.+)[移放]到最后面?", r"move\1 to the end", text)
    return re.sub("[和、]", " and", text) if text.startswith("drop") else text


def _in_digits(ordinal: re.Match[str]) -> str:
    number = ordinal[1]
    if number in _CHINESE_NUMBERS:
        return f" {_CHINESE_NUMBERS.index(number) + 1}"
    return f" {number}"


def _stories_to_rewrite(text: str, edition: Edition) -> list[int]:
    """The stories that the message names, if any."""
    subject = text.partition(":")[0]  # After a colon comes the instruction, whose numbers are not those of stories.
    position = rf"\b{_POSITION}\b(?! sentence| quote| words?| person| paragraph)(?<!\bto \d)"
    phrases = [match[0] for match in re.finditer(position, subject)]
    phrases = [phrase for phrase in phrases if not phrase.isdigit() or text.endswith(phrase)]

    by_topic = re.search(r"the (?:(?:story|one) (?:about|on) \w+|\w+ (?:story|one))\b", subject)
    if by_topic and not phrases:
        phrases = [by_topic[0]]
    return [index for phrase in phrases for index in _stories_named(phrase, edition)]


def _stories_to_drop(text: str, edition: Edition) -> list[int]:
    everything = range(len(edition.stories))
    if to_keep := re.fullmatch(rf"(?:{_DROP} \w+ (?:but|except)|keep \w+) (.+)", text):
        kept = _stories_named(to_keep[1], edition)
        return [index for index in everything if index not in kept]
    if to_drop := re.fullmatch(rf"{_DROP} (.+)", text):
        return sorted(set(_stories_named(to_drop[1], edition)))
    raise InputError(_TOO_MUCH)


def _new_order(text: str, edition: Edition) -> list[int]:
    order = list(range(len(edition.stories)))
    if swap := re.fullmatch(r"swap (?:stories )?(.+?) (?:and|with) (.+)", text):
        one = _stories_named(swap[1], edition)[0]
        other = _stories_named(swap[2], edition)[0]
        order[one] = other
        order[other] = one
        return order

    move = re.fullmatch(_MOVE, text)
    if not move:
        raise InputError(_TOO_MUCH)
    story, *others = _stories_named(move["story"], edition)
    if others:
        raise InputError(_TOO_MUCH)
    order.remove(story)
    order.insert(_destination(move, story, edition), story)
    return order


def _destination(move: re.Match[str], story: int, edition: Edition) -> int:
    """Where a story goes, as an index among the other stories."""
    if move["direction"]:
        steps = _number(move["steps"] or "1")
        if not steps:
            raise InputError(_TOO_MUCH)
        return story + steps if move["direction"] == "down" else max(0, story - steps)
    if move["end"]:
        return 0 if move["end"] in ("top", "first") else len(edition.stories)

    target = _stories_named(move["target"], edition)[0]
    if move["side"] == "to":
        return target
    if target > story:
        target -= 1
    return target + 1 if move["side"] in ("below", "after") else target


def _stories_named(phrase: str, edition: Edition) -> list[int]:
    """The indices for a phrase such as "the first two", "2-4", "1 and the last" or "the Tesla story"."""
    count = len(edition.stories)
    phrase = phrase.removeprefix("stories ")
    indices = _by_range(phrase, count) or _by_position(phrase, count) or _by_topic(phrase, edition)
    if not indices:
        raise InputError(f"Say which story. {_ADVICE}")
    if not all(0 <= index < count for index in indices):
        raise InputError(f"The edition has {counted(count, 'story', 'stories')}.")
    return indices


def _by_range(phrase: str, count: int) -> list[int]:
    if from_an_end := re.fullmatch(r"the (first|last) (\w+)(?: stories)?", phrase):
        length = _number(from_an_end[2])
        start = 0 if from_an_end[1] == "first" else count - length
        return list(range(start, start + length))
    if between := re.fullmatch(r"(\d\d?) ?(?:-|–|to) ?(\d\d?)", phrase):
        return list(range(int(between[1]) - 1, int(between[2])))
    return []


def _by_position(phrase: str, count: int) -> list[int]:
    numbers = {word: number for number, word in enumerate(_ORDINALS, 1)}
    numbers["last"] = count
    numbers["second to last"] = count - 1

    indices = []
    for part in re.split(r",? and |, ?", phrase):
        position = re.fullmatch(_POSITION, part)
        if not position:
            return []
        number = int(position[1]) if position[1].isdigit() else numbers[position[1]]
        indices.append(number - 1)
    return indices


def _by_topic(phrase: str, edition: Edition) -> list[int]:
    """The one story whose headline, or else whose summary, has all the topic's words."""
    topic = re.fullmatch(r"the (?:(?:story|one) (?:about|on) ([\w ]{1,40})|([\w ]{1,40}) (?:story|one))", phrase)
    if not topic:
        return []
    wanted = key_words(topic[1] or topic[2])
    by_headline = [index for index, story in enumerate(edition.stories) if wanted <= key_words(story.headline)]
    by_summary = [index for index, story in enumerate(edition.stories) if wanted <= key_words(story.summary)]
    found = by_headline or by_summary
    return found if len(found) == 1 else []


def _number(word: str) -> int:
    """The number in digits or in a word, or 0 if it is none."""
    if word.isdecimal():
        return int(word[:2])
    return _NUMBERS.index(word) + 1 if word in _NUMBERS else 0
