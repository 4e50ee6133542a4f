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
from crewroom.publish.addresses import bare_address, parse_address
from crewroom.publish.publications import Publication
from crewroom.text import one_line
from crewroom.toolkit.results import as_text

_POLICY = policy.SMTP.clone(cte_type="7bit")
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PLAIN_PAGE = '<html><body><div style="white-space:pre-wrap">{}</div></body></html>'
_FOOTER = '<p style="max-width:560px;margin:20px auto;padding:0 20px;font:13px/1.5 sans-serif;color:#778084">{}</p>'
_MASTHEAD = '<p style="max-width:560px;margin:0 auto;padding:12px 20px;font:bold 14px sans-serif;color:#778084">{}</p>'


class Letter(BaseModel):
    """What every recipient gets. It is stored, so a field may be added but never renamed or removed."""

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
        """Today's letter for a run's result. One that is no edition is sent as plain text."""
        spec = publication.spec
        today = publication.local(datetime.now(UTC))
        date = f"{today:%Y-%m-%d}"

        if edition := as_edition(result):
            title = edition.title
            language = edition.language
            text = render(edition, "txt")
            page = render(edition, "html")
        else:
            title = date
            language = "en"
            text = _CONTROL_CHARACTER.sub("", as_text(result))
            page = _PLAIN_PAGE.format(html.escape(text))

        subject = fill_text(spec.subject, {"publication": spec.title, "date": date, "title": title})
        masthead = f"{spec.title} · {long_date(today, language)}"
        page = _with_masthead(page, masthead)
        return cls(
            publication=publication.name,
            title=title,
            subject=one_line(subject)[:250],
            # The style sheet stays too, for dark mode and phones.
            html=css_inline.inline(page, keep_style_tags=True, load_remote_stylesheets=False),
            text=f"{masthead}\n\n{text}",
            language=language,
            sender=spec.sender,
            reply_to=spec.reply_to,
            postal_address=spec.postal_address,
        )

    @property
    def sender_address(self) -> str:
        """The address to send from. It raises if the letter lacks what bulk mail has to show."""
        if not (self.sender and self.postal_address):
            raise InputError(f"To be mailed, the publication {self.publication} needs a sender and a postal_address.")
        return bare_address(self.sender)

    def with_footer(self, markup: str) -> str:
        """The HTML, with this at the end of its body."""
        footer = _FOOTER.format(markup)
        before, end_tag, after = self.html.rpartition("</body>")
        if not end_tag:
            return self.html + footer
        return before + footer + end_tag + after

    def message(self, to: str, name: str = "", unsubscribe: str | None = None, key: str = "") -> bytes:
        """One recipient's message. `unsubscribe` is their own link, if any. One `key` gives one Message-ID."""
        by_reply = self._unsubscribe_by_reply(to)
        link = unsubscribe or by_reply
        word = labels(self.language)["unsubscribe"]
        text = f"{self.text}\n-- \n{self.postal_address}\n{word}: {link}\n"
        footer = f'{html.escape(self.postal_address)}<br><a href="{html.escape(link)}" style="color:inherit">{word}</a>'

        mail = _mail(self.sender, to, self.subject, text, name, key)
        mail.add_alternative(self.with_footer(footer), "html", cte="quoted-printable")
        if self.reply_to:
            mail["Reply-To"] = _mailbox(*parse_address(self.reply_to))

        # Written by hand, because Python would encode a long link, and mail services would no longer see it.
        headers = f"List-Unsubscribe: <{link}>\r\n"
        if unsubscribe:
            headers += "List-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n"
        return headers.encode() + mail.as_bytes()

    def _unsubscribe_by_reply(self, to: str) -> str:
        address = bare_address(self.reply_to) if self.reply_to else self.sender_address
        subject = f"unsubscribe {to}"
        return f"mailto:{quote(address, '@')}?subject={quote(subject)}"


def plain_message(sender: str, to: str, subject: str, text: str) -> bytes:
    """A notice from Crewroom itself, marked so that no auto-reply answers it."""
    mail = _mail(sender, to, subject, text)
    mail["Auto-Submitted"] = "auto-generated"
    return mail.as_bytes()


def _with_masthead(page: str, masthead: str) -> str:
    markup = _MASTHEAD.format(html.escape(masthead))
    return re.sub(r"<body[^>]*>", lambda body_tag: body_tag[0] + markup, page, count=1)


def _mail(sender: str, to: str, subject: str, text: str, name: str = "", key: str = "") -> EmailMessage:
    origin = _mailbox(*parse_address(sender))
    mail = EmailMessage(_POLICY)
    mail["From"] = origin
    mail["To"] = _mailbox(name, to)
    mail["Subject"] = _header_text(subject)
    mail["Date"] = format_datetime(datetime.now(UTC))
    mail["Message-ID"] = _message_id(key, to, origin.domain)
    mail.set_content(text, cte="quoted-printable")
    return mail


def _message_id(key: str, to: str, domain: str) -> str:
    if not key:
        return make_msgid(domain=domain)
    digest = hashlib.sha256(f"{key} {to}".encode()).hexdigest()[:32]
    return f"<{digest}@{domain}>"


def _mailbox(name: str, address: str) -> Address:
    # When Python folds or encodes a name, it can lose the quotes that made these marks harmless.
    if not re.fullmatch(r"[\w ,.()'-]{0,50}", name, re.ASCII):
        name = re.sub(r'[<>@,;:"\\()\[\]]', " ", _header_text(name))
    return Address(one_line(name), *address.split("@"))


def _header_text(text: str) -> str:
    """The text on one line, and without =?…?=, which Python would decode in a header, line breaks and all."""
    return one_line(text).replace("=?", "= ?")
