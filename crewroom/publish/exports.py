"""A finished run's result as a document."""

from crewroom.engine.failed_items import with_missing
from crewroom.markdown import to_page, to_safe_markdown
from crewroom.news.edition.model import as_edition
from crewroom.news.edition.render import Format, render
from crewroom.publish.looks import look_of_run
from crewroom.runs.record import StoredRun
from crewroom.settings import Settings
from crewroom.toolkit.results import as_markdown


def as_document(settings: Settings, run: StoredRun, file_format: Format) -> str:
    """An edition in its publication's look, or any other result with a word on what it lacks."""
    if edition := as_edition(run.result):
        return render(edition, file_format, look_of_run(settings, run.id))
    text = with_missing(as_markdown(run.result), run.missing)
    return to_page(text, run.title) if file_format == "html" else to_safe_markdown(text)
