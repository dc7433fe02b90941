"""The stored types that belong to other packages, each imported when a column that holds it is first used.

The orders and the rules take longer to import than the standings of 5,000 games take to work out.
At run time these names serve only as annotations: to make a value, import its class from its own module.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import GetPydanticSchema


def _late(name: str) -> Any:
    return Annotated[
        object, GetPydanticSchema(lambda _, pydantic: pydantic.generate_schema(resolve_name(name)))
    ]


if TYPE_CHECKING:
    from adjudicator.orders.codec import StoredOrder, StoredOrders
    from adjudicator.play.ahead import OrdersAhead
    from adjudicator.reports.model import Refused, Understood
    from adjudicator.rules.position import Terms
else:
    StoredOrder = _late("adjudicator.orders.codec:StoredOrder")
    StoredOrders = _late("adjudicator.orders.codec:StoredOrders")
    OrdersAhead = _late("adjudicator.play.ahead:OrdersAhead")
    Refused = _late("adjudicator.reports.model:Refused")
    Understood = _late("adjudicator.reports.model:Understood")
    Terms = _late("adjudicator.rules.position:Terms")

__all__ = ["OrdersAhead", "Refused", "StoredOrder", "StoredOrders", "Terms", "Understood", "no_orders_ahead"]


def no_orders_ahead() -> OrdersAhead:
    from adjudicator.play import ahead

    return ahead.OrdersAhead()
