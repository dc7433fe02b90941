"""How much of a message the judge will read. docs/mail.md lists these for operators."""

MAX_MESSAGE_BYTES = 25 * 1024 * 1024
MAX_HEADER_BYTES = 256 * 1024  # of the message and all its parts together
MAX_MIME_DEPTH = 12
MAX_PARTS = 200
MAX_TEXT_BYTES = 2 * 1024 * 1024  # of the text parts that are read, as sent
MAX_HTML_DEPTH = 200
MAX_LINES = 50_000  # quoted ones too
MAX_OWN_LINES = 500  # not counting blank ones; a line can take the grammar some milliseconds
MAX_OWN_CHARACTERS = 100_000
MAX_UNREAD_LINES = 200  # of a signature or above the marker, searched for orders that would be lost
MAX_KEYS = 20


class Unreadable(Exception):
    """A message cannot be read. The text is the cause, in words fit to send to its sender."""


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise Unreadable(f"The message has more than {MAX_LINES:,} lines.")
