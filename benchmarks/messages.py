"""How many messages about an edition a model reads right. The embedded one takes five minutes on two cores.

python benchmarks/messages.py [MODEL]

The edition and the messages are in messages.yaml, whose first lines say how a reading is written down.
"""

import statistics
import sys
import time
from pathlib import Path

import yaml

from crewroom.desk import edits
from crewroom.desk.changes import plan_change
from crewroom.desk.commands import parse_command
from crewroom.desk.intents import Intent
from crewroom.desk.questions import best_passages
from crewroom.desk.reading import reading_prompt
from crewroom.errors import InputError
from crewroom.models.answers import parse_answer
from crewroom.models.budget import Budget
from crewroom.models.choice import choose_model
from crewroom.models.client import ModelClient
from crewroom.models.providers import Listener, Request
from crewroom.models.usage import Usage
from crewroom.news.edition.model import Edition, Sentence, Story
from crewroom.news.model import Article, Source
from crewroom.settings import load_settings


def story_of(headline: str, summary: str) -> Story:
    url = f"https://example.org/{headline.replace(' ', '-')}"
    sentence = Sentence(text=summary, verdict="supported", evidence=summary, url=url)
    source = Source(url=url, title=headline, published=None)
    return Story(headline=headline, summary=summary, sources=[source], sentences=[sentence])


def outcome_of(intent: Intent, edition: Edition, message: str) -> str:
    """What the reading would do, written as in messages.yaml."""
    wishes = intent.wishes
    if not wishes:
        return "nothing"
    if len(wishes) == 1 and intent.question:
        articles = [Article(title=story.headline, text=story.summary, url=story.id) for story in edition.stories]
        subject = intent.question.about
        return "question" if not subject or best_passages(subject, articles, 1) else "new edition"
    if len(wishes) == 1 and not intent.edits:
        return "new edition" if intent.new_edition else wishes[0].do
    if len(wishes) > len(intent.edits):
        return "mixed"

    try:
        change = plan_change(intent.edits, edition, message)
    except InputError as error:
        return f"refused: {error}"
    ids = [story.id for story in edition.stories + edition.runners_up]
    parts = []
    for story in change.edition.stories:
        mark = "r" if edits.link_of(story) in change.rewrites else ""
        parts.append(f"{ids.index(story.id) + 1}{mark}")
    if change.edition.title != edition.title:
        parts.append(f"title {change.edition.title}")
    return " ".join(parts)


def main() -> None:
    cases = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    stories = [story_of(*story) for story in cases["stories"].items()]
    runners_up = [story_of(*story) for story in cases["runners_up"].items()]
    edition = Edition(title="This week", intro="", stories=stories, runners_up=runners_up, skipped=[])

    settings = load_settings()
    model = choose_model(settings, sys.argv[1] if sys.argv[1:] else "embedded")
    client = ModelClient(model, settings, Budget(settings, Usage()))
    client.prepare(lambda _text, _fraction: None)

    right = 0
    seconds = []
    for message, expected in cases["messages"].items():
        assert not parse_command(message, edition), f"No model reads the exact command '{message}'."
        began = time.perf_counter()
        answer = client.ask(Request(reading_prompt(message, edition), shape=Intent, temperature=0), Listener())
        seconds.append(time.perf_counter() - began)
        intent = parse_answer(answer.content, Intent)
        outcome = outcome_of(intent, edition, message) if intent else "unreadable"
        right += outcome == expected
        verdict = "right" if outcome == expected else f"WRONG, not {expected}"
        print(f"{message} -> {outcome} ({verdict}) {answer.content}", flush=True)

    times = f"The first took {seconds[0]:.0f} s, and the median {statistics.median(seconds):.0f} s."
    print(f"{right} of {len(seconds)} right. {times}")


if __name__ == "__main__":
    main()
