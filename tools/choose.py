"""Reading articles, and choosing a newsletter's stories from them."""

import crewroom
from crewroom.desk.material import keep_material
from crewroom.desk.series import Series
from crewroom.news import choose, lineup
from crewroom.news.choose import Candidates, Choice
from crewroom.news.collector import Collector
from crewroom.news.edition.languages import Language
from crewroom.news.lineup import Lineup
from crewroom.news.sources.message import Planner
from crewroom.news.sources.sections import EditionSearch
from crewroom.news.write import Length, Voice
from crewroom.store.database import open_database
from crewroom.text import one_line

_EDITIONS_REMEMBERED = 26


@crewroom.tool(timeout=7200)  # Its model call may first have to fetch the embedded model.
async def read_articles(
    ctx: crewroom.Context,
    search: EditionSearch,
    series: str = "",
    brief: str = "",
    block: list[str] | None = None,
    allow: list[str] | None = None,
) -> Candidates:
    """Read what find_articles found, and list it for an editor, with what the `series` remembers."""
    planner = Planner(search.prompt, ctx.ask, has_editor=ctx.model_can_judge)
    collector = Collector(search, ctx, planner, has_a_small_window=ctx.model_is_local and ctx.model_can_judge)
    collector.restrict(block or [], allow or [])
    if not series:
        return await collector.collect([], one_line(brief), "nothing", is_series=False)

    memory = Series(open_database(ctx.settings), series, ctx.owner)
    rules = "".join(f"\nStanding rule: {rule.text}" for rule in memory.rules())
    taste = "".join(f"\n- {decision.kind}: {decision.text}" for decision in memory.decisions())
    told = memory.told(_EDITIONS_REMEMBERED)
    return await collector.collect(told, one_line(brief) + rules, taste or "nothing", is_series=True)


@crewroom.tool
def check_choice(choice: Choice, candidates: Candidates) -> list[str]:
    """Object to an editor's choice that names an unknown article or section, or one article twice."""
    return choose.objections(choice, candidates)


@crewroom.tool(timeout=1800)  # The first use fetches the embedding model.
def choose_by_meaning(candidates: Candidates) -> Choice:
    """Choose stories with no editor: those nearest to the topic, one for each event."""
    from crewroom.news.keyless import choice  # noqa: PLC0415  numpy is slow to import.

    return choice.choose_by_meaning(candidates)


@crewroom.tool(timeout=300)
def assign_stories(
    ctx: crewroom.Context,
    choice: Choice,
    candidates: Candidates,
    language: Language = "",
    length: Length = "medium",
    why_it_matters: bool = True,
) -> Lineup:
    """Post the choice, and give each of its `stories` the passages to be written from."""
    voice = Voice(language=language, length=length, why_it_matters=why_it_matters, brief=candidates.brief)
    earlier = Lineup.model_validate(ctx.earlier_result).stories if ctx.earlier_result else []
    reports, runners_up = lineup.choose_reports(choice, candidates, kept=[story.report for story in earlier])
    voice = lineup.settled_voice(voice, candidates, reports)
    result = lineup.line_up(choice, candidates, reports, runners_up, voice, has_editor=ctx.model_can_judge)

    keep_material(ctx, voice, reports + runners_up, [found.article for found in candidates.found])
    ctx.say(lineup.announcement(reports, candidates), note=result.edition.note)
    ctx.preview(result.edition)
    return result
