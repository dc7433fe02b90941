"""The rules in words, under the numbers that refusals cite."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import log, sqrt

from adjudicator.rules import house
from adjudicator.rules.tables import table

_BOOK = table("rulebook")
_USUAL_LENGTH = 30
"""Of a rule, in telling words. A long rule has more words by chance."""
_TELLING = 2.6
"""About the score of one word that only four rules have."""
_EVERYDAY = re.findall(
    r"\w+",
    "what how why where when which who does did can could would should will the and that this there they you "
    "your are was were have has not for with about from into any all get work works mean means happen "
    "happens look looks right good idea think know sure still just now again then here his her him our out",
)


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


def nearest_rule(words: Sequence[str]) -> str | None:
    """The number of the rule that has most of these words, if any. Rare words count for more.

    >>> nearest_rule(["how", "does", "teleporting", "work"])
    '5.6'
    """
    rules, wanted = _stems_by_rule(), _stems(" ".join(words))
    spread = {stem: sum(stem in found for found in rules.values()) for stem in wanted}
    scores = {
        number: sum(sqrt(found[x]) * log(len(rules) / spread[x]) for x in wanted if x in found)
        / (found.total() / _USUAL_LENGTH) ** 0.3
        for number, found in rules.items()
    }
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > _TELLING else None


@cache
def _stems_by_rule() -> dict[str, Counter[str]]:
    rules = (x.partition(" ") for section in _BOOK for x in (rule_text(section) or "").split("\n\n"))
    return {number: _stems(text) for number, _, text in rules}


def _stems(text: str) -> Counter[str]:
    words = (x for x in re.findall(r"[a-z]{3,}", text.lower()) if x not in _EVERYDAY)
    return Counter(re.sub(r"(?:ing|ed|es|s|e)$", "", x)[:7] for x in words)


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
