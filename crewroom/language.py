"""Which language a text is in."""

import re
from functools import lru_cache

_OPENING = 1000
_KANA = re.compile("[\u3040-\u30ff]")
_HAN = re.compile("[\u3400-\u9fff]")
# The detector has little to go on in a headline. It has to be so much surer of another language, in log odds.
_MARGIN = 8


@lru_cache(maxsize=1024)
def language_of(text: str, expected: str = "en") -> str:
    """The code of a text's language. The expected one stands unless the text is clearly in another."""
    opening = text[:_OPENING]
    letters = "".join(filter(str.isalpha, opening))
    if not letters:
        return expected
    han = len(_HAN.findall(letters))
    kana = len(_KANA.findall(letters))
    if han + kana > len(letters) / 5:
        is_short_japanese = expected == "ja" and len(letters) < 12
        return "ja" if kana > han / 20 or is_short_japanese else "zh"

    import py3langid  # noqa: PLC0415  numpy is slow to import.

    scores = dict(py3langid.rank(opening.encode(errors="replace")))
    # Its three-letter codes are of dialects and creoles, for which it easily mistakes a short text.
    best = max((code for code in scores if len(code) == 2), key=scores.__getitem__)
    return str(best) if scores[best] - scores.get(expected, scores["en"]) > _MARGIN else expected
