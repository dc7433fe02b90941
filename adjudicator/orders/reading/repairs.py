"""What is wrong with an unread sentence and what it may be a slip for, as far as its words can tell."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from adjudicator.orders import anytime, gm, lobby, play
from adjudicator.orders.grammar import names
from adjudicator.orders.grammar.conditions import Item
from adjudicator.orders.grammar.lines import TEXT_VERBS, VERBS, explained, read_line, split_reason
from adjudicator.orders.grammar.play import is_known
from adjudicator.orders.grammar.tidy import uncommented, words_of
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.help.topics import TOPICS, topic_named
from adjudicator.orders.parsed import Role
from adjudicator.orders.reading.dates import with_full_dates

_LONGEST = 16
"""Words. A longer sentence is prose, and no slip."""
_MOST_TRIES = 8
_WORD = re.compile(r"([^\W_]+(?:'[^\W_]+)?)")
_GMS_WORDS = {
    "unfreeze|unpause|thaw": "resume",
    "change": "set",
    "(deadline|reminder|grace)": r"set \1",
    "give": "grant",
    "accept": "approve",
    "reject": "decline",
    "kill": "slay",
    "(winner|draw between)": r"end game \1",
    "(?:game )?position": "peek position",
    "roster|(?:list|show) players": "players",
    "game list|(?:list|show|my) games": "games",
}
"""How a GM may begin a command, and what the judge calls that."""
_WRAPPED = {
    r"(?:away|holiday|vacation|offline) (?:from |between )?([\d-]+) \w+ ([\d-]+).*": r"away \1 to \2",
    r"i(?:'m| am) back\W*$": "away off",
    r"(?:offer|propose|accept|agree to|vote for|like|take) (?:a|the) draw\b.*": "draw yes",
    r"(?:decline|refuse|reject|vote against) (?:a|the) draw\b.*": "draw no",
    r"resign(?:ing)?(?: from)?(?: the game| this game| now)?\W*$": "resign",
    r"^(?:here(?:'s| is) )?(?:my |the )?plan (?:for )?(?:my |the )?next (?:turn|go|move)\W*$": "plan",
    r"(?:cancel|scrap|scratch|forget|ignore|disregard|drop|delete|remove|clear|withdraw|abandon|ditch|bin)"
    r"(?: about)? (?:my|the|that)(?: \w+)? plan\b(?=\D*$)": "cancel plan",
    r"(?:send|resend|show)(?: me)? (?:the|my|a)(?: \w+)? (?:status|report|position)\b.*": "status",
    r"(?:send|resend|show)(?: me)? (?:the|my|a)(?: \w+){0,2} (history|chart|map)\b.*": r"\1",
    r"(?:set|change|switch|turn) (?:my|the) (?=address|time ?zone|reports|detail|updates|board|name)": "set ",
    r"(?=set (?:address|timezone|reports|detail|updates|board|name) )": "",
}
"""How an order that is not play may stand in a player's sentence, and how that order begins."""
_DOUBTING = re.compile(r"\b(?:not|never|if|unless|whether|might|maybe|you should|he|she|they)\b|n't\b", re.I)
_THANKS = re.compile(r"(?:[ ,]+(?:please|pls|thanks|inclusive|for me))*\W*$", re.IGNORECASE)


def repaired(text: str, role: Role, writer: Writer) -> list[Item]:
    """What the sentence holds with its spelling put right, or without the words around a side matter."""
    typed = words_of(text)
    dated = with_full_dates(text, writer.today) if writer.today else text
    for said, known in _WRAPPED.items() if role == "player" and len(typed) <= 2 * _LONGEST else ():
        found = re.search(rf"\b{said}", dated, re.IGNORECASE)
        if found and not _DOUBTING.search(found.string[: found.end()] + dated[found.end() :].split(",")[0]):
            start = found.expand(known)
            for order in (_THANKS.sub("", start + dated[found.end() :]), start):
                if items := _attempt(order, role, writer):
                    return items
    for repair in islice(_repairs(text, role, writer.lexicon), _MOST_TRIES):
        items = _attempt(repair, role, writer)
        has_text = bool(items) and isinstance(items[-1], anytime.Press | anytime.Memo | anytime.Appeal)
        if items and (has_text or "?" not in text) and not any(_too_free(x, typed) for x in items):
            return items
    return []


def fault_in(text: str, role: Role, error: Misread | None, writer: Writer) -> str:
    """What is wrong with a sentence that can only have been meant as an order. Otherwise ""."""
    words = words_of(split_reason(text)[0] if role == "gm" else text)
    if not (error and words):
        return ""
    topic = topic_named(words[0], role) if words[0] in VERBS[role] else None
    example = topic.example_of(words[0]) if topic else "\n"
    with_example = "" if "\n" in example else f' An example of this order: "{example}".'
    if error.sure:
        return error.message + ("" if "Did you mean" in error.message else with_example)
    if message := _for_another_role(text, role, Writer(rules=writer.rules)):
        return message
    if words == ["none"] and role == "player":
        return 'Say what you decline: "muster none", "acquire none", "summon none" or "carry none".'
    if (
        topic
        and "?" not in text
        and (words[0] != "if" or any(x.isdigit() or x in names.HEX_NAMES for x in words))
        and len(words) <= _LONGEST // 2
        and _has_details(words[1:], role, writer.lexicon)
    ):
        return explained(text, role, error, writer).message + with_example
    return ""


def _has_details(words: list[str], role: Role, lexicon: names.Lexicon) -> bool:
    """Whether the words after a verb are like an order's, and not like the rest of a sentence."""
    named = any(names.MARKER_SHAPE.fullmatch(x) or names.HEX_SHAPE.fullmatch(x) for x in words[:2])
    strange = sum(x.isalpha() and not _is_right(x, lexicon) for x in words)
    details = any(not x.isalpha() or x in lexicon.characters or x in names.SEAT_NAMES for x in words)
    return strange <= (named or role != "player") and (named or not words or details)


def _attempt(text: str, role: Role, writer: Writer) -> list[Item]:
    try:
        return read_line(text, role, writer)
    except Misread:
        return []


def _for_another_role(text: str, role: Role, writer: Writer) -> str:
    order = next(iter(_attempt(text, "gm" if role == "player" else "player", writer)), None)
    if role == "player":
        everyday = isinstance(order, gm.Announce | gm.Resume) or order in (gm.Log(), gm.Peek())
        is_command = isinstance(order, gm.Command) and not everyday
        return "This is a command of the GM's, and needs the GM's key." * is_command
    if not isinstance(order, gm.PlayerOrder) or isinstance(order, anytime.Memo | anytime.Appeal):
        return ""
    if role == "gm":
        return f'This is a player\'s order. To act for a seat, write "as Red: {text}".'
    return "This order belongs to a game. Send it in a reply to one of that game's reports."


def _too_free(order: Item, words: list[str]) -> bool:
    """Some orders take almost any word, so reaching one by a repair proves nothing."""
    if isinstance(order, anytime.Help):
        return order.topic is not None and topic_named(order.topic) is None
    if isinstance(order, lobby.Create | lobby.Join | lobby.Leave | lobby.Watch):
        return order.name not in words
    if isinstance(order, play.Give | anytime.Show) or order == play.Move(getattr(order, "legion", "")):
        # "Move fast" is one letter from moving the Fist.
        return not any(word in names.LEGION_NAMES for word in words)
    return False


def _repairs(text: str, role: Role, lexicon: names.Lexicon) -> Iterator[str]:
    for typed, known in _GMS_WORDS.items() if role == "gm" else ():
        if found := re.match(rf"(?:{typed})\b", text, re.IGNORECASE):
            yield found.expand(known) + text[found.end() :]
    # Only what stands before a free text is respelt.
    verb, _, rest = text.partition(" ")
    if near := [x for x in _near(verb.lower().rstrip(":"), lexicon) if x in TEXT_VERBS[role]]:
        yield f"{near[0]} {rest}"
    run_into = [
        x for x in sorted(VERBS[role] - {*TEXT_VERBS[role]}) if x[3:] and verb.lower()[:-2].startswith(x)
    ]
    yield from (f"{x} {text[len(x) :]}" for x in run_into)
    if text.lower().endswith(" of"):
        yield f"{text}f"
    head = text.partition(":")[0] if verb.lower() == "press" else uncommented(text).rstrip()
    # The words stand at the odd places, with what separates them between.
    pieces = _WORD.split(head)
    if not text.startswith(head) or len(pieces) > 2 * _LONGEST + 1:
        return
    choices = [
        [x] if at % 2 == 0 else _spellings(x, lexicon, alone=len(pieces) == 3) for at, x in enumerate(pieces)
    ]
    if role == "lobby":
        choices[2:] = [[x] for x in pieces[2:]]
    for chosen in islice(product(*choices), _MOST_TRIES):
        if list(chosen) != pieces:
            yield "".join(chosen) + text[len(head) :]


def _spellings(word: str, lexicon: names.Lexicon, alone: bool) -> list[str]:
    lower = word.lower()
    if names.MARKER_SHAPE.fullmatch(lower):
        return [word if lower in names.MARKER_IDS else lower.replace("o", "0")]
    near = [] if _is_right(lower, lexicon) else _near(lower, lexicon)
    if alone and word.istitle() and len(word) < 6:
        near = [x for x in near if set(x) == set(lower)]  # "Don" and "Rolf" are names
    return near[:2] or [word]


def _near(word: str, lexicon: names.Lexicon) -> list[str]:
    """People seldom miss a word's first letter: "Night" is no slip for "fight"."""
    near = _speller(lexicon).near(word)
    return [x for x in near if x != word and (x[0] == word[0] or sorted(x) == sorted(word))]


def _is_right(word: str, lexicon: names.Lexicon) -> bool:
    return is_known(word, lexicon) or word in _order_words(lexicon) or not word.isalpha()


@cache
def _order_words(lexicon: names.Lexicon) -> frozenset[str]:
    forms = {word for topic in TOPICS for form in topic.forms for word in words_of(form) if word.isalpha()}
    named = {*names.PICTURE_NAMES, *lexicon.characters, *lexicon.terrains, *names.SEAT_NAMES}
    return frozenset({*forms, *named, *VERBS["player"], *VERBS["gm"], *VERBS["lobby"], "recruit", "attack"})


@cache
def _speller(lexicon: names.Lexicon) -> names.Speller:
    return names.Speller(word for word in _order_words(lexicon) if len(word) > 2)
