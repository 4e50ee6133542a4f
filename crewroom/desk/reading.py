"""The prompt with which a model reads a message about an edition. Its words are in reading.yaml."""

from importlib.resources import files
from typing import Any

from ruamel.yaml import YAML

from crewroom.desk.intents import Intent
from crewroom.news.edition.model import Edition
from crewroom.text import one_line

_PROMPT_FILE = files("crewroom.desk") / "reading.yaml"
_MAX_HEADLINE_LENGTH = 120


def reading_prompt(message: str, edition: Edition) -> list[dict[str, str]]:
    """Worked examples as earlier turns, then the message. What never changes comes first, for a server to cache."""
    prompt = YAML(typ="safe").load(_PROMPT_FILE.read_text(encoding="utf-8"))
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
        turns.append({"role": "assistant", "content": Intent(meaning=meaning, steps=steps).model_dump_json()})

    lines = [f"{number}. {one_line(headline)[:_MAX_HEADLINE_LENGTH]}" for number, headline in enumerate(headlines, 1)]
    turns[0]["content"] = "\n".join(["The stories of the next newsletter:", *lines, "", turns[0]["content"]])
    return turns
