"""Names in a sentence that its source lacks."""

import re
from collections.abc import Container
from functools import cache, lru_cache
from itertools import groupby

from crewroom.text import COMMON_WORDS, UNSPACED, fold, is_english, is_german, stem

_TOKEN = re.compile(f"[^\\W\\d_{UNSPACED}]+")
_NOT_NAMES = frozenset({"i", "mr", "mrs", "ms", "dr", "inc", "ltd", "corp", "ceo", "tv", "ai"})
_GERMAN_MONTHS = re.findall(
    r"\w+", "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
)
_SAME = [{"us", "usa", "america", "american"}, {"uk", "britain", "british"}]
_SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭肖田董袁潘蒋蔡杜叶苏魏吕丁沈姚卢姜崔"
_CHINESE_PERSON = re.compile(f"[{_SURNAMES}][\u4e00-\u9fff]{{1,2}}?(?=说|表示|认为|指出|教授|博士|先生|女士)")


def missing_names(claim: str, source: str) -> list[str]:
    known = _Vocabulary(source)
    tokens = list(_TOKEN.finditer(re.sub(r"\b([A-Z])\.(?=[A-Z]\b)", r"\1", claim)))
    long_words = [token[0] for token in tokens if len(token[0]) > 3 and token[0].lower() not in COMMON_WORDS]
    telling = [token[0] for token in tokens] if known.is_english and len(long_words) <= 2 else long_words
    # In Title Case and in German, a capital says nothing about a word.
    all_capitalised = known.is_german or (len(telling) > 2 and not any(map(str.islower, telling)))

    def is_new(token: re.Match[str]) -> bool:
        return token[0] != token[0].lower() and len(token[0]) > 1 and not known.has(token[0])

    names = []
    for new, group in groupby(tokens, is_new):
        run = list(group)
        if new and any(_is_name(token, len(run), all_capitalised, known.is_english) for token in run):
            names.append(" ".join(token[0] for token in run))
    return names + [name for name in _CHINESE_PERSON.findall(claim) if name not in source]


def _is_name(token: re.Match[str], run_length: int, all_capitalised: bool, in_english: bool) -> bool:
    before = token.string[: token.start()].rstrip()
    opens_sentence = not before or before[-1] in ":.!?\"“‘'«—–-("
    if not (opens_sentence or all_capitalised):
        return True
    if in_english and re.fullmatch(r"[A-Z][a-z]{3,}(al|ing|ed|ent|ant|ive|ous|ate|ab)ly", token[0]):
        return False  # The dictionary lacks many adverbs.
    if in_english:
        return token[0].lower() not in _english_words() or token[0].title() in _english_words()
    return run_length > 1 or not token[0].istitle() or token[0] in _GERMAN_MONTHS


@lru_cache(maxsize=16)
class _Vocabulary:
    def __init__(self, source: str) -> None:
        tokens = _TOKEN.findall(re.sub(r"\b([A-Z])\.(?=[A-Z]\b)", r"\1", source))
        found = {fold(token) for token in tokens}
        self._stems = {stem(word) for word in found}
        self._openings = {word[:size] for word in found for size in range(5, len(word) + 1)}
        self._words = found
        self._initials = "".join(token[0] if token[0].isupper() else "" if len(token) < 4 else " " for token in tokens)
        self.is_german, self.is_english = is_german(source), is_english(source)

    def has(self, token: str) -> bool:
        word = fold(token)
        return (
            word in _NOT_NAMES
            or (word in COMMON_WORDS and word != "may")
            or stem(word) in self._stems
            or any(word in same and same & self._words for same in _SAME)
            or (token.isupper() and token in self._initials)  # ESA, for European Space Agency.
            or self._is_other_form(word)
        )

    def _is_other_form(self, word: str) -> bool:
        """Japanese for Japan and November for Nov.; in other languages, a name in another case."""
        if self.is_english:
            root = re.sub(r"(ese|ian|ans?|ish|n|i)$", "", word)
            is_month = re.fullmatch(r"(jan|febr)uary|(septem|octo|novem|decem)ber|august|april|march", word)
            return (root != word and root in self._openings) or bool(is_month and {word[:3], word[:4]} & self._words)
        return word[: max(5, len(word) - 2)] in self._openings


@cache
def _english_words() -> Container[str]:
    """A dictionary that has names with a capital, and ordinary words without."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")
