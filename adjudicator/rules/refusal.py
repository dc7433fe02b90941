"""Why an action was not carried out."""

from collections.abc import Iterable


class Refusal(Exception):
    """The text says what would be legal, and only what the acting seat may know."""

    def __init__(self, rule: str, text: str, waivable: bool = False) -> None:
        super().__init__(f"{text} (rule {rule})" if rule else text)
        self.rule = rule
        self.text = text
        self.waivable = waivable
        """Whether the game stays playable if a GM has the action carried out all the same."""


def either(choices: Iterable[object]) -> str:
    """Legal choices for a refusal's text."""
    return ", ".join(map(str, choices)) or "none"
