"""Takes a game back to an earlier position. The log only grows: a rewind is one more entry."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.archive.record import end_position
from adjudicator.judge.announcing import new_ruling
from adjudicator.judge.members import delivery, names
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.restoring import new_seed
from adjudicator.judge.results import absence
from adjudicator.judge.time import last_day
from adjudicator.log import Entry, Seeding, line_of_play, undone
from adjudicator.orders import gm
from adjudicator.orders.ahead import ALL
from adjudicator.play.ahead import OrdersAhead
from adjudicator.reports.wording import series, with_name
from adjudicator.rules import Refusal, commitment
from adjudicator.rules import events as e
from adjudicator.rules.actions import Reinstate

_MOST_ROLLS_NAMED = 60


def rewind(game: OpenGame, order: gm.Rewind | gm.RewindTurn, author: str) -> str:
    row = game.row
    # Steps that nobody else has seen must not come to light in the story of the abandoned play.
    game.state = game.state.undo("judge")
    entries = game.entries()
    target = _find(entries, order, game.state.view().log)
    earlier = entries[: target.number + 1]
    if any(isinstance(event, e.GameEnded) for event in target.events):
        raise Refusal("", f"The game ended in that step. Rewind to {target.log} or earlier.")
    log = order.entry if isinstance(order, gm.Rewind) else target.log_after
    seeding, about_dice = _dice(game, order.fresh_dice, _abandoned(entries, earlier))
    text = f"Play is rewound to log {log}. {about_dice}"
    if last_day.has_passed(game, game.now):
        row.options = replace(row.options, last_day=None)
        text += " The game's last day has passed, and no longer ends it."
    playing = [member.seat for member in game.players if not game.position.seats[member.seat].resigning]
    was_out = [seat for seat, x in game.position.seats.items() if x.out]
    then = end_position(earlier)
    if back := [seat for seat in was_out if not then.seats[seat].out]:
        shown = [with_name(seat, names.shown(game)) for seat in back]
        text += f" {series(shown)} {'are' if back[1:] else 'is'} back in the game."
    if forfeited := absence.take_back_forfeits(game, back):
        text += f" The forfeit of {series(forfeited)} is undone."
    ruling = new_ruling(game, game.state.view().log, author, text, order.reason)
    event = e.Rewound(log, fresh_dice=seeding is not None)
    rewound = game.state.log.rewind(game.now, earlier, events=(event,), ruling=ruling, seeding=seeding)
    game.state = replace(game.state, log=rewound)
    for seat in playing:
        # A seat's new player is not bound by a resignation that the rewind has brought back.
        if game.position.seats[seat].resigning and not game.position.seats[seat].out:
            game.state = game.state.act(Reinstate(seat), "gm")
    _start_afresh(game)
    return text


def _dice(game: OpenGame, fresh: bool, abandoned: Sequence[Entry]) -> tuple[Seeding | None, str]:
    row = game.row
    if not (fresh or game.position.result):
        return None, f"The same dice will fall again. {_rolls(abandoned)}"
    if game.position.result:
        seeding = new_seed(game)
        return seeding, f"The old seed is public, so there is a new one. Its SHA-256 is {seeding.commitment}."
    row.epoch += 1
    game.reread_rows()
    return Seeding(commitment(bytes.fromhex(row.seeds[-1])), row.epoch), "The dice will fall afresh."


def _abandoned(entries: Sequence[Entry], earlier: Sequence[Entry]) -> list[Entry]:
    """The entries that the rewind gives up, since the dice were last seeded."""
    kept = {entry.number for entry in line_of_play(earlier)}
    seeded = max(entry.number for entry in entries if entry.seeding)
    return [entry for entry in line_of_play(entries) if entry.number not in kept and entry.number > seeded]


def _find(entries: Sequence[Entry], order: gm.Rewind | gm.RewindTurn, last_log: int) -> Entry:
    taken_back = undone(entries)
    played = [entry for entry in entries if entry.number not in taken_back]
    if isinstance(order, gm.Rewind):
        if not 1 <= order.entry <= last_log:
            raise Refusal("", f"The log runs from 1 to {last_log}.")
        return next(entry for entry in played if entry.log < order.entry <= entry.log_after)
    for entry in (*line_of_play(entries), *reversed(played)):
        if e.TurnBegan(order.turn, order.seat) in entry.events:
            return entry
    raise Refusal("", f"{order.seat} has had no turn {order.turn}.")


def _rolls(abandoned: Sequence[Entry]) -> str:
    rolls = []
    for event in (event for entry in abandoned for event in entry.events):
        if isinstance(event, e.Rolled):
            rolls.append(f"{event.seat}'s {'mulligan' if event.mulligan else 'move'} {event.value}")
        elif isinstance(event, e.Struck):
            rolls.append(f"{event.seat}'s strike from {event.hex} {' '.join(map(str, event.rolls))}")
    if len(rolls) > _MOST_ROLLS_NAMED:
        rolls[_MOST_ROLLS_NAMED:] = [f"and {len(rolls) - _MOST_ROLLS_NAMED} more, which `history` tells"]
    return f"Rolls already seen, in order: {'; '.join(rolls) or 'none'}."


def _start_afresh(game: OpenGame) -> None:
    """Drops plans and held orders, and stops automatic steps so that the GM can first make corrections."""
    game.row.clock = None
    for member in game.players:
        seat, ahead = member.seat, game.state.ahead[member.seat]
        if ahead.plan_in_force:
            delivery.tell(member, "The rewind has dropped your plan.")
        valid = {ALL, *(legion.marker for legion in game.position.legions_of(seat))}
        standing = ahead.standing.without({*ahead.standing.flee, *ahead.standing.battles} - valid)
        afresh = OrdersAhead(standing, must_ask=game.state.moment(seat))
        game.state = game.state.with_ahead(seat, **vars(afresh))
