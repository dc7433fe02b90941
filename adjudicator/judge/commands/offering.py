"""Run, offer or ask: a mail runs only if all of it is read, or once its writer has said yes to a reading."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from adjudicator.judge.commands import after_refusal, confirming, faults
from adjudicator.judge.commands.accounting import wholly_read
from adjudicator.judge.commands.boundaries import guess, with_shorter_press
from adjudicator.judge.commands.guessing import CORRECTING, MOST_CHOICES, Guess
from adjudicator.judge.commands.holding import is_for_good
from adjudicator.judge.commands.late import changed_terms
from adjudicator.judge.commands.reading import Reader
from adjudicator.judge.members import delivery, offers
from adjudicator.orders import Line, Mistake, Order, Parsed, anytime, loose, play
from adjudicator.orders.from_action import order_for
from adjudicator.orders.grammar.tidy import words_of
from adjudicator.orders.parsed import Answer, Playing, SideMatter, is_step, suggestion
from adjudicator.orders.reading.parser import UNREAD
from adjudicator.orders.spelling import word_set
from adjudicator.play.driver import OWN_TERMS
from adjudicator.play.matching.second_thoughts import corrects, withdraws
from adjudicator.play.receipt import Run
from adjudicator.reports.model import Receipt, Refused, Understood
from adjudicator.reports.news.offer import NOT_YET
from adjudicator.rules import actions as a
from adjudicator.rules.decisions import pending
from adjudicator.store.member_values import Offer

_CLOSED = (
    "The offer that you answered is no longer open, so this mail did nothing. It has been carried out, "
    "dropped or replaced already, or its decision has closed."
)
_CHANGED = "The position has changed since the offer that you answered. Here it is again: reply to this."
_NOT_SHOWN = "The report that you answered showed no offer. To answer the one that is open, reply to this."
_WHICH = "Answer with the number of one of the choices."
_YES_TO_WHICH = "Your `yes` may be for the game's question, or for the older offer that was still open."
_NO_TO_WHICH = "Your `no` has dropped the older offer that was still open. Was it meant for the game too?"
_NO_CHOICE = "There is nothing to say yes to yet. Answer the question."
_YES_WAITS = (
    "Your answer came with words that the judge could not read. If they change nothing, answer again without "
    "them. If they are only your signature, put a line with `--` above them this once, and they will be "
    "passed over from then on."
)
_REPLACED = "You sent other orders, so the offer that waited for your `yes` is dropped."
_PLAN_STANDS = "Your plan still stands, and will play your next turn. To drop it, send `cancel plan`."
_STILL_OPEN = "The judge could not read your answer, so its question is still open."
_NOT_READ = "The judge could not read your mail. Write your orders as on the order sheet, or send `help`."
_NOT_A_COMMAND = "The judge could not read your mail. Send `help` for the list of commands."
_NOT_ASKED = "It is not your move, and this mail changed nothing. See `help`, or `help plan` to order ahead."
_LATE = "The decision that you answered has closed. This is the current report: reply to this one."
_TOO_LATE = " What has been carried out stands. If the judge misread you, write `appeal:` and what you meant."
_LONGEST_ECHO = 80
_OF_A_MESSAGE = word_set("line lines sentence bit part half message press note words")
_CAN_BE_DECLINED = a.Acquire | a.Summon | a.Reinforce | a.Carry | a.Muster


def settle(reader: Reader, parsed: Parsed) -> Parsed | Run:
    """The orders that may run now, or else what became of the mail."""
    game, member = reader.game, reader.submission.member
    if not parsed.orders and parsed.answer != Answer(False) and (old := offers.outdated(game, member)):
        offers.make(game, member, old.choices, old.unplaced, old.question, old.sentences)
        if parsed.answer:
            return _nothing_done(reader, parsed, _CHANGED)
    offer = offers.current(game, member)
    answered = offer if offer and offer.number == reader.submission.offer else None
    if answered and (found := _either_question(reader, parsed, answered)):
        offers.make(game, member, found.choices, found.unplaced, found.question, parsed.about_play)
        return Run(Receipt(problem=NOT_YET))
    if parsed.answer and reader.submission.offer:
        return _answer(reader, parsed, parsed.answer, answered)
    if parsed.answer and offer and not parsed.orders:
        return _nothing_done(reader, parsed, _NOT_SHOWN)
    if parsed.answer and not (parsed.answer.yes or parsed.orders) and reader.submission.confirmable:
        declined = (Understood(str(x), "skipped", "you said no") for x in reader.submission.confirmable)
        return Run(Receipt(list(declined)))
    if parsed.answer:
        parsed = _answer_to_the_game(reader, parsed, parsed.answer)
    if reader.submission.by_mail and not answered:
        parsed = wholly_read(reader, parsed)
    only_ends = parsed.orders and all(loose.only_ends(line.order) for line in parsed.orders)
    if answered and answered.has_play and only_ends and not parsed.doubts:
        # It may mean "yes, and done", and must not end the phase without the offered orders.
        return _offer(reader, parsed, answered)
    if reader.submission.by_mail and (found := after_refusal.with_the_rest(reader, parsed)):
        # The likeliest reading stands for both mails, so that a further correction keeps all of them.
        both = [str(order) for choice in found.choices[:1] for order in choice]
        offers.make(game, member, found.choices, found.unplaced, found.question, both)
        return Run(Receipt(problem=NOT_YET))
    if parsed.doubts or faults.is_unclear(reader, parsed):
        return _offer(reader, parsed, answered, only_if_needed=bool(answered and answered.choices))
    return _replacing(reader, parsed, offer)


def _either_question(reader: Reader, parsed: Parsed, offer: Offer) -> Guess | None:
    """The readings of a yes or a no, if the game has asked a question of its own since the offer was made."""
    answer, typed = parsed.answer, tuple(line.order for line in parsed.orders)
    # An offer that was made during a decision belongs to it, and lapses before the game asks anything new.
    if not answer or answer.number or offer.decision:
        return None
    order, is_playing = _only_thing(reader, answer.yes), any(isinstance(x, Playing) for x in typed)
    if not isinstance(order, Playing) or (is_playing and not answer.yes):
        return None
    to_the_game, older = typed if is_playing else (order, *typed), offer.choices * answer.yes
    alone = [] if is_playing else [(*x, *typed) for x in older]
    choices = [to_the_game, *alone, *((*x, *to_the_game) for x in older)]
    question = _YES_TO_WHICH if answer.yes else _NO_TO_WHICH
    return Guess(choices[:MOST_CHOICES], [x.text for x in parsed.doubts], question)


def _replacing(reader: Reader, parsed: Parsed, offer: Offer | None) -> Parsed:
    """Looking things up leaves an offer open, and press or a setting leaves an offer of play open."""
    orders = [line.order for line in parsed.orders if not isinstance(line.order, anytime.Query)]
    aside = offer and offer.has_play and all(isinstance(order, SideMatter) for order in orders)
    if offer and orders and not aside and anytime.Preview() not in orders:
        member = reader.submission.member
        offers.drop(member)
        if offer.choices:
            delivery.tell(member, _replaced(offer), at_once=False)
    return parsed


def _replaced(offer: Offer) -> str:
    held = "; ".join(shorten(str(order), _LONGEST_ECHO, placeholder=" ...") for order in offer.choices[0])
    return f"{_REPLACED} {'Its first choice was' if offer.choices[1:] else 'It held'}: {held}"


def _answer(reader: Reader, parsed: Parsed, answer: Answer, offer: Offer | None) -> Parsed | Run:
    member = reader.submission.member
    if not answer.yes:
        if offer:
            offers.drop(member)
        dropped = Understood("no", "done" if offer else "skipped", "the offer is dropped")
        if parsed.doubts:
            run = _offer(reader, parsed, offer, only_if_needed=True)
            run.receipt.understood[:0] = [dropped] * (not offers.current(reader.game, member))
            return run
        return settle(reader, replace(parsed, answer=None)) if parsed.orders else Run(Receipt([dropped]))
    if not offer:
        return _nothing_done(reader, parsed, _CLOSED)
    number = answer.number or int(len(offer.choices) == 1)
    if not 1 <= number <= len(offer.choices):
        if offer.choices[1:] or not (answer.number or parsed.orders or parsed.doubts):
            return _nothing_done(reader, parsed, _WHICH if offer.choices else _NO_CHOICE)
        said = [Mistake(0, str(answer.number), UNREAD)] * bool(answer.number)
        return _offer(reader, _with_doubts(parsed, said), offer)
    chosen = offer.choices[number - 1]
    has_ending = any(map(loose.only_ends, chosen[-1:]))
    others = [
        x for x in parsed.orders if x.order not in chosen and not (has_ending and loose.only_ends(x.order))
    ]
    # Beside press, or in reply to some, an "OK" may be meant for the other player.
    has_press = reader.submission.press_from or any(isinstance(x.order, SideMatter) for x in others)
    is_unsure = has_press and any(map(is_for_good, chosen))
    if parsed.doubts or is_unsure or any(is_step(x.order) for x in others):
        return _offer(reader, parsed, replace(offer, choices=(chosen,)))
    if not any(isinstance(line.order, anytime.Preview) for line in others):
        offers.drop(member)
    return replace(parsed, orders=[*(Line(0, str(order), order) for order in chosen), *others])


def _answer_to_the_game(reader: Reader, parsed: Parsed, answer: Answer) -> Parsed:
    """With no offer, a yes or a no is an order only if the report had one thing on offer."""
    word, order = "yes" if answer.yes else "no", _only_thing(reader, answer.yes)
    typed = [line.order for line in parsed.orders]
    playing = any(isinstance(each, Playing) for each in typed)
    if order in typed or (answer.yes and playing and not order):
        return parsed
    is_counter = order == play.Reject() and any(
        loose.may_be(x, play.Propose | loose.Proposing) for x in typed
    )
    if not order or (playing and not is_counter):
        return _with_doubts(parsed, [Mistake(0, word, UNREAD, is_prose=answer.yes and not playing)])
    has_press = any(isinstance(each, anytime.Press) for each in typed)
    if reader.submission.press_from or has_press:  # the word may be meant for that player
        return _with_doubts(parsed, [Mistake(0, word, suggestion([order]).strip(), (order,))])
    return replace(
        parsed, orders=[Line(0, word, order), *parsed.orders], about_play=[str(order), *parsed.about_play]
    )


def _only_thing(reader: Reader, yes: bool) -> Order | None:
    if reader.submission.confirmable:
        return anytime.Confirm() if yes else None
    if not (decision := pending(reader.view) if reader.is_asked else None):
        return None
    if decision.of(a.Accept):
        return play.Accept() if yes else play.Reject()
    if yes and decision.kind in ("move", "maneuver") and reader.state.log.steps:
        return play.Done()
    if decision.kind not in ("spoils", "carry", "muster"):
        return None
    on_offer = [order_for(x) for x in decision.actions if isinstance(x, _CAN_BE_DECLINED)]
    # Which characters a muster shows is the judge's to choose.
    things = {replace(x, using=None) if isinstance(x, play.Muster | play.Reinforce) else x for x in on_offer}
    if len(things) != 1:
        return None
    declining = (
        order_for(x) for x in decision.actions if not isinstance(x, _CAN_BE_DECLINED | a.Concede | a.Propose)
    )
    return things.pop() if yes else next(declining, None)


def _with_doubts(parsed: Parsed, doubts: list[Mistake]) -> Parsed:
    about_play = [*(x.text for x in doubts), *parsed.about_play]
    return replace(parsed, unread=[*doubts, *parsed.unread], about_play=about_play)


def _offer(reader: Reader, parsed: Parsed, earlier: Offer | None, only_if_needed: bool = False) -> Run:
    """The mail goes on from the `earlier` offer; with `only_if_needed`, only if it makes no sense alone."""
    if not reader.submission.by_mail or parsed.too_long:
        return _nothing_offered(reader, parsed, Guess(unplaced=[x.text for x in parsed.unread]))
    if reader.seat and reader.state.ahead[reader.seat].plan_in_force:
        delivery.tell(reader.submission.member, _PLAN_STANDS, at_once=False)
    if any(isinstance(line.order, anytime.Confirm) for line in parsed.orders):
        parsed = _to_confirm_again(reader, parsed)
    sentences: Sequence[str] = ()
    found = guess(reader, parsed) if only_if_needed or not earlier else Guess()
    # An ending alone is no reading of its own: it may be meant to follow the offered orders.
    only_ends = all(loose.only_ends(order) for choice in found.choices for order in choice)
    # "A Centaur instead" may make sense alone, but is likelier to be about the offered orders.
    amends = (
        earlier and any(map(corrects, parsed.about_play)) and set(earlier.choices).isdisjoint(found.choices)
    )
    goes_on = earlier and (not found.choices or (earlier.has_play and (only_ends or amends)))
    if earlier and goes_on:
        alone = found.choices * (not only_ends)
        found, sentences = _going_on(reader, parsed, earlier)
        both = [x for x in found.choices if not (alone and x in earlier.choices)]
        found = replace(found, choices=list(dict.fromkeys([*both[:2], *alone[:2], *both]))[:MOST_CHOICES])
        is_same = tuple(map(tuple, found.choices)) == earlier.choices
        if is_same or any(map(corrects, found.unplaced)):
            unread = (x.text for x in parsed.doubts if not x.meant)
            found = replace(found, unplaced=list(dict.fromkeys([*unread, *found.unplaced])))
        if said := [x.text for x in parsed.unread if _speaks_of_the_message(x.text, earlier)]:
            found = with_shorter_press(found, none_first=any(withdraws(f". {x}") for x in said))
            is_same = tuple(found.choices) == earlier.choices
        if is_same and parsed.answer and parsed.doubts and not found.question:
            found = replace(found, question=_YES_WAITS)
        if is_same and only_if_needed:
            found = Guess(unplaced=found.unplaced)
    if not (found.choices or found.question):
        return _nothing_offered(reader, parsed, found)
    if any(isinstance(x, play.TermsAnswer) for choice in found.choices for x in choice):
        changed = changed_terms(reader.submission, reader.view)
        found = replace(found, question=f"{changed} {found.question}".strip())
    unplaced = [x for x in found.unplaced if x != CORRECTING]
    member, all_sentences = reader.submission.member, [*sentences, *parsed.about_play]
    old = offers.current(reader.game, member)
    if old and old.choices and not goes_on and tuple(map(tuple, found.choices)) != old.choices:
        delivery.tell(member, _replaced(old), at_once=False)
    offers.make(reader.game, member, found.choices, unplaced, found.question, all_sentences)
    run = Run() if found.choices else faults.refuse_whole(reader, parsed)
    if found.choices:
        run.receipt.refused = [
            Refused(x.text, x.cause) for x in parsed.mistakes if x.text in unplaced and x.cause
        ]
    run.receipt.problem = NOT_YET
    return run


def _speaks_of_the_message(sentence: str, offer: Offer) -> bool:
    is_only_press = all(isinstance(x, anytime.Press) for choice in offer.choices for x in choice)
    is_vague = corrects(sentence) or not {"only", "just", "out", "without"}.isdisjoint(words_of(sentence))
    return (is_only_press and is_vague) or not _OF_A_MESSAGE.isdisjoint(words_of(sentence))


def _to_confirm_again(reader: Reader, parsed: Parsed) -> Parsed:
    """Spells out what a `confirm` stands for, and lets the reply to the offer confirm that."""
    confirmable = reader.submission.confirmable
    for order in confirmable:
        delivery.add_to_confirm(reader.submission.member, order)
    lines = [
        replace(line, order=x) for line in parsed.orders for x in confirming.expand([line.order], confirmable)
    ]
    return replace(parsed, orders=lines)


def _going_on(reader: Reader, parsed: Parsed, earlier: Offer) -> tuple[Guess, Sequence[str]]:
    """The reading of an earlier mail and this one together, and that mail's sentences about play."""
    if len(earlier.choices) != 1:
        return guess(reader, parsed, earlier.sentences), earlier.sentences
    orders = earlier.choices[0]
    sentences = [str(order) for order in orders if isinstance(order, Playing)]
    # The matching takes what follows a "no" as a correction, but that word has been used as the answer.
    sentences += [CORRECTING] * (parsed.answer == Answer(False))
    # A play order of this mail may have to stand in the place of an offered one, which takes a new search.
    changes = any(is_step(x.order) and x.order not in orders for x in parsed.orders)
    kept = [Line(0, str(x), x) for x in orders if not (changes and isinstance(x, Playing))]
    lines = [*kept, *(line for line in parsed.orders if line.order not in orders)]
    if changes:
        return guess(reader, replace(parsed, orders=lines), sentences), sentences
    return guess(
        reader, replace(parsed, orders=lines, about_play=[*sentences, *parsed.about_play])
    ), sentences


def _nothing_offered(reader: Reader, parsed: Parsed, found: Guess) -> Run:
    run = faults.refuse_whole(reader, parsed)
    run.receipt.unread = [x.text for x in parsed.unread if x.text in found.unplaced][: offers.MOST_UNPLACED]
    orders = [line.order for line in parsed.orders]
    if reader.seat and not reader.is_in_time and any(isinstance(order, Playing) for order in orders):
        run.receipt.problem = _LATE
    elif not run.receipt.refused and not (orders and all(isinstance(x, anytime.Query) for x in orders)):
        run.receipt.problem = _why_nothing(reader, parsed)
        run.receipt.unread = [x.text for x in parsed.unread][: offers.MOST_UNPLACED]
    return run


def _why_nothing(reader: Reader, parsed: Parsed) -> str:
    offer = offers.current(reader.game, reader.submission.member)
    if offer and offer.number == reader.submission.offer:
        return _STILL_OPEN
    if not reader.seat:
        return _NOT_A_COMMAND
    if reader.view.question:
        return _NOT_READ
    if (terms := delivery.terms_in(reader.view)) and terms.by == reader.seat:
        return f"This mail changed nothing. {OWN_TERMS}"
    return _NOT_ASKED + _TOO_LATE * any(corrects(x.text) for x in parsed.unread)


def _nothing_done(reader: Reader, parsed: Parsed, problem: str) -> Run:
    run = faults.refuse_whole(reader, parsed)
    run.receipt.problem, run.receipt.unread = problem, [x.text for x in parsed.unread][: offers.MOST_UNPLACED]
    return run
