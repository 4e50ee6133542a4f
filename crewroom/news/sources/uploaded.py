"""Sources that were uploaded with the run."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from crewroom.errors import FetchError
from crewroom.news.sources.documents import Document, check_document
from crewroom.news.sources.link_lists import links_in, without_links
from crewroom.news.sources.sources import Source, validate_source
from crewroom.text import words
from crewroom.uploads import file_name, is_upload


def _validate(source: str, info: ValidationInfo) -> str:
    """As `validate_source`, but it may also name an upload. That is checked once, before the run is stored."""
    if not is_upload(source):
        return validate_source(source, info)
    uploads = (info.context or {}).get("uploads")
    if uploads is None:
        return source

    name = file_name(source)[:200]
    if source not in uploads:
        raise ValueError(f"no file {name} was uploaded with this run")
    try:
        check_document(Document(name, uploads[source]))
    except FetchError as error:
        raise ValueError(f"{name}: {error}") from None
    return source


def _one_in_each(given: Any) -> Any:
    """The sources as a list, in which several links on one line are one entry each."""
    entries = [given] if isinstance(given, str) else given
    if not isinstance(entries, list):
        return given
    sources: list[Any] = []
    for entry in entries:
        links = links_in(entry) if isinstance(entry, str) and not words(without_links(entry)) else []
        sources += links if len(links) > 1 else [entry]
    return sources


Sources = Annotated[list[Annotated[str, AfterValidator(_validate)]], BeforeValidator(_one_in_each)]


def open_uploads(sources: list[str], read_upload: Callable[[str], bytes]) -> list[Source]:
    """The sources, with each upload's content in place of its name."""
    return [Document(file_name(source), read_upload(source)) if is_upload(source) else source for source in sources]
