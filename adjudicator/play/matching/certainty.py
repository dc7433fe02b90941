"""Checks that each word of a mail is a mention that an order uses, or is listed as harmless."""

import re
from collections.abc import Collection, Iterator, Sequence, Set
from itertools import groupby, pairwise

from adjudicator.orders.grammar.tidy import plain
from adjudicator.orders.spelling import word_set
from adjudicator.play.matching.collecting import mentions_in
from adjudicator.play.matching.mentions import Mention
from adjudicator.play.matching.remarks import ONLY_TALK, OPENING
from adjudicator.play.matching.vocabulary import LEADS, VERBS, Word
from adjudicator.rules import Position
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.markers import COLOURS

_SECOND_THOUGHTS = word_set("correction retract proviso later else")
"""A phrase with one of these cues is never harmless, even if each of its words is."""
_WEAK = word_set("move take yes next new")
"""The cues of everyday words such as "go" and "have", which an order need not use."""
_ANSWERS = {"roll": ("split",), "fight": ("fight", "terms", "engage"), "accept": ("terms",), "propose": ()}
"""The cues of nouns such as "dice" and "battle", and the questions to which each may be an answer."""
_HEADINGS = word_set("move attack back muster split")
_COMMANDS = frozenset({"roll", "fight", "reject", "nope", "no split", "no summon", "no reinforce", "no flee"})
_AROUND_A_COMMAND = word_set(
    "i we us you do i'll ill we'll will shall let's lets let her just no not don't dont it this ok okay "
    "for me the a time"
)
_HAVING = word_set("have has i've ive we've")
_WISHING = word_set("i'll ill we'll he'll she'll it'll they'll will shall can may to let's lets us")
_DECLINING = word_set("stay none whole reject")
_PRONOUNS = word_set("they them")
_BEING = word_set("am is are be been i'm im we're it's he's she's they're you're that's thats there's")
_LEAVING = word_set("off out away over down")
_THIRD_PERSON = word_set("he she they he'll she'll they'll his her their")
_ASKING = re.compile(
    r"(?:(?:is|are|was|were|does|did|has|can|may|will|shall)"
    r" (?:i|we|you|he|she|it|they|that|this|there|the|my|his|an?|_)"
    r"|(?:do|have|am) (?:i|we|you))\b"
)
"""How a question begins that lacks its mark. "_" is a name."""
_PLAIN_TEXT = re.compile(r"[a-z\d ,.;:!?()'+&/>=|@%\U0001f600-\U0001f60e\U0001f3b2\U0001f44d\U0001f91e-]*")
_QUOTED = re.compile(r"[^s ]'(?!\w)")
"""The end of a quotation in single marks."""
_DATED = re.compile(r"\b(?:turn|round) (\d+)|(?!1st\W*$)\d(?:st|nd|rd|th)\b|\d{5}|\d{3}[ -]\d{4}")
"""Numbers that the scanner leaves out."""


def is_remark(text: str, view: Position, seat: str) -> bool:
    """Whether it is harmless wherever it stands."""
    _, words = mentions_in([text], view, seat, with_remarks=True)
    is_listed = all(x.is_mark or "interjection" in x.lists or "anywhere" in x.remarks for x in words)
    return bool(words) and is_listed and not any(loose_ends([text], words, (), view, (), {"anywhere"}))


def is_a_command(words: Sequence[Word], used: Sequence[Mention]) -> bool:
    """Whether verbs alone are plainly an order: "We'll fight", but not "A fine battle" or "Stand by"."""
    clauses = [x for x in _clauses(list(words)) if any(word.mention is y for word in x for y in used)]
    rest = (x for clause in clauses for x in clause if not (x.mention or x.is_mark or x.remarks & ONLY_TALK))
    is_bare = all(x.text in _AROUND_A_COMMAND or x.lists & {"interjection", "request"} for x in rest)
    return is_bare and any(x.names & _COMMANDS for x in used)


def loose_ends(
    sentences: Sequence[str],
    words: Sequence[Word],
    used: Sequence[Mention],
    view: Position,
    read: Collection[str],
    remarks: Set[str],
) -> Iterator[tuple[int, str]]:
    """What is not accounted for, with the number of its sentence. The grammar has `read` some sentences.

    `remarks` are the kinds of remark that are harmless beside the mail's orders.
    """
    for at, text in enumerate(sentences):
        is_dated = any(x[1] != str(view.turn) for x in _DATED.finditer(plain(text)))
        is_plain = _PLAIN_TEXT.fullmatch(plain(text)) and not _QUOTED.search(plain(text))
        if text not in read and (is_dated or not is_plain):
            yield at, text
        # The matching must not pass over an order that only the grammar knows.
        if text in read and not text.endswith(":") and not any(x.mention for x in words if x.sentence == at):
            yield at, text
    check = _Check(used, view, remarks)
    for at, sentence in groupby(words, lambda x: x.sentence):
        yield from ((at, x.text) for x in check.sentence(list(sentence), sentences[at] in read))


class _Check:
    """Its methods give the words that are not accounted for."""

    def __init__(self, used: Sequence[Mention], view: Position, remarks: Set[str]) -> None:
        self._remarks, self._seat = remarks, view.question and view.question.seat
        self._used, self._view, self._has_ordered = {id(x) for x in used}, view, False
        self._seconds = {x.names for x in used if x.is_character and "other" in x.leads}
        self._asked = asked = view.question.kind if view.question else ""
        self._is_entering = any(not x.hex for x in view.battle.pieces) if view.battle else asked == "fight"
        self._weak = _WEAK | {cue for cue, questions in _ANSWERS.items() if asked not in questions}

    def _is_used(self, word: Word) -> bool:
        return id(word.mention) in self._used

    def sentence(self, words: list[Word], is_read: bool) -> Iterator[Word]:
        words = list(self._without_remarks(words))
        is_request = any("request" in x.lists for x in words)
        for at, word in enumerate(words):
            # "Everyone attacks but the lazy Ogre."
            excepts = word.text == "but" and any(map(self._is_used, words[:at]))
            asks = word.text == "?" or (not at and word.text in ("which", "where", "who"))
            if word.names & _SECOND_THOUGHTS or excepts or (asks and not is_request):
                yield word
        for clause in _clauses(self._without_contrasts(words)):
            opening = " ".join("_" if x.mention and not x.lists else x.text for x in clause[:2])
            if _ASKING.match(opening) and "request" not in clause[0].lists:
                yield clause[0]
            loose = (x for x in self._clause(clause, is_read) if x.mention or not is_read)
            yield from (x for x in loose if not ("joining" in x.lists and any(map(self._is_used, words))))

    def _without_remarks(self, words: list[Word]) -> Iterator[Word]:
        """A remark from which the reading takes a mention has to pass as an order."""
        first = next((at for at, x in enumerate(words) if self._is_used(x)), None)
        for kinds, group in groupby(enumerate(words), lambda x: x[1].remarks & self._remarks):
            places, remark = zip(*group, strict=True)
            is_above = not self._has_ordered and (first is None or places[-1] < first)
            explains = first is not None or (places[0] and "anywhere" in words[places[0] - 1].remarks)
            before = words[: places[0]]
            misplaced = {*["reason"] * (not explains)}
            if not self._ends_in_a_refusal(before):
                misplaced |= {"excuse", *(() if is_above else OPENING)}
            # In "Fist is full, so split off the Ogres" the remark only names the legion.
            used = [x for x in remark if self._is_used(x)]
            is_name = self._asked == "split" and all(x.names <= self._view.legions.keys() for x in used)
            is_name |= "heading" in kinds and all(x.names <= VERBS for x in used)
            if not kinds - misplaced or (used and not is_name):
                yield from remark

    def _ends_in_a_refusal(self, words: list[Word]) -> bool:
        """Whether their last clause orders that something is not done, and only a mark follows it."""
        last = [x for x in _clauses(words) if not all(y.is_mark or "interjection" in y.lists for y in x)][-1:]
        used = [x.mention for clause in last for x in clause if x.mention and self._is_used(x)]
        return any(x.is_negated or x.names & _DECLINING for x in used) and words[-1].text in ",;(-"

    def _without_contrasts(self, words: list[Word]) -> list[Word]:
        """In "a Troll, not an Ogre" the second character only stresses the first."""
        named = [at for at, x in enumerate(words) if x.mention]
        for first, second in list(pairwise(named))[::-1]:
            wanted, unwanted = words[first].mention, words[second].mention
            assert wanted and unwanted
            is_contrast = wanted.is_character and unwanted.is_character and unwanted.denied
            is_near = all(x.lists or x.is_mark or "not" in x.names for x in words[first + 1 : second])
            if is_contrast and is_near and self._is_used(words[first]) and not self._is_used(words[second]):
                words = [*words[: first + 1], *words[second + 1 :]]
        return words

    def _clause(self, words: list[Word], is_read: bool) -> list[Word]:
        is_heading = is_read or words[-1].text == ":"
        is_ordering = any(map(self._is_used, words))
        named = [x.mention for x in words if x.mention and x.names != {self._seat}]
        if is_heading and all(x.is_verb and x.names & _HEADINGS for x in named):
            loose = [x for x in self._order(words) if not x.mention]
        elif is_ordering or is_read:
            loose = list(self._order(words))
        else:
            loose = [x for x in words if not (x.is_mark or "interjection" in x.lists)]
        loose = [x for x in loose if self._has_ordered or "opener" not in x.lists]
        self._has_ordered |= is_ordering
        return loose

    def _order(self, words: list[Word]) -> Iterator[Word]:
        for at, word in enumerate(words):
            if self._tells_what_is_held(words, at):
                is_fine = False
            elif self._is_used(word):
                # "I am done with attacking" ends nothing.
                goes_on = "done" in word.names and any(map(self._is_used, words[at + 1 :]))
                is_fine = not (word.is_doubtful or goes_on)
            elif (is_in_place := self._is_in_place(words, at)) is not None:
                is_fine = is_in_place
            elif word.mention:
                is_fine = self._is_spare(word, word.mention, words)
            elif word.names & {"not", "no"}:
                is_fine = any(self._is_used(x) and x.mention and x.mention.is_negated for x in words[at:])
            else:
                is_now = word.text == f"@{self._view.roll}"
                is_fine = bool(word.lists - {"opener"} or word.names & LEADS or is_now or word.is_mark)
            if not is_fine:
                yield word

    def _tells_what_is_held(self, clause: list[Word], at: int) -> bool:
        """As "I have an Angel" does, unlike "I'll have an Angel" and "Have the Ogre strike"."""
        word, before = (
            clause[at],
            [(x.text, *x.more)[-1] for x in clause[:at] if "interjection" not in x.lists],
        )
        is_having = word.text in _HAVING and not word.more
        is_wish = _WISHING.intersection(before[-1:]) if before else word.text == "have"
        return is_having and not is_wish and not (self._asked == "split" and word.text == "has")

    def _is_in_place(self, clause: list[Word], at: int) -> bool | None:
        """For a small word that can turn an order into a statement, whether it stands where it cannot."""
        word, later = clause[at], [x for x in clause[at + 1 :] if not x.is_mark]
        used = [x for x in later if self._is_used(x)]
        if word.lists & {"interjection", "joining"} or (word.mention and word.mention.is_negated):
            return None
        if word.text in _BEING:  # "is to attack" and "is attacking", but not "is too small to attack"
            rest = [x for x in later if x.text not in ("not", "now", "also", "all", "both", "just")]
            verb = next(iter(rest[[x.text for x in rest[:1]] == ["to"] :]), word)
            is_doing = rest[0].text == "to" or verb.text.endswith("ing") if rest else False
            if word.text in ("that's", "thats") and later and later == used and not at:
                return not any(x.names <= VERBS for x in used)  # "the Gong, that's Rd04"
            is_name = self._asked == "split" and word.text == "be"  # "The new legion will be Rd05."
            if verb in used and verb.mention and verb.mention.is_exact and (is_name or self._is_entering):
                return True  # "The Troll is E1."
            is_said = verb in used and (is_doing or ("done" in verb.names and word.text != "be"))
            return is_said or any("stay" in x.names for x in used)
        if word.text in _LEAVING:  # "toddles off to 7", but not "the attack on 7 off"
            return self._asked == "split" or any(not x.names <= VERBS for x in used)
        if word.text in _THIRD_PERSON:  # with nothing of the writer's own before it, that is the enemy
            return self._has_ordered or any(map(self._is_used, clause[:at]))
        if word.text in ("can", "may", "should"):  # "I may move" and "Eagle may attack" are no orders
            has_subject = any(x.mention or x.text in ("it", "he", "she", "legion") for x in clause[:at][-1:])
            has_subject |= any(x.text in ("rest", "others", "one") for x in clause[:at][-1:])
            is_alone = len(self._used) == sum(map(self._is_used, clause))
            return has_subject and not (is_alone and any("attack" in x.names for x in used))
        return all(x.names & {"comma", "stop"} for x in later) if word.text == "too" else None

    def _tells_two_apart(self, word: Word, clause: list[Word]) -> bool:
        """As in "the last Ogre", or "first Lion on D4, second Lion on E4"."""
        following = [
            x.mention for x in clause[clause.index(word) + 1 :][:1] if x.mention and self._is_used(x)
        ]
        if word.text == "first":
            return any(x.names in self._seconds for x in following)
        return word.text == "last" and any(x.is_character for x in following)

    def _is_spare(self, word: Word, mention: Mention, clause: list[Word]) -> bool:
        """Whether a mention that the order does not use adds nothing to that order."""
        view = self._view
        if mention.is_negated or word.is_doubtful:
            return False
        if (
            mention.names <= self._weak
            or word.text in _PRONOUNS
            or self._tells_two_apart(word, clause)
            or (
                "first" in word.names
                and (word is clause[0] or self._asked == "engage")
                and not self._has_ordered
            )
        ):
            return True
        if "both" in word.names and any(x.mention and x.count > 1 and self._is_used(x) for x in clause):
            return True  # "..., and Minotaurs for both"
        has_a_hex = any(self._is_used(x) and not x.names.isdisjoint(HEXES) for x in clause)
        if "rest" in word.names and word.more[-1:] == ("two",) and self._is_entering and has_a_hex:
            return not any("attack" in x.names for x in clause)  # "the other two Ogres at C1 and E2"
        scenery = {*COLOURS, *(view.engagement.legions.values() if view.engagement else ())}
        scenery |= set(view.rules.terrains) if view.battle or has_a_hex else set()
        is_landmark = "via" in mention.leads and not (mention.is_exact or mention.is_verb)
        follows_a_thing = any(self._is_used(x) and not x.names <= VERBS for x in clause[: clause.index(word)])
        return is_landmark or ((follows_a_thing or has_a_hex) and not mention.names.isdisjoint(scenery))


def _clauses(words: list[Word]) -> Iterator[list[Word]]:
    """Each with the mark or the conjunction that ends it."""
    start = 0
    for at, word in enumerate(words, 1):
        if at == len(words) or word.names & {"comma", "stop"} or word.text in ("(", ")", ":", "-", ".", "!"):
            yield words[start:at]
            start = at
