"""The docs' examples run, and their links and settings exist."""

import re

from conftest import ROOT

import crewroom
from crewroom.settings import Settings

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}


def test_the_example_crew_runs_with_its_tool(write, model, ferries):
    for name, text in re.findall(r"(?s)`((?:crews|tools)/\S+)`:\n\n```\w+\n(.*?)```", PAGES[ROOT / "docs/crews.md"]):
        write(name, text)
    model.says({"line": "word " * 13}, {"line": "Short."}, "Short.")

    assert crewroom.run("quote", topic="deep sea", count=1).result == "Short."
    assert "Use at most 12 words." in model.requests[1].prompt


def test_the_python_example_runs(capsys):
    exec(re.search(r"(?s)```python\n(.*?)```", PAGES[ROOT / "docs/commands.md"])[1], {})

    assert "Search Agent" in capsys.readouterr().out


def test_links_lead_to_files():
    links = [path.parent / link for path, text in PAGES.items() for link in re.findall(r"\]\((?!http)([^)#]+)", text)]

    assert links and [link for link in links if not link.exists()] == []


def test_every_setting_is_documented():
    page = PAGES[ROOT / "docs/settings.md"]

    assert [name for name in Settings.model_fields if name.upper().removesuffix("_URL") not in page] == []
