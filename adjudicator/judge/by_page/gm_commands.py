"""A GM's commands from a page, for one game or for all. Each game takes them through its door."""

from dataclasses import replace

from sqlmodel import col, select

from adjudicator.judge import closing, door
from adjudicator.judge.announcing import NO_SECRET_PEEKS
from adjudicator.judge.by_mail import every_game
from adjudicator.judge.by_page import gm_games
from adjudicator.judge.commands import confirming, queries, shown
from adjudicator.judge.commands.gm import GmCommands, lacks_reason
from adjudicator.judge.commands.reading import Reader
from adjudicator.judge.members import names
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import Context, OpenGame
from adjudicator.judge.time import progress
from adjudicator.orders import Order, Parsed, anytime, gm, lobby
from adjudicator.play.receipt import is_preview
from adjudicator.reports.model import Receipt
from adjudicator.reports.telling import chapters
from adjudicator.rules import Refusal
from adjudicator.store.games import GameRow, Member
from adjudicator.store.people import Person
from adjudicator.store.previews import OUT_OF_DATE, Command, Effect, Outcome, refused

_NOT_SHOWN = (
    "You play or have played in this game, so the outcome is not shown: it might tell you a secret. "
    "If you carry it out, every player is told, even if it is refused."
)
_ONLY_TRIED = "With `preview`, this is only tried. The game is not changed."
_NEEDS_A_REASON = "That needs a reason, which every player will be told."
_ENDS = "This ends the game, which publishes every secret."
_RESIGNS = "A resignation may have to wait for that seat's turn."
_LookUp = anytime.Query | lobby.LobbyOrder | gm.Log | gm.Peek | gm.ShowMail | gm.Roster


def give(context: Context, person: Person, command: Command, trial: bool) -> Outcome:
    """The caller has to roll a trial back."""
    own = select(Member).join(GameRow).where(Member.person_id == person.id, Member.role == "gm")
    if command.scope == "game":
        own = own.where(GameRow.name == command.game, col(GameRow.status).in_(["running", "ended"]))
    else:
        own = own.where(GameRow.status == "running")
    orders: list[Order] = []
    effects = []
    for member in context.session.exec(own.order_by(GameRow.name)).all():
        game = OpenGame.of(context, member)
        if command.matter and not gm_games.still_waits(game, command.matter):
            return OUT_OF_DATE
        try:
            submission, orders = _read(game, command)
        except Refusal as refusal:
            return refused(refusal.text)
        if not member.settings.board:
            effect = Effect(faults=("It is closed to pages until you mail `set board on`.",))
        else:
            effect = (_try if trial else _carry_out)(game, submission, orders)
        effects.append(replace(effect, game=game.row.name))
    if not effects:
        return refused("You are the GM of no such game in play.")
    return Outcome(tuple(map(str, orders)), tuple(effects))


def _read(game: OpenGame, command: Command) -> tuple[Submission, list[Order]]:
    submission = Submission(game.gm, tuple(command.text.splitlines()), game.now, game.now, "")
    orders = _orders(names.with_colours_named(Reader(game, submission).read(), names.shown(game)))
    if command.reason and any(isinstance(x, gm.Command) and not _looks(x) for x in orders):
        submission = replace(submission, lines=(*submission.lines, "", f"because {command.reason}"))
        orders = _orders(Reader(game, submission).read())
    if command.scope == "all games" and not all(isinstance(x, every_game.FOR_ALL) for x in orders):
        raise Refusal("", every_game.WHICH)
    if lacks_reason(orders) and not is_preview(orders):
        raise Refusal("", _NEEDS_A_REASON)
    # The preview stands for the `confirm` of a game's end. A new key or address still needs the mailbox.
    confirmed = tuple(x for x in orders if not isinstance(x, confirming.GraveOrder))
    return replace(submission, confirmable=confirmed), orders


def _orders(parsed: Parsed) -> list[Order]:
    """Nothing is guessed or passed over, so the door runs exactly these."""
    if parsed.doubts:
        raise Refusal("", f"“{parsed.doubts[0].text}”: {parsed.doubts[0].message}")
    if parsed.passed_over or parsed.answer or not parsed.orders:
        words = f"“{parsed.passed_over[0]}” is not a command." if parsed.passed_over else "Give a command."
        raise Refusal("", f"{words} `help` lists them.")
    return [line.order for line in parsed.orders]


def _looks(order: Order) -> bool:
    return isinstance(order.order if isinstance(order, gm.As) else order, _LookUp)


def _try(game: OpenGame, submission: Submission, orders: list[Order]) -> Effect:
    """Runs the mail's own `preview`. What a mail would have announced as a peek is not shown."""
    public = game.state.view()
    put_out = {x.seat for x in orders if isinstance(x, gm.Eliminate)}
    is_last = put_out and sum(not x.out for seat, x in public.seats.items() if seat not in put_out) < 2
    says_so = is_last or any(isinstance(x, gm.EndGame) for x in orders)
    ends = [_ENDS] * (says_so or GmCommands(game, submission).would_end(orders))
    if ends and any(isinstance(x, gm.As) and isinstance(x.order, anytime.Resign) for x in orders):
        ends.append(_RESIGNS)
    basis = repr((shown.digest(game), ends))
    receipt = door.take(game, replace(submission, lines=("preview", *submission.lines)))
    if any(x.ruling and x.ruling.reason == NO_SECRET_PEEKS for x in game.state.log.new_entries):
        return Effect(notes=(_NOT_SHOWN, *ends), changes=True, basis=basis)
    effect = _effect(game, receipt, orders)
    changes = not (effect.faults or is_preview(orders) or all(map(_looks, orders)))
    # A note can hold the time or a new seed, which differ from one trial to the next.
    basis += repr(([(x.order, x.fate) for x in receipt.understood], effect.answers))
    return replace(effect, notes=(*effect.notes, *ends), changes=changes, basis=basis)


def _carry_out(game: OpenGame, submission: Submission, orders: list[Order]) -> Effect:
    was_over = game.position.result
    receipt = door.take(game, submission)
    effect = _effect(game, receipt, orders)
    if game.position.result and not was_over:
        effect = replace(effect, notes=(*effect.notes, f"The game is over: {progress.of(game).words}."))
    closing.close(game)
    return replace(effect, changes=not effect.faults or any(x.fate == "done" for x in receipt.understood))


def _seats_named(orders: list[Order]) -> set[str]:
    """By the commands that put a player out or decide the game."""
    ended = (seat for x in orders if isinstance(x, gm.EndGame) for seat in x.seats)
    return {*ended, *(x.seat for x in orders if isinstance(x, gm.Eliminate))}


def _effect(game: OpenGame, receipt: Receipt, orders: list[Order]) -> Effect:
    faults = [f"“{x.line}”: {x.text}{x.rule and f' (Rule {x.rule}.)'}" for x in receipt.refused]
    notes = [
        f"“{x.order}”: {'held ' * x.note.startswith('until')}{x.note}." if x.note[0].islower() else x.note
        for x in receipt.understood
        if x.note
    ]
    notes += [
        f"{seat} is {name}." for seat, name in names.shown(game).items() if seat in _seats_named(orders)
    ]
    newcomers = (x for x in orders if isinstance(x, gm.Replace) and x.player != gm.CAPTAIN and not faults)
    notes += [f"{x.seat}'s new player is {x.name or x.player}." for x in newcomers]
    answers = [queries.position(game, "")] * (anytime.Status() in orders)
    for answer in receipt.answers:
        story = chapters(answer.story or (), "", game.position.rules)
        told = (row for x in story for row in (x.title, *(y.text for y in x.lines)))
        # A preview's own text says that nothing has changed, which would here read as the command's effect.
        text = "" if answer.title == "preview" else answer.text
        answers.append("\n".join(filter(None, (text, *told))))
    return Effect(
        notes=(*[_ONLY_TRIED] * is_preview(orders), *notes),
        faults=tuple(filter(None, (*faults, receipt.problem))),
        answers=tuple(filter(None, answers)),
    )
