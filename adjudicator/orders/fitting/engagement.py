"""What a line about an engagement means, on the masterboard."""

from adjudicator.orders import loose, play
from adjudicator.orders.fitting.scene import Contradiction, Fit, Scene, Unclear, lies_in, listed
from adjudicator.rules import options
from adjudicator.rules.position import Legion, Position
from adjudicator.rules.refusal import either


def engaging(wish: loose.Engaging, scene: Scene) -> list[Fit]:
    view = scene.view
    enemies = scene.enemies(wish.enemy or loose.Legion())
    lands = [x.land for x in enemies if lies_in(view.rules, x.land, wish.land)]
    if view.engagement and view.engagement.land in lands and scene.asked == "fight":
        return [Fit((play.Fight(),))]
    if waiting := [land for land in lands if land in view.engagements()]:
        return [Fit((play.Engage(land),)) for land in waiting]
    if len(lands) == 1:
        return [Fit((play.Engage(lands[0]),), legal=False)]
    raise Unclear(
        f"No engagement fits this. They wait in: {either(view.rules.lands[x] for x in view.engagements())}."
    )


def _engaged(scene: Scene) -> Legion:
    if not scene.engaged_legion:
        raise Unclear("You are in no engagement.")
    return scene.engaged_legion


def _check_engaged(named: loose.Legion | None, scene: Scene) -> None:
    legion = _engaged(scene)
    if named and not scene.is_meant(named, legion):
        raise Contradiction(f"Your legion in this engagement is {listed(scene.rules, [legion])}.")


def answering(wish: loose.Answering, scene: Scene) -> list[Fit]:
    _check_engaged(wish.legion, scene)
    return [Fit((wish.order,))]


def proposing(wish: loose.Proposing, scene: Scene) -> list[Fit]:
    if wish.mutual:
        return [Fit((play.Propose(None),))]
    mine = _engaged(scene)
    both = scene.view.legions_at(mine.land)
    winners = [
        x for x in both if (scene.is_meant(wish.winner, x) if wish.winner else (x is mine) == wish.mine)
    ]
    if not winners:
        raise Contradiction(f"The winner is one of these: {listed(scene.rules, both)}.")
    return [Fit((play.Propose(x.marker, wish.losing),)) for x in winners]


def waiting_attackers(view: Position, seat: str) -> list[str]:
    """The seat's legions that have attacked, and whose engagements have yet to open."""
    open_land = view.engagement.land if view.engagement else None
    return [x.marker for land, (x, _) in view.engagements().items() if x.seat == seat and land != open_land]


def coming_summonses(view: Position, seat: str) -> list[tuple[str, str]]:
    """Each (character, donor) that could answer a summons in an engagement that has yet to open."""
    engaged = view.engagements()
    donors = [x.marker for x in view.legions_of(seat) if x.land not in engaged]
    return [(name, donor) for name in view.rules.angels for donor in donors if name in view.contents[donor]]


def summoning(wish: loose.Summoning, scene: Scene) -> list[Fit]:
    view = scene.view
    if not view.engagement and (attackers := waiting_attackers(view, scene.seat)):
        if wish.summoner and [scene.one(wish.summoner).marker] != attackers:
            raise Unclear(
                "Write the summons straight after the attack that it is for, and name only its source."
            )
        offers = coming_summonses(view, scene.seat)
    else:
        _check_engaged(wish.summoner, scene)
        offers = options.summonable(view) if view.mover == scene.seat else []
    donors = [x.marker for x in scene.own(wish.source)]
    if fitting := [(name, donor) for name, donor in offers if donor in donors and wish.angel in (None, name)]:
        return [Fit((play.Summon(name, donor, wish.at),)) for name, donor in fitting]
    legal = either(f"{name} from {donor}" for name, donor in offers)
    raise Unclear(f"No summons fits this. You could have: {legal}.")
