"""The maps' colours. Ground is pale and legions are strong; no colour says what a label does not."""

INK = "#000000"
PAPER = "#ffffff"
SLAIN = "#ff9de1"
DESTINATION = "#3dfcff"

TERRAIN = {
    "Brush": "#d3e6a3",
    "Desert": "#fbd59a",
    "Hills": "#dcc3a3",
    "Jungle": "#9fd3a8",
    "Marsh": "#e9c4c0",
    "Mountains": "#f2ab94",
    "Plains": "#f9f2b4",
    "Swamp": "#aecbee",
    "Tower": "#d4d4dc",
    "Tundra": "#d8f1f7",
    "Woods": "#b9dfd0",
}

LEVEL = ("#f7f4e6", "#e0cfa8", "#c2a373")
"""Plain ground, by its level."""
GROUND = {
    "bog": "#a3b3c7",
    "bramble": "#bcdc8c",
    "drift": "#c3e6fa",
    "sand": "#fbd07c",
    "tree": "#5fae78",
    "volcano": "#f58a62",
}

SEAT = {
    "Red": "#c8161d",
    "Blue": "#1550d0",
    "Green": "#0b6b35",
    "Gold": "#ffc400",
    "Black": "#1c1c1c",
    "Brown": "#70401c",
}
SEAT_DARK = SEAT | {"Gold": "#7d5f00"}
"""An attacker's characters."""
SEAT_PALE = {
    "Red": "#ffd9d6",
    "Blue": "#d6e4ff",
    "Green": "#d3f5d9",
    "Gold": "#ffec99",
    "Black": "#ececec",
    "Brown": "#f0dcc8",
}
"""A defender's characters."""


def of_terrain(terrain: str) -> str:
    """A terrain that the standard board lacks is left uncoloured."""
    return TERRAIN.get(terrain, PAPER)


def hex_colour(ground: str, level: int) -> str:
    return LEVEL[level] if ground == "plain" else GROUND[ground]


def channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def ink_on(colour: str) -> str:
    """Black or white, whichever is easier to read on a colour."""
    red, green, blue = channels(colour)
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 128 else PAPER
