"""A provider's server: how it is reached, which models it offers, and whether it is local, as LM Studio is."""

import ipaddress
import os
import socket
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from typing import Any
from urllib.parse import urlsplit

import httpx

from crewroom.errors import FetchError
from crewroom.models.choice import Model, base_url
from crewroom.web import ssl_context

# What LM Studio, llama.cpp, vLLM and Ollama give as the owner of their models.
_LOCAL_OWNERS = ("organization_owner", "llamacpp", "vllm", "library")
_TIMEOUT_SECONDS = 3
_MAX_LISTED = 20


def http_options(model: Model) -> dict[str, Any]:
    """The options for an httpx client: the system's certificates, and any proxy unless the model is on this machine."""
    for name, value in os.environ.items():
        if name.lower().endswith("_proxy") and value.startswith("socks://"):  # GNOME's spelling, which httpx refuses.
            os.environ[name] = value.replace("socks://", "socks5://", 1)
    is_here = urlsplit(base_url(model)).hostname in ("localhost", "127.0.0.1", "::1")
    return {"verify": ssl_context(), "trust_env": not is_here}


def identify(model: Model) -> Model:
    """The model, marked as local if a local server on a private address runs it. A gateway there is still hosted."""
    if model.provider != "openai" or not model.url or not _is_private(model.url):
        return model
    local = [entry for entry in _list_models(model) if entry.get("owned_by") in _LOCAL_OWNERS]
    if not local:
        return model
    entry = next((entry for entry in local if entry.get("id") == model.name), local[0])
    meta = entry.get("meta")
    window = meta.get("n_ctx") if isinstance(meta, dict) else entry.get("max_model_len")
    return replace(model, is_on_a_local_server=True, known_window=window if isinstance(window, int) else None)


def offered_models(model: Model) -> str:
    """A sentence that lists the provider's models, those most like this one first. Empty if it will not say."""
    names = [str(entry.get("id") or entry.get("name")).removeprefix("models/") for entry in _list_models(model)]
    if not names:
        return ""
    listed = ", ".join(get_close_matches(model.name, names, n=_MAX_LISTED, cutoff=0))
    if len(names) > _MAX_LISTED:
        return f"It offers {listed}, and {len(names) - _MAX_LISTED} more."
    return f"It offers {listed}."


def _list_models(model: Model) -> list[dict[str, Any]]:
    key = model.key or "none"
    if model.provider == "anthropic":
        path = "/v1/models?limit=1000"
        headers = {"x-api-key": key, "anthropic-version": "2023-06-01"}
    elif model.provider == "gemini":
        path = "/v1beta/models?pageSize=1000"
        headers = {"x-goog-api-key": key}
    else:
        path = "/models"
        headers = {"Authorization": f"Bearer {key}"}

    with suppress(FetchError, httpx.HTTPError, httpx.InvalidURL, ValueError, AttributeError, TypeError):
        response = httpx.get(base_url(model) + path, headers=headers, timeout=_TIMEOUT_SECONDS, **http_options(model))
        reply = response.raise_for_status().json()
        return [entry for entry in reply.get("data") or reply.get("models") if isinstance(entry, dict)]
    return []


def _is_private(url: str) -> bool:
    try:
        found = socket.getaddrinfo(urlsplit(url).hostname, None)
        return not any(ipaddress.ip_address(address[4][0]).is_global for address in found)
    except (OSError, ValueError):
        return False
