"""The embedded model. Each run has its own process, because the hub's client reads its settings on import."""

import json
import os
import subprocess
import sys

import pytest
from conftest import USERS_ENVIRONMENT, unavailable

SMALL_MODEL = "embedded/HuggingFaceTB/SmolLM2-135M-Instruct"


def run(*arguments):
    command = [sys.executable, "-m", "crewroom", "run", *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)
    return json.loads(done.stdout), done.stderr


def test_offline_the_default_model_gives_way_to_excerpts_but_a_named_one_fails(monkeypatch):
    monkeypatch.delenv("CREWROOM_MODEL")

    record, _ = run("newsletter", "space", "--source", "sample")
    named, _ = run("newsletter", "space", "--source", "sample", "--model", SMALL_MODEL)

    assert all("could not be fetched" in story["note"] for story in record["result"]["stories"])
    assert len(record["result"]["stories"]) == 5
    assert "SmolLM2-135M-Instruct could not be fetched" in named["error"]


@pytest.mark.model
def test_a_real_small_model_is_fetched_once_and_writes(write, monkeypatch):
    nowhere = os.environ["HF_ENDPOINT"]
    for name, value in USERS_ENVIRONMENT.items():
        if name.upper().endswith("_PROXY"):
            monkeypatch.setenv(name, value)
    monkeypatch.setenv("HF_ENDPOINT", USERS_ENVIRONMENT.get("HF_ENDPOINT", "https://huggingface.co"))
    monkeypatch.setenv("CREWROOM_MODEL", SMALL_MODEL)
    crew = """
        agents: {guide: {role: a geography teacher, goal: Answer briefly., backstory: You know the world.}}
        tasks: {ask: {agent: guide, description: "What is the capital of France?", expected_output: One sentence.}}
    """
    answer, progress = run(write("ask.yaml", crew))
    if "could not be fetched" in (answer["error"] or ""):
        unavailable(answer["error"])
    assert "Paris" in answer["result"]
    assert "Downloading the embedded model (271 MB, once)" in progress

    monkeypatch.setenv("HF_ENDPOINT", nowhere)
    record, progress = run("newsletter", "space", "--source", "sample", "--stories", "3")

    assert record["status"] == "done", record["error"]
    assert "Downloading" not in progress
    assert record["usage"]["completion_tokens"] > 50 and record["usage"]["cost"] == 0
    assert all(story["sentences"] for story in record["result"]["stories"])
