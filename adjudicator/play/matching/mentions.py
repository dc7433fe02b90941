"""Collects what a mail's sentences mention, each thing with what the words around it say of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from adjudicator.orders.grammar.names import MARKER_CODES, NUMBER_NAMES, PLURAL_WORDS
from adjudicator.orders.grammar.tidy import clean, plain
from adjudicator.play.matching import rolls
from adjudicator.play.matching.vocabulary import LEADS, THINGS, VERBS, Names, Vocabulary
from adjudicator.rules import CHARACTERS, LANDS, Position
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.markers import COLOURS, MARKERS, PICTURES

_EARLIER = -9
"""In place of a sentence's number, for a line that is not the mail's own."""
EVERY = 99
"""The count of a plural with no number."""

_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?\d*|\d+(?:\.\d(?!\d))?|[,;:.!?()/|+&>=\"-]")
_SPELLINGS = [
    (r"[-=]+>|\s=\s", " > "),
    ("[\u201c\u201d]", '"'),
    # Signatures: telephone numbers and street addresses.
    (r"\+\d[\d ()-]{6,20}|\b\d{3}[ -]\d{4}\b|\b(?:suite|room|floor|unit|ext) \d+", " "),
    (r"\b\d+ (?:[a-z]+ ){1,2}(?:road|street|avenue|lane|drive)\b", " "),
    ("@", " at "),
    (r"\bw/o\b", "without"),
    (r"\bw/", "with "),
    (r"\bre-", "re"),
    (r"(?<=[a-z])-(?=[a-z]{2})", " "),
    (r"(?<=\d)x(?=[a-f]\d)", " x "),
    (rf"\b({'|'.join(sorted(MARKER_CODES))})[ -](?=\d\d?\b)", r"\1"),
    (r"\b(red|blue|green|gold|black|brown) (?=0\d\b)", r"\1"),
    (
        r"\b(?:turn|round) \d+\b|\b\d+ (?:points|pts|high|tall)\b|\b\d(?:st|nd|rd|th)\b|\d+ ?%",
        " ",
    ),
    (r"\b(?:a )?(?:pair|couple|brace)(?: of)?\b", "two"),
    (r"\bone of each\b", "centaur , gargoyle , ogre"),
]
_BLOWS = [
    (r"\b\d+ (?:hits?|damage|wounds?)\b", " "),
    (r"\b(\d+) ?(?:dice|die|d6)\b", r" dice\1 "),
    (
        r"\b(?:need(?:ing|s)?|strike number(?: of)?) (?:a )?([1-6])(?:'?s|\+)?|\b([1-6])(?:'?s\b|\+)",
        r" needing\1\2 ",
    ),
]
_HEADINGS = frozenset({"move", "attack", "back", "muster", "split"})


class Pause(IntEnum):
    NONE = 0
    COMMA = 1
    CLAUSE = 2
    SENTENCE = 3


@dataclass
class Mention:
    names: Names
    sentence: int = 0
    pause: Pause = Pause.NONE
    """Before it."""
    gap: int = 0
    """How many unknown words stand before it."""
    leads: set[str] = field(default_factory=set)
    """The small words and verbs before it, its heading, and "correction" if it follows one."""
    corrections: int = 0
    """How often the mail has corrected itself before it."""
    count: int = 0
    denied: bool = False
    aside: bool = False
    """It is in a remark, a question or a proviso."""
    rolls: frozenset[int] | None = None
    """Those that it is meant for."""
    fallen: Names = frozenset()
    """The enemy on whose death it depends, if that is named."""

    @property
    def is_verb(self) -> bool:
        return all(name.removeprefix("no ") in VERBS or name == "retract" for name in self.names)

    @property
    def is_negated(self) -> bool:
        return self.denied or any(name.startswith("no ") for name in self.names)

    @property
    def is_exact(self) -> bool:
        """Whether it is a marker, a hex or a number, which hardly turn up in small talk."""
        return any(name in PICTURES or name in HEXES or name.isdigit() for name in self.names)


@dataclass
class _Word:
    text: str
    names: Names
    count: int = 0


def mentions_in(
    sentences: Sequence[str], view: Position, seat: str, sheet: str = "", earlier: Sequence[str] = ()
) -> list[Mention]:
    """The mail may correct `earlier` orders, and the `sheet` if it cites that. So those come first."""
    vocabulary = Vocabulary([*view.legions, *view.seats[seat].markers])
    fighting = view.is_fighting(seat)

    def read(numbered: Iterable[tuple[int, str]]) -> list[Mention]:
        reader = _Reader(planning=not view.question and not fighting)
        for number, sentence in numbered:
            for part in _parts(sentence, fighting):
                reader.read(_with_counts(list(_named(part, vocabulary, view, seat))), number)
        return reader.found

    found = read(enumerate(sentences))
    if any("sheet" in x.names and not (x.denied or x.aside) for x in found):
        earlier = [*earlier, *sheet.splitlines()]
    if earlier:
        for mention in found:
            mention.corrections += 1
            mention.leads.add("correction")
        found = read((_EARLIER, line) for line in earlier) + found
    return _corrected(found, fighting)


def _parts(sentence: str, fighting: bool) -> Iterator[list[str]]:
    """The words of each full sentence in the text."""
    text = plain(re.sub(r"#[1-7]\b|^\W*(?:\d\d?|[a-z])[.)](?: |$)", " ", clean(sentence)))
    for typed, meant in _SPELLINGS + _BLOWS * fighting:
        text = re.sub(typed, meant, text)
    for part in re.split(r"(?<=[.!?]) ", " ".join(_WORD.findall(text))):
        yield (part if fighting else rolls.marked(part)).split()


def _named(words: list[str], vocabulary: Vocabulary, view: Position, seat: str) -> Iterator[_Word]:
    at = 0
    while at < len(words):
        names, size = vocabulary.read(words, at)
        word = words[at]
        land = re.fullmatch(r"([a-z]*?)(\d{1,4})", word)
        if word.startswith(("dice", "needing")) and land:
            names = frozenset({word})
        elif land and not (names and (view.is_fighting(seat) or names.isdisjoint(HEXES))):
            names = _numbered(land[1], land[2], seat)
        elif word in NUMBER_NAMES and view.question and view.question.kind == "take":
            names = frozenset({str(NUMBER_NAMES[word])})
        elif word == "/":
            names = frozenset({"stop", "else"})
        yield _Word(word, names)
        at += size


def _numbered(letters: str, digits: str, seat: str) -> Names:
    """A land, as in "42" or "S42", or a legion by the number of its marker, as in "01" or "R1"."""
    number, found = int(digits), set()
    if number in LANDS and digits[0] != "0" and LANDS[number].terrain.lower().startswith(letters):
        found.add(str(number))
    if 1 <= number <= len(MARKERS[seat]) and seat.lower().startswith(letters):
        found.add(f"#{number}" if found else MARKERS[seat][number - 1])
    return frozenset(found)


def _with_counts(words: list[_Word]) -> list[_Word]:
    """Joins "2 Ogres", "both the Ogres" and "Ogre x2" into one word each."""
    joined: list[_Word] = []
    for word in words:
        texts = ["", "", "", *(x.text for x in joined[-4:])]
        if not word.names.isdisjoint(CHARACTERS):
            plural = word.text in PLURAL_WORDS
            word.count = EVERY * plural
            back = next(n for n in range(1, 8) if texts[-n] not in ("the", "my", "of", "x", "his"))
            count = {"both": 2, "all": EVERY}.get(texts[-back]) or _number(texts[-back])
            # In "to 5 Troll" and "Marsh 8 Trolls" the number is a land.
            before = joined[-back - 1].names if len(joined) > back else frozenset()
            is_land = texts[-back].isdigit() and any(x == "to" or x in _TERRAINS for x in before)
            if count and not is_land:
                word.count = count
                joined[-back:] = [x for x in joined[-back:] if x.text in ("my", "his")]
        elif joined and not joined[-1].names.isdisjoint(CHARACTERS) and re.fullmatch(r"x[1-7]", word.text):
            joined[-1].count = int(word.text[1])
            continue
        elif _number(word.text) and texts[-1] in ("a", "x"):  # a roll, or a count
            if texts[-1] == "x" and joined[1:]:
                joined.pop()
                joined[-1].count = _number(word.text)
            continue
        joined.append(word)
    return joined


_TERRAINS = frozenset(land.terrain for land in LANDS.values())


def _number(word: str) -> int:
    return NUMBER_NAMES.get(word) or (int(word) if re.fullmatch(r"[1-7]", word) else 0)


class _Reader:
    """Goes through the words, and keeps track of how far each negation, remark and condition reaches."""

    def __init__(self, planning: bool) -> None:
        self.found: list[Mention] = []
        self._planning, self._quoting = planning, False
        self._heading: Names = frozenset()
        self._rolls: frozenset[int] | None = None
        self._covered: frozenset[int] = frozenset()
        self._correcting, self._corrections = False, 0

    def read(self, words: list[_Word], sentence: int) -> None:
        first = len(self.found)
        cues = frozenset().union(*(x.names for x in words))
        self._next = Mention(frozenset(), sentence, Pause.SENTENCE)
        self._start = self._clause = first
        self._denying = self._musing = ""
        self._fallen: Names | None = None
        earlier_rolls = self._rolls
        for at, word in enumerate(words):
            self._take(word, words[at + 1].text if words[at + 1 :] else ".")
        self._end_clause(Pause.SENTENCE)
        mentions = self.found[first:]
        # A condition that ends its sentence is about what stands before it.
        if self._rolls != earlier_rolls and mentions and mentions[-1].rolls == earlier_rolls:
            for mention in mentions:
                mention.rolls = self._rolls if "roll" not in mention.names else mention.rolls
        for mention in mentions:
            mention.aside |= words[-1].text == "?" and "request" not in cues
        if len(words) <= 4 and mentions and all(x.is_verb and x.names & _HEADINGS for x in mentions):
            self._heading = mentions[-1].names & _HEADINGS
        self._correcting &= all(x.is_verb for x in mentions) and bool(cues & {"correction", "retract", "no"})

    def _take(self, word: _Word, following: str) -> None:
        names = word.names
        if mark := rolls.MARK.fullmatch(word.text):
            self._condition(mark[1])
            return
        self._quoting ^= word.text == '"'
        if "no" in names and (following in ",.!-" or following in ("wait", "sorry", "make", "actually")):
            names = frozenset({"correction"})
            if not self.found[self._start :]:
                self._mention(frozenset({"nope"}), 0)
        if names & {"correction", "retract"}:
            self._end_clause(Pause.COMMA)
            self._correcting, self._corrections = bool(self.found), self._corrections + 1
            if word.text == "instead" and not any("correction" in x.leads for x in self.found[self._start :]):
                for mention in self.found[self._start :]:
                    mention.leads.add("correction")
                    mention.corrections = self._corrections
            names = names - (VERBS - {"swap"})
        self._clause = len(self.found) if word.text == "(" else self._clause
        if "resuming" in names:
            self._denying = self._musing = ""
        if names & {"comma", "stop"} or (word.text in "()-" and (self._denying or self._musing)):
            self._end_clause(Pause.CLAUSE if "stop" in names else Pause.COMMA)
        self._denying = next((x for x in ("not", "no") if x in names and not names & VERBS), self._denying)
        if "musing" in names or ("later" in names and not self._planning):
            self._musing, self._mused = "if" if word.text == "if" else "musing", len(self.found)
        for mention in self.found[self._clause :] if "later" in names and not self._planning else ():
            mention.aside = True
        if "dead" in names and self._musing == "if" and not self._denying:
            self._on_death()
        elif named := frozenset(x for x in names if x in VERBS | THINGS or x == "retract" or _is_name(x)):
            self._mention(named, word.count)
            self._next.leads |= names & LEADS
        elif "legion" in names and self.found[self._clause :] and not (self._next.gap or self._next.leads):
            self.found[-1].leads.add("legion")
        else:
            self._next.leads |= names & LEADS
            self._next.gap += not names and word.text.isalpha() and len(word.text) > 3

    def _mention(self, names: Names, count: int) -> None:
        mention = replace(
            self._next, names=names, count=count, aside=bool(self._musing) or self._quoting, rolls=self._rolls
        )
        mention.leads = self._next.leads | self._heading | ({"correction"} if self._correcting else set())
        mention.corrections = self._corrections
        if mention.pause == Pause.COMMA and self.found and not (mention.gap or self._next.leads):
            mention.leads |= self.found[-1].leads & {"muster", "take"}  # "muster a Troll and a Lion"
        if self._fallen is not None and not self._musing:
            mention.leads.add("fallback")
            mention.fallen = self._fallen
        self._next = Mention(frozenset(), mention.sentence)
        if mention.is_verb:
            self._next.leads = (mention.leads & {"else"}) | (set() if self._denying else set(names))
        elif not names.isdisjoint(COLOURS) or not names.isdisjoint(_TERRAINS):
            self._next.leads = mention.leads - {"correction"}  # "to Marsh 22", "on Blue's Angel"
        if self._denying and mention.is_verb:
            mention.names = frozenset(f"no {x}" for x in names)
        else:
            mention.denied = bool(self._denying)
        self._denying = "" if self._denying == "no" else self._denying
        self.found.append(mention)

    def _end_clause(self, pause: Pause) -> None:
        leads = self._next.leads & {"else"}
        self._next = Mention(frozenset(), self._next.sentence, max(pause, self._next.pause), leads=leads)
        self._clause, self._denying, self._musing = len(self.found), "", ""

    def _condition(self, faces: str) -> None:
        if faces == "else" and not self._covered:
            return
        self._rolls = rolls.FACES - self._covered if faces == "else" else frozenset(map(int, faces))
        self._covered |= self._rolls
        self._end_clause(Pause.CLAUSE)

    def _on_death(self) -> None:
        """A condition on a death goes with the clause that it ends, or else with what follows it."""
        fallen = frozenset().union(*(x.names for x in self.found[self._mused :] if not x.is_verb))
        del self.found[self._mused :]
        before = self.found[self._clause :]
        if before and not any("else" in x.leads for x in before[-1:] if x.is_verb):
            for mention in before:
                mention.leads.add("fallback")
                mention.fallen = fallen
        else:
            self._fallen = fallen
        self._end_clause(Pause.COMMA)


def _is_name(name: str) -> bool:
    return not name.islower() or (not name.isalpha() and "_" not in name)


def _kind(mention: Mention) -> int:
    kinds = (CHARACTERS.keys(), HEXES.keys(), PICTURES.keys(), _TERRAINS)
    return next((at for at, kind in enumerate(kinds) if not mention.names.isdisjoint(kind)), len(kinds))


def _corrected(mentions: list[Mention], fighting: bool) -> list[Mention]:
    """Carries out each "I meant the Titan, not the Angel" on what was said before it."""
    done: list[Mention] = []
    for at, mention in enumerate(mentions):
        done.append(mention)
        if len(done) < 3 or any(x.pause < Pause.CLAUSE for x in mentions[at + 1 : at + 2]):
            continue
        pair = done[-2:]
        if "swap" in done[-3].names and not fighting and pair[1].leads & {"for", "with", "to"}:
            pair[0].denied, pair[0].pause = True, Pause.SENTENCE
        opens = pair[0].pause == Pause.SENTENCE or "correction" in pair[0].leads - done[-3].leads
        if not opens or pair[0].denied == pair[1].denied or any(x.is_verb for x in pair):
            continue
        new, old = sorted(pair, key=lambda x: x.denied)
        earlier = next((x for x in reversed(done[-40:-2]) if x.names == old.names and not x.denied), None)
        if earlier and _kind(new) == _kind(old):
            earlier.names, earlier.count = new.names, new.count or earlier.count
            for used in pair:
                used.names, used.denied = frozenset(), False
    return done
