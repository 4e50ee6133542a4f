"""Sources that were uploaded with the run."""

from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo

from crewroom.errors import FetchError
from crewroom.news.sources.documents import Document, check_document
from crewroom.news.sources.sources import Source, validate_source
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


SourceOrUpload = Annotated[str, AfterValidator(_validate)]


def open_uploads(sources: list[str], read_upload: Callable[[str], bytes]) -> list[Source]:
    """The sources, with each upload's content in place of its name."""
    return [Document(file_name(source), read_upload(source)) if is_upload(source) else source for source in sources]
