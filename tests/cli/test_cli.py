"""Commands, settings and stored runs."""

import json
import subprocess
import sys
from importlib import metadata

import pytest

from crewroom.cli.commands import COMMANDS

SAMPLE = ("run", "newsletter", "--source", "sample", "--stories", "1")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["run", "newsletter"], "Bad topic: it is empty"),
        (["run", "newsletter", " \t"], "Bad topic: it is empty"),
        (["run", "newsletter", "x" * 100_000], "over the limit of 300"),
        (["run", "newsleter", "x"], "Did you mean 'newsletter'?"),
        (["run", "missing.yaml"], "missing.yaml cannot be read"),
        (["run", "newsletter", "x", "--storys", "3"], "Did you mean '--stories'?"),
        (["run", "newsletter", "x", "--stories"], "--stories needs a value"),
        (["run", "newsletter", "x", "--stories", "many"], "not a whole number"),
        (["run", "newsletter", "x", "--stories", "-1"], "under the minimum of 1"),
        (["run", "newsletter", "x", "--stories", "51"], "over the limit of 50"),
        (["run", "newsletter", "x", "--topic", "y"], "left over"),
        (["run", "newsletter", "x", "--since", "soon"], "not an age such as 7d"),
        (["run", "newsletter", "x", "--since", "03/04/2020"], "either way round"),
        (["run", "newsletter", "x", "--since", "2999-01-01"], "in the future"),
        (["run", "newsletter", "x", "--source", "gdelet"], "Did you mean 'gdelt'?"),
        (["run", "newsletter", "x", "--source", "ftp://127.0.0.1/"], "must start with http"),
        (["run", "newsletter", "x", "--source", "."], "holds no .html files"),
        (["run", "newsletter", "x", "--model", "gpt-4o"], "PROVIDER/NAME"),
        (["run", "newsletter", "x", "--model", "openai/gpt-4o"], "Set OPENAI_API_KEY"),
        (["run", "newsletter", "x", "--model", "embedded/no.gguf"], "there is no file"),
        (["run", "newsletter", "x", "-o", "out.pdf"], "must end in .md"),
        (["run", "newsletter", "x", "-o", "nowhere/out.md"], "a folder that exists"),
        (["show", "abc"], "There is no run 'abc'"),
        (["runs", "--jsn"], "--json"),
        (["rums"], "Did you mean 'runs'"),
    ],
)
def test_bad_input_exits_2_with_the_cause_and_starts_no_run(cli, arguments, expected):
    outcome = cli(*arguments)

    assert (outcome.status, outcome.out) == (2, "")
    assert expected in outcome.err and len(outcome.err) < 400
    assert cli("runs", "--json").json == []


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("config/crewroom.toml", "# A comment\nmodel = none\n", "at line 2"),
        (
            "config/crewroom.toml",
            '# A comment\nmodle = "none"\n',
            "line 2: unknown setting 'modle'. Did you mean 'model'?",
        ),
        ("config/crewroom.toml", 'openai_api_key = "hush"\n', "line 1: 'openai_api_key' is a secret"),
        ("config/crewroom.toml", 'model_url = "hush:80"\n', "line 1: model_url: must be an address"),
        (".env", 'A=1\n\nOPENAI_API_KEY="hush\n', "line 3: write each setting as NAME=value"),
        (".env", "CREWROOM_WEB_TIMEOUT=hush\n", "line 1: CREWROOM_WEB_TIMEOUT"),
        ("config/crewroom.toml", 'database_url = "postgresql://a:hush@db/x"\n', "'database_url' is a secret"),
        (".env", "CREWROOM_DATABASE_URL=mysql://a:hush@db/x\n", "must be of the form postgresql://"),
        (".env", "CREWROOM_SEARCH=serpa\n", "Did you mean 'serper'?"),
    ],
)
def test_a_broken_settings_file_is_named_without_its_values(cli, write, name, text, expected):
    write(name, text)

    outcome = cli("run", "newsletter", "space")

    assert outcome.status == 2
    assert expected in outcome.err and "hush" not in outcome.err


def test_the_environment_outranks_dotenv_which_outranks_the_toml_file(cli, write, monkeypatch):
    monkeypatch.delenv("CREWROOM_MODEL")
    write("config/crewroom.toml", 'model = "toml/x"')
    assert "'toml'" in cli(*SAMPLE, "space").err
    write(".env", "\ufeffexport CREWROOM_MODEL='dotenv/x'\r\n")
    assert "'dotenv'" in cli(*SAMPLE, "space").err
    monkeypatch.setenv("CREWROOM_MODEL", "environment/x")
    assert "'environment'" in cli(*SAMPLE, "space").err


def test_the_current_folders_tools_are_imported_only_if_it_is_a_workspace(cli, write, workspace, monkeypatch):
    write("tools/mine.py", "import crewroom\n@crewroom.tool\ndef my_tool(): pass")
    monkeypatch.delenv("CREWROOM_WORKSPACE")
    monkeypatch.chdir(workspace)

    assert "my_tool" not in cli("tools").out
    write("config/crewroom.toml", "")
    assert "my_tool" in cli("tools").out


def test_runs_are_listed_newest_first_and_shown_again(cli, tmp_path):
    first, second = (cli(*SAMPLE, topic, "--json").json for topic in ("space", "opera"))

    assert [(run["id"], run["status"]) for run in cli("runs", "--json").json] == [
        (second["id"], "failed"),
        (first["id"], "done"),
    ]
    assert cli("show", first["id"], "--json").json == first
    assert "Kestrel-2" in cli("show", first["id"]).out
    cli("show", first["id"], "-o", "run.json")
    assert json.loads((tmp_path / "run.json").read_text(encoding="utf-8")) == first


def test_crews_lists_inputs_and_names_a_broken_file(cli, write):
    write("crews/odd.yaml", "agents: 3")

    outcome = cli("crews")

    assert "--stories" in outcome.out and "odd.yaml, line 1" in outcome.err


def test_listing_the_crews_runs_no_tool_file(cli, write, tmp_path):
    write("tools/slow.py", f"open({str(tmp_path / 'imported')!r}, 'w').close()")

    assert "--stories" in cli("crews").out and not (tmp_path / "imported").exists()
    assert cli("tools").status == 0 and (tmp_path / "imported").exists()


def test_every_command_is_in_the_help_and_has_its_own(cli):
    overview = cli("--help").out

    for name, (_, summary) in COMMANDS.items():
        assert f"  {name:<12}  {summary}\n" in overview
        assert cli(name, "--help").out.startswith(f"Usage: crewroom {name} ")


def test_with_no_command_it_serves(cli, monkeypatch):
    served = []
    monkeypatch.setattr(
        "crewroom.ui.server.serve", lambda *address, with_worker: served.append((*address, with_worker))
    )

    assert cli("--version").out == f"{metadata.version('crewroom')}\n" and served == []
    assert cli().status == 0 and served == [("127.0.0.1", None, True)]


def python(code, **options):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=200, **options)


@pytest.mark.process
@pytest.mark.parametrize(
    ("command", "unneeded"),
    [
        ("--help", {"pydantic", "sqlalchemy"}),
        ("crews", {"sqlalchemy"}),
        ("runs", {"crewroom.news", "crewroom.crewfile"}),
    ],
)
def test_quick_commands_import_nothing_heavy(command, unneeded):
    heavy = {"crewai", "streamlit", "trafilatura", "numpy", "dbos", *unneeded}
    report = f"import atexit, sys; atexit.register(lambda: print({heavy} & set(sys.modules)))"

    done = python(f"{report}; sys.argv[1:] = ['{command}']; import crewroom.__main__")

    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "set()")


@pytest.mark.process
def test_the_chat_is_drawn_without_crewai():
    done = python(
        "import sys, crewroom.ui.server as server; from streamlit.testing.v1 import AppTest; "
        "server.st.config.set_option('server.address', '127.0.0.1'); "
        "print(len(AppTest.from_file(server.PAGE, default_timeout=100).run().chat_input), 'crewai' in sys.modules)"
    )

    assert done.stdout == "1 False\n", done.stderr


def test_the_bundled_crews_own_steps_are_listed_only_on_request(cli):
    assert "search_news(" in cli("tools").out and "desk_read(" not in cli("tools").out
    assert "desk_read(" in cli("tools", "--all").out


WATCHED_RUN = """
import sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        host = arguments[1][0] if event == "socket.connect" else arguments[0]
        if host not in ("127.0.0.1", b"127.0.0.1"):
            print("contacted", host)
            raise OSError("refused")
sys.addaudithook(watch)
import crewroom
print(crewroom.run("newsletter", topic="ferries", stories=1).usage.calls)
"""


@pytest.mark.process
def test_a_first_run_asks_nothing_logs_nothing_and_contacts_only_its_services(model, ferries, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("PYTEST_CURRENT_TEST")
    for name in (
        "CREWAI_DISABLE_TELEMETRY",
        "CREWAI_TRACING_ENABLED",
        "CREWAI_DISABLE_VERSION_CHECK",
        "OTEL_SDK_DISABLED",
    ):
        monkeypatch.delenv(name, raising=False)

    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as silent:
        done = python(WATCHED_RUN, stdin=silent.stdout)
        silent.communicate(b"\n")

    assert (done.stdout, done.stderr) == ("4\n", "")
