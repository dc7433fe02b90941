"""Forming and watching games by mail. An address is in nothing until it has confirmed."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from sqlmodel import col, select

from adjudicator.addresses import same_mailbox
from adjudicator.errors import OperatorError
from adjudicator.judge.across_games import answers
from adjudicator.judge.across_games.overview import vacant_seats
from adjudicator.judge.commands import confirming
from adjudicator.judge.lobby import applications, forming, new_game, requests
from adjudicator.judge.members import identity, names, people
from adjudicator.judge.open_game import Context, GameRows, OpenGame
from adjudicator.orders import Order, Parsed, anytime
from adjudicator.orders import lobby as o
from adjudicator.orders.help import help_text
from adjudicator.reports.news.offer import NOT_YET, UNPLACED, shortened
from adjudicator.rules import Refusal
from adjudicator.store.game_values import Application
from adjudicator.store.games import GameRow, Key, game_named

USUAL_SEATS = 4
_MOST_LISTED = 50
_MOST_ORDERS = 10
_MOST_ECHOED = 12
_PLAIN_WORD = re.compile(r"[a-z']{1,15}|[0-9]{1,2}", re.IGNORECASE)
_WELCOME = "This is a judge for playing Titan by mail. Here is how its games stand."
_HOW_TO_START = (
    "To take a seat, reply `join` and the game's name. To open a game, reply with its name and terms, as in "
    "`create jade for 3 players deadline 2 days`. `help` lists all that you can ask."
)

_Commitment = o.Create | o.Join | o.Leave | o.Watch | o.Fill | o.Cancel | anytime.SetName
_ForOneGame = o.Join | o.Leave | o.Watch | o.Fill | o.Cancel


def _to_confirm(order: Order) -> str:
    return f"To `{order}`, reply to this mail with the word confirm. If you did not ask, do nothing."


class Visit:
    """One mail to the lobby, and what came of it."""

    def __init__(self, context: Context, address: str) -> None:
        self.context, self.session, self.address = context, context.session, address
        self.said: list[str] = []
        self.to_confirm: list[Order] = []
        self.changed: list[OpenGame] = []

    def run(self, parsed: Parsed, key: Key | None) -> None:
        if not forming.is_member(self.context, self.address):
            self.said.append("Nothing was done. This lobby is for the club's members: ask its operator.")
            return
        awaited = confirming.awaited(key, self.context.now)
        request = requests.read(self.session, parsed, self.address, awaited)
        typed, was_asked = request.orders, bool(key and key.confirms.orders)
        if was_asked and parsed.answer and not (parsed.answer.yes or typed):
            self.said.append("Nothing was done.")
            return
        is_eager = request.is_eager and any(isinstance(x, o.Join | o.Create) for x in awaited)
        if was_asked and (parsed.answer.yes if parsed.answer else is_eager):
            typed.insert(0, anytime.Confirm())
        if request.changes_terms:
            typed = [x for x in typed if not isinstance(x, anytime.Confirm)]
        causes = [x.cause for x in parsed.mistakes if x.text in request.unplaced and not x.meant]
        if (causes := request.faults or causes) or not 1 <= len(typed) <= _MOST_ORDERS:
            self._explain(request, causes, key)
            return
        orders = confirming.expand(typed, awaited)
        # "Yes, I would like to join coral" only repeats what it confirms.
        only_repeats = anytime.Confirm() in typed and set(orders) <= set(awaited) and not request.unplaced
        is_plain = not parsed.doubts or (only_repeats and not any("?" in x.text for x in parsed.doubts))
        confirmed = awaited if is_plain else ()
        if key and confirmed and key.confirms.shown not in ("", self.basis(confirmed)):
            confirmed = ()
            self.said.append("That game has changed since you were asked, so nothing was done.")
            rows = (game_named(self.session, x.name) for x in awaited if isinstance(x, _ForOneGame))
            self.said += [self._listed(row) for row in rows if row]
        is_offer = not is_plain and any(isinstance(order, _Commitment) for order in orders)
        if is_offer:
            self.said.append(f"Did you mean this? {NOT_YET}")
        self._list_unplaced(request.unplaced if key or is_offer else [], key)
        # Whoever creates a game means that one, never a stranger's of the same name.
        creating = {order.name for order in orders if isinstance(order, o.Create)}
        for order in sorted(orders, key=lambda x: not isinstance(x, anytime.SetName)):
            try:
                if isinstance(order, o.Join | o.Watch) and order.name in creating:
                    self.said.append(
                        f"`{order}` was left out: `create` gives you a seat in the game that it makes."
                    )
                else:
                    self.said.append(self._answer(order, order in confirmed))
            except (Refusal, OperatorError) as refusal:
                self.said.append(f"`{order}` was refused. {refusal}")
        self._tell_about(request)

    def basis(self, orders: Iterable[Order]) -> str:
        """A digest of the games that the orders are about. A cancelled game's name can be used again."""
        facts: list[object] = []
        for order in orders:
            if isinstance(order, _ForOneGame) and (row := game_named(self.session, order.name)):
                facts.append((row.id, row.variant, row.seats))
                if row.status == "forming" and not isinstance(order, o.Leave | o.Watch):
                    facts.append((row.created_at, row.options))
                if row.status == "forming" and isinstance(order, o.Fill | o.Cancel):
                    facts.append(forming.free_seats(self.context, row))
        return hashlib.sha256(repr(facts).encode()).hexdigest() if facts else ""

    def _explain(self, request: requests.Request, causes: list[str], key: Key | None) -> None:
        """Answers a mail that has nothing to run or to offer."""
        if len(request.orders) > _MOST_ORDERS:
            self.said.append(f"Nothing was done. A mail to the lobby holds up to {_MOST_ORDERS} orders.")
            return
        if causes:
            self.said.append(" ".join(["Nothing was done.", *causes[: _MOST_ORDERS if key else 1]]))
        elif not request.games:
            self.said.append("Nothing was done." if key else _WELCOME)
        self._list_unplaced(request.unplaced if key else [], key)
        self._tell_about(request)
        if not request.games:
            self.said += [self._games(), _HOW_TO_START]
        # An order still waits if the reply only asked a question.
        self.to_confirm += confirming.awaited(key, self.context.now) if request.unplaced else ()
        self.said += map(_to_confirm, self.to_confirm)

    def _list_unplaced(self, runs: list[str], key: Key | None) -> None:
        """Without a key they may be a stranger's words to a third party, so only a few plain ones return."""
        words = [word.strip('.,;:!?"()') for word in " / ".join(runs).split()]
        plain = [x if x == "/" or _PLAIN_WORD.fullmatch(x) else "..." for x in words[:_MOST_ECHOED]]
        rest = [f"(and {len(words) - _MOST_ECHOED} more)"] * (len(words) > _MOST_ECHOED)
        if runs:
            shown = shortened(runs[: 4 * _MOST_ORDERS]) if key else " ".join([*plain, *rest])
            self.said.append(f"{UNPLACED}: {shown}")

    def _tell_about(self, request: requests.Request) -> None:
        for row in request.games[:_MOST_ORDERS]:
            self.said.append(self._listed(row))
            if row.status != "forming":
                self.said.append(f"`watch {row.name}` gets you its public story.")
                continue
            players = new_game.players_of(self.session, row)
            is_in = any(same_mailbox(x.address or "", self.address) for x in players)
            own = "You have a seat, and need do nothing until then." if is_in else "You have no seat in it."
            self.said.append(
                f"It starts when its last seat is taken, and each player then gets a mail. {own}"
            )
        if request.speaks_of_inviting:
            name = request.games[0].name if request.games else "NAME"
            self.said.append(
                "The judge invites only the addresses that are given with `create`. Tell anybody else to "
                f"send `join {name}` to {self.context.config.address}."
            )

    def _answer(self, order: Order, confirmed: bool) -> str:
        if isinstance(order, _Commitment):
            changed = list(self.changed)
            with self.session.begin_nested() as attempt:
                said = self.commit(order, confirmed)
                if confirmed:
                    return said
                attempt.rollback()
            self.changed = changed
            self.to_confirm.append(order)
            return _to_confirm(order)
        if isinstance(order, o.Games):
            return self._games()
        if isinstance(order, o.Standings):
            return answers.standings(self.context, order.event)
        if isinstance(order, o.Ratings):
            return answers.rating_list(self.context, self.address)
        if isinstance(order, anytime.Confirm):
            raise confirming.nothing_to_confirm()
        if isinstance(order, anytime.Standby):
            return f"`{order}` was left out. It is for people whom the club knows, in a mail of its own."
        if isinstance(order, o.Unwatch):
            return "To stop watching a game, reply to one of its digests with `unwatch`."
        return help_text(order.topic if isinstance(order, anytime.Help) else None, "lobby")

    def _games(self) -> str:
        current = select(GameRow).where(col(GameRow.status).in_(["forming", "running"]))
        rows = self.session.exec(current.order_by(col(GameRow.status), col(GameRow.id))).all()
        listed = sorted((self._listed(row) for row in rows), key=lambda line: line.endswith("in play"))
        own = answers.own_games(self.context, self.address)
        everybodys = "\n".join(listed[:_MOST_LISTED]) or "There are no games. `create NAME` starts one."
        return "\n".join([everybodys, "", "Yours:", *own]) if own else everybodys

    def _listed(self, row: GameRow) -> str:
        if row.status == "forming":
            kept = f", {len(row.invited)} kept for invited players" if row.invited else ""
            state = f"{row.seats - forming.free_seats(self.context, row)} of {row.seats} seats taken{kept}"
            state += f" (`join {row.name}`)" * (forming.free_seats(self.context, row) > len(row.invited))
        else:
            vacant = vacant_seats(GameRows(self.context, row))
            state = ", ".join(["in play", *(f"{x} is vacant (`join {row.name} as {x}`)" for x in vacant)])
        return f"{row.name}: {forming.describe(row)}; {state}"

    def commit(self, order: _Commitment, confirmed: bool) -> str:
        """Carries out an order. If it is not confirmed, this is only a trial, which the caller rolls back."""
        match order:
            case anytime.SetName():
                return self._set_name(order.name)
            case o.Create():
                return self._create(order)
            case o.Join() if (row := game_named(self.session, order.name)) and row.status != "forming":
                return self._apply(row, order.seat, confirmed)
            case o.Join():
                return self._join(forming.named(self.context, order.name), confirmed)
            case o.Leave():
                forming.leave(self.context, forming.named(self.context, order.name), self.address)
                return f"You have left {order.name}."
            case o.Watch():
                return self._watch(order.name, confirmed)
            case o.Fill() | o.Cancel():
                return self._for_operator(order)
        assert_never(order)

    def _set_name(self, wanted: str) -> str:
        name = wanted and names.checked(wanted, self.context.config.name)
        if note := people.rename(self.session, people.at(self.session, self.address), name):
            return f"You asked for {name}, but {note}."
        return f"You are {name} in all your games." if name else "You go by no name now."

    def _own_name(self) -> str:
        return people.at(self.session, self.address).name

    def _create(self, order: o.Create) -> str:
        variant = "twins" if order.twins else "standard"
        seats = order.players or (
            len(order.invited) + 1 if order.invited and not order.twins else USUAL_SEATS
        )
        options = replace(self.context.usual_options, house=order.house, reliability=order.reliability or 0)
        options = options if order.deadline is None else options.with_deadline(order.deadline)
        options = options.with_bank(order.bank, order.increment, order.cap) if order.bank else options
        options = (
            options if order.skip_weekends is None else replace(options, skip_weekends=order.skip_weekends)
        )
        row = new_game.form(self.context, order.name, variant, seats, None, options)
        forming.join(self.context, row, self.address)
        if any(same_mailbox(address, self.address) for address in order.invited):
            raise Refusal("", "You need no invitation to your own game.")
        forming.invite(self.context, row, order.invited, self._own_name())
        return self._seated(row)

    def _join(self, row: GameRow, confirmed: bool) -> str:
        if confirmed:
            forming.join(self.context, row, self.address)
        else:
            forming.check_reliability(self.context, row, self.address)
        if forming.free_seats(self.context, row):
            return self._seated(row)
        self.changed.append(new_game.start(self.context, row))
        return f"You have the last seat in {row.name}. Its first report is on its way."

    def _seated(self, row: GameRow) -> str:
        free = forming.free_seats(self.context, row)
        invited = f" Invitations that wait: {len(row.invited)}." if row.invited else ""
        left = f"Seats left for `join {row.name}`: {free}."
        return f"You have a seat in {row.name} ({forming.describe(row)}). {left}{invited}"

    def _apply(self, row: GameRow, wanted: str | None, confirmed: bool) -> str:
        seat = applications.seat_for(GameRows(self.context, row), wanted)
        if confirmed:
            applications.lodge(self._open(row), Application(seat, self.address, self._own_name()))
        return f"The GM has been asked to give you {seat} in {row.name}. You will hear either way."

    def _watch(self, name: str, confirmed: bool) -> str:
        if not (row := game_named(self.session, name)):
            raise Refusal("", "There is no such game. `games` lists them.")
        if row.status != "running":
            raise Refusal("", "That game is not in play.")
        if confirmed:
            identity.add_observer(self._open(row), self.address)
        return f"You are watching {row.name}, and will get its public story at most once a day."

    def _for_operator(self, order: o.Fill | o.Cancel) -> str:
        if not same_mailbox(self.address, self.context.config.operator or ""):
            raise Refusal("", "Only the operator can do that.")
        row = forming.named(self.context, order.name)
        if isinstance(order, o.Cancel):
            forming.cancel(self.context, row)
            return f"{order.name} is cancelled, and its players have been told."
        self.changed.append(forming.fill(self.context, row))
        return f"{order.name} has begun, with captains in its free seats."

    def _open(self, row: GameRow) -> OpenGame:
        if not any(game.row is row for game in self.changed):
            self.changed.append(OpenGame(self.context, row))
        return next(game for game in self.changed if game.row is row)
