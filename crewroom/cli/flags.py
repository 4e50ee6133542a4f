"""A crew's inputs from the command line."""

from collections.abc import Mapping
from typing import Any

from crewroom.crewfile.spec import InputSpec
from crewroom.errors import InputError, unknown

_BOOLEANS = ("true", "false", "yes", "no", "1", "0")


def parse_inputs(arguments: list[str], inputs: Mapping[str, InputSpec]) -> dict[str, Any]:
    flags = {f"--{name.replace('_', '-')}": name for name in inputs}
    given: dict[str, Any] = {}
    words, rest = [], list(arguments)
    while rest:
        argument = rest.pop(0)
        flag, has_value, value = argument.partition("=")
        if not flag.startswith("-") or " " in flag:
            words.append(argument)
            continue
        if (name := flags.get(flag.replace("_", "-"))) is None:
            raise InputError(f"The command has an {unknown('flag', flag, [*flags, '--model', '--json', '-o'])}")
        if not has_value:
            follows = rest[0] if rest and not rest[0].startswith("--") else None
            if inputs[name].type == "boolean" and (follows or "").lower() not in _BOOLEANS:
                value = "true"
            elif follows is None:
                raise InputError(f"{flag} needs a value after it.")
            else:
                value = rest.pop(0)
        given[name] = [*given.get(name, []), value] if inputs[name].type == "list" else value
    if words:
        first = next(iter(inputs), None)
        if first is None or first in given:
            reason = f"--{first} is given as well" if first else "the crew takes no input"
            raise InputError(
                f"'{' '.join(words)[:80]}' is left over, because {reason}. Put a value with spaces in quotes."
            )
        given[first] = " ".join(words)
    return given
