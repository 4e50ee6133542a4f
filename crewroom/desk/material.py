"""The articles behind an edition, which stay with its run for the desk and for later editions of its series."""

from pydantic import BaseModel
from sqlalchemy import select

from crewroom.news.edition.model import Story, as_edition
from crewroom.news.model import Article, Report, Told
from crewroom.news.write import Voice
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import Database, open_database
from crewroom.store.tables import SENT_STATES, drafts
from crewroom.toolkit.context import Context

EDITIONS_REMEMBERED = 26
PUBLICATION_SERIES = "publication:"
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


def told_in(series: str, owner: str | None) -> list[Told]:
    """The stories in the owner's latest editions of the series, as those were left at the desk."""
    if not series:
        return []
    database = open_database(load_settings())
    store = RunStore(database)
    is_a_publication = series.startswith(PUBLICATION_SERIES) and owner is None
    series_of = _series_of_sent_drafts(database) if is_a_publication else store.list_inputs(owner, "series")
    run_ids = [run_id for run_id, name in series_of.items() if str(name).casefold() == series.casefold()]

    told: list[Told] = []
    for run_id in run_ids[:EDITIONS_REMEMBERED]:
        edition = as_edition(store.latest_result(run_id))
        material = read_material(database, run_id)
        if edition and material:
            told += [
                Told(
                    headline=story.headline,
                    summary=story.summary,
                    day=edition.date,
                    articles=material.articles_of(story),
                )
                for story in edition.stories
            ]
    return told


def _series_of_sent_drafts(database: Database) -> dict[str, str | None]:
    """The series of each draft that readers have had, by run id and newest first."""
    query = select(drafts.c.run_id, drafts.c.publication).where(drafts.c.state.in_(SENT_STATES))
    with database.reading() as connection:
        rows = connection.execute(query.order_by(drafts.c.created.desc()))
        return {row.run_id: PUBLICATION_SERIES + row.publication for row in rows}
