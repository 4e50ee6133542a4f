"""Which model a run uses. Quick to import, so that a bad setting is refused at once."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from crewroom.errors import InputError, unknown
from crewroom.settings import Settings
from crewroom.workspace import workspace_files


@dataclass(frozen=True)
class Provider:
    """A service that hosts models, with its address and the variables that may hold its key."""

    label: str
    url: str
    url_variable: str  # Where the provider's own client looks for another address.
    key_names: tuple[str, ...] = ()


DEFAULT_MODELS = {"openai": "gpt-6-luna", "anthropic": "claude-haiku-4-5", "gemini": "gemini-3.5-flash-lite"}
PROVIDERS = {
    "openai": Provider("OpenAI", "https://api.openai.com/v1", "OPENAI_BASE_URL", ("OPENAI_API_KEY",)),
    "anthropic": Provider("Anthropic", "https://api.anthropic.com", "ANTHROPIC_BASE_URL", ("ANTHROPIC_API_KEY",)),
    "gemini": Provider(
        "Gemini",
        "https://generativelanguage.googleapis.com",
        "GOOGLE_GEMINI_BASE_URL",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    ),
    "openrouter": Provider(
        "OpenRouter", "https://openrouter.ai/api/v1", "OPENROUTER_BASE_URL", ("OPENROUTER_API_KEY",)
    ),
    "deepseek": Provider("DeepSeek", "https://api.deepseek.com/v1", "DEEPSEEK_BASE_URL", ("DEEPSEEK_API_KEY",)),
    "ollama": Provider("Ollama", "http://localhost:11434/v1", "OLLAMA_HOST"),
}


@dataclass(frozen=True)
class Model:
    """A model, with what it takes to reach it."""

    provider: str  # A key of PROVIDERS, an engine's prefix, "embedded" or "none".
    name: str = ""
    url: str | None = None
    key: str | None = field(default=None, repr=False)
    is_on_a_local_server: bool = False  # Such as LM Studio, which servers.py finds out.
    known_window: int | None = None

    def __str__(self) -> str:
        return f"{self.provider}/{self.name}" if self.name else self.provider

    @property
    def is_local(self) -> bool:
        """Whether it runs on this machine. Such a model is slow and small: it gets short prompts, one at a time."""
        return self.is_on_a_local_server or self.provider in ("embedded", "ollama")

    @property
    def can_judge(self) -> bool:
        """Whether it is fit to choose stories and to check sentences."""
        return self.provider not in ("embedded", "none")

    @property
    def is_engine(self) -> bool:
        return self.provider not in (*PROVIDERS, "embedded", "none")

    def window(self, settings: Settings) -> int:
        """The size of the context window, in tokens. Few servers tell it, so unless it is set this is a safe guess."""
        if known := settings.context_tokens or self.known_window:
            return known
        if self.is_on_a_local_server or self.provider == "ollama":
            return 4096
        return 8192 if self.is_local or self.is_engine or self.url else 64_000


def engine_files() -> dict[str, Path]:
    return {name.lower(): path for name, path in workspace_files("engines", ".py").items()}


def model_choices(settings: Settings) -> list[str]:
    """The models that can be used with today's settings and keys."""
    with_key = [f"{prefix}/{name}" for prefix, name in DEFAULT_MODELS.items() if _key_of(PROVIDERS[prefix], settings)]
    return list(dict.fromkeys(filter(None, [settings.model, *with_key, "embedded", *engine_files()])))


def choose_model(settings: Settings, wanted: str | None = None) -> Model:
    text = wanted or settings.model or _default_name(settings)
    if problem := problem_with_model_name(text):
        raise InputError(f"Model: {problem}")
    prefix, name = split_model_name(text)
    if prefix == "embedded" and name.lower().endswith(".gguf"):
        name = str(Path(name).expanduser().resolve())
        if not Path(name).is_file():
            raise InputError(f"Model: there is no file {name}. Give the path of a GGUF file, or a name on the hub.")
    if prefix not in PROVIDERS:
        return Model(prefix, name)
    provider = PROVIDERS[prefix]
    name = name or DEFAULT_MODELS.get(prefix, "")
    if not name:
        raise InputError(f"Model: name one of {provider.label}'s models, as in {prefix}/NAME.")
    key = _key_of(provider, settings)
    url = settings.model_url if prefix in ("openai", "ollama") else None
    if provider.key_names and not key and not url:
        raise InputError(
            f"The model {prefix}/{name} needs a key. Set {provider.key_names[0]}, or use the model embedded."
        )
    return Model(prefix, name, url, key)


def model_for_agent(settings: Settings, own: str | None, of_run: Model) -> Model:
    """The agent's own model if it has one, unless the run is to call none."""
    return choose_model(settings, own) if own and of_run.provider != "none" else of_run


def base_url(model: Model) -> str:
    """Where the model's provider is reached. Empty for an engine."""
    provider = PROVIDERS.get(model.provider)
    if not provider:
        return model.url or ""
    url = (model.url or os.environ.get(provider.url_variable) or provider.url).rstrip("/")
    return _ollama_url(url) if model.provider == "ollama" else url


def _ollama_url(host: str) -> str:
    """Ollama lets its host go without a scheme or a port, and 0.0.0.0 stands for this machine."""
    if "://" not in host:
        parts = urlsplit(f"//{host}")
        name = "127.0.0.1" if parts.hostname in (None, "0.0.0.0") else parts.netloc.removesuffix(f":{parts.port}")
        host = f"http://{name}:{parts.port or 11434}{parts.path}"
    return host.replace("://0.0.0.0", "://127.0.0.1").removesuffix("/v1") + "/v1"


def split_model_name(text: str) -> tuple[str, str]:
    prefix, _, name = str(text).strip().partition("/")
    return prefix.lower(), name


def problem_with_model_name(text: str) -> str | None:
    prefix, _ = split_model_name(text)
    known = [*PROVIDERS, "embedded", "none", *engine_files()]
    if prefix in known:
        return None
    example = f"openai/{DEFAULT_MODELS['openai']}"
    return f"{unknown('provider', prefix, known)} Write a model as PROVIDER/NAME, such as {example}."


def _default_name(settings: Settings) -> str:
    if settings.model_url:
        raise InputError("CREWROOM_MODEL_URL is set but no model is. Set CREWROOM_MODEL=openai/NAME as well.")
    with_key = (prefix for prefix in DEFAULT_MODELS if _key_of(PROVIDERS[prefix], settings))
    return next(with_key, "embedded")


def _key_of(provider: Provider, settings: Settings) -> str | None:
    return next(filter(None, map(settings.variable, provider.key_names)), None)
