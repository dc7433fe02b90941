"""Keys: the random word in each report that shows a reply to come from whoever received it."""

import base64
import re
import secrets

_LENGTH = 22
_NOT_A_KEY = "id-"

KEY = re.compile(f"tk[a-z2-7]{{{_LENGTH}}}", re.IGNORECASE | re.ASCII)
_CANDIDATE = re.compile(f"({_NOT_A_KEY})?({KEY.pattern})", KEY.flags)


def new_key() -> str:
    """Return `tk` and 110 random bits, in lower case, because some providers fold a plus-address."""
    return "tk" + base64.b32encode(secrets.token_bytes(_LENGTH))[:_LENGTH].decode().lower()


def new_token() -> str:
    """Return a random word for a Message-ID, which `mask_keys` masks and `find_keys` passes over."""
    return _NOT_A_KEY + new_key()


def find_keys(text: str) -> list[str]:
    """Return whatever has the shape of a key, in order and in lower case, even inside a longer word."""
    return [key.lower() for token, key in _CANDIDATE.findall(text) if not token]


def mask_keys(text: str) -> str:
    """Replace each key with stars, keeping the text's length."""
    return KEY.sub("tk" + "*" * _LENGTH, text)
