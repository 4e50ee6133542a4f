"""Checks that the workspace, the model, the search services and the MCP servers work."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from crewroom.crewfile.loading import Crew, load_crew
from crewroom.crewfile.profiles import IMAGE_SUFFIXES, Profile, avatar_image, load_profile, profile_files
from crewroom.errors import CrewroomError, InputError
from crewroom.models.budget import Budget
from crewroom.models.choice import choose_model
from crewroom.models.usage import Usage
from crewroom.news.edition.render import check_templates
from crewroom.news.search.services import SERVICES, Query, ask, default_services
from crewroom.publish.publications import load_publication, publication_files
from crewroom.publish.smtp import Mailer
from crewroom.settings import Settings, load_settings
from crewroom.store.database import open_database
from crewroom.text import counted
from crewroom.toolkit import mcp_servers
from crewroom.toolkit.toolbox import scan_tools
from crewroom.web import Web
from crewroom.workspace import crew_files, find_workspace


@dataclass(frozen=True)
class Finding:
    subject: str
    is_sound: bool
    detail: str


def examine(settings: Settings) -> Iterator[Finding]:
    """It costs one very short model call, and one search of each service."""

    def finding(subject: str, check: Callable[[], str]) -> Finding:
        try:
            return Finding(subject, True, settings.redact(check()))
        except CrewroomError as error:
            return Finding(subject, False, settings.redact(str(error)))

    yield finding("Workspace", lambda: str(find_workspace()))
    yield finding("Database", lambda: str(open_database(settings).url.database))
    yield finding("Crews and tools", check_workspace)
    yield finding("Model", partial(_check_model, settings))
    for name in default_services(settings)[0]:
        yield finding(f"Search: {SERVICES[name].label}", partial(_check_search, name, settings))
    if settings.smtp_url:
        yield finding("Mail server", partial(_check_mail, settings))
    if (servers := finding("MCP servers", lambda: ", ".join(mcp_servers.configured()))).is_sound:
        for name in mcp_servers.configured():
            yield finding(f"MCP server {name}", partial(_check_server, name, settings))
    else:
        yield servers


def check_workspace() -> str:
    """A summary after any warnings. An InputError has every fault."""
    toolbox, names = scan_tools(), crew_files()
    faults, warnings = list(toolbox.broken), list[str]()
    kinds: list[tuple[Callable[[str], object], Iterable[str]]] = [
        (load_crew, names),
        (load_profile, profile_files()),
        (load_publication, publication_files()),
        (lambda _: load_settings(), ["settings"]),
        (lambda _: mcp_servers.configured(), ["MCP servers"]),
        (lambda _: check_templates(), ["templates"]),
    ]
    for load, name in ((load, name) for load, listed in kinds for name in listed):
        try:
            loaded = load(name)
        except InputError as error:
            faults.append(str(error))
        else:
            warnings += [*getattr(loaded, "warnings", ()), *_missing_avatars(name, loaded)]
    if faults:
        raise InputError("\n".join(dict.fromkeys(faults + warnings)))
    counts = counted(len(names), "crew"), counted(len(profile_files()), "agent"), counted(len(toolbox.listed), "tool")
    return "\n".join([*warnings, "No faults in {}, {} and {}.".format(*counts)])


def _missing_avatars(name: str, loaded: object) -> list[str]:
    agents = [*loaded.spec.agents.values()] if isinstance(loaded, Crew) else []
    avatars = [agent.avatar for agent in ([loaded.spec] if isinstance(loaded, Profile) else agents)]
    missing = [avatar for avatar in avatars if avatar.lower().endswith(IMAGE_SUFFIXES) and not avatar_image(avatar)]
    return [f"{name}: there is no readable image {avatar} in config/agents/, so 🤖 stands in." for avatar in missing]


def _check_model(settings: Settings) -> str:
    from crewroom.models.local.weights import weights_path

    model = choose_model(settings)
    if model.provider == "none":
        return "none, so stories are excerpts"
    if model.provider == "embedded" and not weights_path(model.name).is_file():
        return f"{model}, which the first run will download"
    from crewroom.models.client import ModelClient
    from crewroom.models.providers import Request

    client = ModelClient(model, settings, Budget(settings, Usage()))
    client.prepare(lambda *_: None)
    answer = client.ask(Request([{"role": "user", "content": "Reply with the one word: ready"}]), lambda _: None)
    if not answer.content:
        raise InputError(f"{model} was reached, but {answer.error}.")
    return f"{model} answered"


def _check_mail(settings: Settings) -> str:
    with Mailer(settings):
        return "it accepted the connection"


def _check_search(name: str, settings: Settings) -> str:
    return counted(len(asyncio.run(ask(SERVICES[name], Query("science", 3, None, Web(settings), settings)))), "result")


def _check_server(name: str, settings: Settings) -> str:
    with ExitStack() as connections:
        return ", ".join(tool.name for tool in mcp_servers.connect(name, "", settings, connections))
