"""Settings: the environment, then the workspace's .env, then its config/crewroom.toml."""

import re
import tomllib
from contextlib import suppress
from functools import cached_property
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast
from urllib.parse import unquote, urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from crewroom.environment import own_environment, read_dotenv, write_dotenv
from crewroom.errors import InputError, unknown
from crewroom.workspace import default_home, find_workspace, read_text

Data = TypeVar("Data")
_SEARCH_SERVICES = ("serper", "tavily", "brave", "searxng", "gdelt", "hackernews", "bing")
_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)
_URL_LOGIN = re.compile(r"(?<=://)[^/\s:]*:[^/\s]*@")
_SHORTEST_SECRET = 8  # Shorter values are placeholders, and would blank out ordinary words.


def _split(value: Any) -> Any:
    return re.findall(r"[^,;\s]+", value.lower()) if isinstance(value, str) else value


def _service(name: str) -> str:
    if name.lower() not in _SEARCH_SERVICES:
        raise ValueError(unknown("search service", name, _SEARCH_SERVICES))
    return name.lower()


def _web_address(value: str) -> str:
    parts = urlsplit(value)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("must be an address that starts with http:// or https://")
    return value.rstrip("/")


def _fit_for_a_header(value: str) -> str:
    if not re.fullmatch(r"[\w.:/\[\]%~-]{1,200}", value, re.ASCII):
        raise ValueError("must be a plain ASCII address, such as https://news.example.org")
    return value


def _mail_server(value: str) -> str:
    with suppress(ValueError):  # Its text could hold part of the password.
        parts = urlsplit(value)
        if (
            parts.scheme in ("smtps", "smtp+starttls", "smtp")
            and parts.hostname
            and parts.port != 0
            and len(parts.path) < 2
        ):
            return value
    raise ValueError(
        "must be smtps://, smtp+starttls:// or smtp://, then user:password@host:port, with / ? # as %2F %3F %23"
    )


def _postgresql(value: str) -> str:
    scheme, _, rest = value.partition("://")
    if scheme.partition("+")[0] not in ("postgresql", "postgres"):
        raise ValueError("must be of the form postgresql://user:password@host/database")
    return f"postgresql+psycopg://{rest}"


def _host_or_network(value: str) -> str:
    if not re.fullmatch(r"[\w.-]+", value):
        try:
            ip_network(value, strict=False)
        except ValueError:
            raise ValueError(f"'{value}' is neither a host name nor a network such as 10.0.0.0/8") from None
    return value.lower()


Url = Annotated[str, AfterValidator(_web_address)]


class Settings(BaseModel):
    """Each field is CREWROOM_<NAME> in the environment and .env, and <name> in crewroom.toml."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    model: str | None = None
    model_url: Url | None = None
    model_timeout: float | None = Field(None, gt=0, le=86_400)
    context_tokens: int | None = Field(None, ge=500)
    max_tokens: int | None = Field(None, gt=0)
    max_cost: float | None = Field(None, gt=0, allow_inf_nan=False)
    runs_at_once: int = Field(4, ge=1, le=200)
    database_url: Annotated[str, AfterValidator(_postgresql)] | None = Field(None, repr=False)
    search: Annotated[list[Annotated[str, AfterValidator(_service)]], BeforeValidator(_split)] = []
    serper_url: Url = "https://google.serper.dev"
    tavily_url: Url = "https://api.tavily.com"
    brave_url: Url = "https://api.search.brave.com"
    searxng_url: Url | None = None
    gdelt_url: Url = "https://api.gdeltproject.org"
    hackernews_url: Url = "https://hn.algolia.com"
    bing_url: Url = "https://www.bing.com"
    wikipedia_url: Url = "https://en.wikipedia.org"
    kraken_url: Url = "https://api.kraken.com"
    coinbase_url: Url = "https://api.exchange.coinbase.com"
    mastodon_url: Url = "https://mastodon.social"
    smtp_url: Annotated[str, AfterValidator(_mail_server)] | None = Field(None, repr=False)
    public_url: Annotated[Url, AfterValidator(_fit_for_a_header)] | None = None
    mail_rate: float = Field(10, ge=0.01, allow_inf_nan=False)
    tool_timeout: float = Field(60, gt=0, le=86_400)
    web_timeout: float = Field(15, gt=0, le=600)
    allow_hosts: Annotated[list[Annotated[str, AfterValidator(_host_or_network)]], BeforeValidator(_split)] = []
    home: Annotated[Path, AfterValidator(Path.expanduser)] = Field(default_factory=default_home)

    _environment: dict[str, str] = {}

    def variable(self, name: str) -> str | None:
        """A key or other variable that is not Crewroom's own, from the environment or .env."""
        return self._environment.get(name)

    def redact(self, data: Data) -> Data:
        """Text or JSON data without keys and logins. Services echo them, so all that a run stores passes here."""
        redacted: Any = data
        if isinstance(data, dict):
            redacted = {self.redact(name): self.redact(value) for name, value in data.items()}
        elif isinstance(data, list | tuple):
            redacted = [self.redact(value) for value in data]
        elif isinstance(data, str):
            for secret in self._secrets:
                redacted = redacted.replace(secret, "[secret]")
            redacted = _URL_LOGIN.sub("[secret]@", redacted)
        return cast(Data, redacted)

    @cached_property
    def _secrets(self) -> list[str]:
        keys = [value for name, value in self._environment.items() if _SECRET_NAME.search(name)]
        keys.append(unquote(urlsplit(self.smtp_url or "").password or ""))
        return [key for key in keys if len(key) >= _SHORTEST_SECRET]


def load_settings() -> Settings:
    workspace = find_workspace()
    found = _read_toml(workspace / "config" / "crewroom.toml")
    variables = read_dotenv()
    variables |= {name: (value.strip(), name) for name, value in own_environment().items()}
    for field in Settings.model_fields:
        if (name := f"CREWROOM_{field.upper()}") in variables:
            found[field] = variables[name]
    settings = _validated(found)
    settings._environment = {name: value for name, (value, _) in variables.items()}
    return settings


def save_key(name: str, key: str) -> None:
    if not re.fullmatch(r"[\w.:/+=-]{8,500}", key, re.ASCII):
        raise InputError("That does not look like an API key. Paste the key alone, with no spaces or quotes.")
    save_variables({name: key})


def save_variables(values: dict[str, str]) -> None:
    """Into the workspace's .env, once they are seen to be sound. An empty value removes the variable."""
    for name, value in values.items():
        field = name.removeprefix("CREWROOM_").lower()
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) or not value.isprintable() or "\\" in value:
            raise InputError(f"{name[:60]}: that cannot be kept in .env. Set it in the environment.")
        if value and name.startswith("CREWROOM_") and field in Settings.model_fields:
            _validated({field: (value, name)})
    write_dotenv(values)


def _validated(found: dict[str, tuple[Any, str]]) -> Settings:
    try:
        return Settings.model_validate({field: value for field, (value, _) in found.items()})
    except ValidationError as error:
        fault = error.errors()[0]
        origin = found[str(fault["loc"][0])][1]
        problem = fault["msg"].removeprefix("Value error, ").rstrip(".")
        raise InputError(f"{origin}: {problem}{'' if problem.endswith('?') else '.'}") from None


def _read_toml(path: Path) -> dict[str, tuple[Any, str]]:
    """Each setting's value, and where it was set."""
    text = read_text(path) if path.is_file() else ""
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f'{path}: {error}. Write each setting as name = "value".') from None
    settings = {}
    for key, value in table.items():
        match = re.search(rf"^[ \t\[\"']*{re.escape(key)}\b", text, re.MULTILINE)
        line = text.count("\n", 0, match.start() if match else 0) + 1
        place, name = f"{path}, line {line}", key.lower().removeprefix("crewroom_")
        if _SECRET_NAME.search(name) or _URL_LOGIN.search(str(value)) or "password=" in str(value):
            raise InputError(f"{place}: '{key}' is a secret. Move it to .env or the environment.")
        if name not in Settings.model_fields:
            raise InputError(f"{place}: {unknown('setting', key, Settings.model_fields)}")
        settings[name] = (value, f"{place}: {key}")
    return settings
