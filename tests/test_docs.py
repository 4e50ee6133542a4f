"""The docs' examples run, and their links and settings exist."""

import re

from conftest import ROOT

import crewroom
from crewroom.settings import Settings

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}


FILE = re.compile(r"(?s)`([\w/]+\.(?:py|yaml))`:\n\n```\w+\n(.*?)```")


def test_the_example_files_run(write, model, ferries, cli):
    for name, text in FILE.findall("".join(PAGES.values())):
        write(name, text)
    model.says({"line": "word " * 13}, {"line": "Short."}, "Short.")

    assert crewroom.run("quote", topic="deep sea", count=1).result == "Short."
    assert "Use at most 12 words." in model.requests[1].prompt
    assert cli("check").status == 0
    assert cli("tool", "count", "--text", "two words").out == "2\n"
    assert cli("tool", "rhyme", "--word", "port").out == "Short.\n"
    assert cli("chat", "keeper", "Ahoy", "--model", "parrot/polly").out == "polly heard: Ahoy\n"


def test_every_other_python_example_runs(capsys, model):
    model.says({"pack": ["boots"]}, "Enjoy it.", {"city": "Oslo"}, {"pack": ["hat"]})

    for example in re.findall(r"(?s)```python\n(.*?)```", FILE.sub("", "".join(PAGES.values()))):
        exec(example, {})

    printed = capsys.readouterr().out
    assert "Search Agent" in printed and printed.endswith("['boots']\n['hat']\n")


def test_links_lead_to_files():
    links = [path.parent / link for path, text in PAGES.items() for link in re.findall(r"\]\((?!http)([^)#]+)", text)]

    assert links and [link for link in links if not link.exists()] == []


def test_links_lead_to_headings():
    def anchors(text):
        return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", text)]

    links = [
        ((path.parent / name).resolve() if name else path, anchor)
        for path, text in PAGES.items()
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", text)
    ]

    assert links and [(page.name, anchor) for page, anchor in links if anchor not in anchors(PAGES[page])] == []


def test_the_readme_lists_every_page():
    readme = PAGES[ROOT / "README.md"]

    assert [path.name for path in PAGES if path.parent.name == "docs" and f"docs/{path.name}" not in readme] == []


def test_every_setting_is_documented():
    page = PAGES[ROOT / "docs/reference.md"]

    assert [name for name in Settings.model_fields if name.upper().removesuffix("_URL") not in page] == []


def test_each_message_in_troubleshooting_is_one_of_ours():
    files = [ROOT / "start.py", *ROOT.glob("crewroom/**/*.py"), *ROOT.glob("tools/*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    messages = re.findall(r"(?m)^\| `(.*?)` \|", PAGES[ROOT / "docs/troubleshooting.md"])

    assert len(messages) > 20 and [message for message in messages if message not in source] == []
