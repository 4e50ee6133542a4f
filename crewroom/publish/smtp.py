"""A connection to the mail server. It never falls back to less security than was asked for."""

import re
import smtplib
import ssl
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from crewroom.errors import InputError, RunError
from crewroom.settings import Settings
from crewroom.text import one_line

_PORTS = {"smtps": 465, "smtp+starttls": 587, "smtp": 25}
_GREETING_SECONDS, _REPLY_SECONDS = 8, 60
_OTHER_MODE = "Port 465 usually takes TLS from the start (smtps://), and 587 STARTTLS (smtp+starttls://)."


class MailError(RunError):
    """No message can be sent for now."""


class Lost(MailError):
    """The connection broke."""


class Mailer:
    def __init__(self, settings: Settings) -> None:
        if not settings.smtp_url:
            raise InputError("No mail server is set. Set CREWROOM_SMTP_URL, or use the Settings page.")
        self._settings, self._url = settings, urlsplit(settings.smtp_url)
        self._server: smtplib.SMTP | None = None

    def __enter__(self) -> "Mailer":
        self._server = self._connect()
        return self

    def __exit__(self, *_: object) -> None:
        if self._server:
            with suppress(OSError):
                self._server.quit()
            self._server.close()

    def send(
        self, sender: str, to: str, message: bytes, on_handover: Callable[[], None] = lambda: None
    ) -> tuple[int, str]:
        """The server's last reply. `on_handover` is called at the last moment when the message is surely not sent."""
        try:
            reply = self._offer(sender, to)
        except Lost:  # Servers hang up after so many messages.
            reply = self._offer(sender, to)
        assert self._server
        if reply[0] != 354:
            with suppress(OSError):
                self._server.rset()
            return reply
        try:
            on_handover()
            self._server.send(re.sub(rb"(?m)^\.", b"..", message.removesuffix(b"\r\n")) + b"\r\n.\r\n")
            return self._said(self._server.getreply())
        except BaseException as error:
            self._hang_up()  # Anything else that we sent would be taken for the message.
            raise Lost("The mail server hung up before it answered.") if isinstance(error, OSError) else error from None

    def send_one(self, sender: str, to: str, message: bytes) -> None:
        code, text = self.send(sender, to, message)
        if code != 250:
            raise MailError(f"The mail server refused the message to {to}: {code} {text}")

    def _offer(self, sender: str, to: str) -> tuple[int, str]:
        server = self._server = self._server or self._connect()
        try:
            code, text = self._said(server.docmd("MAIL", f"FROM:<{sender}>"))
            if code not in (250, 421):
                raise MailError(f"The mail server refuses mail from {sender}: {code} {text}")
            if code == 250:
                code, text = self._said(server.docmd("RCPT", f"TO:<{to}>"))
            if code in (250, 251):
                code, text = self._said(server.docmd("DATA"))
        except OSError:
            code, text = 421, "it gave no reason"
        if code == 421:
            self._hang_up()
            raise Lost(f"The mail server hung up: {text}.")
        if code == 530:
            raise MailError(f"The mail server wants a login or TLS: {text}")
        return code, text

    def _hang_up(self) -> None:
        if self._server:
            self._server.close()
        self._server = None

    def _connect(self) -> smtplib.SMTP:
        server: smtplib.SMTP | None = None
        url = self._url
        host, port, tls = url.hostname or "", url.port or _PORTS[url.scheme], ssl.create_default_context()
        try:
            if url.scheme == "smtps":
                server = smtplib.SMTP_SSL(host, port, timeout=_GREETING_SECONDS, context=tls)
            else:
                server = smtplib.SMTP(host, port, timeout=_GREETING_SECONDS)
            if url.scheme == "smtp+starttls":
                server.starttls(context=tls)
            server.ehlo_or_helo_if_needed()
            if url.username:
                server.login(unquote(url.username), unquote(url.password or ""))
            assert server.sock
            server.sock.settimeout(_REPLY_SECONDS)
            return server
        except (OSError, UnicodeError) as error:
            if server:
                server.close()
            raise MailError(self._settings.redact(f"The mail server {host}:{port} {_cause(error)}")) from None

    def _said(self, reply: tuple[int, bytes]) -> tuple[int, str]:
        return reply[0], self._settings.redact(one_line(reply[1].decode(errors="replace")))[:200]


def _cause(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return f"refused the user name or password ({error.smtp_code})."
    if isinstance(error, UnicodeError):
        return "cannot be used with a name or password that is not ASCII."
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"has a certificate that cannot be trusted: {error.verify_message}."
    if isinstance(error, ssl.SSLError):
        return f"does not speak TLS from the first byte. If it uses STARTTLS: {_OTHER_MODE}"
    if isinstance(error, smtplib.SMTPNotSupportedError):
        return f"does not offer {'STARTTLS' if 'STARTTLS' in str(error) else 'a login without TLS'}. {_OTHER_MODE}"
    if isinstance(error, smtplib.SMTPServerDisconnected | TimeoutError):
        return f"did not answer. Check the port and the TLS mode: {_OTHER_MODE}"
    return f"cannot be reached ({getattr(error, 'strerror', None) or error}). Check the host and the port."
