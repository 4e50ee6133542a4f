"""Whether a message to a draft that waits may be an approval, and no change. The embedding model says."""

from crewroom.desk.commands import plain_command

_APPROVALS = ["That looks good to me.", "Perfect, thank you!", "Fine, go ahead.", "I like it.", "No changes needed."]
_CHANGES = [
    "Make it shorter.",
    "Use a friendlier tone.",
    "Add an example.",
    "Remove the last sentence.",
    "That is wrong, correct it.",
    "Write it again.",
    "Too long.",
]


def may_be_an_approval(message: str) -> bool:
    """Whether the message is nearer in meaning to an approval than to a change. No model is downloaded for this."""
    from crewroom.models.local.embeddings import embed, is_fetched  # noqa: PLC0415  numpy is slow to import.

    openings = [" ".join(message.split()[:length]).rstrip(",") for length in (1, 2)]
    if any(command and command.do == "remark" for command in map(plain_command, openings)):
        return True
    vectors = embed([message, *_APPROVALS, *_CHANGES]) if is_fetched() else None
    if vectors is None:
        return False
    nearest = int((vectors[1:] @ vectors[0]).argmax())
    return nearest < len(_APPROVALS)
