"""Keeps a long conversation within half of the model's window, by summarising its older turns."""

from crewroom.engine import llm
from crewroom.engine.conversation import Conversation
from crewroom.engine.events import Compacted
from crewroom.engine.state import Step

_BYTES_A_TOKEN = 3  # On the safe side for English, and right for Chinese.
_INSTRUCTION = "Summarise this conversation in at most 150 words. Keep names, numbers, wishes and decisions."


def compact(step: Step, conversation: Conversation) -> None:
    """Summarise the older turns, if the conversation no longer fits."""
    room = step.model.window(step.run.settings) // 2 * _BYTES_A_TOKEN
    sizes = [len("".join(turn).encode()) for turn in conversation.turns]
    if sum(sizes[conversation.summarised :]) + len(conversation.summary.encode()) <= room:
        return

    first_kept = next(index for index in range(len(sizes) + 1) if sum(sizes[index:]) <= room // 2)
    older = conversation.turns[conversation.summarised : first_kept]
    compaction = step.substep(f"{step.name}/compaction")
    conversation.summary = _summarise(compaction, conversation.summary, older, room)
    conversation.summarised = max(first_kept, conversation.summarised)

    if compaction.name not in step.run.saved_steps:
        event = Compacted(**step.where, summary=conversation.summary, turns=conversation.summarised)
        step.run.log.save_step(compaction.name, None, event)
    step.notify("To fit the model's window, the older part of this thread was summarised.")


def _summarise(step: Step, summary: str, turns: list[tuple[str, str]], room: int) -> str:
    """Add the turns to the summary, in parts of `room` bytes."""
    transcript = "\n".join(f"User: {message}\nYou: {reply}" for message, reply in turns).encode()
    for start in range(0, len(transcript), room):
        part = transcript[start : start + room].decode(errors="ignore")
        summary = llm.complete(step, f"{summary}\n\n{part}\n\n{_INSTRUCTION}".strip())
        summary = summary.encode()[: room // 2].decode(errors="ignore")
    return summary
