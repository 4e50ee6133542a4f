"""A thread as a Markdown file."""

from crewroom.engine.events import Message
from crewroom.markdown import to_safe_markdown
from crewroom.runs.record import StoredRun
from crewroom.text import escape_markdown, escape_markdown_around_links


def thread_as_markdown(title: str, turns: list[StoredRun]) -> str:
    """Each message is made safe by itself, so that a code block left open cannot swallow the next."""
    parts = [f"# {escape_markdown(title)}"]
    for turn in turns:
        parts += ["**You**", to_safe_markdown(turn.inputs.get("message", turn.title))]
        for message in turn.messages:
            parts += [f"**{escape_markdown(message.agent)}**", _message_as_markdown(message)]
    return "\n\n".join(parts) + "\n"


def _message_as_markdown(message: Message) -> str:
    if message.is_markdown:
        return to_safe_markdown(message.text)
    return "  \n".join(escape_markdown_around_links(line.strip()) for line in message.text.splitlines())
