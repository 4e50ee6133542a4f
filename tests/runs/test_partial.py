"""A run that lacks something says so everywhere, and can be completed without paying twice."""

import json
from pathlib import Path

from fakes import TOWNS, Reply, ferry_page, rss
from scripted import refusal

TICKETS = """
inputs: {tickets: {type: list}}
agents: {a: {role: Reader, goal: Read., backstory: You read.}}
tasks:
  label: {agent: a, for_each: tickets, description: "Label {item}", expected_output: Its kind.}
  summary: {agent: a, context: [], description: "Sum up {label}", expected_output: A line., output_file: summary.md}
"""


def feed(web, path, numbers):
    return rss(*[(f"New ferry for {TOWNS[n]}", web.serve(f"{path}/{n}", ferry_page(n)), "A ferry.") for n in numbers])


def test_failed_items_show_in_the_status_the_later_prompt_and_the_files(write, model, cli):
    model.script = lambda request: refusal(400) if "Label bad" in request.prompt else "All are fine."

    tickets = [f"--tickets={ticket}" for ticket in ("good", "bad 1", "bad 2")]
    outcome = cli("run", write("t.yaml", TICKETS), *tickets, "--json", "-o", "out.md")
    cli("show", outcome.json["id"], "--files", ".")

    assert (outcome.status, outcome.json["status"], outcome.json["partial"]) == (1, "done", True)
    assert "2 of the 3 items of the task label failed" in model.requests[-1].prompt
    assert all("This is incomplete. 2 " in Path(name).read_text() for name in ("summary.md", "out.md"))


def test_a_failed_section_is_partial_and_a_rerun_writes_only_its_stories(web, model, cli):
    top = web.serve("/top", feed(web, "/top", [0, 1]))
    more = web.serve("/more", Reply(status=503))
    sections = [{"title": "Top", "source": top, "stories": 2}, {"title": "More", "source": more, "stories": 1}]

    first = cli("run", "newsletter", "--sections", json.dumps(sections), "--json")
    web.serve("/more", feed(web, "/more", [2]))
    second = cli("rerun", first.json["id"], "--failed", "--json")

    assert (first.status, first.json["partial"]) == (1, True) and "“More”" in first.json["missing"][0]
    assert (second.status, second.json["partial"]) == (0, False)
    *kept, added = second.json["result"]["stories"]
    assert kept == first.json["result"]["stories"] and added["section"] == "More"
    assert (len(model.asked_to("write")), len(web.asked("/top"))) == (3, 1)


def test_a_section_with_no_news_and_a_dead_page_are_not_partial(web, model, cli):
    items = [("A ferry", web.serve("/0", ferry_page(0)), "A ferry."), ("Gone", f"{web.url}/gone", "A ferry.")]
    sections = [{"title": "Top", "source": web.serve("/top", rss(*items))}]
    sections.append({"title": "Quiet", "source": web.serve("/quiet", rss())})

    outcome = cli("run", "newsletter", "--sections", json.dumps(sections), "--json")

    assert (outcome.status, outcome.json["partial"]) == (0, False)
