"""The Download Agent's work: from each section's hits to the candidates that the editor chooses from."""

import asyncio
from dataclasses import dataclass, field

from crewroom.errors import RunError
from crewroom.news.chat import Chat, optional
from crewroom.news.choose import Candidates, Found, Slot, nearest_told, without_repeats
from crewroom.news.dates import ANY_DATE, LOOK_FURTHER_BACK, TOO_OLD, parse_since
from crewroom.news.links import link_key
from crewroom.news.model import Article, Candidate, NoArticles, Skip, Told
from crewroom.news.read.downloader import Downloader, TooOld
from crewroom.news.read.pages import Pages, SharedPages
from crewroom.news.sources.message import Planner, Request, trimmed
from crewroom.news.sources.searcher import MAX_QUERY_CHARACTERS, Searcher, announce
from crewroom.news.sources.sections import EditionSearch, SectionChat, SectionSearch, all_failed
from crewroom.settings import load_settings
from crewroom.text import counted, one_line

_REASONS_SHOWN = 5
# In the editor's prompt. Each takes about 100 tokens.
_MAX_CANDIDATES = 120
_FEW_CANDIDATES = 16
_MAX_TOLD = 30
_FEW_TOLD = 5


@dataclass
class Collector:
    """Reads for one edition. A model on a local server `has_a_small_window`, and so gets fewer candidates."""

    search: EditionSearch
    chat: Chat
    planner: Planner
    has_a_small_window: bool

    def restrict(self, block: list[str], allow: list[str]) -> None:
        """Add sites or words to leave out, or to keep to, in every section."""
        announce(Request(topic=self.search.request.topic, block=trimmed(block), allow=trimmed(allow)), self.chat)
        for section in self.search.sections:
            section.request.block = trimmed([*section.request.block, *block])
            section.request.allow = trimmed(allow)

    async def collect(self, told: list[Told], brief: str, taste: str, is_series: bool) -> Candidates:
        """The candidates of all sections. Having none is an error."""
        readers = await self._read_side_by_side(is_series)
        slots = [reader.slot() for reader in readers]
        read = _each_once([one for reader in readers for one in reader.found])
        links = {link_key(one.article.url) for one in read}
        skipped = {page.url: page for reader in readers for page in reader.skipped if link_key(page.url) not in links}

        new, repeats = without_repeats(read, told)
        for page in repeats:
            self.chat.skip(page.url, page.reason)
        if not new:
            raise with_reasons("nothing is left that is new and on topic", repeats)

        found = _shortlist(new, slots, _FEW_CANDIDATES if self.has_a_small_window else _MAX_CANDIDATES)
        too_many = [
            Skip(url=one.article.url, reason="others are nearer to the topic") for one in new if one not in found
        ]
        return Candidates(
            request=self.search.request.wording,
            topic=self.search.request.topic,
            brief=brief,
            taste=taste,
            slots=slots,
            found=found,
            told=nearest_told(told, found, _FEW_TOLD if self.has_a_small_window else _MAX_TOLD),
            skipped=[*skipped.values(), *repeats, *too_many],
        )

    async def _read_side_by_side(self, is_series: bool) -> list["_SectionReader"]:
        """A section with no article is left out, and only all of them together fail the run."""
        sections = self.search.sections
        known = [hit.article for section in sections for hit in section.hits if hit.article]
        pages = SharedPages(load_settings(), must_be_current=is_series, known=known)
        readers = [_SectionReader(one, SectionChat(self.chat, one.title), self.search.since, pages) for one in sections]
        await asyncio.gather(*(reader.read(reader.section.hits) for reader in readers))
        for reader in readers:  # One after another: a resumed run finds its model calls again by their order.
            await reader.search_again_if_thin(self.planner)

        empty = [reader for reader in readers if not reader.found]
        if len(empty) == len(readers):
            raise all_failed({reader.section.title: reader.error() for reader in empty})
        for reader in empty:
            if not reader.section.failure:  # That was posted by the search.
                reader.chat.leave_out(reader.error())
        return readers


def with_reasons(reason: str, skipped: list[Skip]) -> NoArticles:
    """The error of having no article, with the first few pages' reasons."""
    others = [page for page in skipped if not isinstance(page, TooOld)]
    too_old = len(skipped) - len(others)
    lines = [f": {reason}."]
    if too_old:
        lines.append(f"{counted(too_old, 'page is', 'pages are')} from {TOO_OLD}. {LOOK_FURTHER_BACK}")
    lines += [f"{page.url}: {page.reason}" for page in others[:_REASONS_SHOWN]]
    if len(others) > _REASONS_SHOWN:
        lines.append(f"The run lists {len(others) - _REASONS_SHOWN} more.")
    return NoArticles("\n".join(lines), ANY_DATE if too_old else None)


@dataclass
class _SectionReader:
    section: SectionSearch
    chat: SectionChat
    since: str
    pages: Pages
    found: list[Found] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)

    async def read(self, hits: list[Candidate]) -> None:
        request = self.section.request
        noun = "more article" if self.found else "article"
        downloader = Downloader(load_settings(), parse_since(self.since), self._skip, self.pages)
        wanted = []
        for hit in downloader.unseen(hits, [one.article for one in self.found], self.skipped):
            if request.blocks_site_of(hit.url):
                self._skip(Skip(url=hit.url, reason="you asked to leave out this site"))
            else:
                wanted.append(hit)

        downloaded = await downloader.read(wanted, len(wanted), enough=self.section.limit)
        if downloaded:
            lines = [f"Used the feed's text for {page.url}: {page.reason}" for page in downloader.from_feed]
            lines += [f"Only the first page of {one.url} was read." for _hit, one in downloaded if one.has_more_pages]
            self.chat.say("\n".join([f"Read {counted(len(downloaded), noun)}.", *lines]))
        for hit, article in downloaded:
            if objection := request.objection(article):
                self._skip(Skip(url=article.url, reason=objection))
            else:
                self._add(hit, article)

    async def search_again_if_thin(self, planner: Planner) -> None:
        """With fewer articles than stories, search once more in other words. Whatever fails, the run goes on."""
        section = self.section
        if not (section.request.takes_queries and 0 < len(self.found) < section.limit):
            return
        searcher = Searcher(self.chat, section.limit, self.since, section.services, has_advised=True)
        hits = []
        with optional(self.chat, "a second search", is_needed=True):
            for query in await planner.other_query(section.request):
                hits = await searcher.search(one_line(query)[:MAX_QUERY_CHARACTERS])
        with optional(self.chat, "the pages of the second search"):
            await self.read(hits)

    def error(self) -> RunError:
        if self.section.failure:
            return RunError(self.section.failure)
        return with_reasons("none of the pages found could be used", self.skipped)

    def slot(self) -> Slot:
        section = self.section
        failure = "" if self.found else str(self.error())
        return Slot(
            title=section.title, topic=section.request.topic, limit=section.limit, style=section.style, failure=failure
        )

    def _add(self, hit: Candidate, article: Article) -> None:
        own = [self.section.title]
        picked_for = own if hit.is_pick else []
        self.found.append(
            Found(article=article, sections=own, picked_for=picked_for, is_entry=hit.is_entry, is_named=hit.is_named)
        )

    def _skip(self, page: Skip) -> None:
        self.skipped.append(page)
        self.chat.skip(page.url, page.reason)


def _shortlist(found: list[Found], slots: list[Slot], room: int) -> list[Found]:
    """Every pick, and each section's share of the others: those nearest to its topic."""
    if len(found) <= room:
        return found
    from crewroom.news.relevance import relevance  # noqa: PLC0415  numpy is slow to import.

    kept = {one.article.url for one in found if one.picked_for}
    stories = sum(slot.limit for slot in slots)
    for slot in (slot for slot in slots if not slot.failure):
        own = [one.article for one in found if slot.title in one.sections and one.article.url not in kept]
        judgements = relevance(slot.topic, [article.with_title for article in own]) if own else []
        ranked = sorted(zip(own, judgements, strict=True), key=lambda pair: pair[1], reverse=True)
        kept.update(article.url for article, _judgement in ranked[: max(slot.limit, room * slot.limit // stories)])
    return [one for one in found if one.article.url in kept]


def _each_once(found: list[Found]) -> list[Found]:
    """An article that several sections found is one candidate. Picks come first, so that they keep their order."""
    merged: dict[str, Found] = {}
    for one in sorted(found, key=lambda one: not one.picked_for):
        first = merged.setdefault(link_key(one.article.url), one)
        if first is not one:
            first.sections += one.sections
            first.picked_for += one.picked_for
    return list(merged.values())
