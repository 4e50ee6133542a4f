"""A real SMTP server on loopback, with TLS and a login."""

import email
import email.policy
import ssl

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from fakes import closed_port_url

PASSWORD = "mail-password"
PUBLIC_URL = "https://news.example.org"
FIVE = ["ann", "bob", "cy", "di", "ed"]
PUBLICATION = """
title: Ferry Weekly
crew: newsletter
inputs: {topic: ferries, stories: 2}
sender: Ferry Weekly <news@example.org>
postal_address: 1 Quay Street
owner: editor@example.org
"""


class MailServer:
    """`on_recipient` and `on_message` may give a reply in place of 250. "hang up" closes the connection."""

    def __init__(self, folder, scheme="smtp+starttls"):
        authority = trustme.CA()
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(tls)
        certificate = str(folder / f"{scheme}.pem")
        authority.cert_pem.write_to_path(certificate)

        self.received = []
        self.on_recipient = lambda to: None
        self.on_message = lambda to: None
        self.port = int(closed_port_url().rpartition(":")[2])
        self.settings = {
            "CREWROOM_SMTP_URL": f"{scheme}://ann:{PASSWORD}@127.0.0.1:{self.port}",
            "SSL_CERT_FILE": certificate,
        }
        modes = {"smtps": {"ssl_context": tls, "auth_require_tls": False}, "smtp+starttls": {"tls_context": tls}}
        self._controller = Controller(
            self, "127.0.0.1", self.port, authenticator=_log_in, auth_required=True, **modes[scheme]
        )
        self._controller.start()

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return _reply(server, self.on_recipient(address))

    async def handle_DATA(self, server, session, envelope):
        [to] = envelope.rcpt_tos
        self.received.append((to, envelope.content))
        return _reply(server, self.on_message(to))

    @property
    def readers(self):
        """The name in each address that got a message, but for the owner's."""
        return sorted(to.partition("@")[0] for to, _ in self.received if to != "editor@example.org")

    def to(self, name):
        return [
            email.message_from_bytes(content, policy=email.policy.default)
            for to, content in self.received
            if to == f"{name}@example.org"
        ]

    def close(self):
        self._controller.stop()


def _reply(server, reply):
    if reply == "hang up":
        server.transport.abort()
    return reply or "250 OK"


def _log_in(server, session, envelope, mechanism, login):
    return AuthResult(success=login.password.decode() == PASSWORD, handled=False)
