"""Reading a whole mail: its lines, its blocks and conditions, and the GM's reasons."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from adjudicator.orders import ahead, gm, loose, play
from adjudicator.orders.grammar.conditions import NEEDS_AN_ORDER, PLANNABLE, Conditions, End, Item
from adjudicator.orders.grammar.fixed import goes_on_creating
from adjudicator.orders.grammar.lines import ENDS, opens_block, split_reason
from adjudicator.orders.grammar.phrases import Condition, Fallen, Label
from adjudicator.orders.grammar.tidy import HIDDEN_KEY, clean, comment_in, words_of
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.grammar.writer import ANYBODY, Writer
from adjudicator.orders.parsed import (
    MAX_ORDERS,
    Answer,
    Line,
    Mistake,
    Order,
    Parsed,
    Playing,
    Role,
    place_of,
    suggestion,
)
from adjudicator.orders.reading.event_orders import is_event_order, take_event_order
from adjudicator.orders.reading.free_text import take_block, take_paragraph
from adjudicator.orders.reading.numbering import maybe_rolls
from adjudicator.orders.reading.repairs import fault_in, repaired
from adjudicator.orders.reading.rows import Row, sentences_of
from adjudicator.orders.reading.sender import UNKNOWN, Sender
from adjudicator.orders.reading.sentences import MAX_PROSE, FreeText, Sentence, Sorter, TooMuchProse

MAX_LINE = 12_000
"""Characters. The longest press fits on one line."""
UNREAD = "The judge cannot read this."

_LONGEST_CREATE = 100
"""Words."""
_RIVALS: tuple[set[type], ...] = ({play.Flee, play.Fight, play.Concede}, {play.Accept, play.Reject})
_HAS_TEXT = re.compile(r"^[^#]*\b(?:press|memo|appeal|announce|because)\b", re.IGNORECASE)
_TEXT_VERB = re.compile(r" (?:press|memo)\b", re.IGNORECASE)
_HOLDS_KEY = "This holds a key, which nobody else may see. Take the key out."
_HOLDS_ORDERS = (
    "A line in this paragraph looks like an order, or like words for somebody else. "
    "An empty line ends a message."
)
_RUN_TOGETHER = (
    "Your mail program has run the lines together, so a # may hide the orders after it. "
    "Put each order on a line of its own."
)


def parse(
    lines: Sequence[str], *, role: Role = "player", writer: Writer = ANYBODY, sender: Sender = UNKNOWN
) -> Parsed:
    """Sorts the sentences of a mail's unquoted lines into orders, courtesies and the rest.

    It never raises, and takes time in proportion to the text. No key appears in the result.

    >>> [str(line.order) for line in parse(["Hello!", "1. Move cross to swamp 42."]).orders]
    ['move Rd01 to 42']
    """
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            why = f"A line holds at most {MAX_LINE:,} characters."
            return Parsed(mistakes=[Mistake(number, f"{clean(line[:200])[:60]}...", why)], too_long=True)
    rows = deque(Row.of(number, clean(line)) for number, line in enumerate(lines, 1))
    sorter = Sorter(role, writer, sender)
    try:
        return _Reading(rows, sorter).result()
    except TooMuchProse as stop:
        why = f"A mail holds at most {MAX_PROSE} lines or sentences that are not orders or press."
        return Parsed(mistakes=[Mistake(stop.row.number, stop.row.text[:200], why)], too_long=True)


class _Reading:
    """Of a mail, or of a plan in it."""

    def __init__(self, rows: deque[Row], sorter: Sorter, in_plan: bool = False) -> None:
        self.rows, self.sorter, self.in_plan = rows, sorter, in_plan
        self.role, self.writer = sorter.role, sorter.writer
        self.orders: list[Line] = []
        self.mistakes: list[Mistake] = []
        self.unread: list[Mistake] = []
        self.passed_over: list[str] = []
        self.about_play: list[str] = []
        self.comments: list[Mistake] = []
        self.answer: Answer | None = None
        self.read: list[Row] = []
        self.conditions = Conditions()
        self.closed = False
        """A plan has come to its `end`."""
        self.below_a_farewell = False
        self.commands = 0
        """How many of the GM's commands stand together, up to here."""

    def result(self) -> Parsed:
        while self.rows and not self.closed and len(self.orders) <= MAX_ORDERS:
            row = self.rows.popleft()
            if self.role == "lobby" and is_event_order(row.text):
                self._read_event_order(row)
            elif not (self._take_apart(row) or self._take_reason(row := self._unwrapped(row))):
                self._read(self._with_its_choices(row))
        if self.conditions.empty:
            self._refuse(next(row for row in reversed(self.read) if words_of(row.body)), NEEDS_AN_ORDER)
        for row, why in dict(maybe_rolls(self.read, self.orders, self.in_plan)).items():
            self.orders = [x for x in self.orders if x.number != row.number]
            self.unread = [x for x in self.unread if x.number != row.number]
            self.mistakes = [x for x in self.mistakes if x.number != row.number]
            self.mistakes.append(Mistake(row.number, row.text, why, returned=(row.text,)))
        mistakes = sorted(self.mistakes, key=place_of)
        parsed = Parsed(self.orders, self.passed_over, mistakes, self.unread, self.answer, self.about_play)
        return replace(parsed, comments=self.comments)

    def _read_event_order(self, row: Row) -> None:
        try:
            self.orders.append(Line(row.number, row.text, take_event_order(row, self.rows)))
        except Misread as error:
            self._refuse(row, error.message)

    def _take_apart(self, row: Row) -> bool:
        """Restores the lines of a mailto link, which ends each with ";", if they have become one."""
        before, key, after = row.text.partition(f" key {HIDDEN_KEY}")
        if not (key or before.endswith(" ;")) or not row.body or _HAS_TEXT.search(before):
            return False
        if "#" in before:
            if key:
                self._refuse(Row(row.number, before, before), _RUN_TOGETHER)
            return bool(key)
        texts = filter(None, (text.strip() for text in (*before.split(";"), after)))
        self.rows.extendleft(reversed([Row.of(row.number, text, at) for at, text in enumerate(texts)]))
        return True

    def _unwrapped(self, row: Row) -> Row:
        run = [row]
        while self.rows and self.sorter.goes_on(run[-1], self.rows[0]):
            run.append(self.rows.popleft())
            self.sorter.count_prose(run[-1])
        return Row.of(row.number, " ".join(x.text for x in run)) if run[1:] else row

    def _with_its_choices(self, row: Row) -> Row:
        """The choices of a `create` may be wrapped, or stand on lines of their own."""
        while self.role == "lobby" and self.rows and (above := words_of(row.body))[:1] == ["create"]:
            below = words_of(self.rows[0].body)
            if len(above) > _LONGEST_CREATE or (
                below and not goes_on_creating(above, below, self.writer.rules)
            ):
                break
            body = f"{row.body.partition('#')[0]} {self.rows.popleft().body}".strip()
            row = Row(row.number, body, body)
        return row

    def _take_reason(self, row: Row) -> bool:
        """Gives a line of `because ...` to the commands just above it."""
        if not self.commands:
            return False
        before, reason = split_reason(row.body)
        if before or not reason:
            return False
        if HIDDEN_KEY in reason:
            self._refuse(row, _HOLDS_KEY)
        for at in range(len(self.orders) - self.commands, len(self.orders)):
            order = self.orders[at].order
            if isinstance(order, gm.Command) and not order.reason:
                self.orders[at] = replace(self.orders[at], order=replace(order, reason=reason))
        self.commands = 0
        return True

    def _read(self, line: Row) -> None:
        self.read.append(line)
        sentences = self.sorter.sort(line, self.below_a_farewell)
        if all(x.is_read and not x.ends_in_text for x in sentences) and not line.body.startswith(">"):
            self._note_comment(line, line.at + len(sentences))
        for at, sentence in enumerate(sentences, line.at):
            row = Row.of(line.number, sentence.text, at)
            ends_line = line if sentence is sentences[-1] else None
            self.below_a_farewell = sentence.kind == "courtesy" and sentence.text.endswith(",")
            if sentence.kind == "orders":
                self._keep(row, sentence, ends_line)
                continue
            self.commands = 0
            self.sorter.count_prose(row)
            if sentence.kind == "courtesy":
                self.passed_over.append(sentence.text)
            elif not self._take_answer(sentence.answer):
                self._doubt(row, sentence, ends_line)

    def _note_comment(self, line: Row, at: int) -> None:
        if comment := comment_in(line.text):
            self.comments.append(Mistake(line.number, comment, UNREAD, at=at))

    def _take_answer(self, answer: Answer | None) -> bool:
        """Below a play order, "no" or "yes" may be about that order."""
        if (
            not answer
            or self.in_plan
            or self.answer not in (None, answer, Answer(True) if answer.yes else None)
        ):
            return False
        if any(isinstance(x.order, Playing) or not answer.yes for x in self.orders):
            return False
        self.answer = answer
        return True

    def _doubt(self, row: Row, sentence: Sentence, line: Row | None) -> None:
        """`line` is the whole line, if the sentence ends it."""
        items = sentence.items or tuple(repaired(row.body, self.role, self.writer))
        cause = "" if sentence.items else fault_in(row.body, self.role, sentence.error, self.writer)
        if items and isinstance(items[-1], ahead.Plan) and not self.in_plan:
            return self._plan(row, (), mistyped=True)
        if items and isinstance(items[-1], FreeText):
            return self._text(row, replace(sentence, items=items), line, cause)
        if cause and line and re.match(r"press\b.*:", row.body, re.IGNORECASE):
            below = take_paragraph(self.rows, line, sentence, self.sorter, among_play_orders=False).rows
            return self._refuse(row, cause, returned=[row, *below])
        self.about_play.append(row.text)
        try:
            meant = tuple(x for x in self.conditions.apply(items) if isinstance(x, Order))
        except Misread:
            meant = ()
        is_prose = not (self.in_plan or self.conditions.heading)
        return self._refuse(
            row, cause, meant, is_prose=is_prose and all(isinstance(x, Playing) for x in meant)
        )

    def _refuse(
        self,
        row: Row,
        cause: str,
        meant: tuple[Order, ...] = (),
        returned: Sequence[Row] = (),
        is_prose: bool = False,
    ) -> None:
        """With neither a cause nor a suggestion, the sentence is just unread."""
        condition = "" if row.body.lower().startswith("if ") else self.conditions.heading
        lines = tuple(x.text for x in returned if x.text) or (
            f"{condition} {row.body}" if condition else row.text,
        )
        message = (cause + suggestion(meant)).strip()
        mistake = Mistake(
            row.number, row.text, message or UNREAD, meant, lines, cause == _HOLDS_ORDERS, row.at, is_prose
        )
        (self.mistakes if message else self.unread).append(mistake)
        self.conditions.empty = False

    def _keep(self, row: Row, sentence: Sentence, line: Row | None) -> None:
        items = sentence.items
        if isinstance(items[0], ahead.Plan) and not self.in_plan:
            return self._plan(row, items[1:])
        if sentence.ends_in_text:
            return self._text(row, sentence, line)
        return self._add_all(row, items)

    def _add_all(self, row: Row, items: Sequence[Item]) -> None:
        in_block = bool(self.conditions.block)
        if any(isinstance(item, Playing | Condition | Label) for item in items):
            self.about_play += sentences_of(row.text)
        try:
            self._check_conditions(items)
            for item in self.conditions.apply(items):
                if isinstance(item, End) and self._ends_a_phase():
                    self._add(row, play.Done())
                elif isinstance(item, End):
                    self._end(in_block)
                elif order := self._heading(item) if isinstance(item, Label) else item:
                    self._add(row, order)
        except Misread as error:
            self.orders = [line for line in self.orders if line.text is not row.text]
            self._refuse(row, error.message)

    def _check_conditions(self, items: Sequence[Item]) -> None:
        """A condition keeps only its hex, so a name beside that is checked here."""
        for piece in (item.target for item in items if isinstance(item, Fallen)):
            if (
                self.writer.pieces
                and piece.name
                and piece.hex
                and (piece.hex, piece.name) not in self.writer.pieces
            ):
                raise Misread(f"No {piece.name} stands on {piece.hex}.")

    def _add(self, row: Row, order: Order) -> None:
        if HIDDEN_KEY in str(order):
            raise Misread(_HOLDS_KEY)
        for others in (rivals - {type(order)} for rivals in _RIVALS if type(order) in rivals):
            if any(type(line.order) in others for line in self.orders):
                raise Misread("This answer and an earlier one rule each other out. Send only one.")
        if self.in_plan and not isinstance(order, ahead.IfRoll):
            if not (step := loose.in_a_turn(order)):
                raise Misread(f'A plan holds only {PLANNABLE}. Put this order after the plan\'s "end".')
            order = step
        self.orders.append(Line(row.number, row.text, order, row.at))
        self.commands = self.commands + 1 if isinstance(order, gm.Command) else 0

    def _heading(self, label: Label) -> Order | None:
        """What a heading says must be true, or the orders under it may be for another time."""
        writer = self.writer
        if not writer.seat or self.in_plan:
            return None
        if label.rolled and label.rolled != writer.roll:
            rolled = f"The roll is {writer.roll}" if writer.roll else 'You have not rolled: write "roll"'
            raise Misread(f'{rolled}. For one roll only, write "if roll {label.rolled}:" before an order.')
        battle_round = writer.round if writer.fighting else writer.turn
        if label.turn not in (None, writer.turn, battle_round):
            raise Misread(f'This is turn {writer.turn}. To order your next turn ahead, see "help plan".')
        return play.Heading("maneuver") if label.moves and writer.fighting else None

    def _ends_a_phase(self) -> bool:
        """Whether an `end` stands below plain play orders, so that it has no block to close."""
        orders = [line.order for line in self.orders]
        is_plain = all(isinstance(x, Playing) and not isinstance(x, ahead.Conditional) for x in orders)
        has_play = orders or (self.about_play and not any(_HAS_TEXT.search(x.body) for x in self.read))
        return bool(has_play) and is_plain and not self.in_plan

    def _end(self, in_block: bool) -> None:
        # In a plan, an `end` closes only the block above it if more of the plan follows.
        following = next((words for row in self.rows if (words := words_of(row.body))), [""])
        if in_block and (not self.in_plan or following in ENDS or following[0] in ("if", "else")):
            return
        if not self.in_plan:
            raise Misread('No plan or press is open here. To end a phase, write "done".')
        self.closed = True

    def _text(self, row: Row, sentence: Sentence, line: Row | None, cause: str = "") -> None:
        """Press, a memo, an appeal or an announcement. If the sentence is unread, that is only a guess."""
        last = sentence.items[-1]
        assert isinstance(last, FreeText)
        below: list[Row] = []
        text, has_end, further_line = last.text, False, ""
        if sentence.is_read and opens_block(last) and (block := take_block(self.rows, row, self.sorter)):
            below, text, _, has_end, _ = block
        elif line and not self.in_plan:
            playing = bool(self.orders) and isinstance(self.orders[-1].order, Playing)
            below, text, holds_orders, has_end, further_line = take_paragraph(
                self.rows, line, sentence, self.sorter, playing
            )
            unclosed = 'This press is never closed. Put "end" on a line after its text.'
            cause = (
                _HOLDS_ORDERS if holds_orders else unclosed if sentence.is_read and not last.text else cause
            )
        others = [x for x in sentence.items if not isinstance(x, FreeText)]
        texts = tuple(_with_text(x, text) for x in sentence.items if isinstance(x, FreeText))
        if others:
            self._add_all(Row.of(row.number, _TEXT_VERB.split(row.text)[0], row.at), others)
        if HIDDEN_KEY in text or not text:
            why = _HOLDS_KEY if text else "This press has no text." * sentence.is_read
            self._refuse(row, why, returned=[row, *below])
        elif cause or not sentence.is_read:
            self._refuse(row, cause, texts, [row, *below])
        else:
            self._add_all(row, texts)
            self.orders = [
                replace(x, has_end=has_end, further_line=further_line) if x.order in texts else x
                for x in self.orders
            ]

    def _plan(self, opening: Row, rest_of_line: Sequence[Item], mistyped: bool = False) -> None:
        inner = _Reading(self.rows, self.sorter, in_plan=True)
        if rest_of_line:
            inner._add_all(opening, rest_of_line)
        parsed = inner.result()
        self.passed_over += parsed.passed_over
        self.comments += parsed.comments
        lines = sorted([*parsed.orders, *parsed.suggested], key=place_of)
        plan = ahead.Plan(tuple(x.order for x in lines if isinstance(x.order, ahead.PlanStep)))
        cause = 'This plan is never closed. Put "end" on a line after its last order.' * (not inner.closed)
        if not (plan.orders or parsed.doubts or cause):
            cause = 'This plan is empty. To drop an earlier plan, write "cancel plan".'
        if not (cause or parsed.doubts or mistyped):
            self.orders.append(Line(opening.number, opening.text, plan, opening.at))
            return
        if plan.orders or cause:
            self._refuse(opening, cause, (plan,) * bool(plan.orders), [opening, *inner.read])
        outside = (
            x for x in parsed.mistakes if not any(isinstance(step, ahead.PlanStep) for step in x.meant)
        )
        self.mistakes += [replace(x, returned=x.returned * (not plan.orders)) for x in outside]
        self.unread += parsed.unread


def _with_text(order: FreeText, text: str) -> FreeText:
    if isinstance(order, gm.Announce):
        return replace(order, text=text, reason=split_reason(text)[1])
    return replace(order, text=text)
