"""Positions for tests of a mail's maps."""

from unittest.mock import patch

from adjudicator.drawing import raster
from adjudicator.fog import NumberedEvent, View
from adjudicator.rules.events import Moved
from adjudicator.rules.markers import COLOURS, MARKERS
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle, Engagement, Legion, Question, Seat
from adjudicator.rules.ruleset import STANDARD

PIECES = (
    Piece("attacker", "Titan", 8, "D4", hits=3),
    Piece("attacker", "Ogre", 6),
    Piece("defender", "Centaur", 3, "D5", hits=3),
)


def position(*legions, roll=0):
    """Red's view; with a roll, Red is asked to move."""
    return View(
        seat="Red",
        seats={name: Seat(name, 100 * n, ()) for n, name in enumerate(COLOURS, 1)},
        legions={legion.marker: legion for legion in legions},
        contents={x.marker: ("Titan", *["Ogre"] * (x.height - 1)) for x in legions if x.seat == "Red"},
        turn=5,
        mover="Red",
        roll=roll,
        question=Question("Red", "move") if roll else None,
    )


def engagement(terrain, entry="bottom", pieces=None):
    land = next(number for number in STANDARD.lands if STANDARD.lands[number].terrain == terrain)
    view = position(Legion("Rd01", "Red", land, 2, side=entry), Legion("Bu01", "Blue", land, 3))
    seats, legions = {"attacker": "Red", "defender": "Blue"}, {"attacker": "Rd01", "defender": "Bu01"}
    view.engagement = Engagement(land, entry, seats, legions)
    view.battle = Battle(terrain, entry, pieces, half=4) if pieces else None
    return view


def crowd():
    """Every marker on the board, each having just moved, and teleports on offer."""
    markers = [(marker, seat) for seat in COLOURS for marker in MARKERS[seat]]
    lands = sorted(STANDARD.lands, key=lambda number: (number != 400, number * 37 % 101))
    legions = [Legion(m, seat, lands[n % 60], 2 + n % 6) for n, (m, seat) in enumerate(markers)]
    news = [
        NumberedEvent(n, Moved(x.seat, x.marker, next(iter(STANDARD.lands[x.land].sides)), x.land))
        for n, x in enumerate(legions)
    ]
    return position(*legions, roll=6), news


def parts_of(draw, *arguments):
    """The ground of a map, the parts on it, and the parts below it."""
    with patch.object(raster, "png") as png:
        draw(*arguments)
    ground, parts, panels = png.call_args.args
    return ground, list(parts), [part for panel in panels for part in panel.parts]
