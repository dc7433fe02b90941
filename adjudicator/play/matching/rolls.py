"""Finds the rolls that a sentence speaks of: "on a 5", "if I roll 3 or higher", "1-3:"."""

import re

from adjudicator.orders.grammar.names import NUMBER_NAMES

FACES = frozenset(range(1, 7))

_FACE = rf"(?:[1-6]|{'|'.join(list(NUMBER_NAMES)[:6])})\b"
_UP = r"(?:\+|(?:or|and) (?:higher|more|better|above|up|over|greater)\b)"
_DOWN = r"(?:or|and) (?:lower|less|below|under|worse|fewer)\b"
_ITEM = rf"(?:{_FACE}(?: (?:-|to|through|thru) {_FACE}| {_UP}| {_DOWN})?|odd\b|even\b)"
_LIST = rf"{_ITEM}(?: (?:(?:,|/|or|and|an?) ){{1,3}}{_ITEM}(?! (?:to|>) \d\d))*"
_BETWEEN = (
    r"(?:(?:i|we|you|it|it's|its|that's|the|my|a|an|of|is|do|rolls?|rolled|get|throw|die|dice|comes?|up|shows?"
    r"|will|gives?|lands?|falls?|on|turns|out|be"
    r"|either|anything|but|not|except|other|than|over|above|under|below|more|less|at|least) )"
)
_CONDITION = re.compile(
    rf"(?:\b(?:if|should|when) {_BETWEEN}{{0,7}}"
    rf"|\b(?:on|with|for) (?=an? |(?:the |my )?rolls? |anything |odd|even){_BETWEEN}{{1,5}}"
    rf"|^(?:on|rolls?(?: of)?|an?) (?={_LIST} [:,>=-])|^on |^(?={_LIST} :))(?P<faces>{_LIST})"
)
_OTHERWISE = re.compile(
    r"(?:^|(?<=[,;] ))(?:otherwise|else(?! if)|(?:(?:on|for|if|with) )?(?:it's )?"
    r"(?:anything else|(?:any|all) other(?: rolls?| numbers?)?|other rolls))\b"
)
_ANY = re.compile(
    r"\b(?:whatever (?:i roll|the roll|the die|comes)|(?:on )?any roll|either way|regardless"
    r"|in (?:any|all|every|either) cases?|end if)\b"
)
MARK = re.compile(r"@(\d*|else)")


def marked(text: str) -> str:
    """Words that are parted by spaces, with a mark for each condition: "@25" for a roll of 2 or 5.

    >>> marked("if i roll a 4 or higher , attack")
    '@456 , attack'
    """
    text = _CONDITION.sub(lambda found: "@" + "".join(map(str, sorted(_faces(found)))), text)
    return _OTHERWISE.sub("@else", _ANY.sub("@123456", text))


def _faces(condition: re.Match[str]) -> frozenset[int]:
    faces: set[int] = set()
    for item in re.findall(_ITEM, condition["faces"]):
        numbers = [NUMBER_NAMES.get(x) or int(x) for x in re.findall(rf"\b{_FACE}", item)]
        if not numbers:
            faces |= {x for x in FACES if x % 2 == (item == "odd")}
        else:
            least = 1 if re.search(_DOWN, item) else numbers[0]
            faces |= set(range(least, 7 if re.search(_UP, item) else numbers[-1] + 1))
    before = set(condition.string[condition.start() : condition.start("faces")].split())
    if faces and before & {"over", "above", "more", "least"}:
        return frozenset(x for x in FACES if x > max(faces) - ("least" in before))
    if faces and before & {"under", "below", "less"}:
        return frozenset(x for x in FACES if x < min(faces))
    return FACES - faces if before & {"but", "not", "except", "other"} else frozenset(faces)
