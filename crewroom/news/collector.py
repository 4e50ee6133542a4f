"""The Download Agent's work: from hits to articles, and from those to the stories of an edition."""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from crewroom.news.chat import Chat, optional
from crewroom.news.dates import ANY_DATE, LOOK_FURTHER_BACK, TOO_OLD, parse_since
from crewroom.news.edition.model import Edition
from crewroom.news.edition.voice import Voice
from crewroom.news.edition.writing import write_story
from crewroom.news.model import Article, Candidate, Downloads, NoArticles, Report, Skip
from crewroom.news.read.downloader import Downloader, TooOld
from crewroom.news.read.pages import Pages
from crewroom.news.sources.request import Request
from crewroom.settings import load_settings
from crewroom.text import counted

if TYPE_CHECKING:
    from crewroom.news.stories.selection import Selection

_SPARE_ARTICLES = 5  # Read beyond two for each story, as some will be off topic or on one event.
RUNNERS_UP = 8
_REASONS_SHOWN = 5


@dataclass
class Lineup:
    """The stories that an edition will tell, each with a brief for its writer."""

    voice: Voice
    reports: list[Report]
    runners_up: list[Report]
    skipped: list[Skip]
    note: str

    def preview(self) -> Edition:
        """Something to read before any model has answered."""
        stories = [write_story(report, None, "no summary was written yet") for report in self.reports]
        return Edition(title="The stories so far", intro="Each in its own opening words.", stories=stories, skipped=[])

    def as_result(self) -> dict[str, Any]:
        """The task's result, whose keys the later tasks of a crew file name."""
        return {
            "reports": self.reports,
            "runners_up": [write_story(report, None, "it was a runner-up") for report in self.runners_up],
            "skipped": self.skipped,
            "note": self.note,
            **self.voice.for_prompts(),
        }


@dataclass
class Collector:
    """Collects up to `limit` stories for a request. `told` has the articles that its series has used before."""

    chat: Chat
    request: Request
    limit: int
    told: list[Article] = field(default_factory=list)
    is_series: bool = False
    pages: Pages | None = None  # To share with other collectors.

    async def download(self, hits: list[Candidate], since: str, before: Downloads | None = None) -> Downloads:
        """Read hits until there are enough stories. Only a first round can fail; a second adds to those `before`."""
        if before and before.articles:
            with optional(self.chat, "the pages of the second search"):
                return await self.add_to(before.model_copy(deep=True), hits, since, is_first=False)
            return before.model_copy(update={"is_thin": False})
        return await self.add_to(before or Downloads(), hits, since, is_first=not before)

    async def add_to(self, downloads: Downloads, hits: list[Candidate], since: str, is_first: bool = True) -> Downloads:
        """One round of reading. Having no article after it is an error, and `downloads` then has the reasons."""
        count_before = len(downloads.articles)

        def skip(page: Skip) -> None:
            downloads.skipped.append(page)
            self.chat.skip(page.url, page.reason)

        settings = load_settings()
        pages = self.pages or Pages(settings, must_be_current=self.is_series)
        downloader = Downloader(settings, parse_since(since), skip, pages)
        wanted = []
        for hit in downloader.unseen(hits, downloads.articles, downloads.skipped):
            if self.request.blocks_site_of(hit.url):
                skip(Skip(url=hit.url, reason="you asked to leave out this site"))
            else:
                wanted.append(hit)

        story_count = await self._read_enough(downloader, wanted, downloads)
        if not downloads.articles:
            raise no_articles("none of the pages found could be used", downloads.skipped)

        noun = "article" if is_first else "more article"
        lines = [f"Read {counted(len(downloads.articles) - count_before, noun)}."]
        lines += [f"Used the feed's text for {page.url}: {page.reason}" for page in downloader.from_feed]
        self.chat.say("\n".join(lines))
        downloads.is_thin = self.request.takes_queries and is_first and 0 < story_count < self.limit
        return downloads

    def choose(self, downloads: Downloads, voice: Voice, model_is_local: bool) -> Lineup:
        """Choose the best stories, one for each event. Having none is an error."""
        selection = self._select(downloads)
        for page in selection.skipped:
            self.chat.skip(page.url, page.reason)
        if not selection.ranked:
            raise no_articles("nothing is left that is new and on topic", selection.skipped)

        count = max(self.limit, selection.picks)
        voice = voice.with_language_for(self.request.topic, selection.ranked[:count])
        reports = selection.ranked[:count]
        runners_up = selection.ranked[count : count + RUNNERS_UP]
        note = " ".join(notes_on_choice(selection, len(reports), self.limit))
        lineup = Lineup(voice, reports, runners_up, downloads.skipped + selection.skipped, note)
        return present(lineup, self.chat, model_is_local, has_topic=bool(self.request.topic))

    async def _read_enough(self, downloader: Downloader, hits: list[Candidate], downloads: Downloads) -> int:
        """Read enough hits to choose from, and the rest only if those give too few stories. Count the stories."""
        always_read = sum(hit.article is not None or hit.is_pick for hit in hits)
        picks_first = sorted(hits, key=lambda hit: not hit.is_pick)
        await self._read(downloader, picks_first, 2 * self.limit + _SPARE_ARTICLES + always_read, downloads)
        story_count = len(self._select(downloads).ranked)

        rest = downloader.untried(hits)
        if rest and story_count < self.limit:
            await self._read(downloader, rest, len(hits), downloads)
            story_count = len(self._select(downloads).ranked)
        return story_count

    async def _read(self, downloader: Downloader, hits: list[Candidate], count: int, downloads: Downloads) -> None:
        """Read up to `count` articles. Another core meanwhile works out their embeddings, which are cached."""
        from crewroom.news.relevance import relevance  # noqa: PLC0415  numpy is slow to import.

        has_picks = any(hit.is_pick for hit in hits)  # Those are waited for, however slow.
        with ThreadPoolExecutor(1) as background:

            def embed(article: Article) -> None:
                background.submit(copy_context().run, relevance, self.request.topic, [article.with_title])

            downloaded = await downloader.read(hits, count, enough=None if has_picks else self.limit, on_read=embed)
        for candidate, article in downloaded:
            downloads.add(candidate, article)

    def _select(self, downloads: Downloads) -> "Selection":
        from crewroom.news.stories.selection import select  # noqa: PLC0415  numpy is slow to import.

        return select(self.request, downloads, self.told)


def notes_on_choice(selection: "Selection", count: int, limit: int) -> list[str]:
    """What the editor should know if `count` of the stories are told, and `limit` were asked for."""
    notes = []
    if selection.picks < count < limit:
        verb = "is" if count == 1 else "are"
        notes.append(f"There {verb} only {count} of the {limit} asked for.")
    if selection.is_a_guess:
        notes.append("None of the articles seems to be about the topic. They are what the sources gave.")
    return notes


def present(lineup: Lineup, chat: Chat, model_is_local: bool, has_topic: bool) -> Lineup:
    """Give each report its brief, complete the note, and post the choice."""
    from crewroom.models.local.embeddings import is_fetched  # noqa: PLC0415  numpy is slow to import.

    reports = [lineup.voice.briefed(report, model_is_local) for report in lineup.reports]
    runners_up = [lineup.voice.briefed(report, model_is_local) for report in lineup.runners_up]
    notes = [lineup.note, *lineup.voice.notes(reports)]
    if has_topic and not is_fetched():
        notes.append("The model that judges meaning could not be fetched, so words decided what is on topic.")
    note = " ".join(notes).strip()

    stories = counted(len(reports), "story", "stories")
    articles = counted(sum(1 + len(report.also) for report in reports), "article")
    chat.say(f"Chose {stories}, from {articles}.", note=note)
    return replace(lineup, reports=reports, runners_up=runners_up, note=note)


def no_articles(reason: str, skipped: list[Skip]) -> NoArticles:
    """The error, with the first few pages' reasons."""
    others = [page for page in skipped if not isinstance(page, TooOld)]
    too_old = len(skipped) - len(others)

    lines = [f": {reason}."]
    if too_old:
        lines.append(f"{counted(too_old, 'page is', 'pages are')} from {TOO_OLD}. {LOOK_FURTHER_BACK}")
    lines += [f"{page.url}: {page.reason}" for page in others[:_REASONS_SHOWN]]
    if len(others) > _REASONS_SHOWN:
        lines.append(f"The run lists {len(others) - _REASONS_SHOWN} more.")
    return NoArticles("\n".join(lines), ANY_DATE if too_old else None)
