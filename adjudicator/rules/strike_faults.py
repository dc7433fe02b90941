"""Why a character cannot strike an enemy."""

from adjudicator.rules import options
from adjudicator.rules.battlelands import steps_between
from adjudicator.rules.pieces import Piece, in_contact
from adjudicator.rules.position import Battle
from adjudicator.rules.refusal import Refusal, either
from adjudicator.rules.sight import obstacles


def strike_fault(battle: Battle, hex: str, target: str) -> Refusal:
    """For a strike by the acting side that is not among its options. Raises if there is no striker."""
    striker, victim = battle.own_piece(hex, "7.4"), battle.at(target)
    who = f"The {striker.name} on {hex}"
    if striker.struck:
        return Refusal("7.4", f"{who} has already struck in this phase.")
    cannot = f"{who} cannot strike {target}"
    choices = f"Its targets: {either(options.strikes(battle).get(hex, ()))}."
    if not victim or victim.side == striker.side or victim.slain:
        return Refusal("7.4", f"{cannot}: no enemy stands there. {choices}")
    rule = "7.7" if battle.rules.characters[striker.name].rangestrikes else "7.4"
    return Refusal(rule, f"{cannot}: {_reason(battle, striker, victim)}. {choices}", waivable=True)


def _reason(battle: Battle, striker: Piece, victim: Piece) -> str:
    character, distance = battle.rules.characters[striker.name], steps_between(striker.hex, victim.hex) + 1
    if distance == 2:
        return "a cliff lies between them"
    if not character.rangestrikes:
        return "they do not touch, and it has no rangestrike"
    if battle.stage == "strike_back":
        return "there are no rangestrikes in a strike-back"
    if touching := in_contact(battle.land, battle.pieces, striker):
        return f"it cannot shoot while it touches the {touching[0].name} on {touching[0].hex}"
    if distance > character.skill:
        return f"the range is {distance}, and its longest is {character.skill}"
    if victim.name in battle.rules.lords:
        return "only a Warlock can shoot at a Lord"
    occupants = {piece.hex: piece.name for piece in battle.pieces}
    return (
        f"the shot is blocked by {' and '.join(obstacles(battle.land, occupants, striker.hex, victim.hex))}"
    )
