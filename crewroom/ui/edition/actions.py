"""What the desk's controls do. Each acts on the version that its tab showed, so a stale tab overwrites nothing."""

from pydantic import BaseModel

from crewroom.desk import doubts, edits
from crewroom.desk.follow_ups import follow_up, follow_ups
from crewroom.desk.material import read_material
from crewroom.desk.versions import Versions
from crewroom.errors import InputError, WrongState
from crewroom.news.edition.model import Story
from crewroom.news.links import require_link
from crewroom.runs.queue import enqueue
from crewroom.ui.visit import Visit


class Action(BaseModel):
    """A click or a form, as desk.js sends it."""

    do: str
    version: int
    story: str = ""  # Its id.
    part: str = ""  # What a decision is about: "title", "intro", "headline", or the place of a sentence.
    fields: dict[str, str] = {}


def perform(visit: Visit, run_id: str, action: Action) -> None:
    """Save the next version, or queue the work that will. A CrewroomError says why not."""
    _Editing(visit, run_id, action).perform()


class _Editing:
    def __init__(self, visit: Visit, run_id: str, action: Action) -> None:
        self._visit = visit
        self._run = visit.read_run(run_id)
        self._action = action
        self._versions = Versions(visit.settings, run_id)
        self._seen = self._versions.read()
        self._edition = self._seen.edition

    def perform(self) -> None:
        if self._action.version != self._seen.number:
            raise WrongState("The edition was changed elsewhere meanwhile, so this change was not made.")
        match self._action.do:
            case "undo":
                self._versions.undo(self._seen)
            case "regenerate":
                self._ask("Regenerate the stories")
            case "rewrite":
                self._rewrite(self._index, self._field("instruction"))
            case "add":
                self._add_link()
            case "bring-in":
                self._bring_in()
            case _:
                self._save(self._edit())

    def _edit(self) -> edits.Edit:
        """The outcome of an action that needs no model."""
        edition = self._edition
        match self._action.do:
            case "up" | "down" as do:
                return edits.nudge(edition, self._index, -1 if do == "up" else 1, self._versions.read(0).edition)
            case "drop":
                return edits.drop(edition, [self._index])
            case "protect" | "release" as do:
                return edits.keep(edition, self._index, do == "protect")
            case "retitle":
                return edits.retitle(edition, self._field("title"), self._field("intro"))
            case "reword":
                return self._reworded()
            case "keep" | "fix" | "remove" as decision:
                return self._settled(decision)
        raise InputError("The desk has no such control. Reload the page.")

    def _reworded(self) -> edits.Edit:
        material = read_material(self._visit.database, self._run.id)
        sources = {link: report.text for link, report in material.reports.items()} if material else {}
        texts = {"update": ""} | self._action.fields
        return edits.reword(self._edition, self._index, texts, lambda link: sources.get(link, ""))

    def _settled(self, decision: doubts.Decision) -> edits.Edit:
        text = self._field("text")
        match self._action.part:
            case "title" | "intro" as part:
                return doubts.settle_opening(self._edition, part, decision, text)
            case "headline":
                return doubts.settle_headline(self._edition, self._index, decision, text)
        return doubts.settle_sentence(self._edition, self._index, int(self._action.part), decision, text)

    def _bring_in(self) -> None:
        runner_up = _index_of(self._action.story, self._edition.runners_up)
        story = self._edition.runners_up[runner_up]
        replaced = self._field("instead_of")
        target = _index_of(replaced, self._edition.stories) if replaced else None
        needs_summary = story.is_excerpt and self._run.model != "none"
        if needs_summary and any(other.is_active for other in follow_ups(self._visit.database, self._run.id)):
            raise WrongState("The desk is still at work on this edition. Wait for it, or stop it.")

        self._save(edits.swap_in(self._edition, runner_up, target))
        if needs_summary:
            self._seen = self._versions.read()
            self._rewrite(_index_of(story.id, self._seen.edition.stories), "summarise it")

    def _rewrite(self, index: int, instruction: str) -> None:
        command = f"Rewrite story {index + 1}"
        self._ask(f"{command}: {instruction}" if instruction else command)

    def _add_link(self) -> None:
        try:
            link = require_link(self._field("link"))
        except ValueError as error:
            raise InputError(f"{error}.") from None
        section = self._field("section")
        self._ask(f"Add {link} to {section}" if section else f"Add {link}")

    def _ask(self, message: str) -> None:
        """Queue work that needs a model or a download, as if the message had been typed in the chat."""
        ticket = follow_up(self._visit.settings, self._run, self._seen, message, self._visit.user)
        enqueue(self._visit.database, ticket)

    def _save(self, edit: edits.Edit) -> None:
        edition, label = edit
        if edition != self._edition:
            self._versions.save(self._seen, edition, label)

    def _field(self, name: str) -> str:
        return self._action.fields.get(name, "").strip()

    @property
    def _index(self) -> int:
        return _index_of(self._action.story, self._edition.stories)


def _index_of(story_id: str, stories: list[Story]) -> int:
    for index, story in enumerate(stories):
        if story.id == story_id:
            return index
    raise InputError("That story is no longer there.")
