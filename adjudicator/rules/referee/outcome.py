"""How an engagement is scored, and how seats and games come to an end (6.6 to 6.8, section 9)."""

from collections import Counter
from collections.abc import Collection, Iterable

from adjudicator.rules import events as e
from adjudicator.rules.battlelands import SIDES, Side, opposite
from adjudicator.rules.dice import Throw
from adjudicator.rules.house import house_of
from adjudicator.rules.position import Result, Spoils
from adjudicator.rules.referee.play import Play
from adjudicator.rules.variants import Team


def kill(play: Play, marker: str, cause: e.Cause, names: tuple[str, ...] | None = None) -> None:
    """Kills the named characters of a legion, or else all of it."""
    dying = play.game.contents[marker] if names is None else names
    if dying:
        play.emit(e.Died(play.game.legions[marker].seat, marker, dying, cause))


def disband_empty(play: Play, keep: Collection[str] = ()) -> None:
    for legion in list(play.game.legions.values()):
        if not legion.height and legion.marker not in keep:
            play.emit(e.Disbanded(legion.seat, legion.marker))


def is_beaten(play: Play, side: Side) -> bool:
    """Whether a side has no character left, or its team no Titan."""
    game, seat = play.game, play.game.engaged.seats[side]
    has_titan = any(game.seats[member].has_titan for member in (seat, *game.partners(seat)))
    return not (has_titan and game.legions[game.engaged.legions[side]].height)


def slay_resigning_titans(play: Play) -> bool:
    game = play.game
    legions = [
        game.engaged.legions[side]
        for side in SIDES
        if play.variant.eliminates and game.seats[game.engaged.seats[side]].resigning
        if "Titan" in game.contents[game.engaged.legions[side]]
    ]
    for marker in legions:
        kill(play, marker, "resignation", ("Titan",))
    return bool(legions)


def resolve(play: Play, outcome: e.Outcome) -> None:
    """Scores the open engagement, whose dead have all been named."""
    game, engagement = play.game, play.game.engaged
    winner = next((side for side in SIDES if not is_beaten(play, side)), None)
    spoils = _reward(play, winner, outcome) if winner else None
    if play.variant.eliminates:
        _eliminate(play, [seat for seat in engagement.seats.values() if not game.seats[seat].has_titan])
    disband_empty(play)
    winners_legion = (spoils.seat, spoils.legion) if spoils else (None, None)
    play.emit(e.Resolved(engagement.land, outcome, *winners_legion))
    if not end_if_decided(play) and spoils:
        play.emit(e.SpoilsDue((spoils.seat,), spoils))


def _reward(play: Play, winner: Side, outcome: e.Outcome) -> Spoils:
    game, engagement, loser = play.game, play.game.engaged, opposite(winner)
    seat = engagement.seats[winner]
    fallen = [name for marker, name in engagement.fallen if marker == engagement.legions[loser]]
    value = game.rules.value_of(fallen, game.seats[engagement.seats[loser]].score)
    points = {"flight": value // 2, "time": 0}.get(outcome, value)
    before = game.seats[seat].score
    _score(play, seat, points)
    contested = outcome == "terms" or bool(game.battle and game.battle.attacker_entered)
    return Spoils(
        seat,
        engagement.legions[winner],
        angels=game.rules.angels_earned(before, before + points),
        summon=winner == "attacker" and outcome != "flight",
        reinforce=winner == "defender" and contested and not engagement.reinforced,
    )


def _score(play: Play, seat: str, points: int, halves: bool = False) -> None:
    if points:
        play.emit(e.Scored(seat, points, play.game.seats[seat].score + points, halves))


def _eliminate(play: Play, dead: list[str]) -> None:
    game = play.game
    for seat in dead:
        slayer = game.engaged.opponent(seat) if len(dead) == 1 else None
        values: Counter[str] = Counter()
        for legion in game.legions_of(seat):
            foe = next((x.seat for x in game.legions_at(legion.land) if x.seat != seat), slayer)
            if foe and foe not in dead:
                values[foe] += game.rules.value_of(game.contents[legion.marker])
            kill(play, legion.marker, "removed")
        disband_empty(play)
        for scorer, value in values.items():
            _score(play, scorer, value // 2, halves=True)
        play.emit(e.Eliminated(seat, slayer))


def withdraw(play: Play, seat: str) -> None:
    """A seat's legions go, and nobody scores."""
    game = play.game
    gone = [name for legion in game.legions_of(seat) for name in game.contents[legion.marker]]
    for legion in game.legions_of(seat):
        kill(play, legion.marker, "removed")
        play.emit(e.Disbanded(seat, legion.marker))
    if not game.engagement:
        _return_to_supply(play, gone)
    play.emit(e.Eliminated(seat, None))
    end_if_decided(play)


def close_engagement(play: Play) -> None:
    _return_to_supply(play, (name for _, name in play.game.engaged.fallen))
    play.emit(e.EngagementClosed(play.game.engaged.land))


def _return_to_supply(play: Play, dead: Iterable[str]) -> None:
    characters = play.game.rules.characters
    if names := tuple(sorted(x for x in dead if x != "Titan" and characters[x].rank != "creature")):
        play.emit(e.Returned(names))


def end_if_decided(play: Play) -> bool:
    left = [team for team in play.game.teams if not play.variant.has_lost(play.game, team)]
    if not left and not house_of(play.game).mutual_kill_draws:
        left = [_break_tie(play)]
    if len(left) < 2:
        play.emit(e.GameEnded(Result(left[0], "victory") if left else Result((), "draw")))
    return len(left) < 2


def _break_tie(play: Play) -> Team:
    game = play.game
    (value,), fixed = play.roll(Throw(game.turn, game.mover, "tiebreak"), 1)
    seat = game.engaged.seats["attacker" if value <= 3 else "defender"]
    play.emit(e.TieBroken(value, seat, bool(fixed)))
    return next(team for team in game.teams if seat in team)


def leavers(play: Play) -> set[str]:
    """The seats whose resignation still waits for its moment, unless all have resigned (9.6)."""
    seats = [seat for seat in play.game.seats.values() if not seat.out]
    resigned = {seat.name for seat in seats if seat.resigning and play.variant.eliminates}
    return resigned if len(resigned) < len(seats) else set()


def totals_of(play: Play) -> dict[str, int]:
    """Score plus the value of its legions, for each seat that is still in (9.6)."""
    game, gone = play.game, leavers(play)
    return {
        name: seat.score
        + sum(game.rules.value_of(game.contents[x.marker], seat.score) for x in game.legions_of(name))
        for name, seat in game.seats.items()
        if not (seat.out or name in gone)
    }


def stop(play: Play) -> None:
    """Ends the game early, by rule 9.6."""
    game, totals = play.game, totals_of(play)
    teams = {team: sum(totals[seat] for seat in team) for team in game.teams if team[0] in totals}
    winners = tuple(seat for team, total in teams.items() if total == max(teams.values()) for seat in team)
    play.emit(e.GameEnded(Result(winners, "stopped", totals)))
