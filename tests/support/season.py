"""An event in a `Club`, with the operator as its organiser."""

from dataclasses import replace

from sqlmodel import select

from adjudicator.judge.events import desk, views
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.store.events import event_named
from adjudicator.store.games import GameRow
from tests.support.club import Club, address_of, shared_reporter

_NAMES = "Ann Bob Cy Di Ed Fay Gus Hal Ida Jo Kit Lou Max Nan Oz Pam Quin Roy Sue Tom Una Vic Wyn"
NAMES = _NAMES.split()
OPERATOR = 'operator = "op@example.org"\nkeyless_answers_per_hour = 10'


class _PlainReports:
    """Maps would be most of these tests' time."""

    def report(self, report):
        return shared_reporter(None).report(replace(report, html=False))

    def __getattr__(self, name):
        return getattr(shared_reporter(None), name)


class Season:
    def __init__(self, folder, settings="heats", entrants=0, config="", like=None):
        self.club = Club(folder, f"{OPERATOR}\n{config}", reporter=_PlainReports(), like=like)
        if settings and not like:
            self.do(f"event new Cup: {settings}")
        if entrants:
            self.do("event enter Cup: " + ", ".join(f"{x} <{address_of(x)}>" for x in NAMES[:entrants]))

    def give(self, text, who="op", preview=False):
        with self.club.database.transaction() as session:
            answer = desk.give(self.club.judge.context(session), address_of(who), text, preview)
        self.club.tick()
        return answer

    def do(self, text, who="op"):
        answer = self.give(text, who)
        assert answer.order, answer.text
        return answer.text

    def refusal(self, text, who="op"):
        answer = self.give(text, who)
        assert not answer.order, answer.text
        return answer.text

    @property
    def view(self):
        with self.club.database.reading() as session:
            event = OpenEvent(self.club.judge.context(session), event_named(session, "Cup"))
            return views.view(event, for_organiser=True)

    def column(self, title):
        seen = self.view
        return [row[seen.columns.index(title)] for row in seen.standings]

    def seating(self, index=-1):
        return [sorted(seat.name for seat in table.seats) for table in self.view.rounds[index].tables]

    def games(self, status=None):
        with self.club.database.reading() as session:
            return [x.name for x in session.exec(select(GameRow)) if status in (None, x.status)]

    def seats(self, name):
        """By name, the colour of each person in a game."""
        with self.club.database.reading() as session:
            return {x.name: x.seat for x in self.club.open(session, name).players}

    def award(self, name, winner):
        """Everybody answers the game's mail, and the GM ends it."""
        game, seats = self.club.game(name), self.seats(name)
        for seat in seats.values():
            if not game.member(seat).attendance.heard:
                game.write(seat, "status")
        assert not game.operator(f"end game winner {seats[winner]} because of the test").refused

    def award_all(self, choose=min):
        for name in self.games("running"):
            self.award(name, choose(self.seats(name)))

    def rewind(self, name):
        game = self.club.game(name)
        assert not game.operator(f"rewind turn 1 {game.state.mover} because it was ended wrongly").refused

    def last_letter(self, who):
        return [x for x in self.club.mail_to(who) if x.subject.startswith("[Titan] ")][-1]
