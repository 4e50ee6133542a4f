"""Checks the steps of a message against its edition, and works out all that they change. Nothing is stored here."""

from dataclasses import dataclass, field

from crewroom.desk import edits
from crewroom.desk.intents import Add, Move, MoveBeside, Retitle, Rewrite, RewriteAll, Select, Step, StoryName
from crewroom.errors import InputError
from crewroom.knowledge.ranking import rank
from crewroom.news.edition.model import Edition, Story
from crewroom.news.sources.link_lists import links_in
from crewroom.text import counted, key_words, one_line

_FROM_THE_END = {"last": 0, "second last": 1}


@dataclass
class Change:
    """What a message does to an edition."""

    edition: Edition  # After the steps that need no writer.
    labels: list[str] = field(default_factory=list)  # What those steps did.
    rewrites: dict[str, str] = field(default_factory=dict)  # The instruction for each story, by its link.
    links: list[str] = field(default_factory=list)  # Of pages to add.
    proposal: list[str] = field(default_factory=list)  # A line for each step, to show before it is taken.
    spares_kept_stories: bool = False


def plan_change(steps: list[Step], edition: Edition, message: str) -> Change:
    """The change that the steps make. An InputError says why one of them cannot be taken, and then none is."""
    planner = _Planner(edition, message)
    # Rewrites come last, so that no story is written and then dropped.
    for step in sorted(steps, key=lambda step: isinstance(step, Rewrite | RewriteAll)):
        planner.take(step)

    change = planner.change
    if change.edition == edition and not change.rewrites and not change.links:
        raise InputError("The edition is like that already.")
    return change


class _Planner:
    """Takes steps one by one. Their numbers are those that the editor saw, whatever earlier steps have moved."""

    def __init__(self, seen: Edition, message: str) -> None:
        self._seen = seen
        self._message = message
        self.change = Change(seen)

    @property
    def _edition(self) -> Edition:
        return self.change.edition

    def take(self, step: Step) -> None:
        match step:
            case Select(do="drop"):
                self._drop(self._stories(step.stories))
            case Select(do="keep_only"):
                self._drop(self._all_except(step.stories))
            case Select():
                self._swap(self._stories(step.stories))
            case Move():
                self._move(step)
            case MoveBeside():
                self._move_beside(step)
            case Rewrite():
                stories = self._stories(step.stories) if step.do == "rewrite" else self._all_except(step.stories)
                self._rewrite(stories, step.how)
            case RewriteAll():
                self._rewrite_all(step.how)
            case Add():
                self._add(step.about)
            case Retitle():
                edit = edits.retitle(self._edition, step.title, self._edition.intro)
                self._apply(edit, f"Change the title to “{one_line(step.title)}”")

    def _drop(self, stories: list[Story]) -> None:
        left = self._still_there(stories)
        if left:
            self._apply(edits.drop(self._edition, [self._index(story) for story in left]), f"Drop {self._named(left)}")

    def _swap(self, stories: list[Story]) -> None:
        if len(stories) != 2:
            raise InputError("Name the two stories to swap.")
        one, other = map(self._index, stories)
        order = list(range(len(self._edition.stories)))
        order[one] = other
        order[other] = one
        edition, _ = edits.reorder(self._edition, order)
        self._apply((edition, f"Swapped {self._named(stories)}"), f"Swap {self._named(stories)}")

    def _move(self, step: Move) -> None:
        story = self._story(step.story)
        index = self._index(story)
        last = len(self._edition.stories) - 1
        if isinstance(step.to, int):
            to = self._seen.stories.index(self._story(step.to))
        else:
            to = {"top": 0, "end": last, "up": index - 1, "down": index + 1}[step.to]
        self._move_to(story, max(0, min(to, last)))

    def _move_beside(self, step: MoveBeside) -> None:
        story = self._story(step.story)
        index = self._index(story)
        other = self._index(self._story(step.other))
        if other == index:
            raise InputError("Name another story to put it beside.")
        if other > index:
            other -= 1  # The story leaves a gap above it.
        self._move_to(story, other + 1 if step.do == "move_after" else other)

    def _move_to(self, story: Story, to: int) -> None:
        if to != self._index(story):
            edit = edits.move(self._edition, self._index(story), to)
            self._apply(edit, f"Move {self._named([story])} to place {to + 1}")

    def _rewrite(self, stories: list[Story], how: str) -> None:
        left = self._still_there(stories)
        if not left:
            raise InputError("That leaves no story to rewrite.")
        for story in left:
            earlier = self.change.rewrites.get(edits.link_of(story), "")
            self.change.rewrites[edits.link_of(story)] = one_line(f"{earlier} {how}")
        named = "every story" if len(left) == len(self._edition.stories) > 1 else self._named(left)
        self.change.proposal.append(f"Rewrite {named}: {one_line(how)}" if how.strip() else f"Rewrite {named}")

    def _rewrite_all(self, how: str) -> None:
        free = [story for story in self._seen.stories if not story.is_kept]
        if not free:
            raise InputError("You edited or kept every story, so name the ones to rewrite.")
        self.change.spares_kept_stories = len(free) < len(self._seen.stories)
        self._rewrite(free, how)

    def _add(self, about: str) -> None:
        """Add the message's links, which no model has copied, or else bring in a runner-up."""
        if links := links_in(self._message):
            self.change.proposal += [f"Add {link}" for link in links if link not in self.change.links]
            self.change.links = links
            return

        waiting = [story for story in self._edition.runners_up if story in self._seen.runners_up]
        if about.strip():
            waiting = _nearest(about, waiting)
        if not waiting:
            subject = f" about “{one_line(about)}”" if about.strip() else ""
            raise InputError(f"There is no runner-up{subject}. Paste a link to add a story.")

        story = waiting[0]
        edit = edits.swap_in(self._edition, self._edition.runners_up.index(story), None)
        self._apply(edit, f"Bring in “{story.headline}”")
        if story.is_excerpt:
            self.change.rewrites[edits.link_of(story)] = ""

    def _apply(self, edit: edits.Edit, proposal: str) -> None:
        self.change.edition, label = edit
        self.change.labels.append(label)
        self.change.proposal.append(proposal)

    def _story(self, name: StoryName) -> Story:
        count = len(self._seen.stories)
        if isinstance(name, int) or name.isdecimal():
            number = int(name)
        elif name in _FROM_THE_END:
            number = count - _FROM_THE_END[name]
        else:
            return _story_about(name, self._seen.stories)
        if not 1 <= number <= count:
            raise InputError(f"The edition has {counted(count, 'story', 'stories')}.")
        return self._seen.stories[number - 1]

    def _stories(self, names: list[StoryName]) -> list[Story]:
        if not names:
            raise InputError("Say which story, by its number.")
        named = [self._story(name) for name in names]
        return [story for story in self._seen.stories if story in named]

    def _all_except(self, names: list[StoryName]) -> list[Story]:
        spared = self._stories(names)
        return [story for story in self._seen.stories if story not in spared]

    def _still_there(self, stories: list[Story]) -> list[Story]:
        ids = {story.id for story in self._edition.stories}
        return [story for story in stories if story.id in ids]

    def _index(self, story: Story) -> int:
        """Where the story is by now."""
        if not self._still_there([story]):
            raise InputError(f"“{story.headline}” cannot be both dropped and moved.")
        return [other.id for other in self._edition.stories].index(story.id)

    def _named(self, stories: list[Story]) -> str:
        return " and ".join(f"{self._seen.stories.index(story) + 1} “{story.headline}”" for story in stories)


def _story_about(subject: str, stories: list[Story]) -> Story:
    """The one story whose headline, or else whose article's, has these words. Failing that, the nearest to them."""
    wanted = key_words(subject)
    found = [story for story in stories if wanted and wanted <= key_words(story.headline)]
    found = found or [story for story in stories if wanted and wanted <= key_words(story.sources[0].title)]
    if len(found) > 1:
        raise InputError(f"Several stories are about “{one_line(subject)}”. Say which, by its number.")
    found = found or _nearest(subject, stories)
    if not found:
        raise InputError(f"No story is about “{one_line(subject)}”.")
    return found[0]


def _nearest(subject: str, stories: list[Story]) -> list[Story]:
    """The story that bears most on a subject, if any does."""
    texts = [f"{story.headline}. {story.summary}" for story in stories]
    return [stories[index] for index in rank(subject, texts, limit=1)]
