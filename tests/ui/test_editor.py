"""The Crews, Tools and Settings pages, in Chromium."""

import json

import pytest
from browser import choose, expect, send
from conftest import ROOT
from processes import until

from crewroom.crewfile.yamlfile import YamlFile

pytestmark = pytest.mark.browser


def test_a_crew_is_made_edited_tried_saved_and_run(open_chat, model, workspace, write, ferries):
    write("tools/shout.py", "import crewroom\n@crewroom.tool\ndef shout(text: str):\n    return text.upper()\n")
    tab = open_chat("/crews")
    tab.get_by_label("A new crew's name").fill("explain")
    tab.get_by_role("button", name="Create").click()
    tab.locator("summary", has_text="researcher").click()
    goal = tab.get_by_role("textbox", name="Goal").locator("visible=true")
    goal.fill("Dig into {topik}")
    goal.press("Enter")
    expect(tab.get_by_role("alert")).to_contain_text("Did you mean 'topic'?")
    goal.fill("Dig into {topic}")
    goal.press("Enter")
    expect(tab.get_by_test_id("stGraphVizChart")).to_contain_text("research")
    choose(tab, "Tools", "shout")
    tab.keyboard.press("Escape")
    tab.get_by_text("Test run").click()
    tab.get_by_role("textbox", name="Which topic?").fill("tides")
    tab.get_by_role("button", name="Run it as it stands").click()
    expect(tab.get_by_text("2 model calls")).to_be_visible()
    assert "Dig into tides" in model.requests[0].prompt and "shout" in str(model.requests[0].json["tools"])
    tab.get_by_role("button", name="Save").click()
    expect(tab.get_by_text("Saved. No faults.", exact=True)).to_be_visible()
    saved = (workspace / "crews/explain.yaml").read_text()
    assert "Dig into {topic}" in saved and "# These results join the prompt." in saved
    tab.get_by_text("YAML", exact=True).click()
    for number in range(2):
        edited = f"{saved}# Edit {number}\n"
        tab.get_by_label("The crew file").fill(edited)
        tab.get_by_role("button", name="Save").click()
        until(lambda edited=edited: (workspace / "crews/explain.yaml").read_text() == edited)
        expect(tab.get_by_text("Saved. No faults.", exact=True)).to_be_visible()

    tab.get_by_role("link", name="Tools").click()
    choose(tab, "Tool", "shout")
    tab.get_by_label("text (required)").fill("hoot")
    tab.get_by_role("button", name="Try it").click()
    expect(tab.get_by_text("HOOT", exact=True)).to_be_visible()

    tab.get_by_role("link", name="Settings").click()
    tab.get_by_label("API key", exact=True).fill("sk-test-0123456789")
    tab.get_by_role("button", name="Save the key").click()
    expect(tab.get_by_text("Keys that are set: OpenAI.")).to_be_visible()
    tab.get_by_role("button", name="Test everything").click()
    expect(tab.get_by_text("7 results")).to_be_visible()
    assert model.requests[-1].headers["Authorization"] == "Bearer sk-test-0123456789"

    tab.get_by_role("link", name="Chat").click()
    choose(tab, "Crew or agent", "explain")
    expect(tab.get_by_role("heading", name="Which topic?")).to_be_visible()
    send(tab, "moss")
    expect(tab.get_by_text("2 model calls")).to_be_visible()


def test_leaving_a_form_in_mid_word_changes_only_that_field(open_chat, workspace):
    tab = open_chat("/crews?crew=newsletter")
    tab.locator("summary", has_text="searcher").click()
    tab.get_by_role("textbox", name="Goal").locator("visible=true").fill("Find it all.")

    tab.get_by_role("link", name="Chat").click()

    expect(tab.get_by_test_id("stChatInputTextArea")).to_be_visible()
    [draft] = until(lambda: list(workspace.glob("crews/.drafts/*/newsletter.json")))
    expected = YamlFile((ROOT / "crews/newsletter.yaml").read_text().replace("Find the news.", "Find it all."), "").data
    assert YamlFile(json.loads(draft.read_text())["text"], "").data == expected
