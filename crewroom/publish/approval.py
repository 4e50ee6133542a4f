"""The proof of a finished draft, and its approval, which freezes the letter and the recipients."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, func, insert, literal, select, update

from crewroom.desk.versions import Versions
from crewroom.errors import InputError, WrongState
from crewroom.news.edition.model import Edition, as_edition
from crewroom.publish.addresses import bare_address
from crewroom.publish.drafts import CHANNEL, SERVICE, Draft, sent_editions
from crewroom.publish.hand_off import SERVICES, Account, HandOffError
from crewroom.publish.letters import Letter
from crewroom.publish.publications import Publication
from crewroom.publish.registry import open_publication
from crewroom.publish.smtp import Mailer, MailError
from crewroom.publish.subscribers import Subscribers
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database
from crewroom.store.tables import deliveries, drafts, subscribers, versions
from crewroom.text import counted

NO_LINK_TO_UNSUBSCRIBE = (
    "With no public address, readers unsubscribe by replying, so no mail is sent unless a person is asked for such "
    "replies. Set CREWROOM_PUBLIC_URL, or approve it on the page or with `crewroom send ID`."
)


@dataclass(frozen=True)
class Proof:
    """What a person is shown before approving."""

    draft: Draft
    publication: Publication
    version: int
    letter: Letter
    recipients: int
    warnings: list[str]
    repeats: list[str]  # What readers were sent after this draft was begun, and would get again.
    outdated: list[str]  # The title or intro, if it names a story that was dropped.

    @property
    def action(self) -> str:
        """What an approval does, as in "send to 5 recipients"."""
        spec = self.publication.spec
        if not spec.hand_off:
            return " and ".join([f"send to {counted(self.recipients, 'recipient')}", *spec.channels])
        posts = [f"post to {name}" for name in spec.channels]
        return " and ".join([f"make a draft in {SERVICES[spec.hand_off.service].label}", *posts])


def proof_of(settings: Settings, draft: Draft) -> Proof:
    database = open_database(settings)
    publication = open_publication(database, draft.publication)
    run = RunStore(database).read(draft.run_id)
    if run.status != "done":
        raise WrongState(f"The run {run.id} is {run.status}, so there is nothing to send.")

    if as_edition(run.result):
        version = Versions(settings, run.id).read()
        number = version.number
        letter = draft.letter or Letter.of(publication, version.edition)
        warnings = _doubts(version.edition)
        outdated = [getattr(version.edition, part) for part in version.edition.outdated_opening]
    else:
        number = 0
        letter = draft.letter or Letter.of(publication, run.result)
        warnings = []
        outdated = []
    warnings += run.missing
    if letter.may_be_clipped:
        warnings.append("The mail is so long that Gmail may cut it off, and with it the link to unsubscribe.")

    recipients = Subscribers(database, publication.name).count()
    if recipients and publication.spec.hand_off:
        warnings.append(f"Because of the hand-off, Crewroom mails none of its own {counted(recipients, 'subscriber')}.")
        recipients = 0
    repeats = [] if draft.letter else _repeats(database, draft, run.result)
    warnings = [*(f"Readers have had this already: {repeat}" for repeat in repeats), *warnings]
    return Proof(draft, publication, number, letter, recipients, warnings, repeats, outdated)


def _repeats(database: Database, draft: Draft, result: Any) -> list[str]:
    """What other drafts have told readers since this one began. It leaves out only what was sent before."""
    sent = sent_editions(database, draft.publication, approved_after=draft.created)
    results = [RunStore(database).latest_result(other.run_id) for other in sent]
    edition = as_edition(result)
    if not edition:
        return ["the whole edition"] if result in results else []
    others = filter(None, map(as_edition, results))
    links = {source.url for other in others for story in other.stories for source in story.sources}
    return [story.headline for story in edition.stories if any(source.url in links for source in story.sources)]


def _doubts(edition: Edition) -> list[str]:
    texts = [getattr(edition, part) for part in edition.flagged_opening]
    texts += [story.headline for story in edition.stories if story.has_doubtful_headline]
    texts += [sentence.text for sentence in edition.sentences if sentence.verdict == "doubtful"]
    return [f"Doubtful: {text}" for text in texts]


def warning_on_automatic_approval(settings: Settings, publication: Publication) -> str | None:
    is_mailed_unattended = publication.spec.approval == "automatic" and publication.spec.sender
    if is_mailed_unattended and not (settings.public_url or publication.spec.hand_off):
        return f"The drafts of {publication.name} will wait. {NO_LINK_TO_UNSUBSCRIBE}"
    return None


def send_test(settings: Settings, proof: Proof, to: str) -> None:
    try:
        address = bare_address(to)
    except ValueError as error:
        raise InputError(f"{error}.") from None
    letter = proof.letter.model_copy(update={"subject": f"[Test] {proof.letter.subject}"})
    with Mailer(settings) as mailer:
        reply = mailer.send(letter.sender_address, address, letter.message(address))
    if not reply.is_ok:
        raise MailError(f"The mail server refused the message to {address}: {reply}")


def check_unattended(settings: Settings, proof: Proof) -> None:
    """Raise the reason why this cannot go out unless a person is asked."""
    if proof.recipients and not settings.public_url:
        raise WrongState(NO_LINK_TO_UNSUBSCRIBE)
    if proof.outdated:
        raise WrongState(f"“{proof.outdated[0]}” names a story that was dropped. Change or keep it at the desk.")


def approve(settings: Settings, proof: Proof, is_sent_elsewhere: bool = False, may_repeat: bool = False) -> None:
    """Freeze the letter and the recipients. A second approval changes nothing."""
    if proof.repeats and not (may_repeat or is_sent_elsewhere):
        raise WrongState(
            f"Readers have had this already: {'; '.join(proof.repeats)}. Drop that at the desk, or discard the draft. "
            "`crewroom send` takes --discard, and --allow-repeats."
        )
    if not is_sent_elsewhere:
        _check_it_can_be_sent(settings, proof)

    run_id = proof.draft.run_id
    state = "marked as sent" if is_sent_elsewhere else "sending"
    unapproved = update(drafts).where(drafts.c.run_id == run_id, drafts.c.letter.is_(None))
    with open_database(settings).writing() as connection:
        RunStore.lock(connection, run_id)
        if connection.scalar(select(drafts.c.state).where(drafts.c.run_id == run_id)) == "discarded":
            raise WrongState("The draft was discarded, so nothing was sent.")
        approval = unapproved.values(letter=proof.letter.model_dump(), state=state, note="", approved=time.time())
        if not connection.execute(approval).rowcount:
            return
        latest = connection.scalar(select(func.max(versions.c.number)).where(versions.c.run_id == run_id)) or 0
        if latest != proof.version:
            raise WrongState("The edition was changed after you saw it, so nothing was sent. Read it again.")
        if not is_sent_elsewhere:
            _add_deliveries(connection, run_id, proof.publication)


def _check_it_can_be_sent(settings: Settings, proof: Proof) -> None:
    """Check the recipients and the mail server first, so that a wrong password leaves the draft as it was."""
    spec = proof.publication.spec
    if spec.paused:
        raise WrongState(f"{spec.title} is paused. Resume it first.")
    if spec.hand_off:
        _check_the_key(Account(settings, spec.hand_off))
    elif not proof.recipients and not spec.channels:
        raise InputError(f"{spec.title} has no subscribers and no channels.")
    for name in spec.channels:
        if not settings.variable(name):
            raise InputError(f"The channel {name} has no URL. Set it in .env or the environment.")
    if proof.recipients and proof.letter.sender_address:
        with Mailer(settings):
            pass


def _check_the_key(account: Account) -> None:
    try:
        account.check()
    except HandOffError as error:
        if error.status in (401, 403):  # Any other failure may pass, and the hand-off is tried again.
            raise InputError(str(error)) from None


def _add_deliveries(connection: Connection, run_id: str, publication: Publication) -> None:
    """Add a waiting delivery for each channel, and for the hand-off or else each subscriber."""
    waiting = {"run_id": run_id, "state": "waiting", "detail": "", "tries": 0, "not_before": 0}
    is_reader = (subscribers.c.publication == publication.name) & (subscribers.c.status == "subscribed")
    for_readers = select(*map(literal, waiting.values()), subscribers.c.address).where(is_reader)
    if publication.spec.hand_off:
        connection.execute(insert(deliveries).values(**waiting, address=SERVICE))
    else:
        connection.execute(insert(deliveries).from_select([*waiting, "address"], for_readers))

    for name in dict.fromkeys(publication.spec.channels):
        connection.execute(insert(deliveries).values(**waiting, address=CHANNEL + name))
