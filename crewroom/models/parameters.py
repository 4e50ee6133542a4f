"""Which optional parameters a model does not take. One rejection may be about just that request."""

from collections import Counter, defaultdict

from crewroom.models.choice import Model

_SURE = 3
_rejections: dict[Model, Counter[str]] = defaultdict(Counter)  # In a row, by parameter.


def unsupported(model: Model) -> set[str]:
    """The parameters to leave out of every request to this model."""
    return {parameter for parameter, count in _rejections[model].copy().items() if count >= _SURE}


def note_success(model: Model, sent: set[str], dropped: dict[str, bool]) -> None:
    """Learn from a call that succeeded. `dropped` has each rejected parameter, and whether the server was sure."""
    rejections = _rejections[model]
    for parameter in sent:
        rejections[parameter] = 0
    for parameter, is_sure in dropped.items():
        rejections[parameter] += _SURE if is_sure else 1
