"""Holding a model to its sources."""

from typing import Any

import crewroom
from crewroom.desk.newsroom import check
from crewroom.news.facts import objections_to, sound_sentences
from crewroom.news.keyless import checking
from crewroom.news.model import PlainLine
from crewroom.news.passages import without_citations
from crewroom.news.verify import Batch, Verdicts
from crewroom.news.write import without_numbers
from crewroom.research.citing import Citer
from crewroom.research.documents import documents_in
from crewroom.text import counted, join_sentences


@crewroom.tool
def check_facts(text: Any, sources: Any) -> list[str]:
    """Object to each number, name, quotation or link in a text that its sources lack."""
    return objections_to([_lines(text)], _lines(sources), every_name=True)


@crewroom.tool
def check_draft(texts: list[PlainLine], sources: Any) -> list[str]:
    """As check_facts, for texts that a checker will read: they may cite passages, and call a thing by another name."""
    if not all(texts):
        return ["No part of the answer may be empty."]
    return objections_to(list(map(without_citations, texts)), without_numbers(_lines(sources)))


@crewroom.tool(timeout=1800)  # The first use fetches the entailment model.
def judge_by_entailment(batch: Batch) -> Verdicts:
    """Give a verdict on each sentence of a batch with the small models on this machine."""
    return checking.judge_by_entailment(batch)


@crewroom.tool
def keep_facts(ctx: crewroom.Context, text: PlainLine | None, sources: Any) -> str:
    """Drop each sentence of a text that has a number, name, quotation or link that its sources lack."""
    kept = join_sentences(sound_sentences(text or "", _lines(sources), every_name=True))
    reason = ctx.fallback_reason
    if kept:
        ctx.say(kept, note=f"This is shortened, because {reason}." if reason else "")
    else:
        ctx.say(f"Nothing to add, because {reason or 'the sources do not support it'}.")
    return kept


@crewroom.tool(timeout=1800, hidden=True)  # It may first have to fetch the models that check sentences.
def cite_sources(ctx: crewroom.Context, answer: Any, readings: list[dict[str, Any]], task: str) -> dict[str, Any]:
    """What a task's `cite` does: check each sentence of its answer against the pages and files that `task` read."""
    documents = documents_in(readings)
    if not documents:
        raise crewroom.RunError(f"There is nothing to cite, because '{task}' read no page or file.")

    citer = Citer(documents, every_name=not ctx.model_can_judge)
    cited = citer.cite(answer, lambda proofs: check(ctx, proofs))

    removed = [sentence for sentence in citer.checked if sentence.verdict == "removed"]
    if removed and not citer.cited:
        raise crewroom.RunError(f"No sentence of the answer is in what '{task}' read. {removed[0].evidence}")
    return {
        "answer": cited,
        "sentences": citer.checked,
        "sources": [{"title": document.title, "url": document.url} for document in citer.cited],
        "note": f"Removed {counted(len(removed), 'sentence')} with facts that the sources lack." if removed else "",
    }


@crewroom.tool
def require_any(values: list[Any], problem: str) -> str:
    """Fail the run with `problem` if every value is empty, so that no model writes from nothing."""
    if not any(values):
        raise crewroom.RunError(problem)
    return "Going on with what there is."


def _lines(value: Any) -> str:
    """All the text in a result of any shape, one value a line."""
    if isinstance(value, dict):
        return _lines(list(value.values()))
    if isinstance(value, list):
        return "\n".join(map(_lines, value))
    return "" if value is None else str(value)
