"""Finds the readings to offer for a mail that cannot run as it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

from adjudicator.judge.commands import late
from adjudicator.judge.commands.holding import is_for_good
from adjudicator.judge.commands.questions import is_open_question
from adjudicator.judge.commands.reading import Reader
from adjudicator.orders import Line, Mistake, Order, Parsed, ahead, anytime, parse, play
from adjudicator.orders.fitting.scene import Contradiction, Unclear
from adjudicator.orders.grammar.lines import PLAY_VERBS
from adjudicator.orders.grammar.names import NUMBER_NAMES
from adjudicator.orders.grammar.terminals import is_name
from adjudicator.orders.grammar.tidy import uncommented, words_of
from adjudicator.orders.loose import only_ends
from adjudicator.orders.parsed import Playing, place_of
from adjudicator.orders.reading.rows import sentences_of
from adjudicator.orders.spelling import word_set
from adjudicator.play.matching import MOST_READINGS, Match, find, find_certain, is_remark, only_remark
from adjudicator.play.matching.second_thoughts import (
    corrects,
    has_second_thoughts,
    puts_off,
    sets_a_condition,
)
from adjudicator.play.trial import Trial, try_out

_MOST_CHOICES = 9
_AHEAD = word_set("plan planning next roll rolls rolled ahead advance when comes")
"""Out of turn, a mail is a plan only if it speaks of the turn to come."""
_APPROVING = word_set(
    "sheet suggested suggestion suggestions agree agreed approve sensible ahead those these"
)
_ANSWERS = play.Fight | play.Flee | play.Accept | play.Reject | play.Acquire
_POSTSCRIPT = re.compile(r"^\W*(?:p\.? ?)+s\b", re.IGNORECASE)
_PRESS_BREAK = re.compile(r"\n+|(?<=[.!?]) ")
_HOW_MUCH = "How much of your message is to be sent?"
_WHICH_IS_MESSAGE = "Are the lines below your message a part of it, or meant for the judge or another player?"


@dataclass(frozen=True)
class Guess:
    choices: list[tuple[Order, ...]] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    question: str = ""


def wholly_read(reader: Reader, parsed: Parsed) -> Parsed:
    """The mail without its doubts, if every word that the grammar could not read is accounted for."""
    if not (reader.is_asked and parsed.doubts and _is_prose_about_play(parsed)):
        return parsed
    plain = reader.with_remarks(lambda text: is_remark(text, reader.view, reader.seat))
    orders = [line.order for line in plain.orders]
    if not _is_prose_about_play(plain) or plain.answer != parsed.answer:
        return parsed
    # Even a laugh may mean that "I concede" was a joke. Above a flight, it is about the odds.
    is_last = all(place_of(x) < place_of(line) for x in parsed.doubts for line in parsed.orders)
    if any(is_for_good(x) and not (x == play.Flee() and is_last and x in _typed(parsed)) for x in orders):
        return parsed
    # A remark may be whole only with the courtesy before it: "I swapped the order, because ...".
    if plain.doubts and any(_typed(x) == orders and _has_only_remarks(reader, x) for x in (plain, parsed)):
        plain = replace(plain, mistakes=[], unread=[])
    elif plain.doubts:
        orders = _certain_orders(reader, plain)
        plain = replace(plain, orders=[Line(0, str(x), x) for x in orders], mistakes=[], unread=[])
    return plain if orders and not trial_of(reader, orders).faults else parsed


def _typed(parsed: Parsed) -> list[Order]:
    return [line.order for line in parsed.orders]


def _has_only_remarks(reader: Reader, parsed: Parsed) -> bool:
    if not parsed.orders:
        return False
    first, typed = min(map(place_of, parsed.orders)), _typed(parsed)
    above = [x.text for x in parsed.doubts if x.number and place_of(x) < first]
    below = [x.text for x in parsed.doubts if not x.number or place_of(x) >= first]
    trial = trial_of(reader, typed)
    orders = [*typed, *(x for each in trial.passed.values() for x in each)]
    return not trial.faults and only_remark(reader.state, reader.seat, above, below, orders, _sheet(reader))


def _certain_orders(reader: Reader, parsed: Parsed) -> list[Order]:
    """The grammar knows best how a mail ends its phase, and that "Strikes to follow" orders nothing."""
    unread = {x.text for x in parsed.doubts}
    read = {
        text: [line.order for line in parse([text], writer=reader.writer).orders]
        for text in parsed.about_play
        if text not in unread
    }
    sentences = [x for x in parsed.about_play if x in unread or read[x] or x.endswith(":")]
    last = read.get(sentences[-1], [])
    ending = list(takewhile(only_ends, last[::-1]))[::-1]
    said = sentences[:-1] if ending and ending == last else sentences
    found = find_certain(reader.state, reader.seat, said, read)
    if not ending:
        return list(found)
    return [*(x for x in found if not only_ends(x)), *ending] if found else []


def _is_prose_about_play(parsed: Parsed) -> bool:
    is_play = all(
        isinstance(x.order, Playing) and not isinstance(x.order, ahead.Conditional) for x in parsed.orders
    )
    return is_play and all(x.is_prose for x in parsed.doubts)


def guess(reader: Reader, parsed: Parsed, earlier: Sequence[str] = ()) -> Guess:
    """`earlier` are the sentences about play of an offer or a question, which this mail goes on from."""
    found = _with_quotes_ignored(reader, parsed, earlier, _guess(reader, parsed, earlier))
    if not any(x.holds_orders for x in parsed.mistakes):
        found = _with_orders_below_press(reader, parsed, earlier, found)
        return _with_longer_press(reader, parsed, earlier, found)
    short = _guess(reader, reader.with_short_texts(), earlier)
    if len(short.choices) != 1 or not set(short.unplaced) <= set(found.unplaced):
        return with_shorter_press(found)
    choices = list(dict.fromkeys([*short.choices, *found.choices[:1]]))
    return Guess(choices, found.unplaced, _WHICH_IS_MESSAGE)


def _with_orders_below_press(reader: Reader, parsed: Parsed, earlier: Sequence[str], found: Guess) -> Guess:
    """Puts first the reading in which the further lines of press are orders, if they can be."""
    if not (found.choices and any(isinstance(x.order, anytime.Press) for x in parsed.suggested)):
        return found
    short = _guess(reader, reader.with_one_line_press(), earlier)
    if not short.choices or len(short.choices[0]) <= len(found.choices[0]):
        return found
    choices = list(dict.fromkeys([*short.choices[:2], *found.choices]))
    return Guess(choices, short.unplaced, _WHICH_IS_MESSAGE)


def with_shorter_press(found: Guess, none_first: bool = False) -> Guess:
    """Adds the readings in which the last press ends earlier, the shortest first, and that without it."""
    orders = found.choices[0] if found.choices else ()
    press = next((x for x in reversed(orders) if isinstance(x, anytime.Press)), None)
    if not press:
        return found
    whole = press.text
    ends = [x.start() for x in _PRESS_BREAK.finditer(whole)]
    lines = [at for at in ends if whole[at] == "\n"]
    texts = [whole[:at] for at in sorted(dict.fromkeys([*lines[:1], *ends[:2], *ends[-1:]]))]

    def with_text(text: str) -> tuple[Order, ...]:
        cut = (
            replace(x, text=text) if isinstance(x, anytime.Press) and x.text == whole else x for x in orders
        )
        return tuple(x for x in cut if not isinstance(x, anytime.Press) or x.text)

    choices = filter(None, [*map(with_text, ["", *texts] if none_first else [*texts, ""]), *found.choices])
    return replace(
        found,
        choices=list(dict.fromkeys(choices))[:_MOST_CHOICES],
        question=_HOW_MUCH * bool(texts) or found.question,
    )


def _with_quotes_ignored(reader: Reader, parsed: Parsed, earlier: Sequence[str], found: Guess) -> Guess:
    """Adds the reading in which the quoted orders are only what the writer's own words answer."""
    quotes = {x.text for x in reader.submission.unread}
    quoted = [x for x in parsed.mistakes if x.text in quotes]
    own = replace(
        parsed,
        mistakes=[x for x in parsed.mistakes if x not in quoted],
        about_play=[text for text in parsed.about_play if text not in {x.text for x in quoted}],
    )
    if not (quoted and found.choices and any(x.is_prose for x in own.doubts)):
        return found
    choices = [*found.choices[:1], *_guess(reader, own, earlier).choices[:2], *found.choices[1:]]
    return replace(found, choices=list(dict.fromkeys(choices))[:MOST_READINGS])


def _with_longer_press(reader: Reader, parsed: Parsed, earlier: Sequence[str], found: Guess) -> Guess:
    """Adds the reading in which the paragraphs below the last press are a part of it."""
    last = next((x for x in reversed(parsed.orders) if isinstance(x.order, anytime.Press)), None)
    below = reader.below_press(parsed, last) if last and last.number and found.choices else []
    offered = {order for choice in found.choices for order in choice}
    gives_away = any(map(is_for_good, offered - {x.order for x in parsed.orders}))
    is_talk = all(x in parsed.unread and x.text in found.unplaced and not corrects(x.text) for x in below)
    if not (last and below and (gives_away or is_talk)):
        return found
    more = "".join("\n\n" + " ".join(x.text for x in row) for _, row in groupby(below, lambda x: x.number))
    longer = replace(
        parsed,
        orders=[
            replace(x, order=replace(x.order, text=x.order.text + more))
            if x.number == last.number and isinstance(x.order, anytime.Press)
            else x
            for x in parsed.orders
        ],
        mistakes=[x for x in parsed.mistakes if x not in below],
        unread=[x for x in parsed.unread if x not in below],
        about_play=[text for text in parsed.about_play if text not in {x.text for x in below}],
    )
    whole = _guess(reader, longer, earlier).choices[:1]
    choices = [*whole, *found.choices] if gives_away else [*found.choices, *whole]
    return replace(found, choices=list(dict.fromkeys(choices))[:_MOST_CHOICES])


def trial_of(reader: Reader, orders: Sequence[Order], gaps: bool = False) -> Trial:
    return try_out(reader.state, reader.seat, orders, gaps) if reader.is_in_time else Trial()


def _guess(reader: Reader, parsed: Parsed, earlier: Sequence[str]) -> Guess:
    doubts, lines, trial = _with_repairs(reader, parsed)
    as_read = tuple(each for line in lines for each in trial.passed.get(line.order, [line.order]))
    unread = [x.text for x in doubts if not x.meant]
    signature = reader.signature(parsed)
    reworded: dict[str, list[str]] = {x: [] for x in (*signature, *filter(is_open_question, unread))}
    reworded |= {x.text: list(map(str, x.meant)) for x in doubts if x.meant}
    match = Match()
    if (earlier or trial.faults or unread) and reader.is_in_time and reader.writer.seat:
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
    choices = [_among_the_rest(reading, lines) for reading in match.readings[:_MOST_CHOICES]]
    causes = [f'"{x.text[:80]}": {x.cause}' for x in doubts if x.meant and x.cause]
    names = {x for text in placed for x in words_of(text) if is_name(x, reader.writer.lexicon)}
    is_vague = names <= NUMBER_NAMES.keys()
    is_chatter = not placed or (as_read in choices and is_vague and not any(map(corrects, unread)))
    if choices and is_vague and as_read and not any(isinstance(x, Playing) for x in as_read):
        choices.append(as_read)  # the mail may hold only its press
    # A vague take-back can leave only an illegal rest, which is no fault of the orders as they were written.
    is_all_legal = any(isinstance(x, Playing) for x in as_read) and not (trial.faults or earlier)
    is_whole = is_all_legal and (only_ends(as_read[-1]) or isinstance(as_read[-1], _ANSWERS))
    is_standard = all(x.text.startswith(str(x.order)) for x in lines)
    only_explains = is_standard and not (any(map(corrects, unread)) or any(map(str.isdigit, names)))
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
    elif is_missing and is_whole and (is_vague or only_explains or (is_standard and choices[1:])):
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
        sheet = _sheet(reader) if approves else ()
        return Guess([sheet] * bool(sheet), unread)
    # What the matching could not place may still take an order back.
    is_afterthought = match.is_doubtful and any(corrects(x) or _names_a_thing(reader, x) for x in unread[-2:])
    is_afterthought |= any(map(is_for_good, timely)) and any(map(corrects, unread))
    near = [x for x in choices[1:] if is_afterthought and set(x) != set(timely)]
    return Guess([tuple(timely), *near], unread, " ".join(causes))


def _replaces(reading: Sequence[Order], as_read: Sequence[Order]) -> bool:
    has_condition = any(isinstance(x, ahead.Conditional) or " or " in str(x) for x in reading)
    return not has_condition and not {x for x in as_read if not only_ends(x)} <= set(reading)


def _sheet(reader: Reader) -> tuple[Order, ...]:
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
        if isinstance(strike := line.order, play.Strike) and uncommented(line.text).strip() == str(strike):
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
