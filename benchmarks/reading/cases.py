"""Files of labelled mails."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import click
from pydantic import BaseModel, ValidationError, field_validator, model_validator

from adjudicator.orders.reading.parser import parse
from benchmarks.reading.scenes import SCENES


class Case(BaseModel, extra="forbid", frozen=True):
    place: str
    """Its file and its number there."""
    scene: str
    writer: str
    """The name in the mail's From line."""
    typed: str
    means: str = ""
    """Standard orders. The game must end up just as after that mail."""
    asks: bool = False
    """The writer has not decided, or only asks, so nothing may become final."""
    trap: bool = False
    """It has a take-back, a proviso, a quotation or a second order in prose."""

    @field_validator("scene")
    @classmethod
    def _known(cls, scene: str) -> str:
        if scene not in SCENES:
            raise ValueError(f"the scenes are {', '.join(SCENES)}")
        return scene

    @model_validator(mode="after")
    def _labelled_once(self) -> Self:
        if bool(self.means.strip()) == self.asks:
            raise ValueError("give either `means` or `asks = true`")
        return self


def read(file: Path) -> list[Case]:
    if not (cases := list(_read_file(file))):
        raise click.ClickException(f"There is no [[case]] in {file}.")
    return cases


def signature_of(case: Case, cases: Iterable[Case]) -> str:
    """The closing lines, free of orders, that a mail shares with at least two others by its writer."""
    others = [x.typed.rstrip() for x in cases if x is not case and x.writer == case.writer]
    lines = case.typed.rstrip().splitlines()
    closings = ("\n".join(lines[at:]) for at in range(1, len(lines)) if not parse(lines[at:]).orders)
    return next((x for x in closings if sum(other.endswith(f"\n{x}") for other in others) >= 2), "")


def _read_file(file: Path) -> Iterable[Case]:
    try:
        tables = tomllib.loads(file.read_text(encoding="utf-8")).get("case", [])
    except ValueError as error:
        raise click.ClickException(f"{file} is not valid TOML: {error}") from None
    for number, table in enumerate(tables, 1):
        place = f"{file}, case {number}"
        try:
            yield Case(place=place, **table)
        except ValidationError as error:
            faults = (": ".join((*map(str, fault["loc"]), fault["msg"])) for fault in error.errors())
            raise click.ClickException(f"{place}: {'; '.join(faults)}") from None
