"""Reading a whole mail: its lines, its blocks and conditions, and the GM's reasons."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from adjudicator.orders import ahead, anytime, gm, loose, play
from adjudicator.orders.grammar.club import goes_on_creating
from adjudicator.orders.grammar.conditions import NEEDS_AN_ORDER, PLANNABLE, Conditions, End, Item
from adjudicator.orders.grammar.lines import ENDS, opens_block, read_line, split_reason
from adjudicator.orders.grammar.phrases import Fallen, Label
from adjudicator.orders.grammar.tidy import HIDDEN_KEY, clean, plain, unlisted, words_of
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.grammar.writer import ANYBODY, Writer
from adjudicator.orders.parsed import MAX_ORDERS, Line, Mistake, Order, Parsed, Playing, Role, suggestion
from adjudicator.orders.reading.numbering import maybe_rolls
from adjudicator.orders.reading.prose import Row, doubts
from adjudicator.orders.reading.slips import Slip, slip_in
from adjudicator.orders.reading.vocabulary import HEDGES, Kind, kind_of

MAX_LINE = 12_000
"""Characters. The longest press fits on one line."""
MAX_MISTAKES = 40
MAX_PROSE = 200
"""Lines that are neither orders nor mistakes. They are the slowest, since every reading is tried."""

_WRAPPED_FROM = 55
"""Mail programs wrap near 72 columns, so a line this long may go on in the next."""
_LONGEST_CREATE = 100
"""Words."""
_FREE_TEXT = (anytime.Press, anytime.Memo, anytime.Appeal, gm.Announce)
_CROSSED_ARROW = re.compile(r"[-=][/x][-=]*>|[\u219b\u21cf]")
_LISTS = (play.Split, play.Propose, play.Abandon, play.Enter, play.Strike, play.Carry, play.Give, loose.Loose)
_RIVALS: tuple[set[type], ...] = ({play.Flee, play.Fight, play.Concede}, {play.Accept, play.Reject})
_SIDE_VERBS = re.compile(
    r"(?:press\b.*: ?\S|memo\b|appeal\b|(?:away|set|draw|help|rule|history)\b[^;]*$)", re.I
)
_HAS_TEXT = re.compile(r"^[^#]*\b(?:press|memo|appeal|announce|because)\b", re.IGNORECASE)
_HOLDS_KEY = "This holds a key, which nobody else may see. Take the key out."
_RUN_TOGETHER = (
    "Your mail program has run the lines together, so a # may hide the orders after it. "
    "Put each order on a line of its own."
)


def parse(lines: Sequence[str], *, role: Role = "player", writer: Writer = ANYBODY) -> Parsed:
    """Sorts a mail's unquoted lines into orders, prose and mistakes.

    It never raises, and takes time in proportion to the text. No key appears in the result.

    >>> [str(line.order) for line in parse(["Hello!", "1. Move cross to swamp 42."]).orders]
    ['move Rd01 to 42']
    """
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            start = f"{clean(line[:200])[:60]}..."
            return Parsed(mistakes=[Mistake(number, start, f"A line holds at most {MAX_LINE:,} characters.")])
    texts = enumerate(map(clean, lines), 1)
    return _Reading(deque(Row(number, x, unlisted(x)) for number, x in texts), role, writer).result()


class _Reading:
    """Of a mail, or of a plan in it."""

    def __init__(self, rows: deque[Row], role: Role, writer: Writer, in_plan: bool = False) -> None:
        self.rows, self.role, self.writer, self.in_plan = rows, role, writer, in_plan
        self.orders: list[Line] = []
        self.mistakes: list[Mistake] = []
        self.prose: list[Row] = []
        self.read: list[Row] = []
        self.conditions = Conditions()
        self.closed = False
        """A plan has come to its `end`."""
        self.above: Order | str | None = None
        """The order or the prose on the line just above."""
        self.commands = 0
        """How many of the GM's commands stand together, up to here."""

    def result(self) -> Parsed:
        last = None
        while self.rows and not self.closed and len(self.orders) + len(self.mistakes) <= MAX_ORDERS:
            row = self.rows.popleft()
            if len(self.mistakes) >= MAX_MISTAKES:
                why = f"Reading stops after {MAX_MISTAKES} mistakes."
                self.mistakes.append(Mistake(row.number, row.text, why))
                break
            if len(self.prose) > MAX_PROSE:
                why = f"A mail holds at most {MAX_PROSE} lines that are not orders or press."
                return Parsed(mistakes=[Mistake(row.number, row.text, why)])
            if self._take_apart(row) or self._take_reason(row):
                continue
            row = self._with_its_choices(row)
            self.read.append(row)
            if items := self._items_on(row):
                self._keep(last := row, items)
        if last and self.conditions.empty:
            self._refuse(last, NEEDS_AN_ORDER)
        playing = [line.number for line in self.orders if isinstance(line.order, Playing)]
        unquoted = [row for row in self.prose if not row.text.startswith(">")]
        doubted = dict(doubts(unquoted, playing, self.writer)) if self.role == "player" else {}
        doubted |= (numbered := dict(maybe_rolls(self.read, self.orders, self.in_plan)))
        self.mistakes = [x for x in self.mistakes if not any(x.number == row.number for row in numbered)]
        self.mistakes += [Mistake(x.number, x.text, why, returned=(x.text,)) for x, why in doubted.items()]
        unsure = {(row.number, row.text) for row in doubted}
        orders = [line for line in self.orders if (line.number, line.text) not in unsure]
        passed_over = [row.text for row in self.prose if row not in doubted]
        return Parsed(orders, passed_over, sorted(self.mistakes, key=lambda mistake: mistake.number))

    def _refuse(self, row: Row, cause: str, meant: tuple[Order, ...] = ()) -> None:
        line = str(meant[0]) if len(meant) == 1 else row.body
        side = self.role == "player" and bool(_SIDE_VERBS.match(line))
        condition = "" if side or row.body.lower().startswith("if ") else self.conditions.heading
        returned = f"{condition} {row.body}" if condition else row.text
        self.mistakes.append(
            Mistake(row.number, row.text, cause + suggestion(meant), meant, side, (returned,))
        )
        self.conditions.empty = False

    def _take_apart(self, row: Row) -> bool:
        """Restores the lines of a mailto link, which ends each with ";", if they have become one."""
        before, key, after = row.text.partition(f" key {HIDDEN_KEY}")
        if not (key or before.endswith(" ;")) or not row.body or _HAS_TEXT.search(before):
            return False
        if "#" in before:
            if key:
                self._refuse(Row(row.number, before, before), _RUN_TOGETHER)
            return bool(key)
        texts = [text.strip() for text in (*before.split(";"), after)]
        self.rows.extendleft(Row(row.number, text, unlisted(text)) for text in reversed(texts) if text)
        return True

    def _with_its_choices(self, row: Row) -> Row:
        """The choices of a `create` may be wrapped, or stand on lines of their own."""
        while self.role == "lobby" and self.rows and (above := words_of(row.body))[:1] == ["create"]:
            below = self.rows[0].body
            if len(above) > _LONGEST_CREATE or not (
                words_of(below) and goes_on_creating(above, words_of(below))
            ):
                break
            body = f"{row.body.partition('#')[0]} {self.rows.popleft().body}"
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

    def _items_on(self, row: Row) -> Sequence[Item]:
        """A row without any is filed as prose or as a mistake, unless it says nothing."""
        above, self.above = self.above, None
        if not words_of(row.body):
            return ()
        wrapped = isinstance(above, str) and _goes_on(above, row.text)
        slip = None
        if not row.body.startswith(">") and not _is_job(row.body):
            try:
                items = read_line(row.body, self.role, self.writer)
            except Misread as error:
                slip = self._slip(row, error, above, wrapped)
            else:
                in_sentence = wrapped and _could_end_sentence(str(above), row.body, items[0])
                slip = _doubt_about(row, items, in_sentence)
                if not slip and not in_sentence:
                    return items
        if slip:
            self._refuse(row, *slip)
        else:
            self.prose.append(row)
            self.above, self.commands = row.text, 0
        return ()

    def _slip(self, row: Row, error: Misread, above: Order | str | None, wrapped: bool) -> Slip | None:
        words = words_of(row.body)
        kinds = set(map(kind_of, words))
        if isinstance(above, _LISTS) and kinds <= {Kind.CHARACTER, Kind.HEX, Kind.MARKER} and len(words) == 1:
            return Slip("This looks like the end of the order above. Keep each order on one line.")
        if wrapped and len(words) > 4 and kinds.isdisjoint({Kind.MARKER, Kind.HEX}) and ":" not in row.body:
            return None
        return slip_in(row.body, self.role, error, self.writer)

    def _keep(self, row: Row, items: Sequence[Item]) -> None:
        if isinstance(items[0], ahead.Plan) and not self.in_plan:
            return self._plan(row, items[1:])
        if isinstance(items[-1], anytime.Press) and opens_block(items[-1]):
            if not (text := self._press(row)):
                return None
            items = [replace(x, text=text) if isinstance(x, anytime.Press) else x for x in items]
        in_block = bool(self.conditions.block)
        try:
            self._check_conditions(items)
            for item in self.conditions.apply(items):
                if isinstance(item, End):
                    self._end(in_block)
                elif order := self._heading(item) if isinstance(item, Label) else item:
                    self._add(row, order)
        except Misread as error:
            self.orders = [line for line in self.orders if line.text is not row.text]
            self._refuse(row, error.message)
        return None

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
        if self.in_plan and not isinstance(order, ahead.IfRoll):
            if not (step := loose.in_a_turn(order)):
                raise Misread(f'A plan holds only {PLANNABLE}. Put this order after the plan\'s "end".')
            order = step
        self.orders.append(Line(row.number, row.text, order))
        self.above, self.commands = order, self.commands + 1 if isinstance(order, gm.Command) else 0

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

    def _end(self, in_block: bool) -> None:
        # In a plan, an `end` closes only the block above it if more of the plan follows.
        following = next((words for row in self.rows if (words := words_of(row.body))), [""])
        if in_block and (not self.in_plan or following in ENDS or following[0] in ("if", "else")):
            return
        if not self.in_plan:
            raise Misread('No plan or press is open here. To end a phase, write "done".')
        self.closed = True

    def _press(self, opening: Row) -> str:
        """The text of a block, or "" if it is refused."""
        block, closed = [opening], False
        while self.rows and not closed:
            block.append(row := self.rows.popleft())
            # A bullet or a list number makes "end" part of the text.
            listed = row.text != row.body and opening.text == opening.body
            closed = words_of(row.body) in ENDS and not listed and not row.body.startswith(">")
        text = "\n".join(row.text for row in block[1:-1]).strip()
        if not closed:
            faults = [(opening, 'This press is never closed. Put "end" on a line after its text.')]
        else:
            faults = [(row, _HOLDS_KEY) for row in block if HIDDEN_KEY in row.text]
            faults += [] if text else [(opening, "This press has no text.")]
        self._refuse_block(block, [Mistake(row.number, row.text, why) for row, why in faults], closed)
        return "" if faults else text

    def _plan(self, opening: Row, rest_of_line: Sequence[Item]) -> None:
        inner = _Reading(self.rows, "player", self.writer, in_plan=True)
        if rest_of_line:
            inner._keep(opening, rest_of_line)
        parsed, self.above = inner.result(), None
        self.prose += [row for row in inner.prose if row.text in parsed.passed_over]
        faults = parsed.mistakes
        if not inner.closed:
            why = 'This plan is never closed. Put "end" on a line after its last order.'
            faults = [Mistake(opening.number, opening.text, why), *faults]
        elif not (parsed.orders or faults):
            why = 'This plan is empty. To drop an earlier plan, write "cancel plan".'
            faults = [Mistake(opening.number, opening.text, why)]
        self._refuse_block([opening, *inner.read], faults, inner.closed)
        if not faults:
            steps = tuple(x.order for x in parsed.orders if isinstance(x.order, ahead.PlanStep))
            self.orders.append(Line(opening.number, opening.text, ahead.Plan(steps)))

    def _refuse_block(self, block: list[Row], faults: list[Mistake], closed: bool) -> None:
        """A block that is never closed is no side matter: it may have swallowed play orders."""
        lines = tuple(row.text for row in block if row.text)
        for fault in faults:
            self.mistakes.append(replace(fault, side=closed and self.role == "player", returned=lines))
            lines = ()


def _goes_on(above: str, text: str) -> bool:
    """Whether a line reads as the wrapped rest of the sentence above it."""
    return len(above) >= _WRAPPED_FROM and (above[-1].isalpha() or above[-1] == ",") and text[0].islower()


def _could_end_sentence(above: str, body: str, item: Item) -> bool:
    if isinstance(item, _FREE_TEXT):
        return ":" not in body
    unfinished = above.rpartition(" ")[2].lower() in (*HEDGES, "to", "will", "i", "you")
    return unfinished or (body.endswith((".", "!")) and not any(character.isdigit() for character in body))


def _is_job(body: str) -> bool:
    """A name or a job that begins with a free-text order's word, such as "Appeal Coordinator"."""
    first, *rest = body.split()
    if first not in ("Memo", "Appeal", "Announce") or not rest or not rest[0].istitle():
        return False
    capitals = all(not word[0].islower() for word in rest if len(word) > 3)
    return (
        capitals
        and all(kind_of(word) in (Kind.OTHER, Kind.SMALL) for word in words_of(body)[1:])
        and (words_of(body) != ["memo", "off"])
    )


def _doubt_about(row: Row, items: Sequence[Item], in_sentence: bool) -> Slip | None:
    """Why a line that reads as orders may not be meant so."""
    if all(isinstance(item, anytime.Query) for item in items):
        return None
    if in_sentence:
        return Slip("This may be the end of the sentence above. If it is not, end that with a full stop.")
    if row.text.startswith(("~~", "//")) or (
        isinstance(items[0], Playing) and _CROSSED_ARROW.search(plain(row.text))
    ):
        return Slip("This looks struck out. To leave a line out, put # before it.")
    if any(len(rivals.intersection(map(type, items))) > 1 for rivals in _RIVALS):
        return Slip("These answers rule each other out. Send only one.")
    last = items[-1].order if isinstance(items[-1], gm.As) else items[-1]
    if "?" in plain(split_reason(row.body)[0]) and not isinstance(last, _FREE_TEXT):
        return Slip("A question is not an order. Leave out the question mark, or put # before the line.")
    return None
