"""The workspace's .env file, and its copy in the environment."""

import io
import os
import threading

from dotenv import set_key, unset_key
from dotenv.parser import Binding, parse_stream

from crewroom.errors import InputError
from crewroom.workspace import find_workspace, read_text

_exported: dict[str, str] = {}  # What was copied from .env into the environment.
_lock = threading.RLock()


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
