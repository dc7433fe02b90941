"""The type of a column that holds a structured value as JSON."""

from functools import cached_property
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Column, Dialect, Text, TypeDecorator
from sqlmodel import Field


class Json(TypeDecorator[Any]):
    impl = Text
    cache_ok = True

    def __init__(self, kind: Any = None) -> None:
        super().__init__()
        self._kind = kind

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        """Slow to build, and most commands read only a few columns."""
        return TypeAdapter(self._kind)

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return self._adapter.dump_json(value).decode()

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return self._adapter.validate_json(value)


def json_column(kind: Any) -> Column[Any]:
    return Column(Json(kind), nullable=False)


def json_field(kind: Any, default: Any) -> Any:
    return Field(default=default, sa_column=json_column(kind))
