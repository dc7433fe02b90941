"""The operator's settings: one TOML file, checked in full before anything runs."""

import difflib
import ipaddress
import re
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails

from adjudicator import toml_text
from adjudicator.addresses import valid_address
from adjudicator.durations import parse_duration_or_off
from adjudicator.errors import OperatorError

LONGEST = 200_000
"""In characters: room for thousands of `members`."""
_MOST_FAULTS = 10


class ConfigError(OperatorError):
    """The config file cannot be read, or says something that the judge cannot use."""


def _address(text: str) -> str:
    if not valid_address(text.strip()):
        raise ValueError("should be a bare mail address, such as judge@example.org")
    return text.strip().lower()


def _member(address: str) -> str:
    if address.startswith("*@"):
        raise ValueError("should name each address, since * stands for no others")
    return address


def _line(text: str) -> str:
    if not text.strip() or re.search(r"[\x00-\x1f\x7f\x85\u2028\u2029]", text.strip()):
        raise ValueError("should be one line of text")
    return text.strip()


def _host(text: str) -> str:
    if not re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*", text):
        raise ValueError("should be a host name alone, such as mail.example.org")
    return text


def _listen(text: str) -> str:
    host, _, port = text.rpartition(":")
    if not (re.fullmatch(r"[\w.-]+|\[[0-9A-Fa-f:.]+\]", host) and port.isdecimal() and 0 < int(port) < 2**16):
        raise ValueError("should be an address and a port, such as 127.0.0.1:8080")
    return text


def _page_url(text: str) -> str:
    if not re.fullmatch(r"(?i)https?://([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?(/[\w./~%-]*)?", text, re.ASCII):
        raise ValueError("should be a plain address, such as https://titan.example.org/")
    url = urlsplit(text)
    if url.port == 0:  # one past 65535 raises
        raise ValueError("should have a port above 0")
    if url.scheme != "https" and not is_loopback(url.hostname or ""):
        raise ValueError("should begin with https://, since the page carries each player's secrets")
    return text.rstrip("/") + "/"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _beside_config(value: object, info: ValidationInfo) -> Path:
    if not isinstance(value, str | Path):
        raise ValueError("should be a path in quotes")
    try:
        path = Path(_line(str(value))).expanduser()
    except RuntimeError:
        raise ValueError("names a home folder that does not exist") from None
    folder: Path = (info.context or {}).get("folder", Path())
    return folder / path


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _no_truth(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _duration(value: object) -> timedelta:
    span = parse_duration_or_off(value) if isinstance(value, str) else None
    if span is None or span.days > 366:
        raise ValueError('should be a time in quotes, up to a year, such as "3d", "12h" or "off"')
    return span


Duration = Annotated[timedelta, BeforeValidator(_duration)]
Address = Annotated[str, AfterValidator(_address)]
OneLine = Annotated[str, AfterValidator(_line)]
Location = Annotated[Path, BeforeValidator(_beside_config)]
Count = Annotated[int, Field(ge=1, le=10**9), BeforeValidator(_no_truth)]
Seconds = Annotated[float, Field(ge=0.01, le=600), BeforeValidator(_no_truth)]
Security = Annotated[Literal["tls", "starttls", "none"], BeforeValidator(_lower)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)


class JudgeConfig(_Section):
    address: Address
    database: Location = Field(default=Path("adjudicator.db"), validate_default=True)
    name: Annotated[OneLine, Field(max_length=200)] = "Titan Judge"
    operator: Address | None = None
    plus_addressing: bool = True
    templates: Location | None = None
    archive: Location = Field(default=Path("archive"), validate_default=True)
    backups: Location = Field(default=Path("backups"), validate_default=True)
    backup_days: Count = 14
    lobby: bool = False
    members: tuple[Annotated[Address, AfterValidator(_member)], ...] = ()
    captain: Literal["full", "quick", "easy"] = "full"
    answers_per_hour: Count = 1000
    keyless_answers_per_hour: Count = 5


class ClockConfig(_Section):
    """The clock of a new game, unless its creator sets another. The keys are the options of `game new`."""

    deadline: Duration | None = None
    bank: Duration | None = None
    increment: Duration | None = None
    bank_cap: Duration | None = None
    skip_weekends: bool | None = None
    reminder: Duration | None = None
    grace: Duration | None = None
    when_late: Annotated[Literal["captain", "wait"], BeforeValidator(_lower)] | None = None
    misses: Annotated[int, Field(ge=1, le=1000), BeforeValidator(_no_truth)] | None = None
    standbys: bool | None = None
    away_days: Annotated[int, Field(ge=0, le=366), BeforeValidator(_no_truth)] | None = None
    appeal_time: Duration | None = None
    replacement_time: Duration | None = None

    @model_validator(mode="after")
    def _whole_bank(self) -> Self:
        if not self.bank and (self.bank_cap or self.increment is not None):
            raise ValueError("has an increment or a bank_cap, so it needs a bank")
        if self.bank and self.bank_cap and self.bank_cap < self.bank:
            raise ValueError("has a bank_cap that is less than its bank")
        return self

    def given(self) -> dict[str, Any]:
        """By the names of `GameOptions`."""
        return {"allowed" if key == "deadline" else key: value for key, value in self if value is not None}


class ServerConfig(_Section):
    """What IMAP and SMTP have in common: where the server is, and how to log in."""

    host: Annotated[OneLine, AfterValidator(_host)]
    port: Annotated[int, Field(ge=1, le=65535), BeforeValidator(_no_truth)] | None = None
    security: Security = "tls"
    ca_file: Location | None = None
    username: str = ""
    password: SecretStr | None = None
    password_env: OneLine | None = None
    password_command: OneLine | None = None
    token_command: OneLine | None = None
    timeout_seconds: Seconds = 60
    _folder: Path = Path()

    @property
    def folder(self) -> Path:
        """Where the password and token commands run: beside the config file."""
        return self._folder

    @model_validator(mode="after")
    def _one_way_to_log_in(self, info: ValidationInfo) -> Self:
        ways = ("password", "password_env", "password_command", "token_command")
        given = [way for way in ways if getattr(self, way)]
        if len(given) > 1:
            raise ValueError(f"has both {given[0]} and {given[1]}: keep one")
        if given and not self.username:
            raise ValueError(f"has {given[0]} but no username")
        if self.username and not given:
            raise ValueError(f"has a username, so it needs one of {', '.join(ways)}")
        self._folder = (info.context or {}).get("folder", Path())
        return self


class ImapConfig(ServerConfig):
    username: OneLine
    idle: bool = True
    poll_seconds: Seconds | None = None
    skip_folders: tuple[str, ...] = ()


class SmtpConfig(ServerConfig):
    per_minute: Count | None = None
    per_day: Count | None = None


class MaildirConfig(_Section):
    inbox: Location
    outbox: Location


class WebConfig(_Section):
    listen: Annotated[OneLine, AfterValidator(_listen)] = "127.0.0.1:8080"
    url: Annotated[OneLine, AfterValidator(_page_url)]
    public_archives: bool = False

    @property
    def host_and_port(self) -> tuple[str, int]:
        host, _, port = self.listen.rpartition(":")
        return host.strip("[]"), int(port)

    @property
    def origin(self) -> str:
        """As browsers spell it in the Origin header."""
        url = urlsplit(self.url.lower())
        return f"{url.scheme}://{url.netloc.removesuffix(':443' if url.scheme == 'https' else ':80')}"


class Config(_Section):
    """Has either `imap` and `smtp`, or `maildir`."""

    judge: JudgeConfig
    clock: ClockConfig = ClockConfig()
    imap: ImapConfig | None = None
    smtp: SmtpConfig | None = None
    maildir: MaildirConfig | None = None
    web: WebConfig | None = None

    @model_validator(mode="after")
    def _one_post_office(self) -> Self:
        if self.maildir and (self.imap or self.smtp):
            raise ValueError("keep either [maildir], or [imap] and [smtp], not both")
        if not self.maildir and not (self.imap and self.smtp):
            raise ValueError("it needs both [imap] and [smtp], or else [maildir]")
        return self


def load_config(path: Path) -> Config:
    """Read the config at `path`, or raise a ConfigError that names the key at fault, never its value."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LONGEST + 1)
    except FileNotFoundError:
        raise ConfigError(
            f"There is no {path}. Write one with `adjudicator init`, or use --config."
        ) from None
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    return parse_config(text, path)


def parse_config(text: str, path: Path) -> Config:
    """The config that `text` would be if it were saved at `path`."""
    if len(text) > LONGEST:
        raise ConfigError(f"{path} has more than {LONGEST:,} characters.")
    try:
        return Config.model_validate(toml_text.load(text), context={"folder": path.absolute().parent})
    except toml_text.TomlError as error:
        raise ConfigError(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        # A misspelt key is also a missing one, and the spelling is the better clue.
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise ConfigError(f"{path}: {'; '.join(map(_explain, faults[:_MOST_FAULTS]))}.") from None


def _explain(fault: ErrorDetails) -> str:
    shortened = (str(name)[:60] for name in fault["loc"])
    names = [name if name.isprintable() else ascii(name) for name in shortened]
    place = " ".join([f"[{names[0]}]", *names[1:2]]) if names else ""
    match fault["type"]:
        case "extra_forbidden" if len(names) > 1:
            return f"unknown key {names[1]} in [{names[0]}]{_suggestion(names[1], _keys_of(names[0]))}"
        case "extra_forbidden" if isinstance(fault["input"], dict):
            return f"unknown section {place}{_suggestion(names[0], list(Config.model_fields))}"
        case "extra_forbidden":
            return f"unknown key {names[0]} outside any section"
        case "missing":
            return f"{place} is missing"
        case "model_type":
            return f"{place} should be a section"
        case "string_type":
            return f"{place} should be text in quotes"
        case "tuple_type":
            example = "ann@example.org" if names[1] == "members" else "Notes"
            return f'{place} should be a list, such as ["{example}"]'
    return f"{place} {re.sub('^(Value error,|Input) ', '', fault['msg'])}".strip()


def _keys_of(section: str) -> list[str]:
    annotation: Any = Config.model_fields[section].annotation
    return list((get_args(annotation) or [annotation])[0].model_fields)


def _suggestion(name: str, known: list[str]) -> str:
    close = difflib.get_close_matches(name.lower(), known, n=1)
    return f" (did you mean {close[0]}?)" if close else ""
