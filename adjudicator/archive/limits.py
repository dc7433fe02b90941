"""How large a record may be. docs/archives.md lists these."""

from typing import Any

MOST_BYTES = 32 * 2**20
MOST_VALUES = 3_000_000
"""An empty list takes 3 bytes in the file and 64 in memory, so the file's size alone bounds too little."""
MOST_ENTRIES = 100_000
MOST_IN_ONE = 20_000
"""Values in one entry or other field. Each invalid value costs the validator far more than its size."""
DEEPEST = 20
LONGEST_NAME = 200
LONGEST_TEXT = 200_000
"""In characters, for the GM's note and for any text in the log."""


class TooLarge(Exception):
    """The text says which limit a record is past."""


def check_bytes(content: bytes) -> None:
    if len(content) > MOST_BYTES:
        raise TooLarge(f"a record has at most {MOST_BYTES // 2**20} MB")
    if sum(map(content.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise TooLarge(f"a record has at most {MOST_VALUES:,} values")


def check_fields(value: Any, path: tuple[str | int, ...] = ()) -> int:
    """Checks a record's JSON before anything else reads it. Returns how many values it holds."""
    in_log = path[:1] in (("log",), ("story",))
    if isinstance(value, str):
        most = LONGEST_TEXT if in_log or path == ("options", "note") else LONGEST_NAME
        if len(value) > most:
            raise TooLarge(f"{_spell(path)} has more than {most:,} characters")
    if not isinstance(value, list | dict):
        return 1
    if len(path) >= DEEPEST:
        raise TooLarge(f"{_spell(path)} is nested more than {DEEPEST} deep")
    is_log = in_log and len(path) == 1
    count, most = 0, MOST_ENTRIES if is_log else MOST_IN_ONE
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        inner = check_fields(item, (*path, key))
        count += 1 if is_log or not path else inner
        if count > most:
            raise TooLarge(f"{_spell(path)} has more than {most:,} {'entries' if is_log else 'values'}")
    return count + 1


def _spell(path: tuple[str | int, ...]) -> str:
    return ".".join(str(part)[:40] for part in path) or "it"
