"""The files in config/publications/."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from filelock import FileLock
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, StringConstraints, ValidationError

from crewroom.crewfile.editing import EditableYaml
from crewroom.crewfile.placeholders import names_in
from crewroom.crewfile.validation import shape_faults
from crewroom.crewfile.yamlfile import YamlFile
from crewroom.errors import InputError, not_found, unknown
from crewroom.news.articles import Line
from crewroom.publish.addresses import parse_address
from crewroom.publish.schedule import Schedule
from crewroom.workspace import crew_files, find_workspace, read_text, workspace_files, write_atomically

_SUBJECT_PARTS = ("title", "publication", "date")


def _address(text: str) -> str:
    return text and parse_address(text)[1] and text


def _subject(pattern: str) -> str:
    for name in set(names_in(pattern)) - set(_SUBJECT_PARTS):
        raise ValueError(unknown("placeholder", name, _SUBJECT_PARTS).rstrip("."))
    return pattern


def _crew(name: str) -> str:
    if name not in crew_files():
        raise ValueError(unknown("crew", name, crew_files()).rstrip("."))
    return name


def _variable(name: str) -> str:
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
        raise ValueError("a channel's URL is a secret. Put it in .env, and name its variable here, such as SLACK_URL")
    return name


Address = Annotated[Line, AfterValidator(_address)]


class PublicationSpec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    title: Annotated[Line, StringConstraints(min_length=1, max_length=200)]
    crew: Annotated[str, AfterValidator(_crew)] = "newsletter"
    inputs: dict[str, JsonValue] = {}
    sender: Address = ""
    postal_address: Line = ""
    owner: Address = ""
    reply_to: Address = ""
    subject: Annotated[Line, AfterValidator(_subject)] = "{publication}: {title}"
    schedule: Schedule | None = None
    approval: Literal["required", "automatic"] = "required"
    min_stories: int | None = Field(default=None, ge=1)
    channels: list[Annotated[str, AfterValidator(_variable)]] = []
    archive: bool = False
    signup: bool = False


@dataclass(frozen=True)
class Publication:
    name: str
    text: str
    spec: PublicationSpec

    def local(self, moment: datetime) -> datetime:
        """In its schedule's time zone, or else this machine's."""
        return moment.astimezone(ZoneInfo(self.spec.schedule.timezone) if self.spec.schedule else None)


def publication_files() -> dict[str, Path]:
    return workspace_files("config/publications", ".yaml", ".yml")


def load_publication(name: str) -> Publication:
    if not (path := publication_files().get(name)):
        raise not_found("publication", name, publication_files())
    return _parsed(name, read_text(path), str(path))


def create_publication(title: str, crew: str, inputs: dict[str, Any]) -> Publication:
    stem = "-".join(re.findall("[a-z0-9]+", title.lower()))[:40] or "publication"
    name = next(name for name in (stem, *(f"{stem}-{n}" for n in range(2, 999))) if name not in publication_files())
    return save_publication(name, "", {"title": title, "crew": crew, "inputs": inputs})


def save_publication(name: str, as_opened: str, changes: dict[str, Any]) -> Publication:
    """None removes a key. Comments stay."""
    draft, folder = EditableYaml(as_opened), find_workspace() / "config/publications"
    for key, value in changes.items():
        draft.set((key,), value)
    try:
        publication = _parsed(name, draft.text, "")
    except InputError as error:  # It came from a form, where lines mean nothing.
        raise InputError(re.sub(r"(?m)^, line \d+: ", "", str(error))) from None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            path = publication_files().get(name, folder / f"{name}.yaml")
            if (read_text(path) if path.exists() else "") != as_opened:
                raise InputError(f"{path} was changed meanwhile. Reload the page, and make your changes again.")
            write_atomically(path, draft.text)
    except OSError as error:
        raise InputError(f"The publication cannot be saved in {folder}: {error.strerror}.") from None
    return publication


def _parsed(name: str, text: str, label: str) -> Publication:
    file = YamlFile(text, label)
    given = {key: value for key, value in file.data.items() if value is not None} if isinstance(file.data, dict) else 0
    try:
        return Publication(name, text, PublicationSpec.model_validate(given))
    except ValidationError as error:
        raise InputError("\n".join(file.fault(*fault) for fault in shape_faults(error, PublicationSpec))) from None
