"""Plays a recorded game through `begin` and `decide`, line by line.

The judge runs on by itself wherever nobody has a choice, so it is often ahead of the record. Each milestone
that it passes is queued with the position at that moment, and the record has to claim them all in order.
"""

import gzip
import json
from collections import Counter, deque
from typing import NamedTuple

from adjudicator.rules import Game, Refusal, begin, decide, options
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules.ruleset import STANDARD

RESULTS = {"flight": "flee", "time": "time_loss"}


class Mismatch(AssertionError):
    pass


class Milestone(NamedTuple):
    kind: str
    game: Game


class RecordedDice:
    def __init__(self, *throws):
        self.throws = deque(throws)

    def roll(self, throw, dice):
        require(self.throws, f"the judge rolls for a {throw.purpose}, and the record does not")
        rolls = tuple(self.throws.popleft())
        same("number of dice", dice, len(rolls))
        return rolls


def require(condition, complaint):
    if not condition:
        raise Mismatch(complaint)


def same(what, ours, recorded):
    if ours != recorded:
        raise Mismatch(f"{what}: the judge has {ours}, the record {recorded}")


def read(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file if line.strip()]


def replay_record(lines):
    """Raises Mismatch, naming the line, where the judge and the record part."""
    replayer = Replayer()
    for number, line in enumerate(lines, 1):
        try:
            replayer.follow(line)
        except (Mismatch, Refusal) as error:
            raise Mismatch(f"line {number}, {json.dumps(line)[:300]}: {error}") from error
    require(replayer.ended, "the record stops before its `end` line")


class Replayer:
    def __init__(self):
        self.game, self.milestones = Game(), deque()
        self.outcome, self.fought, self.weakened, self.ended = None, False, False, False
        # Kept until last: a `Decline` gives up every Angel, and a record may refuse one and take the next.
        self.declined = set()
        # What the recording program has yet to put back in its supply: it waits for the next battle's end.
        self.withheld = Counter()
        # A reinforcement that the record takes in round 4 although none can enter.
        self.shut_out = []

    def follow(self, line):
        step = getattr(self, f"on_{line['do']}", None)
        require(step and not self.ended, "no such line can come here")
        if line["do"] != "carry" and line.get("what") != "carry":
            self.pass_carry()
        step(line)

    def act(self, action, *throws):
        if self.milestones:
            raise Mismatch(f"the judge is already past `{self.milestones[0].kind}`")
        dice = RecordedDice(*throws)
        events = decide(self.game, action, dice)
        if isinstance(events, Refusal):
            raise events
        require(not dice.throws, "the record rolls, and the judge does not")
        self.apply(events)
        return events

    def apply(self, events):
        for event in events:
            if kinds := self.milestones_at(event):
                before = self.game.copy()
                self.milestones += [Milestone(kind, before) for kind in kinds]
            event.apply(self.game)

    def milestones_at(self, event):
        match event:
            case e.StrikesBegan(back=True):
                return ["end_strikes"]
            case e.StrikesEnded():
                return ["end_strikes", "strikes"]
            case e.EngagementClosed() | e.GameEnded():
                return ["engagement"]
            case e.TurnBegan() if self.game.mover:
                return ["turn"] if self.game.seats[self.game.mover].out else ["end_turn", "turn"]
            case e.Resolved():
                self.outcome = RESULTS.get(event.outcome, event.outcome)
            case e.Returned():
                self.withheld.update(event.characters)
        return []

    def claim(self, kind):
        same("next milestone", self.milestones[0].kind if self.milestones else None, kind)
        return self.milestones.popleft().game

    def asked(self, *kinds):
        return not self.milestones and self.game.question and self.game.question.kind in kinds

    def engaged(self, seat, legion=None):
        engagement = self.game.engagement
        require(engagement and seat in engagement.seats.values(), f"{seat} is in no engagement")
        if legion:
            same("engaged legion", engagement.legions[engagement.side_of(seat)], legion)
        return engagement

    # The masterboard

    def on_start(self, line):
        seats = [x["seat"] for x in line["seats"]]
        dice = RecordedDice(*([STANDARD.towers.index(x["tower"]) + 1] for x in line["seats"]))
        self.apply(begin(seats, dice, markers={x["seat"]: x["marker"] for x in line["seats"]}))
        same("order of play", list(self.game.seats), seats)

    def on_split(self, line):
        self.act(a.Split(line["seat"], line["parent"], tuple(line["characters"]), line["child"]))

    def on_roll(self, line):
        self.act(a.Roll(line["seat"]), [line["value"]])

    def on_mulligan(self, line):
        self.act(a.Mulligan(line["seat"]), [line["value"]])

    def on_move(self, line):
        where = line["seat"], line["legion"], line["to"]
        side, teleport, lord = line.get("side"), line.get("teleport"), line.get("lord")
        moved, *_ = self.act(a.Teleport(*where, lord, side) if teleport else a.Move(*where, side))
        same("side, teleport and Lord", (moved.side, moved.teleport, moved.shown), (side, teleport, lord))

    def on_end_moves(self, line):
        ours = sorted((x.legion, x.into) for x in self.act(a.EndMoves(line["seat"])) if type(x) is e.Rejoined)
        same("merges", ours, sorted((x["legion"], x["into"]) for x in line.get("merged", ())))

    def on_muster(self, line):
        mustered, *_ = self.act(a.Muster(line["seat"], line["legion"], line["recruit"], tuple(line["shown"])))
        same("shown", list(mustered.shown), line["shown"])

    def on_end_turn(self, line):
        if self.asked("muster"):
            for legion in options.musters(self.game):
                self.act(a.Muster(line["seat"], legion, None))
        same("mover", self.claim("end_turn").mover, line["seat"])

    def on_end(self, line):
        require(self.game.result and not self.milestones, "the judge's game is not over")
        same("winner", self.game.result.winners, (line["winner"],) if line["winner"] else ())
        self.ended = True

    # Engagements

    def on_engage(self, line):
        engaged, *_ = self.act(a.Engage(line["seat"], line["land"]))
        same("legions", (engaged.attacking, engaged.defending), (line["attacker"], line["defender"]))
        self.declined, self.fought, self.shut_out = set(), False, []

    def on_flee(self, line):
        self.engaged(line["seat"], line["legion"])
        self.act(a.Flee(line["seat"]))

    def on_concede(self, line):
        self.engaged(line["seat"], line["legion"])
        self.act(a.Concede(line["seat"]))

    def on_fight(self, line):
        engagement = self.engaged(line["seat"])
        self.fought = True
        if not self.game.battle:
            require(not options.may_flee(self.game), "the judge lets the defender flee")
            self.act(a.Fight(engagement.seats["defender"]))

    def on_acquire(self, line):
        acquired, *_ = self.act(a.Acquire(line["seat"], line["character"]))
        same("legion", acquired.legion, line["legion"])

    def on_summon(self, line):
        self.act(a.Summon(line["seat"], line["character"], line["donor"]))

    def on_reinforce(self, line):
        self.engaged(line["seat"], line["legion"])
        if ways := self.barred_reinforcements(line["seat"]).get(line["recruit"]):
            require(tuple(line["shown"]) in ways, f"it qualifies only by {ways}")
            self.shut_out = [line["recruit"]]
            return
        reinforced, *_ = self.act(a.Reinforce(line["seat"], line["recruit"], tuple(line["shown"])))
        same("shown", list(reinforced.shown), line["shown"])

    def barred_reinforcements(self, seat):
        """What the recording program offers in round 4, while the judge does not since none could enter."""
        battle = self.game.battle
        if not self.asked("maneuver") or battle.half != 7 or battle.offer or self.game.question.seat != seat:
            return {}
        legion = self.game.legions[self.game.engaged.legions["defender"]]
        return {} if self.game.engaged.reinforced else options.recruits_at(self.game, legion, legion.land)

    def on_decline(self, line):
        seat, what = line["seat"], line["what"]
        if what == "concede":
            self.engaged(seat)
        elif what == "flee":
            require(self.asked("fight") and options.may_flee(self.game), "the judge offers no flight")
            self.act(a.Fight(seat))
        elif what == "reinforce" and (self.barred_reinforcements(seat) or self.forfeited(seat)):
            pass
        elif self.asked("spoils"):
            require(
                self.game.question.seat == seat and self.offers().get(what), "the judge has no such offer"
            )
            self.declined.add(what)
        else:
            self.act(a.Decline(seat, what))

    def forfeited(self, seat):
        """Whether this is a winning defender to which 6.8 denies what the recording program still offers."""
        engagement = (self.milestones[0].game if self.milestones else self.game).engagement
        spoils = engagement and engagement.spoils
        return spoils and seat == spoils.seat == engagement.seats["defender"] and not spoils.reinforce

    def offers(self):
        return {
            "acquire": list(options.acquisitions(self.game)),
            "summon": [name for name, _ in options.summonses(self.game)],
            "reinforce": list(options.reinforcements(self.game)),
        }

    def pass_offers(self):
        """Declines what is still on offer. The record must have done so too, if its supply had any."""
        for what, names in self.offers().items():
            if names:
                in_stock = what == "summon" or any(self.game.supply[x] > self.withheld[x] for x in names)
                require(what in self.declined or not in_stock, f"only the judge offers to {what} {names}")
                self.act(a.Decline(self.game.question.seat, what))

    # Battles

    def on_maneuver(self, line):
        seat = line["seat"]
        require(self.asked("maneuver"), "the judge waits for no maneuver")
        same("round", self.game.fight.round, line["round"])
        self.pass_offers()
        for move in line["moves"]:
            step = (
                a.Step(seat, move["from"], move["to"])
                if move["from"]
                else a.Enter(seat, move["name"], move["to"])
            )
            same("character", self.act(step)[0].character, move["name"])
        outside = [piece.name for piece in self.game.fight.outside(self.game.fight.active)]
        same("left outside", sorted(outside + self.shut_out), sorted(line.get("left_out", ())))
        self.shut_out = []
        for name in outside:
            self.act(a.Abandon(seat, name))
        self.act(a.EndManeuver(seat))

    def on_strike(self, line):
        declared = ()
        if full := line.get("instead_of"):
            require(self.asked("strike", "strike_back"), "the judge waits for no strike")
            blows = options.strikes(self.game.fight).get(line["from"], {}).get(line["target"], ())
            same("normal strike", [x[:2] for x in blows[:1]], [(full["dice"], full["number"])])
            declared = len(line["dice"]), line["number"]
        struck, *_ = self.act(a.Strike(line["seat"], line["from"], line["target"], *declared), line["dice"])
        ours = struck.number, struck.ranged, struck.weakened
        same("number, ranged and weakened", ours, (line["number"], line["ranged"], bool(full)))
        self.weakened = struck.weakened

    def on_carry(self, line):
        same("hits carried", self.act(a.Carry(line["seat"], line["to"]))[0].hits, line["hits"])

    def pass_carry(self):
        """After a weaker strike, the recording program omits enemies that a milder one would have reached."""
        if self.asked("carry"):
            require(self.weakened, "only the judge offers a carry")
            self.act(a.Decline(self.game.question.seat, "carry"))

    def on_end_strikes(self, line):
        if not self.milestones:
            self.act(a.EndStrikes(line["seat"]))
        game = self.claim("end_strikes")
        same("striking seat", game.engaged.seats[game.fight.acting], line["seat"])

    # Checkpoints

    def on_expect(self, line):
        if line["after"] == "engagement" and self.asked("spoils"):
            self.pass_offers()
        game = self.claim(line["after"])
        if line["after"] == "strikes":
            check_battle(game, line)
            return
        if line["after"] == "turn":
            same("turn", game.turn, line["turn"])
        else:
            same("result", self.outcome, line["result"])
            if self.fought:
                self.withheld.clear()
        check_masterboard(game, line)


def check_battle(game, line):
    same("round", game.fight.round, line["round"])
    for field, slain in (("pieces", False), ("slain", True)):
        pieces = [x for x in game.fight.pieces if x.hex and x.slain == slain]
        ours = sorted((x.hex, game.engaged.seats[x.side], x.name, x.hits) for x in pieces)
        same(field, ours, sorted((x["hex"], x["seat"], x["name"], x["hits"]) for x in line[field]))


def check_masterboard(game, line):
    ours = {(x.marker, x.seat, x.land, game.contents[x.marker]) for x in game.legions.values()}
    recorded = {(x["marker"], x["owner"], x["land"], tuple(x["characters"])) for x in line["legions"]}
    same("legions that differ", ours - recorded, recorded - ours)
    same("scores", {name: seat.score for name, seat in game.seats.items()}, line["scores"])
    same(
        "eliminated",
        sorted(name for name, seat in game.seats.items() if seat.out),
        sorted(line["eliminated"]),
    )
