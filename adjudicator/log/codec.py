"""Events and actions as JSON: their fields, and their class's name under "type"."""

from functools import cache
from types import ModuleType
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from adjudicator.rules import actions, events


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _kinds_in(module: ModuleType, base: type) -> dict[str, type]:
    return {name: x for name, x in vars(module).items() if isinstance(x, type) and issubclass(x, base)}


KINDS: dict[type, dict[str, type]] = {
    events.Event: _kinds_in(events, events.Event),
    actions.Action: _kinds_in(actions, actions.Action),
}
"""By the name under which each is stored."""


def encode(value: events.Event | actions.Action) -> dict[str, Any]:
    kind: type = type(value)
    if all(kinds.get(kind.__name__) is not kind for kinds in KINDS.values()):
        raise TypeError(
            f"{kind.__name__} is missing from rules.events or rules.actions, so it would never load"
        )
    return {"type": kind.__name__, **_adapter(kind).dump_python(value, mode="json")}


def _decoder(base: type) -> PlainValidator:
    kinds = KINDS[base]

    def decode(value: object) -> Any:
        if not isinstance(value, dict) or str(value.get("type")) not in kinds:
            raise ValueError(f"not a known kind of {base.__name__.lower()}")
        return _adapter(kinds[value["type"]]).validate_python(value)

    return PlainValidator(decode)


StoredEvent = Annotated[events.Event, _decoder(events.Event), PlainSerializer(encode)]
StoredAction = Annotated[actions.Action, _decoder(actions.Action), PlainSerializer(encode)]
