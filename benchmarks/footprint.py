"""How many of Crewroom's files, and how many new threads and event loops, one warm newsletter passes through.

    python benchmarks/footprint.py DATA

DATA is as for speed.py.
"""

import asyncio
import multiprocessing
import shutil
import sys
import tempfile
import threading
from pathlib import Path

from scene import TOPIC, Scene

import crewroom

ROOT = Path(crewroom.__file__).parent.parent


def newsletter(home: Path) -> None:
    shutil.rmtree(home / "pages", ignore_errors=True)
    run = crewroom.run("newsletter", topic=TOPIC, since="all")
    assert len(run.result["stories"]) == 5, run.error


def measure(home: Path) -> None:
    called = []

    def note_call(frame, event, _argument):
        if event == "call" and is_measuring:
            called.append(frame.f_code)

    # Set before the first run, so that it also reaches the threads that outlive it.
    is_measuring = False
    threading.setprofile(note_call)
    sys.setprofile(note_call)
    newsletter(home)
    is_measuring = True
    newsletter(home)
    is_measuring = False

    paths = {Path(code.co_filename) for code in set(called)}
    ours = [path for path in paths if path.is_relative_to(ROOT / "crewroom") or path.is_relative_to(ROOT / "tools")]
    print(f"{len(ours)} files")
    print(f"{called.count(threading.Thread.start.__code__)} new threads")
    print(f"{called.count(asyncio.BaseEventLoop.__init__.__code__)} new event loops")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        scene = Scene(Path(sys.argv[1]), Path(folder))
        # In a process of its own, so that the servers' threads are not counted.
        process = multiprocessing.get_context("spawn").Process(target=measure, args=[scene.home])
        process.start()
        process.join()
        sys.exit(process.exitcode)
