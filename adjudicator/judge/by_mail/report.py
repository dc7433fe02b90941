"""Gathers what goes into a member's next report. It changes nothing."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from adjudicator.addresses import reply_address
from adjudicator.fog import story
from adjudicator.judge.by_mail.welcome import welcome
from adjudicator.judge.commands import appeals
from adjudicator.judge.lobby import applications
from adjudicator.judge.members import attendance, names, offers
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.standbys import seats
from adjudicator.judge.time import clock, progress
from adjudicator.play.automatic import spoiled_musters
from adjudicator.play.delegating import waits_for_captain
from adjudicator.play.standing_orders import held_recruits, in_force
from adjudicator.reports.model import Ending, Press, Receipt, Report
from adjudicator.reports.wording import series
from adjudicator.store.games import Member


def build_report(game: OpenGame, member: Member, receipt: Receipt | None, key: str = "") -> Report:
    row, config, waiting, told = game.row, game.context.config, member.delivery, member.delivery.told
    witness, over = game.state.log.witness(member.seat), game.position.result
    may_not_play = row.frozen_at or member.attendance.leaving or waits_for_captain(game.state)
    return Report(
        game=row.name,
        role="player" if member.seat else "gm" if member.role == "gm" else "observer",
        view=replace(witness.view, question=None) if may_not_play else witness.view,
        news=story(game.entries(told.event[0]), witness, told.event, told.ruling),
        now=game.now,
        key=key,
        reply_to=reply_address(config.address, key, config.plus_addressing),
        zone=ZoneInfo(member.zone),
        deadline=clock.deadline(game, member),
        clock=clock.explain(game, member),
        headline=waiting.headline,
        notices=tuple(dict.fromkeys((*waiting.notices, *_lasting_notices(game, member)))),
        receipt=receipt,
        press=tuple(Press(x.sender, x.to, x.text) for x in waiting.press),
        memo=member.settings.memo,
        ahead=_ahead(game, member) if member.seat and not over else (),
        names=names.shown(game),
        hints=row.options.hints,
        knowledge=game.knowledge(member.seat),
        html=member.settings.html,
        full_detail=member.settings.full_detail,
        update=waiting.turn_ended and not (receipt or waiting.due or waiting.untold or witness.view.question),
        awaited=_awaited(game, member),
        welcome=None if waiting.welcomed else welcome(game, member),
        ending=_ending(game) if over else None,
        offer=(receipt and receipt.offer) or offers.shown(game, member),
        held_recruits=held_recruits(witness.view, game.state.ahead[member.seat]) if member.seat else {},
    )


def _ending(game: OpenGame) -> Ending:
    end = progress.of(game)
    return Ending(game.row.seeds[-1], game.state.log.head_hash, end.places, end.absent)


def _awaited(game: OpenGame, member: Member) -> str:
    if member.delivery.to_confirm:
        return "The judge waits for you to confirm, if you mean it."
    numbers = [appeal.number for appeal in game.row.appeals if appeal.open and member.role == "gm"]
    if numbers:
        return f"Your ruling is awaited, on appeal {series(numbers)}."
    has_application = member.role == "gm" and applications.waiting_for_gm(game)
    return "An application waits for you." if has_application else ""


def _lasting_notices(game: OpenGame, member: Member) -> list[str]:
    """Notices that are repeated in every report until their cause is gone."""
    if member.role == "gm":
        return [*appeals.waiting_for_gm(game), *applications.waiting_for_gm(game)]
    if member.attendance.offered_at and game.state.is_playing(member.seat) and not game.position.result:
        return [seats.HOW_TO_COME_BACK]
    spoiled = spoiled_musters(game.state, member.seat) if member.seat else ()
    return [f"{marker} can no longer muster as you ordered, so you are asked again." for marker in spoiled]


def _ahead(game: OpenGame, member: Member) -> tuple[str, ...]:
    return (*map(str, attendance.absences(member, game.now)), *in_force(game.state, member.seat))
