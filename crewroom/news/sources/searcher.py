"""The Search Agent's work: from a request to each section's hits, with each search posted in the chat."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from crewroom.errors import RunError
from crewroom.news.chat import Chat, optional
from crewroom.news.dates import parse_since
from crewroom.news.links import outlet_of
from crewroom.news.model import Candidate
from crewroom.news.sources.domains import is_only_a_site, may_be_a_site
from crewroom.news.sources.message import Planner, Request, read_message
from crewroom.news.sources.searching import key_advice, merged, search
from crewroom.news.sources.sections import MAX_STORIES, EditionSearch, Section, SectionChat, SectionSearch, all_failed
from crewroom.news.sources.services import SERVICES
from crewroom.news.sources.sources import PastedLink, Source, label_of, open_uploads
from crewroom.settings import load_settings
from crewroom.text import counted, one_line
from crewroom.web import Web
from crewroom.web.client import SharedTasks, SharedWeb

_MAX_QUERIES = 3
MAX_QUERY_CHARACTERS = 200
_SPARE_HITS = 10
_ENTRIES_READ = 60  # Of feeds, mails and folders.


@dataclass
class Searcher:
    """Searches `sources`, or else the default services, for an edition of `limit` stories."""

    chat: Chat
    limit: int
    since: str
    sources: Sequence[Source]
    has_advised: bool = False  # Advice on keys is given once, however many queries there are.
    web: Web | None = None  # A client to share with other searches.

    @property
    def with_spares(self) -> int:
        return 2 * self.limit + _SPARE_HITS

    async def search_request(self, request: Request) -> list[Candidate]:
        """Search for the model's queries, or else for the topic itself."""
        return await self.search_each(request.queries) or await self.search(request.topic)

    async def search_each(self, queries: list[str]) -> list[Candidate]:
        """The hits of up to three queries, in turn. One that fails is skipped."""
        found = []
        for query in _usable(queries):
            with optional(self.chat, f"the search for “{query}”"):
                found.append(await self.search(query))

        hits = merged(found)
        from_services = [hit for hit in hits if not (hit.is_pick or hit.is_entry)]
        return [hit for hit in hits if hit not in from_services[3 * self.limit + _SPARE_HITS :]]

    async def search(self, query: str, count: int | None = None) -> list[Candidate]:
        """The hits of one query: `count` on the topic, or else enough for an editor. Finding none is a RunError."""
        room = None if count else max(_ENTRIES_READ, self.with_spares)
        count = count or self.with_spares
        settings = load_settings()
        hits, results = await search(query, count, parse_since(self.since), self.sources, settings, self.web, room)

        lines = [str(result) for result in results]
        advice = key_advice(results, count, settings)
        if advice and not self.has_advised:
            lines.append(advice)
            self.has_advised = True
        on_query = f" on “{query}”" if query else ""
        self.chat.say(
            "\n".join(lines),
            heading=f"Found {counted(len(hits), 'article')}{on_query}",
            links=[(hit.title or outlet_of(hit.url), hit.url) for hit in hits],
        )
        return hits


def announce(request: Request, chat: Chat) -> None:
    """Say how the request was read, if it is more than a topic."""
    lines = []
    if request.links:
        lines.append(f"Reading the {counted(len(request.links), 'link')} in your message.")
    if request.block:
        lines.append(f"Leaving out: {', '.join(map(_described, request.block))}")
    elif request.was_unclear:
        lines.append('Nothing is left out. To leave something out, add -word or -"some words".')
    if request.block and request.was_unclear:
        lines.append("If that is part of the topic, put it in quotes together with the word before it.")
    if request.allow:
        lines.append(f"Allowing only: {', '.join(map(_described, request.allow))}")
    if lines:
        chat.say("\n".join([f"Looking for: {request.topic or 'any topic'}", *lines]))


def _described(entry: str) -> str:
    is_both = may_be_a_site(entry) and not is_only_a_site(entry)
    return f"{entry} (as a site and as a word)" if is_both else entry


def _usable(queries: list[str]) -> list[str]:
    """The first few of a model's queries, each cleaned and given once."""
    cleaned = [one_line(query)[:MAX_QUERY_CHARACTERS] for query in queries]
    distinct = dict.fromkeys(query for query in cleaned if query)
    return list(distinct)[:_MAX_QUERIES]


@dataclass
class EditionSearcher:
    """`request`, `limit` and `sources` are the edition's, which stand in for what a section leaves out."""

    chat: Chat
    request: Request
    limit: int
    since: str
    sources: list[str]
    planner: Planner
    read_upload: Callable[[str], bytes]
    earlier: EditionSearch | None = None  # That of a partial run. What it has found is not searched for again.

    async def search(self, sections: list[Section]) -> EditionSearch:
        """Each section's hits. A section without any is left out, and only all of them together fail the run."""
        announce(self.request, self.chat)
        if self.earlier and sections:
            settled = self.earlier.sections
        elif sections:
            limit = self._default_limit(sections)
            # One after another: a resumed run finds its model calls again by their order.
            settled = [await self._settle(section, limit) for section in sections]
        else:
            return await self._search_without_sections()

        sources = [self._sources_of(section, own.request) for section, own in zip(sections, settled, strict=True)]
        for unused in self._opened(self.request.links, self.sources):
            if not any(unused in used for used in sources):
                self.chat.skip(label_of(unused), "every section has sources of its own")

        errors = await self._search_all(settled, sources)
        if len(errors) == len(sections):
            raise all_failed({section.title: errors[section.title] for section in settled})
        for section in settled:
            section.failure = str(errors.get(section.title, ""))
            if section.failure:
                SectionChat(self.chat, section.title).leave_out(errors[section.title])
        return EditionSearch(request=self.request, since=self.since, prompt=self.planner.prompt, sections=settled)

    async def _search_without_sections(self) -> EditionSearch:
        searcher = Searcher(self.chat, self.limit, self.since, self._opened(self.request.links, self.sources))
        services = [source for source in self.sources if source in SERVICES]
        whole = SectionSearch(title="", style="full", limit=self.limit, request=self.request, services=services)
        whole.hits = await searcher.search_request(self.request)
        return EditionSearch(request=self.request, since=self.since, prompt=self.planner.prompt, sections=[whole])

    def _default_limit(self, sections: list[Section]) -> int:
        """The count of a section that names none: the edition's, as far as there is room."""
        room = MAX_STORIES - sum(section.stories or 0 for section in sections)
        without_count = sum(not section.stories for section in sections)
        if self.limit * without_count <= room:
            return self.limit
        limit = room // without_count
        stories = counted(limit, "story", "stories")
        self.chat.say(f"An edition has up to {MAX_STORIES} stories, so each section without a count gets {stories}.")
        return limit

    async def _settle(self, section: Section, default_limit: int) -> SectionSearch:
        sources = section.source or self.sources
        links = [] if section.source else self.request.links
        if section.topic or not (section.source or self.request.topic):
            message = section.topic or section.title
            request = await read_message(message, self.request.block, [*links, *sources], self.planner)
            announce(request, SectionChat(self.chat, section.title))
            request.links = request.links or links
        else:
            has_service = any(source in SERVICES for source in section.source)
            takes_queries = has_service if section.source else self.request.takes_queries
            queries = self.request.queries if takes_queries else []
            request = self.request.model_copy(
                update={"links": links, "takes_queries": takes_queries, "queries": queries}
            )

        if not request.topic and not request.links and all(source in SERVICES for source in sources):
            request = request.model_copy(update={"topic": section.title, "takes_queries": True})  # A service needs one.
        services = [source for source in sources if source in SERVICES]
        limit = section.stories or default_limit
        return SectionSearch(title=section.title, style=section.style, limit=limit, request=request, services=services)

    def _sources_of(self, section: Section, request: Request) -> list[Source]:
        has_own_links = request.links and request.links != self.request.links
        inherited = [] if has_own_links else self.sources
        return self._opened(request.links, section.source or inherited)

    def _opened(self, links: list[str], sources: list[str]) -> list[Source]:
        return [*map(PastedLink, links), *open_uploads(sources, self.read_upload)]

    async def _search_all(self, sections: list[SectionSearch], sources: list[list[Source]]) -> dict[str, RunError]:
        """Give each section its hits, and return the errors by title. The same search is made once."""
        web = SharedWeb(load_settings())
        searches: SharedTasks[list[Candidate]] = SharedTasks()
        errors: dict[str, RunError] = {}

        async def search_one(section: SectionSearch, own_sources: list[Source]) -> None:
            # Sections on one topic compete for its best stories, so there must be hits enough for all of them.
            limit = sum(other.limit for other in sections if other.request.topic == section.request.topic)
            searcher = Searcher(SectionChat(self.chat, section.title), limit, self.since, own_sources, web=web)
            searcher.has_advised = section is not sections[0]
            key = (section.request.model_dump_json(), *own_sources)
            try:
                section.hits = section.hits or await searches.result(
                    key, lambda: searcher.search_request(section.request)
                )
            except RunError as error:
                errors[section.title] = error

        await asyncio.gather(*map(search_one, sections, sources))
        return errors
