"""What --json prints."""

import json
import re

from pydantic_core import to_jsonable_python

# The control characters that json.dumps leaves as they are. Printing would drop them.
_UNESCAPED_CONTROL = re.compile("[\x7f-\x9f]")


def to_json(value: object) -> str:
    text = json.dumps(to_jsonable_python(value), ensure_ascii=False, indent=2)
    return _UNESCAPED_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
