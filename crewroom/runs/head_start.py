"""A run's opening tool steps, in a process of their own, while the one that holds the run imports CrewAI.

They are stored like any others, and so replayed. A thread would not do: two that import one package can get half of it.
"""

import gc
import os
import sys
import threading
import time
from contextlib import suppress

from crewroom.errors import CrewroomError
from crewroom.runs.control import Ticket
from crewroom.runs.execution import carry_out_opening
from crewroom.settings import load_settings
from crewroom.store.database import open_database


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


if __name__ == "__main__":
    gc.set_threshold(50_000)  # As for the command itself.
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    with suppress(CrewroomError):  # The parent will meet the same fault, and explain it.
        carry_out_opening(open_database(load_settings()), Ticket(sys.argv[1], int(sys.argv[2])))
    sys.stdout.flush()
    os._exit(0)  # Python would wait for a tool that hangs.
