"""Finds where a claim follows a sentence of its source closely, but changes a name, a number or the sense."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product

from crewroom.news.factcheck.figures import missing_figures
from crewroom.news.factcheck.grammar import english_words
from crewroom.news.factcheck.numerals import normalised, numerals
from crewroom.text import COMMON_WORDS, UNSPACED, fold, is_german, stem

_TOKEN = re.compile(f"[{UNSPACED}]|\\d+(?:[.,]\\d+)*|[^\\W\\d_{UNSPACED}]+")
_NEGATIONS = re.compile(r"not|no|never|none|nobody|nothing|neither|nor|nicht|kein\w*|nie|pas|jamais|nunca|[不没沒未无]")
_SOFTER_NEGATIONS = re.compile(
    r"(fail|refus|den[iy]|declin|reject|lack|without|hardly|barely|yet|only|just|stop|rather|instead|less|few"
    r"|un\w{3}|im\w{4}|in\w{4}|dis\w{3}|non)\w*|[否拒非仅但]"
)
_MAX_TOKENS = 250  # Aligning takes quadratic time, and no real sentence is longer.
_MAX_EDIT_TOKENS = 4
_MIN_AGREEING_TOKENS = 4


@dataclass(frozen=True)
class _Edit:
    """Tokens of the claim that stand in place of others of the source's sentence. Either may be none."""

    new: list[str]
    old: list[str]
    before: list[str]  # The rest of the claim, on both sides of `new`.
    after: list[str]
    old_after: list[str]  # The rest of the sentence.


def changes(claim: str, sentence: str, source: str) -> Iterator[str]:
    """Each such change, as a phrase. `sentence` is the one in the source that is closest to the claim."""
    claim_tokens = _tokens(claim)[:_MAX_TOKENS]
    sentence_tokens = _tokens(sentence)[:_MAX_TOKENS]
    negations_differ = _count_negations(claim_tokens) != _count_negations(sentence_tokens)

    for edit in _small_edits(claim_tokens, sentence_tokens):
        if negations_differ and _adds_or_drops_negation(edit):
            if not _says_no_in_other_words(edit) and not _denies_something_else(edit):
                around = " ".join([*edit.before[-2:], *edit.new, *edit.after[:2]])
                yield f"the negation in “{around}”, or its absence"
        elif _has_figure(edit.old) and not _is_cut_short(edit) and (figures := missing_figures(claim, sentence)):
            new_text = " ".join(edit.new).lower()
            yield from (f"the number {figure}" for figure in figures if figure.split()[0] in new_text)
        elif name := _swapped_name(edit, sentence_tokens, source):
            yield f"the name {name}"


def _small_edits(claim: list[str], sentence: list[str]) -> Iterator[_Edit]:
    """The short differences amid words that agree. Others say nothing: a paraphrase differs everywhere."""
    opcodes = SequenceMatcher(None, _stems(claim), _stems(sentence), autojunk=False).get_opcodes()
    agreeing = [end - start if kind == "equal" else 0 for kind, start, end, _, _ in opcodes]

    for index, (kind, start, end, old_start, old_end) in enumerate(opcodes):
        new = claim[start:end]
        old = sentence[old_start:old_end]
        is_short = max(len(new), len(old)) <= _MAX_EDIT_TOKENS
        agreeing_around = sum(agreeing[max(0, index - 1) : index + 2])
        if kind != "equal" and is_short and agreeing_around >= min(_MIN_AGREEING_TOKENS, len(claim) - len(new)):
            yield _Edit(new, old, before=claim[:start], after=claim[end:], old_after=sentence[old_end:])


def _tokens(text: str) -> list[str]:
    """Words, numbers and Chinese characters, with "n't" written out."""
    text = re.sub(r"(?i)\bwon['’]t", "will not", text)
    text = re.sub(r"(?i)\bcan(?:not|['’]t)", "can not", text)
    text = re.sub(r"n['’]t\b", " not", text)
    return _TOKEN.findall(text)


def _stems(tokens: list[str]) -> list[str]:
    return [stem(fold(token)) for token in tokens]


def _count_negations(tokens: list[str]) -> int:
    return sum(1 for token in tokens if _NEGATIONS.fullmatch(token.lower()))


def _adds_or_drops_negation(edit: _Edit) -> bool:
    return bool(_count_negations(edit.new)) != bool(_count_negations(edit.old))


def _says_no_in_other_words(edit: _Edit) -> bool:
    """Whether it is like "failed to" for "did not", or a "not only", which denies nothing."""
    edited = [*edit.new, *edit.old]
    following = [*edit.after[:1], *edit.old_after[:1]]
    return any(_SOFTER_NEGATIONS.fullmatch(token.lower()) for token in edited) or "only" in following


def _denies_something_else(edit: _Edit) -> bool:
    """Whether the negation goes with words that only one side has, as in "Not to be outdone, ..."."""
    negated = edit.new if _count_negations(edit.new) else edit.old
    other = edit.old if negated is edit.new else edit.new
    last = max(index for index, token in enumerate(negated) if _NEGATIONS.fullmatch(token.lower()))
    governed = [token for token in negated[last + 1 :] if fold(token) not in COMMON_WORDS]
    has_its_own_clause = "and" in negated[last:] or not [token for token in other if fold(token) not in COMMON_WORDS]
    return has_its_own_clause and any(
        len(token) > 4 and not token.endswith("ly") and token != "longer" for token in governed
    )


def _is_cut_short(edit: _Edit) -> bool:
    """Whether the sentence was split inside a number that extraction broke: "102. 5 kg"."""
    return not edit.old_after and any(token.startswith(f"{edit.old[-1]}.") for token in edit.new)


def _has_figure(tokens: list[str]) -> bool:
    return any(numeral.is_certain for numeral in numerals(normalised(" ".join(tokens)), "en"))


def _swapped_name(edit: _Edit, sentence: list[str], source: str) -> str | None:
    """The name that the edit puts in place of another, if it does."""
    new_names = _names(edit.new, source)
    old_names = _names(edit.old, source)
    if not new_names or not old_names or is_german(source):  # German capitalises every noun.
        return None

    if any(token.islower() and token not in COMMON_WORDS for token in edit.old):
        return None  # More has changed than the name.

    if not edit.before and all(name.lower() in english_words() and name not in english_words() for name in new_names):
        return None  # "Additionally" has its capital because it opens the sentence.

    is_in_a_list = not {"and", "or"}.isdisjoint([*edit.before[-1:], *edit.new, *edit.after[:1]])
    is_only_reordered = is_in_a_list and set(new_names) <= set(sentence)
    if is_only_reordered or _are_one_name(new_names, old_names, source):
        return None
    return " ".join(new_names)


def _names(tokens: list[str], source: str) -> list[str]:
    """The words with a capital that the source never writes without one."""
    capitals = [token for token in tokens if token[0].isupper() and len(token) > 1 and fold(token) not in COMMON_WORDS]
    return [token for token in capitals if not re.search(rf"\b{re.escape(token.lower())}\b", source)]


def _are_one_name(names: list[str], others: list[str], source: str) -> bool:
    """Whether they are parts of one full name, two forms of a word, or a name and its initials."""
    between = r"(?: [A-Z][\w.]*)? \(?"
    for one, other in product(names, others):
        if one[:3].lower() == other[:3].lower() or re.search(f"{one}{between}{other}|{other}{between}{one}", source):
            return True
    return _has_initials_of(names, others) or _has_initials_of(others, names)


def _has_initials_of(short: list[str], full: list[str]) -> bool:
    initials = "".join(word[0] for word in full)
    return len(initials) > 1 and initials in "".join(short)
