"""Webhooks: POST /hooks/CREW starts a crew that has `triggers.webhook`, for a sender who knows its secret."""

import base64
import hashlib
import hmac
import json
import logging
from collections.abc import Mapping
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from crewroom.accounts import User
from crewroom.crewfile.loading import Crew, load_listed_crew
from crewroom.crewfile.placeholders import fill, fill_text
from crewroom.crewfile.spec import WebhookTrigger
from crewroom.errors import CrewroomError, InputError, NotFound, RunError
from crewroom.runs.control import create_run, id_for
from crewroom.runs.queue import enqueue
from crewroom.settings import Settings, load_settings
from crewroom.text import without_surrogates
from crewroom.toolkit.results import as_text

_SENDER = User(None, "webhook", is_admin=False)  # So a body can name no file on the server.
_DELIVERY_IDS = ("idempotency-key", "webhook-id", "x-github-delivery")
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


async def _receive(request: Request) -> JSONResponse:
    raw = await request.body()
    try:
        settings = await run_in_threadpool(load_settings)
        crew, webhook, secret = await run_in_threadpool(_find_webhook, settings, request.path_params["crew"])
    except NotFound:
        return _reply(404, "There is no such webhook.")
    except CrewroomError as error:  # The sender is not known yet, so only the log has the cause.
        logging.getLogger(__name__).warning("A webhook was refused. %s", error)
        return _reply(503, "The webhook is not ready. `crewroom check` says why.")
    if not _knows(secret, request.headers, raw):
        return _reply(401, "Send the secret as a bearer token, or sign the body with it (HMAC-SHA256).")

    try:
        body = without_surrogates(await _parsed(request, raw))
        inputs = _inputs(crew, webhook, body)
        delivery = _delivery(webhook, request.headers, raw, body)
        run_id = id_for("webhook", crew.name, delivery) if delivery else None
        ticket = await run_in_threadpool(create_run, settings, crew, inputs, user=_SENDER, run_id=run_id)
    except CrewroomError as error:
        return _reply(422 if isinstance(error, InputError) else 503, str(error))
    await run_in_threadpool(enqueue, request.state.database, ticket)
    return JSONResponse({"id": ticket.run_id}, 202)


def _find_webhook(settings: Settings, name: str) -> tuple[Crew, WebhookTrigger, str]:
    crew = load_listed_crew(name)
    webhook = crew.spec.triggers.webhook
    if not webhook:
        raise NotFound
    secret = settings.variable(webhook.secret)
    if not secret:
        raise InputError(f"{name} needs {webhook.secret}, which is not set.")
    settings.hide([webhook.secret])
    return crew, webhook, secret


def _knows(secret: str, headers: Mapping[str, str], raw: bytes) -> bool:
    """Services differ in the header's name, and in how they write the signature."""
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and hmac.compare_digest(token.strip().encode(), secret.encode()):
        return True
    digest = hmac.digest(secret.encode(), raw, "sha256")
    signatures = [
        value.removeprefix("sha256=") for name, value in headers.items() if "signature" in name or "hmac" in name
    ]
    forms = (digest.hex().encode(), base64.b64encode(digest))
    return any(hmac.compare_digest(signature.encode(), form) for signature in signatures for form in forms)


async def _parsed(request: Request, raw: bytes) -> Any:
    """JSON, whatever it is called: curl calls it a form."""
    try:
        return json.loads(raw or b"{}", parse_constant=lambda _name: None)
    except (ValueError, RecursionError):
        if not request.headers.get("content-type", "").startswith(_FORMS) or raw.lstrip().startswith(b"{"):
            raise InputError("The body is neither valid JSON nor a form.") from None
    async with request.form() as form:
        fields = {name: [value for value in form.getlist(name) if isinstance(value, str)] for name in form}
    return {name: values[0] if len(values) == 1 else values for name, values in fields.items()}


def _inputs(crew: Crew, webhook: WebhookTrigger, body: Any) -> dict[str, Any]:
    templates = webhook.inputs
    if templates is None:
        templates = {name: f"{{body.{name}}}" for name in crew.spec.inputs}
    inputs = {}
    for name, template in templates.items():
        declared = crew.spec.inputs[name]
        try:
            value = fill(template, {"body": body})
        except RunError:
            if declared.is_required and not declared.required_unless:
                raise InputError(f"Bad {name}: the body lacks {template}.") from None
        else:
            inputs[name] = as_text(value) if declared.type == "string" else value
    return inputs


def _delivery(webhook: WebhookTrigger, headers: Mapping[str, str], raw: bytes, body: Any) -> str | None:
    """What a repeat of this delivery has in common with it. An empty one with no id has nothing."""
    if not webhook.once_per:
        ids = [headers[name] for name in _DELIVERY_IDS if headers.get(name)]
        content = hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest() if raw else None
        return ids[0] if ids else content
    try:
        key = fill_text(webhook.once_per, {"body": body})
    except RunError:
        key = ""
    if not key:
        raise InputError(f"The body lacks {webhook.once_per}, which tells deliveries apart.")
    return key


def _reply(status: int, detail: str) -> JSONResponse:
    return JSONResponse({"detail": without_surrogates(detail)}, status)


HOOK_ROUTES = [Route("/hooks/{crew}", _receive, methods=["POST"])]
