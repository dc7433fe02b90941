"""Finds the orders to offer for a mail that cannot run as it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from adjudicator.judge.commands import late
from adjudicator.judge.commands.holding import is_for_good, is_standard
from adjudicator.judge.commands.questions import is_open_question
from adjudicator.judge.commands.reading import Reader
from adjudicator.orders import Line, Mistake, Order, Parsed, ahead, anytime, play
from adjudicator.orders.fitting.scene import Contradiction, Unclear
from adjudicator.orders.grammar.lines import PLAY_VERBS
from adjudicator.orders.grammar.names import NUMBER_NAMES
from adjudicator.orders.grammar.terminals import is_name
from adjudicator.orders.grammar.tidy import words_of
from adjudicator.orders.loose import only_ends
from adjudicator.orders.parsed import Playing, place_of
from adjudicator.orders.reading.parser import parse
from adjudicator.orders.reading.rows import sentences_of
from adjudicator.orders.spelling import word_set
from adjudicator.play.matching import MOST_READINGS, Match, find
from adjudicator.play.matching.second_thoughts import (
    corrects,
    has_second_thoughts,
    puts_off,
    sets_a_condition,
)
from adjudicator.play.trial import Trial, try_out

MOST_CHOICES = 9
CORRECTING = "No, I meant:"
"""Tells the matching that the sentences after it correct those before it."""
_AHEAD = word_set("plan planning next roll rolls rolled ahead advance when comes")
"""Out of turn, a mail is a plan only if it speaks of the turn to come."""
_APPROVING = word_set(
    "sheet suggested suggestion suggestions agree agreed approve sensible ahead those these"
)
_ANSWERS = play.Fight | play.Flee | play.Accept | play.Reject | play.Acquire
_POSTSCRIPT = re.compile(r"^\W*(?:p\.? ?)+s\b", re.IGNORECASE)


@dataclass(frozen=True)
class Guess:
    choices: list[tuple[Order, ...]] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    question: str = ""


def trial_of(reader: Reader, orders: Sequence[Order], gaps: bool = False) -> Trial:
    return try_out(reader.state, reader.seat, orders, gaps) if reader.is_in_time else Trial()


def guess_orders(reader: Reader, parsed: Parsed, earlier: Sequence[str]) -> Guess:
    doubts, lines, trial = _with_repairs(reader, parsed)
    as_read = trial.in_standard_form(line.order for line in lines)
    unread = [x.text for x in doubts if not x.meant]
    signature = reader.signature(parsed)
    reworded: dict[str, list[str]] = {x: [] for x in (*signature, *filter(is_open_question, unread))}
    reworded |= {x.text: list(map(str, x.meant)) for x in doubts if x.meant}
    match = Match()
    if (earlier or trial.faults or unread) and (reader.is_in_time or reader.waits) and reader.writer.seat:
        match = _match(reader, [*earlier, *parsed.about_play], reworded, lines)
        unclear = [x.text for x in lines if isinstance(dict(trial.faults).get(x.order), Unclear)]
        if unclear and unread and not match.readings:
            # "The other four stay" may only round off the sentences before it.
            match = _match(reader, parsed.about_play, reworded | {x: [] for x in unclear}, ())
        if signature and not (match.readings or lines or earlier):
            # Abbreviations with capitals look like a signature: "Both Rgrs on Li D4".
            match = _match(reader, parsed.about_play, {}, lines)
    if not any(map(_looks_ahead, [*earlier, *parsed.about_play])) and any(
        isinstance(x, ahead.Plan) for reading in match.readings for x in reading
    ):
        match = Match()
    placed = [x for x in unread if x in match.placed]
    if _is_illegal(trial, lines, match, corrected=bool(placed)):
        repeats = any(fault.text in match.question for _, fault in trial.faults)
        return Guess([], unread, match.question if placed and not repeats else "")
    choices = [_among_the_rest(reading, lines) for reading in match.readings[:MOST_CHOICES]]
    causes = [f'"{x.text[:80]}": {x.cause}' for x in doubts if x.meant and x.cause]
    names = {x for text in placed for x in words_of(text) if is_name(x, reader.writer.lexicon)}
    is_vague = names <= NUMBER_NAMES.keys()
    is_chatter = not placed or (as_read in choices and is_vague and not any(map(corrects, unread)))
    if choices and is_vague and as_read and not any(isinstance(x, Playing) for x in as_read):
        choices.append(as_read)  # the mail may hold only its press
    # A vague take-back can leave only an illegal rest, which is no fault of the orders as they were written.
    is_all_legal = any(isinstance(x, Playing) for x in as_read) and not (trial.faults or earlier)
    is_whole = is_all_legal and (only_ends(as_read[-1]) or isinstance(as_read[-1], _ANSWERS))
    as_written = all(x.text.startswith(str(x.order)) for x in lines)
    only_explains = as_written and not (any(map(corrects, unread)) or any(map(str.isdigit, names)))
    is_missing = choices and not is_chatter and set(as_read) not in map(set, choices)
    # Words that name nothing and correct nothing, such as "PS Not before Friday", change no order.
    is_unchanged = is_vague and not any(corrects(_POSTSCRIPT.sub("", x)) for x in unread)
    if choices and is_whole and is_unchanged:
        choices = [as_read, *(x for x in choices if set(x) != set(as_read))][
            : max(MOST_READINGS, len(choices))
        ]
    elif (
        choices
        and is_all_legal
        and placed
        and all(map(sets_a_condition, placed))
        and _replaces(choices[0], as_read)
    ):
        # The judge cannot tell whether the condition holds.
        choices = [as_read, *(x for x in choices if x != as_read)][:MOST_READINGS]
    elif is_missing and is_whole and (is_vague or only_explains or (as_written and choices[1:])):
        # The words that seemed to be about play may be only chatter, unless they correct something.
        is_second = any(map(corrects, placed)) or not (is_vague or only_explains)
        choices = [*choices[:is_second], as_read, *choices[is_second:]][:MOST_READINGS]
    if any(map(sets_a_condition, placed)):
        choices.sort(key=lambda choice: any(isinstance(x, play.Accept | play.Concede) for x in choice))
    asks = "" if is_all_legal and placed and is_vague else match.question
    if asks or (choices and (earlier or trial.faults or not is_chatter)):
        causes += [
            f'"{x}": {why.text}'
            for x, why in trial.faults
            if choices and match.unplaced and isinstance(why, Contradiction)
        ]
        left = (x for x in unread if x not in placed or _is_passed_over(x, choices, as_read))
        unplaced = dict.fromkeys([*match.unplaced, *left])
        return Guess(choices, list(unplaced), " ".join([*causes, asks]).strip())
    timely = [] if trial.faults else late.sort_out(reader.game, reader.submission, as_read)[0]
    if not timely:
        approves = reader.is_asked and not (lines or earlier) and any(map(_approves, unread))
        sheet = sheet_of(reader) if approves else ()
        return Guess([sheet] * bool(sheet), unread)
    # What the matching could not place may still take an order back.
    is_afterthought = match.is_doubtful and any(corrects(x) or _names_a_thing(reader, x) for x in unread[-2:])
    is_afterthought |= any(map(is_for_good, timely)) and any(map(corrects, unread))
    near = [x for x in choices[1:] if is_afterthought and set(x) != set(timely)]
    too_late = [x.text for x in lines if trial.passed.get(x.order) is None and x.order not in timely]
    return Guess([tuple(timely), *near], list(dict.fromkeys([*too_late, *unread])), " ".join(causes))


def _replaces(reading: Sequence[Order], as_read: Sequence[Order]) -> bool:
    has_condition = any(isinstance(x, ahead.Conditional) or " or " in str(x) for x in reading)
    return not has_condition and not {x for x in as_read if not only_ends(x)} <= set(reading)


def sheet_of(reader: Reader) -> tuple[Order, ...]:
    return tuple(line.order for line in parse(reader.submission.sheet, writer=reader.writer).orders)


def _approves(sentence: str) -> bool:
    return "?" not in sentence and not (
        _APPROVING.isdisjoint(words_of(sentence)) or has_second_thoughts(sentence)
    )


def _names_a_thing(reader: Reader, sentence: str) -> bool:
    return any(is_name(x, reader.writer.lexicon) and x not in NUMBER_NAMES for x in words_of(sentence))


def _looks_ahead(sentence: str) -> bool:
    return puts_off(sentence) or not _AHEAD.isdisjoint(words_of(sentence))


def _is_passed_over(sentence: str, choices: Sequence[tuple[Order, ...]], as_read: tuple[Order, ...]) -> bool:
    """Whether it holds a condition or a correction of which the readings show nothing."""
    conditional = any(isinstance(x, ahead.Conditional | ahead.Plan) for choice in choices for x in choice)
    return (sets_a_condition(sentence) and not conditional) or (choices == [as_read] and corrects(sentence))


def _match(
    reader: Reader, about_play: Sequence[str], reworded: dict[str, list[str]], lines: Sequence[Line]
) -> Match:
    """`reworded` has what the matching is to see in place of a sentence."""

    def found() -> Match:
        sentences = [each for text in about_play for each in reworded.get(text, [text])]
        match = find(reader.state, reader.seat, sentences, reader.submission.sheet) if sentences else Match()
        return replace(match, readings=tuple(tuple(full.get(x, x) for x in each) for each in match.readings))

    # The matching sees only the first target of a standard strike, which gets its details back if it stays.
    full: dict[Order, Order] = {}
    for line in lines:
        if isinstance(strike := line.order, play.Strike) and is_standard(line):
            full[short := play.Strike(strike.striker, strike.targets[:1])] = strike
            reworded |= {text: [str(short)] for text in about_play if text.startswith(str(strike))}
    match = found()
    # The grammar knows phrases that the matching does not, which then gets their standard orders.
    missed = [x for x in lines if x.text in match.unplaced and x.text not in match.placed]
    for line in missed:
        reworded.setdefault(line.text, []).append("done" if only_ends(line.order) else str(line.order))
    return found() if missed else match


def _has_verb(sentence: str) -> bool:
    return not PLAY_VERBS.isdisjoint(words_of(sentence))


def _with_repairs(reader: Reader, parsed: Parsed) -> tuple[list[Mistake], list[Line], Trial]:
    """The mail's orders with each suggestion in its place, except the suggestions that would not run."""
    doubts = parsed.doubts
    for _ in range(2):
        lines = sorted([*parsed.orders, *Parsed(mistakes=doubts).suggested], key=place_of)
        lines = [x for x in lines if not isinstance(x.order, anytime.Preview)]
        lines = [x for x in lines if not (isinstance(x.order, anytime.Query) and x in parsed.orders)]
        trial = trial_of(reader, [line.order for line in lines])
        failed = [order for order, _ in trial.faults]
        if not any(order in failed for x in doubts for order in x.meant):
            break
        doubts = [replace(x, message=x.cause, meant=()) if set(x.meant) & set(failed) else x for x in doubts]
    return doubts, lines, trial


def _is_illegal(trial: Trial, lines: Sequence[Line], match: Match, corrected: bool) -> bool:
    """Whether an order that was understood breaks a rule, and no other sentence puts that right."""
    illegal = [order for order, fault in trial.faults if not isinstance(fault, Unclear)]
    if corrected and match.readings and all(map(only_ends, illegal)):
        return False  # the moves that must come before the end may be among the unread sentences
    texts = {text for line in lines if line.order in illegal for text in sentences_of(line.text)}
    is_mended = corrected and texts.isdisjoint(match.unplaced)
    # The grammar can take a row of a table, such as "Gr04 131 stay", for an order that nobody meant.
    is_cut = len({x.number for x in lines if x.text in texts}) < sum(x.text in texts for x in lines)
    is_misread = texts <= set(match.placed) and (
        (len(lines) > len(texts) and not any(map(_has_verb, texts)))
        or (is_cut and texts.isdisjoint(match.unplaced))
    )
    return bool(illegal) and not (match.readings and not match.question and (is_mended or is_misread))


def _among_the_rest(reading: Sequence[Order], lines: Sequence[Line]) -> tuple[Order, ...]:
    """A reading of the play, between the mail's other orders."""
    first = next((at for at, line in enumerate(lines) if isinstance(line.order, Playing)), 0)
    rest = [x.order for x in lines[first:] if not isinstance(x.order, Playing) and x.order not in reading]
    return (*(x.order for x in lines[:first] if x.order not in reading), *reading, *rest)
