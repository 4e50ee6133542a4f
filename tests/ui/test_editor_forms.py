"""The crew editor's forms and diagram, with no browser."""

import shutil
from pathlib import Path

import pytest
from conftest import ROOT
from in_process import as_a_server
from streamlit.testing.v1 import AppTest

from crewroom.crewfile.loading import load_crew, parse_crew
from crewroom.ui.editor.diagram import diagram
from crewroom.workspace import BUNDLED_CREWS, crew_files

CREW = """\
process: sequential
agents:
  poet:
    role: Poet
    goal: Be brief
    backstory: You rhyme.
    llm: openai/small
tasks:
  write:
    agent: poet
    description: Write.
    expected_output: A line.
    callback: keep
    quiet: true
"""


def editor_page():
    from crewroom.ui.editor.page import show_editor

    show_editor()


@pytest.fixture
def editor(write):
    write("tools/keep.py", "import crewroom\n@crewroom.tool\ndef keep(output: str): pass")
    write("crews/a.yaml", CREW)
    with as_a_server():
        yield AppTest.from_function(editor_page, default_timeout=60).run()


def press(editor, label):
    [button] = [button for button in editor.button if button.label == label]
    button.click().run()
    assert not editor.exception


def save(editor, workspace):
    press(editor, "Save")
    return (workspace / "crews/a.yaml").read_text(encoding="utf-8")


def reopened():
    return AppTest.from_function(editor_page, default_timeout=60).run()


def shown(editor):
    return " ".join(element.proto.body for element in editor.get("html"))


def type_into(editor, label, text):
    [field] = [field for field in [*editor.text_input, *editor.text_area] if field.label == label]
    return field.input(text)


def test_a_change_outlasts_the_page_as_a_draft_until_it_is_discarded(editor, workspace):
    editor.text_input(key="a-0-agents-poet-goal").input("Be {wrong}")
    editor.sidebar.selectbox[0].select("crypto").run()
    assert "not saved: a" in shown(editor)

    again = reopened()
    assert again.text_input(key="a-0-agents-poet-goal").value == "Be {wrong}"
    assert (workspace / "crews/a.yaml").read_text() == CREW

    press(again, "Discard changes")
    assert reopened().text_input(key="a-0-agents-poet-goal").value == "Be brief"


def test_the_tool_field_removes_nothing(editor, write, workspace):
    typed = CREW + "    output: {line: string}\n    context: []\n"
    write("crews/a.yaml", typed)
    editor.run()

    editor.selectbox(key="a-1-tasks-write-run").select("keep").run()
    assert editor.text_input(key="a-1-tasks-write-output").value == '{"line": "string"}'
    editor.selectbox(key="a-1-tasks-write-run").select("").run()

    assert "Saved." in shown(editor) and save(editor, workspace) == typed


@pytest.mark.parametrize("is_a_clone", [False, True])
def test_a_bundled_crew_is_saved_as_a_copy_and_can_be_restored(editor, workspace, monkeypatch, is_a_clone):
    original = BUNDLED_CREWS["biography"]
    if is_a_clone:
        original = Path(shutil.copy(original, workspace / "crews"))
        shutil.copytree(ROOT / "tools", workspace / "tools", dirs_exist_ok=True)
        monkeypatch.setattr("crewroom.workspace.BUNDLED", workspace)
        monkeypatch.setitem(BUNDLED_CREWS, "biography", original)
    text = original.read_text(encoding="utf-8")
    editor.sidebar.selectbox[0].select("biography").run()

    editor.text_input(key="biography-0-title").input("Lives")
    press(editor, "Save")
    assert (load_crew("biography").name, load_crew("biography").title) == ("biography", "Lives")
    assert original.read_text(encoding="utf-8") == text and "biography.local" not in crew_files()

    press(editor, "Delete my copy")
    assert load_crew("biography").title == "Biography"


def test_renaming_and_deleting_warn_of_a_publication(editor, write, workspace):
    publication = write("config/publications/verse.yaml", "title: Daily Verse\ncrew: a\n")
    editor.run()
    assert shown(editor).count("Used by the publication Daily Verse") == 2

    type_into(editor, "The new name", "poems")
    press(editor, "Rename the crew")
    assert "a" not in crew_files() and crew_files()["poems"].read_text() == CREW
    assert publication.read_text() == "title: Daily Verse\ncrew: poems\n"

    press(editor, "Delete this crew for good")
    assert "poems" not in crew_files()


def test_a_described_crew_opens_unsaved(editor, model):
    model.says(CREW)

    type_into(editor, "A new crew's name", "verse")
    type_into(editor, "What should it do?", "Write a line.")
    press(editor, "Create")

    assert [area.value for area in editor.text_area if area.label == "The crew file"] == [CREW]
    assert "verse" not in crew_files()


def test_changing_a_field_keeps_crewais_keys(editor, workspace):
    editor.text_input(key="a-0-agents-poet-goal").input("Be briefer")
    editor.text_area(key="a-0-tasks-write-description").input("Rhyme.")
    editor.text_input(key="a-0-title").input("Verse").run()

    expected = CREW.replace("Be brief", "Be briefer").replace("Write.", "Rhyme.") + "title: Verse\n"
    assert save(editor, workspace) == expected


def test_the_model_field_edits_llm_where_that_is_written(editor, workspace):
    [field] = [field for field in editor.text_input if field.label == "Model"]
    assert field.value == "openai/small"

    field.input("openai/large").run()

    assert save(editor, workspace) == CREW.replace("openai/small", "openai/large")


def test_the_diagram_has_solid_arrows_for_results_and_dotted_ones_for_order():
    text = """
agents: {poet: {role: Poet, goal: Rhyme, backstory: You rhyme.}}
tasks:
  first: {agent: poet, description: One., expected_output: A line.}
  second: {agent: poet, description: Two., expected_output: A line., context: []}
  third: {agent: poet, description: Three., expected_output: A line., context: [first, second]}
"""
    source = diagram(parse_crew(text, "verse", "verse.yaml").spec)

    arrows = [line for line in source.splitlines() if "->" in line]
    assert arrows == ['"first" -> "second" [style=dotted]', '"first" -> "third"', '"second" -> "third"']
