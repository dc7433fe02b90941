"""Appeals: each goes to the GM, and stops its seat's clock for a while."""

from dataclasses import replace
from datetime import datetime

from adjudicator.judge.announcing import announce_if_gm_is_rival, gm_plays_against, operator_is_unknown
from adjudicator.judge.members import delivery, submissions
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import clock
from adjudicator.rules import Refusal
from adjudicator.rules.refusal import either
from adjudicator.store.game_values import Appeal, Span
from adjudicator.store.games import Member

MAX_OPEN = 5
MAX_LENGTH = 2000
_NO_GM = "No GM of this game reads mail. Ask whoever runs the judge to look at your appeal."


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
    # A second appeal within one decision does not stop the clock for longer.
    end = min((x.stop.end for x in waiting if x.moment == moment), default=game.now + row.options.appeal_time)
    number = len(row.appeals) + 1
    # Any seat's appeal holds back the captain, so a GM who plays could gain time by appealing for another
    # seat.
    gms_own = seat == game.gms_own_seat or (by_gm and bool(game.gms_own_seat))
    stop = Span(arrived_at, arrived_at if gms_own else max(arrived_at, end))
    words = f"Appeal {number}, from {seat} at log {game.state.view().log}: {text}"
    row.appeals += (Appeal(number, seat, words, stop, moment=moment, evidence=_evidence(game, member)),)
    delivery.lead_with(game.gm, f"Appeal {number}")
    announce_if_gm_is_rival(game, seat, f"appeal {number}, from {seat}")
    if not game.gm.address:
        delivery.tell(member, _NO_GM, at_once=False)
    if gms_own:
        return f"appeal {number}; it stops no clock, since you are the GM"
    if end <= game.now:
        return f"appeal {number}; your clock has already had its stop for this decision"
    latest = clock.spell(end, member.zone)
    return f"appeal {number}; your clock stops until the GM answers, at most until {latest}"


def _evidence(game: OpenGame, member: Member) -> str:
    seat, sent = member.seat, member.submissions
    lines = [f"`mail {seat} {sent.mails}` shows its mail before this one."] if sent.mails else []
    if last := submissions.refused(game.session, member, sent.refusals):
        rule = f" under rule {last.rule}" if last.rule else ""
        lines.append(
            f"Its last refusal is number {last.refusal}, in its mail {last.number}, at log {last.log}."
        )
        lines.append(f"The order `{last.refused_order}` was refused{rule}: {last.why}")
        if last.attempt:
            lines.append(f"`allow {seat} {last.refusal} because the appeal is right` overrules the judge.")
    elif sent.mails:
        lines.append("Its last refusal is no longer kept." if sent.refusals else "It has had no refusal.")
    return "\n".join(lines)


def waiting_for_gm(game: OpenGame) -> list[str]:
    return [_case(game, appeal) for appeal in game.row.appeals if appeal.open]


def shown_evidence(game: OpenGame, appeal: Appeal) -> str:
    """What the GM may be told of an appeal's orders without a peek."""
    if gm_plays_against(game, appeal.seat) or operator_is_unknown(game):
        peek = f"`peek appeal {appeal.number}`"
        return f"{peek} shows any order that was refused. The players are told if you look."
    return appeal.evidence


def _case(game: OpenGame, appeal: Appeal) -> str:
    number, evidence = appeal.number, shown_evidence(game, appeal)
    closing = (
        f"Close it with `uphold {number}` or `deny {number}`. You can add the word because and a reason."
    )
    return "\n".join(filter(None, (appeal.text, evidence, closing)))


def evidence(game: OpenGame, number: int) -> str:
    appeal = _open(game, number)
    return appeal.evidence or f"{appeal.seat} had sent nothing before its appeal."


def close(game: OpenGame, number: int, upheld: bool) -> str:
    """Returns the text of the ruling. The appeal's own words are not kept."""
    appeal = _open(game, number)
    stop = Span(appeal.stop.start, min(appeal.stop.end, game.now))
    closed = replace(appeal, open=False, stop=stop, text="", evidence="")
    game.row.appeals = tuple(closed if each is appeal else each for each in game.row.appeals)
    return f"Appeal {number}, from {appeal.seat}, is {'upheld' if upheld else 'denied'}."


def _open(game: OpenGame, number: int) -> Appeal:
    waiting = {appeal.number: appeal for appeal in game.row.appeals if appeal.open}
    if number not in waiting:
        raise Refusal("", f"Appeal {number} is not open. Open appeals: {either(waiting)}.")
    return waiting[number]
