"""The organiser's commands. Each returns its answer, or raises an OperatorError."""

from dataclasses import replace
from datetime import date, timedelta

from adjudicator.errors import OperatorError
from adjudicator.judge import closing
from adjudicator.judge.announcing import gm_title
from adjudicator.judge.commands import rulings
from adjudicator.judge.commands.gm import MAX_REASON
from adjudicator.judge.events import (
    absence,
    games,
    letters,
    reseating,
    running,
    schedule,
    seeds,
    views,
    wording,
)
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.results import voiding
from adjudicator.keys import mask_keys
from adjudicator.orders import gm
from adjudicator.orders.events import VoidTable
from adjudicator.orders.reading.event_orders import is_event_order
from adjudicator.reports.filters import quoted
from adjudicator.store.events import Round, Table

LONGEST_LETTER = 10_000
_BY_THE_DIE = "The die decides who goes on. Nobody sees its throw beforehand."


def start(event: OpenEvent) -> str:
    is_first = event.row.status == "open"
    coming = coming_round(event)
    if waiting := views.questions(event):
        raise OperatorError(" ".join(["Settle this first.", *map(wording.need, waiting)]))
    event.row.status = "running"
    running.begin_round(event)
    seen = views.view(event)
    if is_first:
        letters.tell_everybody(event, "It has begun", *wording.at_the_start(seen), _who_plays(event))
    begun, said = seen.rounds[-1], f"{event.name} is in play."
    if begun.last_day and begun.last_day != coming.last_day:
        # A date would make this a different answer tomorrow, and a `confirm` would then be asked for again.
        begun, said = replace(begun, last_day=None), f"{said} The round has {event.plan.round_days} days."
    if coming.lost_swaps:
        said += f" {reseating.WITHOUT_SWAPS}"
    return f"{said}\n\n{wording.round_text(begun) or wording.standings(seen)}"


def _who_plays(event: OpenEvent) -> str:
    own = filter(None, map(event.entrant_at, (event.row.organiser, event.context.config.operator)))
    return " ".join(
        f"{event.called(entry)} can give the organiser's commands, and plays too. Whatever of those could "
        "change who wins needs another entrant's consent."
        for entry in dict.fromkeys(x.entry for x in own)
    )


def coming_round(event: OpenEvent) -> Round:
    """The round that has yet to begin. This seats the first, which until then follows the entries."""
    if event.row.status == "open":
        if len(event.entries) < 2:
            raise OperatorError(f"{event.name} needs two entries first. `event enter` takes them.")
        first = seeds.first_round(event)
        event.row.seeding, event.row.rounds = first.seeding, first.rounds
    if event.is_over or not event.coming:
        raise OperatorError(f"No round of {event.name} is waiting to start.")
    return event.coming


def hold(event: OpenEvent) -> str:
    if event.row.status != "running" or not coming_round(event).starts_at:
        raise OperatorError(f"{event.name} already waits for `event start`.")
    event.change_round(-1, starts_at=None)
    letters.tell(
        event,
        event.active,
        "The next round is put off",
        "The next round waits until the organiser starts it.",
    )
    return f"The next round waits for `event start {event.name}`."


def swap(event: OpenEvent, one: int, other: int) -> str:
    """One of the two may be without a seat, and then takes the other's."""
    coming, places = coming_round(event), {one: other, other: one}
    if {one, other} & event.withdrawn:
        raise OperatorError("One of them has withdrawn.")
    if coming.stage == "ladder":
        event.row.seeding = tuple(places.get(x, x) for x in event.row.seeding)
        return wording.standings(views.view(event, for_organiser=True))
    if (new := schedule.swapped(coming, places)) == coming:
        raise OperatorError("That changes nothing: they are at one table, or neither has a seat.")
    unseated = {one, other}.difference(*(table.entries for table in coming.tables))
    if unseated and event.plan.format == "knockout":
        raise OperatorError(
            f"{event.list_of(sorted(unseated))} is out of {event.name}, and cannot take a seat."
        )
    event.set_round(-1, replace(new, by_hand=True, lost_swaps=False))
    if event.row.status == "running":  # the entrants have been sent the old seating
        seating = wording.round_text(views.view(event).rounds[-1])
        text = f"The organiser has swapped {event.list_of([one, other])}."
        letters.tell_everybody(event, "New seating", text, seating)
    return wording.round_text(views.view(event, for_organiser=True).rounds[-1])


def set_last_day(event: OpenEvent, day: date, by: str | None) -> str:
    if not event.today < day <= event.today + timedelta(days=3660):
        raise OperatorError("A last day has to be after today, and within ten years.")
    if event.is_over or event.plan.format == "ladder":
        raise OperatorError(f"{event.name} has no round that can get a last day.")
    if event.row.status == "open":
        coming_round(event)
    event.change_round(-1, last_day=day)
    for table in event.row.rounds[-1].tables:
        if table.state == "playing":
            order = gm.SetClock("last day", day, reason=f"it is the round's last day in {event.name}")
            _rule(event, table, [order], by)
    return f"The last day of {schedule.the(event.schedule.title(len(event.row.rounds) - 1))} is {day}."


def _rule(event: OpenEvent, table: Table, orders: list[gm.SetClock | gm.Eliminate], by: str | None) -> None:
    """Gives a GM's commands, announced as in the game. An organiser who plays has had consent by now."""
    game = OpenGame(event.context, event.game_at(table))
    with closing.changing(game):
        for order in orders:
            if not game.position.result:
                rulings.rule(game, order, _title(game, by))


def _title(game: OpenGame, by: str | None) -> str:
    return gm_title(game, by_mail=bool(by and by == game.gm.address))


def _checked(reason: str) -> str:
    if not 1 <= len(reason) <= MAX_REASON:
        raise OperatorError(f"A reason holds 1 to {MAX_REASON:,} characters.")
    return reason


def forfeit(event: OpenEvent, entry: int, reason: str, by: str | None) -> str:
    playing = [x for x in event.tables() if x[2].state == "playing" and entry in x[2].entries]
    if not playing or entry in playing[-1][2].forfeits:
        raise OperatorError(f"{event.called(entry)} is in no game. `event withdraw` is for later rounds.")
    index, at, table = playing[-1]
    game = OpenGame(event.context, event.game_at(table))
    own = [seat for seat, x in games.seats_at(event, table).items() if x.entry == entry]
    if not (seats := [x for x in own if games.holds_seat(game, x, games.seats_at(event, table)[x])]):
        raise OperatorError(f"{event.called(entry)} has given up that seat already, and so has lost.")
    event.set_table(index, at, replace(table, forfeits=(*table.forfeits, entry)))
    still_in = [x for x in seats if not game.state.view().seats[x].out]
    _rule(event, table, [gm.Eliminate(seat, reason=_checked(reason)) for seat in still_in], by)
    running.read_results(event)
    return (
        f"{event.called(entry)} forfeits {game.row.name}, the game of {event.list_of(table.entries)}, "
        "and is placed last in it with no points."
    ) + f" That decides {event.name}." * running.is_decided(event)


def table_named(event: OpenEvent, name: str, void: bool) -> tuple[int, int, Table]:
    """A void game is found by its former name too."""
    fitting = {x: event.game_at(x[2]).name for x in event.tables() if x[2].game}
    fitting = {x: game for x, game in fitting.items() if (x[2].state == "void") == void}
    for place, game in fitting.items():
        if name.lower() in (game, game.rpartition("-void-")[0]) or (not name and void and len(fitting) == 1):
            return place
    kind = "void game" if void else "game"
    raise OperatorError(f"{event.name} has no such {kind}. `event show {event.name}` lists its games.")


def void(event: OpenEvent, order: VoidTable, by: str | None, trial: bool) -> str:
    index, at, table = table_named(event, order.what, void=False)
    name, reason = event.game_at(table).name, _checked(order.reason)
    _void(event, table, reason, by, trial)
    event.set_table(index, at, replace(table, state="void", results=(), ended_at=None))
    if order.replay:
        event.set_table(index, at, Table(table.entries))
        said = f"{name} is void. {event.list_of(table.entries)} play their game again."
    else:
        said = f"{name} is void, and counts for nothing. `event replay {event.name}: {name}` plays it again."
    return "\n".join([said, *absence.follow_results(event), *map(wording.need, views.disputes(event))])


def _void(event: OpenEvent, table: Table, reason: str, by: str | None, trial: bool) -> None:
    row = event.game_at(table)
    if trial:  # voiding renames the game's archive, which no rollback would undo
        row.status = "void"
    else:
        voiding.void(event.context, row, reason, by_gm=bool(by and by == event.row.organiser))


def replay(event: OpenEvent, name: str) -> str:
    _check_not_ended(event)
    index, at, table = table_named(event, name, void=True)
    event.set_table(index, at, Table(table.entries))
    return f"{event.list_of(table.entries)} play their game again."


def _check_not_ended(event: OpenEvent) -> None:
    if event.row.status == "ended":
        raise OperatorError(f"{event.name} has been ended.")


def keep(event: OpenEvent) -> str:
    """Leaves the seats as they are. A void game that was to send somebody on counts as a tie."""
    said = []
    for index, at, table in views.void_playoffs(event):
        event.set_table(index, at, Table(table.entries, "over"))
        is_knockout = event.row.rounds[index].stage == "knockout"
        how = _BY_THE_DIE if is_knockout else "The ranking of the heats decides between them."
        said.append(f"The void game of {event.list_of(table.entries)} counts as a tie. {how}")
    for index, now in event.schedule.disputed():
        event.change_round(index, qualified=now.qualified)
        said.append(f"The seats in {schedule.the(event.schedule.title(index))} stay as they are.")
    if not said or event.is_over:
        raise OperatorError(f"Nothing in {event.name} waits for that.")
    letters.tell_everybody(event, "The organiser's ruling", " ".join(said))
    return " ".join(said)


def reseat(event: OpenEvent, by: str | None, trial: bool) -> str:
    """Seats the first disputed round by the corrected results. The games that this changes become void."""
    _check_not_ended(event)
    if not (found := next(event.schedule.disputed(), None)):
        playoffs = (x for x in event.row.rounds if x.stage not in ("heat", "ladder"))
        late = sorted({entry for x in playoffs for entry in x.left_out} - event.withdrawn)
        but = (
            f" That leaves aside {event.list_of(late)}, who withdrew and came back too late." if late else ""
        )
        raise OperatorError(f"Everybody in {event.name} has the seat that the results give them.{but}")
    index, old = found[0], event.row.rounds[found[0]]
    new = schedule.reseated(old, found[1])
    dropped = [x for x in old.tables if x.game and x.state != "void" and x not in new.tables]
    names = ", ".join(event.game_at(table).name for table in dropped)
    for table in dropped:
        _void(event, table, "an earlier result was corrected, and others have advanced", by, trial)
    event.set_round(index, new)
    reseating.tell_of_new_seats(event, old, new, index)
    seating = wording.round_text(views.view(event).rounds[index])
    return f"{seating}\n\nThese games are void: {names}." if names else seating


def end(event: OpenEvent) -> str:
    if event.is_over:
        raise OperatorError(f"{event.name} is over already.")
    if event.row.status == "open":
        letters.tell(event, event.entries, "Cancelled", f"{event.name} is cancelled. It had not begun.")
        event.session.delete(event.row)
        return f"{event.name} is cancelled, and its name is free."
    event.row.rounds = tuple(x for x in event.row.rounds if x.begun)
    running.finish(event, "ended")
    playing = sum(table.state == "playing" for _, _, table in event.tables())
    return f"{event.name} is ended as it stands." + " Its running games go on, and no longer count." * bool(
        playing
    )


def write(event: OpenEvent, text: str) -> str:
    if not 1 <= len(text) <= LONGEST_LETTER:
        raise OperatorError(f"A letter holds 1 to {LONGEST_LETTER:,} characters.")
    words = quoted(mask_keys(text))
    heading = "The organiser writes. Each line is marked, so that none is taken for an order if you reply:"
    letters.tell(event, event.active, "From the organiser", heading, words)
    said = f"This goes to every entry of {event.name}, {len(event.active)} in all:\n{words}"
    if any(map(is_event_order, text.splitlines())):
        said += "\n\nAn order in a letter is sent as text. In a mail, a line with `end` closes the letter."
    return said
