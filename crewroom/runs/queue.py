"""The queue, which is DBOS's. It holds only tickets: the runs table says what is to be done."""

import logging
from functools import cache

from dbos import DBOSClient

from crewroom.runs.record import Ticket
from crewroom.store.database import Database

APPLICATION = "crewroom"
VERSION = "1"  # DBOS gives a worker only the workflows of its own version, so this stays as it is.
QUEUE = "runs"
WORKFLOW = "carry_out"  # Stored with each ticket in the queue, so this stays too.


def enqueue(database: Database, ticket: Ticket) -> None:
    """Offer a ticket to the workers. Doing so twice is harmless, and so is failing: they look for what is missing."""
    try:
        _client(queue_url(database)).enqueue(
            {
                "workflow_name": WORKFLOW,
                "queue_name": QUEUE,
                "workflow_id": workflow_id(ticket),
                "app_version": VERSION,
                "priority": 2 if ticket.attempt == 1 else 1,  # A run that was under way goes before new ones.
            },
            *ticket,
        )
    except Exception as error:  # The queue has no tables until the first worker has started.
        logging.getLogger(__name__).info("The run %s is not enqueued yet: %s", ticket.run_id, type(error).__name__)


def workflow_id(ticket: Ticket) -> str:
    """The attempt's name in DBOS. A workflow that has returned cannot run again, so each attempt has its own."""
    return f"{ticket.run_id}-{ticket.attempt}"


def queue_url(database: Database) -> str:
    """Where DBOS keeps its tables. With SQLite that is a file apart, so that its polling holds up no run."""
    return f"sqlite:///{database.home / 'queue.db'}" if database.is_sqlite else database.url.render_as_string(False)


@cache
def _client(url: str) -> DBOSClient:
    return DBOSClient(system_database_url=url, application_name=APPLICATION, retry_connection_errors=False)
