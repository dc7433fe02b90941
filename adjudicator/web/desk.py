"""A member at the board page: the game, its drafts, and the digests by which a page names what it shows."""

import hashlib
from dataclasses import replace

from adjudicator.judge.across_games.overview import overview
from adjudicator.judge.by_page.drafts import MOVE, Drafts
from adjudicator.judge.by_page.my_games import has_replay
from adjudicator.judge.members import names, offers
from adjudicator.judge.members.delivery import terms_in
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import clock
from adjudicator.orders import play as o
from adjudicator.play.delegating import waits_for_captain
from adjudicator.play.standing_orders import in_force
from adjudicator.store.drafts import Unsent
from adjudicator.store.games import Member
from adjudicator.store.member_values import Delivery
from adjudicator.web.draft import read_lines


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


class Desk:
    def __init__(self, game: OpenGame, member: Member) -> None:
        self.game, self.member, self.seat = game, member, member.seat
        self.view, self.drafts = game.state.view(member.seat), Drafts(game, member)

    @property
    def told(self) -> Delivery:
        """The GM's page shows the public view, and so none of the press and appeals that its mail has."""
        return self.member.delivery if self.seat else Delivery()

    @property
    def is_playing(self) -> bool:
        return not (self.view.result or self.member.attendance.leaving) and self.game.state.is_playing(
            self.seat
        )

    @property
    def hindrance(self) -> str:
        """Why no play order can be sent now, whatever the position allows."""
        if not self.seat or self.view.result:
            return ""
        if self.member.attendance.leaving:
            return "You have resigned, and your seat waits for a replacement."
        if self.game.row.frozen_at:
            return "The GM has frozen the game. No move can be sent until it resumes."
        is_delegated = self.view.question and waits_for_captain(self.game.state)
        return "The captain is playing for you." if is_delegated else ""

    @property
    def time_left(self) -> str:
        """Whoever is not asked gets the public deadline, since the real clock would show who is."""
        game = self.game
        due = clock.deadline(game, self.member) if self.view.question else overview(game).deadline
        return clock.time_left(due - game.now) if due else ""

    @property
    def decision(self) -> str:
        """Changes with anything that could change what a draft or a button would do."""
        view, ahead = self.view, in_force(self.game.state, self.seat) if self.seat else ()
        position = view.legions, view.contents, view.battle and view.battle.pieces
        return digest(view.log, view.moment, terms_in(view), position, ahead, self.hindrance)

    @property
    def stamp(self) -> str:
        """Changes when the page has something new to show, and at no other time."""
        game, member, told = self.game, self.member, self.told
        said = (
            told.conversations,
            told.notices or told.notices_sent,
            member.settings.memo,
            member.submissions.mails,
        )
        judge = game.row.rulings, clock.explain(game, member), names.shown(game), offers.current(game, member)
        return digest(self.decision, said, judge, self.time_left, self.drafts.revisions, has_replay(game.row))

    @property
    def move(self) -> Unsent:
        """The draft for the open decision. One whose decision has closed is set aside, and not lost.

        An answer to terms is not kept with it, since it would be taken for an answer to later terms.
        """
        view, kept = self.view, self.drafts[MOVE]
        now = replace(kept, written_for=view.moment, terms=terms_in(view))
        if (kept.written_for, kept.terms) == (now.written_for, now.terms):
            return now
        others = tuple(x for x in kept.lines if not self._answers_terms(x))
        if kept.written_for != now.written_for or others != kept.lines:
            return replace(now, lines=(), earlier=(), leftover=others or kept.leftover)
        # Undo must not bring back an answer to the earlier terms either.
        return replace(now, earlier=tuple(x for x in kept.earlier if not any(map(self._answers_terms, x))))

    def _answers_terms(self, line: str) -> bool:
        return any(isinstance(x, o.TermsAnswer) for x in read_lines([line], self.view)[1])
