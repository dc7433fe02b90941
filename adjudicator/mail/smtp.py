"""Sending by SMTP, and telling a refused message from a server that refuses everything."""

import asyncio
import re
from contextlib import suppress

import aiosmtplib

from adjudicator.config import SmtpConfig
from adjudicator.mail import credentials
from adjudicator.mail.bounces import SENDERS_FAULT
from adjudicator.mail.transport import Deferred, Refused, ServerError, explain, quote

_CLOSING = 421
_LOGIN_CODES = {530, 534, 535, 538}
_TOO_BIG = 552
# From our own server, these too are about the account. A recipient's full mailbox is not here.
_ACCOUNT_BLOCKED = re.compile(
    r"\b5\.4\.5\b|\b5\.1\.8\b|submissionquota|sendasdenied|sender address rejected"
    rf"|(sending|daily|hourly|rate) (limit|quota)|too many messages|{SENDERS_FAULT.pattern}",
    re.IGNORECASE,
)


class SmtpCourier:
    """Keeps its connection between messages. For one thread at a time."""

    def __init__(self, config: SmtpConfig, sender: str) -> None:
        self._config = config
        self._sender = sender
        self._port = config.port or {"tls": 465, "starttls": 587, "none": 25}[config.security]
        self.name = f"The SMTP server {config.host}:{self._port}"
        self._loop: asyncio.AbstractEventLoop | None = None
        self._client: aiosmtplib.SMTP | None = None

    def connect(self) -> None:
        """Connect and log in, unless that has been done."""
        if self._client is not None:
            return
        config = self._config
        context, password = credentials.tls_context(config), credentials.secret(config)
        self._loop = asyncio.new_event_loop()
        self._client = aiosmtplib.SMTP(
            hostname=config.host,
            port=self._port,
            local_hostname=self._sender.rpartition("@")[2],
            timeout=config.timeout_seconds,
            use_tls=config.security == "tls",
            start_tls=config.security == "starttls",
            tls_context=context,
        )
        try:
            self._loop.run_until_complete(self._client.connect())
            if config.username:
                log_in = self._client.auth_xoauth2 if config.token_command else self._client.login
                self._loop.run_until_complete(log_in(config.username, password))
        except aiosmtplib.SMTPAuthenticationError as error:
            self.close()
            raise credentials.login_refused(self.name, config, _answer(error), password) from None
        except (aiosmtplib.SMTPException, OSError) as error:
            self.close()
            raise ServerError(f"{self.name} cannot be used: {explain(error)}.") from None

    def send(self, recipient: str, raw: bytes) -> None:
        reused = self._client is not None
        self.connect()
        assert self._loop and self._client
        try:
            self._loop.run_until_complete(self._client.sendmail(self._sender, [recipient], raw))
        except aiosmtplib.SMTPRecipientsRefused as error:
            raise self._classify(error.recipients[0]) from None
        except aiosmtplib.SMTPResponseException as error:
            if not (reused and error.code == _CLOSING):
                raise self._classify(error) from None
            self._send_afresh(recipient, raw)
        except (aiosmtplib.SMTPException, OSError) as error:
            if not reused:
                self.close()
                raise Deferred(f"the connection was lost: {explain(error)}") from None
            self._send_afresh(recipient, raw)
        except ValueError:
            self.close()
            raise Refused("SMTP cannot carry that address") from None

    def close(self) -> None:
        loop, client, self._loop, self._client = self._loop, self._client, None, None
        if loop is None or client is None:
            return
        with suppress(aiosmtplib.SMTPException, OSError):
            loop.run_until_complete(client.quit(timeout=1))
        client.close()
        loop.run_until_complete(asyncio.sleep(0))  # the socket closes in a callback
        loop.close()

    def _send_afresh(self, recipient: str, raw: bytes) -> None:
        """Servers hang up on a connection that has been quiet, or has carried enough."""
        self.close()
        self.send(recipient, raw)

    def _classify(self, error: aiosmtplib.SMTPResponseException) -> Exception:
        answer = _answer(error)
        permanent = error.code >= 500
        sender_refused = isinstance(error, aiosmtplib.SMTPSenderRefused) and error.code != _TOO_BIG
        blocked = permanent and (error.code in _LOGIN_CODES or _ACCOUNT_BLOCKED.search(answer))
        if error.code == _CLOSING or sender_refused or blocked:
            self.close()
            return ServerError(f"{self.name} takes no mail from {self._sender} for now ({answer}).")
        return Refused(answer) if permanent else Deferred(answer)


def _answer(error: aiosmtplib.SMTPResponseException) -> str:
    return quote(f"{error.code} {error.message}")
