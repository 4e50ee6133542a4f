"""One edition by Crewroom and by its peers, in turns, on the same pages and the same scripted model. It needs Linux.

    python benchmarks/race.py DATA [--release PYTHON] [--gpt-researcher PYTHON]

DATA/pages is as for extraction.py, with a topic and a language in each row. Each PYTHON belongs to an environment
of its own, which has another release of Crewroom, or GPT Researcher.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from scene import MODEL_SECONDS, TOPIC, WEB_SECONDS, Scene, tokens_of

# isort: split
import baseline
from drills import Api
from processes import Processes

ROUNDS = 5
FLOOR = 3 * WEB_SECONDS + 3 * MODEL_SECONDS

Figures = dict[str, float]


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    user_ticks, system_ticks = map(int, fields[11:13])
    return (user_ticks + system_ticks) / os.sysconf("SC_CLK_TCK")


class Crewroom:
    """A warm server with a data folder of its own."""

    def __init__(self, scene: Scene, processes: Processes, home: Path) -> None:
        os.environ["CREWROOM_HOME"] = str(home)
        self._scene = scene
        self._home = home
        self._server = processes.serve(cwd=home.parent)
        self._api = Api(self._server)

    def edition(self, has_bad_pages: bool = False, is_repeated: bool = False) -> Figures:
        self._scene.first_hits = self._scene.bad_hits() if has_bad_pages else []
        if not is_repeated:
            shutil.rmtree(self._home / "pages", ignore_errors=True)
        cpu_before = cpu_seconds(self._server.pid)
        began = time.perf_counter()

        figures = {}
        run_id = self._api.start("newsletter", topic=TOPIC, since="all")
        with self._api.http.stream("GET", f"/runs/{run_id}/events") as events:
            for line in events.iter_lines():
                if '"kind": "edition", "agent"' in line and not figures:
                    figures["s until posted"] = time.perf_counter() - began
                    figures["CPU-s until posted"] = cpu_seconds(self._server.pid) - cpu_before
        figures["s"] = time.perf_counter() - began
        figures["CPU-s"] = cpu_seconds(self._server.pid) - cpu_before

        assert len(self._api.read(run_id)["result"]["stories"]) == 5
        self._scene.first_hits = []
        return figures


def tutorial(scene: Scene, calls_together: bool) -> Figures:
    scene.calls_together = calls_together
    began = time.perf_counter()
    baseline.newsletter(TOPIC, scene.services.url, f"{scene.services.url}/v1")
    return {"s": time.perf_counter() - began}


def start_gpt_researcher(scene: Scene, processes: Processes) -> Callable[[], Figures]:
    settings = {
        "OPENAI_BASE_URL": f"{scene.services.url}/v1",
        "OPENAI_API_KEY": "none",
        "EMBEDDING": "custom:scripted",
        "RETRIEVER": "searx",
        "SEARX_URL": scene.services.url,
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    process = processes.start(
        module="gpt_researcher_peer", cwd=Path(__file__).parent, env=os.environ | settings, **pipes
    )

    def report() -> Figures:
        cpu_before = cpu_seconds(process.pid)
        began = time.perf_counter()
        print(TOPIC, file=process.stdin, flush=True)
        assert process.stdout.readline() == "done\n"
        return {"s": time.perf_counter() - began, "CPU-s": cpu_seconds(process.pid) - cpu_before}

    return report


def race(scene: Scene, runners: dict[str, Callable[[], Figures]]) -> None:
    results = defaultdict(list)
    for _ in range(1 + ROUNDS):
        for name, run in runners.items():
            scene.round += 1
            calls_before = len(scene.model.requests)
            pages_before = scene.downloads()
            figures = run()
            calls = scene.model.requests[calls_before:]
            figures["calls"] = len(calls)
            figures["prompt tokens"] = sum(map(tokens_of, calls))
            figures["pages"] = scene.downloads() - pages_before
            results[name].append(figures)

    medians = {}
    for name, (warm_up, *rounds) in results.items():
        medians[name] = {unit: median(figures[unit] for figures in rounds) for unit in warm_up}
    ours = medians["Crewroom"]
    for name, figures in medians.items():
        listed = ", ".join(f"{round(value, 2):,} {unit}" for unit, value in figures.items())
        print(f"{name}: {figures['s'] / ours['s']:.2f} times Crewroom's time with every mark; {listed}")
    print(f"The edition is done at {ours['s'] / FLOOR:.2f} times the floor of {FLOOR:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--release", metavar="PYTHON")
    parser.add_argument("--gpt-researcher", metavar="PYTHON")
    arguments = parser.parse_args()

    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Processes()) as processes,
        closing(Processes(arguments.release)) as release_processes,
        closing(Processes(arguments.gpt_researcher)) as peer_processes,
    ):
        scene = Scene(arguments.data, Path(folder))
        crewroom = Crewroom(scene, processes, scene.home)
        runners = {
            "Tutorial's crew, one tool call a turn": partial(tutorial, scene, calls_together=False),
            "Tutorial's crew, parallel tool calls": partial(tutorial, scene, calls_together=True),
            "Crewroom, six bad pages first": partial(crewroom.edition, has_bad_pages=True),
            "Crewroom": crewroom.edition,
            "Crewroom, repeated": partial(crewroom.edition, is_repeated=True),
        }
        if arguments.release:
            runners["The other release"] = Crewroom(scene, release_processes, Path(folder, "release")).edition
        if arguments.gpt_researcher:
            runners["GPT Researcher"] = start_gpt_researcher(scene, peer_processes)
        race(scene, runners)


if __name__ == "__main__":
    main()
