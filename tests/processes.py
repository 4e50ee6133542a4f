"""Real Crewroom and PostgreSQL processes, for tests and benchmarks."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psycopg
from fakes import closed_port_url
from forked import Forked

ROOT = Path(__file__).parent.parent


def until(condition, seconds=120):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while True:
        began = time.monotonic()
        if value := condition():
            return value
        assert began < deadline, "gave up waiting"
        # A costly condition is asked less often, to leave the cores to what is waited for.
        time.sleep(min(0.05 + 10 * (time.monotonic() - began), 0.5))


class Processes:
    def __init__(self, python=None, may_fork=False):
        self._may_fork = may_fork
        self._python = python or sys.executable
        self._started = []

    def start(self, *arguments, module="crewroom", **options):
        arguments = list(map(str, arguments))
        if self._may_fork and module in ("crewroom", "streamlit") and options.keys() <= {"env", "cwd"}:
            self._started.append(Forked(module, arguments, **options))
        else:
            defaults = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "text": True}
            self._started.append(subprocess.Popen([self._python, "-m", module, *arguments], **defaults | options))
        return self._started[-1]

    def serve(self, *flags, **options):
        url = closed_port_url()
        port = url.rpartition(":")[2]
        return _once_up(url, self.start("serve", "--port", port, *flags, **options))

    def streamlit_run(self):
        url = closed_port_url()
        flags = ["--server.headless=true", f"--server.port={url.rpartition(':')[2]}"]
        return _once_up(url, self.start("run", ROOT / "app.py", *flags, module="streamlit"))

    def close(self):
        for process in self._started:
            process.kill()
            process.wait()


def _once_up(url, process):
    def answers():
        assert process.poll() is None, "the server stopped"
        with suppress(httpx.TransportError):
            return http.get(f"{url}/_stcore/health").is_success

    with httpx.Client() as http:
        until(answers)
    process.url = url
    return process


def postgresql_programs():
    on_path = shutil.which("initdb")
    return Path(on_path).parent if on_path else max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)


class PostgreSQL:
    def __init__(self, folder, user):
        self._folder, self._user = folder, user
        self._port = closed_port_url().rpartition(":")[2]
        self._run("initdb", "-U", "crewroom", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", f"-p {self._port} -h 127.0.0.1 -k {self._folder}")

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def new_database(self):
        server, name = f"postgresql://crewroom:db-password@127.0.0.1:{self._port}", f"test_{uuid.uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [postgresql_programs() / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def running_postgresql():
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        server = PostgreSQL(folder, user)
        server.start()
        try:
            yield server
        finally:
            server.stop()
