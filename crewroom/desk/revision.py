"""What the run of a message does to its edition: an edit at once, or work for the model, which it then saves."""

from dataclasses import dataclass, field
from typing import Any

from crewroom.desk import edits
from crewroom.desk.commands import EditCommand, parse_command
from crewroom.desk.material import Material, add_report, read_material
from crewroom.desk.questions import best_passages
from crewroom.desk.versions import Versions
from crewroom.errors import RunError
from crewroom.news.articles import Article, Report
from crewroom.news.download.downloader import read_whole_page
from crewroom.news.edition.evidence import marked
from crewroom.news.edition.model import Story
from crewroom.news.links import link_key, require_link
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.toolkit.context import Context


@dataclass
class Plan:
    """What the editor says about a message, and what is left for the model."""

    remark: str = ""
    reports: list[dict[str, Any]] = field(default_factory=list)  # To write stories from, each with `advice`.
    passages: list[Article] = field(default_factory=list)  # To answer a question from.
    voice: dict[str, Any] = field(default_factory=dict)

    def for_tasks(self) -> dict[str, Any]:
        """The plan as follow_up.yaml reads it."""
        outcome = "" if self.reports else self.remark
        return {"reports": self.reports, "passages": self.passages, "outcome": outcome, **self.voice}


class Revision:
    """A message's work on the version of the edition that its author saw. A repeated step changes nothing twice."""

    def __init__(self, ctx: Context, version: int) -> None:
        self._settings = load_settings()
        self._database = open_database(self._settings)
        edition_run_id = RunStore(self._database).parent_of(ctx.run_id)
        if not edition_run_id:
            raise RunError("This tool works only on a message about an edition.")

        self._edition_run_id = edition_run_id
        self._run_id = str(ctx.run_id)
        self._model_is_local = ctx.model_is_local
        self._versions = Versions(self._settings, edition_run_id)
        self._seen = self._versions.read(version)

    async def plan(self, message: str) -> Plan:
        """Do what the message asks if that needs no model, or else gather what the model needs."""
        command = parse_command(message, self._seen.edition)
        if command.kind == "undo":
            return self._undo()
        if command.kind == "drop":
            return self._apply(edits.drop(self._seen.edition, command.indices))
        if command.kind == "move":
            return self._apply(edits.reorder(self._seen.edition, command.indices))

        material = read_material(self._database, self._edition_run_id)
        if not material:
            raise RunError("This edition's crew did not keep its articles, so it can only be edited by hand.")
        if command.kind == "ask":
            plan = self._plan_answer(message, material)
        elif command.kind == "add":
            plan = await self._plan_new_story(command.link, material)
        else:
            plan = self._plan_rewrite(message, command, material)
        plan.voice = material.voice.for_prompts()
        return plan

    def save(self, stories: list[Story], reports: list[Report]) -> str:
        """Put newly written stories into the latest version, and say what changed."""
        present = {edits.link_of(story) for story in self._seen.edition.stories}
        report_of = {report.url: report for report in reports}
        written = []
        for story in stories:
            link = edits.link_of(story)
            if not (story.is_excerpt and link in present):
                written.append(marked(story, report_of[link]))
        if not written:
            return "The edition is unchanged, because no summary was written."

        if not self._is_saved():
            latest = self._versions.read()
            edition, label = edits.put_in(latest.edition, written, self._seen.edition)
            self._versions.save(latest, edition, label, self._run_id)
        return f"{self._versions.read().label}."

    def _is_saved(self) -> bool:
        return self._versions.was_changed_by(self._run_id)

    def _undo(self) -> Plan:
        if not self._is_saved():
            self._versions.undo(self._seen, self._run_id)
        return Plan(f"Undone: {self._seen.label}.")

    def _apply(self, edit: edits.Edit) -> Plan:
        edition, label = edit
        if not self._is_saved():
            self._versions.save(self._seen, edition, label, self._run_id)
        return Plan(f"{label}.")

    def _plan_answer(self, question: str, material: Material) -> Plan:
        limit = 3 if self._model_is_local else 8
        passages = best_passages(question, material.articles_of(self._seen.edition), limit)
        return Plan(passages=passages) if passages else Plan("The edition's articles say nothing on that.")

    async def _plan_new_story(self, link: str, material: Material) -> Plan:
        article = await read_whole_page(require_link(link), self._settings)
        linked = {link_key(source.url) for story in self._seen.edition.stories for source in story.sources}
        if link_key(article.url) in linked:
            raise RunError("That link is in the edition already.")

        report = material.voice.briefed(Report(**dict(article)), self._model_is_local)
        add_report(self._database, self._edition_run_id, report)
        return Plan(reports=[dict(report, advice="")])

    def _plan_rewrite(self, message: str, command: EditCommand, material: Material) -> Plan:
        """Rewrite the stories that the message names, or else all that were not edited or kept."""
        stories = self._seen.edition.stories
        named = [stories[index] for index in dict.fromkeys(command.indices)]
        chosen = named or [story for story in stories if not story.is_kept]

        plan = Plan()
        for story in chosen:
            advice = f"The summary so far: {story.summary}\n\nWrite it again. The editor asks: {message}"
            plan.reports.append(dict(material.reports[edits.link_of(story)], advice=advice))
        if not named and len(chosen) < len(stories):
            plan.remark = "Stories that you edited or kept stay as they are."
        return plan
