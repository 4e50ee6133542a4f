"""An edition's doubts in words. It stores them as flags, and a run's record also gives them in its notes."""

from typing import Any

_DOUBTFUL = "The articles may not support the {}."
_OUTDATED = "The {} may name a story that is no longer in the edition."


def with_doubts_in_notes(result: Any) -> Any:
    """A run's result as JSON data. Any other than an edition stays as it is."""
    if not (isinstance(result, dict) and result.get("kind") == "edition"):
        return result

    doubts = [_DOUBTFUL.format(part) for part in result.get("doubtful_opening", [])]
    doubts += [_OUTDATED.format(part) for part in result.get("outdated_opening", [])]
    stories = {key: list(map(_with_headline_doubt, result[key])) for key in ("stories", "runners_up") if key in result}
    return _with_notes(result, doubts) | stories


def _with_headline_doubt(story: dict[str, Any]) -> dict[str, Any]:
    return _with_notes(story, [_DOUBTFUL.format("headline")] if story.get("has_doubtful_headline") else [])


def _with_notes(part: dict[str, Any], notes: list[str]) -> dict[str, Any]:
    return part | {"note": " ".join([part.get("note", ""), *notes]).strip()} if notes else part
