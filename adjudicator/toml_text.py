"""Reads TOML that a person wrote, in time and memory that grow only in proportion to its length."""

import re
import tomllib
from typing import Any

MOST_KEY_PARTS = 8
"""`tomllib` takes time and memory in the square of this."""

_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])(?:[ \t]*+{_PART}[ \t]*+\.){{{MOST_KEY_PARTS}}}", re.MULTILINE)
_LARGE_NUMBER = "a number is too large"


class TomlError(Exception):
    """The text is the cause, without a full stop."""


def load(text: str) -> dict[str, Any]:
    if found := _LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise TomlError(f"a key has more than {MOST_KEY_PARTS} parts (at line {line})")
    try:
        fields = tomllib.loads(text)
        _check_numbers(fields)
    except tomllib.TOMLDecodeError as error:
        cause, mark, place = str(error).rpartition(" (at ")  # the cause may quote a key of any length
        raise TomlError(f"{cause[:200]}{mark}{place}") from None
    except RecursionError:
        raise TomlError("its lists or tables are nested too deep") from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise TomlError(_LARGE_NUMBER) from None
    return fields


def _check_numbers(value: object) -> None:
    """TOML's integers have 64 bits, but `tomllib` takes any."""
    if isinstance(value, int) and value.bit_length() > 64:
        raise TomlError(_LARGE_NUMBER)
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _check_numbers(item)
