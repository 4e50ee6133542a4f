"""An edition as mail: what is frozen at approval, and each recipient's message."""

import hashlib
import html
import re
from datetime import UTC, datetime
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from typing import Any
from urllib.parse import quote

import css_inline
from pydantic import BaseModel

from crewroom.crewfile.placeholders import fill_text
from crewroom.errors import InputError
from crewroom.news.edition.languages import labels
from crewroom.news.edition.model import as_edition
from crewroom.news.edition.render import long_date, render
from crewroom.publish.addresses import parse_address
from crewroom.publish.publications import Publication
from crewroom.text import one_line
from crewroom.toolkit.results import as_text

CLIPPED_BYTES = 90_000  # Gmail cuts a message off near 102 kB, and with it the link to unsubscribe.
_POLICY = policy.SMTP.clone(cte_type="7bit")
_FOOTER = '<p style="max-width:560px;margin:20px auto;padding:0 20px;font:13px/1.5 sans-serif;color:#778084">{}</p>'
_MASTHEAD = '<p style="max-width:560px;margin:0 auto;padding:12px 20px;font:bold 14px sans-serif;color:#778084">{}</p>'


class Letter(BaseModel):
    """It is stored, so a field may be added but never renamed or removed."""

    publication: str
    title: str
    subject: str
    html: str
    text: str
    language: str
    sender: str
    reply_to: str
    postal_address: str

    @classmethod
    def of(cls, publication: Publication, result: Any) -> "Letter":
        spec, edition = publication.spec, as_edition(result)
        if edition:
            page, text = render(edition, "html"), render(edition, "txt")
        else:
            text = re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", as_text(result))
            page = f'<html><body><div style="white-space:pre-wrap">{html.escape(text)}</div></body></html>'
        today = publication.local(datetime.now(UTC))
        parts = {"publication": spec.title, "date": f"{today:%Y-%m-%d}"}
        parts["title"] = edition.title if edition else parts["date"]
        language = edition.language if edition else "en"
        masthead = f"{spec.title} · {long_date(today, language)}"
        page = re.sub(r"<body[^>]*>", lambda body: body[0] + _MASTHEAD.format(html.escape(masthead)), page, count=1)
        return cls(
            publication=publication.name,
            title=parts["title"],
            subject=one_line(fill_text(spec.subject, parts))[:250],
            # The style sheet stays too, for dark mode and phones.
            html=css_inline.inline(page, keep_style_tags=True, load_remote_stylesheets=False),
            text=f"{masthead}\n\n{text}",
            language=language,
            **{key: getattr(spec, key) for key in ("sender", "reply_to", "postal_address")},
        )

    @property
    def sender_address(self) -> str:
        if not (self.sender and self.postal_address):
            raise InputError(f"To be mailed, the publication {self.publication} needs a sender and a postal_address.")
        return parse_address(self.sender)[1]

    def with_footer(self, markup: str) -> str:
        before, end, after = self.html.rpartition("</body>")
        return before + _FOOTER.format(markup) + end + after if end else after + _FOOTER.format(markup)

    def message(self, to: str, name: str = "", unsubscribe: str | None = None, key: str = "") -> bytes:
        """`unsubscribe` is the recipient's own link, if there is a public address. One `key` gives one Message-ID."""
        answer_to = parse_address(self.reply_to)[1] if self.reply_to else self.sender_address
        link = unsubscribe or f"mailto:{quote(answer_to, '@')}?subject={quote(f'unsubscribe {to}')}"
        word = labels(self.language)["unsubscribe"]
        footer = f'{html.escape(self.postal_address)}<br><a href="{html.escape(link)}" style="color:inherit">{word}</a>'
        text = f"{self.text}\n-- \n{self.postal_address}\n{word}: {link}\n"
        mail = _mail(self.sender, name, to, self.subject, text, key)
        mail.add_alternative(self.with_footer(footer), "html", cte="quoted-printable")
        if self.reply_to:
            mail["Reply-To"] = _mailbox(*parse_address(self.reply_to))
        # Written by hand, because Python would encode a long link, and mail services would no longer see it.
        one_click = "List-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n" if unsubscribe else ""
        return f"List-Unsubscribe: <{link}>\r\n{one_click}".encode() + mail.as_bytes()


def plain_message(sender: str, to: str, subject: str, text: str) -> bytes:
    mail = _mail(sender, "", to, subject, text, "")
    mail["Auto-Submitted"] = "auto-generated"
    return mail.as_bytes()


def _mail(sender: str, name: str, to: str, subject: str, text: str, key: str) -> EmailMessage:
    mail, origin = EmailMessage(_POLICY), _mailbox(*parse_address(sender))
    mail["From"], mail["To"], mail["Subject"] = origin, _mailbox(name, to), _header_text(subject)
    mail["Date"] = format_datetime(datetime.now(UTC))
    digest = hashlib.sha256(f"{key} {to}".encode()).hexdigest()[:32]
    mail["Message-ID"] = f"<{digest}@{origin.domain}>" if key else make_msgid(domain=origin.domain)
    mail.set_content(text, cte="quoted-printable")
    return mail


def _mailbox(name: str, address: str) -> Address:
    # When Python folds or encodes a name, it can lose the quotes that made these marks harmless.
    if not re.fullmatch(r"[\w ,.()'-]{0,50}", name, re.ASCII):
        name = re.sub(r'[<>@,;:"\\()\[\]]', " ", _header_text(name))
    return Address(one_line(name), *address.split("@"))


def _header_text(text: str) -> str:
    """Python would decode =?…?= in a header, line breaks and all."""
    return one_line(text).replace("=?", "= ?")
