"""Cuts a sentence into words, each with what it may stand for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from adjudicator.orders.grammar.names import MARKER_CODES, NUMBER_NAMES, lexicon
from adjudicator.orders.grammar.tidy import clean, plain
from adjudicator.play.matching import rolls
from adjudicator.play.matching.mentions import EVERY
from adjudicator.play.matching.remarks import ONLY_TALK, Remarks
from adjudicator.play.matching.vocabulary import Names, Vocabulary, Word
from adjudicator.rules import Position, options
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.markers import MARKERS, PICTURES

_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?\d*|\d+(?:\.\d(?!\d))?|[,;:.!?()/|+&>=\"-]")
_BY_ITS_CAPITAL = re.compile(r"(?:(?<=[\d,] )|(?<=[+x]))(?:Go|An)\b(?![ '][a-z]{2})|(?<=\+)An\b")
"""Short for a character in "05 Go" and "+An", but not in "Rd01, Go ahead"."""
_SPELLINGS = [
    (r"[-=]+>|\s=\s", " > "),
    ("[\u201c\u201d]", '"'),
    # Signatures: telephone numbers and street addresses.
    (r"\+\d[\d ()-]{6,20}|\b\d{3}[ -]\d{4}\b|\b(?:suite|room|floor|unit|ext) \d+", " "),
    (r"\b\d+ (?:[a-z]+ ){1,2}(?:road|street|avenue|lane|drive)\b", " "),
    ("@", " at "),
    (r"\b(?:p\. ?)+s\b\.?", "ps"),
    (r"\ban\b(?= (?:ga|og|ce|[a-f][1-6])\b)", "angel"),  # among other abbreviations
    (r"\bvs?\.", "vs"),
    (r"\|(?=.*\|)|\.{3,}", " "),  # a table's rules
    (r"\bw/o\b", "without"),
    (r"\bw/", "with "),
    (r"\bre-", "re"),
    (r"(?<=[a-z])-(?=[a-z]{2})", " "),
    (r"(?<=\d)x(?=[a-z]{0,2}\d)", " x "),
    (r"\b(?!h?ex)([a-z]{0,3})x(?=[a-f][1-6]\b)", r"\1 x "),
    (r"(?<=\b[a-f][1-6])x(?=[a-z]{2})", " x "),
    (r"^after(?:wards?)?(?=,| you can )", "then"),
    (r"\bns\b", "no split"),
    (r"(?<=\d)/(?=[a-z]{2,}\b)", " + "),  # "108/Ranger"
    (r"\bstays? (?=(?:with|under) (?:the )?(?:new )?marker\b)", "go "),
    (r"\b1st\b(?! (?:turn|round|of)\b)", "first"),
    (r"(?<=[a-z]) number (?:two|three|four)\b", ""),
    (r"\([2-7] no\.?\)", " "),
    (r"\bthe (offer|terms|proposal) (?:of|from) (red|blue|green|gold|black|brown)\b", r"the \1"),
    (r"\b([a-z]{3,}) ([2-6]) pieces\b", r"\2 \1"),
    (r"\b(this|that|the|a|little) scrap\b", r"\1 fight"),
    (r"\bout of harm's way\b", "safely"),
    (r"\b(don't|do not) (divide|split) nothing\b", r"\1 \2"),
    (r"\bc/o\b", "carry"),
    (r"\br/s\b", "shoot"),
    (rf"\b({'|'.join(sorted(MARKER_CODES))})[ -](?=\d\d?\b)", r"\1"),
    (r"\b(red|blue|green|gold|black|brown) (?=0\d\b)", r"\1"),
    (
        r"\b(?:turn|round) \d+\b|\b\d+ (?:points|pts|high|tall)\b|\b\d(?:st|nd|rd|th)\b",
        " ",
    ),
    (r"\d+ ?(?:%|per ?cent)", " percent"),
    (r"\b(?:a )?(?:pair|couple|brace)(?: of)?\b", "two"),
    (r"^muster none\W*$", "no more musters"),
]
"""Each is replaced, in this order."""
_BLOWS = [
    (
        r"\b(?:no ?(?:body|one) (?:moves|is moving|will move)|no moves?(?: either)?)"
        r"(?= *(?:[.,;!]|this\b|$))"
        r"|\bno ?(?:body|one) (?:moves|is to (?:move|stir)) (?:a muscle|an inch)\b",
        "everyone stays",
    ),
    (
        r"(?:^|(?<=move: )|(?<=maneuver: ))(?:stand pat|sit tight|hold (?:my )?positions?)(?=[.!]|$)",
        "everyone stays",
    ),
    (r"\bmove no ?(?:body|one)(?: at all)?\b", "everyone stays"),
    (r"\bthere (?:will be|is) no shooting\b|\bno strike(?= in this\b| this\b|[.!]|$)", "no strikes"),
    (
        r"\b(?:(?:i|we) have |there (?:is|are) |there's )?"
        r"no(?:body|thing| one) (?:for me )?to (?:hit|strike|shoot)(?: at)?\b",
        "no strikes",
    ),
    (r"\b(?:(?:i|we) have|there are|there will be) (?=no (?:strikes|shots|moves))", ""),
    (
        r"(?:^|(?<=[,;] )|(?<=and ))no (?:strikes|shots)(?: or rangestrikes| this round)?(?=[.!]|$)",
        "hold fire",
    ),
    (r"\b\d+ (?:hits?|damage|wounds?)\b", " "),
    (r"\b(\d+) ?(?:dice|die|d6)\b", r" dice\1 "),
    (
        r"\b(?:need(?:ing|s)?|strike number(?: of)?) (?:a )?([1-6])(?:'?s|\+)?|\b([1-6])(?:'?s\b|\+)",
        r" needing\1\2 ",
    ),
]
_WHEN_ASKED = {
    "split": [
        (r"\b((?:keep|leave|left|stays?|remains?) (?:\w+ ){0,2})at [67]\b", r"\1 whole"),
        (r"\b[2-5] ?[+/] ?[2-5]\b(?! ?[a-z])", " "),  # the heights of the two parts
        (r"\bin one piece\b", "whole"),
        (r"\bevery(?:one|body|thing) (?:stays|remains) (?:whole|together)\b", "no splits"),
    ],
    "engage": [
        (
            r"\bcan (?:wait|(?:sit and )?(?:stew|sweat))(?: (?:his|her|their|its) turn)?\b|\bafterwards?\b",
            "last",
        )
    ],
}


class Scanner:
    def __init__(self, view: Position, seat: str, finds_remarks: bool = False) -> None:
        self._rules = view.rules
        self._vocabulary = Vocabulary([*view.legions, *view.seats[seat].markers], lexicon(view.rules))
        self._remarks = Remarks(view, seat, self._vocabulary) if finds_remarks else None
        self._seat, self._fighting = seat, view.is_fighting(seat)
        own = view.contents[view.engaged.legions[view.engaged.side_of(seat)]] if self._fighting else ()
        initials = Counter(name[0] for name in set(own))
        self._initials = {x[0].lower(): x.lower() for x in own if initials[x[0]] == 1}
        self._opening = any(map(options.is_undivided, view.legions_of(seat)))
        faces = "|".join(x for x, face in NUMBER_NAMES.items() if face == view.roll)
        self._with_the_roll = rf"\bwith (?:my|this|the) (?:roll of )?(?:{view.roll}|{faces})\b(?=,| i\b)"
        self._asked = view.question.kind if view.question else ""

    def sentences(self, text: str) -> Iterator[list[Word]]:
        text = re.sub(r"#[1-7]\b|^\W*(?:\d\d?|[a-z])[.)](?: |$)", " ", clean(text))
        text = _BY_ITS_CAPITAL.sub(lambda x: " " + {"Go": "gorgon", "An": "angel"}[x[0]], text)
        text = plain(text.replace(" / ", "; ") if text.count(" / ") > 1 and not self._fighting else text)
        text = "".join(x for x in unicodedata.normalize("NFKD", text) if not unicodedata.combining(x))
        each = [(r"\bone of each\b", " , ".join(self._rules.tower_creatures).lower())]
        each += [(self._with_the_roll, " ")] * (self._asked == "move")
        for typed, meant in _SPELLINGS + each + _BLOWS * self._fighting + _WHEN_ASKED.get(self._asked, []):
            text = re.sub(typed, meant, text)
        text = re.sub(r"(?<![\w'])[b-hj-z](?= [a-f][1-6]\b)", lambda x: self._initials.get(x[0], x[0]), text)
        # An opening split in initials: "TGGC / A, O, O, C".
        if self._opening:
            text = re.sub(r"\b[ta](?:[gco]{3}|(?:[, -]{1,2}[gco]){3})\b", self._spelled_out, text)
        for part in re.split(r"(?<=[.!?]) ", " ".join(_WORD.findall(text))):
            words = (part if self._fighting else rolls.marked(part)).split()
            if found := self._with_counts(self._named(words)):
                yield found

    def _spelled_out(self, initials: re.Match[str]) -> str:
        names = {name[0].lower(): name.lower() for name in self._rules.starting_legion}
        return " ".join(names.get(letter, "") for letter in initials[0])

    def _named(self, words: list[str]) -> Iterator[Word]:
        at, remarks = 0, self._remarks.in_sentence(words) if self._remarks else []
        while at < len(words):
            word, size = self._vocabulary.read(words, at)
            word.more = tuple(words[at + 1 : at + size])
            word.remarks = frozenset.intersection(*remarks[at : at + size] or [frozenset()])
            text, names = word.text, word.names
            numbered = re.fullmatch(r"([a-z]*?)(\d{1,4})", text)
            if numbered and numbered[1] in ("dice", "needing"):
                names = frozenset({text})
            elif numbered and not (names and (self._fighting or names.isdisjoint(HEXES))):
                names = self._numbered(numbered[1], numbered[2])
            elif text in NUMBER_NAMES and self._asked == "take":
                names = frozenset({str(NUMBER_NAMES[text])})
            elif text == "/":
                names = frozenset({"stop", "else"})
            # Everyday words such as "drop" and "out" suggest a split only where one can be made.
            word.names = (
                names - {"split"}
                if self._asked not in ("split", "") and not text.startswith("split")
                else names
            )
            if word.remarks & ONLY_TALK and not word.is_mark:
                word.names &= {"comma", "stop"}
            yield word
            at += size

    def _numbered(self, letters: str, digits: str) -> Names:
        """A land, as in "42" or "S42", or a legion by the number of its marker, as in "01" or "R1"."""
        number, markers, found = int(digits), MARKERS[self._seat], set()
        if (
            number in self._rules.lands
            and digits[0] != "0"
            and self._rules.lands[number].terrain.lower().startswith(letters)
        ):
            found.add(str(number))
        if 1 <= number <= len(markers) and self._seat.lower().startswith(letters):
            found.add(f"#{number}" if found else markers[number - 1])
        return frozenset(found)

    def _with_counts(self, words: Iterator[Word]) -> list[Word]:
        """Joins "2 Ogres", "both the Ogres", "Ogre x2" and the roll in "a 6" into one word each."""
        joined: list[Word] = []
        for word in words:
            last = joined[-1].text if joined else ""
            times = _number(word.text.removeprefix("x")) if word.text.startswith("x") or last == "x" else 0
            counted = joined[-1 - (last == "x") :][:1]
            if not word.names.isdisjoint(self._rules.characters):
                self._count(word, joined)
            elif times and counted and not counted[0].names.isdisjoint(self._rules.characters):
                counted[0].count = times
                del joined[len(joined) - (last == "x") :]
                continue
            elif _number(word.text) and last in ("a", "all"):
                joined[-1].lists = frozenset({"opener", "order"}) if last == "a" else joined[-1].lists
                joined[-1].count = (
                    _number(word.text) if last == "all" and self._fighting else joined[-1].count
                )
                continue
            elif _number(word.text) and self._fighting:  # "Lion 1" is no land
                word.names = frozenset()
            joined.append(word)
        return joined

    def _count(self, character: Word, before: list[Word]) -> None:
        """Takes a character's count out of the words before it."""
        character.count = EVERY * (character.text in lexicon(self._rules).plurals)
        at = len(before) - 1
        while at > max(0, len(before) - 4) and before[at].text in ("the", "my", "of", "x", "his"):
            at -= 1
        text = before[at].text if before else ""
        lead = before[at - 1] if at > 0 else Word("", frozenset())
        # In "to 5 Troll", "Marsh 8 Trolls" and a move's "Rd01 8 Troll" the number is a land.
        is_move = (
            self._asked == "move"
            and not character.count
            and (lead.text == "-" or lead.names & PICTURES.keys())
        )
        if text.isdigit() and (is_move or not lead.names.isdisjoint({"to", *self._rules.terrains})):
            return
        if count := {"both": 2, "all": EVERY}.get(text) or _number(text):
            character.count = count
            before[at:] = [x for x in before[at:] if x.text in ("my", "his")]


def _number(word: str) -> int:
    return NUMBER_NAMES.get(word) or (int(word) if re.fullmatch(r"[1-7]", word) else 0)
