"""Folders in CrewAI's own layout."""

from textwrap import dedent

import pytest
from scripted import ToolUse

from crewroom.crewfile.loading import load_crew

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


@pytest.mark.slow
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


def load_with(project, look="", scout="", crew=""):
    """Load the project with more arguments for the task `look`, for the agent `scout` and for Crew."""
    python = CREW.replace("agent=self.scout()", f"agent=self.scout(), {look}")
    python = python.replace("tools=[ScrapeWebsiteTool(), SecretTool()]", scout)
    (project / "crew.py").write_text(f"{python}\nCrew({crew})\n")
    (project / "config/agents.yaml").write_text(AGENTS.replace(", max_rpm: 5", ""))
    return load_crew(str(project))


@pytest.mark.parametrize("llm", ["'ollama/small'", "LLM(model='ollama/small', temperature=0)"])
def test_an_llm_and_a_sequential_process_are_carried_over(project, llm):
    crew = load_with(project, scout=f"llm={llm}", crew="process=Process.sequential")

    assert crew.spec.agents["scout"].model == "ollama/small"
    assert "process: sequential" in crew.text and not crew.warnings


def test_an_llm_in_the_yaml_is_carried_over_or_warned_of_at_its_line(project):
    agents = AGENTS.replace("max_rpm: 5", "llm: ollama/small").replace("You write.", "You write.,\n  llm: nobody/big")
    (project / "config/agents.yaml").write_text(agents)

    crew = load_crew(str(project))

    assert [agent.model for agent in crew.spec.agents.values()] == ["ollama/small", None]
    assert "agents.yaml, line 4: writer.llm: the run's model is used in place of nobody/big" in crew.warnings[-1]


@pytest.mark.parametrize("callback", ["notify", "self.notify", "hooks.notify"])
def test_a_callback_becomes_the_tool_of_its_name(project, write, callback):
    write("tools/hooks.py", 'import crewroom\n@crewroom.tool\ndef notify(output: str) -> None:\n    """Tell."""')
    (project / "config/tasks.yaml").write_text(TASKS.replace("A page.", f"A page., callback: {callback}"))

    crew = load_with(project, look=f"callback={callback}")

    assert [task.callback for task in crew.spec.tasks.values()] == ["notify", "notify"] and not crew.warnings


@pytest.mark.parametrize(
    ("arguments", "warning"),
    [
        ({"look": "callback=self.notify"}, "line 16: look.callback: it is left out, because the project's Python"),
        ({"look": "callback=lambda output: 1"}, "line 16: look.callback: it is left out, because the project's Python"),
        ({"look": "callback=read_page"}, "line 16: look.callback: it is left out, because a callback is called with"),
        ({"look": "output_pydantic=Elsewhere"}, "line 16: look.output_pydantic: only a model of texts"),
        ({"look": "guardrail=is_short"}, "line 16: look.guardrail: its value needs the project's Python"),
        ({"scout": "max_itr=3"}, "line 8: scout.max_itr: Crewroom does not support this key. Did you mean 'max_iter'?"),
        ({"crew": "process=Process.hierarchical"}, "line 22: process: Crewroom runs the tasks in order"),
        ({"crew": "task_callback=notify"}, "line 22: task_callback: Crewroom does not support this key."),
    ],
)
def test_what_cannot_be_carried_over_is_named_at_its_line(project, arguments, warning):
    crew = load_with(project, **arguments)

    assert len(crew.warnings) == 1 and f"crew.py, {warning}" in crew.warnings[0]
    assert crew.spec.tasks["look"].callback is None


def test_a_key_of_crewais_own_is_not_taken_for_a_misspelling(project):
    [warning] = load_with(project, scout="max_rpm=10").warnings

    assert warning.endswith("scout.max_rpm: Crewroom does not support this key.")


def test_placeholders_become_inputs_with_defaults_from_main(project):
    (project / "config/tasks.yaml").write_text(TASKS.replace("{reader}", "{reader}, {model} and {a.b}"))
    (project / "main.py").write_text("inputs = {'topic': 'Owls', 'unused': 1}")

    spec = load_crew(str(project)).spec

    assert [(name, declared.default) for name, declared in spec.inputs.items()] == [
        ("topic", "Owls"),
        ("reader", None),
        ("model_input", None),
    ]
    assert spec.tasks["write_up"].description == "Write for {reader}, {model_input} and {{a.b}}."


def test_without_the_python_it_says_which_line_to_add(project, cli):
    (project / "crew.py").unlink()

    outcome = cli("check", project)

    assert outcome.status == 2 and "tasks.yaml, line 2" in outcome.err and "`  agent: scout`" in outcome.err


def test_a_project_with_hooks_is_refused_with_their_names(project, cli):
    hooks = (
        "    @before_kickoff\n    def prepare(self, inputs): ...\n    @after_kickoff\n    def save(self, output): ...\n"
    )
    (project / "crew.py").write_text(CREW + hooks)

    outcome = cli("run", project)

    assert outcome.status == 2 and "prepare (@before_kickoff), save (@after_kickoff)" in outcome.err
