"""Mails the operator when the judge's health turns bad, and when it is good again."""

import logging
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from adjudicator.config import Config
from adjudicator.daemon.logs import describe
from adjudicator.daemon.service import post_office
from adjudicator.errors import OperatorError
from adjudicator.mail import compose
from adjudicator.mail.transport import Deferred, Refused

log = logging.getLogger(__name__)

_ADVICE = "`adjudicator health` shows how it stands now. You get one more mail, when all is well again."
_ALL_WELL = "`adjudicator health` finds nothing wrong."


class Alerts:
    """Uses neither the database nor the outbox, since either may be the trouble."""

    def __init__(self, config: Config) -> None:
        self._config = config
        # an empty file, which a full disk has room for
        self._told_file = Path(f"{config.judge.database.resolve()}.unwell")
        self._told = self._told_file.exists()

    def report(self, problems: Sequence[str], now: datetime) -> None:
        """Mails only when health changes. A failed mail is tried again next time, unless refused for good."""
        judge = self._config.judge
        if not judge.operator or bool(problems) == self._told:
            return
        message = compose(
            sender=judge.address,
            sender_name=judge.name,
            recipient=judge.operator,
            subject=f"[Titan] The judge {'needs attention' if problems else 'is well again'}",
            text="\n\n".join((*problems, _ADVICE)) if problems else _ALL_WELL,
            date=now,
        )
        try:
            with closing(post_office(self._config)[1]) as courier, suppress(Refused):
                courier.send(judge.operator, message.raw)
            self._told = bool(problems)
            self._told_file.touch(mode=0o600) if problems else self._told_file.unlink(missing_ok=True)
        except (OperatorError, Deferred, OSError) as error:
            log.warning("The mail to the operator about the judge's health has failed: %s", describe(error))
