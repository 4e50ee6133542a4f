"""Turns a provider's error into one of failures.py. Each library has its own types, but all have an HTTP status."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from crewroom.errors import RunError
from crewroom.models.choice import PROVIDERS, Model
from crewroom.models.failures import (
    ModelError,
    ModelRefused,
    ParameterRejected,
    RateLimited,
    ServerDown,
    TooManyTokens,
    TryLater,
)
from crewroom.models.servers import offered_models
from crewroom.settings import Settings

# Providers tell these causes apart only in words.
_NO_CREDIT = re.compile(
    r"insufficient_quota|insufficient (balance|credits)|credit balance|credits (are )?depleted", re.IGNORECASE
)
_DAILY_QUOTA = re.compile(r"quotaId\W+\w*PerDay")
_AFFORDABLE = re.compile(r"can only afford (\d+)")
_TOO_LARGE = re.compile(r"request too large", re.IGNORECASE)
_MODERATED = re.compile(r"moderation|flagged", re.IGNORECASE)
_NO_ENDPOINT = re.compile(r"No endpoints found (that|matching)", re.IGNORECASE)
_UNKNOWN_MODEL = re.compile(r"model_not_found|model not exist|not a valid model", re.IGNORECASE)
_OPTIONAL_PARAMETER = re.compile(r"\b(stop|temperature|max_tokens|response_format|stream)(\b|_options)")
_TOOL_PARAMETER = re.compile(r"\b(tools?|tool_choice|function.calling)\b", re.IGNORECASE)
_NEVER_SUPPORTED = re.compile(r"unsupported_(parameter|value)|does not support tools|reasoning_effort")
_RETRY_DELAY = re.compile(r"retryDelay\W+([\d.]+)s")
# In a class's name, because each client brings its own copy of httpx.
_NETWORK_ERROR = re.compile("Connect|Timeout")
_LOST_CONNECTION = re.compile("RemoteProtocol|ReadError|WriteError|JSONDecode")
_MIN_AFFORDABLE_TOKENS = 200


def explain(error: Exception, model: Model, settings: Settings) -> RunError:
    origin = next((link for link in _chain(error) if _status(link)), error)
    status = _status(origin)
    detail = " ".join(settings.redact(str(_body(origin).get("message") or origin)).split())[:200].rstrip(".")

    if status and (refusal := _about_the_account(status, str(origin), model)):
        return refusal
    if status == 429 and _TOO_LARGE.search(str(origin)):  # For the account's limit, so no pause would help.
        return ModelError(f"the model refused the request ({detail})")
    if status == 429 or _body(origin).get("type") == "rate_limit_error":
        return RateLimited("the model is at its rate limit (HTTP 429)", _retry_after(origin))
    if status and (status >= 500 or status == 408):
        kind = ServerDown if status in (502, 503, 504, 529) else TryLater
        return kind(f"the model's server failed (HTTP {status}: {detail})", _retry_after(origin))
    if status and status >= 400:
        return _about_the_request(status, origin, detail, model)
    if _body(origin):  # Inside a stream that began with 200, as Anthropic's overloaded_error can be.
        return TryLater(f"the model's server failed in the middle of its answer ({detail})")
    return _without_a_status(error, detail, model, settings)


def _without_a_status(error: Exception, detail: str, model: Model, settings: Settings) -> RunError:
    kinds = " ".join(type(link).__name__ for link in _chain(error))
    if _LOST_CONNECTION.search(kinds):
        return TryLater("the connection to the model's server broke off")
    if "SSLCertVerificationError" in kinds:
        return ModelRefused(f"The server of {model} has a certificate that is not trusted. See SSL_CERT_FILE.")
    if _NETWORK_ERROR.search(kinds):
        server = f"the model's server at {model.url}" if model.url else "the model's server"
        return ServerDown(settings.redact(f"{server} cannot be reached"))
    if model.is_engine:
        return ModelError(f"the model call failed ({detail})")
    # Clients fail in many ways on a reply that is empty or cut short.
    return TryLater(f"the model's reply could not be read ({type(error).__name__})")


def _about_the_account(status: int, text: str, model: Model) -> ModelRefused | None:
    if status == 402 or _NO_CREDIT.search(text):
        message = f"The account for {model} has no credit left. Check its billing, or use another model."
        affordable = _AFFORDABLE.search(text)
        if affordable and int(affordable[1]) >= _MIN_AFFORDABLE_TOKENS:
            return TooManyTokens(message, int(affordable[1]) // 2)  # Half, because other calls use the credit too.
        return ModelRefused(message)
    if status == 429 and _DAILY_QUOTA.search(text):
        return ModelRefused(f"The account for {model} has used up its daily quota. Resume the run tomorrow.")
    if status == 401 or (status == 400 and "API key" in text):
        return ModelRefused(f"{model} refused the key (HTTP {status}). Check {_key_name(model)}.")
    return None


def _about_the_request(status: int, error: BaseException, detail: str, model: Model) -> RunError:
    text = str(error)
    if status == 403 and _MODERATED.search(text):
        return ModelError(f"the provider's moderation refused the prompt ({detail})")
    if status == 403:
        return ModelRefused(f"{model} refused the key (HTTP 403: {detail}). Check {_key_name(model)}.")
    if status == 404 and _NO_ENDPOINT.search(text):
        return _without_an_endpoint(text, detail, model)
    if status == 404 or _UNKNOWN_MODEL.search(text):
        advice = offered_models(model) or "Check the model and its server, on the Settings page or in .env."
        return ModelRefused(f"The model {model} was not found ({detail}). {advice}")
    if status in (400, 422) and (parameter := _rejected_parameter(error)):
        is_sure = bool(_NEVER_SUPPORTED.search(text))
        return ParameterRejected(f"the model refused the request ({detail})", parameter, is_sure)
    return ModelError(f"the model call failed ({detail})")


def _without_an_endpoint(text: str, detail: str, model: Model) -> RunError:
    """OpenRouter knows the model, but none of those who host it can take this request."""
    if "data policy" in text:
        return ModelRefused(f"{model} cannot be used with this account's settings ({detail}).")
    parameter = "tools" if _TOOL_PARAMETER.search(text) else "response_format"
    return ParameterRejected(f"the model refused the request ({detail})", parameter, is_sure=parameter == "tools")


def _rejected_parameter(error: BaseException) -> str | None:
    said = str(getattr(error, "param", None) or error)
    said = re.sub("json_schema|output.(config|format)", "response_format", said)
    if "reasoning_effort" in said:  # It is sent only to have tools taken, and this model cannot do without reasoning.
        return "tools"
    if named := _OPTIONAL_PARAMETER.search(said):
        return named[1]
    return "tools" if _TOOL_PARAMETER.search(said) else None


def _key_name(model: Model) -> str:
    names = PROVIDERS[model.provider].key_names if model.provider in PROVIDERS else ()
    return f"{names[0]}, on the Settings page or in .env" if names else "its settings"


def _body(error: BaseException) -> dict[str, Any]:
    """The error object that the provider sent."""
    body = getattr(error, "body", None) or getattr(error, "details", None)
    if isinstance(body, dict):
        body = body.get("error", body)
    return body if isinstance(body, dict) else {}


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
    if delay := _RETRY_DELAY.search(str(error)):  # Gemini gives it in the body.
        return float(delay[1])
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds()
    return None
