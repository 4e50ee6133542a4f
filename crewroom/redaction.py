"""Which values in the environment are secrets, and how they are hidden.

A value that could be ordinary text is left alone, whatever its name. Blanking "crossing" would spoil a newsletter,
and the gap would give the password away.
"""

import re
from collections.abc import Container, Mapping
from urllib.parse import unquote

MARK = "[secret]"
SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASS(WORD|WD|PHRASE)|(^|_)PASS|_PWD?)$", re.IGNORECASE)
URL_LOGIN = re.compile(r"(?<=://)[^/\s:]*:([^/\s]*)@")
# Unlike SORT_KEY or CACHE_KEY, these names leave no doubt.
_CREDENTIAL_NAME = re.compile(r"((API|ACCESS|SECRET|PRIVATE)_?KEY|(?<!KEY))$", re.IGNORECASE)
_NO_SYLLABLE = re.compile(r"[b-df-hj-np-tv-xz]{6}")
_LONGEST_WORD = 15
_RANDOM_RUN = re.compile(r"(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]{8,}|[A-Za-z]{24,}")
_MIN_LENGTH = 8  # Shorter values are placeholders.
_MIN_PHRASE_LENGTH = 12


def find_secrets(variables: Mapping[str, str], named: Container[str] = ()) -> dict[str, str]:
    """Each secret, and what stands in its place. The longest come first, because one may hold another.

    The `named` variables are credentials, whatever they are called.
    """
    secrets = {}
    for name, value in variables.items():
        if value and (name in named or SECRET_NAME.search(name)):
            is_a_credential = name in named or bool(_CREDENTIAL_NAME.search(name))
            if _is_secret(value, is_a_credential):
                secrets[value] = MARK
            elif is_a_credential:  # Beside its name, even a word is known for what it is.
                secrets |= {name + sign + value: name + sign + MARK for sign in ("=", ": ", "='", '="', "': '", '": "')}
        if login := URL_LOGIN.search(value):
            secrets[f"://{login[0]}"] = f"://{MARK}@"
            password = unquote(login[1])
            if _is_secret(password, is_a_credential=True):
                secrets[password] = MARK
    return {secret: secrets[secret] for secret in sorted(secrets, key=len, reverse=True)}


def _is_secret(value: str, is_a_credential: bool) -> bool:
    if len(value) < _MIN_LENGTH:
        return False
    if _RANDOM_RUN.search(value):
        return True
    if not is_a_credential or _is_a_word(value):
        return False
    is_a_short_phrase = len(value) < _MIN_PHRASE_LENGTH and all(map(_is_a_word, re.split("[ _-]", value)))
    return not is_a_short_phrase


def _is_a_word(text: str) -> bool:
    has_usual_case = text in (text.lower(), text.upper(), text.capitalize())
    return text.isalpha() and has_usual_case and len(text) <= _LONGEST_WORD and not _NO_SYLLABLE.search(text.lower())
