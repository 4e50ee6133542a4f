"""`new --describe`."""

import re

import pytest
from conftest import ROOT

from crewroom.crewfile.loading import parse_crew
from crewroom.drafting.drafter import crew_file_of

GOOD = """\
inputs: {url: {}}
agents: {reader: {role: Reader, goal: Read., backstory: You read.}}
tasks:
  page: {agent: reader, run: read_page, with: {url: "{url}"}}
"""
BAD = GOOD.replace("read_page", "fetch_it")


def test_a_draft_is_vetted_mended_shown_and_saved(cli, model, workspace):
    model.says(BAD, f"Here it is:\n```yaml\n{GOOD}```\nEnjoy.")

    outcome = cli("new", "reader", "--describe", "Read a {page}")

    assert "- read_page(url): Read the title" in model.requests[0].prompt
    assert "this crew: Read a {page}" in model.requests[0].prompt
    assert "unknown tool 'fetch_it'" in model.requests[1].prompt
    assert GOOD in outcome.out and (workspace / "crews/reader.yaml").read_text() == GOOD
    assert cli("runs", "--json").json == []


def test_a_draft_with_errors_is_shown_but_not_saved(cli, model, workspace):
    model.says(BAD)

    outcome = cli("new", "reader", "--describe", "Read a page")

    assert outcome.status == 1 and BAD in outcome.out and "line 4" in outcome.err
    assert not (workspace / "crews/reader.yaml").exists()


def test_a_taken_name_or_no_model_is_refused_unpaid(cli, model):
    assert cli("new", "newsletter", "--describe", "News").status == 2
    assert "only by a model" in cli("new", "reader", "--describe", "News", "--model", "none").err
    assert not model.requests


def test_the_examples_that_the_model_follows_are_valid():
    examples = re.findall(r"(?s)```yaml\n(.*?)```", (ROOT / "crewroom/drafting/examples.md").read_text())

    assert [len(parse_crew(text, "example", "example").spec.tasks) for text in examples] == [1, 2]


@pytest.mark.parametrize(
    ("given", "input_name"),
    [("spreadsheet", "table"), ("document", "document"), ("web page", "url"), ("topic", "topic")],
)
def test_any_outline_gives_a_valid_crew(given, input_name):
    outline = {"title": "A: b", "given": given, "role": "{boss}", "instruction": 'Say "it": {this}', "columns": []}

    assert list(parse_crew(crew_file_of(outline), "draft", "draft").spec.inputs) == [input_name]


def test_an_outline_for_a_spreadsheet_adds_its_columns(cli, model, write, workspace):
    columns = [{"name": "Score (1-5)", "kind": "integer"}, {"name": "!", "kind": "string"}]
    outline = {
        "title": "Scores",
        "given": "spreadsheet",
        "role": "Judge",
        "instruction": "Score it.",
        "columns": columns,
    }
    write("crews/scores.yaml", crew_file_of(outline))
    write("people.csv", "name,trade\nAda,baker\n")
    model.says({"score": 4})

    outcome = cli("run", "scores", str(workspace / "people.csv"), "-o", str(workspace / "out.csv"))

    assert outcome.status == 0 and "baker" in model.requests[0].prompt
    assert (workspace / "out.csv").read_text(encoding="utf-8-sig").split() == ["name,trade,score", "Ada,baker,4"]


def test_the_form_for_the_embedded_model_is_a_valid_crew():
    text = (ROOT / "crewroom/drafting/outline.yaml").read_text()

    assert parse_crew(text, "outline", "outline").spec.tasks["outline"].output["given"][0] == "spreadsheet"
