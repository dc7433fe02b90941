"""A command from a page is first previewed. It then runs at most once, and only as it was shown."""

from datetime import timedelta

from sqlmodel import col, select

from adjudicator.judge.by_mail import limits
from adjudicator.judge.by_page import club_orders, gm_commands
from adjudicator.judge.open_game import Context
from adjudicator.keys import new_token
from adjudicator.rules import Refusal
from adjudicator.store.notes import note_play_on_the_page
from adjudicator.store.people import Person
from adjudicator.store.previews import KEEP_PREVIEW, Command, Outcome, Preview

_JUST_NOW = timedelta(hours=1)


def make(context: Context, person: Person, command: Command, origin: str) -> Preview:
    """Changes no game, and tells nobody. A second tap or tab gets the preview that is waiting already."""
    _count(context, person)
    shown = _try(context, person, command)
    if not (preview := next((x for x in _waiting(context, person, command) if x.shown == shown), None)):
        preview = Preview(
            token=new_token(),
            person_id=person.id,
            made_at=context.now,
            origin=origin,
            command=command,
            shown=shown,
        )
        context.session.add(preview)
    return preview


def find(context: Context, person: Person, token: str) -> Preview | None:
    preview = context.session.get(Preview, token)
    is_own = preview and preview.person_id == person.id and context.now < preview.made_at + KEEP_PREVIEW
    return preview if is_own else None


def carry_out(context: Context, person: Person, preview: Preview) -> Preview:
    """Returns the preview with its result, or a new preview if the command would now do something else."""
    if preview.result or not preview.shown.changes:
        return preview
    if _basis(_try(context, person, preview.command)) != _basis(preview.shown):
        return make(context, person, preview.command, preview.origin)
    _count(context, person)
    result = _give(context, person, preview.command, trial=False)
    for each in _waiting(context, person, preview.command):  # so that no other tab repeats it
        each.result, each.made_at = result, context.now
    note_play_on_the_page(context.session, context.now)
    return preview


def same_just_run(context: Context, preview: Preview) -> Preview | None:
    """The last time within an hour that the person carried out this command, with whatever reason."""
    own = Preview.person_id == preview.person_id, col(Preview.made_at) > context.now - _JUST_NOW
    recent = context.session.exec(select(Preview).where(*own).order_by(col(Preview.made_at).desc()))
    done = (x for x in recent.all() if x.result and x.result.changes)
    return next((x for x in done if _gist(x.command) == _gist(preview.command)), None)


def _gist(command: Command) -> object:
    return command.scope, command.game, command.text.casefold().split(), command.letter


def _waiting(context: Context, person: Person, command: Command) -> list[Preview]:
    own = Preview.person_id == person.id, col(Preview.made_at) > context.now - KEEP_PREVIEW
    return [
        x for x in context.session.exec(select(Preview).where(*own)) if x.command == command and not x.result
    ]


def _count(context: Context, person: Person) -> None:
    most = context.config.answers_per_hour
    if not limits.may_answer(context, person.mailbox, "page", most):
        raise Refusal("", f"The judge takes at most {most} changes and Sends an hour. Try again later.")


def _try(context: Context, person: Person, command: Command) -> Outcome:
    with context.session.begin_nested() as trial:
        outcome = _give(context, person, command, trial=True)
        trial.rollback()
    return outcome


def _give(context: Context, person: Person, command: Command, trial: bool) -> Outcome:
    give = gm_commands.give if command.scope in ("game", "all games") else club_orders.give
    return give(context, person, command, trial)


def _basis(outcome: Outcome) -> object:
    return outcome.orders, [(x.game, x.changes, x.basis) for x in outcome.effects]
