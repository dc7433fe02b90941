"""A new event: its settings as a mail gives them, and the checks that every event has to pass."""

import re
import secrets
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from datetime import timedelta
from typing import Any

from adjudicator.durations import parse_duration_or_off
from adjudicator.errors import OperatorError
from adjudicator.judge.events import letters, views, wording
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.lobby import new_game
from adjudicator.judge.open_game import Context
from adjudicator.judge.results import events as labels
from adjudicator.keys import mask_keys
from adjudicator.orders import anytime, gm
from adjudicator.orders.reading.parser import parse
from adjudicator.reports.wording import series
from adjudicator.rules import house
from adjudicator.store.events import EventPlan, EventRow, event_named
from adjudicator.store.game_values import GameOptions

_LIMITS = {
    "table": (2, 6),
    "rounds": (1, 20),
    "advance": (0, 36),
    "round_days": (0, 3660),
    "reach": (1, 1000),
}
_ONLY_FOR = {"table": "heats", "rounds": "heats", "advance": "heats", "reach": "ladder"}
_SWITCHES: dict[str, dict[str, Any]] = {
    **{name: {"format": name} for name in ("heats", "knockout", "ladder")},
    **{name: {"variant": name} for name in ("standard", "twins")},
    "by invitation": {"by_invitation": True},
    "no final": {"advance": 0},
    "no deadline": {"allowed": timedelta()},
    "skip weekends": {"skip_weekends": True},
    "count weekends": {"skip_weekends": False},
    "standbys": {"standbys": True},
    "no standbys": {"standbys": False},
    "no hints": {"hints": False},
    "no deduction": {"deduction": False},
}
_LONGEST_PAUSE = timedelta(days=366)


def create(context: Context, name: str, settings: dict[str, Any]) -> str:
    """`settings` holds `organiser`, and fields of `EventPlan` and `GameOptions`. None is the default."""
    given = {key: value for key, value in settings.items() if value is not None}
    organiser = new_game.person(context, given.pop("organiser"))[0] if "organiser" in given else None
    plan = _plan({x.name: given.pop(x.name) for x in fields(EventPlan) if x.name in given})
    seats = 4 if plan.variant == "twins" else plan.table
    usual = context.usual_options
    if "allowed" in given and "bank" not in given:
        usual = usual.with_deadline(given["allowed"])
    options = new_game.checked(replace(usual, **given), seats)
    if len(options.note) > new_game.LONGEST_NOTE - 200:  # the event puts a line above it
        raise OperatorError(f"An event's note has {new_game.LONGEST_NOTE - 200} characters at most.")
    name = _free_name(context, name)
    row = EventRow(name=name, organiser=organiser, seed=secrets.token_hex(16), plan=plan, options=options)
    context.session.add(row)
    context.session.flush()
    event = OpenEvent(context, row)
    about = wording.headline(views.view(event))
    if organiser:
        letters.tell_organiser(event, "You are its organiser", about, "Reply `help event` for your commands.")
    return about


def _free_name(context: Context, name: str) -> str:
    if not name.strip() or re.search('[:#"]', name):
        raise OperatorError("An event needs a name, without a colon, a # or a quotation mark.")
    name = labels.spelling(context.session, GameOptions(event=name))
    if event_named(context.session, name) or labels.has_games(context.session, name):
        raise OperatorError(f"There is already an event named {name}.")
    return name


def _plan(given: dict[str, Any]) -> EventPlan:
    plan = EventPlan(**given)
    for name, value in given.items():
        if _ONLY_FOR.get(name, plan.format) != plan.format and (name, value) != ("table", 2):
            raise OperatorError(f'"{name}" is a setting for the format {_ONLY_FOR[name]}.')
        if name in _LIMITS and not _LIMITS[name][0] <= value <= _LIMITS[name][1]:
            raise OperatorError('"{}" goes from {} to {}.'.format(name.replace("_", "-"), *_LIMITS[name]))
    if plan.variant == "twins" and given.get("table", 2) not in (2, 4):
        raise OperatorError("A table of Titan Twins has two pairs.")
    table = plan.table if plan.format == "heats" and plan.variant != "twins" else 2
    plan = replace(plan, table=table, advance=given.get("advance", table))
    if plan.advance == 1 or plan.advance > table * table:
        raise OperatorError(f"From 2 to {table * table} can advance at tables of {table}, or 0 for no final.")
    if plan.pause > _LONGEST_PAUSE:
        raise OperatorError("The pause between rounds can be a year at most.")
    return plan


def read_settings(phrases: Sequence[str]) -> dict[str, Any]:
    """Phrases such as "table 4", named as the command line's options are, or as the judge describes them."""
    found: dict[str, Any] = {"house": ()}
    unknown = []
    for phrase in (part.strip() for x in phrases for part in _parts(x) if part.strip()):
        settings = [_setting(x) for x in _as_options(phrase.removeprefix("--"))]
        if not all(settings):
            unknown.append(f'"{mask_keys(phrase)[:60]}"')
        for setting in settings:
            found |= setting | {"house": found["house"] + setting.get("house", ())}
    if unknown:
        example = "heats, table 4, rounds 2, round days 90, deadline 2 days, house no-draw"
        what = "are not known as settings" if unknown[1:] else "is not known as a setting"
        raise OperatorError(f"{series(unknown[:10])} {what}. Put commas between them, as in `{example}`.")
    return found


def _parts(phrase: str) -> list[str]:
    is_note = phrase.lower().removeprefix("--").startswith("note ")
    return [phrase] if is_note else re.split(r";|(?<=\D): ", phrase)


_IN_WORDS = {
    r"titan": "standard",
    r"titan twins": "twins",
    r"an? (knockout|ladder)": r"\1",
    r"(\d+) (?:heat|round)s?": r"rounds \1",
    r"(?:at )?tables? of (\d+)": r"table \1",
    r"(\d+) (?:heat|round)s? at tables of (\d+)": r"rounds \1,table \2",
    r"(?:then )?(?:a final|semifinals) for the best (\d+)": r"advance \1",
    r"(?:with )?challenges up to (\d+) rungs?": r"reach \1",
    r"(\d+) days? for each (?:game|round)": r"round days \1",
    r"at most (\d+) turns?": r"turn limit \1",
    r"no deadlines": "no deadline",
    r"without weekends": "skip weekends",
    r"(?:a )?time bank of (.+)": r"bank \1",
    r"plus (.+) a decision": r"increment \1",
    r"up to (.+)": r"bank cap \1",
    r"(.+) (?:a|for each) decision": r"deadline \1",
}
"""The words in which the judge describes an event, and the settings that they stand for."""
_NUMBERS = {word: str(n) for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}


def _as_options(phrase: str) -> list[str]:
    words = " ".join(_NUMBERS.get(word, word) for word in phrase.lower().split())
    for pattern, settings in _IN_WORDS.items():
        if not words.startswith("note ") and (found := re.fullmatch(pattern, words)):
            return found.expand(settings).split(",")
    return [phrase]


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,6}", text) else None


_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(_LIMITS, _number),
    "turn_limit": lambda text: _number(text) or None,
    **dict.fromkeys(("pause", "bank_cap", "bank", "increment"), parse_duration_or_off),
    "organiser": str,
    "note": lambda text: text.strip('"'),
    "house": lambda text: (text,),
}


def _setting(phrase: str) -> dict[str, Any]:
    words = phrase.lower().replace("-", " ").removeprefix("format ").removeprefix("variant ")
    if words in _SWITCHES:
        return _SWITCHES[words]
    if rule := house.named(phrase):
        return {"house": (rule,)}
    for name, read in _READERS.items():
        if (
            words.startswith(name.replace("_", " ") + " ")
            and (value := read(phrase[len(name) :].strip())) is not None
        ):
            return {name: value}
    # The rest are read as a GM would set them in a game.
    parsed = parse([f"set {phrase}"], role="gm")
    match [line.order for line in parsed.orders] if not parsed.doubts else []:
        case [gm.SetClock(setting=setting, value=value)] if setting != "last day":
            is_switch = setting in ("skip weekends", "standbys")
            return {gm.CLOCK_SETTINGS[setting]: bool(value) if is_switch else value}
        case [gm.SetBank(bank=bank, increment=increment, cap=cap)]:
            return {"bank": bank, "increment": increment, "bank_cap": cap}
        case [anytime.SetTimezone(zone=zone)]:
            return {"timezone": zone}
    return {}
