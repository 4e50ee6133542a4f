"""What the run of a message does to its edition: an edit at once, or work for the model, which it then saves."""

from dataclasses import dataclass, field
from typing import Any

from crewroom.desk import edits
from crewroom.desk.changes import Change, plan_change, require_own_words
from crewroom.desk.commands import COMMANDS, parse_command
from crewroom.desk.follow_ups import READING_FILE, Reading, follow_ups, reading_of
from crewroom.desk.intents import (
    AgentsAnswer,
    AskArchive,
    Intent,
    NewEdition,
    Question,
    Rewrite,
    RewriteAll,
    Rule,
    SmallReading,
    Step,
)
from crewroom.desk.material import Material, add_report, read_material
from crewroom.desk.newsroom import check, rewrite_opening
from crewroom.desk.questions import Answer, answer_from_archive, answer_from_articles
from crewroom.desk.reading import agents_prompt, small_models_prompt
from crewroom.desk.series import series_of_run
from crewroom.desk.versions import FROZEN, Versions
from crewroom.errors import InputError, RunError
from crewroom.models.failures import ModelUnavailable
from crewroom.news.edition.model import Edition, Story
from crewroom.news.links import link_key, require_link
from crewroom.news.model import Report
from crewroom.news.passages import numbered, pick_passages
from crewroom.news.read.downloader import read_whole_page
from crewroom.news.sources.link_lists import links_in
from crewroom.news.verify import marked_story, proof_of_story
from crewroom.news.write import Assignment
from crewroom.runs.store import RunStore
from crewroom.store.database import open_database
from crewroom.text import counted, fold, one_line
from crewroom.toolkit.context import Context

_EXCHANGES_SHOWN = 3
_RULE_CHANGES = {"add_rule": "From now on in", "remove_rule": "No longer a rule of"}
_TOKENS_FOR_THE_OPENING = 140  # Of each story.


@dataclass
class Plan:
    """What the editor says about a message, and what is left for the model."""

    remark: str = ""
    assignments: list[Assignment] = field(default_factory=list)
    links: list[tuple[str, str]] = field(default_factory=list)  # Under the remark, as is the note.
    note: str = ""
    rules: list[Rule] = field(default_factory=list)  # To be changed once the stories are saved.
    edited: Edition | None = None  # After the message's other edits, which are saved with the stories.
    labels: list[str] = field(default_factory=list)  # What those edits did.

    def for_tasks(self) -> dict[str, Any]:
        """The plan as follow_up.yaml reads it."""
        outcome = "" if self.assignments else self.remark
        work = {"assignments": self.assignments, "rules": self.rules}
        return {**work, "edited": self.edited, "labels": self.labels, "outcome": outcome}


class Revision:
    """A message's work on the version of the edition that its author saw. A repeated step changes nothing twice."""

    def __init__(self, ctx: Context, version: int) -> None:
        self._settings = ctx.settings
        self._database = open_database(self._settings)
        edition_run_id = RunStore(self._database).parent_of(ctx.run_id)
        if not edition_run_id:
            raise RunError("This tool works only on a message about an edition.")

        self._ctx = ctx
        self._edition_run_id = edition_run_id
        self._run_id = str(ctx.run_id)
        self._versions = Versions(self._settings, edition_run_id)
        self._seen = self._versions.read(version)
        self._series = series_of_run(self._database, edition_run_id)
        self._earlier = [one for one in follow_ups(self._database, edition_run_id) if one.id != self._run_id]
        self._said_before = "\n".join(one_line(one.inputs["message"]) for one in self._earlier[-_EXCHANGES_SHOWN:])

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

    def change_rules(self, steps: list[Rule]) -> list[str]:
        """Add and remove the series' rules, and say so."""
        if not self._series:
            return []
        for step in steps:
            if step.do == "add_rule":
                self._series.add_rule(step.text)
            for rule in self._series.rules() if step.do == "remove_rule" else []:
                if fold(rule.text) == fold(step.text):
                    self._series.remove(rule.id)
        return [f"{_RULE_CHANGES[step.do]} {self._series.title}: “{step.text}”." for step in steps]

    def _ask_the_model(self, message: str) -> Intent:
        edition = self._seen.edition
        try:
            if not self._ctx.model_can_judge:
                return Intent(steps=[*self._ctx.ask(small_models_prompt(message, edition), SmallReading).steps])
        except ModelUnavailable as error:
            raise RunError(f"The message was not read, because {error}. These need no model: {COMMANDS}.") from None

        rules = [rule.text for rule in self._series.rules()] if self._series else []
        talk = [f"Publisher: {one.inputs['message']}\nYou: {one.result}" for one in self._earlier[-_EXCHANGES_SHOWN:]]
        answer = self._ctx.ask(agents_prompt(message, edition, rules, talk), AgentsAnswer)
        return Intent(steps=[*answer.steps], reply=answer.reply)

    async def _plan(self, reading: Reading, message: str, in_chat: bool) -> Plan:
        """Make the plan, and note its outcome in the reading."""
        intent = reading.intent
        if len(intent.wishes) > 1 and (intent.new_edition or intent.has("undo")):
            raise InputError("Ask for an undo or a new edition in a message of its own.")
        if intent.new_edition:
            return self._plan_new_edition(reading, intent.new_edition, message, in_chat)
        self._check_rules(intent.rules, message)

        steps = intent.edits or (self._steps_to_repeat() if intent.has("retry") else [])
        changes_the_edition = bool(steps) or intent.has("undo")
        if changes_the_edition and self._versions.is_frozen():
            raise InputError(FROZEN)
        if (changes_the_edition or intent.rules) and in_chat and reading.is_by_a_model and self._ctx.model_is_local:
            reading.outcome = "proposed"
            return Plan(self._proposal(steps, intent, message))
        if intent.has("undo"):
            return self._undo()

        answers = [self._answer(question, message) for question in intent.questions]
        plan = await self._plan_steps(steps, reading, message) if steps else Plan()
        said = [plan.remark, *self._plan_rules(plan, reading, in_chat), *(one.text for one in answers), intent.reply]
        plan.remark = "\n".join(filter(None, said)) or ("" if steps else "Noted. Nothing was changed.")
        plan.links = [link for answer in answers for link in answer.links]
        plan.note = " ".join(answer.note for answer in answers).strip()
        if not steps and not intent.rules:
            reading.outcome = "answered"
        return plan

    def _check_rules(self, steps: list[Rule], message: str) -> None:
        known = [fold(rule.text) for rule in self._series.rules()] if self._series else []
        for step in steps:
            if step.do == "remove_rule" and fold(step.text) not in known:
                raise InputError(f"There is no rule “{one_line(step.text)}”.")
            if step.do == "add_rule":
                require_own_words(step.text, f"{self._said_before}\n{message}")
            if step.do == "add_rule" and self._series:
                self._series.check_rule(step.text)

    def _plan_rules(self, plan: Plan, reading: Reading, in_chat: bool) -> list[str]:
        rules = reading.intent.rules
        if rules and not self._series:
            reading.outcome = "needs a series"
            how = (
                "Shall I start one?"
                if in_chat
                else "`crewroom series NAME --add RULE` starts one, for `--series NAME`."
            )
            return [f"A standing rule belongs to a series, and this edition is in none. {how}"]
        if plan.assignments:
            plan.rules = rules
            return []
        return self.change_rules(rules)

    def _answer(self, question: Question | AskArchive, message: str) -> Answer:
        if isinstance(question, Question):
            return answer_from_articles(self._ctx, message, self._material().articles_of(*self._seen.edition.stories))
        if not self._series:
            return Answer("This edition is in no series, so there are no earlier ones to ask.")
        return answer_from_archive(self._ctx, question.question, self._series)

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

    def _proposal(self, steps: list[Step], intent: Intent, message: str) -> str:
        lines = plan_change(steps, self._seen.edition, message, self._said_before).proposal if steps else []
        lines += [f"{_RULE_CHANGES[rule.do]} this series: {rule.text}" for rule in intent.rules]
        if intent.has("undo") and self._seen.undo_to is None:
            raise InputError("There is nothing to undo.")
        if intent.has("undo"):
            lines.append(f"Undo the last change ({self._versions.last_change(self._seen)})")
        return "\n".join(["Shall I do this?", *(f"• {line}" for line in lines)])

    def _steps_to_repeat(self) -> list[Step]:
        """What "try again" means: the rewrite that made this version, or else all the stories."""
        rewrites: dict[str, str] = {}
        for exchange in self._earlier:
            is_recent = exchange.inputs["version"] >= self._seen.number - 1
            reading = reading_of(self._database, exchange) if is_recent else None
            if reading and reading.outcome == "done":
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
        return Plan(f"Undone: {self._versions.last_change(self._seen)}.")

    async def _plan_steps(self, steps: list[Step], reading: Reading, message: str) -> Plan:
        change = plan_change(steps, self._seen.edition, message, self._said_before)
        reading.rewrites = change.rewrites
        if change.opening:
            reports = [self._material().reports[edits.link_of(story)] for story in change.edition.stories]
            passages = [
                one for report in reports for one in pick_passages([report], report.title, _TOKENS_FOR_THE_OPENING)
            ]
            inputs = RunStore(self._database).read(self._run_id).inputs
            voice = {"audience": inputs["audience"], "tone": inputs["tone"]}
            change.edition = rewrite_opening(
                self._ctx, change.edition, change.opening, numbered(passages, [*reports]), voice
            )
            change.labels.append(f"Wrote the {' and '.join(change.opening.parts)} again")
        return await self._plan_change(change)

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
            plan.assignments.append(Assignment.of(await self._new_report(link, change.section), material.voice))
        return plan

    async def _new_report(self, link: str, section: str) -> Report:
        article = await read_whole_page(require_link(link), self._settings)
        linked = {link_key(source.url) for story in self._seen.edition.stories for source in story.sources}
        if link_key(article.url) in linked:
            raise InputError("That link is in the edition already.")

        report = Report(**dict(article), section=section)
        add_report(self._database, self._edition_run_id, report)
        return report

    def _material(self) -> Material:
        material = read_material(self._database, self._edition_run_id)
        if not material:
            raise InputError("This edition's crew did not keep its articles, so it can only be edited by hand.")
        return material

    def _is_saved(self) -> bool:
        return self._versions.was_changed_by(self._run_id)


def _advice(story: Story, how: str) -> str:
    advice = f"Write it again. The story so far: {' '.join(sentence.text for sentence in story.all_sentences)}"
    return f"{advice} The editor asks, above any other rule on its length or tone: {how}" if how else advice
