"""The agents' messages as the chat draws them."""

import lxml.html
from streamlit.testing.v1 import AppTest

import crewroom

TOOLS = """
import crewroom

@crewroom.tool
def gather(ctx: crewroom.Context):
    for page, reason in [("a", "HTTP 404"), ("b", "<i>too old</i>"), ("c", "HTTP 404")]:
        ctx.skip(f"https://www.example.org/{page}", reason)
    ctx.skip("Bing", "it is down")
    ctx.say("*All* of it.", links=[(f"Page {number}", f"https://example.org/{number}") for number in range(4)])
"""
CREW = """
agents: {scout: {name: Sam, role: Scout, goal: Find, backstory: You read.}}
tasks:
  find: {agent: scout, run: gather}
  notes: {agent: scout, description: Note, expected_output: It.}
  report: {agent: scout, description: Report, expected_output: It.}
"""
STEPS = "\n".join(f"- Step {number}" for number in range(9))


def page(run_id):
    from crewroom.runs.store import RunStore
    from crewroom.settings import load_settings
    from crewroom.store.database import open_database
    from crewroom.ui.chat.messages import show_messages

    show_messages(RunStore(open_database(load_settings())).read(run_id))


def test_the_result_is_rendered_whole_and_the_way_there_is_folded(write, model):
    write("tools/mine.py", TOOLS)
    write("crews/mine.yaml", CREW)
    model.says(f"## Notes\n{STEPS}", f"## Report\n<img src=x>\n\n{STEPS}")

    app = AppTest.from_function(page, args=[crewroom.run("mine").id], default_timeout=60).run()

    shown = lxml.html.fromstring("".join(element.proto.body for element in app.get("html")))
    assert shown.xpath("//h2/text()") == ["Notes", "Report"]
    assert shown.xpath("//*[@class='cr-clipped']//h2/text()") == ["Notes"]
    assert shown.xpath("//summary/text()") == ["4 links", "Show all"]
    assert shown.xpath("//img | //em | //i") == []
    assert "Skipped Bing: it is down" in shown.text_content()
    assert [expander.label for expander in app.expander] == ["Skipped 3 pages"]
    assert [row.text_content().strip() for row in shown.xpath("//dl/*")] == [
        "<i>too old</i>",
        "example.org/b",
        "HTTP 404 (2)",
        "example.org/a",
        "example.org/c",
    ]
