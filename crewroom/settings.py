"""Settings: the environment, then the workspace's .env, then its config/crewroom.toml."""

import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationError

from crewroom.environment import MARK, SECRET_NAME, URL_LOGIN, find_secrets, own_environment, read_dotenv, write_dotenv
from crewroom.errors import InputError, unknown
from crewroom.look import Look
from crewroom.text import in_each_text
from crewroom.workspace import default_home, find_workspace, read_text

Data = TypeVar("Data")
_Found = dict[str, tuple[Any, str]]  # Each setting's value, and where it was set.
_SEARCH_SERVICES = ("serper", "tavily", "brave", "searxng", "gdelt", "hackernews", "bing")
ADDRESS_FILE = "server_address"  # In the data folder.
_USUAL_ADDRESS = "http://127.0.0.1:8501"
_SMTP_SCHEMES = ("smtps", "smtp+starttls", "smtp")


def _split(value: Any) -> Any:
    return re.findall(r"[^,;\s]+", value.lower()) if isinstance(value, str) else value


def _valid_service(name: str) -> str:
    if name.lower() not in _SEARCH_SERVICES:
        raise ValueError(unknown("search service", name, _SEARCH_SERVICES))
    return name.lower()


def _valid_url(value: str) -> str:
    parts = urlsplit(value)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("must be an address that starts with http:// or https://")
    return value.rstrip("/")


def _valid_in_a_header(value: str) -> str:
    if not re.fullmatch(r"[\w.:/\[\]%~-]{1,200}", value, re.ASCII):
        raise ValueError("must be a plain ASCII address, such as https://news.example.org")
    return value


def _valid_smtp_url(value: str) -> str:
    with suppress(ValueError):  # Its text could hold part of the password.
        parts = urlsplit(value)
        has_path = len(parts.path) > 1  # Then the password has an unescaped slash.
        if parts.scheme in _SMTP_SCHEMES and parts.hostname and parts.port != 0 and not has_path:
            return value
    raise ValueError(
        "must be smtps://, smtp+starttls:// or smtp://, then user:password@host:port, with / ? # as %2F %3F %23"
    )


def _valid_database_url(value: str) -> str:
    scheme, _, rest = value.partition("://")
    if scheme.partition("+")[0] not in ("postgresql", "postgres"):
        raise ValueError("must be of the form postgresql://user:password@host/database")
    return f"postgresql+psycopg://{rest}"


def _valid_host(value: str) -> str:
    if not re.fullmatch(r"[\w.-]+", value):
        try:
            ip_network(value, strict=False)
        except ValueError:
            raise ValueError(f"'{value}' is neither a host name nor a network such as 10.0.0.0/8") from None
    return value.lower()


Url = Annotated[str, AfterValidator(_valid_url)]
Service = Annotated[str, AfterValidator(_valid_service)]
Host = Annotated[str, AfterValidator(_valid_host)]


class Settings(Look):
    """Each field, and each of Look, is CREWROOM_<NAME> in the environment and .env, and <name> in crewroom.toml."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=False, hide_input_in_errors=True)

    model: str | None = None
    model_url: Url | None = None
    model_timeout: float | None = Field(None, gt=0, le=86_400)
    context_tokens: int | None = Field(None, ge=500)
    max_tokens: int | None = Field(None, gt=0)
    max_cost: float | None = Field(None, gt=0, allow_inf_nan=False)
    runs_at_once: int = Field(4, ge=1, le=200)
    database_url: Annotated[str, AfterValidator(_valid_database_url)] | None = Field(None, repr=False)
    search: Annotated[list[Service], BeforeValidator(_split)] = []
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
    buttondown_url: Url = "https://api.buttondown.com"
    ghost_url: Url | None = None
    listmonk_url: Url | None = None
    mailchimp_url: Url | None = None
    discord_url: Url = "https://discord.com"
    slack_url: Url = "https://slack.com"
    bot_allow: Annotated[list[str], BeforeValidator(_split)] = []
    smtp_url: Annotated[str, AfterValidator(_valid_smtp_url)] | None = Field(None, repr=False)
    public_url: Annotated[Url, AfterValidator(_valid_in_a_header)] | None = None
    mail_rate: float = Field(10, ge=0.01, allow_inf_nan=False)
    tool_timeout: float = Field(60, gt=0, le=86_400)
    web_timeout: float = Field(15, gt=0, le=600)
    allow_hosts: Annotated[list[Host], BeforeValidator(_split)] = []
    proxy_dns: bool = False
    home: Annotated[Path, AfterValidator(Path.expanduser)] = Field(default_factory=default_home)

    _variables: dict[str, str] = {}
    _named_secrets: frozenset[str] = frozenset()

    def model_post_init(self, context: Any) -> None:
        """Keep all variables, which `load_settings` gives as the context of validation."""
        self._variables = context or {}

    @property
    def look(self) -> Look:
        """The workspace's look, without the other settings."""
        return Look.model_construct(**{name: getattr(self, name) for name in Look.model_fields})

    def variable(self, name: str) -> str | None:
        """A key or other variable that is not Crewroom's own, from the environment or .env."""
        return self._variables.get(name)

    def redact_result(self, data: Data) -> Data:
        """Text or JSON data without our secrets. Services echo them, so all that a run stores passes here."""
        return cast(Data, in_each_text(data, self._without_secrets))

    def redact(self, data: Data) -> Data:
        """As `redact_result`, and also without the login of any address. For inputs and errors, which may have one."""
        return cast(Data, in_each_text(data, lambda text: URL_LOGIN.sub(f"{MARK}@", self._without_secrets(text))))

    def hide(self, names: Iterable[str]) -> None:
        """From now on, redact these variables too, whatever they are called."""
        self._named_secrets = self._named_secrets.union(names)
        self.__dict__.pop("_secrets", None)

    @property
    def server_address(self) -> str:
        """Where a link to the chat leads."""
        path = self.home / ADDRESS_FILE
        return self.public_url or (path.read_text(encoding="utf-8") if path.exists() else _USUAL_ADDRESS)

    def _without_secrets(self, text: str) -> str:
        for secret, mark in self._secrets.items():
            text = text.replace(secret, mark)
        return text

    @cached_property
    def _secrets(self) -> dict[str, str]:
        return find_secrets(self._variables, self._named_secrets)


def load_settings(unsaved: dict[str, str] | None = None) -> Settings:
    """Read the environment and both files anew. An InputError says where a bad value was set.

    `unsaved` has variables to try out in place of those. An empty one counts as not set.
    """
    found = _read_toml(find_workspace() / "config" / "crewroom.toml")
    variables = read_dotenv()
    for name, value in own_environment().items():
        variables[name] = (value.strip(), name)
    for name, value in (unsaved or {}).items():
        variables[name] = (value, name)
        if not value:
            del variables[name]

    for field in Settings.model_fields:
        name = f"CREWROOM_{field.upper()}"
        if name in variables:
            found[field] = variables[name]
    return _validate(found, _values(variables))


def check_key(key: str) -> None:
    if not re.fullmatch(r"[\w.:/+=-]{8,500}", key, re.ASCII):
        raise InputError("That does not look like an API key. Paste the key alone, with no spaces or quotes.")


def save_key(name: str, key: str) -> None:
    """Write an API key to the workspace's .env, if it looks like one."""
    check_key(key)
    save_variables({name: key})


def save_variables(values: dict[str, str]) -> None:
    """Write variables to the workspace's .env, if all are valid. An empty value removes the variable."""
    for name, value in values.items():
        field = name.removeprefix("CREWROOM_").lower()
        is_plain = value.isprintable() or field in Look.model_fields  # A note may have paragraphs.
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) or not is_plain or "\\" in value:
            raise InputError(f"{name[:60]}: that cannot be kept in .env. Set it in the environment.")
        if value and name.startswith("CREWROOM_") and field in Settings.model_fields:
            _validate({field: (value, name)}, variables={})
    write_dotenv(values)


def _validate(found: _Found, variables: dict[str, str]) -> Settings:
    try:
        return Settings.model_validate(_values(found), context=variables)
    except ValidationError as error:
        first = error.errors()[0]
        _value, origin = found[str(first["loc"][0])]
        problem = first["msg"].removeprefix("Value error, ").rstrip(".")
        if not problem.endswith("?"):
            problem += "."
        raise InputError(f"{origin}: {problem}") from None


def _values(found: _Found) -> dict[str, Any]:
    return {name: value for name, (value, _origin) in found.items()}


def _read_toml(path: Path) -> _Found:
    text = read_text(path) if path.is_file() else ""
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f'{path}: {error}. Write each setting as name = "value".') from None

    found = {}
    for key, value in table.items():
        name = key.lower().removeprefix("crewroom_")
        location = f"{path}, line {_line_of(key, text)}"
        if SECRET_NAME.search(name) or URL_LOGIN.search(str(value)) or "password=" in str(value):
            raise InputError(f"{location}: '{key}' is a secret. Move it to .env or the environment.")
        if name not in Settings.model_fields:
            raise InputError(f"{location}: {unknown('setting', key, Settings.model_fields)}")
        found[name] = (value, f"{location}: {key}")
    return found


def _line_of(key: str, toml: str) -> int:
    match = re.search(rf"^[ \t\[\"']*{re.escape(key)}\b", toml, re.MULTILINE)
    return toml.count("\n", 0, match.start()) + 1 if match else 1
