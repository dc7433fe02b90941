"""What waits for a GM in each game, with the commands that settle it. It is what the GM's mail tells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, func, select

from adjudicator.judge.across_games.overview import Overview, overview
from adjudicator.judge.commands import appeals
from adjudicator.judge.open_game import Context, GameRows, OpenGame
from adjudicator.reports.wording import with_name
from adjudicator.store.games import GameRow, Member
from adjudicator.store.people import Person

_RECENTLY_ENDED = 10
_MORE_DAYS = 2
_ABOUT_A_SEAT = {
    "silent": "does not answer",
    "bounced": "gets no mail: it has bounced",
    "offered": "is silent, so the captain holds the seat, and it is offered to the standby list",
    "vacant": "has left, and the seat is vacant",
}


@dataclass(frozen=True)
class Matter:
    title: str
    commands: dict[str, str]
    """Each with the words for its button."""
    quote: str = ""
    """A player's own words."""
    detail: str = ""
    seat: str = ""
    may_replace: bool = False
    occasion: str = ""
    """Tells it from an earlier or later matter with the same title."""

    @property
    def needs_reason(self) -> str:
        """Words for the reason's label, which name the buttons that need one."""
        rulings = ("allow", "extend", "replace", "resume", "end", "set")
        buttons = [words for command, words in self.commands.items() if command.split()[0] in rulings]
        return f"required for {' and '.join(f'“{x}”' for x in buttons)}" if buttons else "optional"

    @property
    def key(self) -> str:
        return " ".join(f"{self.title} {self.occasion}".split())


@dataclass(frozen=True)
class GmGame:
    seen: Overview
    own_seat: str
    has_board: bool
    matters: tuple[Matter, ...]


def of(context: Context, person: Person) -> list[GmGame]:
    """The games in play, by name. Then those that have an open appeal or have just ended."""
    own = select(GameRow).join(Member).where(Member.person_id == person.id, Member.role == "gm")
    ended, find = own.where(GameRow.status == "ended"), context.session.exec
    appealed = find(ended.where(func.json_array_length(GameRow.appeals) > 0))
    rows = [
        *find(own.where(GameRow.status == "running").order_by(GameRow.name)),
        *(row for row in appealed if any(appeal.open for appeal in row.appeals)),
        *find(ended.order_by(col(GameRow.ended_at).desc()).limit(_RECENTLY_ENDED)),
    ]
    return [_game(GameRows(context, row)) for row in {row.id: row for row in rows}.values()]


def of_other_gms(context: Context, operator: Person) -> list[Overview]:
    """For the operator: the games that need another GM, as in `game list`. None is one of the operator's."""
    own = select(Member.game_id).where(Member.person_id == operator.id, Member.role != "observer")
    others = select(GameRow).where(GameRow.status == "running", col(GameRow.id).not_in(own))
    seen = (
        overview(GameRows(context, row)) for row in context.session.exec(others.order_by(GameRow.name)).all()
    )
    return [game for game in seen if game.needs_attention]


def still_waits(game: GameRows, key: str) -> bool:
    return any(matter.key == key for matter in _game(game).matters)


def _game(game: GameRows) -> GmGame:
    seen, has_board = overview(game), game.gm.settings.board
    matters = (*_appeals(game, seen), *_applications(game), *_seats(seen, game.now), *_whole_game(seen))
    return GmGame(seen, game.gms_own_seat, has_board, matters if has_board else ())


def _appeals(rows: GameRows, seen: Overview) -> Iterator[Matter]:
    if not seen.appeals:
        return
    game = OpenGame(rows.context, rows.row)
    for appeal in (x for x in game.row.appeals if x.open):
        number, seat, evidence = appeal.number, appeal.seat, appeals.shown_evidence(game, appeal)
        commands = {f"uphold {number}": "Uphold", f"deny {number}": "Deny"}
        suggested = {
            rf"allow {seat} \d+": "Allow the refused order",
            rf"mail {seat} \d+": "Read its mail",
            rf"peek appeal {number}": "See any refused order",
        }
        for command, label in suggested.items():
            if found := re.search(rf"^`({command})\b.*\n?", evidence, re.MULTILINE):
                commands[found[1]] = label
                evidence = evidence.replace(found[0], "")
        head, _, words = appeal.text.partition(": ")
        title = head.replace(seat, with_name(seat, seen.names), 1)
        yield Matter(title, commands, words, evidence.strip(), seat)


def _applications(game: GameRows) -> Iterator[Matter]:
    for number, x in enumerate(game.row.applications, 1):
        if x.open:
            who = (not game.row.options.anonymous and x.name) or "Somebody"
            commands = {f"approve {number}": "Approve", f"decline {number}": "Decline", "players": "See who"}
            yield Matter(f"{who} asks for {x.seat}", commands, seat=x.seat, occasion=str(number))


def _seats(seen: Overview, now: datetime) -> Iterator[Matter]:
    """In an engagement both sides count as late, since it is a secret which of them has been asked."""
    late = seen.flags.get("late", [])
    # An extension counts from the deadline, which may be long past.
    more_time = {f"extend {_MORE_DAYS + (now - (seen.deadline or now)).days} days": "Give more time"}
    decision = f"{seen.since} {seen.deadline}" if late else ""
    if late[1:]:
        commands = more_time | {f"resend {x}": f"Resend to {x}" for x in late}
        yield Matter(f"{seen.awaited_in_words()} is late", commands, occasion=decision)
    troubles = {x: "is late" for x in late if not late[1:]}
    troubles |= {x: words for flag, words in _ABOUT_A_SEAT.items() for x in seen.flags.get(flag, ())}
    for seat, words in troubles.items():
        if seat == "GM":
            yield Matter("The judge's mail to you has bounced", {"new key": "Try a new mail"})
            continue
        commands = dict(more_time) if late == [seat] else {}
        commands |= {
            f"resend {seat}": "Resend its report",
            f"replace {seat} with captain": "Give to the captain",
        }
        missed = f"Deadlines missed in a row: {seen.misses[seat]}." if seat in seen.misses else ""
        title, occasion = f"{with_name(seat, seen.names)} {words}", decision if seat in late else ""
        yield Matter(title, commands, "", missed, seat, may_replace=True, occasion=occasion)


def _whole_game(seen: Overview) -> Iterator[Matter]:
    if "frozen" in seen.flags:
        yield Matter("The game is frozen", {"resume": "Resume"})
    if "overdue" in seen.flags:
        yield Matter("Its last day is long past", {"end game": "End it", "set last day off": "Play on"})
    if "stalled" in seen.flags and not seen.flags.keys() & {"late", "silent"}:
        commands = {f"resend {x}": f"Resend to {x}" for x in seen.awaited} | {"end game": "End it"}
        yield Matter("Nobody has moved for a long time", commands)
