"""Appeals: each goes to the GM, and stops its seat's clock for a while."""

from dataclasses import replace
from datetime import datetime

from adjudicator.judge.announcing import confide
from adjudicator.judge.members import delivery, submissions
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import clock
from adjudicator.rules import Refusal
from adjudicator.rules.refusal import either
from adjudicator.store.games import Member
from adjudicator.store.values import Appeal, Span

MAX_OPEN = 5
MAX_LENGTH = 2000


def lodge(game: OpenGame, member: Member, text: str, arrived_at: datetime, by_gm: bool) -> str:
    """Returns a note for the player's receipt."""
    row, seat, moment = game.row, member.seat, game.state.moment(member.seat)
    waiting = [x for x in row.appeals if x.seat == seat and x.open]
    if len(text) > MAX_LENGTH:
        raise Refusal("", f"An appeal holds at most {MAX_LENGTH} characters. `press gm` holds more.")
    if len(waiting) >= MAX_OPEN:
        raise Refusal(
            "", f"The GM has yet to answer {MAX_OPEN} appeals of yours. `press gm` can add to them."
        )
    # Appealing again within one decision stops the clock no longer.
    end = min((x.stop.end for x in waiting if x.moment == moment), default=game.now + row.options.appeal_time)
    number = len(row.appeals) + 1
    # Any seat's appeal holds back the captain, so one that the GM writes for another would give it time too.
    gms_own = seat == row.gm_seat or (by_gm and bool(row.gm_seat))
    case = "\n".join(
        [
            f"Appeal {number}, from {seat} at log {game.state.view().log}: {text}",
            *[f"`mail {seat} {member.submissions.mails}` shows its mail before this one."]
            * bool(member.submissions.mails),
            *_last_refusal(game, member),
            f"Close it with `uphold {number}` or `deny {number}`.",
        ]
    )
    row.appeals += (
        Appeal(
            number,
            seat,
            case,
            Span(arrived_at, arrived_at if gms_own else max(arrived_at, end)),
            moment=moment,
        ),
    )
    confide(game, seat, case, f"Appeal {number}", f"appeal {number}, from {seat}, with any refused order")
    if gms_own:
        return f"appeal {number}; it stops no clock, since you are the GM"
    if end <= game.now:
        return f"appeal {number}; your clock has already had its stop for this decision"
    latest = clock.spell(end, member.zone)
    return f"appeal {number}; your clock stops until the GM answers, at most until {latest}"


def _last_refusal(game: OpenGame, member: Member) -> list[str]:
    if not (last := submissions.refused(game.session, member, member.submissions.refusals)):
        return []
    order, rule = last.attempt.rpartition("\n")[2], f" under rule {last.rule}" if last.rule else ""
    return [
        f"Its last refusal is number {last.refusal}, in its mail {last.number}, at log {last.log}.",
        f"The order `{order}` was refused{rule}: {last.why}",
        *[f"`allow {member.seat} {last.refusal}` would overrule the judge."] * last.waivable,
    ]


def close(game: OpenGame, number: int, upheld: bool) -> str:
    """Returns the text of the ruling."""
    waiting = {appeal.number: appeal for appeal in game.row.appeals if appeal.open}
    if not (appeal := waiting.get(number)):
        raise Refusal("", f"Appeal {number} is not open. Open appeals: {either(waiting)}.")
    closed = replace(appeal, open=False, stop=Span(appeal.stop.start, min(appeal.stop.end, game.now)))
    game.row.appeals = tuple(closed if each is appeal else each for each in game.row.appeals)
    delivery.drop_notices(game.gm, appeal.text)
    return f"Appeal {number}, from {appeal.seat}, is {'upheld' if upheld else 'denied'}."
