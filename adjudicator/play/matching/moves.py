"""The orders for moves and musters that are open to a seat."""

from dataclasses import replace
from functools import cache

from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.play.matching.acts import Act, Draft, DraftLine, Fit, Meanings, Part, part, plain_act, words
from adjudicator.play.matching.search import GROUPS
from adjudicator.rules import Position, options
from adjudicator.rules.masterboard import ENTRY_SIDES
from adjudicator.rules.mustering import Recruits, best_recruit
from adjudicator.rules.position import Legion
from adjudicator.rules.ruleset import RuleSet

ILLEGAL = -1.6
"""An illegal order that is plainly written stays in the draft, so that the rules can say what is wrong."""


@cache
def _lands(rules: RuleSet) -> Part:
    return part({str(x): (str(x), land.terrain) for x, land in rules.lands.items()})


def legion_names(view: Position, legion: Legion) -> list[str]:
    names = [
        legion.marker,
        str(legion.land),
        view.rules.lands[legion.land].terrain,
        *view.contents.get(legion.marker, ()),
    ]
    return [*names, *["new"] * (legion is view.legions_of(legion.seat)[-1])]


def own_legions(view: Position, seat: str, *more: str) -> Part:
    own = view.legions_of(seat)
    return part({x.marker: [*legion_names(view, x), f"#{int(x.marker[2:])}", *more] for x in own})


class Moves:
    def __init__(self, view: Position, seat: str) -> None:
        self._view, self._seat = view, seat
        self._moving = bool(view.question and view.question.kind == "move")
        self._routes = {x.marker: self._open_routes(x) for x in view.legions_of(seat)}
        others = [x for x in view.legions.values() if x.seat != seat]
        who, verbs = own_legions(view, seat, *GROUPS), ("move", "muster", "take", "show")
        names = view.rules.characters
        recruit = {"recruit": words(*names, "best", "none", "same"), "shown": words(*names)}
        going = {
            "where": _lands(view.rules),
            "enemy": part(
                {str(x.land): [x.marker, x.seat, *view.contents.get(x.marker, ())] for x in others}
            ),
            "side": words(*ENTRY_SIDES),
            "verb": words(*verbs, "attack", "teleport", "no muster", "no take"),
        }
        mustering = {
            "who": who,
            **recruit,
            "where": _lands(view.rules),
            "verb": words(*verbs[1:], "no muster", "no take"),
        }
        self.acts = [
            Act(
                mustering,
                self._muster,
                {"who": 0.4, "verb": 0.3},
                0.8 if self._moving else 0.1,
                kind="muster",
                together=True,
                denying=True,
            ),
            plain_act("musters", o.MusterNone(), "no muster", worth=0.3 if self._moving else 1.5),
            plain_act("musters", o.MusterNone(), "no_more_musters"),
            plain_act("end", o.Done(), "done"),
        ]
        if self._moving:
            one = {name: x for name, x in who.items() if name != "all"}  # "..., and a Guardian each"
            staying = {"who": who, "where": _lands(view.rules), "verb": words("stay", "no move")}
            herding = {"who": who, "where": _lands(view.rules), "verb": words("move")}
            self.acts += [
                Act({"who": one, **going, **recruit}, self._move, {"who": 0.7}, kind="move"),
                Act(herding, self._move_alike, {"who": 9, "where": 9}, kind="move", together=True),
                Act(staying, self._stay, {"who": 0.9, "verb": 9}, 0.8, "move", together=True, denying=True),
                Act(
                    {"who": who, "recruit": words("best"), "verb": words(*verbs)},
                    self._best,
                    {"who": 0.7, "recruit": 9},
                    kind="move",
                    together=True,
                ),
            ]
            self.acts += [plain_act("mulligan", o.Mulligan(), "mulligan")] * options.may_mulligan(view)

    def _open_routes(self, legion: Legion) -> options.Routes:
        """Where a legion could go if the seat's other legions made way."""
        view = self._view.copy()
        for other in view.legions_of(self._seat):
            if not other.moved and other != legion:
                del view.legions[other.marker]
        return options.routes(view, legion) if self._moving else options.Routes({}, {})

    def _land(self, draft: Draft, who: str) -> int | None:
        """Where a legion has moved, in the draft or before it."""
        legion, line = self._view.legions[who], draft.get(("move", who))
        return int(line.place) if line and line.place else legion.land if legion.moved else None

    def _recruits(self, who: str, land: int) -> Recruits:
        legion = self._view.legions[who]
        recruits = options.recruits_at(self._view, legion, land)
        # A battle may make room in the legion.
        attacking = any(x.seat != self._seat for x in self._view.legions_at(land))
        offered = self._view.rules.offered_in(self._view.rules.lands[land].terrain)
        return {x: [] for x in offered if attacking} | recruits

    def _move(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        routes, legion = self._routes[who], self._view.legions[who]
        named = [fit.values[x] for x in ("where", "enemy") if x in fit.values]
        reach = routes.teleports if fit.has("teleport") else routes.teleports | routes.moves
        lands = [x for x in reach if all(str(x) in values for values in named)]
        if fit.has("attack") and "attack" in fit.values.get("verb", ()):
            lands = [x for x in lands if reach[x]] or lands * bool(named)
        elif not named and "recruit" not in fit.values and "side" not in fit.values:
            # With no land named, only a plain "move Eagle" asks for the choices.
            is_plain = fit.values.keys() == {"who", "verb"} and not any(
                x.gap or x.pause for _, x in fit.said[1:]
            )
            lands = [x for x in routes.moves if x in reach and is_plain and "move" in fit.each("verb")]
        worth = -0.7 * (not named) - 0.8 * (
            "who" not in fit.values and not any(x.is_exact or "correction" in x.leads for _, x in fit.said)
        )
        is_vague = not any(x.is_exact or "legion" in x.leads or "Titan" in x.names for _, x in fit.said)
        worth -= 1.5 * (fit.each("recruit") == ["none"] and fit.said[-1][0] == "who")
        worth -= 1.2 * (is_vague and not named)
        if (
            not lands
            and any(x.is_exact or x.leads & {"legion"} or "Titan" in x.names for x in fit.of("who"))
            and len(plain := fit.each("where") or fit.each("enemy")) == 1
        ):
            if int(plain[0]) != legion.land:
                yield worth + ILLEGAL, [DraftLine("move", who, o.Move(who, int(plain[0])))]
            return
        for land in lands:
            walks = land in routes.moves and not fit.has("teleport")
            held = any(
                x.seat == self._seat and x != legion and ("move", x.marker) not in draft
                for x in self._view.legions_at(land)
            )
            doubt = 0.5 * held + 0.8 * (not walks and not fit.has("teleport"))
            doubt += 0.7 * (not named and self._land(draft, who) not in (None, land))
            # "Eagle makes that attack instead."
            doubt -= 1.5 * (
                not named
                and any(x.place == str(land) and x.who != who and "attack" in x.also for x in draft.values())
                and fit.has("attack")
            )
            sides = (routes.moves if walks else routes.teleports)[land]
            lord = next((x for x in fit.each("shown") if x in self._view.rules.lords and not walks), None)
            doubt += 1.5 * ("shown" in fit.values and not lord and "recruit" not in fit.values)
            is_named = not set(sides).isdisjoint(fit.each("side"))
            fitting = [x for x in sides if x in fit.values.get("side", sides)]
            for side in fitting if sides[1:] or is_named else [None]:
                order = o.Move(who, land, side) if walks else o.Teleport(who, land, lord, side)
                for gain, musters in self._musters(draft, who, land, fit):
                    yield (
                        worth - doubt + gain,
                        [DraftLine("move", who, order, str(land), ("attack",) * bool(sides)), *musters],
                    )

    def _move_alike(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        """As in "Cross and Eagle go to their Towers", where each finds its own land."""
        is_list = any(x.pause for x in fit.of("who")[1:]) and len(fit.each("where")) > 1
        if is_list and fit.said[-1][0] == "where":
            yield from self._move(draft, who, fit)

    def _musters(self, draft: Draft, who: str, land: int, fit: Fit) -> Meanings:
        recruits, verbs = self._recruits(who, land), fit.each("verb")
        is_declined = "no muster" in verbs or "no take" in verbs
        earlier = getattr(draft.get(("muster", who)), "order", None)
        unwanted = "".join(fit.each("recruit")) if len(fit.said) == 1 and fit.said[0][1].denied else ""
        # In "a Lion for Cross instead of the Ranger", the Ranger is no other legion's.
        is_bare = not (self._moving or any(x.kind == "muster" for x in draft.values()))
        if earlier == o.Muster(who, unwanted) or (unwanted in recruits and is_bare):
            yield 0.3, [DraftLine("muster", who, o.Muster(who, o.NONE))]  # "No Ranger after all."
        if not is_declined and any(x.denied for _, x in fit.said):
            return
        if "none" in fit.each("recruit") or is_declined:
            if fit.each("recruit") in ([], ["none"]) and (recruits or "where" in fit.values):
                yield 0, [DraftLine("muster", who, o.Muster(who, o.NONE))]
            return
        if fit.values.keys() - {"who"} == {"verb", "shown"} and isinstance(earlier, o.Muster):
            # "Show the two Centaurs for it."
            able = [
                x for x in fit.each("shown") if any(x in way for way in recruits.get(earlier.character, ()))
            ]
            yield from ((2, [DraftLine("muster", who, replace(earlier, using=x))]) for x in able)
            return
        takes_all = "take" in verbs and fit.has("all") and not self._moving
        if "recruit" not in fit.values and "muster" not in verbs and not takes_all:
            yield 0, []
            return
        name = next(iter(fit.each("recruit")), o.BEST)
        if name == "same":
            name = [name, *(x.order.character for x in draft.values() if isinstance(x.order, o.Muster))][-1]
        if name == o.BEST and recruits:
            name = (
                best_recruit(self._view.rules, recruits, self._view.contents[who])
                if all(recruits.values())
                else name
            )
        elif name not in recruits:
            if (
                name != o.BEST
                and "muster" in verbs
                and (self._view.legions[who].moved or "where" in fit.values)
            ):
                yield ILLEGAL, [DraftLine("muster", who, o.Muster(who, name))]
            return
        ways = [way[0] for way in recruits.get(name, ()) if way]
        is_teleport = fit.has("teleport") or (self._moving and land not in self._routes[who].moves)
        teleporting = self._view.rules.lords if is_teleport else ()
        shown = next((x for x in fit.each("shown") if x in ways and x not in teleporting), None)
        yield (
            -0.3 * ("recruit" not in fit.values)
            - ("shown" in fit.values and not shown and not fit.has("show", "teleport")),
            [DraftLine("muster", who, o.Muster(who, name, shown))],
        )

    def _muster(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        land = self._land(draft, who)
        if (
            land
            and str(land) in fit.values.get("where", [str(land)])
            and not self._view.legions[who].mustered
        ):
            yield from ((x, lines) for x, lines in self._musters(draft, who, land, fit) if lines)

    def _stay(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        legion = self._view.legions[who]
        is_leaving = any("on" not in x.leads and not x.is_exact for x in fit.of("where"))  # "leave the Tower"
        if is_leaving or ("who" not in fit.values and ("move", who) in draft):
            return
        if not legion.moved and str(legion.land) in fit.values.get("where", [str(legion.land)]):
            yield 0, [DraftLine("move", who, o.Stay(who))]

    def _best(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        if not self._land(draft, who) and len(fit.said) > 1:
            yield 0, [DraftLine("move", who, o.MoveBest(who))]

    def orders(self, draft: Draft) -> list[Order]:
        """Without a `done`."""
        if ("mulligan", "") in draft:
            return [o.Mulligan()]
        musters = {
            who: x.order
            for (kind, who), x in draft.items()
            if kind == "muster" and isinstance(x.order, o.Muster)
        }
        moves: list[Order] = []
        for line in self._in_sequence([x for x in draft.values() if x.kind == "move"]):
            order, muster = line.order, musters.pop(line.who, None)
            if isinstance(order, o.LegionMove) and muster and order.land:
                # A muster that was written for an earlier move goes with that move, unless it fits this one.
                slots = list(draft)
                stale = slots.index(("muster", line.who)) < slots.index(line.slot)
                fits = muster.character in self._recruits(line.who, order.land) and "attack" not in line.also
                if fits or not stale:
                    order = replace(order, muster=muster)
            moves.append(order)
        # A muster goes with a move that is taken back.
        moved = (x for who, x in musters.items() if self._view.legions[who].moved)
        return [*moves, *moved, *[o.MusterNone()] * (("musters", "") in draft)]

    def _in_sequence(self, lines: list[DraftLine]) -> list[DraftLine]:
        """Puts a move after that of the legion whose land it takes."""
        done: list[DraftLine] = []
        while lines:
            held = {str(self._view.legions[x.who].land): x for x in lines}
            done.append(next((x for x in lines if held.get(x.place, x) is x), lines[0]))
            lines.remove(done[-1])
        return done
