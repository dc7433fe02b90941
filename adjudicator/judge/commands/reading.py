"""Sorts a member's mail, with what the judge knows of its writer and of the writer's view."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import dropwhile, takewhile
from math import inf

from adjudicator.judge.commands import holding
from adjudicator.judge.commands.orders_in_press import reads_as_order
from adjudicator.judge.members import footers, names, offers
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import OpenGame
from adjudicator.orders import Line, Mistake, Order, Parsed, anytime, play
from adjudicator.orders.grammar.names import Lexicon
from adjudicator.orders.grammar.terminals import is_name
from adjudicator.orders.grammar.tidy import words_of
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Playing, place_of
from adjudicator.orders.reading.footers import business_card, closing_of, salutation
from adjudicator.orders.reading.misplaced import misplaced_orders, unread_signature
from adjudicator.orders.reading.rows import sentences_of
from adjudicator.orders.reading.sender import Sender
from adjudicator.play import as_on_sheet
from adjudicator.play.matching.second_thoughts import later_sentences
from adjudicator.play.trial import try_out

_SHORTEST_NOTICE = 7
"""Words."""
_MOST_TRIED = 12
"""Of a mail's misplaced lines. Any more count as legal."""
_MOST_OF_PRESS = 40
"""Sentences, from its end, that are searched for orders."""


class Reader:
    """Made before a mail runs."""

    def __init__(self, game: OpenGame, submission: Submission) -> None:
        self.game, self.submission = game, submission
        self.state, self.seat = game.state, submission.member.seat
        self.view = view = game.state.view(self.seat)
        self.rules, playing = view.rules, self.seat and not game.position.result
        writer = Writer.of(self.seat, view) if playing else Writer(rules=view.rules)
        self.writer = replace(writer, today=submission.arrived_at.date())
        self.is_in_time = bool(self.seat) and submission.moment == view.moment
        self.is_asked = self.is_in_time and bool(view.question and view.question.seat == self.seat)
        is_newest = bool(self.seat) and submission.moment == submission.member.delivery.moment
        self.waits = is_newest and not (view.question or view.is_fighting(self.seat))
        """Nothing is asked of the seat, so it can order ahead, though others have played since its report."""
        self.refused = offers.refused(game, submission.member) if self.is_asked else None
        self._footer_of_yes: Sequence[str] = ()
        self._card: Sequence[str] = ()
        self._reads_as_order = cache(partial(reads_as_order, self.state, self.writer))

    def read(self) -> Parsed:
        """It learns the writer's footer on the way."""
        submission, sender = self.submission, self._sender()
        parsed = submission.read(self.writer, sender)
        if not (submission.by_mail and (person := submission.member.person)) or parsed.too_long:
            return self._completed(parsed)
        signature = unread_signature(submission.unread, submission.role, sender, self.rules)
        closing = closing_of(submission.lines, parsed, sender, self.rules, signature)
        closing += salutation(submission.lines, parsed, self.rules)
        is_only_a_word = not submission.offer and any(isinstance(x.order, Playing) for x in parsed.orders)
        if holding.says_yes(parsed) and not is_only_a_word:
            self._footer_of_yes = footers.shared_with_yes(person, closing, sender)
        self._card = [x.fingerprint for x in business_card(footers.harmless(closing, sender), sender)]
        has_learned = footers.note(person, closing, sender, f"{self.game.row.id} {self.view.moment}")
        if has_learned or self._footer_of_yes or self._card:
            parsed = submission.read(self.writer, self._sender())
        return self._completed(parsed)

    def note_that_it_runs(self) -> None:
        """Only a `yes` that runs vouches for the lines that close it."""
        if self._footer_of_yes and (person := self.submission.member.person):
            footers.learn(person, self._footer_of_yes)

    def with_short_texts(self, sentences: Sequence[str]) -> Parsed:
        """As if its press, memos and appeals ended above these, and above lines that look like orders."""
        sender = replace(self._sender(), text_ends_above=tuple(sentences))
        return self._completed(self.submission.read(self.writer, sender))

    def orders_in_press(self, parsed: Parsed) -> list[str]:
        """The later sentences of its press that read as orders for the writer's own side."""
        lines = (x for x in (*parsed.orders, *parsed.suggested) if self.writer.seat and not x.has_end)
        texts = (x.order.text for x in lines if isinstance(x.order, anytime.Press))
        later = list(dict.fromkeys(sentence for text in texts for sentence in later_sentences(text)))
        return list(filter(self._reads_as_order, later[-_MOST_OF_PRESS:]))

    @cached_property
    def further_lines(self) -> list[str]:
        """Where each press would end if it had only the line that opens it."""
        lines = self.submission.read(self.writer, self._sender()).orders
        return [x.further_line for x in lines if x.further_line]

    def with_remarks(self, is_remark: Callable[[str], bool]) -> Parsed:
        """As if its remarks were courtesies."""
        return self._completed(
            self.submission.read(self.writer, replace(self._sender(), is_remark=is_remark))
        )

    def signature(self, parsed: Parsed) -> set[str]:
        """The unread sentences that look like a signature, whose numbers are then no lands or hexes."""
        closing = closing_of(self.submission.lines, parsed, self._sender(), self.rules)
        below = dropwhile(lambda x: not x.is_formal, closing)
        return {x.text for x in below if x.is_formal or _is_notice(x.text, x.lexicon)}

    def signed(self, parsed: Parsed) -> set[str]:
        """The unread sentences that are plainly titles and addresses below the writer's name."""
        closing = closing_of(self.submission.lines, parsed, self._sender(), self.rules)
        return {x.text for x in closing if x.is_plainly_a_footer and not x.speaks_of_play}

    def below_press(self, parsed: Parsed, press: Line) -> list[Mistake]:
        """The sentences in doubt from there down to the next order or the signature."""
        end = min((place_of(x) for x in parsed.orders if x.number > press.number), default=(inf, 0))
        closing = closing_of(self.submission.lines, parsed, self._sender(), self.rules)
        signature = {x.text for x in closing if x.is_formal or x.is_signed}
        below = (x for x in parsed.doubts if press.number < x.number and place_of(x) < end)
        return list(takewhile(lambda x: x.text not in signature, below))

    def _sender(self) -> Sender:
        submission, member = self.submission, self.submission.member
        others = {
            seat: name for seat, name in names.shown(self.game).items() if seat not in (self.seat, "GM")
        }
        mailbox = (member.address or "").partition("@")[0]
        known = member.person.footer.known if member.person else ()
        return Sender(
            names=(member.name, submission.sender_name, mailbox),
            others=others if self.seat else {},
            footer=frozenset((*known, *self._footer_of_yes, *self._card)),
            was_offered=bool(submission.offer),
            text_ends_above=None if submission.by_mail else (),
        )

    def _completed(self, parsed: Parsed) -> Parsed:
        """With the sheet's orders spelled out, and with what stands in a signature or a quote."""
        if parsed.too_long:
            return parsed
        submission, sender = self.submission, self._sender()
        if submission.by_mail:
            parsed = holding.with_unread_comments(parsed, self.writer, submission.sheet)
            parsed = holding.with_doubtful_orders(parsed, self.orders_in_press(parsed))
        spelled = as_on_sheet.spelled_out(parsed, submission.sheet, self.view)
        about_play = parsed.about_play
        if spelled.orders != parsed.orders and not spelled.mistakes[len(parsed.mistakes) :]:
            orders = [str(line.order) for line in spelled.orders if isinstance(line.order, Playing)]
            about_play = [*orders, *(x.text for x in parsed.doubts if x.text in about_play)]
        misplaced = list(self._misplaced([line.order for line in spelled.orders]))
        signature = unread_signature(submission.unread, submission.role, sender, self.rules)
        closing = footers.harmless(closing_of((), Parsed(), sender, self.rules, signature), sender)
        plain = {x.text for x in closing if x.is_plainly_a_footer}
        unread = [x for x in signature if x.text not in plain]
        # A quoted line keeps its place, since the writer's words below it answer it.
        own: list[Line | Mistake] = [*parsed.orders, *parsed.doubts]
        about_play = list(about_play)
        numbers = {text: x.number for x in own for text in (x.text, *sentences_of(x.text))}
        for quoted in filter(_has_play, misplaced):
            later = (at for at, text in enumerate(about_play) if numbers.get(text, 0) > quoted.number)
            is_first = all(x.number > quoted.number for x in own)
            first = sum(x.text in about_play for x in misplaced)
            about_play.insert(first if is_first else next(later, len(about_play)), quoted.text)
        return replace(
            spelled,
            mistakes=[*spelled.mistakes, *misplaced],
            unread=[*spelled.unread, *unread],
            about_play=[*about_play, *(x.text for x in unread)],
        )

    def _misplaced(self, orders: list[Order]) -> Iterator[Mistake]:
        """The lines that would be legal orders, but stand where none is taken from."""
        before: list[Order] = [x for x in orders if not isinstance(x, play.Done)]
        tried = 0
        sent = self.submission
        for mistake in misplaced_orders(sent.unread, sent.role, self.writer, sent.lines):
            if all(order in orders for order in mistake.meant):
                continue
            tried += _has_play(mistake)
            if not _has_play(mistake) or (
                self.is_asked and (tried > _MOST_TRIED or self._would_run(before, mistake.meant))
            ):
                before += mistake.meant
                yield mistake

    def _would_run(self, before: list[Order], orders: Sequence[Order]) -> bool:
        first = next(order for order in orders if isinstance(order, Playing))
        trial = try_out(self.state, self.seat, [*before, first])
        if first in trial.passed or first in dict(trial.faults):
            return first in trial.passed
        # The trial has stopped above it. After a roll, only the dice can tell.
        return play.Roll() in before or first in try_out(self.state, self.seat, [first]).passed


def _is_notice(sentence: str, lexicon: Lexicon) -> bool:
    """Whether it is long, and has no word for a thing of the game: "We move to new offices on 4 March"."""
    words = words_of(sentence)
    return len(words) >= _SHORTEST_NOTICE and not any(is_name(x, lexicon) and x.isalpha() for x in words)


def _has_play(mistake: Mistake) -> bool:
    return any(isinstance(order, Playing) for order in mistake.meant)
