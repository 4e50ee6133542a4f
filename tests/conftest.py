"""Every test gets its own folders, no keys, and services that point at a closed port on loopback."""

import gc
import io
import json
import os
import shutil
import signal
import sqlite3
import sys
import uuid
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import huggingface_hub
import pytest
from fakes import Server, closed_port_url, ferry_page
from mail import FIVE, PUBLIC_URL, PUBLICATION, MailServer
from processes import Processes, postgresql_programs, running_postgresql
from scripted import Model
from sqlalchemy import Engine, event, inspect

from crewroom import cli as command_line
from crewroom.publish.publications import load_publication
from crewroom.settings import load_settings
from crewroom.store import database as database_module
from crewroom.store.database import open_database

pytest.register_assert_rewrite("drills")

ROOT = Path(__file__).parent.parent
SERVICES = ["SERPER", "TAVILY", "BRAVE", "GDELT", "HACKERNEWS", "BING", "WIKIPEDIA", "KRAKEN", "COINBASE", "MASTODON"]
SERVICES += ["DISCORD", "SLACK", "BUTTONDOWN", "GHOST", "LISTMONK", "MAILCHIMP"]
USERS_ENVIRONMENT = dict(os.environ)
gc.set_threshold(50_000)  # As the command does. Most of a collection's time would go to CrewAI's classes.
# A shell starts background jobs with Ctrl-C ignored, which the processes that the tests start would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

MARKS_OF_FIXTURES = {"processes": "process", "chromium": "browser", "postgresql": "postgresql", "hub": "model"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests of processes, browsers and real models")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        for fixture in MARKS_OF_FIXTURES.keys() & item.fixturenames:
            item.add_marker(MARKS_OF_FIXTURES[fixture])
    if config.getoption("quick"):
        config.option.markexpr = "not (process or browser or postgresql or model or slow)"


@event.listens_for(Engine, "connect")
def do_not_wait_for_the_disk(connection, _record):
    """In this process only. The tests of crashes start others."""
    if isinstance(connection, sqlite3.Connection):
        connection.execute("PRAGMA synchronous=OFF")


@pytest.fixture(autouse=True, scope="session")
def migrate_once():
    """A new SQLite database in this process gets the tables that the migrations made the first time."""
    upgrade = database_module._upgrade  # noqa: SLF001
    statements = []

    def upgrade_or_copy(connection, is_sqlite):
        is_new = is_sqlite and not inspect(connection).get_table_names()
        if is_new and statements:
            connection.connection.executescript("\n".join(statements))
            return
        upgrade(connection, is_sqlite)
        if is_new:
            statements.extend(connection.connection.iterdump())

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database_module, "_upgrade", upgrade_or_copy)
        yield


def pytest_sessionfinish():
    gc.freeze()  # Pytest collects garbage five times before it ends, which takes seconds with CrewAI imported.


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("CREWROOM_", "OPENAI_", "OLLAMA_", "OTEL_EXPORTER")) or name.upper().endswith(
            ("_API_KEY", "_PROXY")
        ):
            monkeypatch.delenv(name)
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    folder = tmp_path / "workspace"
    for name in ("crews", "tools", "engines", "config/agents", "config/publications"):
        (folder / name).mkdir(parents=True)
    nowhere = closed_port_url()
    for name, value in {
        "CREWROOM_WORKSPACE": folder,
        "CREWROOM_HOME": tmp_path / "home",
        "CREWROOM_MODEL": "none",
        "CREWROOM_ALLOW_HOSTS": "127.0.0.1",
        "XDG_CACHE_HOME": tmp_path / "cache",
        "HF_ENDPOINT": nowhere,
        "SSL_CERT_DIR": tmp_path,  # No authorities, because each new model client would read them all, twice.
        **{f"CREWROOM_{service}_URL": nowhere for service in SERVICES},
    }.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def web():
    server = Server()
    yield server
    server.close()


@pytest.fixture
def model(monkeypatch):
    server = Server()
    monkeypatch.setenv("CREWROOM_MODEL", f"openai/scripted-{uuid.uuid4().hex[:6]}")
    monkeypatch.setenv("CREWROOM_MODEL_URL", f"{server.url}/v1")
    yield Model(server)
    server.close()


@pytest.fixture
def found(web, monkeypatch):
    """Sets what the search finds: links, or pages to serve."""
    monkeypatch.setenv("CREWROOM_SEARCH", "tavily")
    monkeypatch.setenv("CREWROOM_TAVILY_URL", web.url)

    def set_results(*results):
        links = [
            result if isinstance(result, str) and result.startswith("http") else web.serve(f"/page/{number}", result)
            for number, result in enumerate(results)
        ]
        web.serve(
            "/search", {"results": [{"title": f"Hit {number}", "url": link} for number, link in enumerate(links)]}
        )
        return links

    return set_results


@pytest.fixture
def ferries(found):
    return found(*map(ferry_page, range(7)))


@pytest.fixture
def write(workspace):
    def write_file(name, text):
        (workspace / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return workspace / name

    return write_file


@pytest.fixture
def mail(tmp_path, monkeypatch):
    with closing(MailServer(tmp_path)) as server:
        for name, value in (
            server.settings | {"CREWROOM_MAIL_RATE": "1000", "CREWROOM_PUBLIC_URL": PUBLIC_URL}
        ).items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def publication(write, cli, ferries, mail):
    def with_keys(more=""):
        write("config/publications/ferry.yaml", PUBLICATION + more)
        return load_publication("ferry")

    with_keys()
    cli("subscribers", "add", "ferry", *(f"{name}@example.org" for name in FIVE))
    return with_keys


@pytest.fixture
def draft(publication, cli):
    return lambda: cli("draft", "ferry", "--json").json


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(monkeypatch, capsys):
    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        monkeypatch.setattr(sys, "argv", ["crewroom", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            command_line.main()
        return Outcome(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def processes():
    started = Processes(may_fork=sys.platform == "linux")
    yield started
    started.close()


@pytest.fixture(scope="session")
def postgresql_server():
    if not postgresql_programs():
        unavailable("PostgreSQL is not installed")
    with running_postgresql() as server:
        yield server


@pytest.fixture
def postgresql(postgresql_server, monkeypatch):
    monkeypatch.setenv("CREWROOM_DATABASE_URL", postgresql_server.new_database())
    yield postgresql_server
    open_database(load_settings()).engine.dispose()


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgresql)])
def each_database(request):
    if request.param == "postgresql":
        request.getfixturevalue("postgresql")


def unavailable(reason):
    """CI has the means to get everything, so there a missing piece is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture
def hub(monkeypatch):
    """Lets a test reach Hugging Face, and gives the closed address that was set."""
    nowhere = os.environ["HF_ENDPOINT"]
    monkeypatch.delenv("SSL_CERT_DIR")
    for name, value in USERS_ENVIRONMENT.items():
        if name.upper().endswith("_PROXY") or name.startswith("SSL_CERT_"):
            monkeypatch.setenv(name, value)
    huggingface_hub.close_session()  # An earlier test's would trust nobody.
    monkeypatch.setenv("HF_ENDPOINT", USERS_ENVIRONMENT.get("HF_ENDPOINT", "https://huggingface.co"))
    return nowhere


@pytest.fixture
def small_models(hub, monkeypatch, tmp_path_factory):
    """The real embedding and entailment models, in one cache for all tests."""
    from crewroom.models.local.embeddings import embed

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp().parent / "models"))
    if embed(["Fetch it."]) is None:
        unavailable("the embedding model could not be fetched")


@pytest.fixture
def chromium():
    """For one test only: Playwright keeps an event loop running in this thread, where others need asyncio.run."""
    from playwright.sync_api import Error, sync_playwright

    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path, args=quiet)
        except Error:
            unavailable("Chromium is not installed")
        yield browser


@pytest.fixture
def open_chat(chromium, processes):
    contexts, servers = [], []

    def new_browser(query=""):
        servers[:] = servers or [processes.streamlit_run()]
        contexts.append(chromium.new_context())
        tab = contexts[-1].new_page()
        tab.goto(servers[0].url + query)
        return tab

    yield new_browser
    for context in contexts:
        context.close()
