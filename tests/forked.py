"""`python -m MODULE`, forked from a process that has imported the large libraries. That saves seconds on each start."""

import multiprocessing
import os
import runpy
import signal
import sys
import threading
import time
from types import ModuleType

# None of these starts a thread or reads a setting of Crewroom's when it is imported.
LIBRARIES = ["crewroom.crewai_patches", "alembic.command", "dateparser", "dbos", "fastapi", "genai_prices"]
LIBRARIES += ["openai.resources", "streamlit.web.cli", "trafilatura"]

_asking = threading.Lock()  # An exit status can be read only once.


def _run(module, arguments, environment, folder):
    of_the_patches = {name: value for name, value in os.environ.items() if name.startswith("CREWAI_")}
    os.environ.clear()
    os.environ.update(of_the_patches | environment)
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__")


class Forked:
    """Has what the tests use of a Popen."""

    def __init__(self, module, arguments, env=None, cwd=None):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(LIBRARIES)
        self._process = context.Process(target=_run, args=[module, arguments, dict(env or os.environ), cwd or "."])
        # Streamlit's AppTest leaves its script as __main__, which the child would run.
        main = sys.modules["__main__"]
        sys.modules["__main__"] = ModuleType("__main__")
        with _asking:
            self._process.start()
        sys.modules["__main__"] = main
        self.pid = self._process.pid

    def poll(self):
        with _asking:
            return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=120):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            assert time.monotonic() < deadline, "the process did not end"
            time.sleep(0.02)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)
