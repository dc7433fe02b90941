"""`adjudicator check`: try the whole path, and say in plain words what is wrong."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import click

from adjudicator.cli.shared import config_path, get_config, open_database
from adjudicator.config import Config, MaildirConfig, is_loopback
from adjudicator.durations import utc_now
from adjudicator.errors import OperatorError
from adjudicator.mail import compose, maildir, new_key, read_mail, reply_address
from adjudicator.mail.imap import INBOX, ImapMailbox
from adjudicator.mail.smtp import SmtpCourier
from adjudicator.mail.transport import Deferred, Refused, quote
from adjudicator.web import probe


@click.command()
@click.option(
    "--wait",
    metavar="SECONDS",
    type=click.IntRange(1, 3600),
    default=45,
    show_default=True,
    help="How long a test message may take to come back.",
)
def check(wait: int) -> None:
    """Try the config, the database and the mail servers, and send the judge a message."""
    config = get_config()
    _say("ok", f"{config_path()} is valid.")
    for warning in _warnings(config):
        _say("warning", warning)
    passed = [_step(lambda: _database(config))]
    if (templates := config.judge.templates) and not templates.is_dir():
        _say("FAILED", f"The templates folder {templates} does not exist.")
        passed.append(False)
    if folders := config.maildir:
        passed.append(_step(lambda: _maildirs(folders)))
    else:
        passed.append(_servers(config, wait))
    if web := config.web:
        passed.append(_step(lambda: probe.try_out(web)))
    if not all(passed):
        raise SystemExit(1)
    click.echo("The judge is ready. Start it with `adjudicator serve`.")


def _say(status: str, text: str) -> None:
    click.echo(f"{status:<8}{text}")


def _step(attempt: Callable[[], str]) -> bool:
    try:
        _say("ok", attempt())
    except OperatorError as error:
        _say("FAILED", str(error))
        return False
    return True


def _warnings(config: Config) -> Iterator[str]:
    if not config.judge.operator:
        yield "No operator is set, so nobody is mailed about appeals or trouble."
    if config.maildir and _disk_of(config.maildir.inbox) == _disk_of(config.judge.database):
        yield "The inbox is on the database's disk, so it cannot show a rollback of that disk. Use another."
    servers = [server for server in (config.imap, config.smtp) if server]
    secret_files = [config.judge.database, *([config_path()] if any(s.password for s in servers) else [])]
    for path in secret_files:
        if path.is_file() and path.stat().st_mode & 0o077:
            yield f"Other users may be able to read the secrets in {path}. Run chmod 600 on it."
    if config.web and not is_loopback(config.web.host_and_port[0]):
        yield f"The board page listens on {config.web.listen} without TLS. Let only the proxy reach it."
    for server in servers:
        if server.security == "none" and not is_loopback(server.host):
            yield f'With security = "none", all that goes to {server.host} crosses the network unencrypted.'


def _disk_of(path: Path) -> int:
    return next(place for place in (path, *path.absolute().parents) if place.exists()).stat().st_dev


def _database(config: Config) -> str:
    database = open_database(create=True)
    database.check_integrity()
    with database.transaction():
        return f"The database {config.judge.database} is whole, and can be written."


def _maildirs(folders: MaildirConfig) -> str:
    try:
        maildir.create(folders.inbox)
        folders.outbox.mkdir(mode=0o700, parents=True, exist_ok=True)
        for folder in (folders.inbox / "tmp", folders.outbox):
            trial = folder / f".check-{secrets.token_hex(4)}"
            trial.write_bytes(b"check")
            trial.unlink()
    except OSError as error:
        raise OperatorError(f"Cannot write {error.filename or 'a Maildir'}: {error.strerror}.") from None
    return f"The inbox {folders.inbox} and the outbox {folders.outbox} can be written."


def _servers(config: Config, wait: int) -> bool:
    assert config.imap and config.smtp
    address = config.judge.address
    with closing(ImapMailbox(config.imap)) as mailbox, closing(SmtpCourier(config.smtp, address)) as courier:
        if not all([_step(lambda: _imap(mailbox)), _step(lambda: _smtp(courier))]):
            return False
        if not _step(lambda: _round_trip(config, mailbox, courier, address, wait)):
            return False
        tagged = reply_address(address, new_key(), config.judge.plus_addressing)
        if tagged == address or _step(lambda: _round_trip(config, mailbox, courier, tagged, wait)):
            return True
    _say("", "Players' replies would be lost. Turn plus-addresses on, or set plus_addressing = false.")
    return False


def _imap(mailbox: ImapMailbox) -> str:
    folders = quote(", ".join(mailbox.folders()))
    how = "with IDLE" if mailbox.idles() else "by polling"
    return f"{mailbox.name} took the login. Read {how}: {folders}."


def _smtp(courier: SmtpCourier) -> str:
    courier.connect()
    return f"{courier.name} is ready to take mail."


def _round_trip(config: Config, mailbox: ImapMailbox, courier: SmtpCourier, recipient: str, wait: int) -> str:
    address, word = config.judge.address, secrets.token_hex(8)
    what = f"A test message to {address if recipient == address else address.replace('@', '+KEY@')}"
    message = compose(
        sender=address,
        sender_name=config.judge.name,
        recipient=recipient,
        subject=f"Titan judge check {word}",
        text="`adjudicator check` sent this. It can be deleted.\n",
        date=utc_now(),
    )
    try:
        courier.send(recipient, message.raw)
    except (Deferred, Refused) as answer:
        raise OperatorError(f"{what} was not accepted ({answer}).") from None
    end, pause = time.monotonic() + wait, 0.1
    while not (found := mailbox.find_delivered(word)):
        if time.monotonic() > end:
            raise OperatorError(f"{what} was sent, but did not reach the IMAP mailbox in {wait} seconds.")
        time.sleep(pause := min(2 * pause, 2))
    folder, arrived = found[0], read_mail(found[1])
    if arrived.sender != address:
        raise OperatorError(
            f"{what} came back from {quote(arrived.sender)}: the provider rewrites From. "
            "Register the judge's address with the account, or use the account's own."
        )
    filed = "" if folder == INBOX else f", filed under {quote(folder)}"
    replaced = (
        "" if arrived.message_id == message.message_id else " Its Message-ID was replaced, which is fine."
    )
    return f"{what} came back{filed}.{replaced}"
