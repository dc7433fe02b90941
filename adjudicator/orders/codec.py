"""Orders as JSON: their fields, and their class's name under "type". A field added later needs a default."""

from dataclasses import fields, is_dataclass
from datetime import date, timedelta
from typing import Annotated, Any

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from adjudicator.orders import Order, ahead, anytime, events, gm, lobby, loose, play

MODULES = ahead, anytime, events, gm, lobby, loose, play
_CLASSES: dict[str, Any] = {
    name: value for module in MODULES for name, value in vars(module).items() if is_dataclass(value)
} | {"date": date, "timedelta": timedelta}


def encode(value: Any) -> Any:
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    if isinstance(value, date):
        names = ["year", "month", "day"]
    elif isinstance(value, timedelta):
        names = ["days", "seconds"]
    elif is_dataclass(value):
        names = [field.name for field in fields(value)]
    else:
        return value
    return {"type": type(value).__name__} | {name: encode(getattr(value, name)) for name in names}


def decode(data: Any) -> Any:
    if isinstance(data, list):
        return tuple(map(decode, data))
    if isinstance(data, dict):
        return _CLASSES[data["type"]](**{name: decode(x) for name, x in data.items() if name != "type"})
    return data


_ENCODER = core_schema.plain_serializer_function_ser_schema(encode)
STORED = GetPydanticSchema(
    lambda *_: core_schema.no_info_plain_validator_function(decode, serialization=_ENCODER)
)
"""Marks a field of a stored value that holds an order, as in `Annotated[Plan, STORED]`."""
StoredOrder = Annotated[Order, STORED]
StoredOrders = Annotated[tuple[Order, ...], STORED]
