"""The crew editor's forms and diagram, with no browser."""

import pytest
from in_process import as_a_server
from streamlit.testing.v1 import AppTest

from crewroom.crewfile.loading import parse_crew
from crewroom.ui.editor.diagram import diagram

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


def save(editor, workspace):
    [button] = [button for button in editor.button if button.label == "Save"]
    button.click().run()
    return (workspace / "crews/a.yaml").read_text(encoding="utf-8")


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
