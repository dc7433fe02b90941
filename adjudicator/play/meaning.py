"""Plays on to the phase that an order is for, and works out what the order means in the seat's view."""

from collections.abc import Sequence

from adjudicator.orders import Order, fitting, loose
from adjudicator.orders import play as o
from adjudicator.orders.fitting.scene import Scene, Unclear
from adjudicator.orders.loose import Loose
from adjudicator.play.driver import Driver

_AFTER_STRIKE_BACKS = loose.Stepping | loose.Striking | loose.Staying


def of(
    order: Loose | o.PlayOrder, driver: Driver, later: Sequence[Order], back: bool
) -> Sequence[o.PlayOrder]:
    readings = fitting.suitable(order, _scene(driver)) if isinstance(order, Loose) else [order]
    if driver.asked == "split" and all(loose.phase_of(x) in ("move", "muster") for x in readings):
        driver.lead_up("move")
    elif driver.asked in ("strike_back", "carry") and isinstance(readings[0], _AFTER_STRIKE_BACKS):
        driver.lead_up(*(["strike_back"] if back else ["maneuver", "strike"]))
    elif driver.asked == "carry" and isinstance(readings[0], loose.SigningOff | loose.HoldingFire):
        # unlike `done`, these words do not decline a carry
        driver.lead_up("strike_back", "maneuver", "strike")
    in_battle = all(isinstance(x, loose.Stepping | loose.Striking | loose.Carrying) for x in readings)
    if in_battle and driver.struck and not driver.game.battle:
        return ()
    try:
        return fitting.fit(order, _scene(driver, later))
    except Unclear:
        if driver.asked or driver.view.is_fighting(driver.seat):
            raise
        raise driver.not_asked() from None


def _scene(driver: Driver, later: Sequence[Order] = ()) -> Scene:
    start = driver.start.battle if driver.start.is_fighting(driver.seat) else None
    mustering = {legion: wish.character for legion, wish in driver.held.musters.items() if not wish.taken}
    mail = driver.moved, mustering, driver.staying, later, driver.latest_order
    return Scene(driver.view, driver.seat, driver.asked, start, *mail)
