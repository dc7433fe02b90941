"""Maneuvers, strikes and the passing of rounds (section 7)."""

from collections.abc import Iterable
from dataclasses import replace

from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules import options, striking
from adjudicator.rules.battlelands import HEXES, SIDES
from adjudicator.rules.dice import Throw
from adjudicator.rules.maneuvering import can_stand, drift_wounds
from adjudicator.rules.pieces import Piece, in_contact
from adjudicator.rules.position import LAST_HALF, REINFORCEMENT_HALF, Battle
from adjudicator.rules.referee.outcome import disband_empty, is_beaten, kill, resolve, slay_resigning_titans
from adjudicator.rules.referee.play import Play, decides
from adjudicator.rules.refusal import Refusal, either
from adjudicator.rules.strike_faults import strike_fault
from adjudicator.rules.striking import Blow


@decides(a.Fight, "fight")
def fight(play: Play, action: a.Fight) -> None:
    game, engagement = play.game, play.game.engaged
    if engagement.terms:
        play.emit(e.Rejected(tuple(engagement.seats.values()), action.seat))
    battle = options.coming_battle(game)
    play.emit(e.BattleBegan(engagement.land, battle.terrain, battle.pieces))
    _begin_maneuver(play, 1)


def _begin_maneuver(play: Play, half: int) -> None:
    game = play.game
    seat = game.engaged.seats["defender" if half % 2 else "attacker"]
    play.emit(e.ManeuverBegan(seat, half))
    offer_summons(play)
    if half == REINFORCEMENT_HALF:
        defender = game.legions[game.engaged.legions["defender"]]
        recruits = options.recruits_at(game, defender, defender.land)
        if _able_to_enter(_with_way_made(game.fight), recruits):
            play.emit(e.Offered((seat,), "reinforce", _able_to_enter(game.fight, recruits)))


def offer_summons(play: Play) -> None:
    if options.summons_due(play.game.fight) and options.summonable(play.game):
        play.emit(e.Offered((play.game.engaged.seats["attacker"],), "summon"))


def _able_to_enter(battle: Battle, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(
        name for name in names if options.reach(battle, Piece("defender", name, battle.rules.power_of(name)))
    )


def _with_way_made(battle: Battle) -> Battle:
    """The battle without the defenders that could move aside, one after another."""
    while free := [x for x in battle.of("defender") if options.reach(battle, x)]:
        battle = replace(battle, pieces=tuple(x for x in battle.pieces if x not in free))
    return battle


def _waiting(battle: Battle, name: str) -> list[Piece]:
    outside = battle.outside(battle.active)
    if alike := [piece for piece in outside if piece.name == name]:
        return alike
    waiting = battle.rules.listing(x.name for x in outside) or "none"
    raise Refusal("7.2", f"No {name} of yours waits outside. Waiting: {waiting}.")


@decides(a.Enter, "maneuver")
def enter(play: Play, action: a.Enter) -> None:
    _go(play, action.seat, _waiting(play.game.fight, action.character)[0], action.hex)


@decides(a.Step, "maneuver")
def step(play: Play, action: a.Step) -> None:
    piece = play.game.fight.own_piece(action.origin, "7.3")
    if piece.moved:
        raise Refusal("7.3", f"The {piece.name} on {piece.hex} has already moved in this maneuver.")
    _go(play, action.seat, piece, action.hex)


def _go(play: Play, seat: str, piece: Piece, hex: str) -> None:
    battle = play.game.fight
    reach = options.reach(battle, piece)
    if hex not in reach:
        who = f"The {piece.name} on {piece.hex}" if piece.hex else f"The {piece.name}"
        text = f"{who} cannot end its move on {hex}. It can reach: {either(reach)}."
        if in_contact(battle.land, battle.pieces, piece):
            text = f"{who} is in contact with an enemy, so it cannot move."
        if hex not in HEXES or battle.at(hex) or not can_stand(battle.land, piece.name, hex):
            raise Refusal("7.3", text)
        play.forbid("7.3", text)
    play.emit(e.Stepped(seat, piece.name, piece.hex, hex))


@decides(a.Abandon, "maneuver")
def abandon(play: Play, action: a.Abandon) -> None:
    _leave_outside(play, action.seat, _waiting(play.game.fight, action.character)[-1])


def _leave_outside(play: Play, seat: str, piece: Piece) -> None:
    battle, legion = play.game.fight, play.game.engaged.legions[piece.side]
    if piece.newcomer:
        shut_out = piece.side == "defender" and piece.name not in battle.open_to
        play.emit(e.SentBack(seat, legion, piece.name, battle.donor, shut_out))
    else:
        play.emit(e.Died(seat, legion, (piece.name,), "outside"))


@decides(a.EndManeuver, "maneuver")
def end_maneuver(play: Play, action: a.EndManeuver) -> None:
    game, battle = play.game, play.game.fight
    if options.summonses(game):
        raise Refusal("7.8", "First answer the summons, if only with `summon none`.")
    if options.reinforcements(game):
        raise Refusal("7.9", "First answer the reinforcement, if only with `reinforce none`.")
    outside = battle.outside(battle.active)
    if able := [piece.name for piece in outside if options.reach(battle, piece)]:
        raise Refusal(
            "7.2", f"Still outside: {game.rules.listing(able)}. Each needs an `enter` or an `abandon`."
        )
    for piece in outside:
        _leave_outside(play, action.seat, piece)
    disband_empty(play, keep=game.engaged.legions.values())
    play.emit(e.StrikesBegan(action.seat, back=False))
    for piece in game.fight.pieces:
        if drift_wounds(battle.land, piece.name, piece.hex):
            play.emit(e.Drifted(game.engaged.seats[piece.side], piece.name, piece.hex, piece.life == 1))


@decides(a.Strike, "strike", "strike_back", "maneuver")
def strike(play: Play, action: a.Strike) -> None:
    if play.game.fight.stage == "maneuver":
        # A strike that the GM allows cannot wait: with no legal strike there is no strike phase.
        play.forbid("7.4", "Strikes come after the maneuver has ended.")
        end_maneuver(play, a.EndManeuver(action.seat))
    game, battle = play.game, play.game.fight
    targets = options.strikes(battle).get(action.hex, {})
    if action.target not in targets:
        fault = strike_fault(battle, action.hex, action.target)
        if not (fault.waivable and play.overruled):
            raise fault
    striker, victim = battle.on(action.hex), battle.on(action.target)
    blows = targets.get(victim.hex) or [striking.unhindered(battle.land, striker, victim)]
    blow = declared(blows, action.dice, action.number)
    throw = Throw(game.turn, game.mover, "strike", land=game.engaged.land, half=battle.half, hex=striker.hex)
    rolls, fixed = play.roll(throw, blow.dice)
    rolled = sum(roll >= blow.number for roll in rolls)
    hits = min(rolled, victim.life)
    play.emit(
        e.Struck(
            action.seat,
            character=striker.name,
            hex=striker.hex,
            victim=victim.name,
            target=victim.hex,
            ranged=blow.ranged,
            weakened=blow != blows[0],
            number=blow.number,
            rolls=rolls,
            hits=hits,
            slain=hits == victim.life,
            spare_hits=rolled - hits if blow.carry_to else 0,
            carry_to=blow.carry_to,
            fixed=fixed,
        )
    )


def declared(blows: list[Blow], dice: int | None, number: int | None) -> Blow:
    """The strongest of the blows that fits what the striker declared."""
    for blow in blows:
        if blow.fits(dice, number):
            return blow
    legal = "; ".join(f"needing {blow.number} with {blow.dice} dice" for blow in blows)
    raise Refusal("7.6", f"That is not a strike that can be declared. These are: {legal}.")


@decides(a.Carry, "carry")
def carry(play: Play, action: a.Carry) -> None:
    battle = play.game.fight
    victim, legal = battle.at(action.target), options.carries(battle)
    cannot = f"These hits cannot carry to {action.target}. They can to: {either(legal)}."
    if not victim or victim.side == battle.acting or victim.slain:
        raise Refusal("7.6", cannot)
    if victim.hex not in legal:
        play.forbid("7.6", cannot)
    hits = min(battle.spare_hits, victim.life)
    play.emit(e.Carried(action.seat, victim.name, victim.hex, hits, hits == victim.life))


@decides(a.EndStrikes, "strike", "strike_back")
def end_strikes(play: Play, action: a.EndStrikes) -> None:
    if owed := options.owed_strikes(play.game.fight):
        legal = "; ".join(f"{hex} at {' or '.join(targets)}" for hex, targets in owed.items())
        play.forbid("7.4", f"Each character in contact has to strike. Still to strike: {legal}.")
    pass_strikes(play)


def pass_strikes(play: Play) -> None:
    """The acting side's strikes are over."""
    game, battle = play.game, play.game.fight
    if battle.stage == "strike":
        play.emit(e.StrikesBegan(game.engaged.opponent(game.engaged.seats[battle.active]), back=True))
        return
    end_strike_phase(play)
    resigned = slay_resigning_titans(play)
    if game.engaged.conceding:
        resolve(play, "concession")
    elif resigned:
        resolve(play, "resignation")
    elif any(is_beaten(play, side) for side in SIDES):
        resolve(play, "battle")
    elif battle.half == LAST_HALF:
        kill(play, game.engaged.legions["attacker"], "time")
        resolve(play, "time")
    else:
        _begin_maneuver(play, battle.half + 1)


def end_strike_phase(play: Play) -> None:
    """The slain die, and so do the legions that were conceded meanwhile."""
    battle, engagement = play.game.fight, play.game.engaged
    play.emit(e.StrikesEnded(battle.half))
    for side in SIDES:
        slain = tuple(sorted(piece.name for piece in battle.of(side) if piece.slain))
        kill(play, engagement.legions[side], "slain", slain)
    for seat in engagement.conceding:
        kill(play, engagement.legions[engagement.side_of(seat)], "concession")
