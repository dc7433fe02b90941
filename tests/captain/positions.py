"""Built positions for the captain, which plays Red."""

from adjudicator.fog import View
from adjudicator.rules import CHARACTERS, LANDS, Piece
from adjudicator.rules.markers import MARKERS
from adjudicator.rules.position import Battle, Engagement, Legion, Question, Seat
from adjudicator.rules.ruleset import STANDARD


def board(kind, *, roll=0, turn=5, score=0, **legions):
    """Each other keyword is a marker, with the legion's land and its characters. All are known to Red."""
    view = View(seat="Red", mover="Red", turn=turn, roll=roll, question=Question("Red", kind))
    view.phase = kind if kind in ("split", "move", "muster") else "engage"
    view.teams = ("Red",), ("Blue",)
    view.seats = {
        "Red": Seat("Red", 100, MARKERS["Red"], score),
        "Blue": Seat("Blue", 400, MARKERS["Blue"]),
    }
    view.supply = {name: character.counters for name, character in CHARACTERS.items() if name != "Titan"}
    for marker, (land, names) in legions.items():
        held = view.contents[marker] = tuple(sorted(names.split()))
        view.place_marker(Legion(marker, "Red" if marker.startswith("Rd") else "Blue", land, len(held)))
        for name in held:
            if name != "Titan":
                view.supply[name] -= 1
    return view


def engagement(kind, red, blue, *, attacking=False, land=1, **others):
    view = board(kind, Rd01=(land, red), Bu01=(land, blue), **others)
    sides = ("attacker", "defender") if attacking else ("defender", "attacker")
    seats, legions = (dict(zip(sides, both, strict=True)) for both in (("Red", "Blue"), ("Rd01", "Bu01")))
    view.engagement, view.mover = Engagement(land, "bottom", seats, legions), seats["attacker"]
    view.change_legion(legions["attacker"], side="bottom")
    return view


def battle(kind, red, blue, *, attacking=True, land=1, round=2, **others):
    """A piece is written `Ogre` while outside, `Ogre:C3` on a hex, and `Ogre:C3:2` with two hits."""
    red, blue = ([(*word.split(":"), "", "")[:3] for word in side.split()] for side in (red, blue))
    names = (" ".join(name for name, _, _ in side) for side in (red, blue))
    view = engagement(kind, *names, attacking=attacking, land=land, **others)
    pieces = tuple(
        Piece(view.engaged.side_of(seat), name, STANDARD.power_of(name), hex, int(hits or 0))
        for seat, side in (("Red", red), ("Blue", blue))
        for name, hex, hits in side
    )
    stage = "strike" if kind == "carry" else kind
    view.battle = Battle(LANDS[land].terrain, "bottom", pieces, 2 * round - (not attacking), stage)
    return view
