"""The drills of tests/drills.py at full size. Each asserts its own outcome, and prints its figures.

python benchmarks/durability.py [kills] [sqlite] [postgresql] [mail]
"""

import os
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from drills import kill_drill, load_drill, mail_drill
from fakes import Server
from processes import Processes, running_postgresql
from scripted import Model


def drill(name: str) -> object:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "crews").mkdir()
        web = stack.enter_context(closing(Server()))
        os.environ.update(
            CREWROOM_WORKSPACE=str(folder),
            CREWROOM_HOME=str(folder / "home"),
            CREWROOM_MODEL="openai/scripted",
            CREWROOM_MODEL_URL=f"{web.url}/v1",
            CREWROOM_TAVILY_URL=web.url,
            CREWROOM_ALLOW_HOSTS="127.0.0.1",
            CREWROOM_RUNS_AT_ONCE="50" if name == "sqlite" else "8",
            CREWROOM_DATABASE_URL=stack.enter_context(running_postgresql()).new_database()
            if name == "postgresql"
            else "",
        )
        processes, model = stack.enter_context(closing(Processes())), Model(web)
        if name == "mail":
            return mail_drill(processes, folder, recipients=10_000, kills=5)
        if name == "kills":
            return {"calls stored at each kill": kill_drill(processes, web, model, kills=20)}
        return load_drill(processes, model, *{"sqlite": (50, 1), "postgresql": (200, 3)}[name])


if __name__ == "__main__":
    for wanted in sys.argv[1:] or ["kills", "sqlite", "postgresql", "mail"]:
        print(wanted, drill(wanted), flush=True)
