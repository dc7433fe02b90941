"""One connection to an IMAP server, made when it is first needed."""

import re
import select
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event
from typing import Any, NamedTuple

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from adjudicator.config import ImapConfig
from adjudicator.mail import credentials
from adjudicator.mail.transport import ServerError, explain, quote

Fetched = dict[bytes, Any]

_IDLE_TAG = b"idle"
_NEWS = re.compile(rb"^\* (?:\d+ EXISTS|BYE)", re.IGNORECASE | re.MULTILINE)
_IDLE_BEGUN = re.compile(rb"^(?:\+|%b )" % _IDLE_TAG, re.MULTILINE)
_IDLE_OVER = re.compile(rb"^%b (\w+)" % _IDLE_TAG, re.MULTILINE)


class NotGiven(Exception):
    """The server works, but will not give what was asked for."""


class Folder(NamedTuple):
    """A folder as it stood when the server was asked. New mail changes it."""

    name: str
    validity: int
    next_uid: int | None
    messages: int


class ImapConnection:
    def __init__(self, config: ImapConfig) -> None:
        self._config = config
        self._port = config.port or (993 if config.security == "tls" else 143)
        self.name = f"The IMAP server {config.host}:{self._port}"
        self.opened: Folder | None = None
        self._connected: IMAPClient | None = None
        self._idle_refused = False

    @contextmanager
    def talking(self) -> Iterator[None]:
        """Every other method must be called inside this. Any failure closes the connection."""
        try:
            yield
        except (OSError, IMAPClientError, NotGiven) as error:
            self.close()
            raise ServerError(f"{self.name} cannot be read: {explain(error)}.") from None
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        client, self._connected, self.opened = self._connected, None, None
        self._idle_refused = False
        if client is not None:
            with suppress(OSError, IMAPClientError):
                client.shutdown()

    def idles(self) -> bool:
        return self._config.idle and not self._idle_refused and bool(self._client.has_capability("IDLE"))

    def list_folders(self) -> Iterator[tuple[str, set[str], set[bytes]]]:
        """Each folder's name; the name and its parts in lower case; and its flags in lower case."""
        for flags, delimiter, name in self._client.list_folders():
            parts = name.casefold().split(delimiter.decode()) if delimiter else ()
            yield name, {name.casefold(), *parts}, {flag.lower() for flag in flags}

    def status(self, name: str) -> Folder:
        with self._asking() as client:
            status = client.folder_status(name, ["UIDVALIDITY", "UIDNEXT", "MESSAGES"])
        return Folder(name, status[b"UIDVALIDITY"], status.get(b"UIDNEXT"), status[b"MESSAGES"])

    def open(self, name: str) -> Folder:
        """Open a folder read-only."""
        self.opened = None
        with self._asking() as client:
            status = client.select_folder(name, readonly=True)
        self.opened = Folder(name, status[b"UIDVALIDITY"], status.get(b"UIDNEXT"), status.get(b"EXISTS", 0))
        return self.opened

    def catch_up(self) -> None:
        """Some servers do not search mail that they have yet to announce."""
        self._client.noop()

    def search(self, *criteria: str) -> list[int]:
        with self._asking() as client:
            return sorted(client.search(list(criteria)))

    def fetch(self, uids: list[int], items: list[str]) -> dict[int, Fetched]:
        folder = self.opened
        assert folder
        try:
            with self._asking() as client:
                return dict(client.fetch(uids, items))
        except (OSError, IMAPClientAbortError) as error:
            # Dovecot hangs up over a message that it cannot read. A server that is down fails again here.
            self.close()
            if self.open(folder.name).validity != folder.validity:
                raise
            raise NotGiven(f"the connection was lost: {explain(error)}") from None

    def idle(self, until: float, stop: Event) -> bool:
        """Say whether mail came to the open folder, or the server said BYE, before `until`.

        This talks on the bare socket. imapclient fails on news that comes before the server's "+", and does
        not notice news that comes in the same packet.
        """
        line = self._client.socket()
        line.sendall(_IDLE_TAG + b" IDLE\r\n")
        heard = _hear(line, b"", _IDLE_BEGUN)
        if not _IDLE_OVER.search(heard):
            while not (_NEWS.search(heard) or stop.is_set()) and (left := until - time.monotonic()) > 0:
                if select.select([line], [], [], min(left, 0.5))[0]:
                    heard += _receive(line)
            line.sendall(b"DONE\r\n")
        heard = _hear(line, heard, _IDLE_OVER)
        self._idle_refused = _IDLE_OVER.findall(heard)[0].upper() != b"OK"
        return bool(_NEWS.search(heard))

    @contextmanager
    def _asking(self) -> Iterator[IMAPClient]:
        client = self._client
        try:
            yield client
        except IMAPClientAbortError:
            raise
        except IMAPClientError as error:
            raise NotGiven(quote(error)) from None

    @property
    def _client(self) -> IMAPClient:
        if self._connected is None:
            config, context = self._config, credentials.tls_context(self._config)
            password = credentials.secret(config)
            self._connected = IMAPClient(
                config.host,
                self._port,
                ssl=config.security == "tls",
                ssl_context=context,
                timeout=config.timeout_seconds,
            )
            self._connected.normalise_times = False
            self._connected.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if config.security == "starttls":
                self._connected.starttls(context)
            self._log_in(self._connected, password)
        return self._connected

    def _log_in(self, client: IMAPClient, password: str) -> None:
        username = self._config.username
        try:
            if self._config.token_command:
                client.oauth2_login(username, password)
            elif (username + password).isascii():
                client.login(username, password)
            else:  # LOGIN carries only ASCII
                client.plain_login(username, password)
        except LoginError as error:
            if isinstance(error.__context__, IMAPClientAbortError):
                raise error.__context__ from None
            answer = re.sub(r"^b'(.*)'$", r"\1", str(error))  # imaplib reports the repr of bytes
            raise credentials.login_refused(self.name, self._config, answer, password) from None


def _hear(line: socket.socket, heard: bytes, awaited: re.Pattern[bytes]) -> bytes:
    """Add to what has been heard until it holds the awaited line, and no half line."""
    while not (awaited.search(heard) and heard.endswith(b"\n")):
        heard += _receive(line)
    return heard


def _receive(line: socket.socket) -> bytes:
    # More than a TLS record holds, so that nothing is left where `select` cannot see it.
    if not (data := line.recv(65536)):
        raise ConnectionError("it hung up")
    return data
