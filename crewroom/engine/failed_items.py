"""The items of a `for_each` that failed for good: how many, and why."""

from collections import defaultdict
from typing import Any

from crewroom.engine.events import FailedItem

_MAX_REASONS = 5
_MAX_NUMBERS = 10


def failed_items(task: str, rows: list[dict[str, Any]]) -> list[FailedItem]:
    return [FailedItem(task=task, item=index, error=row["error"]) for index, row in enumerate(rows) if row["error"]]


def what_is_missing(failed: list[FailedItem], total: int) -> str:
    return f"{len(failed)} of the {total} items of the task {failed[0].task} failed, and are missing."


def with_missing(result: Any, missing: list[str]) -> Any:
    """A text with a last paragraph on what it was written without. A table has that in its column of errors."""
    if not missing or not isinstance(result, str):
        return result
    return f"{result}\n\nThis is incomplete. {' '.join(missing)}"


def describe_failures(failed: list[FailedItem], total: int) -> str:
    """The count, and then a line for each reason, with its items counted from 1."""
    by_reason = defaultdict(list)
    for item in failed:
        by_reason[item.error].append(str(item.item + 1))

    lines = [f"{len(failed)} of {total} items failed."]
    for reason, numbers in list(by_reason.items())[:_MAX_REASONS]:
        which = f"Item {numbers[0]}" if len(numbers) == 1 else f"Items {', '.join(numbers[:_MAX_NUMBERS])}"
        if len(numbers) > _MAX_NUMBERS:
            which += f" and {len(numbers) - _MAX_NUMBERS} more"
        lines.append(f"{which}: {reason}")
    if len(by_reason) > _MAX_REASONS:
        lines.append("The run's record has the other reasons.")
    return "\n".join(lines)
