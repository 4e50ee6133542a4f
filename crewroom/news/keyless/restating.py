"""A story by the embedded model. It shortens an article's first sentences, and one that strays gives way to its own."""

import re
from collections.abc import Callable
from typing import Any

from crewroom.language import language_of
from crewroom.models.local.entailment import entailment, fetch
from crewroom.news.edition.model import Sentence, Story
from crewroom.news.facts import missing_facts
from crewroom.news.keyless.qualifiers import drops_attribution, drops_hedge, flips_negation
from crewroom.news.passages import excerpt
from crewroom.news.write import Assignment, excerpt_story, story_of
from crewroom.text import one_line, sentences, words

_PASSAGES = {"short": 1, "medium": 2, "long": 3}
_MIN_ENTAILMENT = 0.9
_CLAUSE_MARK = re.compile(r"[,;:] |[()—]| [–-]+ ")
_INSTRUCTION = (
    "Copy the sentence word for word, but leave out its least important clause. Never change a word. Keep who says so."
)
# A small model follows examples, and hardly any instruction. It reads what all the prompts share only once.
_EXAMPLES = {
    "The city of Orlan will close its old harbour bridge in May, the mayor said, ending a long meeting.": (
        "The city of Orlan will close its old harbour bridge in May, the mayor said."
    ),
    "Repairs, which the council put off twice, could cost $4 million, according to a report, adding to its woes.": (
        "Repairs could cost $4 million, according to a report."
    ),
    "Ann Lee scored twice as Varn beat Tolby 3-1 on Sunday, delighting a noisy crowd.": (
        "Ann Lee scored twice as Varn beat Tolby 3-1 on Sunday."
    ),
}


def restate_story(assignment: Assignment, ask: Callable[[list[dict[str, Any]]], str]) -> Story:
    report = assignment.report
    if language_of(report.text) != "en":
        return excerpt_story(report, "the embedded model can be checked only in English")

    passages = excerpt(report)[: _PASSAGES[assignment.voice.length]]
    written = [one_line(ask(_prompt(passage))) for passage in passages]
    if not fetch():
        return excerpt_story(report, "the model that checks each sentence could not be fetched")

    body = []
    for text, passage in zip(written, passages, strict=True):
        if is_a_close_restatement(text, passage):
            body.append(Sentence(text=text, verdict="supported", evidence=passage, url=report.url))
        else:
            body.append(Sentence(text=passage, verdict="excerpt", evidence=passage, url=report.url))
    story = story_of(report, body)
    if story.is_excerpt:
        story.note = "An excerpt, because the model's sentences strayed from the article's."
    return story


def is_a_close_restatement(sentence: str, passage: str) -> bool:
    """Whether it is the passage without some clauses, keeps what qualifies them, and is entailed."""
    if sentence == passage:
        return True
    if (
        not _lacks_only_whole_parts(sentence, passage)
        or len(sentences(sentence)) > 1
        or missing_facts(sentence, passage)
    ):
        return False
    if any(changes(sentence, passage) for changes in (flips_negation, drops_hedge, drops_attribution)):
        return False
    return (entailment(passage, sentence) or 0) >= _MIN_ENTAILMENT


def _lacks_only_whole_parts(sentence: str, passage: str) -> bool:
    """Whether it starts as the passage does, and is cut only at marks. Any other cut can change what the rest means."""
    rest = words(sentence)
    clauses = [words(clause) for clause in _CLAUSE_MARK.split(passage)]
    if not rest or rest[: len(clauses[0])] != clauses[0]:
        return False
    for clause in clauses:
        if rest[: len(clause)] == clause:
            rest = rest[len(clause) :]
    return not rest


def _prompt(passage: str) -> list[dict[str, Any]]:
    messages = [{"role": "system", "content": _INSTRUCTION}]
    for given, answer in _EXAMPLES.items():
        messages += [{"role": "user", "content": given}, {"role": "assistant", "content": answer}]
    return [*messages, {"role": "user", "content": passage}]
