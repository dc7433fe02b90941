"""Finds lobby orders inside sentences, such as "Could I join jade, please?". They are only ever offered."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace

from sqlmodel import Session, col, select

from adjudicator.orders import Order, Parsed, anytime, lobby
from adjudicator.orders.parsed import place_of
from adjudicator.orders.reading.mentions import ADDRESS, NUMBER, TIME, Prose, number_of, time_of
from adjudicator.orders.reading.parser import parse
from adjudicator.rules.house import HOUSE_RULES
from adjudicator.rules.markers import COLOURS
from adjudicator.store.games import GameRow, game_named

_IN = r"(?:count|deal|sign|put) me (?:in|up|down)|i'm in|i am in"
_LOOKING = re.compile(
    rf"\b(?:(?:i|me|(?:can|could|may) we)\b.{{0,40}}\bjoin"
    rf"|(?:new|another|open|any|a|what|which) games?|{_IN})\b",
    re.I,
)
_ABOUT_GAMES = re.compile(
    r"\b(?:games?|titan|play(?:ing|ed|ers?)?|opponents?|twins|how .{0,20}sign up)\b", re.IGNORECASE
)
_OPENING = r"create|start|open|set up|host|make|begin|organi[sz]e|run|new"
_NAME = r"[\"'\u201c]?(?P<name>[a-z0-9][a-z0-9-]{0,31})"
_CREATING = rf"(?<!you )(?:{_OPENING})(?= (?:an?|new|another) .{{0,40}}\b(?:game|match|twins|one)\b| game\b)"
_NAMING = (
    rf"(?:called|named|(?:call|name) (?:it|the game)|(?<!my )name(?: is| should be|:)) {_NAME}",
    rf"(?<=[\"\u201c]){_NAME}(?=[\"\u201d])",
    rf"(?:create|start|open|set up|host) (?!(?:an?|the|new|another|games?|one|it|at|my|up|for)\b){_NAME}",
)
_PLAYERS = r"[ -]?(?:players?|people|persons?|seats?|of us|handed|way|p)"
_SEATS = rf"(?:(?P<n>{NUMBER}){_PLAYERS}|(?:players:?|for) (?P<m>{NUMBER})(?!{_PLAYERS}\b))"
_CLOCK = (
    r"(?:per|a|each|every) (?:move|turn|decision)|moves?|turns?|deadlines?|time limits?|limits?|clock|each"
)
_NO_CLOCK = r"(?:no|without(?: an?| any)?) (?:deadline|clock|time limit|timer)s?|untimed"
_RELIABILITY = (
    r"reliab\w+(?: (?:of|is|at least|over|above|rating|score))* (?P<n>\d{1,3})(?: ?%| per ?cent)?"
    r"|(?P<m>\d{1,3})(?: ?%| per ?cent)(?: or (?:more|better))? reliab\w+"
)
_INVITING = r"invit\w+"
_OWN_NAME = r"(?:call me|my name is|my name's|i go by) (?P<name>[^\W\d][\w'-]*(?: (?-i:[A-Z])[\w'-]+)?)"
_ABOUT_A_GAME = {
    "leave": r"leave|(?:drop|pull) out|out of|me out|off|drop|cancel|withdraw\w*"
    r"|remove|quit|(?:can't|cannot|won't) (?:play|join|make)",
    "watch": r"watch\w*|observ\w+|follow|look at|spectat\w+",
    "join": rf"join\w*|play|seat|room|spot|place|add me|added|take part|{_IN}",
}
_SPARE_NAMES = ("amber", "beryl", "coral", "garnet", "jade", "onyx", "opal", "pearl", "ruby", "topaz")
_UNSAID = (None, False, ())
_LONGEST = 2000
"""Characters of prose in one mail."""


@dataclass
class Request:
    """What a mail asks of the lobby."""

    orders: list[Order]
    unplaced: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """What is wrong with the game that it describes."""
    games: list[GameRow] = field(default_factory=list)
    """Those that it names and has no order for."""
    speaks_of_inviting: bool = False
    changes_terms: bool = False
    """Its orders take the place of those that waited to be confirmed."""
    is_eager: bool = False
    """It says "Count me in", or the like."""


def is_looking(session: Session, lines: Sequence[str], plays: bool) -> bool:
    """Whether a mail speaks of games. If its writer `plays` in one, it has to speak of another."""
    text = " ".join(lines)[:_LONGEST]
    if _LOOKING.search(text) or (not plays and _ABOUT_GAMES.search(text)):
        return True
    return any(row.status == "forming" or not plays for row in _games_in(session, text))


def read(session: Session, parsed: Parsed, sender: str, awaited: Sequence[Order] = ()) -> Request:
    """`awaited` are the orders that a reply could confirm. Its words may change their terms."""
    orders = [line.order for line in sorted([*parsed.orders, *parsed.suggested], key=place_of)]
    sentences = [x.text for x in parsed.doubts if not x.meant]
    prose = Prose(sentences)
    if len(prose.text) > _LONGEST:
        return Request(orders, sentences)
    request = Request(orders)
    request.orders += [anytime.SetName(x["name"]) for x in prose.take(_OWN_NAME)[:1]]
    _read_create(session, prose, request, sender, awaited)
    if not any(isinstance(x, lobby.Create) for x in request.orders):
        for row in _games_in(session, prose.text):
            order = _about(row, prose)
            request.orders += [order] if order and order not in request.orders else []
            request.games += [] if order else [row]
    request.is_eager = "?" not in prose.text and bool(prose.take(_IN))
    request.speaks_of_inviting = any(prose.find(_INVITING))
    request.unplaced = prose.unused()
    return request


def _games_in(session: Session, text: str) -> list[GameRow]:
    words = set(re.findall(r"[a-z0-9-]+", re.sub(ADDRESS, "", text.lower())))
    current = col(GameRow.status).in_(["forming", "running"])
    return list(session.exec(select(GameRow).where(current, col(GameRow.name).in_(words))))


def _about(row: GameRow, prose: Prose) -> Order | None:
    """The order whose key word is nearest to the game's name."""
    if not (name := next(prose.find(re.escape(row.name)), None)):
        return None
    verbs = [
        (abs(found.start() - name.start()), verb, found)
        for verb, words in _ABOUT_A_GAME.items()
        for found in prose.find(words)
        if not prose.is_negated(found.start())
    ]
    if not verbs:
        return None
    giving_up = [x for x in verbs if x[1] == "leave" and x[2].start() < name.start()]
    verb = min(giving_up or verbs, key=lambda x: x[0])[1]  # "cancel my seat in coral"
    prose.take(rf"{_ABOUT_A_GAME[verb]}|{re.escape(row.name)}|take|seat|place|still|after all")
    if verb == "join":
        seats = prose.take("|".join(COLOURS)) if row.status == "running" else []
        return lobby.Join(row.name, seats[0][0].title() if seats else None)
    return lobby.Leave(row.name) if verb == "leave" else lobby.Watch(row.name)


def _read_create(
    session: Session, prose: Prose, request: Request, sender: str, awaited: Sequence[Order]
) -> None:
    """The terms are for the game that the sentences ask for, or else for the mail's or the offer's."""
    typed = [x for x in request.orders if isinstance(x, lobby.Create)]
    earlier = next((x for x in (*typed[::-1], *awaited) if isinstance(x, lobby.Create)), None)
    asks = [x for x in prose.find(rf"{_CREATING}|^create|(?<=\n)create") if not prose.is_negated(x.start())]
    ways = _NAMING if asks or not earlier else _NAMING[:1]
    named = next((x for way in ways for x in prose.find(way) if not prose.is_negated(x.start())), None)
    is_free = named and not game_named(session, named["name"].lower())
    if not (earlier or asks or (is_free and any(prose.find(rf"{_SEATS}|{TIME}|twins")))):
        return
    if named:
        prose.use(*named.span())
        name = named["name"]
    else:
        name = earlier.name if earlier else next((x for x in _SPARE_NAMES if not game_named(session, x)), "")
    prose.take(_CREATING)
    terms = " ".join(_terms(prose, sender))
    if earlier and name == earlier.name and not terms:
        return
    parsed = parse([f"create {name} {terms}"], role="lobby")
    request.faults += [x.cause for x in parsed.doubts]
    for order in (x.order for x in parsed.orders if isinstance(x.order, lobby.Create)):
        if earlier and not (asks and typed):
            request.orders = [x for x in request.orders if x != earlier]
            request.orders += [x for x in awaited if not typed and x != earlier and x not in request.orders]
            request.changes_terms = not typed
            changes = {key: x for key, x in asdict(order).items() if x not in _UNSAID}
            order = replace(earlier, **changes)
        request.orders.append(order)


def _terms(prose: Prose, sender: str) -> Iterator[str]:
    """Each as `create` writes it. Of two values the later counts, unless it is negated."""

    def wanted(pattern: str) -> list[re.Match[str]]:
        prose.take(rf"(?:not|instead of|rather than) (?:{pattern}|{NUMBER})")
        found = [x for x in prose.find(pattern) if not prose.is_negated(x.start())]
        for each in found:
            prose.use(*each.span())
        return found

    addresses = (
        wanted(ADDRESS) if any(prose.find(rf"{_INVITING}|with|for|between|ask|add|against|friends?")) else []
    )
    if reliable := wanted(_RELIABILITY):
        prose.take(r"at least|minimum|only|or (?:more|better|above)|who are|requir\w+")
        yield f"reliability {reliable[-1]['n'] or reliable[-1]['m']}"
    if wanted(r"twins|teams?|pairs? game|partners|2 ?v ?2"):
        yield "twins"
    clocks = [time_of(x) for x in wanted(TIME)] + ["off" for _ in wanted(_NO_CLOCK)]
    yield from [f"for {number_of(x['n'] or x['m'])} players" for x in wanted(_SEATS)][-1:]
    if clocks:
        prose.take(_CLOCK)
        yield f"deadline {clocks[-1]}"
    for rule in HOUSE_RULES:
        if wanted(rule.replace("no-", "(?:no|without)-").replace("-", "s?[ -]") + "s?"):
            prose.take(r"house(?: rules?)?|rules?|use|using")
            yield f"house {rule}"
    if invited := [x[0] for x in addresses if x[0].lower() != sender.lower()]:
        prose.take(rf"{_INVITING}|between|ask|add|against|friends?")
        yield f"invite {' '.join(invited)}"
