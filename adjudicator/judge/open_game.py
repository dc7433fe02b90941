"""One game, open for the length of one transaction: its rows, and its state of play."""

import hmac
from dataclasses import dataclass, field, replace
from typing import Any, Self

from sqlmodel import SQLModel

from adjudicator import log
from adjudicator.addresses import same_mailbox
from adjudicator.fog import Knowledge
from adjudicator.judge.context import Context as Context
from adjudicator.judge.saved_log import load_log, save_log
from adjudicator.play.game_log import GameLog
from adjudicator.play.state import State
from adjudicator.rules import Game, Refusal
from adjudicator.rules.dice import Throw
from adjudicator.store.games import GameRow, Member, log_texts, members_of, people_of
from adjudicator.store.member_values import Confirmation


@dataclass(frozen=True)
class PlainMail:
    """A mail that shows no position."""

    address: str
    subject: str
    text: str
    keyed_to: Member | None = None
    """The member for whom a reply to this mail gives orders."""
    confirms: Confirmation = field(default_factory=Confirmation)
    names_game: bool = True
    """Whether the subject names the game."""


@dataclass(frozen=True)
class Checkpoint:
    state: State
    members: tuple[Member, ...]
    plain_mail: tuple[PlainMail, ...]
    columns: tuple[tuple[SQLModel, dict[str, Any]], ...]


class _NoDice:
    """Refuses to roll: a game that was restored from a backup may have shown its seed since."""

    def roll(self, throw: Throw, dice: int) -> tuple[int, ...]:
        raise RuntimeError("A restored game needs a new seed first: change it within `closing.changing`")


class GameRows:
    """A game without its log, which is enough to list it."""

    def __init__(self, context: Context, row: GameRow) -> None:
        self.context, self.session, self.now, self.row = context, context.session, context.now, row
        self.members = tuple(members_of(self.session, row.id))
        # keeps them in the session, so `Member.person` needs no query
        self._people = people_of(self.session, row.id)

    @property
    def players(self) -> list[Member]:
        return [member for member in self.members if member.role == "player"]

    @property
    def gm(self) -> Member:
        return next(member for member in self.members if member.role == "gm")

    def player(self, seat: str) -> Member:
        for member in self.players:
            if member.seat == seat:
                return member
        raise Refusal(
            "", f"{seat} is not in this game. The seats are {', '.join(x.seat for x in self.players)}."
        )

    def holder_of(self, address: str | None) -> Member | None:
        """The player whom this address reaches."""
        return next((x for x in self.players if address and same_mailbox(x.address or "", address)), None)

    @property
    def gms_own_seat(self) -> str:
        """The seat that the GM holds, or has lent to the captain. `row.gm_seat` is also one given up."""
        seat = self.row.gm_seat
        return self.seat_of(self.gm.address) or (
            "" if seat and self.player(seat).attendance.gm_left else seat
        )

    def seat_of(self, address: str | None) -> str | None:
        return holder.seat if (holder := self.holder_of(address)) else None


class OpenGame(GameRows):
    """A game with its state of play. It holds only immutable values, so a checkpoint copies nothing."""

    def __init__(self, context: Context, row: GameRow, first_log: GameLog | None = None) -> None:
        super().__init__(context, row)
        self.plain_mail: tuple[PlainMail, ...] = ()
        self.arrived_at = self.now
        """When the mail that is being handled reached the mailbox. A time bank runs only until then."""
        ahead = {member.seat: member.ahead for member in self.players}
        game_log = first_log or load_log(self.session, row.id)
        self.state = State(game_log, now=self.now, ahead=ahead, **self._from_rows())

    @classmethod
    def of(cls, context: Context, member: Member) -> Self:
        return cls(context, context.session.get_one(GameRow, member.game_id))

    def reread_rows(self) -> None:
        """Brings the state up to date after a change of the seed or of who holds a seat."""
        self.state = replace(self.state, **self._from_rows())

    def _from_rows(self) -> dict[str, Any]:
        seed = bytes.fromhex(self.row.seeds[-1])
        return {
            "dice": _NoDice() if self.row.from_backup else self.context.dice(seed, self.row.epoch),
            "captains": frozenset(member.seat for member in self.players if not member.address),
            "absent": frozenset(x.seat for x in self.players if x.attendance.offered_at),
            "secrets": {
                x.seat: int.from_bytes(hmac.digest(seed, f"captain/{x.seat}".encode(), "sha256"))
                for x in self.players
            },
        }

    @property
    def position(self) -> Game:
        """The whole position, with every secret."""
        return self.state.game

    @property
    def people(self) -> list[Member]:
        """The players who are people and still in the game."""
        return [member for member in self.members if self.state.is_playing(member.seat)]

    @property
    def people_in_sight(self) -> list[Member]:
        """Like `people`, as far as the public knows. So it includes those who have resigned in secret."""
        seats = self.state.view().seats
        return [x for x in self.players if x.address and not (seats[x.seat].out or seats[x.seat].resigning)]

    def knowledge(self, seat: str) -> Knowledge | None:
        """What a seat can deduce about other legions, unless the game leaves that to the players."""
        witness = self.state.log.witness(seat)
        return witness.ledger.knowledge(witness.view) if self.row.options.deduction else None

    def entries(self, start: int = 0) -> list[log.Entry]:
        """The log from an entry on, with what is not saved yet."""
        recent = self.state.log.recent
        if start >= recent[0].number:
            return list(recent[start - recent[0].number :])
        earlier = log_texts(self.session, self.row.id, start)[: recent[0].number - max(start, 0)]
        return [*map(log.load, earlier), *recent]

    def checkpoint(self) -> Checkpoint:
        rows = (self.row, *self.members, *self._people)
        columns = tuple((row, {name: getattr(row, name) for name in type(row).model_fields}) for row in rows)
        return Checkpoint(self.state, self.members, self.plain_mail, columns)

    def go_back(self, to: Checkpoint) -> None:
        self.state, self.members, self.plain_mail = to.state, to.members, to.plain_mail
        for row, columns in to.columns:
            for name, value in columns.items():
                if getattr(row, name) is not value:
                    setattr(row, name, value)

    def save(self) -> None:
        for member in self.players:
            member.ahead = self.state.ahead[member.seat]
        if newcomers := [member for member in self.members if member.id is None]:
            self.session.add_all(newcomers)
            self.session.flush()  # their keys need their ids
        log = save_log(self.session, self.row.id, self.state.log)
        self.state = replace(self.state, log=log, untold=frozenset(), notices=(), repeats=())
