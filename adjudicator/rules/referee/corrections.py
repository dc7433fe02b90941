"""A GM's corrections. Each leaves a game that can go on, or is refused."""

from collections.abc import Sequence

from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules import options
from adjudicator.rules.battlelands import HEXES, SIDES, Side
from adjudicator.rules.characters import MAX_HEIGHT, without
from adjudicator.rules.maneuvering import can_stand
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import MAX_SCORE, Legion, Result, Seat
from adjudicator.rules.referee import outcome
from adjudicator.rules.referee.battle import end_strike_phase, offer_summons
from adjudicator.rules.referee.play import Play, check_names, decides
from adjudicator.rules.referee.seats import resign
from adjudicator.rules.refusal import Refusal, either
from adjudicator.rules.ruleset import RuleSet


def _legion(play: Play, marker: str) -> Legion:
    if marker not in play.game.legions:
        raise Refusal("1.1", f"{marker} is not on the board.")
    return play.game.legions[marker]


def _seat(play: Play, name: str) -> Seat:
    playing = {seat.name: seat for seat in play.game.seats.values() if not seat.out}
    if name not in playing:
        raise Refusal("1.1", f"{name} is not in the game. These are: {either(playing)}.")
    return playing[name]


def _piece(play: Play, hex: str, name: str | None = None) -> Piece:
    if not play.game.battle:
        raise Refusal("7.1", "No battle is being fought.")
    if not (piece := play.game.battle.at(hex)):
        raise Refusal("7.3", f"Nobody stands on {hex}.")
    if name not in (None, piece.name):
        raise Refusal("7.3", f"The character on {hex} is the {piece.name}, not the {name}.")
    return piece


def _side_in_battle(play: Play, marker: str) -> Side | None:
    game = play.game
    return next((side for side in SIDES if game.battle and game.engaged.legions[side] == marker), None)


def _lent(play: Play, marker: str) -> bool:
    """Whether a character summoned from this legion may yet come back to it."""
    battle = play.game.battle
    return bool(battle and battle.donor == marker and any(piece.newcomer for piece in battle.pieces))


def _check_at_rest(play: Play, legion: Legion) -> None:
    engagement = play.game.engagement
    if engagement and legion.marker in engagement.legions.values():
        raise Refusal("6.1", f"{legion.marker} is in the open engagement. Rewind to before it opened.")
    if _lent(play, legion.marker) or not legion.height:
        raise Refusal("7.8", f"{legion.marker} has just answered a summons. Wait until this maneuver ends.")


def _check_land(rules: RuleSet, land: int) -> None:
    if land not in rules.lands:
        raise Refusal("5.2", f"There is no land {land}.")


def _taken(rules: RuleSet, there: list[Legion]) -> str:
    return f"{rules.lands[there[0].land]} is taken by {either(x.marker for x in there)}."


@decides(a.PlaceLegion)
def place_legion(play: Play, action: a.PlaceLegion) -> None:
    game, legion = play.game, _legion(play, action.legion)
    _check_land(game.rules, action.land)
    _check_at_rest(play, legion)
    there = [other for other in game.legions_at(action.land) if other.marker != legion.marker]
    attacking = (
        len(there) == 1
        and legion.seat == game.mover
        and game.phase in ("move", "engage")
        and there[0].seat not in (legion.seat, *game.partners(legion.seat))
        and not (game.engagement and game.engagement.land == action.land)
    )
    if there and not attacking:
        text = "Only the mover's legion, after the roll and before the musters, can be put on a lone enemy."
        raise Refusal("5.2", f"{_taken(game.rules, there)} {text}")
    if any(options.is_undivided(other) for other in (legion, *there)) and there:
        raise Refusal("2.2", "A legion cannot be engaged before its opening split.")
    play.emit(e.LegionPlaced(legion.marker, action.land, "bottom" if there else None))


def _may_rejoin(play: Play, legion: Legion) -> list[Legion]:
    """The legions that may yet rejoin into this one. The halves of the opening split never do."""
    game = play.game
    return [x for x in game.legions_at(legion.land) if x.seat == legion.seat] if game.turn > 1 else [legion]


def _check_supply(play: Play, names: Sequence[str]) -> None:
    for name in names:
        if (left := play.game.supply.get(name, 0)) < names.count(name):
            have = f"only {play.game.rules.listing([name] * left)}" if left else f"no {name}"
            raise Refusal("1.3", f"The supply has {have} left.")


@decides(a.AddCharacter)
def add_character(play: Play, action: a.AddCharacter) -> None:
    game, legion, name = play.game, _legion(play, action.legion), action.character
    if name == "Titan":
        raise Refusal("1.2", "A seat never has two Titans, and only a rewind brings a dead one back.")
    parts = _may_rejoin(play, legion)
    if sum(part.height for part in parts) + _lent(play, legion.marker) >= MAX_HEIGHT:
        counting = ", counting the legions split from it" if len(parts) > 1 else ""
        raise Refusal("1.1", f"That would give {legion.marker} an eighth character{counting}.")
    _check_supply(play, [name])
    side = _side_in_battle(play, legion.marker)
    piece = Piece(side, name, game.rules.power_of(name)) if side else None
    if side and any(x.newcomer and x.name == name for x in game.fight.of(side)):
        raise Refusal("7.8", f"Wait until the {name} that has just been called has entered.")
    play.emit(e.CharacterAdded(legion.marker, name, piece))


@decides(a.RemoveCharacter)
def remove_character(play: Play, action: a.RemoveCharacter) -> None:
    game, legion, name = play.game, _legion(play, action.legion), action.character
    side = _side_in_battle(play, legion.marker)
    alike = [x for x in game.fight.of(side) if x.name == name] if side else []
    _remove(play, legion, name, max(alike, key=lambda x: (not x.hex, x.hits), default=None))


@decides(a.RemovePiece)
def remove_piece(play: Play, action: a.RemovePiece) -> None:
    piece = _piece(play, action.hex, action.character)
    _remove(play, _legion(play, play.game.engaged.legions[piece.side]), piece.name, piece)


def _remove(play: Play, legion: Legion, name: str, piece: Piece | None) -> None:
    if name == "Titan":
        raise Refusal("9.1", "A Titan cannot be removed. `eliminate` puts a seat out.")
    _check_divided(legion)
    if legion.height <= 1:
        raise Refusal("1.1", f"{legion.marker} has to keep one character. `disband` takes a legion off.")
    if name not in play.game.contents[legion.marker]:
        raise Refusal("1.1", f"{legion.marker} holds no {name}.")
    play.emit(e.CharacterRemoved(legion.marker, name, piece))


def _check_divided(legion: Legion) -> None:
    if options.is_undivided(legion):
        raise Refusal("2.2", f"{legion.marker} needs its eight characters for the opening split.")


def _check_characters(rules: RuleSet, marker: str, names: Sequence[str]) -> None:
    check_names(rules, names)
    if not 1 <= len(names) <= MAX_HEIGHT:
        raise Refusal("1.1", f"{marker} has to hold 1 to {MAX_HEIGHT} characters, not {len(names)}.")


def _check_no_hand_over(play: Play) -> None:
    for seat in play.game.seats.values():
        if not (seat.out or play.game.legions_of(seat.name)):
            raise Refusal("11.7", f"Wait until {seat.name} has taken over legions of its partner's.")


@decides(a.CreateLegion)
def create_legion(play: Play, action: a.CreateLegion) -> None:
    game, marker, names = play.game, action.legion, tuple(sorted(action.characters))
    if marker in game.legions or (game.engagement and marker in game.engagement.legions.values()):
        raise Refusal("1.1", f"{marker} is in use.")
    seat = next((x.name for x in game.seats.values() if marker in x.markers and not x.out), None)
    if not seat:
        raise Refusal("1.1", f"No seat in the game owns the marker {marker}.")
    _check_no_hand_over(play)
    _check_land(game.rules, action.land)
    if there := game.legions_at(action.land):
        raise Refusal("5.2", f"{_taken(game.rules, there)} Create the legion on an empty land.")
    if "Titan" in names:
        raise Refusal("1.2", "A seat never has two Titans. `correct` moves one between its legions.")
    _check_characters(game.rules, marker, names)
    _check_supply(play, names)
    play.emit(e.LegionCreated(seat, marker, action.land, names))


@decides(a.DisbandLegion)
def disband_legion(play: Play, action: a.DisbandLegion) -> None:
    game, legion = play.game, _legion(play, action.legion)
    _check_at_rest(play, legion)
    _check_no_hand_over(play)
    if len(game.legions_of(legion.seat)) == 1:
        raise Refusal("1.1", f"{legion.seat} has to keep one legion. `eliminate` puts a seat out.")
    if "Titan" in game.contents[legion.marker]:
        raise Refusal("9.1", f"{legion.marker} holds a Titan. `eliminate` puts a seat out.")
    play.emit(e.LegionRemoved(legion.seat, legion.marker, game.contents[legion.marker]))


@decides(a.CorrectLegions)
def correct_legions(play: Play, action: a.CorrectLegions) -> None:
    game, given = play.game, {marker: tuple(sorted(names)) for marker, names in action.contents}
    seats = {_legion(play, marker).seat for marker in given}
    if len(seats) != 1 or len(given) != len(action.contents):
        raise Refusal("1.1", "Name legions of one seat, each of them once.")
    (seat,) = seats
    if game.is_fighting(seat):
        raise Refusal("6.1", f"{seat} is in the open engagement. Wait, or use `add` and `remove`.")
    before = {legion.marker: game.contents[legion.marker] for legion in game.legions_of(seat)}
    after = before | given
    for marker, names in given.items():
        _check_divided(game.legions[marker])
        _check_characters(game.rules, marker, names)
        if sum(len(after[x.marker]) for x in _may_rejoin(play, game.legions[marker])) > MAX_HEIGHT:
            raise Refusal("1.1", f"That would give {marker} an eighth character, with those split from it.")
    old, new = sum(before.values(), ()), sum(after.values(), ())
    gained, lost = without(new, old), without(old, new)
    if "Titan" in gained + lost:
        text = "To move the Titan, name both legions in one command."
        raise Refusal("1.2", f"{seat} would {'gain a' if 'Titan' in gained else 'lose its'} Titan. {text}")
    _check_supply(play, gained)
    play.emit(e.ArmyCorrected(seat, {marker: len(names) for marker, names in after.items()}, gained, lost))
    play.emit(e.ContentsSet((seat,), after))


@decides(a.SetScore)
def set_score(play: Play, action: a.SetScore) -> None:
    game, seat = play.game, _seat(play, action.seat)
    if not 0 <= action.score <= MAX_SCORE:
        raise Refusal("6.6", f"A score has to be from 0 to {MAX_SCORE}.")
    pieces = game.battle.pieces if game.battle else ()
    titan = next((x for x in pieces if x.name == "Titan" and game.engaged.seats[x.side] == seat.name), None)
    power = game.rules.power_of("Titan", action.score)
    if titan and titan.hits >= power:
        raise Refusal("1.2", f"That would leave the Titan on {titan.hex} slain. Correct its hits first.")
    play.emit(e.ScoreSet(seat.name, action.score, titan, power))


@decides(a.SetHits)
def set_hits(play: Play, action: a.SetHits) -> None:
    piece = _piece(play, action.hex)
    # The slain leave at the end of a strike phase, so only there can a correction slay.
    most = piece.power - (play.game.fight.stage == "maneuver")
    if not 0 <= action.hits <= most:
        hint = f" `slay {piece.hex}` rules it slain." if action.hits > most else ""
        raise Refusal("7.5", f"The {piece.name} on {piece.hex} can have 0 to {most} hits now.{hint}")
    play.emit(e.HitsSet(piece.name, piece.hex, action.hits))


@decides(a.SlayPiece)
def slay_piece(play: Play, action: a.SlayPiece) -> None:
    """In a maneuver, the piece is treated as slain in the strike phase before."""
    game, piece = play.game, _piece(play, action.hex, action.character)
    battle = game.fight
    if piece.slain:
        raise Refusal("7.5", f"The {piece.name} on {piece.hex} is already slain.")
    if battle.stage != "maneuver":
        play.emit(e.HitsSet(piece.name, piece.hex, piece.power))
        return
    first = battle.first_blood is None and piece.side == "defender"
    outcome.kill(play, game.engaged.legions[piece.side], "slain", (piece.name,))
    play.emit(e.PieceSlain(piece.name, piece.hex, battle.half - 1 if first else battle.first_blood))
    if outcome.is_beaten(play, piece.side):
        outcome.resolve(play, "battle")
    elif first:
        offer_summons(play)


@decides(a.PlacePiece)
def place_piece(play: Play, action: a.PlacePiece) -> None:
    piece, battle = _piece(play, action.origin), play.game.fight
    if action.hex not in HEXES or battle.at(action.hex) or not can_stand(battle.land, piece.name, action.hex):
        raise Refusal("7.3", f"The {piece.name} cannot stand on {action.hex}: it is taken, or closed to it.")
    play.emit(e.PiecePlaced(piece.name, piece.hex, action.hex))


@decides(a.FixDice)
def fix_dice(play: Play, action: a.FixDice) -> None:
    if not all(1 <= roll <= 6 for roll in action.rolls):
        raise Refusal("7.5", "A die shows 1 to 6.")
    play.emit(e.DiceFixed(action.rolls))


@decides(a.Eliminate)
def eliminate(play: Play, action: a.Eliminate) -> None:
    game, seat = play.game, _seat(play, action.seat).name
    if not play.variant.eliminates:
        resign(play, a.Resign(seat))
        return
    if (engagement := game.engagement) and seat in engagement.seats.values():
        if not engagement.resolved:
            if game.battle and game.battle.stage != "maneuver":
                end_strike_phase(play)
            outcome.kill(play, engagement.legions[engagement.side_of(seat)], "concession")
            outcome.resolve(play, "concession")
        elif engagement.spoils and engagement.spoils.seat == seat:
            outcome.close_engagement(play)
    if not game.seats[seat].out and not game.result:
        outcome.withdraw(play, seat)


@decides(a.Reinstate)
def reinstate(play: Play, action: a.Reinstate) -> None:
    seat = _seat(play, action.seat).name
    play.emit(e.Reinstated((seat,), seat))


@decides(a.Stop)
def stop(play: Play, action: a.Stop) -> None:
    if action.seats:
        play.emit(e.GameEnded(_named_result(play, action)))
    elif action.draw and outcome.leavers(play):
        totals = outcome.totals_of(play)
        play.emit(e.GameEnded(Result((), "draw", totals, drawn=tuple(totals))))
    elif action.draw:
        play.emit(e.GameEnded(Result((), "draw")))
    else:
        outcome.stop(play)


def _named_result(play: Play, action: a.Stop) -> Result:
    named = {_seat(play, name).name for name in action.seats}
    teams = [team for team in play.game.teams if named.intersection(team)]
    seats, totals = sum(teams, ()), outcome.totals_of(play)
    if action.draw and len(teams) < 2:
        raise Refusal("9.7", "A draw needs two sides or more. Name another, or name this one the winner.")
    if not action.draw and len(teams) > 1:
        raise Refusal("9.7", "Only one side can win. For several, call it a draw among them.")
    return Result((), "draw", totals, drawn=seats) if action.draw else Result(seats, "awarded", totals)
