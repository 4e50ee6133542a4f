"""Where a sentence follows one of its source closely, but with another name or number, or the opposite sense."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from crewroom.news.factcheck.figures import missing_figures
from crewroom.text import COMMON_WORDS, UNSPACED, fold, is_german, stem

_TOKEN = re.compile(f"[{UNSPACED}]|\\d+(?:[.,]\\d+)*|[^\\W\\d_{UNSPACED}]+")
_NEGATIONS = re.compile(
    r"not|no|never|none|nobody|nothing|neither|nor|nicht|kein\w*|nie|pas|jamais|nunca|[不没沒未无無]"
)
_SOFTER_NEGATIONS = re.compile(
    r"(fail|refus|den[iy]|declin|reject|lack|without|hardly|barely|yet|only|just|stop|rather|instead|less|few"
    r"|un\w{3}|im\w{4}|in\w{4}|dis\w{3}|non)\w*|[否拒非仅但]"
)
_LONGEST_CHANGE = 4


def changes(claim: str, sentence: str, source: str) -> Iterator[str]:
    """`sentence` is the one in the source that is closest to the claim."""
    ours, theirs = _tokens(claim), _tokens(sentence)
    stems = [[stem(fold(token)) for token in tokens] for tokens in (ours, theirs)]
    steps = SequenceMatcher(None, stems[0], stems[1], autojunk=False).get_opcodes()
    same = [end - start if kind == "equal" else 0 for kind, start, end, _, _ in steps]
    for place, (kind, start, end, their_start, their_end) in enumerate(steps):
        new, old = ours[start:end], theirs[their_start:their_end]
        # Only a short change amid words that agree says anything: a paraphrase differs everywhere.
        around = same[max(0, place - 1) : place + 2]
        if kind == "equal" or max(len(new), len(old)) > _LONGEST_CHANGE or sum(around) < min(4, len(ours) - len(new)):
            continue
        if _is_negative(new) != _is_negative(old) and _count(ours) != _count(theirs):
            nearby = [*ours[start : end + 1], *theirs[their_start : their_end + 1]]
            if not any(_SOFTER_NEGATIONS.fullmatch(token.lower()) for token in [*new, *old]) and "only" not in nearby:
                yield f"the negation in “{' '.join(ours[max(0, start - 2) : end + 2])}”, or its absence"
        elif old and missing_figures(" ".join(old), "") and (figures := missing_figures(claim, sentence)):
            yield from (f"the number {figure}" for figure in figures if figure.split()[0] in " ".join(new).lower())
        elif (names := _names(new, source)) and (others := _names(old, source)) and not is_german(source):
            is_in_a_list = {"and", "or"} & {*ours[max(0, start - 1) : end + 1]} and set(names) <= set(theirs)
            if not is_in_a_list and not _are_one(names, others, source):
                yield f"the name {' '.join(names)}"


def _tokens(text: str) -> list[str]:
    text = re.sub(r"(?i)\bcan(?:not|['’]t)", "can not", re.sub(r"(?i)\bwon['’]t", "will not", text))
    return _TOKEN.findall(re.sub(r"n['’]t\b", " not", text))


def _is_negative(tokens: list[str]) -> bool:
    return _count(tokens) > 0


def _count(tokens: list[str]) -> int:
    return sum(bool(_NEGATIONS.fullmatch(token.lower())) for token in tokens)


def _names(tokens: list[str], source: str) -> list[str]:
    """Words with a capital that the source never writes without one."""
    capitals = [token for token in tokens if token[0].isupper() and len(token) > 1 and fold(token) not in COMMON_WORDS]
    return [token for token in capitals if not re.search(rf"\b{re.escape(token.lower())}\b", source)]


def _are_one(names: list[str], others: list[str], source: str) -> bool:
    """Parts of one full name, two forms of a word, or a name and its initials."""
    for one, other in [(one, other) for one in names for other in others]:
        between = r"(?: [A-Z][\w.]*)? \(?"
        if one[:3].lower() == other[:3].lower() or re.search(f"{one}{between}{other}|{other}{between}{one}", source):
            return True
    initials = ["".join(word[0] for word in group) for group in (names, others)]
    return any(
        len(short) > 1 and short in "".join(group) for short, group in zip(initials, (others, names), strict=True)
    )
