"""The topics of `help`, gathered from the orders' classes."""

from dataclasses import dataclass

from adjudicator.orders import gm, play
from adjudicator.orders.base import BaseOrder, Role
from adjudicator.orders.catalog import KINDS


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    group: str
    forms: dict[str, str]
    """Examples and what they mean."""
    note: str = ""
    also: tuple[str, ...] = ()
    """Other words that lead here."""
    roles: tuple[Role, ...] = ("player",)

    def example_of(self, verb: str) -> str:
        return next((form for form in self.forms if form.startswith(verb)), next(iter(self.forms)))


def topic_named(word: str, role: Role | None = None) -> Topic | None:
    """The role's own topic, if it has one for that word."""
    own = next((x for x in TOPICS if role in x.roles and word in (x.name, *x.also)), None) if role else None
    return own or _BY_WORD.get(word) or _BY_WORD.get(word.removesuffix("s"))


def _name(kind: type[BaseOrder]) -> str:
    return kind.TOPIC or kind.verbs()[0]


def _topic(first: type[BaseOrder]) -> Topic | None:
    """The topic that this order opens, if no order before it has."""
    kinds = [x for x in KINDS if (_name(x), x.ROLES) == (_name(first), first.ROLES)]
    forms = {example: meaning for x in kinds for example, meaning in x.HELP.items()}
    words = tuple(word for x in kinds for word in (*x.verbs(), *x.KEYWORDS.split()))
    note = " ".join(x.NOTE for x in kinds if x.NOTE)
    return Topic(_name(first), first.GROUP, forms, note, words, first.ROLES) if first is kinds[0] else None


TOPICS = (
    *filter(None, map(_topic, KINDS)),
    Topic(
        "sheet",
        play.Done.GROUP,
        {"as on the sheet": "give the orders on the sheet of the report that you reply to"},
        'Its # lines are left out. In "as on the sheet, but move Rd01 to 42", the move replaces the '
        "sheet's line for that legion, or is added if there is none.",
    ),
    Topic(
        "because",
        gm.Command.GROUP,
        {"resume because Blue is back": "give the reason for a command"},
        'A command that changes the game needs one. A line of only "because ..." serves the commands just '
        "above it.",
        ("reason",),
        gm.Command.ROLES,
    ),
)
_BY_WORD = {word: topic for topic in reversed(TOPICS) for word in (topic.name, *topic.also)}
