"""Reads the drawing's files in templates/board/, and fills the slots of its shapes as shapes.js does."""

import re
from collections.abc import Mapping
from functools import cache
from html import escape
from importlib.resources import files
from typing import NamedTuple
from xml.etree import ElementTree

from adjudicator.rules.ruleset import RuleSet

Slots = Mapping[str, str | float]
_SLOT = re.compile(r"\{(\w+)\}")


class Node(NamedTuple):
    """An SVG element. A browser gets these as JSON, since the board page may not parse markup."""

    tag: str
    attributes: dict[str, str]
    text: str
    children: list["Node"]


class Part(NamedTuple):
    """A shape with its slots filled, at a point."""

    shape: str
    at: tuple[float, float]
    slots: Slots


def _source(name: str) -> str:
    return files("adjudicator.templates").joinpath(f"board/{name}").read_text("utf-8")


def _by_id(*names: str) -> dict[str, Node]:
    def node(x: ElementTree.Element) -> Node:
        return Node(x.tag.partition("}")[2], x.attrib, (x.text or "").strip(), [node(child) for child in x])

    return {x.attrib["id"]: node(x) for name in names for x in ElementTree.fromstring(_source(name))}


@cache
def sprites() -> dict[str, Node]:
    return _by_id("characters.svg", "terrain.svg")


@cache
def shapes() -> dict[str, Node]:
    return _by_id("shapes.svg")


@cache
def palette() -> dict[str, str]:
    """The colours of the light theme."""
    return dict(re.findall(r"--([\w-]+): (#\w+)", _source("palette.css").partition("@media")[0]))


def sprite(kind: str, name: str) -> str:
    """The id of a picture, or nothing if there is none."""
    wanted = f"{kind}-{name.lower()}"
    return wanted if wanted in sprites() else ""


def colour(name: str, otherwise: str) -> str:
    return f"var(--{name.lower() if name.lower() in palette() else otherwise})"


def seat_colours(seat: str) -> dict[str, str]:
    name = seat.lower()
    return {"fill": f"var(--{name})"} | {x: f"var(--{name}-{x})" for x in ("ink", "pale", "deep")}


def likeness(rules: RuleSet, name: str) -> dict[str, str]:
    """The slots that show a character: its picture, or else its initials."""
    if picture := sprite("character", name):
        return {"picture": picture}
    words = name.split()
    initials = "".join(word[0] for word in words[:3]) if words[1:] else name[:3]
    return {"initials": rules.characters[name].short or initials}


def markup(node: Node, slots: Slots) -> str:
    def filled(text: str) -> str:
        return escape(_SLOT.sub(lambda slot: str(slots.get(slot[1], "")), text))

    attributes = dict(node.attributes)
    needs = attributes.pop("data-if", "").split()
    if any(bool(slots.get(need.lstrip("!"))) == need.startswith("!") for need in needs):
        return ""
    if included := attributes.pop("data-shape", ""):
        inside = shape_markup(included, slots)
    else:
        inside = filled(node.text) + "".join(markup(child, slots) for child in node.children)
    listed = "".join(f' {name}="{filled(value)}"' for name, value in attributes.items())
    return f"<{node.tag}{listed}>{inside}</{node.tag}>"


def shape_markup(shape: str, slots: Slots) -> str:
    return "".join(markup(child, slots) for child in shapes()[shape].children)
