"""What the class of an order says about it, beside its fields."""

import re
from dataclasses import dataclass, field, fields
from datetime import timedelta
from typing import Any, ClassVar, Literal, cast, dataclass_transform

from adjudicator.durations import spell_duration
from adjudicator.orders.spelling import spell

Role = Literal["player", "gm", "lobby"]
IN_A_GAME: tuple[Role, ...] = ("player", "gm")
EVERYONE: tuple[Role, ...] = ("player", "gm", "lobby")

_FIELD = re.compile(r"\{(\w+):?([^/}]*)/?([^}]*)\}")
_PART = re.compile(r"\[(.*?)\]|((?:\{.*?\}|\S)+)")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class BaseOrder:
    """Each subclass is a frozen dataclass. The verb lists, the grammar and `help` are made from these."""

    FORM: ClassVar[str] = ""
    """The standard form. By default, the verb and the fields, or the first example if it has no field.

    {land}           the field's value
    {on:yes/no}      the first words if the field is set, or else the second; {angel:/none} keeps a set value
    [side {side}]    left out if the field is empty
    """
    SYNTAX: ClassVar[str] = ""
    """The ways to write it, in the notation of `grammar/notation.py`, with the words of `grammar/words.py`.

    The slots fill the fields, or the parameters of a class method `read` if there is one.
    A play order has its rules in `grammar/play.txt`, and free text is read in `grammar/lines.py`.
    """
    HELP: ClassVar[dict[str, str]] = {}
    """Examples in the standard form, with their meanings. Their first words are the order's verbs."""
    NOTE: ClassVar[str] = ""
    """What `help` says below the examples."""
    TOPIC: ClassVar[str] = ""
    """The topic of `help` that it belongs to, if that is not its first verb."""
    KEYWORDS: ClassVar[str] = ""
    """More words that lead to that topic."""
    SYNONYMS: ClassVar[str] = ""
    """More verbs."""
    GROUP: ClassVar[str] = "At any time"
    """Its heading in the list of all orders."""
    ROLES: ClassVar[tuple[Role, ...]] = ("player",)
    GIVES_UP: ClassVar[bool] = False
    """It gives something away for good, so the judge asks first if the words may have been meant as press."""
    PHASE: ClassVar[str] = ""
    """For an order that has one legion or character do something: the phase in which it does so."""
    UNASKED: ClassVar[bool] = False
    """It may be given in an engagement while the game waits for somebody else."""
    DRAWN: ClassVar[bool] = False
    """The board page shows all that it does, so a draft need not spell it out."""
    FINAL: ClassVar[tuple[str, str] | None] = None
    """For an order that ends a draft on the board page: the button that sends it, and what then happens."""
    SUBJECT: ClassVar[str] = ""
    """What it settles, as a path with fields. A mail that arrives late does not undo a newer order whose
    subject begins with this one, or the other way round. A play order's is by default its own words.
    """

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    @classmethod
    def verbs(cls) -> list[str]:
        return [*(example.split()[0].rstrip(":") for example in cls.HELP), *cls.SYNONYMS.split()]

    def words(self) -> str:
        """The standard form, without a GM's reason."""
        slots = [f"{{{x.name}}}" for x in fields(cast(Any, self)) if not x.kw_only]
        usual = " ".join([self.verbs()[0], *slots]) if slots else next(iter(self.HELP))
        parts = _PART.findall(self.FORM or usual)
        shown = (plain or optional for optional, plain in parts if all(self._values(optional)))
        return spell(*(_FIELD.sub(self._value, part) for part in shown))

    def subject(self) -> str:
        return _FIELD.sub(self._value, self.SUBJECT)

    def __str__(self) -> str:
        return self.words()

    def _values(self, part: str) -> list[str]:
        return [self._value(found) for found in _FIELD.finditer(part)]

    def _value(self, found: re.Match[str]) -> str:
        name, if_set, if_unset = found.groups()
        value = getattr(self, name)
        if not value and (if_set or if_unset):
            return if_unset
        if isinstance(value, timedelta):
            return spell_duration(value) if value else "off"
        return if_set or ("" if isinstance(value, bool) else spell(value))
