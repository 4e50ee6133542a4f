"""What a provider's error means: wait, change the request, or stop."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from crewroom.errors import RunError
from crewroom.models.choice import PROVIDERS, Model
from crewroom.settings import Settings

_NO_CREDIT = re.compile(r"insufficient_quota|insufficient (balance|credits)|credit balance", re.IGNORECASE)
_OPTIONAL_PARAMETER = re.compile(r"\b(stop|temperature|max_tokens|response_format|stream)(\b|_options)")
_TOOL_PARAMETER = re.compile(r"\b(tools?|tool_choice|function.calling)\b", re.IGNORECASE)
_NETWORK_ERROR = re.compile("Connect|Timeout|RemoteProtocol")  # In a class's name.


class ModelError(RunError):
    """One call gave no usable answer."""


class ModelRefused(RunError):
    """No call can succeed until the user mends a key, an account or a setting."""


class ModelUnavailable(RunError):
    """There is no model to ask."""


class NoNativeTools(Exception):
    """The model cannot call tools by itself."""


class TryLater(ModelError):
    """The call may succeed after a pause. `seconds` is the one that the server asked for."""

    def __init__(self, message: str, seconds: float | None = None) -> None:
        super().__init__(message)
        self.seconds = seconds


class ParameterRejected(ModelError):
    """The call may succeed without one of its optional parameters."""

    def __init__(self, message: str, parameter: str) -> None:
        super().__init__(message)
        self.parameter = parameter


def explain(error: Exception, model: Model, settings: Settings) -> RunError:
    """Turn a provider's error into ours. Each library has its own types, but all have an HTTP status in the chain."""
    origin = next((link for link in _chain(error) if _status(link)), error)
    status = _status(origin)
    detail = _detail(origin, settings)

    if status == 402 or (status and _NO_CREDIT.search(str(origin))):
        return ModelRefused(f"The account for {model} has no credit left. Check its billing, or use another model.")
    if status in (401, 403) or (status == 400 and "API key" in detail):
        names = PROVIDERS[model.provider].key_names if model.provider in PROVIDERS else ()
        return ModelRefused(f"{model} refused the key (HTTP {status}). Check {names[0] if names else 'its settings'}.")
    if status == 404:
        return ModelRefused(f"{model} was not found ({detail}). Check CREWROOM_MODEL and CREWROOM_MODEL_URL.")
    if status == 429:
        return TryLater("the model is at its rate limit (HTTP 429)", _retry_after(origin))
    if status in (400, 422) and (parameter := _rejected_parameter(origin)):
        return ParameterRejected(f"the model refused the request ({detail})", parameter)
    if status and (status >= 500 or status == 408):
        return TryLater(f"the model's server failed (HTTP {status}: {detail})", _retry_after(origin))
    if any(_NETWORK_ERROR.search(type(link).__name__) for link in _chain(error)):
        server = f"the model's server at {model.url}" if model.url else "the model's server"
        return TryLater(settings.redact(f"{server} cannot be reached"))
    return ModelError(f"the model call failed ({detail})")


def _detail(error: BaseException, settings: Settings) -> str:
    """What the provider said, on one line and without secrets."""
    body = getattr(error, "body", None)
    if isinstance(body, dict):
        body = body.get("error", body)
    said = body.get("message") if isinstance(body, dict) else None
    return " ".join(settings.redact(str(said or error)).split())[:200].rstrip(".")


def _rejected_parameter(error: BaseException) -> str | None:
    said = str(getattr(error, "param", None) or error).replace("json_schema", "response_format")
    if named := _OPTIONAL_PARAMETER.search(said):
        return named[1]
    return "tools" if _TOOL_PARAMETER.search(said) else None


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(8):  # CrewAI makes some errors their own cause.
        if error is not None:
            yield error
            error = error.__cause__ or error.__context__


def _status(error: BaseException) -> int | None:
    status = getattr(error, "status_code", None) or getattr(error, "code", None)
    return status if isinstance(status, int) else None


def _retry_after(error: BaseException) -> float | None:
    headers = getattr(getattr(error, "response", None), "headers", None) or {}
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds()
    return None
