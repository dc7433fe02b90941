"""Runs one mail or command line of the GM's, and notes which secrets it shows the GM."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from adjudicator.archive.redacting import ANNOUNCEMENT
from adjudicator.judge import closing
from adjudicator.judge.across_games import all_games, overview
from adjudicator.judge.announcing import NO_SECRET_PEEKS, announce, gm_title, operator_is_unknown
from adjudicator.judge.commands import anytime, confirming, corrections, own_time, queries, rulings
from adjudicator.judge.commands.player import PlayerOrders
from adjudicator.judge.commands.runner import GameRunner
from adjudicator.judge.members import delivery, identity, submissions
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import OpenGame
from adjudicator.orders import Order, gm
from adjudicator.orders import anytime as o
from adjudicator.orders.anytime import Query
from adjudicator.orders.parsed import Playing
from adjudicator.play.receipt import DONE, Outcome, Run, is_preview, run_orders
from adjudicator.reports.model import Answer
from adjudicator.rules import Refusal
from adjudicator.rules.events import Rolled, Struck
from adjudicator.store.games import Member

MAX_REWINDS = 3
"""In one mail, since each rewind reads the whole log."""
MAX_REASON = 2000

_NEEDS_A_REASON = rulings.Ruled | gm.Allow
_ANSWERS = gm.Uphold | gm.Deny | gm.Approve
"""These commands answer a request, so they need no reason."""


class GmCommands(GameRunner):
    """Without a submission, the commands come from the operator's command line, and count as confirmed."""

    def __init__(self, game: OpenGame, submission: Submission | None) -> None:
        super().__init__(game)
        self._submission, self._author = submission, gm_title(game, by_mail=bool(submission))
        address = game.gm.address if submission else game.context.config.operator
        self._plays = bool(game.seat_of(address) or game.row.gm_seat)
        self._answers: dict[object, Answer] = {}
        self._peeks: list[str] = []
        self._looks: list[str] = []
        """The peeks that asked outright to see something hidden."""
        self._tried: list[str] = []
        """Corrections since the last point of no return.

        If they are taken back, only the GM has seen their outcome, so they count as peeks.
        """
        self._acting: PlayerOrders | None = None
        self._rewinds = self._look_ups = 0

    def run_all(self, orders: Sequence[Order]) -> Run:
        self.preview = is_preview(orders)
        mail = self._submission
        is_confirmed = not mail or all(x in mail.confirmable for x in orders if _may_end_the_game(x))
        if not is_confirmed and self.would_end(orders):
            return confirming.ask_before_the_end(self.game, orders)
        run = run_orders(self, *_groups(orders), preview=self.preview)
        self._say_whose_deadline(run, orders)
        if self.preview:
            self._note_preview()
            self.go_back(())
        run.receipt.answers += self._answers.values()
        # Peeks are announced even if the mail was refused, since the GM has seen the answers.
        peeks = self._peeks if self._plays else self._looks if operator_is_unknown(self.game) else []
        if peeks and not self.game.position.result:
            seen = "; ".join(dict.fromkeys(peeks))
            announce(self.game, self._author, f"The GM has peeked: {seen}.", NO_SECRET_PEEKS)
        return run

    def would_end(self, orders: Sequence[Order]) -> bool:
        """Whether orders for a seat or corrections end the game, as far as this GM may know beforehand.

        Nobody may know the dice, and a GM who plays may know only what is public. A resignation
        counts even if it has to wait for that seat's turn.
        """
        game, start = self.game, self.game.checkpoint()
        if game.position.result or is_preview(orders) or not any(map(_may_end_the_game, orders)):
            return False
        resigns = any(isinstance(x, gm.As) and isinstance(x.order, o.Resign) for x in orders)
        if resigns and game.position.has_two_seats_left and not game.row.options.replacement_time:
            return not lacks_reason(orders)
        if self._plays:
            return False
        run_orders(GmCommands(game, self._submission), *_groups(orders))
        closing.play_on(game)
        events = (event for entry in game.state.log.new_entries for event in entry.events)
        ends = bool(game.position.result) and not any(isinstance(x, Rolled | Struck) for x in events)
        game.go_back(start)
        return ends

    def _say_whose_deadline(self, run: Run, orders: Sequence[Order]) -> None:
        """An extension goes to the decision that is open once the whole mail has run."""
        extensions, lines = {str(x) for x in orders if isinstance(x, gm.Extend)}, run.receipt.understood
        for at, line in enumerate(lines):
            if line.order in extensions and line.fate in ("done", "previewed") and line.note.endswith("."):
                lines[at] = replace(line, note=f"{line.note} {overview.whose_deadline(self.game)}")

    def begin(self, group: Sequence[Order]) -> Sequence[Order]:
        first, orders = group[0], [_inner(order) for order in group]
        acts = isinstance(first, gm.As) and not all(isinstance(order, Query) for order in orders)
        reason = next((x.reason for x in group if isinstance(x, gm.Command) and x.reason), "")
        check_lengths(group)
        if lacks_reason(group) and not self.preview:
            raise Refusal(
                "", "That needs a reason: add `because ...` in a mail, or --reason on the command line."
            )
        if not (acts and isinstance(first, gm.As)):
            return group
        seat, member = first.seat, self.game.player(first.seat)
        own, plays = self._own_seat(), any(isinstance(x, Playing | o.Resign) for x in orders)
        if plays and own and own is not member and own_time.is_rival_in_an_event(self.game, own):
            raise Refusal("", f"You play in this game of an event, so {seat} has to send its own orders.")
        self._peeks.append(f"gave orders as {seat}")
        what = "changed the address of" if any(isinstance(x, o.SetAddress) for x in orders) else "acted for"
        detail = "; ".join(map(_without_text, orders))
        announce(self.game, self._author, f"The GM has {what} {seat}.", reason, detail, seat)
        self._acting = PlayerOrders(self.game, member, None, outer=self)
        return [
            gm.As(seat, order) for order in self._acting.begin(orders) if isinstance(order, gm.PlayerOrder)
        ]

    def fit(self, order: Order, later: Sequence[Order]) -> Sequence[Order]:
        if not (isinstance(order, gm.As) and self._acting):
            return [order]
        meant = self._acting.fit(order.order, [_inner(each) for each in later])
        return [gm.As(order.seat, each) for each in meant if isinstance(each, gm.PlayerOrder)]

    def run(self, order: Order) -> Outcome:
        game = self.game
        all_games.check(order, self._submission)
        if isinstance(order, gm.As) and self._acting and not isinstance(order.order, Query):
            return self._acting.run(order.order)
        if isinstance(order, queries.LookUp):
            return self._look_up(order)
        if isinstance(order, confirming.GraveOrder):
            confirming.check(game, game.gm, order)
        ends_the_game = isinstance(order, gm.Eliminate) and game.position.has_two_seats_left
        grave = isinstance(order, gm.EndGame | confirming.GraveOrder)
        grave |= ends_the_game and not self.preview
        if grave and self._submission and order not in self._submission.confirmable:
            return confirming.ask(self.game, game.gm, order)
        if isinstance(order, confirming.GraveOrder):
            return confirming.carry_out(game, game.gm, order, "order" if self._submission else "gm")
        if isinstance(order, rulings.Ruled):
            return self._rule(order)
        return self._allow(order) if isinstance(order, gm.Allow) else self._housekeeping(order)

    def finish(self) -> None:
        if self._acting:
            self._acting.finish()
        self._note_preview()
        self._acting = None

    def keep(self) -> None:
        super().keep()
        self._tried = []

    def go_back(self, not_run: Sequence[Order]) -> None:
        super().go_back(not_run)
        if self._acting and self._acting.points:
            self._acting.go_back([_inner(order) for order in not_run])
        self._peeks += self._tried
        self._acting = None

    def _note_preview(self) -> None:
        if self._acting and self.preview:
            self._answers[self._acting] = self._acting.previewed()

    def _rule(self, order: rulings.Ruled) -> Outcome:
        self._rewinds += isinstance(order, gm.Rewind | gm.RewindTurn)
        if self._rewinds > MAX_REWINDS:
            raise Refusal("", f"A mail holds at most {MAX_REWINDS} rewinds.")
        if isinstance(order, corrections.OnPosition):
            self._tried.append(f"tried `{corrections.public_words(order)}`")
        if isinstance(order, gm.Replace) and self.game.row.options.anonymous:
            self._tried.append(f"tried to replace {order.seat}")  # a refusal says which seat an address holds
        return own_time.rule(self.game, order, self._author, self._own_seat())

    def _own_seat(self) -> Member | None:
        """The seat of whoever gives the commands. An operator other than the GM may have none."""
        game, operator = self.game, self.game.context.config.operator
        seat = game.gms_own_seat
        if operator and operator != game.gm.address and not self._submission:
            seat = game.seat_of(operator) or ""
        return game.player(seat) if seat else None

    def _housekeeping(self, order: Order) -> Outcome:
        game = self.game
        match order:
            case gm.Announce():
                reason = "" if order.reason in order.text else order.reason
                announce(game, self._author, ANNOUNCEMENT + order.text, reason)
            case gm.Resend():
                member = game.player(order.seat)
                if not member.address:
                    raise Refusal("", f"The captain plays {order.seat}, and reads no mail.")
                delivery.retell(member)
                delivery.tell(member, "The GM has had your report sent again.")
            case gm.AddObserver():
                identity.add_observer(game, order.address.lower())
            case gm.RemoveObserver():
                identity.remove_observer(game, order.address.lower())
            case _:
                return anytime.carry_out(game, game.gm, order, game.now, by_gm=True)
        return DONE

    def _look_up(self, order: queries.LookUp) -> Outcome:
        self._look_ups += 1
        if self._look_ups > queries.MAX_QUERIES:
            return queries.TOO_MANY
        # Every `log` runs to the present, so one answer serves for them all.
        key = gm.Log if isinstance(order, gm.Log) else self._look_ups
        answer, peek = queries.for_gm(self.game, order)
        if key not in self._answers or len(answer.story or ()) > len(self._answers[key].story or ()):
            self._answers[key] = answer
        if peek:
            self._peeks.append(peek)
            self._looks.append(peek)
        return DONE

    def _allow(self, order: gm.Allow) -> Outcome:
        game, seat = self.game, order.seat
        member = game.player(seat)
        self._peeks.append(f"looked at {seat}'s refusal {order.number}")
        if not (refused := submissions.refused(game.session, member, order.number)):
            gone = "That refusal is no longer kept. " * (1 <= order.number <= member.submissions.refusals)
            raise Refusal("", f"{gone}{seat} has had {member.submissions.refusals} refusals.")
        if not (attempt := refused.attempt):
            raise Refusal(
                refused.rule, f"That refusal cannot be overruled, only corrected for: {refused.why}"
            )
        # A rewind to that decision opens it again, so the count of rewinds is left out.
        if refused.moment.partition("/")[2] != game.state.moment(seat).partition("/")[2]:
            rewind = f"rewind {refused.log} because the refusal was wrong"
            raise Refusal("", f"That decision has closed. It needs `{rewind}` first.")
        text = f"{seat}'s refused order {order.number} is allowed after all, despite rule {refused.rule}."
        detail = f"It was `{attempt[-1]}`."
        announce(game, self._author, text, order.reason, detail, seat)
        # The seat may since have resent the lines that the refusal took back, so the order is also tried
        # alone.
        for orders in (attempt, attempt[-1:]):
            runner = PlayerOrders(game, member, None, outer=self, allowed=attempt[-1])
            refusal = run_orders(runner, orders, preview=self.preview).refusal
            if not refusal or runner.points:
                break
        if refusal:
            raise refusal
        return "done", f"{text} {detail}"


def _groups(orders: Sequence[Order]) -> list[list[Order]]:
    """Neighbouring orders for one seat run as one mail of that seat's would."""
    return [
        list(group) for _, group in groupby(orders, lambda x: x.seat if isinstance(x, gm.As) else object())
    ]


def _may_end_the_game(order: Order) -> bool:
    if isinstance(order, gm.As):
        return not isinstance(order.order, Query)
    asks_by_itself = isinstance(order, gm.EndGame)
    return isinstance(order, corrections.OnPosition | gm.Allow) and not asks_by_itself


def lacks_reason(orders: Sequence[Order]) -> bool:
    return any(
        any(map(_needs_reason, group)) and not any(isinstance(x, gm.Command) and x.reason for x in group)
        for group in _groups(orders)
    )


def _needs_reason(order: Order) -> bool:
    if isinstance(order, gm.As):
        return not isinstance(order.order, Query)
    return isinstance(order, _NEEDS_A_REASON) and not isinstance(order, _ANSWERS)


def check_lengths(orders: Sequence[Order]) -> None:
    """A ruling's words are mailed to everybody, and stay in the log for good."""
    for order in orders:
        if isinstance(order, gm.Announce):  # its reason may be a part of its text
            if len(order.text) > anytime.MAX_PRESS:
                raise Refusal("", f"An announcement holds at most {anytime.MAX_PRESS:,} characters.")
            if order.reason in order.text:
                continue
        if isinstance(order, gm.Command) and len(order.reason) > MAX_REASON:
            raise Refusal("", f"A reason holds at most {MAX_REASON:,} characters.")


def _inner(order: Order) -> Order:
    return order.order if isinstance(order, gm.As) else order


def _without_text(order: Order) -> str:
    """A ruling goes into the archive, where no memo, name or private press may stand."""
    private = isinstance(order, o.Press | o.Memo | o.Appeal | o.SetName)
    return type(order).__name__.lower() if private else str(order)
