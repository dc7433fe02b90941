"""The positions that the board steps through: the same steps as on the replay page."""

from adjudicator.archive.exporting import seen_by
from adjudicator.archive.frames import PUBLIC, Film, Step
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.saved_log import settled_before
from adjudicator.play.game_log import Settled
from adjudicator.web.news.recent import earliest

_LEAD_IN = 20
"""Log numbers. Where a snapshot falls depends on secret steps, so no step that is shown may touch it."""


def steps_since(game: OpenGame, seat: str, since: int) -> list[Step]:
    witness = game.state.log.witness(seat)
    since = earliest(witness.view, since)
    start = settled_before(game.session, game.row.id, since - _LEAD_IN)
    entries = game.entries(start.entry + 1)
    if any(x.resumes is not None and x.resumes <= start.entry and not x.is_undo for x in entries):
        start, entries = Settled(), game.entries()  # a rewind has gone back past the snapshot
    views, deduction = [seat or PUBLIC], game.row.options.deduction
    steps = Film(seen_by(witness, entries), views, deduction, since, start.witnesses.get(seat)).steps
    return [x for x in steps if x.changes or x.log > since]
