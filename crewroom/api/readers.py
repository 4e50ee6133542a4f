"""The pages for readers, under /p/, which need no login. A GET changes nothing, because scanners open links."""

import html
import re
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from crewroom.api.forms import Form, form_route
from crewroom.api.pictures import PICTURE_ROUTE, with_own_pictures
from crewroom.errors import CrewroomError, InputError
from crewroom.publish.addresses import parse_address
from crewroom.publish.drafts import list_drafts
from crewroom.publish.letters import plain_message
from crewroom.publish.publications import Publication, load_publication
from crewroom.publish.smtp import Mailer
from crewroom.publish.subscribers import Subscribers
from crewroom.settings import load_settings
from crewroom.store.tables import SENT_STATES, drafts

_EDITIONS_IN_THE_FEED = 20
_EDITIONS_IN_THE_ARCHIVE = 500
_HEADERS = {"Content-Security-Policy": "script-src 'none'", "Referrer-Policy": "same-origin"}
_templates = Environment(loader=PackageLoader("crewroom.publish"), autoescape=True)


class RateLimit:
    """Allows each visitor so many tries in a period. It is kept in memory, for one process."""

    def __init__(self, tries: int, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._tries = tries
        self._seconds = seconds
        self._clock = clock
        self._allowed: deque[tuple[str, float]] = deque(maxlen=10_000)
        self._lock = threading.Lock()

    def allows(self, visitor: str) -> bool:
        """Count a try, unless it is one too many."""
        with self._lock:
            now = self._clock()
            recent = [when for who, when in self._allowed if who == visitor and now - when < self._seconds]
            if len(recent) >= self._tries:
                return False
            self._allowed.append((visitor, now))
            return True


_sign_up_limit = RateLimit(tries=5, seconds=3600)


def _respond(request: Request, form: Form) -> Response:
    try:
        return _dispatch(request, form)
    except InputError:  # Its text could name files of the server.
        return _not_found()
    except CrewroomError:
        return _page("Try again later", "This cannot be done right now.", status=503)


def _dispatch(request: Request, form: Form) -> Response:
    """Pick the page for /p/NAME/ACTION/TOKEN. The token of an edition is its run's id."""
    name = request.path_params["name"]
    action, _, token = request.path_params.get("rest", "").partition("/")
    if not (name.isprintable() and re.fullmatch(r"[\w-]*", token, re.ASCII)):
        return _not_found()
    subscribers = Subscribers(request.state.database, name)
    if action == "unsubscribe":  # It has to work also when the publication's file is broken or gone.
        return _unsubscribe(request, name, subscribers, token)

    publication = load_publication(name)
    spec = publication.spec
    match action:
        case "confirm":
            return _confirm(request, publication, subscribers, token)
        case "subscribe" if spec.signup and spec.sender and load_settings().public_url:
            return _sign_up(request, publication, subscribers, form.get("email", ""))
        case "" if spec.archive:
            return _archive(request, publication)
        case "feed.xml" if spec.archive:
            return _feed(request, publication)
        case "editions" if spec.archive:
            return _edition(request, publication, token)
    return _not_found()


def _unsubscribe(request: Request, name: str, subscribers: Subscribers, token: str) -> Response:
    reader = subscribers.holder_of(token)
    if not reader:
        return _not_found("This link is not whole. Copy all of it from the mail.")
    title = "this newsletter"
    way_back = ""
    with suppress(InputError):
        spec = load_publication(name).spec
        title = spec.title
        way_back = f"/p/{quote(name)}/subscribe" if spec.signup else ""

    if request.method == "POST":
        subscribers.unsubscribe(token)
    elif reader.status != "unsubscribed":
        return _page("Unsubscribe", f"Stop sending {title} to {reader.email}?", button="Unsubscribe")
    return _page("Unsubscribed", f"{reader.email} gets no more of {title}.", way_back=way_back)


def _confirm(request: Request, publication: Publication, subscribers: Subscribers, token: str) -> Response:
    title = publication.spec.title
    if request.method != "POST":
        return _page(title, "One more click, and you are subscribed.", button="Confirm")
    if not subscribers.confirm(token):
        return _not_found("This link was used, or is too old.")
    return _page(title, "You are subscribed.")


def _sign_up(request: Request, publication: Publication, subscribers: Subscribers, typed: str) -> Response:
    title = publication.spec.title
    form_page = partial(_page, title, button="Subscribe", asks_for_address=True)
    if request.method != "POST":
        return form_page("Get each edition by mail.")
    try:
        _, address = parse_address(typed)
    except ValueError as error:
        return form_page("", status=400, problem=f"{error}.", typed=typed[:300])
    visitor = request.client.host if request.client else ""
    if not _sign_up_limit.allows(visitor):
        return _page(title, "There were too many sign-ups from here. Try again in an hour.", status=429)

    # The same answer at the same speed for any address, so that it does not tell who is subscribed.
    page = _page(title, "If this address is not subscribed yet, a mail with a link to confirm it is on its way.")
    page.background = BackgroundTask(_mail_confirmation_link, publication, subscribers, address)
    return page


def _mail_confirmation_link(publication: Publication, subscribers: Subscribers, address: str) -> None:
    settings = load_settings()
    spec = publication.spec
    token = subscribers.ask_to_confirm(address)
    if not token:
        return

    link = f"{settings.public_url}/p/{quote(publication.name)}/confirm/{token}"
    text = f"To get {spec.title} by mail, open this link:\n\n{link}\n\nIf you did not ask for it, do nothing."
    _, sender = parse_address(spec.sender)
    try:
        with Mailer(settings) as mailer:
            message = plain_message(spec.sender, address, f"Confirm your subscription to {spec.title}", text)
            mailer.send_one(sender, address, message)
    except CrewroomError:
        subscribers.forget_asking(address)  # So that they can try again at once.


def _archive(request: Request, publication: Publication) -> Response:
    editions = list_drafts(request.state.database, _was_sent(publication), _EDITIONS_IN_THE_ARCHIVE)
    home = _home_url(request, publication)
    return _page(publication.spec.title, "", home=home, editions=editions, has_signup=publication.spec.signup)


def _feed(request: Request, publication: Publication) -> Response:
    editions = list_drafts(request.state.database, _was_sent(publication), _EDITIONS_IN_THE_FEED)
    home = _home_url(request, publication)
    feed = _templates.get_template("feed.xml").render(title=publication.spec.title, home=home, editions=editions)
    return Response(feed, media_type="application/atom+xml")


def _edition(request: Request, publication: Publication, run_id: str) -> Response:
    found = list_drafts(request.state.database, _was_sent(publication) & (drafts.c.run_id == run_id))
    if not found or not found[0].letter:
        return _not_found()
    home = _home_url(request, publication)
    footer = f'<a href="{html.escape(home)}" style="color:inherit">All editions</a>'
    letter = found[0].letter
    # A relative path, because the public address may have a path of its own.
    page = with_own_pictures(letter.with_footer(footer), letter.pictures, prefix="../..")
    return HTMLResponse(page, headers=_HEADERS)


def _was_sent(publication: Publication) -> Any:
    return (drafts.c.publication == publication.name) & drafts.c.state.in_(SENT_STATES)


def _home_url(request: Request, publication: Publication) -> str:
    server = load_settings().public_url or str(request.base_url).rstrip("/")
    return f"{server}/p/{quote(publication.name)}"


def _not_found(text: str = "There is no such page.") -> Response:
    return _page("Not found", text, status=404)


def _page(title: str, text: str, status: int = 200, **parts: Any) -> Response:
    page = _templates.get_template("page.html").render(title=title, text=text, **parts)
    return HTMLResponse(page, status, _HEADERS)


READER_ROUTES = [
    PICTURE_ROUTE,
    form_route("/p/{name}", _respond, methods=["GET"]),
    form_route("/p/{name}/{rest:path}", _respond),
]
