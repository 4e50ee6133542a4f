"""An unexpected error in each front end: a short message, and the traceback in the file that it names."""

from pathlib import Path

import pytest
from in_process import as_a_server, client
from starlette.testclient import TestClient
from streamlit.testing.v1 import AppTest

from crewroom.ui.server import PAGE


@pytest.fixture(autouse=True)
def broken_listing(monkeypatch):
    def list_nothing(*_, **_wanted):
        raise ZeroDivisionError("no runs to divide by")

    monkeypatch.setattr("crewroom.runs.store.RunStore.list_runs", list_nothing)


def assert_is_logged(message):
    cause, _, path = message.replace("\u2060", "").replace("\\", "").strip().partition(" The traceback is in ")
    assert cause == "Unexpected ZeroDivisionError: no runs to divide by."
    assert "in list_nothing" in Path(path.removesuffix(".")).read_text()


def test_in_the_terminal(cli):
    outcome = cli("runs")

    assert outcome.status == 1
    assert_is_logged(outcome.err)


def test_in_the_api():
    with as_a_server():
        usual = client()
        reply = TestClient(usual.app, str(usual.base_url), raise_server_exceptions=False).get("/api/runs")

    assert reply.status_code == 500
    assert_is_logged(reply.json()["detail"])


def test_in_the_chat(tmp_path):
    with as_a_server():
        page = AppTest.from_file(PAGE, default_timeout=100).run()

    [problem] = [element.proto.body for element in page.get("html") if "Unexpected" in element.proto.body]
    assert not page.exception
    assert str(tmp_path / "home/errors.log") in problem
    assert "in list_nothing" in (tmp_path / "home/errors.log").read_text()
