"""The rules in words, under the numbers that refusals cite."""

from collections.abc import Sequence

from adjudicator.rules import house
from adjudicator.rules.tables import table

_BOOK = table("rulebook")


def sections() -> dict[str, str]:
    """Each section's number and title, in order."""
    return {number: section["title"] for number, section in _BOOK.items()}


def rule_text(number: str) -> str | None:
    """A rule or a whole section as plain text, or None if there is no such number.

    Each rule starts with its number. Lines are not wrapped, and a blank line parts two rules.

    >>> rule_text("6.9")
    '6.9 When the engagement is over, the survivors lose all their hits.'
    """
    cited = number.strip().rstrip(".").upper()
    section = cited.partition(".")[0]
    if section not in _BOOK:
        return None
    entry = _BOOK[section]
    rules = {section: entry["text"]} if "text" in entry else {}
    rules |= {f"{section}.{index}": rule for index, rule in enumerate(entry.get("rules", ()), 1)}
    found = [f"{key} {rule.strip()}" for key, rule in rules.items() if cited in (section, key)]
    return "\n\n".join(found) or None


def quote(cited: str, chosen: Sequence[str]) -> str:
    """The answer to `rule`, in a game with these house rules. It takes a number, a house rule or "house"."""
    in_force = house.in_force(chosen)
    if cited.lower() == "house":
        return "\n\n".join(map(str, in_force)) or "This game has no house rules."
    if name := house.named(cited):
        rules = house.in_force([name])
        unused = [] if rules[0] in in_force else [f"{name} is not a house rule of this game."]
        return "\n\n".join([*unused, *map(str, rules)])
    if text := rule_text(cited):
        return "\n\n".join([text, *map(str, house.amending(chosen, cited.strip().rstrip(".")))])
    known = "; ".join(f"{number} {title}" for number, title in sections().items())
    return f"There is no such rule. The sections: {known}. `rule house` gives this game's house rules."
