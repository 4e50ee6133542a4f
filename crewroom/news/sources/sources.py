"""The candidates from one source: a service, a link, a file, an upload, a folder, a starter pack or the samples."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from crewroom.errors import FetchError, unknown
from crewroom.news import sample
from crewroom.news.links import clean_link
from crewroom.news.model import Candidate
from crewroom.news.sources.documents import MAX_FEEDS, SUFFIXES, Contents, Document, check_document, read_document
from crewroom.news.sources.entries import candidates_in_feed
from crewroom.news.sources.link_lists import links_in, without_links
from crewroom.news.sources.services import SERVICES, Query, ask
from crewroom.text import words
from crewroom.uploads import file_name, is_upload
from crewroom.web import MAX_FILE_BYTES, Web

PACKS = {path.stem: path for path in sorted(Path(__file__).with_name("packs").glob("*.opml"))}
MAX_FILES = 500
NEEDS_TOPIC = "a search service needs a topic"
_FEEDS_AT_ONCE = 32
_SITE = re.compile(r"(?i)([\w-]+\.)+([a-z]{2}|com|org|net|edu|gov|info|news|blog|dev|app)(/\S*)?|www\.\S+")


@dataclass(frozen=True)
class PastedLink:
    """A link in the person's message. If it leads to an article, that is one of their picks."""

    url: str


# A source by its name, link or path, a file that was uploaded, or a link that was pasted.
Source = str | Document | PastedLink


def validate_source(source: str, info: ValidationInfo) -> str:
    """The source in its standard spelling. A ValueError says why it is none."""
    source = source.strip()
    name = source.lower().replace(" ", "")
    may_read_files = (info.context or {}).get("may_read_files")
    if name in SERVICES or name == "sample":
        return name
    if name in PACKS and not (may_read_files and _is_usable(source)):
        return name

    if "://" in source:
        if link := clean_link(source):
            return link
        raise ValueError("a link must start with http:// or https:// and name a host")

    if may_read_files and (path := _readable_path(source)):
        return path
    if link := _site_link(source):
        return link
    no_such_service = unknown("service", source, [*SERVICES, *PACKS, "sample"])
    if may_read_files:
        raise ValueError(f"no such file or folder, and {no_such_service}")
    raise ValueError(f"only an admin may name files on the server, and this is an {no_such_service}")


def _readable_path(source: str) -> str | None:
    """The whole path, if there is such a file or folder. If the run could not read it, that is a ValueError now."""
    try:
        path = Path(source).expanduser().resolve()
        if path.is_dir():
            _files_in(path)
        elif path.is_file():
            check_document(_read_file(path))
        else:
            return None
    except (FetchError, OSError, RuntimeError) as error:
        raise ValueError(f"{source[:200]}: {error}") from None
    return str(path)


def _is_usable(source: str) -> bool:
    """Whether a file or folder of this name is a source. It then goes before the starter pack."""
    try:
        return _readable_path(source) is not None
    except ValueError:
        return False


def _site_link(source: str) -> str | None:
    """The link to a site that is given as example.org. A missing file, such as links.md, is none."""
    is_a_file_name = source.partition("/")[0].lower().endswith(SUFFIXES)
    return clean_link(f"https://{source}") if _SITE.fullmatch(source) and not is_a_file_name else None


SourceName = Annotated[str, AfterValidator(validate_source)]


def label_of(source: Source) -> str:
    """What the chat calls a source."""
    if isinstance(source, Document):
        return source.file_name
    if isinstance(source, PastedLink):
        return source.url
    if source in SERVICES:
        return SERVICES[source].label
    if source in PACKS:
        return f"the {source} starter pack"
    if source == "sample":
        return "the sample articles (fiction)"
    return source if "://" in source else Path(source).name


async def read_source(source: Source, query: Query) -> tuple[list[Candidate], list[str]]:
    """The source's candidates, and what went wrong with parts of it."""
    if isinstance(source, PastedLink):
        return await _read_pasted(source.url, query)
    if isinstance(source, str) and source in SERVICES:
        if not query.text:
            raise FetchError(NEEDS_TOPIC)
        hits = await ask(SERVICES[source], query)
        return [Candidate(**hit.model_dump()) for hit in hits], []
    if source == "sample":
        return [Candidate.of(article, is_named=True) for article in sample.about(query.text)], []

    contents = await _contents_of(source, query.web)
    await _add_entries(contents, query.web)
    is_a_link = isinstance(source, str) and "://" in source
    for candidate in contents.candidates:
        candidate.is_pick = candidate.is_pick or (candidate.is_named and is_a_link)
        candidate.is_entry = not (candidate.is_pick or candidate.is_named)
    return contents.candidates, contents.problems


async def _read_pasted(url: str, query: Query) -> tuple[list[Candidate], list[str]]:
    try:
        found, problems = await read_source(url, query)
    except FetchError as error:
        if not error.status:
            raise
        # It stays a pick, so the download tries it once more, and the edition's record names it if it is dead.
        return [Candidate(title="", url=url, is_pick=True)], []
    return [hit.model_copy(update={"is_named": False}) for hit in found], problems


async def _contents_of(source: str | Document, web: Web) -> Contents:
    if isinstance(source, Document):
        return await asyncio.to_thread(read_document, source)
    if "://" in source:
        reply = await web.download(source)
        return await asyncio.to_thread(read_document, Document(reply.url, reply.body, reply.charset))

    path = PACKS.get(source) or Path(source)
    if path.is_dir():
        return await asyncio.to_thread(_read_folder, path)
    return await asyncio.to_thread(read_document, _read_file(path))


async def _add_entries(contents: Contents, web: Web) -> None:
    """Fetch the feeds that a list or a site names. If none can be read and there is nothing else, the source fails."""
    feeds = list(dict.fromkeys(contents.feeds))
    if len(feeds) > MAX_FEEDS:
        raise FetchError(f"it lists {len(feeds)} feeds, and the limit is {MAX_FEEDS}")
    slots = asyncio.Semaphore(_FEEDS_AT_ONCE)
    failures = []

    async def read(feed: str) -> list[Candidate]:
        try:
            async with slots:
                reply = await web.download(feed)
            return await asyncio.to_thread(candidates_in_feed, reply.text, reply.url)
        except FetchError as error:
            failures.append(f"{feed}: {error}")
            return []

    for entries in await asyncio.gather(*map(read, feeds)):
        contents.candidates += entries
    if feeds and len(failures) == len(feeds) and not contents.candidates:
        raise FetchError("no feed that it names could be read\n" + "\n".join(failures))
    contents.problems += failures


def _read_folder(folder: Path) -> Contents:
    """What all of the folder's files offer. Nobody named any one of them, so each has to be on the topic."""
    whole = Contents()
    for path in _files_in(folder):
        try:
            contents = read_document(_read_file(path))
        except FetchError as error:
            whole.problems.append(f"{path.name}: {error}")
            continue
        whole.candidates += [candidate.model_copy(update={"is_named": False}) for candidate in contents.candidates]
        whole.feeds += contents.feeds
    return whole


def _files_in(folder: Path) -> list[Path]:
    files = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in SUFFIXES and path.is_file())
    if not files:
        raise FetchError("the folder holds no .html files, PDFs, mails, feeds or lists of links")
    if len(files) > MAX_FILES:
        raise FetchError(f"the folder holds {len(files)} files, and the limit is {MAX_FILES}")
    return files


def _read_file(path: Path) -> Document:
    """The file, but no more of it than shows that it is over every limit."""
    try:
        with path.open("rb") as file:
            return Document(path.as_uri(), file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise FetchError(f"cannot be read: {error.strerror}") from None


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
