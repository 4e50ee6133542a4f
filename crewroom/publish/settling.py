"""What becomes of a draft when its run ends: it has failed, waits for its owner, or is approved automatically."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from crewroom.desk.edits import without_doubts
from crewroom.desk.versions import Versions
from crewroom.engine.events import Event, ItemFinished, TaskFinished
from crewroom.errors import CrewroomError, WrongState
from crewroom.news.edition.model import as_edition
from crewroom.news.model import NoArticles
from crewroom.publish.approval import approve, check_unattended, proof_of
from crewroom.publish.drafts import Draft, read_draft, update_draft
from crewroom.publish.notices import tell_owner_about
from crewroom.publish.publications import Publication, load_publication
from crewroom.runs.record import StoredRun
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import open_database
from crewroom.text import counted

_DEFAULT_MIN_STORIES = 3
_MAX_AGE = timedelta(hours=6)  # For a draft that was begun in time, and finished after downtime.


def settle(settings: Settings, draft: Draft) -> None:
    """Move a draft on if its run has ended, and tell the owner."""
    run = RunStore(open_database(settings)).read(draft.run_id)
    if run.status == "done":
        _settle_done(settings, draft, run)
    elif run.status in ("failed", "cancelled") and draft.state == "drafting":
        _settle_failed(settings, draft, run)


def _settle_failed(settings: Settings, draft: Draft, run: StoredRun) -> None:
    error = run.error or ""
    if run.error_kind == NoArticles.kind:
        state = "no news"
        subject = "no news this time"
    else:
        state = "failed"
        subject = "the draft failed"
    if update_draft(open_database(settings), draft, state=state, note=error or "It was stopped.", must_wait=True):
        tell_owner_about(settings, draft, subject, error)


def _settle_done(settings: Settings, draft: Draft, run: StoredRun) -> None:
    database = open_database(settings)
    if not update_draft(database, draft, state="waiting", note=""):
        return  # Another process was quicker.
    draft = read_draft(database, draft.run_id)

    reason = ""
    try:
        publication = load_publication(draft.publication)
        if publication.spec.approval == "automatic":
            _approve_automatically(settings, publication, draft, run)
            return
    except CrewroomError as error:
        reason = f"It was not sent automatically. {error}"
        update_draft(database, draft, note=reason)
    tell_owner_about(settings, draft, "a draft waits for your approval", reason)


def _approve_automatically(settings: Settings, publication: Publication, draft: Draft, run: StoredRun) -> None:
    """Approve the draft without its doubtful sentences, or raise the reason why a person has to read it."""
    if draft.must_wait or datetime.now(UTC) - draft.created > _MAX_AGE:
        raise WrongState("It was made late, after downtime or a failure.")
    failures = model_failures(run.events)
    if failures and run.model != "none":
        raise WrongState(f"The model failed: {failures[0]}.")

    if run.is_partial:
        raise WrongState(f"It is partial. {' '.join(run.missing)}")

    if edition := as_edition(run.result):
        if edition.failed_steps:
            raise WrongState(f"The {edition.failed_steps[0]} gave no usable answer.")
        min_stories = publication.spec.min_stories or min(_DEFAULT_MIN_STORIES, _stories_asked_for(run))
        _drop_doubts(Versions(settings, run.id), min_stories)
    proof = proof_of(settings, draft)
    check_unattended(settings, proof)
    approve(settings, proof)


def _stories_asked_for(run: StoredRun) -> int:
    count = int(run.inputs.get("stories") or _DEFAULT_MIN_STORIES)
    match run.inputs.get("sections"):
        case [dict(), *_] as sections:  # A copied crew may mean something else by the name.
            return sum(section.get("stories") or count for section in sections)
    return count


def model_failures(events: Iterable[Event]) -> list[str]:
    """Why tasks and items failed or fell back, but for answers that a check refused."""
    reasons = []
    for event in events:
        if isinstance(event, ItemFinished) and event.error:
            reasons.append(event.error)
        elif isinstance(event, ItemFinished | TaskFinished) and event.fallback_cause in ("no model", "model failed"):
            reasons.append(str(event.fallback))
    return reasons


def _drop_doubts(edition_versions: Versions, min_stories: int) -> None:
    seen = edition_versions.read()
    edition, label = without_doubts(seen.edition)
    if len(edition.stories) < min_stories:
        left = counted(len(edition.stories), "sound story", "sound stories")
        raise WrongState(f"It has {left}, and needs {min_stories}.")
    if edition != seen.edition:
        edition_versions.save(seen, edition, label, is_by_a_person=False)
