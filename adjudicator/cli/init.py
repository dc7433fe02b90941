"""`adjudicator init`: write a first config, with a provider's settings filled in, and a server's files."""

import select
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import click

from adjudicator.addresses import same_mailbox, valid_address
from adjudicator.cli.shared import config_path
from adjudicator.config import parse_config
from adjudicator.errors import OperatorError, file_errors
from adjudicator.upkeep.server_files import PASSWORD_FILE, render, server_files

_PLACEHOLDER = "judge@example.org"
_OWN_ACCOUNT = (
    "Give the judge an account of its own. Its Sent folder holds every player's secrets and keys, "
    "and it treats whatever arrives as mail to the judge."
)
_APP_PASSWORD = "The judge logs in with an app password (made for one program), not the usual one."
_VARIABLE = (
    f"Put it in the environment variable ADJUDICATOR_PASSWORD, and for the service in {PASSWORD_FILE}."
)
_NO_OPERATOR = (
    "No operator is named, so nobody is mailed about appeals or trouble. Set `operator` in the config to "
    "your own address."
)
_PROXY = "The board page needs a reverse proxy for TLS. The Caddyfile sets Caddy up as one."
_ANSWER_SECONDS = 30


@dataclass(frozen=True)
class Provider:
    advice: str
    imap: tuple[str, int, str] | None = None  # host, port and security
    smtp: tuple[str, int, str] | None = None
    budget: tuple[int, int] | None = None  # per minute and per day, a little under the provider's cap
    oauth: bool = False
    skip_folders: tuple[str, ...] = ()


PROVIDERS = {
    "gmail": Provider(
        f"{_APP_PASSWORD} Turn on 2-Step Verification, then make one at "
        f"https://myaccount.google.com/apppasswords. {_VARIABLE}",
        imap=("imap.gmail.com", 993, "tls"),
        smtp=("smtp.gmail.com", 465, "tls"),
        budget=(20, 450),
    ),
    "microsoft365": Provider(
        "Microsoft 365 takes no password or app password for IMAP, only OAuth2. Set token_command to a "
        "program that prints an access token with the scopes IMAP.AccessAsUser.All and SMTP.Send, and "
        "turn on Authenticated SMTP for the mailbox.",
        imap=("outlook.office365.com", 993, "tls"),
        smtp=("smtp.office365.com", 587, "starttls"),
        budget=(25, 9000),
        oauth=True,
        skip_folders=(
            "Calendar",
            "Contacts",
            "Conversation History",
            "Journal",
            "Notes",
            "Sync Issues",
            "Tasks",
        ),
    ),
    "fastmail": Provider(
        f"Fastmail's Basic plan has no IMAP or SMTP, so the judge needs a higher one. {_APP_PASSWORD} "
        f"Make one with access to mail under Settings, Privacy & Security. {_VARIABLE}",
        imap=("imap.fastmail.com", 993, "tls"),
        smtp=("smtp.fastmail.com", 465, "tls"),
        budget=(20, 2000),
    ),
    "dovecot": Provider(
        "Set both hosts to the name on your server's certificate, and `recipient_delimiter = +` in Dovecot "
        f"and in Postfix. The judge needs its account's password. {_VARIABLE}",
        imap=("mail.{domain}", 143, "starttls"),
        smtp=("mail.{domain}", 587, "starttls"),
    ),
    "maildir": Provider(
        "No server is used. The judge reads the Maildir `inbox`, and writes to a Maildir for each recipient "
        "under `outbox`."
    ),
}


@click.command()
@click.option(
    "--provider",
    type=click.Choice(list(PROVIDERS), case_sensitive=False),
    default="dovecot",
    show_default=True,
    help="Whose settings to fill in. dovecot suits any IMAP and SMTP servers.",
)
@click.option("--address", default=_PLACEHOLDER, help="The judge's mail address.")
@click.option("--operator", metavar="ADDRESS", help="Your own address, for appeals and the judge's troubles.")
@click.option("--web", metavar="URL", help="Also serve the board page, which players reach at this address.")
def init(provider: str, address: str, operator: str | None, web: str | None) -> None:
    """Write a config file, and beside it the files for a server. None is ever overwritten."""
    path, address = config_path(), address.strip().lower()
    if not valid_address(address):
        raise OperatorError(f"--address should be a bare mail address, such as {_PLACEHOLDER}.")
    if path.exists():
        raise OperatorError(f"{path} already exists. Edit it, or name another with --config.")
    operator = (_ask_for_operator() if operator is None else operator).strip().lower()
    if operator and (not valid_address(operator) or same_mailbox(operator, address)):
        raise OperatorError("The operator should be a bare mail address of your own, and not the judge's.")
    text = render_config(provider, address, web, operator)
    files = {path.name: text} | server_files(parse_config(text, path), path)
    written = [str(path.with_name(name)) for name in files if _write_new(path.with_name(name), files[name])]
    preset = PROVIDERS[provider]
    edit = f"Replace {_PLACEHOLDER} in {path} with the judge's address." if address == _PLACEHOLDER else ""
    paragraphs = [
        f"Wrote {', '.join(written)}. {edit}",
        "" if operator else _NO_OPERATOR,
        _OWN_ACCOUNT if preset.imap else "",
        preset.advice,
        _PROXY if "Caddyfile" in files else "",
        "Then run `adjudicator check`. docs/operators.md has each step for a server.",
    ]
    filled = (textwrap.fill(x, 78, break_long_words=False, break_on_hyphens=False) for x in paragraphs if x)
    click.echo("\n\n".join(filled))


def _ask_for_operator() -> str:
    """Scripts run at terminals too, so the question times out, and input typed ahead is left alone."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or _line_comes_within(0):
        return ""
    click.echo("Your own mail address, for appeals and the judge's troubles (Enter for none): ", nl=False)
    if _line_comes_within(_ANSWER_SECONDS):
        return sys.stdin.readline()
    click.echo()
    return ""


def _line_comes_within(seconds: float) -> bool:
    return bool(select.select([sys.stdin], [], [], seconds)[0])


def _write_new(path: Path, text: str) -> bool:
    """Returns False if the file is there already."""
    with file_errors(f"write {path}"):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists():
            return False
        path.touch(mode=0o600, exist_ok=False)
        path.write_text(text, encoding="utf-8")
    return True


def render_config(
    provider: str, address: str = _PLACEHOLDER, web: str | None = None, operator: str = ""
) -> str:
    values = {"address": address, "domain": address.rpartition("@")[2], "web": web, "operator": operator}
    return render("config.toml.j2", provider=PROVIDERS[provider], **values)
