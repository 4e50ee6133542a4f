"""Checks that the workspace, the model, the search services, the mail server and the MCP servers work."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from crewroom.crewfile.inputs import resolve_inputs
from crewroom.crewfile.loading import Crew, load_crew
from crewroom.crewfile.profiles import IMAGE_SUFFIXES, avatar_image, load_profile, profile_files
from crewroom.crewfile.spec import AgentSpec, Approval
from crewroom.errors import CrewroomError, InputError
from crewroom.models.choice import choose_model
from crewroom.models.local.weights import weights_path
from crewroom.models.usage import Budget, Usage
from crewroom.news.edition.render import check_templates
from crewroom.news.sources.services import SERVICES, Query, ask, default_services
from crewroom.publish.approval import warning_on_automatic_approval
from crewroom.publish.hand_off import Account
from crewroom.publish.publications import HandOff, load_publication, publication_files
from crewroom.publish.smtp import Mailer
from crewroom.settings import Settings, load_settings
from crewroom.store.database import open_database
from crewroom.text import counted
from crewroom.toolkit import mcp_servers
from crewroom.toolkit.toolbox import scan_tools
from crewroom.web import Web
from crewroom.workspace import crew_files, find_workspace


@dataclass(frozen=True)
class CheckResult:
    """How one check went."""

    subject: str
    passed: bool
    detail: str


def run_checks(settings: Settings) -> Iterator[CheckResult]:
    """Check each part in turn. It costs one very short model call, and one search of each service."""

    def run(subject: str, check: Callable[[], str]) -> CheckResult:
        try:
            return CheckResult(subject, passed=True, detail=settings.redact(check()))
        except CrewroomError as error:
            return CheckResult(subject, passed=False, detail=settings.redact(str(error)))

    yield run("Workspace", lambda: str(find_workspace()))
    yield run("Database", lambda: str(open_database(settings).url.database))
    yield run("Crews and tools", check_workspace)
    yield run("Model", partial(_check_model, settings))
    first_choices = default_services(settings)[0]
    for name in first_choices:
        yield run(f"Search: {SERVICES[name].label}", partial(_check_search, name, settings))
    if settings.smtp_url:
        yield run("Mail server", partial(_check_mail, settings))

    for hand_off in _hand_offs():
        account = Account(settings, hand_off)
        yield run(account.service.label, account.check)

    mcp_file = run("MCP servers", lambda: ", ".join(mcp_servers.configured()))
    if not mcp_file.passed:
        yield mcp_file
        return
    for name in mcp_servers.configured():
        yield run(f"MCP server {name}", partial(_check_mcp_server, name, settings))


def check_workspace() -> str:
    """Load every file of the workspace. Return any warnings and a summary, or raise an InputError with every error."""
    toolbox = scan_tools()
    errors = list(toolbox.broken)
    warnings: list[str] = []

    @contextmanager
    def noting_errors() -> Iterator[None]:
        try:
            yield
        except InputError as error:
            errors.append(str(error))

    for name in crew_files():
        with noting_errors():
            crew = load_crew(name)
            warnings += [*crew.warnings, *_missing_avatars(name, crew.spec.agents.values())]
            warnings += check_crew(crew)
    for name in profile_files():
        with noting_errors():
            profile = load_profile(name)
            warnings += [*profile.warnings, *_missing_avatars(name, [profile.spec])]
    for name in publication_files():
        with noting_errors():
            warnings += _check_publication(name)
    for load in (load_settings, mcp_servers.configured, check_templates):
        with noting_errors():
            load()
    if errors:
        raise InputError("\n".join(dict.fromkeys(errors + warnings)))

    crews = counted(len(crew_files()), "crew")
    agents = counted(len(profile_files()), "agent")
    tools = counted(len(toolbox.listed), "tool")
    return "\n".join([*warnings, f"No faults in {crews}, {agents} and {tools}."])


def check_crew(crew: Crew) -> list[str]:
    """Raise what its scheduled run would raise, and warn of each variable that it needs and lacks."""
    triggers = crew.spec.triggers
    try:
        if triggers.schedule:
            resolve_inputs(crew.spec, crew.toolbox, triggers.schedule.inputs, may_read_files=True)
    except InputError as error:
        raise InputError(f"The schedule of {crew.name}: {error}") from None

    approvals = [task.human_input for task in crew.spec.tasks.values() if isinstance(task.human_input, Approval)]
    names = crew.spec.secret_names | {approval.notify for approval in approvals if approval.notify}
    if triggers.webhook:
        names.add(triggers.webhook.secret)
    return [
        f"{crew.name} needs {name}, which is not set." for name in sorted(names) if not load_settings().variable(name)
    ]


def _check_publication(name: str) -> list[str]:
    """Raise what its run would raise, and return any warning."""
    publication = load_publication(name)
    crew = load_crew(publication.spec.crew)
    try:
        resolve_inputs(crew.spec, crew.toolbox, publication.spec.inputs, may_read_files=True)
    except InputError as error:
        raise InputError(f"The publication {name}: {error}") from None
    return list(filter(None, [warning_on_automatic_approval(load_settings(), publication)]))


def _hand_offs() -> list[HandOff]:
    found = []
    for name in publication_files():
        with suppress(InputError):  # That is reported with the workspace.
            found.append(load_publication(name).spec.hand_off)
    return list(dict.fromkeys(filter(None, found)))


def _missing_avatars(name: str, agents: Iterable[AgentSpec]) -> list[str]:
    images = [agent.avatar for agent in agents if agent.avatar.lower().endswith(IMAGE_SUFFIXES)]
    missing = [image for image in images if not avatar_image(image)]
    return [f"{name}: there is no readable image {image} in config/agents/, so 🤖 stands in." for image in missing]


def _check_model(settings: Settings) -> str:
    model = choose_model(settings)
    if model.provider == "none":
        return "none, so stories are excerpts"
    if model.provider == "embedded" and not weights_path(model.name).is_file():
        return f"{model}, which the first run will download"

    from crewroom.models.client import ModelClient  # noqa: PLC0415  CrewAI is slow to import.
    from crewroom.models.providers import Listener, Request  # noqa: PLC0415  CrewAI again.

    client = ModelClient(model, settings, Budget(settings, Usage()))
    client.prepare(lambda *_: None)
    request = Request([{"role": "user", "content": "Reply with the one word: ready"}])
    answer = client.ask(request, Listener())
    if not answer.content:
        raise InputError(f"{model} was reached, but {answer.error}.")
    return f"{model} answered"


def _check_search(name: str, settings: Settings) -> str:
    query = Query("science", 3, None, Web(settings), settings)
    hits = asyncio.run(ask(SERVICES[name], query))
    return counted(len(hits), "result")


def _check_mail(settings: Settings) -> str:
    with Mailer(settings):
        return "it accepted the connection"


def _check_mcp_server(name: str, settings: Settings) -> str:
    with ExitStack() as connections:
        tools = mcp_servers.connect(name, "", settings, connections)
        return ", ".join(tool.name for tool in tools)
