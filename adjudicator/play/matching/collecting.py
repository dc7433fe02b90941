"""Collects a mail's mentions, and works out how far each denial, remark, correction and condition reaches."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from adjudicator.orders.spelling import word_set
from adjudicator.play.matching import rolls
from adjudicator.play.matching.mentions import Mention, Pause
from adjudicator.play.matching.scanning import Scanner
from adjudicator.play.matching.vocabulary import CUES_ONLY, LEADS, VERBS, Names, Word
from adjudicator.rules import Position
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.markers import COLOURS, PICTURES
from adjudicator.rules.ruleset import RuleSet

_EARLIER = -9
"""In place of a sentence's number, for a line that is not the mail's own."""
_ORDINALS = {word: place for place, word in enumerate(("first", "second", "third", "fourth", "fifth"), 1)}
_STRIKING_OUT = re.compile(
    r"\b(?:disregard|ignore|scratch|scrap|strike|delete|cancel|forget|drop|omit|skip|remove)"
    r"(?: out)?(?: the| my)? "
    rf"(?:(?P<word>{'|'.join(_ORDINALS)}|last) (?:line|item|order|point|bullet|split|move)"
    r"|(?:line|item|point|number|no\.) (?P<number>\d))\b",
    re.IGNORECASE,
)
_AFTER_A_BARE_NO = word_set(
    ", . ! - ( wait sorry make actually keep leave send put let lets let's take use just i i'll dont"
    " don't hang scratch scrap forget cancel the that thats that's screw sod stuff ill im i'm we we'll"
)
"""In "wait no keep it home", the "no" denies nothing."""
_AFTER_A_BARE_UNDO = word_set("that this it and then please pls last")
_HEADINGS = frozenset({"move", "attack", "back", "muster", "split"})


def mentions_in(
    sentences: Sequence[str],
    view: Position,
    seat: str,
    sheet: Sequence[str] = (),
    earlier: Sequence[str] = (),
    with_remarks: bool = False,
) -> tuple[list[Mention], list[Word]]:
    """With the mail's words. `earlier` orders come first, and so does the `sheet` if the mail cites it.

    `with_remarks`, the words know their remarks, and those that are only talk mention nothing.
    """
    said: list[Word] = []
    scanner, fighting = Scanner(view, seat, with_remarks), view.is_fighting(seat)

    def read(numbered: Iterable[tuple[int, str]]) -> list[Mention]:
        collector = _Collector(
            view.rules, not view.question and not fighting, bool(view.question and view.roll)
        )
        for number, text in numbered:
            for words in scanner.sentences(text):
                collector.read(words, number)
                said.extend(words * (number != _EARLIER))
        return collector.found

    found = read(enumerate(sentences))
    _strike_out_lines(sentences, found)
    if sheet and any("sheet" in x.names and not (x.denied or x.aside) for x in found):
        earlier = [*earlier, *sheet]
        # In "I'll take them as they are on the sheet" the other words order nothing.
        naming = {x.sentence for x in found if not all(name.islower() for name in x.names)}
        citing = {x.sentence for x in found if "sheet" in x.names} - naming
        found = [
            replace(x, names=frozenset()) if x.sentence in citing and "done" not in x.names else x
            for x in found
        ]
    if earlier:
        for mention in found:
            mention.corrections += 1
            mention.leads.add("correction")
        found = read((_EARLIER, line) for line in earlier) + found
    _correct(view.rules, found, fighting)
    return found, said


def _strike_out_lines(sentences: Sequence[str], mentions: list[Mention]) -> None:
    """Carries out "disregard the second line": neither that sentence nor this one then orders anything."""
    for at, text in enumerate(sentences):
        if found := _STRIKING_OUT.search(text):
            named = dict.fromkeys(x.sentence for x in mentions if x.sentence < at and not x.is_verb)
            above = [x for x in named if not sentences[x].endswith(":")]  # a heading is no item
            place = _ORDINALS.get(found["word"] and found["word"].lower()) or int(found["number"] or 0)
            gone = above[place - 1 :][:1] if place else above[-1:]
            says_more = (
                any(x.sentence == at and x.is_exact and not x.denied for x in mentions)
                and not found["number"]
            )
            for mention in mentions:
                if mention.sentence in gone or (mention.sentence == at and mention.is_verb and not says_more):
                    mention.names = frozenset()


class _Collector:
    def __init__(self, rules: RuleSet, planning: bool, rolled: bool) -> None:
        self.found: list[Mention] = []
        self._rules, self._planning, self._rolled = rules, planning, rolled
        # These last beyond a sentence.
        self._quoting, self._correcting, self._corrections = False, False, 0
        self._heading: Names = frozenset()
        self._rolls: frozenset[int] | None = None
        self._covered: frozenset[int] = frozenset()
        self._begin(0)

    def _begin(self, sentence: int) -> None:
        self._next = Mention(frozenset(), sentence, Pause.SENTENCE)
        # Where in `found` the sentence, its present clause and a remark in that begin.
        self._sentence = self._clause = self._remark = len(self.found)
        self._denial = self._aside = ""
        self._fallen: Names | None = None

    def read(self, words: list[Word], sentence: int) -> None:
        self._begin(sentence)
        earlier_rolls = self._rolls
        for word, following in zip(words, [*(x.text for x in words[1:]), "."], strict=True):
            word.sentence, known = sentence, len(self.found)
            if mark := rolls.MARK.fullmatch(word.text):
                self._on_roll(mark[1])
            else:
                self._take(replace(word, names=self._after_correction(word, following)))
                word.mention = next(iter(self.found[known:]), None)
        mentions, cues = self.found[self._sentence :], frozenset().union(*(x.names for x in words))
        # A condition that ends its sentence is about what stands before it.
        if self._rolls != earlier_rolls and mentions and mentions[-1].rolls == earlier_rolls:
            for mention in mentions:
                mention.rolls = self._rolls if "roll" not in mention.names else mention.rolls
            self._rolls = earlier_rolls
        if self._rolled:  # talk of a roll is then only a remark on its own sentence
            self._rolls = None
        # A last clause that mentions nothing is only a tag: "..., wouldn't you?"
        if words[-1].text == "?" and "request" not in cues and self.found[self._clause :]:
            for mention in mentions:
                mention.maybe, mention.aside = mention.maybe or not mention.aside, True
        named = [x for x in words if x.mention or x.text == "except"]
        if named[-1:] and named[-1].mention and [x.text for x in named[-2:-1]] == ["except"]:
            named[-1].mention.denied = not named[-1].mention.is_verb  # "As on the sheet, except the Ranger."
        only_verbs = all(x.is_verb for x in mentions)
        if len(words) <= 4 and mentions and only_verbs and all(x.names & _HEADINGS for x in mentions):
            self._heading = mentions[-1].names & _HEADINGS
        self._correcting &= only_verbs and bool(cues & {"correction", "retract", "no"})

    def _after_correction(self, word: Word, following: str) -> Names:
        """Notes a word by which the mail corrects itself, and returns what else the word may stand for."""
        names, so_far = word.names, self.found[self._sentence :]
        if "no" in names and following in _AFTER_A_BARE_NO:
            names = frozenset({"correction"})
            if all(x.is_verb for x in so_far):
                self._add(frozenset({"nope"}), 0)
                names = frozenset() if so_far else names  # "Summon: no"
        if "retract" in names and word.text.startswith("never") and following in ("the", "about", "my"):
            names = frozenset({"correction", "not"})  # "never mind the Gargoyles"
        if (
            word.text == "undo"
            and not word.more
            and following.isalnum()
            and following not in _AFTER_A_BARE_UNDO
        ):
            names = frozenset({"correction", "not"})  # "undo the Eagle move"
        is_verb = word.text == "wait" and self._follows_thing()  # "the others wait"
        if names.isdisjoint({"correction", "retract"}) or is_verb:
            return names
        self._end_clause(Pause.COMMA)
        self._correcting, self._corrections = bool(self.found), self._corrections + 1
        if word.text == "instead" and not any("correction" in x.leads for x in so_far):
            for mention in so_far:
                mention.leads.add("correction")
                mention.corrections = self._corrections
        return names - (VERBS - {"swap"})

    def _take(self, word: Word) -> None:
        names = word.names
        self._follow_scopes(word)
        if "dead" in names and self._aside == "proviso" and not self._denial:
            self._on_death()
        elif "alive" in names and self._aside == "proviso" and not self._denial:
            self._aside = ""  # in "if the Ranger still stands, finish it", the proviso names the target
            for mention in self.found[self._remark :]:
                mention.aside = mention.maybe = False
                mention.leads.add("attack")
        elif names - CUES_ONLY:
            self._add(names - CUES_ONLY, word.count)
        elif "legion" in names and self._follows_thing():  # "the Ogre stack"
            self.found[-1].leads.add("legion")
            return
        if not names.isdisjoint({"to", "on"}):  # in "out of the way to 39" the last of them counts
            self._next.leads -= {"from", "via"}
        elif word.text == ":":  # "The new legion: Angel, ..."
            self._next.leads -= {"legion"}
        self._next.leads |= names & LEADS
        self._next.gap += not names and word.text.isalpha() and len(word.text) > 3
        if names.isdisjoint(VERBS):
            self._denial = "not" if "not" in names else "no" if "no" in names else self._denial

    def _follow_scopes(self, word: Word) -> None:
        names = word.names
        for mention in self.found[self._sentence :] if word.text == "but" else ():
            mention.before_but = True
        self._quoting ^= word.text == '"'
        self._fallen = None if word.text in ("otherwise", "else") else self._fallen
        self._clause = len(self.found) if word.text == "(" else self._clause
        if "resuming" in names or (self._denial == "no" and word.text in ("i", "i'm", "im", "we", "we're")):
            self._denial = self._aside = ""
        is_range = word.text == "-" and any(x.isdigit() for last in self.found[-1:] for x in last.names)
        if names & {"comma", "stop"} or (
            word.text in "():-" and not is_range and (self._denial or self._aside)
        ):
            self._end_clause(Pause.CLAUSE if "stop" in names else Pause.COMMA)
        is_later = "later" in names and not self._planning
        if is_later or names & {"musing", "proviso"}:
            self._aside, self._remark = "proviso" if "proviso" in names else "musing", len(self.found)
        for mention in self.found[self._clause :] if is_later else ():
            mention.aside = True

    def _follows_thing(self) -> bool:
        adjacent = self.found[self._clause :] and not (self._next.gap or self._next.leads)
        return bool(adjacent) and not self.found[-1].is_verb

    def _add(self, names: Names, count: int) -> None:
        mention = replace(
            self._next, names=names, count=count, rolls=self._rolls, corrections=self._corrections
        )
        mention.is_character = not names.isdisjoint(self._rules.characters)
        mention.aside = bool(self._aside) or self._quoting
        mention.maybe = self._aside == "proviso" and not self._quoting
        mention.leads = self._next.leads | self._heading | ({"correction"} if self._correcting else set())
        if mention.pause == Pause.COMMA and self.found and not (mention.gap or self._next.leads):
            mention.leads |= self.found[-1].leads & {"muster", "take"}  # "muster a Troll and a Lion"
        if self._fallen is not None and not self._aside:
            _depend(mention, self._fallen)
        self._next = Mention(frozenset(), mention.sentence)
        if mention.is_verb:
            self._next.leads = (mention.leads & {"else"}) | (set() if self._denial else set(names))
        elif not names.isdisjoint([*COLOURS, *self._rules.terrains]):
            self._next.leads = mention.leads - {"correction"}  # "to Marsh 22", "on Blue's Angel"
        if self._denial and mention.is_verb:
            mention.names = frozenset(f"no {x}" for x in names)
        else:
            mention.denied = bool(self._denial)
        self._denial = "" if self._denial == "no" else self._denial
        self.found.append(mention)

    def _end_clause(self, pause: Pause) -> None:
        leads = self._next.leads & {"else"}
        self._next = Mention(frozenset(), self._next.sentence, max(pause, self._next.pause), leads=leads)
        self._clause, self._denial, self._aside = len(self.found), "", ""

    def _on_roll(self, faces: str) -> None:
        if faces == "else" and not self._covered:
            return
        self._rolls = rolls.FACES - self._covered if faces == "else" else frozenset(map(int, faces))
        self._covered |= self._rolls
        self._end_clause(Pause.CLAUSE)

    def _on_death(self) -> None:
        """A condition on a death goes with the clause that it ends, or else with what follows it."""
        fallen = frozenset().union(*(x.names for x in self.found[self._remark :] if not x.is_verb))
        del self.found[self._remark :]
        before = self.found[self._clause :]
        for mention in before[max((at for at, x in enumerate(before) if "else" in x.leads), default=0) :]:
            _depend(mention, fallen)
        self._fallen = None if before else fallen
        self._end_clause(Pause.COMMA)


def _depend(mention: Mention, fallen: Names) -> None:
    mention.leads.add("fallback")
    mention.fallen = fallen


def _kind(rules: RuleSet, mention: Mention) -> int:
    kinds: list[Iterable[str]] = [rules.characters, HEXES, PICTURES, rules.terrains]
    return next((at for at, kind in enumerate(kinds) if not mention.names.isdisjoint(kind)), len(kinds))


def _correct(rules: RuleSet, mentions: list[Mention], fighting: bool) -> None:
    """Carries out each "I meant the Titan, not the Angel" on what was said before it."""
    things = [x for x in mentions if not x.is_verb]
    for at in range(1, len(things) - 1):
        before, first, second, *later = things[at - 1 : at + 3]
        is_swap = "swap" in first.leads and bool(second.leads & {"for", "with", "to"}) and not fighting
        opens = first.sentence > before.sentence or first.corrections > before.corrections
        closes = all(x.sentence > second.sentence or x.pause > Pause.COMMA for x in later)
        if (
            "swap" in first.leads
            and second.pause == Pause.COMMA
            and first.is_character
            and second.is_character
            and not fighting
        ):
            swapped = {first.names: second.names, second.names: first.names}
            for mention in things[max(0, at - 40) : at]:
                mention.names = swapped.get(mention.names, mention.names)
            first.names = second.names = frozenset()
        if "show" in first.leads or not (opens and closes and (is_swap or first.denied != second.denied)):
            continue
        old, new = (first, second) if is_swap or first.denied else (second, first)
        same = (x for x in reversed(things[max(0, at - 40) : at]) if x.names == old.names and not x.denied)
        if (
            _kind(rules, new) == _kind(rules, old)
            and first.sentence == second.sentence
            and (earlier := next(same, None))
        ):
            earlier.names, earlier.count = new.names, new.count or earlier.count
            for used in (old, new):
                used.names, used.denied = frozenset(), False
