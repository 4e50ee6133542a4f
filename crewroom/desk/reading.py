"""The prompts with which a model reads a message about an edition. Their words are in reading.yaml."""

from importlib.resources import files
from typing import Any

from ruamel.yaml import YAML

from crewroom.desk.intents import SmallReading
from crewroom.news.edition.model import Edition, Story
from crewroom.text import one_line

_PROMPT_FILE = files("crewroom.desk") / "reading.yaml"
_MAX_HEADLINE_LENGTH = 120


def agents_prompt(message: str, edition: Edition, rules: list[str], talk: list[str]) -> list[dict[str, str]]:
    """For a model that can judge: the whole edition, the series' rules, and the `talk` that came just before."""
    marks = {part: " (doubtful)" if part in edition.flagged_opening else "" for part in ("title", "intro")}
    lines = [f"Title{marks['title']}: {edition.title}", f"Intro{marks['intro']}: {edition.intro}"]
    for number, story in enumerate(edition.stories, 1):
        lines += ["", *_story_lines(number, story)]
    lines += ["", "Runners-up and dropped stories:", *(f"id {one.id}: {one.headline}" for one in edition.runners_up)]
    lines += ["", "Standing rules:", *rules, "", "The talk so far:", *talk, "", f"Message: {one_line(message)}"]
    return [{"role": "system", "content": _words()["agent"]}, {"role": "user", "content": "\n".join(lines)}]


def _story_lines(number: int, story: Story) -> list[str]:
    facts = [f"id {story.id}", story.section and f"section “{story.section}”", story.is_kept and "protected"]
    facts.append(story.has_doubtful_headline and "doubtful headline")
    lines = [f"{number}. {story.headline} ({', '.join(fact for fact in facts if isinstance(fact, str) and fact)})"]
    for place, sentence in enumerate(story.all_sentences, 1):
        kind = "why it matters, " if sentence is story.why_it_matters else ""
        lines.append(f"   sentence {place} ({kind}{sentence.verdict}): {sentence.text}")
    return [*lines, f"   comment: {story.comment}"] if story.comment else lines


def _words() -> dict[str, Any]:
    return dict(YAML(typ="safe").load(_PROMPT_FILE.read_text(encoding="utf-8")))


def small_models_prompt(message: str, edition: Edition) -> list[dict[str, str]]:
    """Worked examples as earlier turns, then the message. What never changes comes first, for a server to cache."""
    prompt = _words()
    headlines = [story.headline for story in edition.stories]
    return [
        {"role": "system", "content": prompt["instructions"]},
        *_turns(prompt["example_stories"], prompt["examples"]),
        *_turns(headlines, prompt["last_examples"]),
        {"role": "user", "content": f"Message: {one_line(message)}"},
    ]


def _turns(headlines: list[str], examples: dict[str, Any]) -> list[dict[str, str]]:
    """A turn for each example and one for its answer. The first starts with the numbered stories."""
    turns = []
    for message, (meaning, *steps) in examples.items():
        turns.append({"role": "user", "content": f"Message: {message}"})
        turns.append({"role": "assistant", "content": SmallReading(meaning=meaning, steps=steps).model_dump_json()})

    lines = [f"{number}. {one_line(headline)[:_MAX_HEADLINE_LENGTH]}" for number, headline in enumerate(headlines, 1)]
    turns[0]["content"] = "\n".join(["The stories of the next newsletter:", *lines, "", turns[0]["content"]])
    return turns
