"""The answers to `help`, and the short legends that reports print."""

import textwrap

from adjudicator.orders.help.topics import TOPICS, Topic, topic_named
from adjudicator.orders.parsed import Role

_WIDTH = 76
_HOW_TO_WRITE = (
    "Write your orders above any quoted text, in these forms or as you would say them: Rd02 to 117, recruit "
    "Troll. # starts a comment. Greetings are passed over. If the judge cannot read a "
    "sentence, nothing runs: it shows its reading, and waits for your yes."
)
_IN_THE_LOBBY = "Write one of these orders, or say it in your own words. The judge asks before it acts."
_MEANINGS = {example: meaning for topic in TOPICS for example, meaning in topic.forms.items()}
_LEGENDS = {
    "split": ("split Rd01 into Rd03: Ogre Ogre", "roll", "if roll 1, 4: move Rd01 to 42"),
    "move": (
        "move Rd01 to 42",
        "move Rd02 to 105 muster Lion",
        "move Rd01 to 42 side left",
        "teleport Rd01 to 300 showing Angel",
        "undo",
        "done",
    ),
    "engage": ("engage 42",),
    "fight": ("fight", "flee", "concede", "propose Rd01 wins losing Ogre Ogre", "enter Ogre at C1"),
    "terms": ("accept", "reject", "propose Rd01 wins losing Ogre Ogre", "propose both die", "concede"),
    "maneuver": (
        "enter Ogre at C1",
        "move C3 to D4",
        "hold",
        "strike D4 at E3",
        "done",
        "concede",
        "auto battle",
    ),
    "strike": (
        "strike D4 at E3",
        "strike D4 at E3 or E4",
        "strike D4 at E3 needing 6 with 6 dice carry E4 D5",
        "done",
        "auto strike",
    ),
    "strike_back": ("strike D4 at E3", "strike D4 at E3 or E4", "maneuver:", "strikes:", "auto strike"),
    "carry": ("carry E4 D5", "carry none"),
    "spoils": (
        "acquire Angel",
        "acquire none",
        "summon Angel from Rd02",
        "summon none",
        "reinforce Lion",
        "reinforce none",
    ),
    "muster": ("muster Rd01 Troll", "muster Rd01 Troll with Ogre", "muster Rd01 best", "muster none"),
    "take": ("take 2",),
    "give": ("give Rd03 Rd05",),
}


def legend(question: str) -> list[tuple[str, str]]:
    """Examples of the orders that answer a question, with their meanings."""
    return [(example, _MEANINGS[example]) for example in _LEGENDS[question]]


def help_text(topic: str | None, role: Role = "player") -> str:
    """Plain text on one order, or on all that the role may give."""
    own = [entry for entry in TOPICS if role in entry.roles]
    if topic is None:
        return _overview(own, _IN_THE_LOBBY if role == "lobby" else _HOW_TO_WRITE)
    found = topic_named(topic.lower(), role)
    if found is None:
        names = ", ".join(sorted(entry.name for entry in own))
        return textwrap.fill(f"There is no help on that. The topics are: {names}.", _WIDTH)
    paragraphs = ["\n".join(_entry(*form) for form in found.forms.items()), textwrap.fill(found.note, _WIDTH)]
    if role not in found.roles:
        owner = {"player": "players in a game", "gm": "the GM", "lobby": "people who are looking for a game"}
        paragraphs.append(f"This is for {owner[found.roles[0]]}.")
    return "\n\n".join(filter(None, paragraphs))


def _overview(topics: list[Topic], opening: str) -> str:
    groups: dict[str, list[str]] = {}
    for topic in topics:
        # One example for each first word keeps the list short and still shows every order.
        firsts: dict[str, str] = {}
        for example in topic.forms:
            firsts.setdefault(example.split()[0], example)
        entries = (_entry(example, topic.forms[example]) for example in firsts.values())
        groups.setdefault(topic.group, []).extend(entries)
    sections = ("\n".join([group, *entries]) for group, entries in groups.items())
    closing = 'For more on an order, send "help" and its first word.'
    return "\n\n".join([textwrap.fill(opening, _WIDTH), *sections, closing])


def _entry(example: str, meaning: str) -> str:
    """An example with its meaning as a comment, so that it can be copied as it stands."""
    first, *rest = example.splitlines()
    beside = f"  {first:<20}  # {meaning}"
    # Free text would take a comment beside it for more of the text.
    fits = len(beside) <= _WIDTH and first.split()[0] not in ("press", "memo", "appeal", "announce")
    fits = fits and "because" not in first
    lines = [beside] if fits else [f"  {first}", f"      # {meaning}"]
    if rest:
        lines = [f"  # {meaning}:", *(f"  {line}" for line in (first, *rest))]
    return "\n".join(lines)
