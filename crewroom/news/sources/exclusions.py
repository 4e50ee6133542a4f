"""What a topic says to leave out. A model reads that; here are the check of its answer, and the rules without one."""

import re
from dataclasses import dataclass, field

from crewroom.text import one_line, words

# These decide nothing. They only tell which topics are worth a model call, and where the topic's own words end.
_NEGATIONS = """not no nothing none never without except excluding exclude minus but skip avoid ignore omit don't don’t
leave.out other.than apart.from aside.from rather.than instead.of
ohne nicht nichts kein keine keinen außer ausser ausgenommen aber sans sauf pas rien hors hormis excepté mais
sin excepto salvo menos nada pero senza tranne eccetto escluso non niente sem exceto não zonder behalve geen niet
utan utom inte uden undtagen uten ikke bez oprócz kromě nie ilman paitsi без кроме крім не χωρίς εκτός
بدون باستثناء बिना tanpa kecuali"""
_UNSPACED_NEGATIONS = "不要|不含|不包括|不包含|不看|除了|排除"
# These come after what is unwanted.
_TRAILING_NEGATIONS = "除外|以外の?|を?除く|を?除いて|抜きで?|제외한?|빼고|말고|hariç|छोड़कर"
_NEGATION = re.compile(
    rf"(?i)(?<![\w.-])(?:{'|'.join(_NEGATIONS.split())})(?![\w-]|\.\w)"
    rf"|{_UNSPACED_NEGATIONS}|(?P<trailing>{_TRAILING_NEGATIONS})"
)
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”|„[^„“]*“|«[^«»]*»')
_MINUS = re.compile(r'(?<!\S)-(?:["“]([^"“”]+)["”]|([^\W\d]\S*))')
# Not with one capital: "No Kings" and "Not Like Us" are names.
_PLAIN_EXCEPTION = re.compile(
    r"(?:[,;(] ?(?:but )?(?:not|NOT|no|nothing|without|Not(?= \S+$)|No(?= [a-z]))"
    r"|,? but (?:not|no|nothing)|,? (?:except|excluding)(?: for)?)"
    r"(?: about| on| from)? |[，,；] ?(?:不要|不含|不包括|除了|排除)"
)
_LIST_SEPARATOR = re.compile(r",| or | and | nor |[，、和或]")
_CLAUSE_END = re.compile(r"[,;)，；。]|[.!?] |$")
_PUNCTUATION = " ,;:.!()，；。、–—-"
_MAX_ENTRY_WORDS = 8


@dataclass(frozen=True)
class Split:
    """A text in two parts."""

    topic: str
    left_out: list[str] = field(default_factory=list)


def has_negation(text: str) -> bool:
    return bool(_NEGATION.search(_without_quotations(text)))


def may_hold_exclusion(text: str) -> bool:
    return bool(_negations_in(text))


def split_at_minus(text: str) -> Split:
    """Take out each -word and -"some words". That form leaves no doubt."""
    topic = one_line(_MINUS.sub("", text))
    return Split(topic, _entries([phrase or word for phrase, word in _MINUS.findall(text)]))


def split_by_rule(text: str) -> Split:
    """Split "batteries, not Tesla or BYD" and its close kin. In any doubt, the whole text is the topic."""
    starts = [match.span() for match in _PLAIN_EXCEPTION.finditer(_without_quotations(text))]
    if not starts or not words(text[: starts[0][0]]):
        return Split(text)

    ends = [start for start, _ in starts[1:]] + [len(text)]
    exceptions = [text[start:end] for (_, start), end in zip(starts, ends, strict=True)]
    entries = [entry for exception in exceptions for entry in _LIST_SEPARATOR.split(exception)]
    return Split(text[: starts[0][0]].strip(), _entries(entries))


def split_as_answered(text: str, left_out: list[str]) -> Split | None:
    """Cut out of the text what a model says is unwanted. None if the text does not bear that out.

    Each entry must be the text's own words, beside a negation. The topic is all the rest, so none of it gets lost.
    """
    topic = list(text)
    entries = []
    for entry in _entries(left_out):
        found = _last_mention(entry, text)
        clause = _clause_around(found, text) if found else None
        if not found or not clause or len(entry.split()) > _MAX_ENTRY_WORDS:
            return None
        topic[clause] = " " * (clause.stop - clause.start)
        entries.append(found[0])

    rest = one_line("".join(topic)).replace("( )", "")
    rest = one_line(re.sub(r"(?: ?[,;，]){2,}", ",", rest)).strip(_PUNCTUATION)
    return Split(rest, entries) if words(rest) else None


def dropped_from(text: str, topic: str) -> list[str]:
    """What follows the negation, if `topic` is just what precedes it. Small models drop that, and do not list it."""
    negations = _negations_in(text)
    if not negations or words(text[: negations[0].start()]) != words(topic):
        return []
    return _entries(_LIST_SEPARATOR.split(text[negations[-1].end() :]))


def _last_mention(entry: str, text: str) -> re.Match[str] | None:
    mentions = list(re.finditer(rf"(?i)(?<![a-z]){re.escape(entry)}(?![a-z])", text))
    return mentions[-1] if mentions else None


def _clause_around(entry: re.Match[str], text: str) -> slice | None:
    """The place of an unwanted entry together with its negation: "but not the Tesla stuff", "サッカー以外の"."""
    negations = _negations_in(text)
    before = [negation for negation in negations if negation.end() <= entry.start() and not negation["trailing"]]
    if not before:
        after = [negation for negation in negations if negation.start() >= entry.end() and negation["trailing"]]
        return slice(entry.start(), after[0].end()) if after else None

    start = before.pop().start()
    while before and not text[before[-1].end() : start].strip():
        start = before.pop().start()
    if not words(text[:start]):  # The topic is still to come, perhaps with no comma before it.
        return slice(start, entry.end())
    end = _CLAUSE_END.search(text, entry.end())
    return slice(start, end.start() if end else len(text))


def _negations_in(text: str) -> list[re.Match[str]]:
    return [match for match in _NEGATION.finditer(_without_quotations(text)) if not _is_in_a_name(match)]


def _is_in_a_name(negation: re.Match[str]) -> bool:
    """Whether its capitals show it to be, as in "No Kings protests". Small models get those wrong."""
    before = negation.string[: negation.start()].rstrip()
    after = negation.string[negation.end() :].lstrip()
    if not negation[0].istitle() or not after[:1].isupper() or before.endswith((".", "!", "?")):
        return False
    capitals_tell_nothing = not any(word.islower() for word in negation.string.split())
    return not (capitals_tell_nothing and before.endswith(","))


def _without_quotations(text: str) -> str:
    """The text with each quotation blanked, so that its words stay together and all else keeps its place."""
    return _QUOTED.sub(lambda quotation: "_" * len(quotation[0]), text)


def _entries(entries: list[str]) -> list[str]:
    trimmed = [one_line(entry).lstrip(' "“„«').rstrip(' .,;!)。"”“»') for entry in entries]
    return list(dict.fromkeys(entry for entry in trimmed if words(entry)))
