"""Tells an order that has strayed into press from talk that is meant for the other player."""

from adjudicator.orders.grammar.tidy import words_of
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.loose import NoAttack, Staying, may_be
from adjudicator.orders.parsed import Playing, is_step
from adjudicator.orders.play import Stay
from adjudicator.orders.reading.parser import parse
from adjudicator.orders.spelling import word_set
from adjudicator.play.matching import find
from adjudicator.play.matching.collecting import mentions_in
from adjudicator.play.state import State
from adjudicator.play.trial import try_out
from adjudicator.rules.markers import COLOURS

_OTHER_PEOPLE = word_set("you your yours you're you'll you'd he he's his she she's her")
_ONLY_FOR_ONES_OWN = word_set("split move muster teleport enter summon flee")
"""Unlike "attack" and "stay", these are not what one asks another player to do about one's own legions."""


def reads_as_order(state: State, writer: Writer, sentence: str) -> bool:
    """Whether the grammar or the matching takes a sentence for an order to the writer's own side."""
    seat, words = writer.seat, words_of(sentence)
    view = state.view(seat)
    own = {name for x in view.legions_of(seat) for name in (x.marker, *view.contents[x.marker])}
    mentions = [x for x in mentions_in([sentence], view, seat)[0] if not x.denied]
    said = {name for x in mentions for name in x.names}
    for order in (x.order for x in parse([sentence], writer=writer).orders):
        if may_be(order, NoAttack | Staying | Stay):
            continue  # "I will not attack" and "Leave my Ogres alone" are everyday talk
        is_bare = words in (["done"], ["roll"], ["cancel", "plan"])
        is_legal = is_step(order) and try_out(state, seat, [order]).passed
        if is_bare or is_legal or (said & own and isinstance(order, Playing)):
            return True
    if words[:1] == ["auto"]:
        return True
    if said.isdisjoint(own) or mentions[0].names <= set(COLOURS) - {seat}:
        return False
    verbs = {name for x in mentions if "stay" not in x.names for name in x.names}
    if verbs & _ONLY_FOR_ONES_OWN and _OTHER_PEOPLE.isdisjoint(words):
        return True
    match = find(state, seat, [sentence])
    ordered = {word for reading in match.readings[:1] for order in reading for word in str(order).split()}
    return bool(said & own & ordered) and "hold" not in ordered and not match.is_doubtful
