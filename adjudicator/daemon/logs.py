"""The daemon's log, which holds no key, seed or address, and nothing of a legion.

The operator may be a player, so mail that goes well is not logged at all. Even lines without names would
show, by their times and their number, that press was sent or that a seat was asked a hidden question.
"""

import logging
import traceback
from pathlib import Path

from adjudicator.addresses import mask_addresses
from adjudicator.errors import OperatorError
from adjudicator.keys import mask_keys
from adjudicator.plain_text import printable

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parents[1]
_FRAMES = 8


def describe(error: BaseException) -> str:
    """An exception's kind and place. Its text is left out, since that may quote any secret of the game."""
    if isinstance(error, OperatorError):
        return str(error)
    # For developers' tests: the daemon's own log never goes down to this level.
    log.debug("In full:", exc_info=error)
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if Path(frame.filename).is_relative_to(_PACKAGE)]
    shown = ours[-_FRAMES:] + [frame for frame in frames[-1:] if frame not in ours]
    places = (f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in reversed(shown))
    return f"{type(error).__name__} at {' < '.join(places)}"


class SafeFormatter(logging.Formatter):
    """Whatever is logged, and by whichever library, becomes one line with keys and addresses masked."""

    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record, '%Y-%m-%dT%H:%M:%S%z')} {record.levelname} {record.getMessage()}"
        if record.exc_info and record.exc_info[1]:
            line += f" ({describe(record.exc_info[1])})"
        return printable(mask_addresses(mask_keys(line)))


def log_to_stderr(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(SafeFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("adjudicator").setLevel(level)
