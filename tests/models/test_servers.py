"""Reaching a model's server, and telling a local one from a hosted one."""

import ssl
import threading
import time

import pytest
import trustme
from fakes import Server, closed_port_url
from scripted import Model as ScriptedModel

import crewroom
from crewroom.models.choice import Model
from crewroom.models.servers import identify
from crewroom.settings import load_settings

CREW = """
inputs: {birds: {type: list, default: [owl, wren, jay]}}
agents:
  writer: {role: Writer, goal: Write, backstory: You write.}
tasks:
  write: {agent: writer, description: Write., expected_output: A line.MORE}
"""


@pytest.fixture
def crew(write):
    return lambda more="": write("one.yaml", CREW.replace("MORE", more))


@pytest.mark.parametrize(
    ("entry", "is_local", "window"),
    [
        ({"owned_by": "organization_owner"}, True, 4096),
        ({"owned_by": "llamacpp", "meta": {"n_ctx_train": 131072}}, True, 4096),
        ({"owned_by": "vllm", "max_model_len": 16384}, True, 16384),
        ({"owned_by": "openai"}, False, 8192),
    ],
    ids=["LM Studio", "llama.cpp", "vLLM", "a gateway"],
)
def test_a_local_server_is_told_from_a_gateway(web, entry, is_local, window):
    web.serve("/v1/models", {"object": "list", "data": [{"id": "small", "object": "model", **entry}]})

    model = identify(Model("openai", "small", f"{web.url}/v1"))

    assert (model.is_local, model.window(load_settings())) == (is_local, window)


def test_a_local_server_gets_one_call_at_a_time(crew, model):
    model.server.serve("/v1/models", {"data": [{"id": "small", "owned_by": "llamacpp"}]})
    in_flight = threading.Lock()

    def alone(_request):
        if not in_flight.acquire(blocking=False):
            return "Crowded."
        time.sleep(0.1)
        in_flight.release()
        return "Alone."

    model.script = alone

    run = crewroom.run(crew(", for_each: birds"))

    assert [row["output"] for row in run.result] == ["Alone."] * 3
    assert (run.usage.cost, len(model.server.asked("/v1/models"))) == (0, 1)


def test_a_models_certificate_is_checked_against_the_systems_authorities(crew, tmp_path, monkeypatch):
    authority = trustme.CA()
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    model = ScriptedModel(Server(tls=tls))
    monkeypatch.setenv("CREWROOM_MODEL_URL", f"https://127.0.0.1:{model.server.port}/v1")
    monkeypatch.setenv("CREWROOM_MODEL", "openai/untrusted")
    assert "certificate that is not trusted" in crewroom.run(crew()).error

    system = ssl.create_default_context()
    authority.configure_trust(system)
    monkeypatch.setattr("crewroom.models.servers.ssl_context", lambda: system)
    monkeypatch.setenv("CREWROOM_MODEL", "openai/trusted")

    assert crewroom.run(crew()).result == "An answer."
    model.server.close()


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks"])
def test_a_model_on_this_machine_is_reached_without_the_proxy(crew, model, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", closed_port_url().replace("http", scheme))

    assert crewroom.run(crew()).result == "An answer."
