"""Stores a release's data as text, for test_releases.py. Run it on the released commit.

    PYTHONPATH=tests python tests/releases/pin.py tests/releases/COMMIT

The folder needs a workspace/ and a program.py: start from those of the release before.
"""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from fakes import Reply, Server, closed_port_url
from scripted import Model, is_writing_on, refusal
from mail import MailServer
from releases.scene import LONG_TOPIC, PINNED_WEB, script, serve_ferries

NO_CREDIT = refusal(429, code="insufficient_quota")


def crewroom(*arguments):
    command = [sys.executable, "-m", "crewroom", *arguments]
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL).stdout


def run_id(*arguments):
    return json.loads(crewroom(*arguments, "--json"))["id"]


def make_runs(web, model):
    """Returns each run's id, by what it is an example of."""
    ids = {}
    ids["finished"] = run_id("run", "newsletter", "ferries", "--stories=2", "--series=coast")
    ids["edited"] = run_id("run", "newsletter", "ferries", "--stories=3")
    crewroom("revise", ids["edited"], "drop the second")
    ids["waiting"] = run_id("run", "reviewed", "owls")
    crewroom("answer", ids["waiting"], "Shorter")
    ids["tour"] = run_id("run", "tour")

    model.says(NO_CREDIT)
    ids["failed at the desk"] = run_id("revise", ids["edited"], "make the first shorter")
    model.script = lambda request: fail_for_one_story(request, web)
    ids["failed while writing"] = run_id("run", "newsletter", "ferries", "--stories=2")

    model.script = script
    shutil.rmtree("home/pages")  # The cache would still have them.
    web.routes |= {f"/page/{number}": Reply("Away", 503) for number in range(4)}
    ids["failed while downloading"] = run_id("run", "newsletter", LONG_TOPIC, "--stories=5")
    serve_ferries(web)
    return ids


def fail_for_one_story(request, web):
    if not is_writing_on(request, "Brill"):
        return script(request)
    web.closing.wait(2)  # The other calls end first.
    return NO_CREDIT


def make_thread(folder):
    (folder / "fares.txt").write_text("A ticket for the ferry costs 4 pounds.")
    crewroom("chat", "skipper", "I take the ferry.", "--upload", "fares.txt")


def make_publication(folder, mail):
    """Returns the ids of a sent edition and a waiting draft, and the link to unsubscribe that a reader was sent."""
    (folder / "list.csv").write_text("email,name\nann@example.org,Ann\nbob@example.org,Bob\ncy@example.org,Cy\n")
    crewroom("subscribers", "import", "ferry", "list.csv")
    crewroom("subscribers", "remove", "ferry", "cy@example.org")
    ids = {"sent": run_id("draft", "ferry")}
    crewroom("send", ids["sent"], "--yes")
    ids["draft"] = run_id("draft", "ferry")
    [letter] = mail.to("ann")
    return ids, re.search(r"<https://news.example.org(/[^>]+)>", letter["List-Unsubscribe"])[1]


def dump(path):
    """As SQL, with attached files as text."""

    def as_text(blob):
        text = bytes.fromhex(blob[1]).decode().replace("'", "''")
        return f"CAST('{text}' AS BLOB)"

    with closing(sqlite3.connect(path)) as database:
        return re.sub(r"X'([0-9A-F]+)'", as_text, "\n".join(database.iterdump())) + "\n"


def pin(release, folder):
    web = Server()
    model = Model(Server())
    model.script = script
    mail = MailServer(folder)
    serve_ferries(web)
    os.chdir(folder)
    os.environ.update(
        mail.settings,
        CREWROOM_HOME=str(folder / "home"),
        CREWROOM_WORKSPACE=str(folder),
        CREWROOM_MODEL="openai/scripted",
        CREWROOM_MODEL_URL=f"{model.server.url}/v1",
        CREWROOM_SEARCH="tavily",
        CREWROOM_TAVILY_URL=web.url,
        CREWROOM_ALLOW_HOSTS="127.0.0.1",
        CREWROOM_PUBLIC_URL="https://news.example.org",
        XDG_CACHE_HOME=str(folder / "cache"),
        HF_ENDPOINT=closed_port_url(),
    )
    texts = {}
    shutil.copytree(release / "workspace", folder, dirs_exist_ok=True)

    ids = make_runs(web, model)
    make_thread(folder)
    published, link = make_publication(folder, mail)
    mail.close()
    records = {name: json.loads(crewroom("show", id, "--json")) for name, id in (ids | published).items()}
    texts["expected.json"] = json.dumps({"unsubscribe": link, "runs": records}, ensure_ascii=False, indent=1) + "\n"
    texts["store.sql"] = dump(folder / "home/crewroom.db")
    for name, text in texts.items():
        (release / name).write_text(text.replace(web.url, PINNED_WEB), encoding="utf-8")

    # The program saves an agent, and loads both that file and the pinned one.
    (release / "saved_agent.json").unlink(missing_ok=True)
    subprocess.run([sys.executable, release / "program.py"], capture_output=True)
    shutil.copy("guide.json", release / "saved_agent.json")
    subprocess.run([sys.executable, release / "program.py"], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        pin(Path(sys.argv[1]).resolve(), Path(temporary))
