"""What a message about an edition asks for, as typed steps. An exact command gives them, or else a model does.

changes.py finds the stories that a step names, and does the arithmetic.
"""

from typing import Literal

from pydantic import BaseModel

StoryName = int | str  # Its id or number, "last", "second last", or words of its headline.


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


class BringIn(BaseModel):
    """Bring in a runner-up, in place of a story or else at the end of its section."""

    do: Literal["bring_in"]
    runner_up: str
    instead_of: StoryName | None


class AddLinks(BaseModel):
    """Add a story for each link in the message."""

    do: Literal["add_links"]
    section: str | None


class MoveToSection(BaseModel):
    """Move a story to the end of a section."""

    do: Literal["move_to_section"]
    story: StoryName
    section: str


class SetText(BaseModel):
    """Put the user's own words in, unchecked. The title and the intro have no story. An empty text removes."""

    do: Literal["set_text"]
    story: StoryName | None
    part: Literal["comment", "headline", "summary", "why_it_matters", "title", "intro"]
    text: str


class RewriteOpening(BaseModel):
    """Have the title, the intro or both written again."""

    do: Literal["rewrite_opening"]
    parts: list[Literal["title", "intro"]]
    how: str


class Settle(BaseModel):
    """Accept something that is doubtful, or remove it. A number is that of one of the story's sentences."""

    do: Literal["accept", "remove"]
    story: StoryName | None
    what: Literal["headline", "title", "intro"] | int


class Protect(BaseModel):
    """Keep these stories as they are when all are rewritten, or end that."""

    do: Literal["protect", "release"]
    stories: list[StoryName]


class Rule(BaseModel):
    """Add a standing rule for later editions in the user's own words, or remove one that is listed."""

    do: Literal["add_rule", "remove_rule"]
    text: str


class AskArchive(BaseModel):
    """A question on what earlier editions told, worded so that it stands alone."""

    do: Literal["ask_archive"]
    question: str


_Shared = Plain | Select | Move | MoveBeside | Rewrite | RewriteAll | Question | NewEdition
_OfTheAgent = BringIn | AddLinks | MoveToSection | SetText | RewriteOpening | Settle | Protect | Rule | AskArchive
Step = _Shared | Keep | Add | Retitle | _OfTheAgent


class AgentsAnswer(BaseModel):
    """The desk's operations that a message asks for, and what the agent has to ask or cannot do."""

    steps: list[_Shared | _OfTheAgent]
    reply: str | None = None


class SmallReading(BaseModel):
    """All that a message asks for, with a step for each wish."""

    meaning: str  # A small model chooses far better steps once it has had to put the message in plain words.
    steps: list[
        Plain | Keep | Select | Move | MoveBeside | Rewrite | RewriteAll | Add | Retitle | Question | NewEdition
    ]


# A model that may not say "keep" or "approve" is forced to say something else, such as "keep_only".
_CHANGE_NOTHING = ("remark", "approve", "keep", "stop")


class Intent(BaseModel):
    """What a message asks for, whoever has read it."""

    steps: list[Step]
    reply: str | None = None

    @property
    def wishes(self) -> list[Step]:
        """The steps that ask for something to be done."""
        return [step for step in self.steps if step.do not in _CHANGE_NOTHING]

    @property
    def edits(self) -> list[Step]:
        """The steps that change stories or the title."""
        return [
            step
            for step in self.steps
            if not isinstance(step, Plain | Keep | Question | AskArchive | NewEdition | Rule)
        ]

    @property
    def new_edition(self) -> NewEdition | None:
        return next((step for step in self.steps if isinstance(step, NewEdition)), None)

    @property
    def questions(self) -> list[Question | AskArchive]:
        return [step for step in self.steps if isinstance(step, Question | AskArchive)]

    @property
    def rules(self) -> list[Rule]:
        return [step for step in self.steps if isinstance(step, Rule)]

    def has(self, *actions: str) -> bool:
        return any(step.do in actions for step in self.steps)
