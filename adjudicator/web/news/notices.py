"""News that is no event: the judge's notices, a dropped plan, and the fate of the reader's last mail."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import get_args

from adjudicator.judge.by_page.receiving import FROM_THE_PAGE
from adjudicator.judge.members import offers
from adjudicator.reports.model import Fate, Report
from adjudicator.reports.wording import clipped
from adjudicator.store.games import Received
from adjudicator.web.desk import Desk

_PLAN_DROPPED = "Your plan was dropped, since one of your legions was attacked. You can send a new one."
_ABOUT_A_DROP = re.compile("Your plan (is|was) dropped")
_FATES = tuple(f" ({fate})" for fate in get_args(Fate))


def notices(desk: Desk, report: Report) -> list[str]:
    if not desk.seat:
        return []
    told = dict.fromkeys((*(desk.told.notices or desk.told.notices_sent), *report.notices))
    others = [x for x in told if not _ABOUT_A_DROP.match(x)]
    return [x for x in (_failed_mail(desk), *others, _dropped_plan(desk, told)) if x]


def _dropped_plan(desk: Desk, told: Iterable[str]) -> str:
    """The mail tells of it once. The page does until there is another plan, except during a battle."""
    view, ahead = desk.view, desk.game.state.ahead[desk.seat]
    if ahead.plan_in_force or not desk.is_playing or (view.battle and view.is_fighting(desk.seat)):
        return ""
    return next(filter(_ABOUT_A_DROP.match, told), _PLAN_DROPPED if ahead.plan else "")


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
