"""Folders in CrewAI's own layout."""

from textwrap import dedent

import pytest
from scripted import ToolUse

AGENTS = """
scout: {role: "{topic} scout", goal: Look, backstory: You look., max_rpm: 5}
writer: {role: Writer, goal: Write, backstory: You write.}
"""
TASKS = """
write_up: {description: "Write for {reader}.", expected_output: A page.}
look: {description: "Look at {topic}.", expected_output: Notes.}
"""
CREW = """
raise SystemExit("this must never run")

@CrewBase
class Mine:
    @agent
    def scout(self):
        return Agent(config=self.agents_config["scout"], tools=[ScrapeWebsiteTool(), SecretTool()])

    @agent
    def author(self):
        return Agent(config=self.agents_config["writer"])

    @task
    def look(self):
        return Task(config=self.tasks_config["look"], agent=self.scout())

    @task
    def write_up(self):
        return Task(config=self.tasks_config["write_up"], agent=self.author(), context=[self.look()])
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "mine/config").mkdir(parents=True)
    for name, text in {"config/agents.yaml": AGENTS, "config/tasks.yaml": TASKS, "crew.py": CREW}.items():
        (tmp_path / "mine" / name).write_text(dedent(text).lstrip())
    return tmp_path / "mine"


def test_agents_order_context_and_tools_come_from_the_python(project, cli, model):
    model.says("Seen.", "Written.")

    outcome = cli("run", project, "owls", "--reader", "Ann")

    first, second = model.requests
    assert outcome.out == "Written.\n"
    assert "owls scout" in first.prompt and len(first.json["tools"]) == 1
    assert all(part in second.prompt for part in ("You write.", "Write for Ann.", "Seen."))
    assert "agents.yaml, line 1: scout.max_rpm" in outcome.err and "SecretTool() is left out" in outcome.err


def test_a_tools_file_is_found_in_the_project(project, cli, model):
    (project / "notes.md").write_text("Owls hoot.")
    (project / "crew.py").write_text(CREW.replace("ScrapeWebsiteTool()", "FileReadTool(file_path='notes.md')"))
    model.script = lambda request: (
        "Done." if model.requests[1:] else ToolUse(request.json["tools"][0]["function"]["name"], {})
    )

    cli("run", project, "owls", "--reader", "Ann")

    assert "Owls hoot." in model.requests[1].prompt


def test_a_project_in_the_json_form_is_told_apart(tmp_path, cli):
    (tmp_path / "crew.jsonc").write_text("{}")

    assert "--classic" in cli("check", tmp_path).err


def test_without_the_python_it_says_which_line_to_add(project, cli):
    (project / "crew.py").unlink()

    outcome = cli("check", project)

    assert outcome.status == 2 and "tasks.yaml, line 2" in outcome.err and "`  agent: scout`" in outcome.err
