"""The workspace's .env file, and its copy in the environment."""

import io
import os
import threading

from dotenv import set_key, unset_key
from dotenv.parser import parse_stream

from crewroom.errors import InputError
from crewroom.workspace import find_workspace, read_text

_exported: dict[str, str] = {}
_exporting = threading.RLock()


def own_environment() -> dict[str, str]:
    """The environment, less what was copied into it from .env."""
    with _exporting:
        return {name: value for name, value in os.environ.items() if value.strip() and _exported.get(name) != value}


def export_dotenv() -> None:
    """Tools look for their keys in the environment. What is copied there follows later edits of the file."""
    with _exporting:
        own, variables = own_environment(), read_dotenv()
        wanted = {name: value for name, (value, _) in variables.items() if name not in own and "\0" not in value}
        for name in _exported.keys() - wanted.keys() - own.keys():
            os.environ.pop(name, None)
        _exported.clear()
        _exported.update({name: value for name, value in wanted.items() if not name.startswith("CREWROOM_")})
        os.environ.update(_exported)


def read_dotenv() -> dict[str, tuple[str, str]]:
    """Each variable's value, and where it was set."""
    path, variables = find_workspace() / ".env", {}
    for binding in parse_stream(io.StringIO(read_text(path) if path.is_file() else "")):
        text = binding.original.string
        line = binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
        if binding.error:
            raise InputError(f"{path}, line {line}: write each setting as NAME=value, and close any quotes.")
        if binding.key and binding.value:
            variables[binding.key] = (binding.value.strip(), f"{path}, line {line}: {binding.key}")
    return variables


def write_dotenv(values: dict[str, str]) -> None:
    """Only its owner may read the file afterwards."""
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
