"""Drills with real processes. The tests run them small, and benchmarks/durability.py at full size."""

import json
import os
import random
import re
import subprocess
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import httpx
from fakes import ferry_page
from mail import PUBLIC_URL, PUBLICATION, MailServer
from processes import until
from scripted import faithful

TAGGED_CREW = """
inputs: {tag: {}, parts: {type: list, default: [a, b, c]}}
agents: {writer: {role: Writer, goal: Write, backstory: You write.}}
tasks:
  each: {agent: writer, for_each: parts, description: "Repeat <{tag} {item}>", expected_output: It.}
  last: {agent: writer, context: [each], description: "Repeat <{tag} last>", expected_output: It.}
"""
REVIEWED = """
inputs: {topic: {}}
agents: {writer: {role: Writer, goal: Write, backstory: You write.}}
tasks:
  draft: {agent: writer, description: "Write on {topic}.", expected_output: A line., human_input: true}
  polish: {agent: writer, description: Polish it., expected_output: A line.}
"""


def asked_for(request):
    return re.search(r"Repeat <(.*?)>", request.prompt)[1]


class Api:
    def __init__(self, server):
        self.http = httpx.Client(base_url=f"{server.url}/api", timeout=60)

    def start(self, crew, **inputs):
        return self.http.post("/runs", json={"crew": crew, "inputs": inputs}).raise_for_status().json()["id"]

    def read(self, run_id):
        return self.http.get(f"/runs/{run_id}").raise_for_status().json()

    def wait(self, run_id, *statuses):
        statuses = statuses or ("done", "failed", "cancelled", "waiting")
        return until(lambda: (run := self.read(run_id))["status"] in statuses and run, 300)


def kill_drill(processes, web, model, kills):
    """Kills the worker at a seeded moment of each of several newsletters. Returns the calls stored at each kill."""

    def slow(answer, key):
        time.sleep(random.Random(key).uniform(0.2, 1))
        return answer

    pages = [web.serve(f"/{n}", lambda _, n=n: slow(ferry_page(n), n)) for n in range(5)]
    web.serve("/search", {"results": [{"title": "Ferry", "url": url} for url in [f"{web.url}/gone", *pages]]})
    model.script = lambda request: slow(faithful(request), request.prompt)
    api, worker = Api(processes.serve("--no-worker")), processes.start("worker")

    def start():
        run_id = api.start("newsletter", topic="ferries", source="tavily")
        api.wait(run_id, "running", "done")
        return run_id, time.monotonic()

    first = api.wait(start()[0])  # Until now the worker was still importing.
    assert first["status"] == "done", first["error"]
    run_id, began = start()
    expected, duration = api.wait(run_id), time.monotonic() - began
    assert (expected["status"], expected["usage"]["calls"]) == ("done", 8)
    chance, stored_at_kill = random.Random(7), []
    for number in range(kills):
        run_id, _ = start()
        time.sleep(duration * (number + chance.random()) / kills)
        worker.kill()
        worker.wait()
        time.sleep(0.2)  # For requests that were on their way.
        stored, asked = api.read(run_id)["usage"]["calls"], len(model.requests)
        worker = processes.start("worker")
        run = api.wait(run_id)
        assert (run["result"], run["usage"]) == (expected["result"], expected["usage"]), run["error"]
        assert sorted(map(str, run["messages"])) == sorted(map(str, expected["messages"]))
        assert len(model.requests) - asked == 8 - stored
        stored_at_kill.append(stored)
    return stored_at_kill


def load_drill(processes, model, runs, workers):
    """Queues all the runs, and of several workers kills one midway. Returns the times, and the calls repeated."""
    Path(os.environ["CREWROOM_WORKSPACE"], "crews/tagged.yaml").write_text(TAGGED_CREW)
    model.script = lambda request: time.sleep(0.5) or asked_for(request)
    # A data folder each, as on separate machines: no worker can see by a lock that another has died.
    homes = [os.environ["CREWROOM_HOME"] + (f"-{number}" if workers > 1 else "") for number in range(workers)]
    started = [processes.start("worker", env=os.environ | {"CREWROOM_HOME": home}) for home in homes]
    api, began = Api(processes.serve("--no-worker")), time.monotonic()
    ids = {api.start("tagged", tag=f"run{number}"): f"run{number}" for number in range(runs)}
    figures = {}
    if workers > 1:
        until(lambda: len(model.requests) >= runs * 2, 600)
        victim = until(lambda: [n for n, home in enumerate(homes) if any(Path(home).glob("running/*"))])[0]
        started[victim].kill()
        killed = time.monotonic()
        orphans = [path.name.split("-")[0] for path in Path(homes[victim]).glob("running/*")]
        for run_id in orphans:
            api.wait(run_id)
        figures |= {
            "orphaned runs": len(orphans),
            "seconds from the kill until they were done": time.monotonic() - killed,
        }
    for run_id, tag in ids.items():
        run = api.wait(run_id)
        assert (run["status"], run["result"], run["usage"]["calls"]) == ("done", f"{tag} last", 4), run
        assert sorted(message["text"] for message in run["messages"]) == [
            f"{tag} {part}" for part in ("a", "b", "c", "last")
        ]
        assert set(re.findall(r"run\d+", api.http.get(f"/runs/{run_id}/events").text)) == {tag}
    repeated = sum(count - 1 for count in Counter(map(asked_for, model.requests)).values())
    assert repeated <= 3 * figures.get("orphaned runs", 0)
    return figures | {"seconds": time.monotonic() - began, "calls repeated": repeated}


def mail_drill(processes, folder, recipients, kills):
    """Kills the sender at seeded moments, while a second one is trying too. Returns what became of the recipients."""
    publications = Path(os.environ["CREWROOM_WORKSPACE"], "config/publications")
    publications.mkdir(parents=True, exist_ok=True)
    (publications / "drill.yaml").write_text(PUBLICATION.replace("ferries", "space, source: sample"))
    everyone = {f"reader{number}@example.org" for number in range(recipients)}
    (folder / "list.txt").write_text("\n".join(everyone))

    with closing(MailServer(folder, "smtps")) as server:
        environment = os.environ | server.settings | {"CREWROOM_MAIL_RATE": "1000", "CREWROOM_MODEL": "none"}
        environment["CREWROOM_PUBLIC_URL"] = PUBLIC_URL

        def start(*arguments):
            return processes.start(*arguments, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

        start("subscribers", "import", "drill", folder / "list.txt").wait()
        run_id = json.loads(start("draft", "drill", "--json").communicate()[0])["id"]

        chance = random.Random(5)
        megabytes = []
        began = time.monotonic()
        for number in range(1, kills + 1):
            senders = [start("send", run_id, "--yes") for _ in range(2)]
            share = recipients * number / (kills + 1)
            until(lambda share=share: len(server.received) > share, 600)
            time.sleep(chance.random() / 50)
            megabytes.append(max(map(peak_megabytes, senders)))
            for sender in senders:
                sender.kill()
                sender.wait()
        receipt = start("send", run_id, "--yes").communicate()[0]

    copies = Counter(to for to, _ in server.received if to in everyone)
    unknown = set(re.findall(r"(\S+): unknown", receipt))
    assert set(copies.values()) == {1}
    assert everyone - copies.keys() <= unknown, receipt
    assert receipt.startswith(f"{recipients - len(unknown):,} sent")
    return {
        "received": len(copies),
        "unknown": len(unknown),
        "peak MB at each kill": megabytes,
        "seconds": time.monotonic() - began,
    }


def peak_megabytes(process):
    """The most memory that a live process has used, or 0 where the system does not say."""
    status = Path(f"/proc/{process.pid}/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(peak[1]) // 1000 if peak else 0
