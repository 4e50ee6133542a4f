"""The workspace's .env file and its copy in the environment, and the secrets there.

A value that could be ordinary text is not hidden, whatever its name. Blanking "crossing" would spoil a newsletter,
and the gap would give the password away.
"""

import io
import os
import re
import threading
from collections.abc import Container, Mapping
from urllib.parse import unquote

from dotenv import set_key, unset_key
from dotenv.parser import Binding, parse_stream

from crewroom.errors import InputError
from crewroom.workspace import find_workspace, read_text

_exported: dict[str, str] = {}  # What was copied from .env into the environment.
_lock = threading.RLock()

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


def own_environment() -> dict[str, str]:
    """The environment, less what was copied into it from .env."""
    with _lock:
        return {name: value for name, value in os.environ.items() if value.strip() and _exported.get(name) != value}


def export_dotenv() -> None:
    """Copy .env into the environment, where tools look for their keys. Each call follows edits of the file."""
    with _lock:
        own = own_environment()
        wanted = {
            name: value
            for name, (value, _origin) in read_dotenv().items()
            if name not in own and not name.startswith("CREWROOM_") and "\0" not in value
        }
        for name in _exported.keys() - wanted.keys() - own.keys():
            os.environ.pop(name, None)

        _exported.clear()
        _exported.update(wanted)
        os.environ.update(wanted)


def read_dotenv() -> dict[str, tuple[str, str]]:
    """Each variable's value, and where it was set."""
    path = find_workspace() / ".env"
    text = read_text(path) if path.is_file() else ""
    variables = {}
    for binding in parse_stream(io.StringIO(text)):
        location = f"{path}, line {_line_of(binding)}"
        if binding.error:
            raise InputError(f"{location}: write each setting as NAME=value, and close any quotes.")
        if binding.key and binding.value:
            variables[binding.key] = (binding.value.strip(), f"{location}: {binding.key}")
    return variables


def _line_of(binding: Binding) -> int:
    """The line that a variable is on. The parser counts the blank lines before it as its own."""
    text = binding.original.string
    leading_space = text.removesuffix(text.lstrip())
    return binding.original.line + leading_space.count("\n")


def write_dotenv(values: dict[str, str]) -> None:
    """Set these variables, or remove those with an empty value. Only its owner may read the file afterwards."""
    path = find_workspace() / ".env"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        path.chmod(0o600)
        for name, value in values.items():
            if value:
                set_key(path, name, value)
            elif name in read_dotenv():
                unset_key(path, name)
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path} cannot be written: {error}.") from None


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
