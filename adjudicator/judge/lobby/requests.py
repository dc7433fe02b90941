"""Finds lobby orders inside sentences, such as "Could I join jade, please?". They are only ever offered."""

import re
from dataclasses import replace

from sqlmodel import Session

from adjudicator.orders import Mistake, Order, Parsed, lobby, parse
from adjudicator.orders.parsed import suggestion
from adjudicator.store.games import game_named

_WAYS_TO_ASK = {
    "create": r"(?:create|start|open|set up|host) (?:a |an |the )?(?:\w+ )?game,? (?:called |named )",
    "leave": r"(?:leave|out of|off|withdraw from|me from) (?:the )?(?:game )?",
    "join": r"(?:join|play in|seat in|in for|up for|me to) (?:in )?(?:the )?(?:game )?",
    "watch": r"(?:watch|observe|follow) (?:the )?(?:game )?",
}
ASKS = re.compile("|".join(rf"\b(?P<{verb}>{words})" for verb, words in _WAYS_TO_ASK.items()), re.IGNORECASE)
_MOST_SENTENCES, _MOST_WORDS = 10, 20


def with_requests(session: Session, parsed: Parsed) -> Parsed:
    """Gives a suggestion to each of the first sentences in doubt that has none."""
    asking = [x for x in parsed.doubts if not x.meant and ASKS.search(x.text)][:_MOST_SENTENCES]
    found = {x: order for x in asking if (order := _order_in(session, x.text))}
    offered = (replace(x, meant=(order,), message=suggestion([order]).strip()) for x, order in found.items())

    def others(doubts: list[Mistake]) -> list[Mistake]:
        return [x for x in doubts if x not in found]

    return replace(parsed, mistakes=[*others(parsed.mistakes), *offered], unread=others(parsed.unread))


def _order_in(session: Session, sentence: str) -> Order | None:
    """The longest run of words after the request that makes an order."""
    for request in list(ASKS.finditer(sentence))[:3]:
        words = [word.strip("\"'.,?!") for word in sentence[request.end() :].split()[:_MOST_WORDS]]
        if not words or (request.lastgroup != "create" and not game_named(session, words[0])):
            continue
        for length in range(len(words), 0, -1):
            read = parse([" ".join([str(request.lastgroup), *words[:length]])], role="lobby")
            if (
                len(read.orders) == 1
                and not read.doubts
                and isinstance(read.orders[0].order, lobby.LobbyOrder)
            ):
                return read.orders[0].order
    return None
