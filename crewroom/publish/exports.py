"""A finished run's result as a document."""

import asyncio

from crewroom.engine.events import with_missing
from crewroom.markdown import to_page, to_safe_markdown
from crewroom.news.edition.model import as_edition
from crewroom.news.edition.render import Format, as_shown, render, render_evidence
from crewroom.publish.looks import look_of_run
from crewroom.runs.record import StoredRun
from crewroom.settings import Settings
from crewroom.toolkit.results import as_markdown
from crewroom.web.pictures import load_picture


def as_document(settings: Settings, run: StoredRun, file_format: Format) -> str:
    """An edition in its publication's look, or any other result with a word on what it lacks."""
    if edition := as_edition(run.result):
        return render(edition, file_format, look_of_run(settings, run.id))
    text = with_missing(as_markdown(run.result), run.missing)
    return to_page(text, run.title) if file_format == "html" else to_safe_markdown(text)


def as_word_file(settings: Settings, run: StoredRun) -> bytes:
    """An edition has its pictures, and an appendix with the evidence."""
    from crewroom.word import to_word  # noqa: PLC0415  python-docx is slow to import.

    edition = as_edition(run.result)
    if not edition:
        return to_word(as_document(settings, run, "md"), run.title)

    edition, look = as_shown(edition, look_of_run(settings, run.id))
    pictures = asyncio.run(_load_pictures(settings, [look.logo, *(story.image for story in edition.stories)]))
    stories = [one if one.image in pictures else one.model_copy(update={"image": None}) for one in edition.stories]
    look = look if look.logo in pictures else look.model_copy(update={"logo": ""})
    text = render(edition.model_copy(update={"stories": stories}), "md", look)
    return to_word(text, edition.title, edition.language, render_evidence(edition), pictures)


async def _load_pictures(settings: Settings, links: list[str | None]) -> dict[str, bytes]:
    """Those that can be had."""
    wanted = list(filter(None, links))
    files = await asyncio.gather(*(load_picture(link, settings) for link in wanted))
    return {link: file for link, file in zip(wanted, files, strict=True) if file}
