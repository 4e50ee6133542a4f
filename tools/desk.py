"""The steps of a chat message about an edition. They work in no other run."""

from typing import Any

import crewroom
from crewroom.desk import edits
from crewroom.desk.follow_ups import parent_of
from crewroom.desk.material import Material, add_report, read_material
from crewroom.desk.versions import Versions
from crewroom.desk.wishes import understand
from crewroom.news.articles import Article, Report, Source
from crewroom.news.download.downloader import read_whole_page
from crewroom.news.edition.model import Edition, Story
from crewroom.news.edition.render import byline
from crewroom.news.edition.writing import marked
from crewroom.news.factcheck.claims import check_claim, inventions
from crewroom.news.links import link_key, require_link
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.text import join_sentences, sentences


@crewroom.tool(timeout=300, hidden=True)
async def desk_read(ctx: crewroom.Context, message: str, version: int) -> dict[str, Any]:
    """For the desk: do what a message asks if that needs no model, or else give the `reports` or `passages` for one."""
    database = open_database(load_settings())
    versions = Versions(load_settings(), run_id := parent_of(database, ctx.run_id))
    seen, material = versions.read(version), read_material(database, run_id)
    wish, reports, passages = understand(message, seen.edition), [], []
    if wish.kind in ("undo", "drop", "move"):
        edit = edits.drop(seen.edition, wish.places) if wish.kind == "drop" else None
        edit = edits.reorder(seen.edition, wish.places) if wish.kind == "move" else edit
        if not versions.was_changed_by(str(ctx.run_id)):
            versions.save(seen, *edit, ctx.run_id) if edit else versions.undo(seen, ctx.run_id)
        ctx.say(outcome := f"{edit[1] if edit else f'Undone: {seen.label}'}.")
        return {"reports": [], "passages": [], "outcome": outcome}
    if not material:
        raise crewroom.RunError("This edition's crew did not keep its articles, so it can only be edited by hand.")
    if wish.kind == "ask":
        passages = _passages(message, seen.edition, material, 3 if ctx.model_is_local else 8)
        ctx.say(outcome := "" if passages else "The edition's articles say nothing on that.")
    elif wish.kind == "add":
        article = await read_whole_page(require_link(wish.link), load_settings())
        linked = {link_key(source.url) for story in seen.edition.stories for source in story.sources}
        if link_key(article.url) in linked:
            raise crewroom.RunError("That link is in the edition already.")
        add_report(database, run_id, report := material.voice.briefed(Report(**dict(article)), ctx.model_is_local))
        reports = [dict(report, advice="")]
        ctx.say(outcome := "")
    else:
        stories = [seen.edition.stories[place] for place in dict.fromkeys(wish.places)]
        stories = stories or [story for story in seen.edition.stories if not story.is_kept]
        for story in stories:
            advice = f"The summary so far: {story.summary}\n\nWrite it again. The editor asks: {message}"
            reports.append(dict(material.reports[story.sources[0].url], advice=advice))
        is_whole = wish.places or len(stories) == len(seen.edition.stories)
        ctx.say(outcome := "" if is_whole else "Stories that you edited or kept stay as they are.")
    return {
        "reports": reports,
        "passages": passages,
        "outcome": "" if reports else outcome,
        **material.voice.for_prompts(),
    }


@crewroom.tool(timeout=1800, hidden=True)
def desk_save(ctx: crewroom.Context, stories: list[Story | None], articles: list[Report], version: int) -> str:
    """For the desk: put newly written stories into the edition. An excerpt replaces no summary."""
    versions = Versions(load_settings(), parent_of(open_database(load_settings()), ctx.run_id))
    seen, latest = versions.read(version).edition, versions.read()
    present = {story.sources[0].url for story in seen.stories}
    written = [story for story in stories if story and not (story.is_excerpt and story.sources[0].url in present)]
    by_link = {article.url: article for article in articles}
    written = [marked(story, by_link[story.sources[0].url]) for story in written]
    if written and not versions.was_changed_by(str(ctx.run_id)):
        versions.save(latest, *edits.put_in(latest.edition, written, seen), ctx.run_id)
    return f"{versions.read().label}." if written else "The edition is unchanged, because no summary was written."


@crewroom.tool(timeout=900, hidden=True)
def desk_reply(ctx: crewroom.Context, text: str | None, question: str, passages: list[Article]) -> str:
    """For the desk: an answer less what the passages lack, with links. Without one, the best passage."""
    source = "\n".join(f"{passage.text}\n{passage.title}\n{passage.outlet}" for passage in passages)
    answer = join_sentences(part for part in sentences(text or "") if not inventions(part, f"{source}\n{question}"))
    check = check_claim(answer, source)
    used = [passage for passage in passages if any(part in check.evidence for part in sentences(passage.text))]
    links = {passage.url: byline(Source.of(passage)) for passage in used or passages[:1]}
    note = "" if check.supported or not answer else "The articles may not support this. Follow the link."
    ctx.say(reply := answer or f"Excerpt: {passages[0].text}", links=[(v, k) for k, v in links.items()], note=note)
    return reply


def _passages(question: str, edition: Edition, material: Material, most: int) -> list[Article]:
    from crewroom.knowledge.ranking import best  # With numpy, slow to import.
    from crewroom.knowledge.reading import passages_of

    passages = [
        Article(title=one.title, text=text, url=one.url, published=one.published, outlet=one.outlet)
        for one in material.articles_of(edition)
        for _, text in passages_of("", [one.text])
    ]
    return [passages[place] for place in best(question, [f"{one.title}. {one.text}" for one in passages], most)]
