"""The articles behind an edition, which stay with its run for the desk and for later editions of its series."""

from pydantic import BaseModel

from crewroom.news.edition.model import Story
from crewroom.news.model import Article, Report
from crewroom.news.write import Voice
from crewroom.runs.store import RunStore
from crewroom.store.database import Database
from crewroom.toolkit.context import Context

_FILE = "articles.json"


class Material(BaseModel):
    """What an edition was written from, and in which voice. It is stored as a hidden file of the run."""

    voice: Voice
    reports: dict[str, Report]  # By the link of each story's first source.
    others: dict[str, Article]  # The stories' further sources, by link.

    def articles_of(self, *stories: Story) -> list[Article]:
        known = self.others | self.reports
        return [known[source.url] for story in stories for source in story.sources if source.url in known]


def keep_material(ctx: Context, voice: Voice, reports: list[Report], articles: list[Article]) -> None:
    """Store the reports with the run, and those of the articles that they link to."""
    linked = {source.url for report in reports for source in report.also}
    others = {article.url: article for article in articles if article.url in linked}
    material = Material(voice=voice, reports={report.url: report for report in reports}, others=others)
    ctx.attach(_FILE, material.model_dump_json(), hidden=True)


def read_material(database: Database, run_id: str) -> Material | None:
    content = RunStore(database).file(run_id, _FILE)
    return Material.model_validate_json(content) if content else None


def add_report(database: Database, run_id: str, report: Report) -> None:
    """Add the report of a story that was added at the desk."""

    def with_report(content: bytes) -> bytes:
        material = Material.model_validate_json(content)
        material.reports[report.url] = report
        return material.model_dump_json().encode()

    RunStore(database).change_file(run_id, _FILE, with_report)
