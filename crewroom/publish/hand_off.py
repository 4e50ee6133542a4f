"""Puts an approved letter into a newsletter service as a draft. Nothing here ever asks a service to send.

Each service is one function, which returns the draft's link. A marker in the draft lets a second try find it.
"""

import asyncio
import base64
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import quote

import css_inline
import jwt
import lxml.html

from crewroom.errors import FetchError, InputError
from crewroom.news.edition.languages import labels
from crewroom.publish.addresses import parse_address
from crewroom.publish.letters import Letter
from crewroom.publish.publications import HandOff
from crewroom.publish.smtp import MailError
from crewroom.settings import Settings
from crewroom.text import decode, one_line
from crewroom.web import Unreachable, Web

# Inside {{ {% {# %%{ *| |* and @TrackLink, each of which starts a command in one of the services' templates.
_INSIDE_A_COMMAND = re.compile(r"(?<=\{)(?=[{%#])|(?<=%)(?=\{)|(?<=\*)(?=\|)|(?<=\|)(?=\*)|(?<=@)(?=TrackLink)")
_IN_A_LINK = re.compile(r"[{}|*]|@(?=TrackLink)")
_TIMEOUT_SECONDS = 60


class HandOffError(MailError):
    """The service did not confirm a request. Unless it `was_refused`, it may have carried it out."""

    def __init__(self, message: str, status: int | None = None, was_refused: bool = False) -> None:
        super().__init__(message)
        self.status = status
        self.was_refused = was_refused


@dataclass(frozen=True)
class Account:
    """The publication's account with its service."""

    settings: Settings
    hand_off: HandOff

    @property
    def service(self) -> "Service":
        return SERVICES[self.hand_off.service]

    @property
    def key_name(self) -> str:
        return f"{self.hand_off.service.upper()}_API_KEY"

    @property
    def url_name(self) -> str:
        return f"CREWROOM_{self.hand_off.service.upper()}_URL"

    @property
    def key(self) -> str:
        key = self.settings.variable(self.key_name) or ""
        if not re.fullmatch(self.service.key_pattern, key, re.ASCII):
            raise InputError(f"{self.service.label} needs {self.key_name} to be set to {self.service.key_in_words}.")
        return key

    @property
    def url(self) -> str:
        url: str | None = getattr(self.settings, f"{self.hand_off.service}_url")
        if not url and self.hand_off.service == "mailchimp":
            return f"https://{self.key.rpartition('-')[2]}.api.mailchimp.com"
        if not url:
            raise InputError(f"{self.service.label} needs {self.url_name} to be set to the address of your site.")
        return url

    def check(self) -> str:
        """Try the key on a request that changes nothing."""
        self.call("GET", self.service.test_path.format(list=self.hand_off.list))
        return "it accepted the key"

    def make_draft(self, letter: Letter, run_id: str, is_a_retry: bool) -> str:
        try:
            return self.service.make_draft(self, letter, f"crewroom-{run_id}", is_a_retry)
        except (LookupError, TypeError):
            raise HandOffError(
                f"{self.service.label} gave an answer that was not expected. Check {self.url_name}."
            ) from None

    def call(self, method: str, path: str, body: Any = None, headers: dict[str, str] | None = None) -> Any:
        headers = self.service.headers(self.key) | (headers or {})
        web = Web(self.settings)
        try:
            reply = asyncio.run(
                web.ask_service(self.url + path, method=method, json=body, headers=headers, timeout=_TIMEOUT_SECONDS)
            )
        except FetchError as error:
            raise self._failure(error) from None
        with suppress(ValueError):
            return json.loads(reply.body)
        raise HandOffError(f"{self.url_name} does not lead to {self.service.label}'s API (HTTP {reply.status}).")

    def _failure(self, error: FetchError) -> HandOffError:
        said = one_line(self.settings.redact(decode(error.body)))[:300]
        problem = f"{self.service.label} failed: {error}. Check {self.url_name} and the publication's list. {said}"
        if error.status in (401, 403):
            problem = f"{self.service.label} has refused the key. Check {self.key_name}. {said}"
        was_refused = isinstance(error, Unreachable) or 400 <= (error.status or 0) < 500
        return HandOffError(problem.strip(), error.status, was_refused)


def _to_buttondown(account: Account, letter: Letter, marker: str, is_a_retry: bool) -> str:
    email = {
        "status": "draft",  # The default mails the list.
        "subject": as_plain_text(letter.subject),
        "body": f"<!-- buttondown-editor-mode: fancy -->{_fragment(letter)}",
        "metadata": {"source": marker},
    }
    earlier = account.call("GET", "/v1/emails?ordering=-creation_date")["results"] if is_a_retry else []
    draft = _marked(earlier, marker) or account.call("POST", "/v1/emails", email, {"X-Idempotency-Key": marker})
    return f"https://buttondown.com/emails/{draft['id']}"


def _to_ghost(account: Account, letter: Letter, marker: str, is_a_retry: bool) -> str:
    posts = "/ghost/api/admin/posts/"
    card = f'<div data-source="{marker}">{_fragment(letter, with_title=False)}</div>'
    post = {
        "status": "draft",
        "title": as_plain_text(letter.title)[:255],
        "email_subject": as_plain_text(letter.subject)[:300],
        "html": f"<!--kg-card-begin: html-->{card}<!--kg-card-end: html-->",  # Or Ghost would convert it, with losses.
    }
    earlier = account.call("GET", f"{posts}?order=created_at%20desc&formats=html")["posts"] if is_a_retry else []
    draft = _marked(earlier, marker) or account.call("POST", f"{posts}?source=html", {"posts": [post]})["posts"][0]
    return f"{account.url}/ghost/#/editor/post/{draft['id']}"


def _to_listmonk(account: Account, letter: Letter, marker: str, is_a_retry: bool) -> str:
    campaign = {
        "name": f"{as_plain_text(letter.subject)[:150]} ({marker})",
        "subject": as_plain_text(letter.subject),
        "lists": [int(account.hand_off.list)],
        "type": "regular",
        "content_type": "html",
        "body": _fragment(letter),
    }
    latest = "/api/campaigns?order_by=created_at&order=DESC&no_body=true"
    earlier = account.call("GET", latest)["data"]["results"] if is_a_retry else []
    draft = _marked(earlier, marker) or account.call("POST", "/api/campaigns", campaign)["data"]
    return f"{account.url}/admin/campaigns/{draft['id']}"


def _to_mailchimp(account: Account, letter: Letter, marker: str, is_a_retry: bool) -> str:
    subject = as_plain_text(letter.subject)[:150]
    details = {"subject_line": subject, "title": f"{subject[:60]} ({marker})"}
    if letter.sender:
        name, address = parse_address(letter.sender)
        details |= {"from_name": name or address, "reply_to": address}
    campaign = {"type": "regular", "recipients": {"list_id": account.hand_off.list}, "settings": details}
    latest = "/3.0/campaigns?sort_field=create_time&sort_dir=DESC&count=50"
    earlier = account.call("GET", latest)["campaigns"] if is_a_retry else []
    draft = _marked(earlier, marker) or account.call("POST", "/3.0/campaigns", campaign)

    # Mailchimp has no template around this, so its own tags make the footer.
    unsubscribe = labels(letter.language)["unsubscribe"]
    page = letter.model_copy(
        update={"html": lxml.html.tostring(_page(letter), encoding="unicode", doctype="<!doctype html>")}
    )
    content = {
        "html": page.with_footer(f'*|HTML:LIST_ADDRESS_HTML|*<br><a href="*|UNSUB|*">{unsubscribe}</a>'),
        "plain_text": f"{as_plain_text(letter.text)}\n*|LIST:ADDRESS|*\n{unsubscribe}: *|UNSUB|*",
    }
    try:
        if draft.get("status", "save") == "save":
            account.call("PUT", f"/3.0/campaigns/{draft['id']}/content", content)
    except HandOffError as error:
        raise HandOffError(str(error)) from None  # The campaign is there, so the next try has to look for it.
    return f"https://{account.key.rpartition('-')[2]}.admin.mailchimp.com/campaigns/edit?id={draft['web_id']}"


def _buttondown_headers(key: str) -> dict[str, str]:
    return {"Authorization": f"Token {key}", "X-API-Version": "2026-04-01"}


def _ghost_headers(key: str) -> dict[str, str]:
    key_id, secret = key.split(":")
    now = int(time.time())
    token = jwt.encode({"iat": now, "exp": now + 300, "aud": "/admin/"}, bytes.fromhex(secret), headers={"kid": key_id})
    return {"Authorization": f"Ghost {token}", "Accept-Version": "v5.0"}


def _listmonk_headers(key: str) -> dict[str, str]:
    return {"Authorization": f"token {key}"}


def _mailchimp_headers(key: str) -> dict[str, str]:
    return {"Authorization": "Basic " + base64.b64encode(f"crewroom:{key}".encode()).decode()}


class Service(NamedTuple):
    """A newsletter service."""

    label: str
    make_draft: Callable[[Account, Letter, str, bool], str]
    headers: Callable[[str], dict[str, str]]
    test_path: str
    key_pattern: str
    key_in_words: str


SERVICES = {
    "buttondown": Service("Buttondown", _to_buttondown, _buttondown_headers, "/v1/emails", "[!-~]+", "an API key"),
    "ghost": Service(
        "Ghost",
        _to_ghost,
        _ghost_headers,
        "/ghost/api/admin/posts/?limit=1",
        r"\w+:([0-9a-f]{2})+",
        "an Admin API key, ID:SECRET",
    ),
    "listmonk": Service(
        "listmonk", _to_listmonk, _listmonk_headers, "/api/lists/{list}", "[!-~]+:[!-~]+", "USER:TOKEN"
    ),
    "mailchimp": Service(
        "Mailchimp", _to_mailchimp, _mailchimp_headers, "/3.0/lists/{list}", r"[\w-]+-\w+", "an API key, as in …-us21"
    ),
}


def as_plain_text(text: str) -> str:
    """The text with an invisible joiner in each command of a template language."""
    return _INSIDE_A_COMMAND.sub("\N{WORD JOINER}", text)


def _marked(drafts: list[Any], marker: str) -> Any:
    return next((draft for draft in drafts if marker in json.dumps(draft)), None)


def _page(letter: Letter) -> Any:
    """The letter's HTML, in which nothing is a command."""
    page = lxml.html.document_fromstring(
        css_inline.inline(letter.html, keep_style_tags=True, load_remote_stylesheets=False)
    )
    for element in page.iter("*"):
        if element.tag != "style":
            element.text = as_plain_text(element.text or "")
        element.tail = as_plain_text(element.tail or "")
        for name, value in element.items():
            is_a_link = name in ("href", "src")
            element.set(name, _IN_A_LINK.sub(lambda sign: quote(sign[0]), value) if is_a_link else as_plain_text(value))
    return page


def _fragment(letter: Letter, with_title: bool = True) -> str:
    """For a service that puts its own template around it, with its own link to unsubscribe."""
    body = _page(letter).body
    if not with_title and body.findtext(".//h1") == as_plain_text(letter.title):
        body.find(".//h1").drop_tree()
    return "".join(lxml.html.tostring(element, encoding="unicode") for element in body.iterchildren("*"))
