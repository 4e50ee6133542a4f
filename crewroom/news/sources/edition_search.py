"""The Search Agent's work for an edition: settle what each section leaves open, and search side by side."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from crewroom.errors import RunError
from crewroom.news.chat import Chat
from crewroom.news.model import Candidate
from crewroom.news.sources.message import Planner, read_message
from crewroom.news.sources.request import Request
from crewroom.news.sources.searcher import Searcher, announce
from crewroom.news.sources.sections import MAX_STORIES, EditionSearch, Section, SectionChat, SectionSearch, all_failed
from crewroom.news.sources.services import SERVICES
from crewroom.news.sources.sources import PastedLink, Source, label_of
from crewroom.news.sources.uploaded import open_uploads
from crewroom.settings import load_settings
from crewroom.text import counted
from crewroom.web.shared import SharedTasks, SharedWeb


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

        sources = [self._sources_of(section, search.request) for section, search in zip(sections, settled, strict=True)]
        for unused in self._opened(self.request.links, self.sources):
            if not any(unused in used for used in sources):
                self.chat.skip(label_of(unused), "every section has sources of its own")

        errors = await self._search_all(settled, sources)
        if len(errors) == len(sections):
            raise all_failed({search.title: errors[search.title] for search in settled})
        for search in settled:
            search.failure = str(errors.get(search.title, ""))
            if search.failure:
                SectionChat(self.chat, search.title).leave_out(errors[search.title])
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

        async def search(section: SectionSearch, own_sources: list[Source]) -> None:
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

        await asyncio.gather(*map(search, sections, sources))
        return errors
