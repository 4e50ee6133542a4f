"""Checks the steps of a message against its edition, and works out all that they change. Nothing is stored here."""

from dataclasses import dataclass, field

from crewroom.desk import doubts, edits, intents
from crewroom.desk.intents import Step, StoryName
from crewroom.errors import InputError
from crewroom.news.edition.model import OPENING_PARTS, Edition, Story
from crewroom.news.sources.link_lists import links_in
from crewroom.text import counted, key_words, one_line, words

_FROM_THE_END = {"last": 0, "second last": 1}
_ID_LENGTH = 8


@dataclass
class Change:
    """What a message does to an edition."""

    edition: Edition  # After the steps that need no writer.
    labels: list[str] = field(default_factory=list)  # What those steps did.
    rewrites: dict[str, str] = field(default_factory=dict)  # The instruction for each story, by its link.
    links: list[str] = field(default_factory=list)  # Of pages to add.
    section: str = ""  # For those.
    opening: intents.RewriteOpening | None = None
    proposal: list[str] = field(default_factory=list)  # A line for each step, to show before it is taken.
    spares_kept_stories: bool = False


def plan_change(steps: list[Step], edition: Edition, message: str, earlier: str = "") -> Change:
    """The change that the steps make. An InputError says why one of them cannot be taken, and then none is.

    `earlier` has the user's last messages, whose words may be used too.
    """
    planner = _Planner(edition, message, earlier)
    # Rewrites come last, so that no story is written and then dropped.
    for step in sorted(steps, key=lambda step: isinstance(step, intents.Rewrite | intents.RewriteAll)):
        planner.take(step)

    change = planner.change
    if change.edition == edition and not (change.rewrites or change.links or change.opening):
        raise InputError("The edition is like that already.")
    return change


class _Planner:
    """Takes steps one by one. Their numbers are those that the editor saw, whatever earlier steps have moved."""

    def __init__(self, seen: Edition, message: str, earlier: str) -> None:
        self._seen = seen
        self._earlier = earlier
        self._message = message
        self.change = Change(seen)

    @property
    def _edition(self) -> Edition:
        return self.change.edition

    def take(self, step: Step) -> None:
        match step:
            case intents.Select(do="drop"):
                self._drop(self._stories(step.stories))
            case intents.Select(do="keep_only"):
                self._drop(self._all_except(step.stories))
            case intents.Select():
                self._swap(self._stories(step.stories))
            case intents.Move():
                self._move(step)
            case intents.MoveBeside():
                self._move_beside(step)
            case intents.Rewrite():
                stories = self._stories(step.stories) if step.do == "rewrite" else self._all_except(step.stories)
                self._rewrite(stories, step.how)
            case intents.RewriteAll():
                self._rewrite_all(step.how)
            case _:
                self._take_other(step)

    def _take_other(self, step: Step) -> None:
        match step:
            case intents.AddLinks():
                self._add_links(step.section or "")
            case intents.Add():
                self._add(step.about)
            case intents.BringIn():
                self._bring_in(_named(step.runner_up, self._seen.runners_up), step.instead_of)
            case intents.MoveToSection():
                self._apply(edits.move_to_section(self._edition, self._index(self._story(step.story)), step.section))
            case intents.SetText():
                self._set_text(step)
            case intents.RewriteOpening():
                self.change.opening = step
                self.change.proposal.append(f"Rewrite the {' and '.join(step.parts)}: {one_line(step.how)}")
            case intents.Settle():
                self._settle(step)
            case intents.Protect():
                self._protect(step)
            case intents.Retitle():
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

    def _move(self, step: intents.Move) -> None:
        story = self._story(step.story)
        index = self._index(story)
        last = len(self._edition.stories) - 1
        if isinstance(step.to, int):
            to = self._seen.stories.index(self._story(step.to))
        else:
            to = {"top": 0, "end": last, "up": index - 1, "down": index + 1}[step.to]
        self._move_to(story, max(0, min(to, last)))

    def _move_beside(self, step: intents.MoveBeside) -> None:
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
        waiting = [story for story in self._edition.runners_up if story in self._seen.runners_up]
        if links_in(self._message):
            self._add_links("")
        elif waiting:
            self._bring_in(_named(about, waiting) if about.strip() else waiting[0], None)
        else:
            raise InputError("There is no runner-up. Paste a link to add a story.")

    def _add_links(self, section: str) -> None:
        """Add the user's links, which no model has copied."""
        links = links_in(self._message) or links_in(self._earlier.rpartition("\n")[2])
        if not links:
            raise InputError("Paste a link to add a story.")
        if section:
            self.change.section = self._seen.stories[edits.end_of_section(self._seen, section)].section
        self.change.proposal += [f"Add {link}" for link in links if link not in self.change.links]
        self.change.links = links

    def _bring_in(self, story: Story, instead_of: StoryName | None) -> None:
        if story not in self._edition.runners_up:
            return
        place = self._index(self._story(instead_of)) if instead_of else None
        edit = edits.swap_in(self._edition, self._edition.runners_up.index(story), place)
        self._apply(edit, f"Bring in “{story.headline}”")
        if story.is_excerpt:
            self.change.rewrites[edits.link_of(story)] = ""

    def _set_text(self, step: intents.SetText) -> None:
        require_own_words(step.text, f"{self._earlier}\n{self._message}")
        edition = self._edition
        if step.part in OPENING_PARTS:
            self._apply(
                edits.retitle(edition, **{"title": edition.title, "intro": edition.intro, step.part: step.text})
            )
            return
        index = self._index(self._story(step.story or ""))
        texts = edition.stories[index].model_dump(include={"headline", "summary", "update", "comment"})
        self._apply(edits.reword(edition, index, texts | {step.part: step.text}, lambda _link: ""))

    def _protect(self, step: intents.Protect) -> None:
        for story in self._stories(step.stories):
            self._apply(edits.keep(self._edition, self._index(story), step.do == "protect"))

    def _settle(self, step: intents.Settle) -> None:
        decision: doubts.Decision = "keep" if step.do == "accept" else "remove"
        if step.what == "title" or step.what == "intro":
            self._apply(doubts.settle_opening(self._edition, step.what, decision))
            return
        story = self._story(step.story or "")
        index = self._index(story)
        if step.what == "headline":
            self._apply(doubts.settle_headline(self._edition, index, decision))
            return
        sentence = dict(enumerate(story.all_sentences, 1)).get(step.what)
        left = self._edition.stories[index].all_sentences
        if sentence is None or sentence not in left:
            raise InputError(f"“{story.headline}” has no sentence {step.what}.")
        self._apply(doubts.settle_sentence(self._edition, index, left.index(sentence), decision))

    def _apply(self, edit: edits.Edit, proposal: str = "") -> None:
        self.change.edition, label = edit
        self.change.labels.append(label)
        self.change.proposal.append(proposal or label)

    def _story(self, name: StoryName) -> Story:
        count = len(self._seen.stories)
        if isinstance(name, int) or (name.isdecimal() and len(name) < _ID_LENGTH):
            number = int(name)
        elif name in _FROM_THE_END:
            number = count - _FROM_THE_END[name]
        else:
            return _named(name, self._seen.stories)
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


def require_own_words(text: str, said: str) -> None:
    """What goes in unchecked, or becomes a rule, comes from the user. An article may have told the model otherwise."""
    if f" {' '.join(words(text))} " not in f" {' '.join(words(said))} " and text.strip() not in said:
        raise InputError(f"“{one_line(text)[:200]}” is not in your message. Give the very words.")


def _named(name: str, stories: list[Story]) -> Story:
    """The story with this id, or the only one that has these words. A story that is merely near them is never taken."""
    wanted = key_words(name)
    found = [story for story in stories if story.id == name]
    for text_of in (lambda one: one.headline, lambda one: f"{one.headline} {one.sources[0].title} {one.summary}"):
        found = found or [story for story in stories if wanted and wanted <= key_words(text_of(story))]
    if len(found) != 1:
        problem = "Several stories are" if found else "No story is"
        raise InputError(f"{problem} about “{one_line(name)}”. Which one do you mean?")
    return found[0]
