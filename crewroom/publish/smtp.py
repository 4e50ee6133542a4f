"""A connection to the mail server. It never falls back to less security than was asked for."""

import re
import smtplib
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from crewroom.errors import FetchError, InputError, RunError
from crewroom.settings import Settings
from crewroom.text import decode, one_line
from crewroom.web import ssl_context

_PORTS = {"smtps": 465, "smtp+starttls": 587, "smtp": 25}
_GREETING_SECONDS = 8
_REPLY_SECONDS = 60
_ABOUT_MODES = "Port 465 usually takes TLS from the start (smtps://), and 587 STARTTLS (smtp+starttls://)."

# SMTP's reply codes.
_OK = 250
_WILL_FORWARD = 251
_GO_AHEAD = 354
_CLOSING = 421
_PERMANENT = 500
_LOGIN_REQUIRED = 530


class MailError(RunError):
    """No message can be sent for now."""


class ConnectionLost(MailError):
    """The mail server hung up."""


class Reply(NamedTuple):
    """What the mail server answered."""

    code: int
    text: str
    is_to_the_address: bool = False  # It answers RCPT, and so has not seen the message.

    @property
    def is_ok(self) -> bool:
        return self.code == _OK

    @property
    def is_permanent(self) -> bool:
        return self.code >= _PERMANENT

    def __str__(self) -> str:
        return f"{self.code} {self.text}"


class Mailer:
    """Sends messages over one connection. It connects on entering a `with`, and again whenever it has to."""

    def __init__(self, settings: Settings) -> None:
        if not settings.smtp_url:
            raise InputError("No mail server is set. Set CREWROOM_SMTP_URL, or use the Settings page.")
        self._settings = settings
        self._url = urlsplit(settings.smtp_url)
        self._server: smtplib.SMTP | None = None

    def __enter__(self) -> "Mailer":
        self._connection()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._server:
            with suppress(OSError):
                self._server.quit()
        self._hang_up()

    def would_accept(self, sender: str, to: str) -> bool:
        """Ask about an address, and send nothing."""
        server = self._connection()
        try:
            is_accepted = server.docmd("MAIL", f"FROM:<{sender}>")[0] == _OK
            is_accepted = is_accepted and server.docmd("RCPT", f"TO:<{to}>")[0] in (_OK, _WILL_FORWARD)
            server.rset()
        except OSError:
            self._hang_up()
            return False
        return is_accepted

    def send(self, sender: str, to: str, message: bytes, on_handover: Callable[[], None] = lambda: None) -> Reply:
        """Return the server's last reply. `on_handover` is called at the last moment when nothing is sent yet."""
        try:
            reply = self._send_envelope(sender, to)
        except ConnectionLost:  # Servers hang up after so many messages.
            reply = self._send_envelope(sender, to)

        server = self._connection()
        if reply.code != _GO_AHEAD:
            with suppress(OSError):
                server.rset()
            return reply

        try:
            on_handover()
            server.send(_as_data(message))
            return self._reply(server.getreply())
        except OSError:
            self._hang_up()
            raise ConnectionLost("The mail server hung up before it answered.") from None
        except BaseException:
            self._hang_up()  # Anything else that we sent would be taken for the message.
            raise

    def _send_envelope(self, sender: str, to: str) -> Reply:
        """Send MAIL, RCPT and DATA, as far as the server agrees."""
        server = self._connection()
        try:
            reply = self._reply(server.docmd("MAIL", f"FROM:<{sender}>"))
            if reply.code not in (_OK, _CLOSING):
                raise MailError(f"The mail server refuses mail from {sender}: {reply}")
            if reply.code == _OK:
                reply = self._reply(server.docmd("RCPT", f"TO:<{to}>"))._replace(is_to_the_address=True)
            if reply.code in (_OK, _WILL_FORWARD):
                reply = self._reply(server.docmd("DATA"))
        except OSError:
            reply = Reply(_CLOSING, "it gave no reason")

        if reply.code == _CLOSING:
            self._hang_up()
            raise ConnectionLost(f"The mail server hung up: {reply.text}.")
        if reply.code == _LOGIN_REQUIRED:
            raise MailError(f"The mail server wants a login or TLS: {reply.text}")
        return reply

    def _connection(self) -> smtplib.SMTP:
        if self._server:
            return self._server
        host = self._url.hostname or ""
        port = self._url.port or _PORTS[self._url.scheme]
        try:
            tls = ssl_context()
            if self._url.scheme == "smtps":
                self._server = smtplib.SMTP_SSL(host, port, timeout=_GREETING_SECONDS, context=tls)
            else:
                self._server = smtplib.SMTP(host, port, timeout=_GREETING_SECONDS)
            self._log_in(self._server, tls)
        except FetchError as error:
            raise MailError(f"{error}.") from None
        except (OSError, UnicodeError) as error:
            self._hang_up()
            raise MailError(self._settings.redact(f"The mail server {host}:{port} {_cause(error)}")) from None
        return self._server

    def _log_in(self, server: smtplib.SMTP, tls: ssl.SSLContext) -> None:
        if self._url.scheme == "smtp+starttls":
            server.starttls(context=tls)
        server.ehlo_or_helo_if_needed()
        if self._url.username:
            server.login(unquote(self._url.username), unquote(self._url.password or ""))
        assert server.sock
        server.sock.settimeout(_REPLY_SECONDS)

    def _hang_up(self) -> None:
        if self._server:
            self._server.close()
        self._server = None

    def _reply(self, answer: tuple[int, bytes]) -> Reply:
        code, content = answer
        text = self._settings.redact(one_line(decode(content)))
        return Reply(code, text[:200])


def _as_data(message: bytes) -> bytes:
    """The message as SMTP carries it: a lone dot ends it, so a dot that starts a line is doubled."""
    return re.sub(rb"(?m)^\.", b"..", message.removesuffix(b"\r\n")) + b"\r\n.\r\n"


def _cause(error: Exception) -> str:
    """Why connecting failed, as the end of a sentence about the server."""
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return f"refused the user name or password ({error.smtp_code})."
    if isinstance(error, UnicodeError):
        return "cannot be used with a name or password that is not ASCII."
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"has a certificate that cannot be trusted: {error.verify_message}."
    if isinstance(error, ssl.SSLError):
        return f"does not speak TLS from the first byte. If it uses STARTTLS: {_ABOUT_MODES}"
    if isinstance(error, smtplib.SMTPNotSupportedError):
        missing = "STARTTLS" if "STARTTLS" in str(error) else "a login without TLS"  # smtplib has one class for both.
        return f"does not offer {missing}. {_ABOUT_MODES}"
    if isinstance(error, smtplib.SMTPServerDisconnected | TimeoutError):
        return f"did not answer. Check the port and the TLS mode: {_ABOUT_MODES}"
    return f"cannot be reached ({getattr(error, 'strerror', None) or error}). Check the host and the port."
