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
from crewroom.api.pictures import PICTURE_ROUTE, picture_path, with_own_pictures
from crewroom.errors import CrewroomError, InputError
from crewroom.look import Look
from crewroom.news.edition.model import as_edition
from crewroom.publish import outbox
from crewroom.publish.addresses import bare_address, parse_address
from crewroom.publish.drafts import Draft, find_draft, sent_editions
from crewroom.publish.publications import Publication, load_publication, publication_files
from crewroom.publish.registry import current_name, open_publication
from crewroom.publish.smtp import Mailer, MailError
from crewroom.publish.subscribers import Subscribers, publication_of_link
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings

_EDITIONS_IN_THE_FEED = 20
_EDITIONS_IN_THE_ARCHIVE = 500
_HEADERS = {"Content-Security-Policy": "script-src 'none'", "Referrer-Policy": "same-origin"}
_NO_MAIL_SERVER = "No mail can be sent from here yet, so nothing was noted. Try again later."
_MAIL_IS_COMING = (
    "If this address is not subscribed yet, we will mail it a link to confirm. That usually takes a minute. "
    "If our mail is held up, the link follows as soon as it can. "
    "If you have asked in the last 24 hours, use the link that came then: a new one comes only after that time."
)
_MAIL_IS_DOWN = (
    "We cannot send mail just now. Your request is saved: if this address is not subscribed yet, "
    "the link to confirm it will follow as soon as mail works again."
)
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
        return _page(None, "Try again later", "This cannot be done right now.", 503)


def _dispatch(request: Request, form: Form) -> Response:
    """Pick the page for /p/NAME/ACTION/TOKEN. The token of an edition is its run's id."""
    name = request.path_params["name"]
    action, _, token = request.path_params.get("rest", "").partition("/")
    if not (name.isprintable() and re.fullmatch(r"[\w-]*", token, re.ASCII)):
        return _not_found()
    database = request.state.database
    if action == "unsubscribe":  # It has to work also when the publication's file is broken or gone.
        return _unsubscribe(request, token)

    if name not in publication_files():
        name = current_name(database, name) or name
    publication = open_publication(database, name)
    pages = _Pages(request, publication)
    match action:
        case "confirm":
            return pages.confirm(token)
        case "subscribe" if pages.has_signup:
            return pages.sign_up(form.get("email", ""))
        case "" if publication.spec.archive:
            return pages.archive()
        case "feed.xml" if publication.spec.archive:
            return pages.feed()
        case "editions" if publication.spec.archive:
            return pages.edition(token)
    return _not_found()


def _unsubscribe(request: Request, token: str) -> Response:
    name = publication_of_link(request.state.database, token) or ""
    subscribers = Subscribers(request.state.database, name)
    reader = subscribers.holder_of(token)
    if not reader:
        return _not_found("This link is not whole, or its list is gone. Copy all of it from the mail.")
    pages = None
    with suppress(InputError):
        pages = _Pages(request, load_publication(name))
    title = pages.title if pages else "this newsletter"

    if request.method == "POST":
        subscribers.unsubscribe(token)
    elif reader.status != "unsubscribed":
        return _page(pages, "Unsubscribe", f"Stop sending {title} to {reader.email}?", button="Unsubscribe")
    return _page(pages, "Unsubscribed", f"{reader.email} gets no more of {title}.", offers_a_way_back=True)


class _Pages:
    """One publication's pages, for one request."""

    def __init__(self, request: Request, publication: Publication) -> None:
        self._request = request
        self._database = request.state.database
        self._subscribers = Subscribers(self._database, publication.name)
        self._settings = load_settings()
        self.publication = publication
        self.title = publication.spec.title
        self.look = publication.look()
        self.has_signup = bool(publication.spec.signup and publication.spec.sender and self._settings.public_url)
        self.server = self._settings.public_url or str(request.base_url).rstrip("/")
        self.home = f"{self.server}/p/{quote(publication.name)}"

    def editions(self, limit: int) -> list[Draft]:
        """The latest, if they are public."""
        return sent_editions(self._database, self.publication.name, limit) if self.publication.spec.archive else []

    def latest(self) -> dict[str, Any] | None:
        """What the pages show of the latest edition."""
        drafts = self.editions(1)
        if not drafts:
            return None
        edition = as_edition(RunStore(self._database).latest_result(drafts[0].run_id))
        headlines = [story.headline for story in edition.stories] if edition else []
        return {"draft": drafts[0], "intro": edition.intro if edition else "", "headlines": headlines}

    def confirm(self, token: str) -> Response:
        is_done = self._subscribers.was_confirmed_with(token)
        if self._request.method != "POST" and not is_done:
            return _page(self, "Confirm", "One more click, and you are subscribed.", button="Confirm")
        if not (is_done or self._subscribers.confirm(token)):
            return _page(self, "Not confirmed", "This link was used, or is too old.", 404, offers_a_way_back=True)
        return _page(self, "Welcome", "You are subscribed.", latest=self.latest())

    def sign_up(self, typed: str) -> Response:
        form_page = partial(_page, self, "Get each edition by mail", asks_for_address=True, latest=self.latest())
        if self._request.method != "POST":
            return form_page()
        try:
            _, address = parse_address(typed)
        except ValueError as error:
            return form_page(status=400, problem=f"{error}.", typed=typed[:300])
        visitor = self._request.client.host if self._request.client else ""
        if not _sign_up_limit.allows(visitor) or self._subscribers.too_many_were_asked():
            return _page(self, "Not yet", "There were too many sign-ups just now. Try again in an hour.", 429)

        if not self._settings.smtp_url:
            return _page(self, "Not yet", _NO_MAIL_SERVER, 503)

        # The same answer at the same speed for any address, so that it does not tell who is subscribed.
        page = _page(self, "One more step", _MAIL_IS_COMING if self._can_mail_now() else _MAIL_IS_DOWN)
        page.background = BackgroundTask(self._mail_confirmation_link, address)
        return page

    def archive(self) -> Response:
        editions = self.editions(_EDITIONS_IN_THE_ARCHIVE)
        return _page(self, "", asks_for_address=self.has_signup, latest=self.latest(), editions=editions)

    def feed(self) -> Response:
        editions = self.editions(_EDITIONS_IN_THE_FEED)
        feed = _templates.get_template("feed.xml").render(title=self.title, home=self.home, editions=editions)
        return Response(feed, media_type="application/atom+xml")

    def edition(self, run_id: str) -> Response:
        draft = find_draft(self._database, run_id)
        if not (draft and draft.letter and draft.publication == self.publication.name):
            return _not_found(pages=self)
        home = html.escape(self.home)
        footer = f'<a href="{home}" style="color:inherit">All editions</a>'
        if self.has_signup:
            footer += f' · <a href="{home}/subscribe" style="color:inherit">Subscribe</a>'
        # A relative path, because the public address may have a path of its own.
        page = with_own_pictures(draft.letter.with_footer(footer), draft.letter.pictures, prefix="../..")
        return HTMLResponse(page, headers=_HEADERS)

    def _can_mail_now(self) -> bool:
        try:
            with Mailer(self._settings) as mailer:
                sender = bare_address(self.publication.spec.sender)
                return mailer.would_accept(sender, bare_address(self.publication.spec.owner or sender))
        except MailError:
            return False

    def _mail_confirmation_link(self, address: str) -> None:
        token = self._subscribers.ask_to_confirm(address)
        if not token:
            return
        link = f"{self.home}/confirm/{token}"
        text = f"To get {self.title} by mail, open this link:\n\n{link}\n\nIf you did not ask for it, do nothing."
        subject = f"Confirm your subscription to {self.title}"
        with suppress(MailError):  # It waits in the outbox.
            outbox.post(self._settings, self.publication.name, self.publication.spec.sender, address, subject, text)


def _page(pages: _Pages | None, heading: str, text: str = "", status: int = 200, **parts: Any) -> Response:
    look = pages.look if pages else Look()
    logo = picture_path(look.logo, f"{pages.server}/p") if pages and look.logo else ""
    template = _templates.get_template("page.html")
    page = template.render(pages=pages, look=look, logo=logo, heading=heading, text=text, **parts)
    return HTMLResponse(page, status, _HEADERS)


def _not_found(text: str = "There is no such page.", pages: _Pages | None = None) -> Response:
    return _page(pages, "Not found", text, 404)


READER_ROUTES = [
    PICTURE_ROUTE,
    form_route("/p/{name}", _respond, methods=["GET"]),
    form_route("/p/{name}/{rest:path}", _respond),
]
