"""Each patch relies on something inside CrewAI. These tests fail when CrewAI changes that, and show what it was."""

import ast
import asyncio
import inspect
import logging
import os
import subprocess
import sys
import tomllib
import uuid
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import click
import crewai
import httpx
import pytest
from conftest import ROOT
from crewai.tools import tool
from crewai.utilities import file_store
from crewai.utilities.task_output_storage_handler import TaskOutputStorageHandler
from scripted import refusal
from wire import openai_chunk, stream

from crewroom import crewai_patches


class Recorder(crewai.BaseLLM):
    prompt: str = ""

    def call(self, messages, *_, **__):
        self.prompt = "\n".join(message["content"] for message in messages)
        return "Final Answer: Done."


def prompt_for(description):
    llm = Recorder(model="recorder")
    agent = crewai.Agent(role="Poet", goal="Rhyme", backstory="Old.", llm=llm)
    crewai.Task(description=description, expected_output="A line.", agent=agent).execute_sync()
    return llm.prompt


def python(code, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("CREWAI_", "OTEL_"))}
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=environment | variables)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_only_the_tested_version_can_be_installed():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]

    pins = {dependency.partition("==")[2] for dependency in dependencies if dependency.startswith("crewai")}

    assert pins == {version("crewai")}


def test_every_file_imports_the_patches_before_crewai():
    for path in (ROOT / "crewroom").rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        imports = sorted((node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)), key=line_of)
        modules = [getattr(node, "module", None) or node.names[0].name for node in imports]
        of_crewai = [module for module in modules if module.startswith(("crewai", "crewroom.crewai_patches"))]
        if of_crewai and path.name != "crewai_patches.py":
            assert of_crewai[0] == "crewroom.crewai_patches", path


def line_of(node):
    return node.lineno


SWITCHES = """
import os, crewroom.crewai_patches
from crewai.telemetry import Telemetry
from crewai.events.listeners.tracing.utils import should_enable_tracing
from crewai.events.types.agent_events import AgentExecutionStartedEvent
print(Telemetry().ready, should_enable_tracing(), "FROM_DOTENV" in os.environ, "PYTHON_DOTENV_DISABLED" in os.environ)
"""
WITHOUT_PATCHES = """
import os, crewai
from crewai.events.types.agent_events import AgentExecutionStartedEvent
print("FROM_DOTENV" in os.environ, AgentExecutionStartedEvent.__pydantic_complete__)
"""


@pytest.mark.process
def test_telemetry_and_tracing_are_off_and_no_dotenv_is_loaded():
    Path(".env").write_text("FROM_DOTENV=1")

    assert python(SWITCHES) == ["False"] * 4


@pytest.mark.process
def test_left_alone_crewai_loads_a_dotenv_and_leaves_classes_unbuilt(tmp_path):
    """tests/engine/test_engine.py checks that with the patches no class is left to build."""
    Path(".env").write_text("FROM_DOTENV=1")
    offline = {"CREWAI_DISABLE_TELEMETRY": "true", "CREWAI_DISABLE_VERSION_CHECK": "true"}

    assert python(WITHOUT_PATCHES, **offline, CREWAI_STORAGE_DIR=str(tmp_path)) == ["True", "False"]


def test_the_switch_for_the_version_check_is_still_read():
    folders = [Path(find_spec(name).origin).parent for name in ("crewai", "crewai_core")]

    assert any(b"CREWAI_DISABLE_VERSION_CHECK" in path.read_bytes() for top in folders for path in top.rglob("*.py"))


def test_what_crewai_logs_is_dropped_and_what_others_log_is_not(caplog):
    llm = crewai.LLM("openai/any", api_key="none", base_url=os.environ["HF_ENDPOINT"], max_retries=0)
    assert "logging.error(" in inspect.getsource(type(llm))

    with pytest.raises(ConnectionError):
        llm.call("Hello.")
    logging.error("Ours.")

    assert caplog.messages == ["Ours."]


def test_a_crew_uses_no_task_database(monkeypatch):
    assert crewai.Crew.__private_attributes__["_task_output_handler"].default_factory is TaskOutputStorageHandler
    monkeypatch.setattr(TaskOutputStorageHandler, "__init__", lambda _: pytest.fail("The database was opened."))
    agent = crewai.Agent(role="Poet", goal="Rhyme", backstory="Old.", llm=Recorder(model="recorder"))
    task = crewai.Task(description="Write.", expected_output="A line.", agent=agent)

    assert crewai_patches.Crew(agents=[agent], tasks=[task]).kickoff().raw == "Done."


@pytest.mark.parametrize(("kind", "has_one"), [(crewai.Agent, True), (crewai_patches.AgentWithoutExecutor, False)])
def test_an_agent_can_do_without_an_executor(kind, has_one):
    agent = kind(role="Poet", goal="Rhyme", backstory="Old.", llm=Recorder(model="recorder"))

    agent.create_agent_executor()

    assert (agent.agent_executor is not None) == has_one


def test_braces_reach_the_model_only_in_disguise():
    text = "Explain {tools} and {tool_names}."

    assert text not in prompt_for(text)
    assert text in crewai_patches.restore_prompt(prompt_for(crewai_patches.hide_braces(text)))


def test_crewais_order_against_summaries_is_removed():
    prompt = prompt_for("Summarise.")

    assert "not a summary" in prompt
    assert "not a summary" not in crewai_patches.restore_prompt(prompt)


def test_a_tools_description_is_its_authors():
    @tool("Reverse text")
    def reverse(text: str) -> str:
        """Reverse a text."""

    reverse.description = reverse.formatted_description

    assert "Tool Arguments" in reverse.description
    assert crewai_patches.description_of(reverse) == "Reverse a text."


def test_crewai_tools_asks_to_install_through_click_and_is_refused(monkeypatch):
    folder = Path(find_spec("crewai_tools").origin).parent
    sources = [path.read_text(encoding="utf-8") for path in folder.rglob("*.py")]
    assert any("click.confirm(" in source for source in sources)
    assert not any("from click import" in source for source in sources)
    monkeypatch.setattr(click, "confirm", click.confirm)

    crewai_patches.refuse_installs()

    assert click.confirm("Install it?", default=True) is False


def test_the_empty_file_store_is_read_without_an_event_loop(monkeypatch):
    monkeypatch.setattr(file_store.asyncio, "run", lambda _: pytest.fail("A loop was started."))

    assert "asyncio.run(" in inspect.getsource(file_store)
    assert file_store.get_all_files(uuid.uuid4(), uuid.uuid4()) is None
    assert file_store.clear_task_files(uuid.uuid4()) is None


def acall(model, prepare=lambda _: None):
    async def call():
        llm = crewai.LLM("openai/any", api_key="none", base_url=f"{model.server.url}/v1", max_retries=0, stream=True)
        prepare(llm)
        return await llm.acall("Hello.")

    return asyncio.run(call())


@pytest.mark.parametrize(
    ("prepare", "requests"), [(lambda _: None, 3), (lambda _: crewai_patches.switch_off_retries(), 1)]
)
@pytest.mark.slow
def test_crewais_own_retries_can_be_switched_off(model, prepare, requests):
    model.says(refusal(429, {"Retry-After": "0"}))

    with pytest.raises(Exception, match="429"):
        acall(model, prepare)

    assert len(model.requests) == requests


def test_a_watched_stream_shows_what_crewai_drops(model):
    usage = {"prompt_tokens": 3, "completion_tokens": 2, "total_tokens": 5}
    pieces = [{"content": "Do", "reasoning_content": "Hm."}, {"content": "ne."}]
    model.says(stream(openai_chunk(pieces[0]), openai_chunk(pieces[1], "stop", usage=usage)))
    seen = []

    assert acall(model) == "Do"
    assert acall(model, lambda llm: crewai_patches.watch_replies(llm, seen.append)) == "Done."
    assert seen == pieces


def test_an_llm_can_be_given_an_http_client(model):
    client = httpx.AsyncClient(cookies={"client": "ours"})

    acall(model, lambda llm: crewai_patches.use_http_client(llm, client))

    assert model.requests[0].headers["Cookie"] == "client=ours"
