"""Which look a run's edition has."""

from contextlib import suppress

from crewroom.errors import InputError
from crewroom.look import Look
from crewroom.publish.drafts import find_draft
from crewroom.publish.publications import load_publication
from crewroom.settings import Settings
from crewroom.store.database import open_database


def look_of_run(settings: Settings, run_id: str) -> Look:
    """The look that was frozen at approval, or else its publication's, or else the workspace's."""
    draft = find_draft(open_database(settings), run_id)
    if draft and draft.letter:
        return draft.letter.look
    if draft:
        with suppress(InputError):  # A publication's file that is broken or gone must not hide its editions.
            return load_publication(draft.publication).look()
    return settings.look
