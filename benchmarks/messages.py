"""How many messages about an edition a model reads right. The embedded one takes five minutes on two cores.

python benchmarks/messages.py [MODEL]

The edition and the messages are in messages.yaml, whose first lines say how a reading is written down.
"""

import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import yaml

from crewroom.desk import edits
from crewroom.desk.changes import plan_change
from crewroom.desk.commands import parse_command
from crewroom.desk.intents import AgentsAnswer, Intent, SmallReading
from crewroom.desk.reading import agents_prompt, small_models_prompt
from crewroom.errors import InputError
from crewroom.models.answers import parse_answer
from crewroom.models.choice import choose_model
from crewroom.models.client import ModelClient
from crewroom.models.providers import Listener, Request
from crewroom.models.usage import Budget, Usage
from crewroom.news.edition.model import Edition, Sentence, Story
from crewroom.news.model import Source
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
        return "asks" if intent.reply else "nothing"
    if len(wishes) == 1 and not intent.edits:
        names = {"unclear": "new edition", "new_edition": "new edition", "ask_archive": "archive", "add_rule": "rule"}
        return names.get(wishes[0].do, wishes[0].do)
    if len(wishes) > len(intent.edits) + len(intent.rules):
        return "mixed"

    try:
        change = plan_change(intent.edits, edition, message)
    except InputError as error:
        return "asks" if "Which one" in str(error) else f"refused: {error}"
    before = {story.id: story for story in edition.stories + edition.runners_up}
    parts = []
    for story in change.edition.stories:
        marks = {"r": edits.link_of(story) in change.rewrites, "c": story.comment}
        marks["h"] = story.headline != before[story.id].headline
        parts.append(str(list(before).index(story.id) + 1) + "".join(mark for mark in marks if marks[mark]))
    parts += ["link"] * len(change.links) + ["rule"] * len(intent.rules)
    parts += [f"new {part}" for part in change.opening.parts] if change.opening else []
    if change.edition.title != edition.title:
        parts.append(f"title {change.edition.title}")
    return " ".join(parts)


def read(client: ModelClient, edition: Edition, message: str) -> tuple[str, float]:
    """The outcome of a message, and the seconds that it took."""
    if command := parse_command(message, edition):
        return outcome_of(Intent(steps=[command]), edition, message), 0
    if client.model.can_judge:
        request = Request(agents_prompt(message, edition, [], []), shape=AgentsAnswer, temperature=0)
    else:
        request = Request(small_models_prompt(message, edition), shape=SmallReading, temperature=0)
    began = time.perf_counter()
    answer = parse_answer(client.ask(request, Listener()).content, request.shape)
    outcome = outcome_of(Intent(**answer.model_dump()), edition, message) if answer else "unreadable"
    return outcome, time.perf_counter() - began


def main() -> None:
    cases = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    stories = [story_of(*story) for story in cases["stories"].items()]
    runners_up = [story_of(*story) for story in cases["runners_up"].items()]
    edition = Edition(title="This week", intro=cases["intro"], stories=stories, runners_up=runners_up, skipped=[])

    settings = load_settings()
    model = choose_model(settings, sys.argv[1] if sys.argv[1:] else "embedded")
    client = ModelClient(model, settings, Budget(settings, Usage()))
    client.prepare(lambda _text, _fraction: None)

    expected = cases["messages_to_the_agent" if model.can_judge else "messages"]
    with ThreadPoolExecutor(1 if model.is_local else len(expected)) as pool:
        outcomes, seconds = zip(*pool.map(partial(read, client, edition), expected), strict=True)
    wrong = [(message, one) for message, one in zip(expected, outcomes, strict=True) if one != str(expected[message])]
    for message, outcome in wrong:
        print(f"{message} -> {outcome}, and not {expected[message]}")
    times = f"The first took {seconds[0]:.0f} s, and the median {statistics.median(seconds):.0f} s."
    print(f"{len(expected) - len(wrong)} of {len(expected)} right. {times}")


if __name__ == "__main__":
    main()
