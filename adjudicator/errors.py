"""The one kind of failure that an operator is meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class OperatorError(Exception):
    """Says in one line, with no secret in it, what is wrong. Commands print it without a traceback."""


@contextmanager
def file_errors(action: str, kind: type[OperatorError] = OperatorError) -> Iterator[None]:
    """Turns an OSError into an error that reads "Cannot <action>: <the system's reason>."."""
    try:
        yield
    except OSError as error:
        raise kind(f"Cannot {action}: {error.strerror}.") from None
