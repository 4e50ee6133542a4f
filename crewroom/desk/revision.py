"""What the run of a message does to its edition: an edit at once, or work for the model, which it then saves."""

from dataclasses import dataclass, field
from typing import Any

from crewroom.desk import edits
from crewroom.desk.changes import Change, plan_change
from crewroom.desk.commands import COMMANDS, parse_command
from crewroom.desk.follow_ups import READING_FILE, Reading, follow_ups, reading_of
from crewroom.desk.intents import Intent, NewEdition, Rewrite, RewriteAll, Step
from crewroom.desk.material import Material, add_report, read_material
from crewroom.desk.newsroom import check
from crewroom.desk.questions import best_passages
from crewroom.desk.reading import reading_prompt
from crewroom.desk.versions import FROZEN, Versions
from crewroom.errors import InputError, RunError
from crewroom.models.failures import ModelUnavailable
from crewroom.news.edition.model import Edition, Story
from crewroom.news.links import link_key, require_link
from crewroom.news.model import Article, Report
from crewroom.news.read.downloader import read_whole_page
from crewroom.news.sources.link_lists import links_in
from crewroom.news.verify import marked_story, proof_of_story
from crewroom.news.write import Assignment
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.text import counted, one_line
from crewroom.toolkit.context import Context


@dataclass
class Plan:
    """What the editor says about a message, and what is left for the model."""

    remark: str = ""
    assignments: list[Assignment] = field(default_factory=list)
    passages: list[Article] = field(default_factory=list)  # To answer a question from.
    edited: Edition | None = None  # After the message's other edits, which are saved with the stories.
    labels: list[str] = field(default_factory=list)  # What those edits did.

    def for_tasks(self) -> dict[str, Any]:
        """The plan as follow_up.yaml reads it."""
        outcome = "" if self.assignments else self.remark
        work = {"assignments": self.assignments, "passages": self.passages}
        return {**work, "edited": self.edited, "labels": self.labels, "outcome": outcome}


class Revision:
    """A message's work on the version of the edition that its author saw. A repeated step changes nothing twice."""

    def __init__(self, ctx: Context, version: int) -> None:
        self._settings = load_settings()
        self._database = open_database(self._settings)
        edition_run_id = RunStore(self._database).parent_of(ctx.run_id)
        if not edition_run_id:
            raise RunError("This tool works only on a message about an edition.")

        self._ctx = ctx
        self._edition_run_id = edition_run_id
        self._run_id = str(ctx.run_id)
        self._versions = Versions(self._settings, edition_run_id)
        self._seen = self._versions.read(version)

    async def plan(self, message: str, in_chat: bool, accepted: Intent | None) -> Plan:
        """Read the message. Do what it asks if that needs no writer, or else gather what the writer needs."""
        command = parse_command(message, self._seen.edition)
        known = Intent(steps=[command]) if command else accepted
        reading = Reading(intent=known or self._ask_the_model(message), is_by_a_model=not known, outcome="done")
        try:
            plan = await self._plan(reading, message, in_chat)
        except InputError as error:
            if not in_chat:
                raise RunError(f"{error} Nothing was changed.") from None
            reading.outcome = "refused"  # Not a failure, as a retry would read it the same way.
            plan = Plan(f"{error} Nothing was changed.")
        self._ctx.attach(READING_FILE, reading.model_dump_json(), hidden=True)
        return plan

    def save(
        self, stories: list[Story], assignments: list[Assignment], edited: Edition | None, labels: list[str]
    ) -> str:
        """Make one version of the newly written stories and the message's other edits, and say what changed."""
        before = edited or self._seen.edition
        present = {edits.link_of(story) for story in before.stories}
        listings = {assignment.report.url: assignment.listing for assignment in assignments}
        written = [story for story in stories if not (story.is_excerpt and edits.link_of(story) in present)]
        findings = check(self._ctx, [proof_of_story(story, listings[edits.link_of(story)]) for story in written])
        written = [marked_story(story, findings) for story in written]
        if not written and not edited:
            return "The edition is unchanged, because no summary was written."

        if not self._is_saved():
            # Stories alone can join whatever was done meanwhile. The other edits hold only for the version seen.
            base = self._seen if edited else self._versions.read()
            edition = edited or base.edition
            if written:
                edition, label = edits.put_in(edition, written, before)
                labels = [*labels, label]
            self._versions.save(base, edition, ". ".join(labels), self._run_id)

        said = f"{self._versions.read().label}."
        if unwritten := len(assignments) - len(written):
            said += f" No summary was written for {counted(unwritten, 'story', 'stories')}."
        return said

    def _ask_the_model(self, message: str) -> Intent:
        try:
            return self._ctx.ask(reading_prompt(message, self._seen.edition), Intent)
        except ModelUnavailable as error:
            raise RunError(f"The message was not read, because {error}. These need no model: {COMMANDS}.") from None

    async def _plan(self, reading: Reading, message: str, in_chat: bool) -> Plan:
        """Make the plan, and note its outcome in the reading."""
        intent = reading.intent
        if subject := self._unknown_subject(intent):
            return self._plan_new_edition(reading, NewEdition(do="unclear", topic=subject), message, in_chat)
        if len(intent.wishes) > 1 and (intent.new_edition or intent.has("undo")):
            raise InputError("Ask for an undo or a new edition in a message of its own.")
        if intent.new_edition:
            return self._plan_new_edition(reading, intent.new_edition, message, in_chat)

        steps = intent.edits or (self._steps_to_repeat() if intent.has("retry") else [])
        if not steps and not intent.has("undo"):
            reading.outcome = "answered"
            return self._plan_reply(intent, message)

        if self._versions.is_frozen():
            raise InputError(FROZEN)
        if in_chat and reading.is_by_a_model and self._ctx.model_is_local:
            reading.outcome = "proposed"
            return Plan(self._proposal(steps, message))
        if intent.has("undo"):
            return self._undo()

        change = plan_change(steps, self._seen.edition, message)
        reading.rewrites = change.rewrites
        plan = await self._plan_change(change)
        if intent.question:
            plan.passages = self._passages_for(message)
        return plan

    def _unknown_subject(self, intent: Intent) -> str:
        """What a question asks about, if the edition's articles have nothing on it. It may then be a new topic."""
        subject = intent.question.about if intent.question and not intent.edits else ""
        return subject if subject and not self._passages_for(subject) else ""

    def _plan_new_edition(self, reading: Reading, step: NewEdition, message: str, in_chat: bool) -> Plan:
        """Only say so. It is the chat that starts an edition, with the options on its page."""
        reading.topic = message if links_in(message) else one_line(step.topic) or message
        is_sure = step.do == "new_edition" and not self._ctx.model_is_local
        reading.outcome = "new topic" if is_sure else "maybe a new topic"
        if not in_chat:
            return Plan("The edition has nothing on that, and was not changed. `crewroom run` starts a new one.")
        if is_sure:
            return Plan(f"That is a topic for a new edition: “{reading.topic}”.")
        return Plan(f"Shall I start a new edition on “{reading.topic}”?")

    def _plan_reply(self, intent: Intent, message: str) -> Plan:
        if intent.question:
            passages = self._passages_for(message)
            return Plan(passages=passages) if passages else Plan("The edition's articles say nothing on that.")
        if intent.has("stop"):
            return Plan("Nothing is running now.")
        return Plan("Noted. Nothing was changed.")

    def _proposal(self, steps: list[Step], message: str) -> str:
        if steps:
            lines = plan_change(steps, self._seen.edition, message).proposal
        elif self._seen.undo_to is None:
            raise InputError("There is nothing to undo.")
        else:
            lines = [f"Undo the last change ({self._seen.label})"]
        return "\n".join(["Shall I do this?", *(f"• {line}" for line in lines)])

    def _steps_to_repeat(self) -> list[Step]:
        """What "try again" means: the rewrite that made this version, or else all the stories."""
        rewrites: dict[str, str] = {}
        for exchange in follow_ups(self._database, self._edition_run_id):
            is_recent = exchange.inputs["version"] >= self._seen.number - 1
            reading = reading_of(self._database, exchange) if is_recent else None
            if reading and reading.outcome == "done" and exchange.id != self._run_id:
                rewrites = reading.rewrites

        steps: list[Step] = [
            Rewrite(do="rewrite", stories=[number], how=rewrites[edits.link_of(story)])
            for number, story in enumerate(self._seen.edition.stories, 1)
            if edits.link_of(story) in rewrites
        ]
        return steps or [RewriteAll(do="rewrite_all", how="")]

    def _undo(self) -> Plan:
        if not self._is_saved():
            self._versions.undo(self._seen, self._run_id)
        return Plan(f"Undone: {self._seen.label}.")

    async def _plan_change(self, change: Change) -> Plan:
        if not change.rewrites and not change.links:
            label = ". ".join(change.labels)
            if not self._is_saved():
                self._versions.save(self._seen, change.edition, label, self._run_id)
            return Plan(f"{label}.")

        material = self._material()
        plan = Plan(labels=change.labels)
        if change.labels:
            plan.edited = change.edition
        if change.spares_kept_stories:
            plan.remark = "Stories that you edited or kept stay as they are."
        for story in change.edition.stories:
            link = edits.link_of(story)
            if link in change.rewrites:
                report = material.reports[link].model_copy(update={"style": story.style})
                plan.assignments.append(Assignment.of(report, material.voice, _advice(story, change.rewrites[link])))
        for link in change.links:
            plan.assignments.append(Assignment.of(await self._new_report(link), material.voice))
        return plan

    async def _new_report(self, link: str) -> Report:
        article = await read_whole_page(require_link(link), self._settings)
        linked = {link_key(source.url) for story in self._seen.edition.stories for source in story.sources}
        if link_key(article.url) in linked:
            raise InputError("That link is in the edition already.")

        report = Report(**dict(article))
        add_report(self._database, self._edition_run_id, report)
        return report

    def _passages_for(self, question: str) -> list[Article]:
        limit = 3 if self._ctx.model_is_local else 8
        return best_passages(question, self._material().articles_of(*self._seen.edition.stories), limit)

    def _material(self) -> Material:
        material = read_material(self._database, self._edition_run_id)
        if not material:
            raise InputError("This edition's crew did not keep its articles, so it can only be edited by hand.")
        return material

    def _is_saved(self) -> bool:
        return self._versions.was_changed_by(self._run_id)


def _advice(story: Story, how: str) -> str:
    advice = f"Write it again. The summary so far: {story.summary}"
    return f"{advice} The editor asks, above any other rule on its length or tone: {how}" if how else advice
