"""The form of a mail address, for the config, for orders and for headers alike."""

import re

GMAIL_DOMAINS = ("gmail.com", "googlemail.com")

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_ADDRESS = re.compile(rf"({_ATOM}(?:\.{_ATOM})*)@{_LABEL}(?:\.{_LABEL})*")
_MAX_LOCAL_PART = 64  # RFC 5321
_MAX_ADDRESS = 254
# Far looser than `_ADDRESS`, to hide a mistyped one too. It matches words with no "@" as well, so that a long
# word is not read again from each of its letters.
_WORD = re.compile(r"[^\s@<>(),;:]+(?P<domain>@[^\s@<>(),;:]*[^\s@<>(),;:.])?")


def valid_address(text: str) -> bool:
    """Say whether this is one bare ASCII address, with no name, brackets or spaces around it."""
    match = _ADDRESS.fullmatch(text) if len(text) <= _MAX_ADDRESS else None
    # "=?" opens an encoded word, which some programs would decode into a different address.
    return match is not None and len(match[1]) <= _MAX_LOCAL_PART and "=?" not in text


def same_mailbox(one: str, other: str) -> bool:
    return mailbox(one) == mailbox(other)


def mailbox(address: str) -> str:
    """One spelling for all the lower-case addresses that surely reach one person. Only Gmail's are known."""
    local, _, domain = address.rpartition("@")
    return f"{local.partition('+')[0].replace('.', '')}@gmail.com" if domain in GMAIL_DOMAINS else address


def mask_addresses(text: str) -> str:
    """Replace whatever looks like an address with `[address]`."""
    return _WORD.sub(lambda word: "[address]" if word["domain"] else word[0], text)


def reply_address(sender: str, key: str | None, plus_addressing: bool = True) -> str:
    """Return where replies should go: the plus-address that holds the key, if there can be one."""
    local, _, domain = sender.rpartition("@")
    tagged = f"{local}+{key}@{domain}"
    return tagged if key and plus_addressing and valid_address(tagged) else sender
