"""The exact commands, which need no model. One counts only if it is the whole message, so nothing here guesses."""

import re

from crewroom.desk.intents import AddLinks, Move, MoveBeside, Plain, Rewrite, RewriteAll, Select, SetText, Step
from crewroom.news.edition.model import Edition
from crewroom.text import key_words, one_line

COMMANDS = (
    "“drop the third”, “keep only 1 and 2”, “move story 4 to the top”, “swap 1 and 2”, “shorter”, "
    "“rewrite 2: no jargon”, a link to add, “undo”, “try again” and “stop”"
)

_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_CHINESE_NUMBERS = "一二三四五六七八九十"
_COUNT = rf"\d\d?|{'|'.join(_NUMBERS)}"
_POSITION = (
    rf"(?:the )?(?:story |number |item |place |position |#)?(second to last|last|{'|'.join(_ORDINALS)}|\d\d?)"
    r"(?:st|nd|rd|th)?(?: one| story| item)?"
)
_EVERYTHING = r"it|them|all|everything|(?:all )?(?:the )?stories"
_MANNER = r"(?:a bit |much )?(?:shorter|longer|simpler|(?:more|less) (?:formal|casual|detailed|concise))"
_THANKS = r"thanks|thank you|great|nice|perfect|good|谢谢"
_YES = r"yes|ok|okay|approved?|looks good|好的"
_PLAIN_COMMANDS = {
    r"undo(?: that| it)?|撤销": Plain(do="undo"),
    r"stop|cancel": Plain(do="stop"),
    r"try again|retry": Plain(do="retry"),
    rf"(?:{_THANKS}|{_YES}|no)(?:[ ,.!]+(?:{_THANKS}|{_YES})){{0,2}}": Plain(do="remark"),
}


def parse_command(message: str, edition: Edition) -> Step | None:
    """The step that the message asks for, if the whole of it is a command."""
    text = _normalised(message)
    sections = {_normalised(story.section): story.section for story in edition.stories if story.section}
    adding = re.fullmatch(r"(?:add |添加|加入)? ?https?://\S+(?: (?:and )?https?://\S+)*(?: to (.+))?", text)
    if adding and (not adding[1] or adding[1] in sections):
        return AddLinks(do="add_links", section=sections.get(adding[1]))
    return (
        plain_command(message)
        or _selection(text, edition)
        or _swap(text, edition)
        or _move(text, edition)
        or _rewrite(message, edition)
        or _comment(message, edition)
    )


def plain_command(message: str) -> Plain | None:
    """The command that the message is, of those that name no story."""
    text = _normalised(message)
    return next((step for pattern, step in _PLAIN_COMMANDS.items() if re.fullmatch(pattern, text)), None)


def is_a_yes(message: str) -> bool:
    return bool(re.fullmatch(rf"(?:{_YES})(?:[ ,.!]+(?:{_THANKS}))?", _normalised(message)))


def _normalised(message: str) -> str:
    """The message in lower case, without "please" and a full stop, and with the few Chinese commands in English."""
    text = one_line(message).lower().rstrip(".!。！ ")
    text = re.sub(r"^(?:please |请)|,? please$", "", text)

    text = re.sub(rf"第([{_CHINESE_NUMBERS}]|\d\d?)[条个篇则]?", _in_digits, text)
    text = text.replace("最后一条", " last")
    text = re.sub("^(?:删除|删掉|去掉)", "drop", text)
    text = re.sub("^(?:重写|改写|重新生成)", "rewrite", text)
    text = re.sub("^把(.+)[移放]到最前面?$", r"move\1 to the top", text)
    text = re.sub("^把(.+)[移放]到最后面?$", r"move\1 to the end", text)
    return re.sub("[和、]", " and", text)


def _in_digits(ordinal: re.Match[str]) -> str:
    number = ordinal[1]
    if number in _CHINESE_NUMBERS:
        return f" {_CHINESE_NUMBERS.index(number) + 1}"
    return f" {number}"


def _selection(text: str, edition: Edition) -> Select | None:
    command = re.fullmatch(r"(drop|remove|delete|cut|keep only|keep just) (.+)", text)
    stories = _stories_named(command[2], edition) if command else []
    if not command or not stories:
        return None
    return Select(do="keep_only" if command[1].startswith("keep") else "drop", stories=[*stories])


def _swap(text: str, edition: Edition) -> Select | None:
    command = re.fullmatch(r"swap (?:stories )?(.+?) (?:and|with) (.+)", text)
    if not command:
        return None
    one = _story_named(command[1], edition)
    other = _story_named(command[2], edition)
    if one is None or other is None:
        return None
    return Select(do="swap", stories=[one, other])


def _move(text: str, edition: Edition) -> Move | MoveBeside | None:
    command = re.fullmatch(r"(?:move|put) (.+?) (up|down|above|before|below|after|(?<!second )to)(?: (.+))?", text)
    story = _story_named(command[1], edition) if command else None
    if not command or story is None:
        return None
    direction = command[2]
    rest = command[3] or ""

    if direction in ("up", "down"):
        distance = re.fullmatch(rf"(?:by )?({_COUNT})(?: places?)?", rest or "1")
        if not distance:
            return None
        place = story + _count(distance[1]) if direction == "down" else story - _count(distance[1])
        return Move(do="move", story=story, to=max(1, min(place, len(edition.stories))))
    if direction == "to" and (end := re.fullmatch(r"(?:the )?(top|end|bottom)", rest)):
        return Move(do="move", story=story, to="top" if end[1] == "top" else "end")

    other = _story_named(rest, edition)
    if other is None:
        return None
    if direction == "to":
        return Move(do="move", story=story, to=other)
    return MoveBeside(do="move_before" if direction in ("above", "before") else "move_after", story=story, other=other)


def _rewrite(message: str, edition: Edition) -> Rewrite | RewriteAll | None:
    """Read "shorter", "make 2 shorter", "shorten 2" or "rewrite 2: INSTRUCTION"."""
    head, _, instruction = message.partition(":")
    text = _normalised(head)
    if command := re.fullmatch(r"(rewrite|regenerate|shorten)(?: (.+))?", text):
        subject = command[2]
        manner = "shorter" if command[1] == "shorten" else ""
    elif not instruction and (command := re.fullmatch(rf"(?:make (.+?) )?({_MANNER})", text)):
        subject = command[1]
        manner = command[2]
    else:
        return None

    how = one_line(f"{manner} {instruction}")
    if not subject or re.fullmatch(_EVERYTHING, subject):
        return RewriteAll(do="rewrite_all", how=how)
    stories = _stories_named(subject, edition)
    return Rewrite(do="rewrite", stories=[*stories], how=how) if stories else None


def _comment(message: str, edition: Edition) -> SetText | None:
    """Read "add my take under 2: TEXT"."""
    head, _, text = message.partition(":")
    command = re.fullmatch(r"add (?:my|a) (?:take|note|comment) (?:under|to|on) (.+)", _normalised(head))
    story = command and (_story_named(command[1], edition) or _story_named(f"the {command[1]} story", edition))
    return SetText(do="set_text", story=story, part="comment", text=text.strip()) if story and text.strip() else None


def _story_named(phrase: str, edition: Edition) -> int | None:
    stories = _stories_named(phrase, edition)
    return stories[0] if len(stories) == 1 else None


def _stories_named(phrase: str, edition: Edition) -> list[int]:
    """The numbers for "the first two", "2-4", "1 and the last", "all but 2" or "the Tesla story". Else none."""
    count = len(edition.stories)
    exception = re.fullmatch(r"(?:all|everything) (?:but|except) (.+)", phrase)
    named = (exception[1] if exception else phrase).removeprefix("stories ")
    numbers = _by_range(named, count) or _by_position(named, count) or _by_headline(named, edition)

    all_numbers = range(1, count + 1)
    # A number that no story has is passed on, to be refused.
    if exception and numbers and all(number in all_numbers for number in numbers):
        return [number for number in all_numbers if number not in numbers]
    return numbers


def _by_range(phrase: str, count: int) -> list[int]:
    if from_an_end := re.fullmatch(rf"the (first|last) ({_COUNT})(?: stories)?", phrase):
        length = _count(from_an_end[2])
        start = 1 if from_an_end[1] == "first" else count - length + 1
        return list(range(start, start + length))
    if between := re.fullmatch(r"(\d\d?) ?(?:-|–|to) ?(\d\d?)", phrase):
        return list(range(int(between[1]), int(between[2]) + 1))
    return []


def _by_position(phrase: str, count: int) -> list[int]:
    number_of = {word: number for number, word in enumerate(_ORDINALS, 1)}
    number_of["last"] = count
    number_of["second to last"] = count - 1

    numbers = []
    for part in re.split(r",? and |, ?", phrase):
        position = re.fullmatch(_POSITION, part)
        if not position:
            return []
        numbers.append(int(position[1]) if position[1].isdecimal() else number_of[position[1]])
    return numbers


def _by_headline(phrase: str, edition: Edition) -> list[int]:
    """The one story whose headline has the word in "the WORD story"."""
    named = re.fullmatch(r"the (\w+) story", phrase)
    wanted = key_words(named[1]) if named else None
    if not wanted:
        return []
    found = [number for number, story in enumerate(edition.stories, 1) if wanted <= key_words(story.headline)]
    return found if len(found) == 1 else []


def _count(word: str) -> int:
    return int(word) if word.isdecimal() else _NUMBERS.index(word) + 1
