"""What a message about an edition asks for, as typed steps. An exact command gives them, or else a model does.

A step names stories as the message does. changes.py finds them, and does the arithmetic.
"""

from typing import Literal

from pydantic import BaseModel, Field

StoryName = int | str  # Its number, "last", "second last", or words of its headline.


class Select(BaseModel):
    """Drop these stories, keep only these, or swap these two."""

    do: Literal["drop", "keep_only", "swap"]
    stories: list[StoryName]


class Move(BaseModel):
    """Move a story. A number is the place that it is to have."""

    do: Literal["move"]
    story: StoryName
    to: Literal["top", "end", "up", "down"] | int


class MoveBeside(BaseModel):
    """Put a story next to another."""

    do: Literal["move_before", "move_after"]
    story: StoryName
    other: StoryName


class Rewrite(BaseModel):
    """Have these stories, or all the others, written again."""

    do: Literal["rewrite", "rewrite_all_except"]
    stories: list[StoryName]
    how: str


class RewriteAll(BaseModel):
    """Have every story written again, but for those that the editor has edited or kept."""

    do: Literal["rewrite_all"]
    how: str


class Add(BaseModel):
    """Add the message's link, or else a runner-up. `about` is its subject, and may be empty."""

    do: Literal["add"]
    about: str


class Retitle(BaseModel):
    """Give the edition another title."""

    do: Literal["retitle"]
    title: str


class NewEdition(BaseModel):
    """A new topic, with any conditions that the message sets. If it is unclear, the message may be a remark."""

    do: Literal["new_edition", "unclear"]
    topic: str


class Question(BaseModel):
    """A question on the edition. `about` is its subject, and may be empty."""

    do: Literal["question"]
    about: str


class Keep(BaseModel):
    """Leave these stories as they are, which says nothing about the others."""

    do: Literal["keep"]
    stories: list[StoryName]


class Plain(BaseModel):
    """A step that names nothing."""

    do: Literal["remark", "approve", "undo", "retry", "stop"]


Step = Plain | Keep | Select | Move | MoveBeside | Rewrite | RewriteAll | Add | Retitle | Question | NewEdition

# A model that may not say "keep" or "approve" is forced to say something else, such as "keep_only".
_CHANGE_NOTHING = ("remark", "approve", "keep", "stop")


class Intent(BaseModel):
    """All that a message asks for, with a step for each wish."""

    # A small model chooses better steps once it has put the message in plain words.
    meaning: str = Field(default_factory=str)  # A plain default would be in the schema, which some providers refuse.
    steps: list[Step]

    @property
    def wishes(self) -> list[Step]:
        """The steps that ask for something to be done."""
        return [step for step in self.steps if step.do not in _CHANGE_NOTHING]

    @property
    def edits(self) -> list[Step]:
        """The steps that change stories or the title."""
        return [step for step in self.steps if not isinstance(step, Plain | Keep | Question | NewEdition)]

    @property
    def new_edition(self) -> NewEdition | None:
        return next((step for step in self.steps if isinstance(step, NewEdition)), None)

    @property
    def question(self) -> Question | None:
        return next((step for step in self.steps if isinstance(step, Question)), None)

    def has(self, *actions: str) -> bool:
        return any(step.do in actions for step in self.steps)
