"""Which optional parameters a model does not take. One rejection may be about just that request."""

import time
from collections import defaultdict
from dataclasses import dataclass

from crewroom.models.choice import Model

_ENOUGH = 3
_REMEMBERED_SECONDS = 600  # Then the parameter gets another try: a bad spell can look like a lack of support.


@dataclass
class _Rejections:
    in_a_row: int = 0
    latest: float = 0


_rejections: dict[Model, dict[str, _Rejections]] = defaultdict(lambda: defaultdict(_Rejections))


def unsupported(model: Model) -> set[str]:
    """The parameters to leave out of requests to this model."""
    lately = time.monotonic() - _REMEMBERED_SECONDS
    known = _rejections[model].copy()
    return {name for name, rejections in known.items() if rejections.in_a_row >= _ENOUGH and rejections.latest > lately}


def note_success(model: Model, sent: set[str], dropped: dict[str, bool]) -> None:
    """Learn from a call that succeeded. `dropped` has each rejected parameter, and whether the server was sure."""
    for parameter in sent:
        _rejections[model][parameter].in_a_row = 0
    for parameter, is_sure in dropped.items():
        rejections = _rejections[model][parameter]
        rejections.in_a_row += _ENOUGH if is_sure else 1
        rejections.latest = time.monotonic()
