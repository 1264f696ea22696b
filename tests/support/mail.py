"""An SMTP server on loopback that takes mail only over TLS and with its password, and keeps it."""

import email
import email.policy
import ssl
from email.message import EmailMessage
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support import certificates
from tests.support.services import free_port

USER = "site@mail.example"
UNKNOWN_USER = "moved-away"
PASSWORD = "p@ss: w/rd#%41+$HOME&?"


class MailServer:
    def __init__(self, folder: Path, scheme: str = "smtp+tls") -> None:
        """`smtp+tls` is STARTTLS, and `smtp+ssl` is TLS from the first byte."""
        self.scheme, self.port = scheme, free_port()
        self.inbox: list[EmailMessage] = []
        self.passwords_heard: list[str] = []
        self.certificate, key = certificates.make(folder)
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.certificate, key)
        tls: dict[str, Any] = {
            "smtp+tls": {"tls_context": context, "require_starttls": True},
            # aiosmtpd counts only STARTTLS as TLS.
            "smtp+ssl": {"ssl_context": context, "auth_require_tls": False},
        }[scheme]
        self._controller = Controller(
            self, "127.0.0.1", self.port, ready_timeout=60, authenticator=self._authenticate, **tls
        )

    def __enter__(self) -> Self:
        self._controller.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._controller.stop()

    def settings(self, password: str = PASSWORD) -> dict[str, str]:
        """For a site that sends its mail here, and trusts the certificate."""
        login = f"{quote(USER, safe='')}:{quote(password, safe='')}"
        return {
            "CROWNHEAD_EMAIL_URL": f"{self.scheme}://{login}@127.0.0.1:{self.port}",
            "SSL_CERT_FILE": str(self.certificate),
        }

    def _authenticate(self, server: Any, session: Any, envelope: Any, method: str, sent: Any) -> AuthResult:
        self.passwords_heard.append(sent.password.decode())
        is_right = (sent.login.decode(), sent.password.decode()) == (USER, PASSWORD)
        return AuthResult(success=is_right, handled=False)

    async def handle_RCPT(self, server: Any, session: Any, envelope: Any, address: str, options: Any) -> str:  # noqa: N802
        if address.startswith(f"{UNKNOWN_USER}@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:  # noqa: N802
        if not session.authenticated:
            return "530 Authentication required"
        self.inbox.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"
