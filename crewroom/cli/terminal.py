"""Text for a terminal. Pages and models do not get to send it escape sequences."""

import json
import re
import sys

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


def to_json(value: object) -> str:
    from pydantic_core import to_jsonable_python

    text = json.dumps(to_jsonable_python(value), ensure_ascii=False, indent=2)
    return re.sub("[\x7f-\x9f]", lambda control: f"\\u{ord(control[0]):04x}", text)


def output(text: str) -> None:
    print(printable(text).rstrip("\n"))


def tell(text: str) -> None:
    print(printable(text), file=sys.stderr)
