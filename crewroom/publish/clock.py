"""Names that the front ends import from here. They live in worker.py and scheduling.py."""

from crewroom.publish.scheduling import last_problem
from crewroom.publish.worker import has_a_worker, working_and_publishing

__all__ = ["has_a_worker", "last_problem", "working_and_publishing"]
