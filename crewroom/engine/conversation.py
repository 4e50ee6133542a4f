"""A turn of a talk with one agent: a crew of one task, whose model also sees what was said before."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from crewroom.crewfile.spec import AgentSpec
from crewroom.engine.context import Context
from crewroom.engine.events import Compacted
from crewroom.toolkit.tool import Tool

_BYTES_A_TOKEN = 3  # On the safe side for English, and right for Chinese.


@dataclass
class Conversation:
    turns: list[tuple[str, str]] = field(default_factory=list)  # Each message, and its reply if there was one.
    summary: str = ""
    summarised: int = 0  # How many of the first turns the summary stands for.
    # The rest is what a Python program can give and a crew file cannot.
    system: str = ""
    shape: type[BaseModel] | None = None
    tools: list[Tool] = field(default_factory=list)
    was_refused: bool = False
    parsed: BaseModel | None = None  # The reply, as an instance of the shape.

    def opening(self, ctx: Context) -> list[dict[str, Any]]:
        """The messages before the new one. They take at most half of the model's window."""
        self._compact(ctx, ctx._run.model_of(ctx._agent).window(ctx._run.settings) // 2 * _BYTES_A_TOKEN)
        earlier = f"\n\nThe conversation began like this: {self.summary}" if self.summary else ""
        messages = [{"role": "system", "content": (self.system or system_prompt(ctx._agent)) + earlier}]
        for message, reply in self.turns[self.summarised :]:
            messages += [{"role": "user", "content": message}, {"role": "assistant", "content": reply or "(No reply.)"}]
        return messages

    def _compact(self, ctx: Context, room: int) -> None:
        sizes = [len("".join(turn).encode()) for turn in self.turns]
        if sum(sizes[self.summarised :]) + len(self.summary.encode()) <= room:
            return
        speaker = ctx._within(step := f"{ctx._step}/compaction")._speaker()
        keep_from = next(place for place in range(len(sizes) + 1) if sum(sizes[place:]) <= room // 2)
        said = "\n".join(
            f"User: {one}\nYou: {other}" for one, other in self.turns[self.summarised : keep_from]
        ).encode()
        summary = self.summary
        for start in range(0, len(said), room):
            part = said[start : start + room].decode(errors="ignore")
            task = "Summarise this conversation in at most 150 words. Keep names, numbers, wishes and decisions."
            summary = speaker.complete([{"role": "user", "content": f"{summary}\n\n{part}\n\n{task}".strip()}])
            summary = summary.encode()[: room // 2].decode(errors="ignore")
        self.summary, self.summarised = summary, max(keep_from, self.summarised)
        if step not in ctx._run.kept:
            ctx._run.log.keep(step, None, Compacted(**ctx._where, summary=summary, turns=self.summarised))
        ctx._post(kind="notice", body="To fit the model's window, the older part of this thread was summarised.")


def system_prompt(agent: AgentSpec) -> str:
    who = f"{agent.name}, {agent.role}" if agent.name and agent.name != agent.role else agent.role
    return f"You are {who}. {agent.backstory}\nYour goal: {agent.goal}"
