"""Reading articles, and choosing stories from them."""

from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any

from pydantic import BaseModel, Field

import crewroom
from crewroom.desk.material import keep_material, told_in
from crewroom.news.articles import NO_ARTICLES, Article, Candidate, Skip
from crewroom.news.dates import ANY_DATE, LOOK_FURTHER_BACK, TOO_OLD, Since, parse_since
from crewroom.news.download.downloader import Downloader
from crewroom.news.edition import writing as edition
from crewroom.news.edition.languages import Language
from crewroom.news.edition.voice import Length, Voice
from crewroom.news.search.request import Request
from crewroom.settings import load_settings
from crewroom.text import counted

Count = Annotated[int, Field(ge=1, le=50)]
_RUNNERS_UP, _REASONS_SHOWN = 8, 5


class Read(BaseModel):
    articles: list[Article] = []
    skipped: list[Skip] = []
    named: list[str] = []  # The links of pages that the person named.
    is_thin: bool = False


@crewroom.tool(timeout=900)
async def download_articles(
    ctx: crewroom.Context,
    hits: list[Candidate],
    limit: Count = 5,
    since: Since = "all",
    request: dict[str, Any] | None = None,
    series: str = "",
    before: Read | None = None,
) -> Read:
    """Read the hits' `articles`, adding to those read `before`. `is_thin` says that more searching could help."""
    from crewroom.news.stories.relevance import relevance  # With numpy, slow to import.
    from crewroom.news.stories.selection import select

    read, asked = before or Read(), Request.model_validate(request or {"topic": ""})

    def embed(article: Article) -> None:
        relevance(asked.topic, [article])

    def skip(page: Skip) -> None:
        read.skipped.append(page)
        ctx.skip(page.url, page.reason)

    downloader = Downloader(load_settings(), parse_since(since), skip, must_be_current=bool(series))
    known, asked_before = len(read.articles), [page.url for page in read.skipped]
    hits = downloader.unseen(hits, read.articles, asked_before)
    for hit in filter(lambda hit: asked.rules_out(hit.url), hits):
        skip(Skip(url=hit.url, reason="you asked to leave out this site"))
    hits = [hit for hit in hits if not asked.rules_out(hit.url)]
    read.named += [hit.url for hit in hits if hit.is_named]
    # Enough to choose from, and the rest only if those give too few stories.
    for count in (2 * limit + 5 + sum(bool(hit.article) for hit in hits), len(hits)):
        with ThreadPoolExecutor(1) as aside:  # Another core works out the embeddings, which are remembered.
            read.articles += await downloader.read(hits, count, limit, lambda one: aside.submit(embed, one))
        hits = downloader.untried(hits)
        stories = len(select(asked, read.articles, told_in(series, ctx.owner), set(read.named)).ranked)
        if stories >= limit or not hits:
            break
    if not read.articles:
        raise _no_stories("none of the pages found could be used", read.skipped)
    ctx.say(f"Read {counted(len(read.articles) - known, 'more article' if before else 'article')}.")
    read.is_thin = bool(request and request.get("takes_queries")) and not before and 0 < stories < limit
    return read


@crewroom.tool(timeout=900, hidden=True)
def choose_stories(
    ctx: crewroom.Context,
    reads: list[Read | None],
    request: Request,
    limit: Count = 5,
    series: str = "",
    language: Language = "",
    tone: str = "",
    audience: str = "",
    length: Length = "medium",
) -> dict[str, Any]:
    """From the last of the `reads`, the best `reports`, one for each event and each with a `brief` for prompts."""
    from crewroom.news.stories.selection import select  # With numpy, slow to import.

    read = [one for one in reads if one][-1]
    selection = select(request, read.articles, told_in(series, ctx.owner), set(read.named))
    for page in selection.skipped:
        ctx.skip(page.url, page.reason)
    if not selection.ranked:
        raise _no_stories("nothing is left that is new and on topic", selection.skipped)
    chosen = selection.ranked[:limit]
    voice = Voice.for_edition(request.topic, chosen, language, tone=tone, audience=audience, length=length)
    reports = [voice.briefed(report, ctx.model_is_local) for report in selection.ranked[: limit + _RUNNERS_UP]]
    notes = [f"There {'is' if len(chosen) == 1 else 'are'} only {len(chosen)} of the {limit} asked for."]
    notes = notes * (len(chosen) < limit) + voice.notes(reports[:limit])
    notes += ["None of the articles seems to be about the topic. They are what the search gave."] * selection.is_a_guess
    outlets = sum(1 + len(report.also) for report in chosen)
    ctx.say(
        f"Chose {counted(len(chosen), 'story', 'stories')}, from {counted(outlets, 'article')}.", note=" ".join(notes)
    )
    keep_material(ctx, voice, reports, read.articles)
    ctx.preview(edition.of_excerpts(reports[:limit]))
    return {
        "reports": reports[:limit],
        "runners_up": [edition.write_story(report, None, "it was a runner-up") for report in reports[limit:]],
        "skipped": read.skipped + selection.skipped,
        "note": " ".join(notes),
        **voice.for_prompts(),
    }


def _no_stories(reason: str, skipped: list[Skip]) -> crewroom.RunError:
    others = [page for page in skipped if TOO_OLD not in page.reason]
    too_old, lines = len(skipped) - len(others), [f"{NO_ARTICLES}: {reason}."]
    if too_old:
        lines.append(f"{counted(too_old, 'page is', 'pages are')} from {TOO_OLD}. {LOOK_FURTHER_BACK}")
    lines += [f"{page.url}: {page.reason}" for page in others[:_REASONS_SHOWN]]
    lines += [f"The run lists {len(others) - _REASONS_SHOWN} more."] * (len(others) > _REASONS_SHOWN)
    return crewroom.RunError("\n".join(lines), ANY_DATE if too_old else None)
