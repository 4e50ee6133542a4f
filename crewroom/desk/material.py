"""The articles behind an edition, which stay with its run for the desk and for later editions of its series."""

from pydantic import BaseModel
from sqlalchemy import select, update

from crewroom.engine.context import Context
from crewroom.news.articles import Article, Report
from crewroom.news.edition.model import Edition, as_edition
from crewroom.news.edition.voice import Voice
from crewroom.runs.record import latest_result
from crewroom.settings import load_settings
from crewroom.store.database import Database, open_database
from crewroom.store.tables import TOLD, drafts, files, runs

EDITIONS_REMEMBERED = 26
PUBLICATION_SERIES = "publication:"
_FILE = "articles.json"


class Material(BaseModel):
    voice: Voice
    reports: dict[str, Report]  # By the link of each story's first source.
    others: dict[str, Article]

    def articles_of(self, edition: Edition) -> list[Article]:
        known = self.others | self.reports
        return [known[source.url] for story in edition.stories for source in story.sources if source.url in known]


def keep_material(ctx: Context, voice: Voice, reports: list[Report], articles: list[Article]) -> None:
    linked = {source.url for report in reports for source in report.also}
    others = {article.url: article for article in articles if article.url in linked}
    material = Material(voice=voice, reports={report.url: report for report in reports}, others=others)
    ctx.attach(_FILE, material.model_dump_json(), hidden=True)


def read_material(database: Database, run_id: str) -> Material | None:
    with database.reading() as connection:
        content = connection.scalar(select(files.c.content).where(files.c.run_id == run_id, files.c.name == _FILE))
    return Material.model_validate_json(content) if content else None


def add_report(database: Database, run_id: str, report: Report) -> None:
    which = (files.c.run_id == run_id) & (files.c.name == _FILE)
    with database.writing() as connection:
        material = Material.model_validate_json(
            connection.scalar(select(files.c.content).where(which).with_for_update())
        )
        material.reports[report.url] = report
        connection.execute(update(files).where(which).values(content=material.model_dump_json().encode()))


def told_in(series: str, owner: str | None) -> list[Article]:
    """The articles of the stories in the owner's latest editions of the series, as those were left at the desk."""
    if not series:
        return []
    database, told = open_database(load_settings()), list[Article]()
    query = select(runs.c.id, runs.c.inputs["series"].as_string()).order_by(runs.c.created.desc())
    query = query.where(runs.c.status == "done", runs.c.owner.is_not_distinct_from(owner))
    if series.startswith(PUBLICATION_SERIES) and owner is None:  # Only what its readers have had counts.
        query = select(drafts.c.run_id, PUBLICATION_SERIES + drafts.c.publication).where(drafts.c.state.in_(TOLD))
        query = query.order_by(drafts.c.created.desc())
    with database.reading() as connection:
        ids = [run_id for run_id, name in connection.execute(query) if str(name).casefold() == series.casefold()]
        editions = {run_id: as_edition(latest_result(connection, run_id)) for run_id in ids[:EDITIONS_REMEMBERED]}
    for run_id, edition in editions.items():
        if edition and (material := read_material(database, run_id)):
            told += material.articles_of(edition)
    return told
