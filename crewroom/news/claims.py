"""Whether a source supports a sentence, and the passage that shows it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from crewroom.news.figures import missing_figures
from crewroom.news.names import missing_names
from crewroom.news.text import join_sentences, key_words, sentences, words

_LINK = re.compile(
    r"(?:\b[a-z]{2,10}://|\bwww\.)[^\s<>\"')\]]+|\b[\w-]{2,63}\.(?:com|org|net|io|example)\b[^\s,)]*", re.I
)
_QUOTATION = re.compile(r"\"([^\"]+)\"|[“„]([^“”]+)[”“]|«([^»]+)»|「([^」]+)」|(?<!\w)['‘](\w.{2,400}?\S)['’](?!\w)")
_ENOUGH_OVERLAP = 0.5


@dataclass(frozen=True)
class Check:
    """`supported` says that the source backs the claim, not that the claim is true."""

    supported: bool
    evidence: str
    score: float
    lacking: tuple[str, ...] = ()


def check_claim(claim: str, source: str) -> Check:
    """Find the claim's best passage, and any number, name, quotation or link in it that the source lacks."""
    wanted = key_words(claim)
    evidence = _best_passage(wanted, source)
    # A summary draws on the whole article, so words found outside the passage count for half.
    # Numbers have their own check, which knows their other spellings.
    prose = {word for word in wanted if not word.isdigit()} or wanted
    overlap = (len(prose & key_words(evidence)) + len(prose & key_words(source))) / (2 * len(prose) or 1)
    lacking = tuple(inventions(claim, source))
    score = overlap / 4 if lacking else overlap
    return Check(score >= _ENOUGH_OVERLAP, evidence, score, lacking)


def inventions(text: str, source: str) -> list[str]:
    """What the text states and the source does not, each as a phrase such as "the number 12"."""
    links = [link.rstrip(".,;") for link in _LINK.findall(text)]
    prose = _LINK.sub(" ", text)
    source_words = f" {' '.join(words(source))} "
    quotations = [next(filter(None, groups)) for groups in _QUOTATION.findall(prose)]
    found = [
        *(f"the link {link}" for link in links if "/" in link or link.lower() not in source.lower()),
        *(f"the number {figure}" for figure in missing_figures(prose, source)),
        *(f"the name {name}" for name in missing_names(prose, source)),
        *(f"the quotation “{quotation}”" for quotation in quotations if not _is_quoted(quotation, source_words)),
    ]
    return list(dict.fromkeys(found))


def without_inventions(text: str, source: str) -> str:
    return join_sentences(part for part in sentences(text) if not inventions(part, source))


def _is_quoted(quotation: str, source_words: str) -> bool:
    parts = map(words, re.split(r"\.\.\.|…|\[.*?\]", quotation))
    return all(f" {' '.join(part)} " in source_words for part in parts if part)


def _best_passage(wanted: set[str], source: str) -> str:
    """The sentence that shares most with the claim, and a second one if that adds much."""
    indexed = _index(source)
    chosen: list[int] = []
    for fewest in (1, 2):
        shared = [len(wanted & keys) for _, keys in indexed]
        if max(shared, default=0) >= fewest:
            chosen.append(shared.index(max(shared)))
            wanted = wanted - indexed[chosen[-1]][1]
    texts = [indexed[place][0] for place in sorted(chosen)]
    return " … ".join(texts) if chosen and max(chosen) - min(chosen) > 1 else join_sentences(texts)


@lru_cache(maxsize=16)
def _index(source: str) -> list[tuple[str, set[str]]]:
    return [(sentence, key_words(sentence)) for sentence in sentences(source)]
