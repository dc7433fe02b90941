"""News that is no event: the judge's notices, a dropped plan, and the fate of the reader's last mail."""

from itertools import takewhile
from typing import get_args

from adjudicator.judge.by_page.receiving import FROM_THE_PAGE
from adjudicator.judge.members import offers
from adjudicator.reports.model import Fate, Report
from adjudicator.reports.wording import clipped
from adjudicator.store.games import Received
from adjudicator.web.desk import Desk

_PLAN_DROPPED = "Your plan was dropped, since one of your legions was attacked. You can send a new one."
_FATES = tuple(f" ({fate})" for fate in get_args(Fate))


def notices(desk: Desk, report: Report) -> list[str]:
    if not desk.seat:
        return []
    told = dict.fromkeys((*(desk.told.notices or desk.told.notices_sent), *report.notices))
    # The mail tells of a dropped plan once, and the page until there is another.
    plan = desk.game.state.ahead[desk.seat].plan
    is_dropped = (
        desk.is_playing and plan and plan.attacked and not any(x.startswith("Your plan") for x in told)
    )
    return [x for x in (_failed_mail(desk), *told, _PLAN_DROPPED if is_dropped else "") if x]


def _failed_mail(desk: Desk) -> str:
    """A Send has its receipt, and a mail whose reading is on offer has that."""
    member = desk.member
    mail = desk.game.session.get(Received, (member.id, member.submissions.mails))
    if not mail or mail.text.startswith(FROM_THE_PAGE) or offers.current(desk.game, member):
        return ""
    # Each order is filed with its fate, and after the last come the reasons why any did not run.
    reasons = list(takewhile(lambda x: not x.endswith(_FATES), reversed(mail.understood.splitlines())))
    said = " ".join(x for x in reversed(reasons) if not x.startswith("On offer: "))
    return said and f"Your last mail was not carried out in full. The judge's answer: “{clipped(said)}”"
