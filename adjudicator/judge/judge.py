"""What the judge can be asked: to take a mail or order text, to let time pass, and to obey the operator."""

from collections.abc import Callable, Sequence
from datetime import datetime

from sqlmodel import Session, col, select

from adjudicator.config import Config
from adjudicator.errors import OperatorError
from adjudicator.judge import archiving, captains, closing, rollback
from adjudicator.judge.across_games import answers, operator
from adjudicator.judge.announcing import (
    NO_SECRET_PEEKS,
    announce,
    gm_plays_against,
    gm_title,
    operator_is_unknown,
)
from adjudicator.judge.by_mail import admission, receiving, warnings
from adjudicator.judge.by_mail.incoming import Mail, living_key
from adjudicator.judge.commands import appeals, queries
from adjudicator.judge.commands.gm import GmCommands
from adjudicator.judge.events import running
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.lobby import applications, new_game
from adjudicator.judge.members import delivery, names
from adjudicator.judge.open_game import Context, OpenGame
from adjudicator.judge.reviews import ReviewInHand
from adjudicator.judge.time import deadlines, set_back
from adjudicator.keys import find_keys
from adjudicator.orders import Order
from adjudicator.reports.model import Receipt
from adjudicator.reports.reporter import Reporter
from adjudicator.rules import Dice, SeededDice
from adjudicator.rules.ruleset import STANDARD, RuleSet
from adjudicator.rules.setup import Setup
from adjudicator.store.database import Database, rows_changed
from adjudicator.store.events import event_named, events_due
from adjudicator.store.game_values import GameOptions
from adjudicator.store.games import GameRow, existing_game, game_named, log_texts
from adjudicator.store.mail import Incoming, Outgoing


class Judge:
    """A method that takes a session works in the caller's transaction, so orders and mail commit together."""

    def __init__(
        self,
        config: Config,
        clock: Callable[[], datetime],
        *,
        dice: Callable[[bytes, int], Dice] = SeededDice,
        keys: Callable[[], str] | None = None,
        reporter: Reporter | None = None,
    ) -> None:
        """`dice` makes a game's dice from its seed and epoch. A game with other dice will not verify."""
        self._config, self._now, self._dice, self._keys = config, clock, dice, keys
        self._reporter = reporter or Reporter(config.judge.templates)
        self._games_follow_operator = False
        self._reviews: dict[int, ReviewInHand] = {}

    def handle(self, session: Session, mail: Incoming) -> None:
        set_back.mend(session, self._now())
        self._follow_operator(session)
        admission.admit(Mail(self.context(session), mail))

    def undeliverable(self, session: Session, letter: Outgoing) -> None:
        _, member = living_key(session, find_keys(letter.message_id))
        addressed = member if member and member.address == letter.recipient else None
        receiving.undeliverable(self.context(session), addressed)

    def set_aside(self, session: Session, mail: Incoming) -> None:
        warnings.set_aside(self.context(session), mail)

    def recover(self, session: Session) -> None:
        rollback.recover_if_needed(self.context(session))

    def games_due(self, session: Session, now: datetime) -> list[int | str]:
        """The ids of games, and then the names of events."""
        set_back.mend(session, now)
        self._follow_operator(session)
        rollback.forget_again(self.context(session))
        due = select(GameRow.id).where(col(GameRow.due_at) <= now)
        return [*session.exec(due.order_by(col(GameRow.due_at))), *events_due(session, now)]

    def attend(self, database: Database, due: int | str, read_until: datetime | None) -> bool:
        """Does what is due in a game or an event, and says whether that changed anything."""
        if isinstance(due, int):
            return self._attend_game(database, due, read_until)
        with database.transaction() as session:
            if row := event_named(session, due):
                running.attend(OpenEvent(self.context(session), row))
        return bool(row)

    def await_events(self, database: Database) -> None:
        """For a command or a page: takes the steps that are due in events, such as starting their games."""
        while True:
            with database.reading() as session:
                due = events_due(session, self._now())
            if not due:
                return
            self.attend(database, due[0], None)

    def _attend_game(self, database: Database, game_id: int, read_until: datetime | None) -> bool:
        """The slow work runs between two transactions. Its result is saved only if the game has not moved."""
        archives = self._config.judge.archive
        with database.reading() as session:
            context, row = self.context(session), session.get_one(GameRow, game_id)
            archive_is_due = archiving.is_due(row, context.now)
            reviewing = self._review_in_hand(session, row) if archive_is_due else None
            review_first = reviewing and reviewing.comes_first(row, context.now)
            source = (
                archiving.source_of(session, row, archives) if archive_is_due and not review_first else None
            )
            state = OpenGame(context, row).state if row.captain_since and not row.from_backup else None
        if reviewing and review_first:
            reviewing.work()
            return True
        built = played = None
        try:
            played = captains.play(state, self._config.judge.captain) if state else None
            built = archiving.build(source, archives, context.now, reviewing) if source else None
        finally:  # the game is attended to even if the slow work fails, so that no report waits long
            with database.transaction() as session:
                before = rows_changed(session)
                self._save_and_keep_time(session, game_id, read_until, built, played)
                changed = rows_changed(session) != before
        return changed

    def _review_in_hand(self, session: Session, row: GameRow) -> ReviewInHand | None:
        """None is begun once the last mail has gone, so a review that kills the process is given up."""
        kept = self._reviews.pop(row.id, None)
        if kept and kept.last_entry == archiving.last_entry_of(session, row):
            self._reviews[row.id] = kept
        elif row.last_mail_due:
            self._reviews[row.id] = ReviewInHand(row.name, log_texts(session, row.id))
        return self._reviews.get(row.id)

    def _save_and_keep_time(
        self,
        session: Session,
        game_id: int,
        read_until: datetime | None,
        built: archiving.BuiltArchive | None,
        played: captains.PlayedSlice | None,
    ) -> None:
        row = session.get_one(GameRow, game_id)
        if row.status == "void":  # since it was found due
            return
        game = OpenGame(self.context(session), row)
        packed = archiving.note(game, built, self._reviews.get(game_id)) if built else None
        if not row.archive_at:
            self._reviews.pop(game_id, None)
        with closing.changing(game, just_looked=True, archive=packed):
            # A look at the mailbox that lies in the future was timed by a clock that has since been put back.
            deadlines.keep_time(game, read_until if read_until and read_until <= game.now else None)
            if played:
                captains.keep(game, played)

    def await_captain(self, database: Database, name: str) -> None:
        """For a command or a Send: lets the captain play for as long as the game's reports wait for it."""
        while True:
            with database.reading() as session:
                row = game_named(session, name)
                if not (row and row.captain_since):
                    return
                reports_wait = captains.reports_wait(OpenGame(self.context(session), row))
            if not (self.attend(database, row.id, None) and reports_wait):
                return

    def new_game(
        self,
        session: Session,
        name: str,
        players: Sequence[str],
        *,
        variant: str = "standard",
        gm: str | None = None,
        seed: int | None = None,
        options: GameOptions | None = None,
        position: Setup | None = None,
        rules: RuleSet = STANDARD,
    ) -> GameRow:
        """Starts a game. A player is an address, with or without a name, or "captain"."""
        context = self.context(session)
        row = new_game.form(context, name, variant, len(players), gm, options or context.usual_options)
        new_game.seat(context, row, players)
        closing.play_on_and_close(new_game.start(context, row, seed, position, rules))
        return row

    def command(self, session: Session, game: str, orders: Sequence[Order]) -> Receipt:
        """Carries out the GM's orders for the operator."""
        opened = self._open(session, game)
        with closing.changing(opened):
            receipt = GmCommands(opened, None).run_all(orders).receipt
            queries.answer(opened, opened.gm, orders, receipt)
            receipt.answers += answers.answers(opened, opened.gm, orders)
        return receipt

    def names_in(self, session: Session, game: str) -> dict[str, str]:
        return names.shown(self._open(session, game))

    def rules_of(self, session: Session, game: str) -> RuleSet:
        return self._open(session, game).position.rules

    def waiting_for_gm(self, session: Session, game: str) -> list[str]:
        """The open appeals, and whatever else a GM without an address has not been told."""
        opened = self._open(session, game)
        # The players know that the GM reads appeals, but would not know that an operator who plays does.
        is_rival = opened.seat_of(self._config.judge.operator) not in (None, opened.gms_own_seat)
        if is_rival and not opened.position.result:
            return []
        notices = () if opened.gm.address else opened.gm.delivery.notices
        delivery.drop_notices(opened.gm, *notices)
        waiting = (*appeals.waiting_for_gm(opened), *applications.waiting_for_gm(opened), *notices)
        return list(dict.fromkeys(waiting))

    def show(self, session: Session, game: str, seat: str | None = None) -> str:
        """What is public in a game, or one seat's view."""
        if seat:
            self.operator_peeks(session, game, seat)
        return queries.position(self._open(session, game), seat or "")

    def operator_peeks(self, session: Session, game: str, seat: str) -> None:
        """Tells the players if a seat's view is shown where another player may be reading."""
        opened = self._open(session, game, seat)
        own = opened.seat_of(self._config.judge.operator)
        may_be_rival = (own != seat if own else gm_plays_against(opened, seat)) or operator_is_unknown(opened)
        if may_be_rival and not opened.position.result:
            text = f"The operator has peeked: looked at {seat}'s view."
            announce(opened, gm_title(opened, by_mail=False), text, NO_SECRET_PEEKS)
            closing.play_on_and_close(opened)

    def context(self, session: Session) -> Context:
        """Public because the board page and the commands also work with the judge's modules."""
        return Context.of(self._config, session, self._now(), self._reporter, self._dice, self._keys)

    def _follow_operator(self, session: Session) -> None:
        """Makes the operator the GM of games that have no other, until no game is left to change."""
        if not self._games_follow_operator:
            self._games_follow_operator = not operator.take_over_games(self.context(session))

    def _open(self, session: Session, name: str, seat: str | None = None) -> OpenGame:
        """Checks that the game has `seat`, if one is named."""
        self._follow_operator(session)
        row = existing_game(session, name)
        if row.status not in ("running", "ended"):
            raise OperatorError(f"The game {row.name} is {row.status}, not in play here.")
        game = OpenGame(self.context(session), row)
        if seat is not None and seat not in game.position.seats:
            raise OperatorError(
                f"{seat} is not in this game. The seats are {', '.join(game.position.seats)}."
            )
        return game
