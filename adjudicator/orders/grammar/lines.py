"""Reading one line as the orders of a role. Nothing is guessed here."""

import re
from collections.abc import Sequence
from dataclasses import replace

from adjudicator.orders import ahead, anytime, gm, play
from adjudicator.orders.base import EVERYONE
from adjudicator.orders.catalog import verbs_of
from adjudicator.orders.grammar.conditions import Conditions, End, Item
from adjudicator.orders.grammar.fixed import fixed_verbs, read_fixed
from adjudicator.orders.grammar.names import SEAT_NAMES, Speller
from adjudicator.orders.grammar.play import read_play, why_not
from adjudicator.orders.grammar.tidy import uncommented, words_of
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Order, Role
from adjudicator.orders.spelling import runs_on, word_set

_PLAYER = fixed_verbs("player")
TEXT_VERBS: dict[Role, tuple[str, ...]] = {
    "player": ("press", "memo", "appeal"),
    "gm": ("press", "announce", "as"),
    "lobby": (),
}
PLAY_VERBS = verbs_of("player", play.PlayOrder | ahead.Conditional)
VERBS = {role: verbs_of(role) for role in EVERYONE}
"""The first words of the standard forms."""
ENDS = (["end"], ["end", "press"], ["end", "plan"])

_CLAUSE_BREAK = re.compile(r"(;|, |\. | and (?:then )?| then |(?<=^plan):)", re.IGNORECASE)
_COURTESIES = word_set("please pls thanks i and then also ok")
_MARK = r"[:,\u2013\u2014-]"
_VERB_AND_TEXT = re.compile(
    rf"([a-z]+)(?: ?({_MARK})(?<!\w-)| ?(:)| |[.!]?$) ?(.*)", re.IGNORECASE | re.ASCII
)
_NAME_AND_TEXT = re.compile(rf"(?:to )?(\w+)(?: ?({_MARK})|[.!]? ?(?:#.*)?$| ) ?(.*)", re.IGNORECASE)
_SET_NAME = re.compile(r"set (?:my )?name\b(?: to\b)?[ :=]*([^#]*)(?:#.*)?", re.IGNORECASE)
_NAME_OFF = word_set("off none clear reset remove delete")
_IN_ALL_GAMES = re.compile(
    r",? \(?(?:(?:(?:in|for) )?(?:all (?:of )?(?:my )?games|every game)|everywhere)[). ]*$", re.I
)
_REPLACE_BY_NAME = re.compile(
    r"(?:please )?(replace \w+) (?:(?:with|by)\b ?)?+([^@#]+)"
    r"<([^<> ]+@[^<> ]+)(?: ?<mailto:[^<> ]+> ?)?>\"?\.?",
    re.IGNORECASE,
)
_REPLACE_BY_MEMBER = re.compile(r"(?:please )?(replace \w+) (?:with|by) ([^@#<>?]{1,60}?)\.?", re.IGNORECASE)
_IN_NO_NAME = re.compile(
    r"\b(?:the|and|or|if|as|for|since|until|then|now|please|is|has|he|she|they|who|some\w+|any\w+|"
    r"captain|computer|robot)\b|^(?:a |another |(?:an )?ai$|bot$)",
    re.IGNORECASE,
)
"""A line with such a word is a sentence, whose reading is offered."""
_TEXT_ORDER_LATER = re.compile(r"(?<=\w)[;.,] (?=press [a-z, ]{2,50}: ?\S|memo:)", re.IGNORECASE)
_BECAUSE = re.compile(r"\bbecause\b[:, ]*", re.IGNORECASE)
_RECIPIENTS = SEAT_NAMES | {"all": "all", "gm": "gm"}
_READER = f"(?:{'|'.join(_RECIPIENTS)})"
_SEVERAL_READERS = re.compile(
    rf"(?:to )?({_READER}(?:(?:,? and |,? | ?[,&+] ?){_READER}){{1,6}})(?: ?: ?(.*))?",
    re.IGNORECASE | re.ASCII,
)
_NEAR_RECIPIENTS = Speller(_RECIPIENTS)
_PRESS_DESKS = ("office", "contact", "contacts", "enquiries", "inquiries", "release", "releases", "kit")


def read_line(text: str, role: Role, writer: Writer) -> list[Item]:
    """What a tidied line holds. The first line of a plan or a press block gives an empty one."""
    found = _VERB_AND_TEXT.match(text)
    verb = found[1].lower() if found else ""
    if found and verb in TEXT_VERBS[role]:
        return [*_read_text_order(verb, bool(found[2] or found[3]), found[4], writer)]
    if (
        verb in ("set", "away")
        and role != "lobby"
        and (scope := _IN_ALL_GAMES.search(text.partition("#")[0]))
    ):
        return [_in_all_games(read_line(text[: scope.start()], role, writer))]
    if name := _SET_NAME.fullmatch(text):
        return [_set_name(name[1])]
    if role == "player":
        later = _TEXT_ORDER_LATER.search(text)
        if later and uncommented(text[: later.end()]).endswith(later[0]):
            return [
                *_read_player(text[: later.start()], writer),
                *read_line(text[later.end() :], role, writer),
            ]
        return _read_player(text, writer)
    command, reason = split_reason(text) if role == "gm" else (text, "")
    if role == "gm" and (named := _REPLACE_BY_NAME.fullmatch(command)):
        replacing = read_fixed(words_of(f"{named[1]} {named[3]}"), role, writer.rules)
        assert isinstance(replacing, gm.Replace)
        return [replace(replacing, name=named[2].strip(' "\u201c\u201d'), reason=reason)]
    named = _REPLACE_BY_MEMBER.fullmatch(uncommented(command).strip()) if role == "gm" else None
    if named and not _IN_NO_NAME.search(named[2]):
        replacing = read_fixed(words_of(f"{named[1]} {gm.CAPTAIN}"), role, writer.rules)
        assert isinstance(replacing, gm.Replace)
        return [replace(replacing, player=named[2].strip(' "\u201c\u201d'), reason=reason)]
    order = read_fixed(_without_courtesies(words_of(command)), role, writer.rules)
    return [replace(order, reason=reason) if isinstance(order, gm.Command) else order]


def _in_all_games(items: list[Item]) -> Order:
    if len(items) != 1 or not isinstance(order := items[0], anytime.ForAllGames):
        raise Misread(
            'Only "away" and "set" with "address", "timezone" or "name" can be for all games.', sure=True
        )
    return replace(order, all_games=True)


def _set_name(text: str) -> anytime.SetName:
    """A name keeps its capitals, so it is read from the line and not from its words."""
    if not (name := text.strip(' "\u201c\u201d')):
        raise Misread("The line ends where it needs a name.", sure=True)
    return anytime.SetName("" if name.lower().rstrip(".!") in _NAME_OFF else name)


def _read_player(text: str, writer: Writer) -> list[Item]:
    words, error = words_of(text), None
    if words in ENDS:
        return [End()]
    if words and words[0] in _PLAYER:
        try:
            return [read_fixed(words, "player", writer.rules)]
        except Misread as misread:
            error = misread
    try:
        if {"end", *_PLAYER}.isdisjoint(words):
            return [*read_play(text, writer)]
        return _read_clauses(uncommented(text), writer)
    except Misread as misread:
        raise error or misread from None


def _read_clauses(text: str, writer: Writer) -> list[Item]:
    """A line in which other orders stand among the play orders: "done; auto muster"."""
    items: list[Item] = []
    playing = ""
    pieces = _CLAUSE_BREAK.split(text)
    for clause, mark in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        if item := _polite_fixed_form(words_of(clause), writer):
            items += [*_play_in(playing, writer), item]
            playing = ""
        else:
            playing += clause + mark
    return [*items, *_play_in(playing, writer)]


def _play_in(text: str, writer: Writer) -> tuple[Item, ...]:
    return () if _COURTESIES.issuperset(words_of(text)) else read_play(text.strip(), writer)


def _polite_fixed_form(words: list[str], writer: Writer) -> Order | End | None:
    if words in ENDS:
        return End()
    bare = _without_courtesies(words)
    if not bare or bare[0] not in _PLAYER or (bare[0] == "plan" and bare != words):
        return None
    try:
        return read_fixed(bare, "player", writer.rules)
    except Misread:
        return None


def _without_courtesies(words: list[str]) -> list[str]:
    """Without a "please" at either end. As a second word it may be a game's name."""
    start = next((at for at, word in enumerate(words) if word not in _COURTESIES), len(words))
    end = len(words)
    while end > start + 1 and words[end - 1] in _COURTESIES and (end > start + 2 or words[start] in _PLAYER):
        end -= 1
    return words[start:end]


def explained(text: str, role: Role, error: Misread, writer: Writer) -> Misread:
    """The error of `read_line` with its exact cause, which takes longer to find."""
    first = next(iter(words_of(text)), "")
    if role != "player" or error.sure or first in (*_PLAYER, *TEXT_VERBS[role]):
        return error
    return why_not(text, writer)


def orders_in(text: str, role: Role, writer: Writer) -> list[Order]:
    """The orders of a line that stands alone."""
    return [x for x in Conditions().apply(read_line(text, role, writer)) if isinstance(x, Order)]


def split_reason(text: str) -> tuple[str, str]:
    """What stands before and after `because`."""
    found = _BECAUSE.search(text.partition("#")[0])
    return (text[: found.start()].rstrip(" ,"), text[found.end() :]) if found else (text, "")


def _read_text_order(verb: str, marked: bool, text: str, writer: Writer) -> Sequence[Order]:
    if verb == "press":
        return _press(marked, text)
    if verb == "as":
        return [_as_seat(text, Writer(rules=writer.rules))]
    if not text:
        raise Misread(f'"{verb}" needs its text on the same line.', sure=True)
    if verb == "memo" and words_of(text) == ["off"]:
        return [anytime.MemoOff()]
    if not marked and runs_on(text):
        hint = f'If it is an order, write a colon after "{verb}". If not, put # before it.'
        raise Misread(f"This may be a remark or an order. {hint}", sure=True)
    if verb == "announce":
        return [gm.Announce(text, reason=split_reason(text)[1])]
    return [anytime.Memo(text) if verb == "memo" else anytime.Appeal(text)]


def _press(marked: bool, rest: str) -> list[anytime.Press]:
    if several := _SEVERAL_READERS.fullmatch(rest):
        readers = dict.fromkeys(_RECIPIENTS[x] for x in words_of(several[1]) if x in _RECIPIENTS)
        return [anytime.Press(reader, several[2] or "") for reader in readers]
    found = _NAME_AND_TEXT.match(rest)
    name, mark, text = (found[1].lower(), found[2], found[3]) if found else ("", None, "")
    first = next(iter(words_of(text)), "")
    if name not in _RECIPIENTS:
        near = _NEAR_RECIPIENTS.near(name)
        hint = f' Is "{name}" meant for {_RECIPIENTS[near[0]]}?' if near else ""
        addressed = (marked or mark == ":") and name not in _PRESS_DESKS and not re.search(r"@|\d{3}", rest)
        sure = not rest or addressed or bool(near and not text)
        raise Misread(f'Press goes to colours, to "all" or to "gm".{hint}', sure=sure)
    to = _RECIPIENTS[name]
    if mark != ":" and (first in _RECIPIENTS or first == "and"):
        raise Misread('Name only colours, "all" or "gm", and then put a colon.', sure=True)
    if text and mark != ":":
        message = f'Press on one line needs a colon, after "{to}".'
        raise Misread(message, sure=first not in ("the", "of", "button", "buttons"))
    return [anytime.Press(to, text)]


def _as_seat(rest: str, writer: Writer) -> gm.As:
    command, reason = split_reason(rest)
    found = _NAME_AND_TEXT.match(command)
    name, mark, text = (found[1].lower(), found[2], found[3]) if found else ("", None, "")
    if name not in SEAT_NAMES:
        raise Misread('"as" needs a colour.', sure=mark == ":" and bool(_NEAR_RECIPIENTS.near(name)))
    try:
        orders = orders_in(text, "player", writer)
    except Misread as error:
        cause = explained(text, "player", error, writer).message
        raise Misread(cause, sure=mark == ":" or error.sure) from None
    if len(orders) != 1 or opens_block(orders[0]) or not isinstance(orders[0], gm.PlayerOrder):
        raise Misread('"as" takes one order, on the same line.', sure=True)
    return gm.As(SEAT_NAMES[name], orders[0], reason=reason)


def opens_block(order: object) -> bool:
    return isinstance(order, ahead.Plan) or (isinstance(order, anytime.Press) and not order.text)
