"""Random games, with corrections by the GM and actions that are not legal."""

from collections import Counter

from adjudicator.log import dump, load
from adjudicator.rules import CHARACTERS, LANDS, Game, Refusal, decide, forced, pending, replay
from adjudicator.rules import actions as a
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.masterboard import ENTRY_SIDES
from adjudicator.rules.referee.play import RULES
from tests.rules.soundness import assert_sound
from tests.support.games import Table

WEIGHTS = {
    a.Resign: 0.06,
    a.Eliminate: 0.06,
    a.Stop: 0.003,
    a.Concede: 0.05,
    a.Accept: 0.15,
    a.Propose: 0.4,
    a.Abandon: 0.1,
    a.PlaceLegion: 3,
    a.DisbandLegion: 0.3,
    a.SlayPiece: 0.3,
}


SEATINGS = [(2, "standard"), (3, "standard"), (4, "standard"), (5, "standard"), (6, "standard"), (4, "twins")]
SEATINGS += [(4, "twins")] * 2
HOUSES = [(), ("unlimited-mulligans", "no-draw"), ("balanced-towers", "reroll-2-5", "no-tower-teleport")]


class Rowdy(Table):
    """A table at which anybody tries anything, and the GM allows whatever can be allowed."""

    def __init__(self, seed):
        house = HOUSES[seed % len(HOUSES)]
        super().__init__(seed, *SEATINGS[seed % len(SEATINGS)], turn_limit=12, house=house)
        self.tally = Counter()

    def play(self, steps):
        for _ in range(steps):
            if self.game.result:
                break
            self.try_anything()
            if not self.game.result:
                self.carry_out(self.legal_action())
        self.check_log()

    def check_decision(self):
        decision = pending(self.game)
        self.tally[decision.kind] += 1
        assert decision.actions
        assert pending(self.view(decision.seat)) == decision
        assert forced(self.view(decision.seat)) == forced(self.game)
        assert forced(self.game) in (None, *decision.actions)
        assert [seat for seat in self.witnesses if self.view(seat).question] == [decision.seat]
        # Long lists are tried in full only now and then.
        count = len(decision.actions) if self.random.random() < 0.1 else min(4, len(decision.actions))
        for action in self.random.sample(decision.actions, count):
            assert not isinstance(decide(self.game, action, self.dice), Refusal), action

    def try_anything(self):
        action, before = self.wild_action(), self.game.copy()
        refusal = decide(self.game, action, self.dice)
        assert self.game == before
        if not isinstance(refusal, Refusal):
            self.carry_out(action)
        elif refusal.waivable:
            self.carry_out(action, overruled=True)
        else:
            assert action not in pending(self.game).actions
            assert isinstance(decide(self.game, action, self.dice, overruled=True), Refusal)

    def carry_out(self, action, overruled=False):
        events = decide(self.game, action, self.dice, overruled)
        assert not isinstance(events, Refusal), (action, events)
        self._record(action, events, source="order", overruled=overruled)
        self.tally[type(action), overruled] += 1
        assert_sound(self.game)
        if not self.game.result:
            self.check_decision()

    def check_log(self):
        stored = [load(dump(entry)) for entry in self.entries]
        assert stored == self.entries
        assert replay((event for entry in stored for event in entry.events), Game()) == self.game

    def legal_action(self):
        """Leans to closing with the enemy, since few random steps would."""
        actions, battle = pending(self.game).actions, self.game.battle
        if battle and self.random.random() < 0.7:
            foes = [x.hex for x in battle.pieces if x.hex and x.side != battle.acting]
            near = {hex for foe in foes for hex in battle.land.contact[foe]} or {"C3", "C4", "D3", "D4"}
            if closing := [x for x in actions if isinstance(x, a.Enter | a.Step) and x.hex in near]:
                return self.random.choice(closing)
        kinds = list(dict.fromkeys(map(type, actions)))
        (kind,) = self.random.choices(kinds, [WEIGHTS.get(kind, 1) for kind in kinds])
        return self.random.choice([action for action in actions if type(action) is kind])

    def wild_action(self):
        """Any kind of action, with parts that are mostly near the mark."""
        game, pick = self.game, self.random.choice
        timely = [k for k, rule in RULES.items() if not rule.answers or game.question.kind in rule.answers]
        kinds = timely if self.random.random() < 0.9 else list(RULES)
        (kind,) = self.random.choices(kinds, [WEIGHTS.get(kind, 1) for kind in kinds])

        def mostly(likely, others):
            return pick(list(likely) if likely and self.random.random() < 0.75 else list(others))

        seat = mostly([game.question.seat], [*game.seats, *game.seats, "Mauve"])
        engaged = game.engagement.legions.values() if game.engagement else ()
        legion = mostly(engaged or [x.marker for x in game.legions_of(seat)], [*game.legions, "Rd13"])
        held = game.contents.get(legion, ())
        name = mostly(held, [*CHARACTERS, "Poodle"])
        if kind is a.AddCharacter:
            name = mostly(["Angel", "Ranger", "Warlock", "Serpent"], [name])
        some = tuple(self.random.sample([*held, name], self.random.randint(0, len(held))))
        land = mostly([x.land for x in game.legions.values()], [*LANDS, 0])
        taken = [piece.hex for piece in game.battle.pieces] if game.battle else ()
        hex, target, empty = mostly(taken, HEXES), mostly(taken, HEXES), pick([*HEXES, "G7"])
        side, number = pick([None, *ENTRY_SIDES]), self.random.randint(-1, 9)
        fields = {
            a.Split: (seat, legion, some, mostly([None], game.legions)),
            a.Move: (seat, legion, land, side),
            a.Teleport: (seat, legion, land, pick([None, name]), side),
            a.Engage: (seat, land),
            a.Propose: (seat, pick([None, legion, legion]), some[:2]),
            a.Enter: (seat, name, empty),
            a.Step: (seat, hex, empty),
            a.Abandon: (seat, name),
            a.Strike: (seat, hex, target, mostly([None], [number]), mostly([None], range(8))),
            a.Carry: (seat, target),
            a.Summon: (seat, name, pick(list(game.legions))),
            a.Reinforce: (seat, name, pick([None, some])),
            a.Acquire: (seat, name),
            a.Decline: (seat, pick(["acquire", "summon", "reinforce", "carry"])),
            a.Muster: (seat, legion, pick([None, name, name]), pick([None, some])),
            a.Take: (seat, number),
            a.Give: (seat, (legion,)),
            a.PlaceLegion: (legion, land),
            a.AddCharacter: (legion, name),
            a.RemoveCharacter: (legion, name),
            a.SetScore: (seat, number * 70),
            a.SetHits: (hex, number),
            a.PlacePiece: (hex, empty),
            a.FixDice: ((number, 6, 6, 6, 6, 6, 6),),
            a.CreateLegion: (mostly(game.seats[game.mover].markers, [legion]), pick([land, *LANDS]), some),
            a.DisbandLegion: (legion,),
            a.CorrectLegions: (((legion, mostly([(*held[1:], name)], [some])),),),
            a.RemovePiece: (hex, pick([None, None, name])),
            a.SlayPiece: (hex,),
            a.Stop: (number > 5, tuple(self.random.sample(list(game.seats), pick([0, 1, 2])))),
        }
        return kind(*fields.get(kind, (seat,)))
