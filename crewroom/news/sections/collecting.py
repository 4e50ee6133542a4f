"""The Download Agent's work for an edition in sections: read side by side, and choose each section's stories."""

import asyncio
from itertools import zip_longest
from typing import TYPE_CHECKING

from crewroom.errors import RunError
from crewroom.news.chat import Chat
from crewroom.news.collector import RUNNERS_UP, Collector, Lineup, no_articles, notes_on_choice, present
from crewroom.news.edition.voice import Voice
from crewroom.news.links import link_key
from crewroom.news.model import Article, Downloads, Report, Skip
from crewroom.news.read.pages import SharedPages
from crewroom.news.sections.model import EditionSearch, SectionChat, SectionSearch, all_failed
from crewroom.news.sources.queries import AskModel
from crewroom.news.sources.searcher import Searcher
from crewroom.settings import load_settings
from crewroom.text import one_line

if TYPE_CHECKING:
    from crewroom.news.sections.allocation import Share

_REASON_CHARACTERS = 300


class SectionCollector:
    """Collects the stories of all sections. `told` has the articles that the series has used before."""

    def __init__(self, chat: Chat, search: EditionSearch, told: list[Article], is_series: bool) -> None:
        self._chat = chat
        self._search = search
        self._told = told
        known = [hit.article for section in search.sections for hit in section.hits if hit.article]
        self._pages = SharedPages(load_settings(), must_be_current=is_series, known=known)
        # Both are by title.
        self._downloads = {section.title: Downloads() for section in search.sections}
        self._errors = {section.title: RunError(section.failure) for section in search.sections if section.failure}

    @property
    def articles(self) -> list[Article]:
        return [article for downloads in self._downloads.values() for article in downloads.articles]

    async def download(self, since: str, ask: AskModel) -> None:
        """Read every section's hits. One that is left with too few stories searches once more, in other words."""
        await asyncio.gather(*(self._download(section, since) for section in self._search.sections if section.hits))
        self._require_a_section()

        for share in self._allocate():
            section = share.section
            if section.request.takes_queries and len(share.reports) < section.limit:
                searcher = Searcher(self._chat_of(section), section.limit, since, section.services, has_advised=True)
                if hits := await searcher.search_in_other_words(section.request, ask):
                    before = self._downloads[section.title]
                    self._downloads[section.title] = await self._collector(section).download(hits, since, before)

    def choose(self, voice: Voice, model_is_local: bool) -> Lineup:
        """The stories, section by section. A section with none is left out, and having none at all is an error."""
        shares = self._allocate()
        for share in shares:
            if share.selection.ranked and not share.reports:
                self._leave_out(share.section, RunError("Other sections tell all of its stories."))
            elif not share.reports:
                reason = "nothing is left that is new and on topic"
                self._leave_out(share.section, no_articles(reason, share.selection.skipped))
        self._require_a_section()

        chosen = [report for share in shares for report in share.reports]
        in_turn = zip_longest(*(share.runners_up for share in shares))
        spare = [report for rank in in_turn for report in rank if report][: max(RUNNERS_UP, len(shares))]
        skipped = self._skipped(shares, chosen + spare)

        voice = voice.with_language_for(self._search.request.topic or shares[0].section.request.topic, chosen)
        lineup = Lineup(voice, chosen, spare, skipped, " ".join(self._notes(shares)))
        has_topic = any(share.section.request.topic for share in shares)
        return present(lineup, self._chat, model_is_local, has_topic)

    async def _download(self, section: SectionSearch, since: str) -> None:
        try:
            await self._collector(section).add_to(self._downloads[section.title], section.hits, since)
        except RunError as error:
            self._leave_out(section, error)

    def _collector(self, section: SectionSearch) -> Collector:
        """It reads for the section's own stories, and for those that other sections could take from it."""
        links = {link_key(hit.url) for hit in section.hits}
        limit = section.limit
        for other in self._search.sections:
            if other is not section:
                limit += min(other.limit, sum(link_key(hit.url) in links for hit in other.hits))
        return Collector(self._chat_of(section), section.request, limit, self._told, pages=self._pages)

    def _allocate(self) -> list["Share"]:
        from crewroom.news.sections.allocation import allocate  # noqa: PLC0415  numpy is slow to import.

        sections = [section for section in self._search.sections if section.title not in self._errors]
        return allocate(sections, [self._downloads[section.title] for section in sections], self._told)

    def _skipped(self, shares: list["Share"], used: list[Report]) -> list[Skip]:
        """The pages that were left out, each once. What one section refused and another uses is not among them."""
        failed = [page for downloads in self._downloads.values() for page in downloads.skipped]
        refused = []
        for share in shares:
            picks = share.selection.ranked[: share.selection.picks]
            refused += share.selection.skipped
            refused += [Skip(url=pick.url, reason="another section tells the same event") for pick in picks]

        links = [report.url for report in used] + [source.url for report in used for source in report.also]
        known = set(map(link_key, links))
        skipped = []
        for page in failed + refused:
            if link_key(page.url) not in known:
                known.add(link_key(page.url))
                skipped.append(page)
                if page not in failed:  # Those were posted when they failed.
                    self._chat.skip(page.url, page.reason)
        return skipped

    def _notes(self, shares: list["Share"]) -> list[str]:
        notes = []
        for section in self._search.sections:
            if error := self._errors.get(section.title):
                reason = one_line(str(error))[:_REASON_CHARACTERS].rstrip(". ")
                notes.append(f"The section “{section.title}” is left out. {reason}.")
        for share in shares:
            own = notes_on_choice(share.selection, len(share.reports), share.section.limit)
            if share.reports and own:
                notes += [f"“{share.section.title}”:", *own]
        return notes

    def _leave_out(self, section: SectionSearch, error: RunError) -> None:
        self._errors[section.title] = error
        self._chat_of(section).leave_out(str(error))

    def _require_a_section(self) -> None:
        if len(self._errors) == len(self._search.sections):
            raise all_failed(self._errors)

    def _chat_of(self, section: SectionSearch) -> SectionChat:
        return SectionChat(self._chat, section.title)
