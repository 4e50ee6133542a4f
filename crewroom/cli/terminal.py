"""Text for a terminal. Pages and models do not get to send it escape sequences."""

import re
import sys

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


def output(text: str) -> None:
    print(printable(text).rstrip("\n"))


def tell(text: str) -> None:
    print(printable(text), file=sys.stderr)
