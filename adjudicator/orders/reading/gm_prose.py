"""Finds the GM's commands in ordinary sentences. They are only ever offered, and only from public facts.

A clause is a command if it has that command's key word, and the mail mentions what the command needs.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from adjudicator.durations import parse_duration
from adjudicator.orders import gm
from adjudicator.orders.grammar import names
from adjudicator.orders.grammar.lines import orders_in
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Order
from adjudicator.orders.reading.dates import ONE_DAY, full_date
from adjudicator.orders.reading.mentions import ADDRESS, NUMBER, TIME, Prose, number_of, time_of

_BACK = r"rewind\w*|(?:roll|go|wind|take|turn)\w*(?: \w+){0,2} back|rollback|undo|revert|redo|replay|restart"
_EACH = r"(?:per|an?|each|every|for each|to) (?:move|turn|decision)"
_OFF = r"off|no|remove|disable|drop|without|rid"
_WATCHING = r"observ\w+|spectat\w+|watch\w*|follow\w*"
_GRANTING = (
    r"uph[eo]ld\w*|grant\w*|accept\w*|allow\w*|approv\w+|sustain\w*|in favou?r|succe\w+|agree|valid"
    r"|(?:is|was) (?:right|correct)"
)
_DENYING = (
    r"den[yi]\w*|reject\w*|dismiss\w*|declin\w+|refus\w+|turn\w*(?: \S+){0,3} down|against|fail\w*"
    r"|(?:ruling|refusal|result) stands|(?:is|was) wrong|no merit|disagree"
)
_CLOCK = r"(?: \w+)? (?:clocks?|timers?|game|play)"
_TAKING_OUT = r"remove\w*|take\w*|delete\w*|drop|lose|out|off"
_POINTS = r"scores?|points?|pts"
_COMMANDS = (
    ("observer remove {address}", _WATCHING, rf"{_TAKING_OUT}|stop\w*|no longer"),
    ("observer add {address}", _WATCHING),
    ("decline {application}", _DENYING, r"applica\w+"),
    ("approve {application}", _GRANTING, r"applica\w+"),
    ("deny {appeal}", _DENYING),
    ("uphold {appeal}", _GRANTING),
    ("rewind turn {number} {seat} {fresh}", _BACK, r"(?:(?:start|beginning) of )?turn"),
    ("rewind {number} {fresh}", rf"{_BACK}|log|entry|step|number"),
    ("grant {seat} {time}", r"vacation|holiday|away days|days? (?:away|off)|of leave|allowance"),
    ("set reminder {time}", r"remind\w*"),
    ("set grace {time}", r"grace(?: period)?"),
    ("set appeal time {time}", r"appeals?"),
    ("set last day {date}", r"last day|end\w*|finish\w*"),
    ("set when late wait", r"wait", r"late"),
    ("set when late captain", r"captain|computer", r"late"),
    (
        "resume",
        rf"resum\w+|un-?(?:pause|freeze)|(?:re)?start{_CLOCK}|(?:carry|play|back) on|lift|continue"
        r"|going again",
    ),
    (
        "pause until {date}",
        rf"paus\w+|break|on hold|suspend\w*|(?:stop|freeze|halt|hold){_CLOCK}|no deadlines?",
    ),
    ("set deadline {time}", rf"{_EACH}|from now on|(?:deadlines?|limit|clock)(?: \w+)? (?:to|be)"),
    ("extend {time}", r"exten[ds]\w*|another|more|extra|longer|push\w*|back|postpone|delay|add|by"),
    ("set deadline {time}", r"deadlines?|time limit|clock"),
    ("set deadline off", r"deadlines?|time limits?|clock", _OFF),
    ("freeze", r"freeze|halt|paus\w+|suspend|on hold|stop (?:all )?play"),
    (
        "replace {seat} with {address}",
        r"replac\w+|seat|tak\w+ over|hand\w*|substitut\w+|swap|place|play\w*|address|give|put|in for",
    ),
    ("replace {seat} with captain", r"captain|computer|bot|ai|robot"),
    ("end game draw {seats}", r"drawn?|tie"),
    ("end game winner {seat}", r"winner|wins|won|victory?"),
    ("score {seat} {lowered}", _POINTS, rf"{_TAKING_OUT}|deduct|subtract|dock|fewer|less|too many|by(?= \d)"),
    ("score {seat} {raised}", _POINTS, r"more|add|extra|another|award|give|short|credit|owed"),
    ("score {seat} {number}", _POINTS),
    ("hits {hex} {number}", r"hits?|damage|wounds?"),
    ("slay {hex}", r"slay|slain|kill\w*|dead|died"),
    ("place {old_hex} at {hex}", r"mov\w+|place\w*|put|should|belongs"),
    ("remove {hex}", _TAKING_OUT),
    ("remove {old_character} from {legion}\nadd {character} to {legion}", r"should|replace|swap|change"),
    ("correct {legion}: {characters}", r"contains?|holds?|contents|consists?|should (?:be|have)"),
    ("remove {character} from {legion}", rf"{_TAKING_OUT}|too many"),
    ("add {character} to {legion}", r"add\w*|missing|give|put|lacks|needs|extra|gets?|should have"),
    ("disband {legion}", r"disband\w*|(?:remove|delete)(?! (?:it|one|that)\b)"),
    ("place {legion} at {number}", r"mov\w+|place\w*|put|should|belongs"),
    ("eliminate {seat}", r"eliminat\w+|kick\w*|expel\w*|disqualif\w+|remove|out|quits?|resign\w*"),
    ("end game", r"(?:end|finish|stop|abandon|close|wrap up)(?: \w+)? game|call it a day"),
    ("resend {seat}", r"re-?send|send(?: \w+){0,4} again|(?:new|fresh|another) (?:copy|report)"),
    ("dice {number}", r"next (?:roll|die)"),
    ("peek {legion}", r"peek|show|see|look|what(?:'s| is) in"),
    ("players", r"who(?:'s| is| are) playing|roster|addresses"),
    ("log", r"(?:show|send|see)(?: \w+){0,3} log"),
)
"""Each command, and the key words that a clause needs for it. The first that fits decides."""
_AROUND = (
    r"every(?:one|body|thing)|all|players?|deadlines?|clocks?|current|present|until|till|land|hex|legion|stack"
    r"|seat|report|declare|call|appeal|start|beginning|end|out|play|again|after|take|time|between|more|over"
)
"""Words that belong to the command in whose clause they stand."""
_CLAUSE = re.compile(r"(?:(?![,;]\s| - | (?:and|but|so|then) (?!an? |\d)).)+")
_REASON = (
    r"(?:because|since|reason(?: is)?:?|(?=(?:due|owing) to)|(?=for [a-z]+ing\b(?! (?:a|the) ))"
    r"|as(?= (?:i|we|he|she|they|it|there|(?:the )?\w+ (?:is|are|was|were|has|have|had))\b))"
    r",? ?(?P<why>\w(?:(?!,? so |, (?:please|can|could) ).)*)"
)
_ANNOUNCEMENT = (
    r"(?:announce(?:ment)?(?: (?:to|for) \w+(?: players)?)?"
    r"|(?:let|tell|inform) (?:all )?(?:the )?players(?: know)?)"
    r"(?: that|:) (?P<text>\w[\s\S]*)"
)
_OLD_BEFORE = re.compile(r"\b(?:not|instead of|rather than|from) (?:(?:an?|the|on|at|land) )?$", re.I)
_OLD_AFTER = re.compile(r"\b(?:should|ought|meant?|make (?:it|that)|to|with|for)(?: \w+){0,2} $", re.I)
_OWNING_UP = re.compile(r" ?(?:i|we) (?:\w+ed|got|forgot|made)\b", re.I)
"""Such a clause explains, even if it also names the command: "I mistyped Green's score"."""
_SECRET = re.compile(r"\b(?:tell|secret\w*|private\w*|between (?:us|you)|confiden\w+|titan)\b", re.I)
_NO_STATEMENT = ("if", "unless", "but", "please", "wait", "maybe", "do", "don't")
_MOST_ALIKE = 7
_LONGEST = 2000
"""Characters of prose in one mail."""


@dataclass(frozen=True)
class Facts:
    """What everybody in the game knows, and what waits for the GM."""

    writer: Writer
    today: date
    names: Mapping[str, str] = field(default_factory=dict)
    scores: Mapping[str, int] = field(default_factory=dict)
    """For each seat of the game."""
    appeals: Mapping[int, str] = field(default_factory=dict)
    """The seat of each open appeal."""
    applications: Sequence[int] = ()


class Reading(NamedTuple):
    commands: list[tuple[int, Order]]
    """Each with the index of its sentence."""
    reason: str
    explanation: str
    """A clause that could serve as the reason, if none is given."""
    unplaced: list[str]


class _Mention(NamedTuple):
    kind: str
    value: str
    start: int
    end: int


def read_prose(sentences: Sequence[str], facts: Facts) -> Reading:
    prose = Prose(sentences)
    if len(prose.text) > _LONGEST:
        return Reading([], "", "", list(sentences))
    announced = [(x.start(), f"announce: {' '.join(x['text'].split())}") for x in prose.take(_ANNOUNCEMENT)]
    end = announced[0][0] if announced else len(prose.text)
    mentions = _mentions(prose.text[:end], facts)
    given = next(prose.find(_REASON), None)
    text = prose.text[:end]
    if given:
        prose.use(*given.span())
        text = text[: given.start()].ljust(given.end(), "\n") + text[given.end() :]
    found: dict[object, tuple[int, Order]] = {}
    others, form = [], ""
    for span in _CLAUSE.finditer(text):
        clause = _Clause(prose, mentions, facts, *span.span())
        orders, form = clause.commands(form), clause.form
        others += [span.span()] if not orders or _OWNING_UP.match(span[0]) else []
        found |= {(_subject(x), n): (span.start(), x) for n, x in enumerate(orders)}
    found |= {x: (at, x) for at, line in announced for x in orders_in(line, "gm", facts.writer)}
    reason, explanation = (given["why"], "") if given else ("", _explanation(prose, others))
    commands = [(prose.text.count("\n", 0, at), order) for at, order in found.values()]
    return Reading(commands, reason.strip(" ,?"), explanation, prose.unused())


def _subject(order: Order) -> object:
    """Of two commands with one subject, the later counts: "End the game, and declare Red the winner"."""
    if isinstance(order, gm.Freeze | gm.Pause):
        return gm.Pause
    if isinstance(order, gm.Score | gm.Replace | gm.Eliminate):
        return order.seat, isinstance(order, gm.Score)
    return type(order) if isinstance(order, gm.EndGame | gm.Extend | gm.Rewind) else order


def _explanation(prose: Prose, clauses: list[tuple[int, int]]) -> str:
    """The first of these clauses that says something, unless it may hold a secret."""
    for start, end in clauses:
        words = re.sub(r"^\W*(?:(?:and|so|then|sorry) )?", "", prose.text[start:end], flags=re.I)
        rest = words.lower().split()
        is_statement = len(rest) > 2 and "?" not in words and rest[0] not in _NO_STATEMENT
        has_legion = any(x in names.LEGION_NAMES for x in re.findall(r"\w+", words.lower()))
        if is_statement and prose.unused(start, end) and not (has_legion or _SECRET.search(prose.text)):
            prose.use(start, end)
            return words
    return ""


def _mentions(text: str, facts: Facts) -> list[_Mention]:
    """A value that the mail replaces, as in "30, not 20", has a kind that begins with "old_"."""
    prose = Prose([text])
    firsts = [name.lower().split()[0] for name in facts.names.values()]
    seats = {x.lower(): x for x in facts.scores}
    for seat, name in facts.names.items():
        first = name.lower().split()[0]
        seats = {name.lower(): seat} | ({first: seat} if firsts.count(first) == 1 else {}) | seats
    found = [_Mention("address", x[0], *x.span()) for x in prose.take(ADDRESS)]
    found += [_Mention("date", full_date(x[0], facts.today), *x.span()) for x in prose.take(ONE_DAY)]
    found += [_Mention("time", time_of(x), *x.span()) for x in prose.take(TIME)]
    found += [
        _Mention("fresh", "fresh dice", *x.span())
        for x in prose.take(r"(?:fresh|new) (?:dice|rolls)|re-?roll\w*")
    ]
    characters = facts.writer.lexicon.characters | facts.writer.lexicon.plurals
    known = {"legion": names.MARKER_IDS, "hex": names.HEX_NAMES, "seat": seats, "character": characters}
    for kind, words in known.items():
        pattern = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        found += [_Mention(kind, words.get(x[0].lower(), ""), *x.span()) for x in prose.take(pattern)]
    found += [_Mention("number", str(number_of(x[0])), *x.span()) for x in prose.take(NUMBER)]
    found.sort(key=lambda x: x.start)
    return [_as_old(x, found[at:], text) for at, x in enumerate(found, 1)]


def _as_old(mention: _Mention, later: list[_Mention], text: str) -> _Mention:
    if mention.kind in ("seat", "legion", "address"):
        return mention
    if before := _OLD_BEFORE.search(text[: mention.start]):
        return mention._replace(kind=f"old_{mention.kind}", start=before.start())
    following = next((x for x in later if x.kind != "legion" or mention.kind != "character"), None)
    is_alike = following and (following.kind == mention.kind or following.kind == "time")
    if following and is_alike and _OLD_AFTER.search(text[mention.end : following.start]):
        return mention._replace(kind=f"old_{mention.kind}")
    return mention


class _Clause:
    """Indexed by the name of a command's slot, it gives the nearest mention that fits."""

    def __init__(self, prose: Prose, mentions: list[_Mention], facts: Facts, start: int, end: int) -> None:
        self.prose, self.mentions, self.facts, self.start, self.end = prose, mentions, facts, start, end
        self.chosen: list[_Mention] = []
        self.form = ""

    def commands(self, above: str) -> list[Order]:
        """After the form `above`, a clause needs no key word if it has the rest: "and Blue's to 55"."""
        slots = re.findall(r"{(\w+)}", above)
        goes_on = slots[1:] and all(map(self._within, slots)) and not self.prose.is_negated(self.end)
        for form, *keys in (*_COMMANDS, *[(above, r"and")] * bool(goes_on)):
            found = [next(self.prose.find(key, self.start, self.end), None) for key in keys]
            if not all(found) or self.prose.is_negated(min(x.start() for x in found if x)):
                continue
            self.chosen = []
            try:
                lines = form.format_map(self).splitlines()
                orders = [x for line in lines for x in orders_in(line.strip(), "gm", self.facts.writer)]
            except (KeyError, Misread):
                continue
            for key in (*keys, _AROUND):
                self.prose.take(key, self.start, self.end)
            for mention in (*self.chosen, *self._repeated()):
                self.prose.use(mention.start, mention.end)
            self.form = form
            return orders * self._count()
        return []

    def _count(self) -> int:
        """As in "add two Lions"."""
        starts = {x.start for x in self.chosen if x.kind == "character"}
        counts = [x for x in self._within("number") if x.end + 1 in starts and self._is_unused(x)]
        for count in counts[:1]:
            self.prose.use(count.start, count.end)
            return max(1, min(int(count.value), _MOST_ALIKE))
        return 1

    def _repeated(self) -> Iterator[_Mention]:
        """The values that the command replaces, and other mentions of its own."""
        values, kinds = {x.value for x in self.chosen}, {f"old_{x.kind}" for x in self.chosen}
        kinds |= {"old_number"} if "old_time" in kinds else set()
        return (x for x in self.mentions if x.kind in kinds or (x.value in values and self._holds(x)))

    def __getitem__(self, slot: str) -> object:
        match slot:
            case "fresh":
                return "".join(self._take([x for x in self.mentions if x.kind == "fresh"][:1]))
            case "seats":
                seats = self._take(self._within("seat") or [x for x in self.mentions if x.kind == "seat"])
                return f"between {' and '.join(dict.fromkeys(seats))}" * (len(set(seats)) > 1)
            case "characters":
                return self._characters()
            case "raised" | "lowered":
                change = int(self._nearest("number")) * (1 if slot == "raised" else -1)
                return self.facts.scores[self._nearest("seat")] + change
            case "appeal" | "application":
                return self._request(slot)
            case "date" if not self._within("date") and self._within("time"):
                span = parse_duration(self._nearest("time"))
                return self.facts.today + span if span else ""
        return self._nearest(slot)

    def _nearest(self, kind: str) -> str:
        """Nearness is counted in sentences, and then in characters. Only seats and legions serve twice."""

        def distance(x: _Mention) -> tuple[int, int]:
            between = self.prose.text[x.end : self.start] + self.prose.text[self.end : x.start]
            return between.count("\n"), len(between)

        is_free = kind in ("seat", "legion")
        fitting = [x for x in self.mentions if x.kind == kind]
        fitting = [x for x in fitting if is_free or self._holds(x) or self._is_unused(x)]
        if not fitting:
            raise KeyError(kind)
        return self._take([min(fitting, key=distance)])[0]

    def _characters(self) -> str:
        """A list runs to the end of its sentence. One character alone is more likely to be added."""
        end = f"{self.prose.text}\n".index("\n", self.start)
        listed = [x for x in self.mentions if self.start <= x.start < end and self._is_unused(x)]
        if sum(x.kind == "character" for x in listed) < 2:
            raise KeyError("characters")
        return " ".join(self._take([x for x in listed if x.kind in ("character", "number")]))

    def _request(self, kind: str) -> str:
        """The number of an appeal or an application, which need not be given if only one fits."""
        if numbered := next(Prose([self.prose.text]).find(rf"{kind}(?: no\.?| number)? #?(\d+)"), None):
            return self._take([_Mention(kind, numbered[1], *numbered.span())])[0]
        named = [x for x in self.mentions if x.kind == "seat"]
        appeals = self.facts.appeals
        theirs = [number for number, seat in appeals.items() if seat in {x.value for x in named}]
        waiting = theirs or list(appeals) if kind == "appeal" else self.facts.applications
        if len(waiting) != 1 or kind[:5] not in self.prose.text.lower():
            raise KeyError(kind)
        self._take([x for x in named if x.value == appeals.get(waiting[0])])
        return str(waiting[0])

    def _take(self, mentions: list[_Mention]) -> list[str]:
        self.chosen += mentions
        return [x.value for x in mentions]

    def _within(self, kind: str) -> list[_Mention]:
        return [x for x in self.mentions if x.kind == kind and self._holds(x)]

    def _holds(self, mention: _Mention) -> bool:
        return self.start <= mention.start < self.end

    def _is_unused(self, mention: _Mention) -> bool:
        return not self.prose.is_used(mention.start)
