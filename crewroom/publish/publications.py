"""The files in config/publications/."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from filelock import FileLock
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    ValidationError,
    model_validator,
)

from crewroom.crewfile.editing import EditableYaml
from crewroom.crewfile.placeholders import names_in
from crewroom.crewfile.spec import SecretName
from crewroom.crewfile.validation import shape_problems
from crewroom.crewfile.yamlfile import parsed, with_key
from crewroom.errors import InputError, not_found, unknown
from crewroom.look import Look
from crewroom.news.model import Line
from crewroom.publish.addresses import parse_address
from crewroom.schedule import Schedule
from crewroom.settings import load_settings
from crewroom.workspace import crew_files, find_workspace, read_text, workspace_files, write_atomically

_SUBJECT_PARTS = ("title", "publication", "date")


def _valid_address(text: str) -> str:
    if text:
        parse_address(text)
    return text


def _valid_subject(pattern: str) -> str:
    for name in names_in(pattern):
        if name not in _SUBJECT_PARTS:
            raise ValueError(unknown("placeholder", name, _SUBJECT_PARTS).rstrip("."))
    return pattern


def _valid_crew(name: str) -> str:
    if name not in crew_files():
        raise ValueError(unknown("crew", name, crew_files()).rstrip("."))
    return name


Address = Annotated[Line, AfterValidator(_valid_address)]


class HandOff(BaseModel):
    """The service that has the readers, and gets each edition as a draft."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    service: Annotated[
        Literal["buttondown", "ghost", "listmonk", "mailchimp"], BeforeValidator(lambda name: str(name).lower())
    ]
    list: str = ""

    @model_validator(mode="after")
    def _has_its_list(self) -> "HandOff":
        if self.service == "listmonk" and not re.fullmatch("[0-9]+", self.list):
            raise ValueError("listmonk needs 'list', with the list's number")
        if self.service == "mailchimp" and not re.fullmatch(r"[\w-]+", self.list, re.ASCII):
            raise ValueError("Mailchimp needs 'list', with the audience's ID")
        if self.list and self.service in ("buttondown", "ghost"):
            raise ValueError(f"with {self.service} you choose the readers there, so remove 'list'")
        return self


class PublicationSpec(BaseModel):
    """The keys of a publication file."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    title: Annotated[Line, StringConstraints(min_length=1, max_length=200)]
    description: Annotated[Line, StringConstraints(max_length=500)] = ""
    crew: Annotated[str, AfterValidator(_valid_crew)] = "newsletter"
    inputs: dict[str, JsonValue] = {}
    sender: Address = ""
    postal_address: Line = ""
    owner: Address = ""
    reply_to: Address = ""
    subject: Annotated[Line, AfterValidator(_valid_subject)] = "{publication}: {title}"
    schedule: Schedule | None = None
    approval: Literal["required", "automatic"] = "required"
    min_stories: int | None = Field(default=None, ge=1)
    max_per_hour: int | None = Field(default=None, ge=1, le=10_000_000)
    max_per_day: int | None = Field(default=None, ge=1, le=10_000_000)
    paused: bool = False
    channels: list[SecretName] = []
    archive: bool = False
    signup: bool = False
    look: Look = Look()
    hand_off: HandOff | None = None

    @model_validator(mode="after")
    def _has_one_list(self) -> "PublicationSpec":
        if self.hand_off and self.signup:
            raise ValueError("with a hand-off, readers sign up at that service, so switch the sign-up form off")
        return self


@dataclass(frozen=True)
class Publication:
    """A publication file: its name, its text, and what that says."""

    name: str
    text: str
    spec: PublicationSpec

    @property
    def schedule(self) -> Schedule | None:
        """The one that is in force."""
        return None if self.spec.paused else self.spec.schedule

    def inherited_look(self) -> Look:
        """The workspace's look. If that has no masthead, the publication's title is it."""
        look = load_settings().look
        return look.model_copy(update={"masthead": look.masthead or self.spec.title})

    def look(self) -> Look:
        return self.inherited_look().overridden_by(self.spec.look)

    def local(self, moment: datetime) -> datetime:
        """The moment in the schedule's time zone, or else in this machine's."""
        zone = ZoneInfo(self.spec.schedule.timezone) if self.spec.schedule else None
        return moment.astimezone(zone)


def publication_files() -> dict[str, Path]:
    return workspace_files("config/publications", ".yaml", ".yml")


def load_publication(name: str) -> Publication:
    paths = publication_files()
    if name not in paths:
        raise not_found("publication", name, paths)
    return _parse(name, read_text(paths[name]), str(paths[name]))


def publications_of_crew(crew: str) -> list[Publication]:
    found = []
    for name in publication_files():
        with suppress(InputError):  # A broken one makes no editions.
            found.append(load_publication(name))
    return [publication for publication in found if publication.spec.crew == crew]


def save_publication(name: str, as_opened: str, changes: dict[str, Any]) -> Publication:
    """Change keys of the file, if its text is still `as_opened`. None removes a key, and comments stay."""
    edited = EditableYaml(as_opened)
    for key, value in changes.items():
        edited.set((key,), value)
    publication = _parse(name, edited.text, name, is_from_a_form=True)
    _write(publication, as_opened)
    return publication


def _write(publication: Publication, as_opened: str) -> None:
    folder = find_workspace() / "config/publications"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            path = publication_files().get(publication.name, folder / f"{publication.name}.yaml")
            on_disk = read_text(path) if path.exists() else ""
            if on_disk != as_opened:
                raise InputError(f"{path} was changed meanwhile. Reload the page, and make your changes again.")
            write_atomically(path, publication.text)
    except OSError as error:
        raise InputError(f"The publication cannot be saved in {folder}: {error.strerror}.") from None


def _parse(name: str, text: str, label: str, is_from_a_form: bool = False) -> Publication:
    file = parsed(text, label)
    given = file.data
    if isinstance(given, dict):
        given = {key: value for key, value in given.items() if value is not None}  # An empty key takes its default.
    try:
        return Publication(name, text, PublicationSpec.model_validate(given))
    except ValidationError as error:
        locate = with_key if is_from_a_form else file.locate  # In a form, lines mean nothing.
        problems = [locate(*fault) for fault in shape_problems(error, PublicationSpec)]
        raise InputError("\n".join(problems)) from None
