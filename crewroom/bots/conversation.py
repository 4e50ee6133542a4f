"""What a bot does with a mention or a click, on any service. Runs are executed in this process.

The ids of a run and of a talk come from their thread in the chat, so nothing else is kept, and both outlast a restart.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from crewroom.accounts import Accounts, User
from crewroom.channels import without_markup
from crewroom.crewfile.loading import Crew, load_listed_crew, sound_crews
from crewroom.crewfile.profiles import profile_files
from crewroom.engine.events import Message
from crewroom.error_log import log_unexpected
from crewroom.errors import CrewroomError, InputError, NotAllowed, NotFound
from crewroom.runs.approvals import answer_run
from crewroom.runs.control import create_run, id_for, resume_run
from crewroom.runs.execution import see_through
from crewroom.runs.record import StoredRun
from crewroom.runs.store import RunStore
from crewroom.runs.threads import Threads
from crewroom.settings import Settings
from crewroom.store.database import open_database
from crewroom.workspace import crew_files

Buttons = dict[str, str]  # Each label, and what a click sends back.

_MESSAGE_LENGTH = 1900  # Discord takes 2,000 characters.


@dataclass
class Conversation:
    """One person in one thread of a service. `post` adds a message to that thread."""

    settings: Settings
    service: str
    channel: str
    thread: str
    person: str
    post: Callable[[str, Buttons], None]

    def __post_init__(self) -> None:
        self._database = open_database(self.settings)
        self._store = RunStore(self._database)
        self._run_id = id_for(self.service, self.channel, self.thread)

    def hear(self, text: str) -> None:
        """Act on a mention: "CREW TEXT name=value", "AGENT TEXT", or a reply in a thread that has either."""
        with self._telling_errors():
            user = self._user()
            name, _, rest = " ".join(text.strip().split(maxsplit=1)).partition(" ")
            name = name.lower().rstrip(":,")
            threads = Threads(self.settings, user)
            talk_id = id_for(self._run_id, user.id)
            with suppress(NotFound):
                self._follow(threads.say(threads.read(talk_id), text).run_id)
                return
            with suppress(NotFound):
                self._go_on(self._store.read(self._run_id), text, user)
                return

            if name in crew_files():
                crew = load_listed_crew(name)
                self._follow(
                    create_run(self.settings, crew, _inputs(crew, rest), user=user, run_id=self._run_id).run_id
                )
            elif name in profile_files():
                self._follow(threads.say(threads.start(name, thread_id=talk_id), rest).run_id)
            else:
                self._say(_help())

    def click(self, value: str) -> None:
        """Act on one of the buttons under a draft."""
        with self._telling_errors():
            decision, number = value.split()
            user = self._user()
            run = self._store.read(self._run_id)
            if decision == "retry":
                run.require_owner(user)
                if run.status == "failed":
                    self._follow(resume_run(self.settings, run).run_id, after=len(run.events))
                return
            answer_run(self.settings, run, reject=decision == "reject", user=user, number=int(number))
            if decision == "approve":
                self._say(f"Approved by {user.name}.")
            self._follow(run.id, after=len(run.events))

    def _go_on(self, run: StoredRun, text: str, user: User) -> None:
        if run.status == "waiting" and text.strip():
            answer_run(self.settings, run, text, user=user)
        elif run.is_active:
            self._say("The crew is still at work.")
        else:
            self._ending(run)
            return
        self._follow(run.id, after=len(run.events))

    def _follow(self, run_id: str, after: int = 0) -> None:
        for latest in see_through(self._database, run_id, after):
            for event in latest.events:
                if isinstance(event, Message) and not (event.skipped and not event.skipped.is_needed):
                    self._say(f"{event.agent}:\n{event.text}")
        run = self._store.read(run_id)
        if not (run.thread and run.status == "done"):
            self._ending(run)

    def _ending(self, run: StoredRun) -> None:
        if run.pending:
            buttons = {"Approve": f"approve {run.pending.number}", "Reject": f"reject {run.pending.number}"}
            self.post("This draft waits for approval. To have it changed, mention me here and say how.", buttons)
        elif run.status == "done":
            self._say(" ".join([f"The run {run.id} is done.", *run.missing, "For another, mention me in the channel."]))
        else:
            self._say(run.error or "The run was stopped.")
            if run.status == "failed" and not run.thread:
                self.post("What was done is kept.", {"Retry": "retry 0"})

    def _user(self) -> User:
        """The person's account, if the list gives one as ID=NAME. Anyone else is a member who has only this chat."""
        allowed = dict(entry.partition("=")[::2] for entry in self.settings.bot_allow)
        if account := allowed.get(self.person.lower()):
            return Accounts(self._database).named(account)
        if allowed.keys().isdisjoint([self.person.lower(), self.channel.lower()]):
            raise NotAllowed(f"I work only for those in CREWROOM_BOT_ALLOW. You are {self.person}, in {self.channel}.")
        name = f"{self.service}:{self.person}"
        return User(name, name, is_admin=False)

    def _say(self, text: str) -> None:
        for part in re.findall(
            rf"(?s)\S.{{0,{_MESSAGE_LENGTH}}}(?=\n|\Z)|\S.{{0,{_MESSAGE_LENGTH}}}", without_markup(text)
        ):
            self.post(part, {})

    @contextmanager
    def _telling_errors(self) -> Iterator[None]:
        try:
            yield
        except CrewroomError as error:
            self._say(self.settings.redact(str(error)))
        except Exception as error:
            self._say(log_unexpected(error))


def tokens(settings: Settings, *names: str) -> list[str]:
    """The values of these variables. Without them, or a list of whom to work for, a bot does not start."""
    for name in names:
        if not settings.variable(name):
            raise InputError(f"The bot needs {name}. Set it in the environment or in .env.")
    if not settings.bot_allow:
        raise InputError("Set CREWROOM_BOT_ALLOW to the ids of the channels and people that the bot may work for.")
    return [str(settings.variable(name)) for name in names]


def _inputs(crew: Crew, text: str) -> dict[str, Any]:
    """The first input, and after it any others as name=value. A list's name may be repeated."""
    names = list(crew.spec.inputs)
    if not names:
        return {}
    first, *pairs = re.split(rf"(?:^|\s)({'|'.join(names)})=", text)
    inputs: dict[str, Any] = {names[0]: first.strip()} if first.strip() else {}
    for name, typed in zip(pairs[::2], pairs[1::2], strict=True):
        value = typed.strip().strip('"“”')
        inputs[name] = (
            [*inputs.get(name, []), value] if crew.spec.inputs[name].is_a_list and name != names[0] else value
        )
    return inputs


def _help() -> str:
    crews = [f"- {crew.name}: {crew.description}" for crew in sound_crews()]
    agents = f"Or talk to an agent: {', '.join(profile_files())}."
    return "\n".join(["Mention me with a crew's name and its input, as in: newsletter space stories=3", *crews, agents])
