"""The pages for readers, under /p/, which need no login. A GET changes nothing, because scanners open links."""

import html
import re
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, quote

from jinja2 import Environment, PackageLoader
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from crewroom.errors import CrewroomError, InputError
from crewroom.publish.addresses import parse_address
from crewroom.publish.drafts import list_drafts
from crewroom.publish.letters import plain_message
from crewroom.publish.publications import Publication, load_publication
from crewroom.publish.smtp import Mailer
from crewroom.publish.subscribers import Subscribers
from crewroom.settings import load_settings
from crewroom.store.tables import TOLD, drafts

_SIGN_UPS_AN_HOUR = 5
_IN_THE_FEED, _IN_THE_ARCHIVE = 20, 500
_HEADERS = {"Content-Security-Policy": "script-src 'none'", "Referrer-Policy": "same-origin"}
_templates = Environment(loader=PackageLoader("crewroom.publish"), autoescape=True)
_sign_ups: deque[tuple[str, float]] = deque(maxlen=10_000)
_counting = threading.Lock()


async def _answer(request: Request) -> Response:
    form = dict(parse_qsl((await request.body()).decode(errors="replace")))
    try:
        return await run_in_threadpool(_route, request, form) or _not_found()
    except InputError:  # Its text could name files of the server.
        return _not_found()
    except CrewroomError:
        return _page("Try again later", "This cannot be done right now.", status=503)


def _route(request: Request, form: dict[str, str]) -> Response | None:
    name, (action, _, token) = request.path_params["name"], request.path_params.get("rest", "").partition("/")
    if not (name.isprintable() and re.fullmatch(r"[\w-]*", token, re.ASCII)):
        return None
    readers, is_post = Subscribers(request.state.database, name), request.method == "POST"
    if action == "unsubscribe":
        return _unsubscribe(name, readers, token, is_post)
    publication = load_publication(name)
    spec = publication.spec
    if action == "confirm":
        if not is_post:
            return _page(spec.title, "One more click, and you are subscribed.", button="Confirm")
        is_confirmed = readers.confirm(token)
        return (
            _page(spec.title, "You are subscribed.")
            if is_confirmed
            else _not_found("This link was used, or is too old.")
        )
    if action == "subscribe" and spec.signup and spec.sender and load_settings().public_url:
        return _sign_up(request, publication, readers, form.get("email", "") if is_post else None)
    return _archive(request, publication, action, token) if spec.archive else None


def _unsubscribe(name: str, readers: Subscribers, token: str, is_post: bool) -> Response:
    if not (reader := readers.holder_of(token)):
        return _not_found("This link is not whole. Copy all of it from the mail.")
    title, has_signup = "this newsletter", False
    with suppress(InputError):  # It has to work also when the publication's file is broken or gone.
        spec = load_publication(name).spec
        title, has_signup = spec.title, spec.signup
    if is_post:
        readers.unsubscribe(token)
    elif reader.status != "unsubscribed":
        return _page("Unsubscribe", f"Stop sending {title} to {reader.email}?", button="Unsubscribe")
    way_back = f"/p/{quote(name)}/subscribe" if has_signup else ""
    return _page("Unsubscribed", f"{reader.email} gets no more of {title}.", way_back=way_back)


def _sign_up(request: Request, publication: Publication, readers: Subscribers, typed: str | None) -> Response:
    title, asking = publication.spec.title, {"button": "Subscribe", "asks_for_address": True}
    if typed is None:
        return _page(title, "Get each edition by mail.", **asking)
    try:
        address = parse_address(typed)[1]
    except ValueError as error:
        return _page(title, "", status=400, problem=f"{error}.", typed=typed[:300], **asking)
    with _counting:
        visitor, now = request.client.host if request.client else "", time.monotonic()
        if sum(who == visitor and now - when < 3600 for who, when in _sign_ups) >= _SIGN_UPS_AN_HOUR:
            return _page(title, "There were too many sign-ups from here. Try again in an hour.", status=429)
        _sign_ups.append((visitor, now))
    # The same answer at the same speed for any address, so that it does not tell who is subscribed.
    page = _page(title, "If this address is not subscribed yet, a mail with a link to confirm it is on its way.")
    page.background = BackgroundTask(_ask_to_confirm, publication, readers, address)
    return page


def _ask_to_confirm(publication: Publication, readers: Subscribers, address: str) -> None:
    settings, spec = load_settings(), publication.spec
    if token := readers.ask_to_confirm(address):
        link = f"{settings.public_url}/p/{quote(publication.name)}/confirm/{token}"
        text = f"To get {spec.title} by mail, open this link:\n\n{link}\n\nIf you did not ask for it, do nothing."
        with suppress(CrewroomError), Mailer(settings) as mailer:
            message = plain_message(spec.sender, address, f"Confirm your subscription to {spec.title}", text)
            return mailer.send_one(parse_address(spec.sender)[1], address, message)
        readers.forget_asking(address)  # So that they can try again at once.
    return None


def _archive(request: Request, publication: Publication, action: str, run_id: str) -> Response | None:
    database, is_sent = request.state.database, (drafts.c.publication == publication.name) & drafts.c.state.in_(TOLD)
    home = f"{load_settings().public_url or str(request.base_url).rstrip('/')}/p/{quote(publication.name)}"
    if action == "editions":
        sent = list_drafts(database, is_sent & (drafts.c.run_id == run_id))
        footer = f'<a href="{html.escape(home)}" style="color:inherit">All editions</a>'
        return HTMLResponse(sent[0].letter.with_footer(footer), headers=_HEADERS) if sent and sent[0].letter else None
    title = publication.spec.title
    if action == "feed.xml":
        feed = _templates.get_template("feed.xml")
        editions = list_drafts(database, is_sent, _IN_THE_FEED)
        return Response(feed.render(title=title, home=home, editions=editions), media_type="application/atom+xml")
    editions = list_drafts(database, is_sent, _IN_THE_ARCHIVE)
    return None if action else _page(title, "", home=home, editions=editions, has_signup=publication.spec.signup)


def _not_found(text: str = "There is no such page.") -> Response:
    return _page("Not found", text, status=404)


def _page(title: str, text: str, **parts: Any) -> Response:
    status = parts.pop("status", 200)
    return HTMLResponse(_templates.get_template("page.html").render(title=title, text=text, **parts), status, _HEADERS)


READER_ROUTES = [Route("/p/{name}", _answer), Route("/p/{name}/{rest:path}", _answer, methods=["GET", "POST"])]
