"""Where a claim says of one person what its source says of another."""

import re
from functools import lru_cache

from crewroom.news.factcheck.grammar import english_words, pattern, terms
from crewroom.text import COMMON_WORDS, fold, is_unspaced, sentences

_CAPITALISED = r"[A-ZÀ-ÖØ-Þ][^\W\d_]+(?:-[^\W\d_]+)?"
_RUN = re.compile(f"{_CAPITALISED}(?: {_CAPITALISED}){{0,4}}")
_NAME_AFTER = re.compile(f",? (?:[^\\W\\d_]+ ){{0,3}}?(?P<name>{_RUN.pattern})")
_HAN_NAME_AFTER = re.compile("了?(?P<name>[\u4e00-\u9fff]{2})")
_JAPANESE_NAME = "(?P<name>[\u30a1-\u30fa\u30fc]{2,20}|[\u4e00-\u9fff]{2,4})(?:氏|さん)"
_JAPANESE_SUBJECT = re.compile(f"{_JAPANESE_NAME}[はが]")
_CLAUSE_END = re.compile(r"[;，、。]|,(?! (?:who|whose|der|die|qui|que|quien)\b)")
_PRONOUN = re.compile(r"\b(?:he|she|they|his|her|their|i|we)\b", re.IGNORECASE)
_SUBJECT_WITHIN = 25  # Characters from the start of a sentence.
_MOST = 0.7
_LITTLE = 0.4


def misplaced_names(claim: str, source: str, language: str) -> list[str]:
    """The names to which the claim attaches what the source says of someone else."""
    return _predecessors_in_office(claim, source, language) or _other_subject(claim, source, language)


def _predecessors_in_office(claim: str, source: str, language: str) -> list[str]:
    """Those whom the source names as succeeded, and the claim as doing what is told of their successor."""
    wanted = set(terms(claim, language))
    found = []
    for name, theirs, others in _predecessors(source, language):
        if _mentions(claim, name) and not pattern(language, "former", "succession").search(claim):
            told = wanted - set(terms(name, language))
            if len(told & others - theirs) > len(told & theirs):
                found.append(name)
    return found


@lru_cache(maxsize=16)
def _predecessors(source: str, language: str) -> list[tuple[str, set[str], set[str]]]:
    """Each such name, with the terms of the clauses about its bearer, and the terms of the rest."""
    clauses = {}
    for match in list(pattern(language, "succession").finditer(source))[:10]:
        if name := _name_beside(match, language):
            clauses[name] = _CLAUSE_END.split(source[match.end() : match.end() + 200].lstrip(", "))[0].split(". ")[0]

    found = []
    for name, clause in clauses.items():
        own = [
            sentence
            for sentence in sentences(source)
            if _mentions(sentence, name) and not pattern(language, "succession").search(sentence)
        ]
        # In Chinese and Japanese, what follows the name is still about the successor.
        own += [] if is_unspaced(clause) else [clause]
        theirs = {term for text in own for term in terms(text, language)}
        found.append((name, theirs, set(terms(source, language))))
    return found


def _name_beside(match: re.Match[str], language: str) -> str:
    """The surname that a word of succession refers to, or ""."""
    if language == "ja":
        name = re.search(f"{_JAPANESE_NAME}$", match.string[max(0, match.start() - 30) : match.start()])
    else:
        name = (_HAN_NAME_AFTER if language == "zh" else _NAME_AFTER).match(match.string, match.end())
    is_the_successor = re.match(" (by|in|with|par|por)\\b", match.string[match.end() : match.end() + 6])
    return name["name"].split()[-1] if name and not is_the_successor else ""


def _other_subject(claim: str, source: str, language: str) -> list[str]:
    """The claim's subject, if the sentence that tells the rest has another, and none about it tells as much."""
    subject = _subject(claim, source, language)
    told = set(terms(claim, language)) - set(terms(" ".join(subject), language))
    if not subject or len(told) < 2:
        return []

    all_sentences = sentences(source)
    shares = [len(told.intersection(terms(sentence, language))) / len(told) for sentence in all_sentences]
    best = max(range(len(shares)), key=shares.__getitem__)
    other = _subject(all_sentences[best], source, language)
    if shares[best] < _MOST or not other or any(_mentions(claim, word) for word in other):
        return []
    if _are_one(subject, other, source) or not _is_a_person(other, source, language):
        return []

    is_about_it = False
    for sentence, share in zip(all_sentences, shares, strict=True):
        goes_on = is_about_it and _PRONOUN.search(sentence) and not _subject(sentence, source, language)
        is_about_it = bool(goes_on) or any(_mentions(sentence, word) for word in subject)
        if is_about_it and share > _LITTLE:
            return []
    return [" ".join(subject)] if _is_a_person(subject, source, language) else []


def _subject(sentence: str, source: str, language: str) -> list[str]:
    """The words of the source's name with which a sentence opens, or of the one that it ends with "said"."""
    if language == "ja":
        subject = _JAPANESE_SUBJECT.search(sentence)
        return [subject["name"]] if subject and subject["name"] in source else []
    names = _names_of(source, language)
    for run in _RUN.finditer(sentence):
        follows_an_opening = run.start() == sentence.find(", ") + 2
        is_in_place = (
            run.start() <= _SUBJECT_WITHIN or follows_an_opening or sentence.endswith(" said ", 0, run.start())
        )
        found = [word for word in run[0].split() if word in names]
        if found and is_in_place:
            return found
    return []


@lru_cache(maxsize=16)
def _names_of(source: str, language: str) -> set[str]:
    """The words that always have a capital, and are not ordinary ones that only open a sentence or are a title."""
    lower = set(re.findall(r"\b[a-zß-ÿ]\w+", source)) | COMMON_WORDS
    runs = [run.split() for run in _RUN.findall(source)]
    surnames = {run[-1] for run in runs if len(run) > 1}
    candidates = {word for run in runs for word in run if word.lower() not in lower}
    if language != "en":
        return candidates & {word for run in runs if len(run) > 1 for word in run[-2:]}
    dictionary = english_words()
    return {word for word in candidates if word in surnames or word in dictionary or word.lower() not in dictionary}


def _is_a_person(name: list[str], source: str, language: str) -> bool:
    """Whether the source gives it a first name or a title. A firm or a country does what its people are said to."""
    if language == "ja":
        return True
    surname = name[-1]
    return bool(re.search(f"{_CAPITALISED}\\.? {re.escape(surname)}\\b", source)) and not re.search(
        f"(?i)\\bthe (?:\\w+ )?{re.escape(surname)}\\b", source
    )


def _are_one(name: list[str], other: list[str], source: str) -> bool:
    """Whether the source has both within one full name, or as in "Varn's chief, Ana Ruiz"."""
    one = "|".join(map(re.escape, name))
    two = "|".join(map(re.escape, other))
    between = r"(?:['’]s(?: \w+){0,3},?)?(?: [A-Z]\w*){0,2}[ ・]"
    return bool(re.search(f"(?:{one}){between}(?:{two})|(?:{two}){between}(?:{one})", source))


def _mentions(text: str, name: str) -> bool:
    if is_unspaced(name):
        return name in text
    return bool(re.search(f"\\b{re.escape(fold(name))}s?\\b", fold(text)))
