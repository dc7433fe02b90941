"""Finds the readings to offer for a mail that cannot run as it stands."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from adjudicator.judge.commands import late
from adjudicator.judge.commands.reading import Reader
from adjudicator.orders import Line, Mistake, Order, Parsed, anytime
from adjudicator.orders.fitting.scene import Contradiction, Unclear
from adjudicator.orders.grammar.lines import PLAY_VERBS
from adjudicator.orders.grammar.terminals import is_name
from adjudicator.orders.grammar.tidy import words_of
from adjudicator.orders.loose import only_ends
from adjudicator.orders.parsed import Playing, place_of
from adjudicator.orders.reading.rows import sentences_of
from adjudicator.play.matching import Match, find
from adjudicator.play.trial import Trial, try_out

_MOST_CHOICES = 9
_WHICH_IS_MESSAGE = "Are the lines below your message a part of it, or orders?"


@dataclass(frozen=True)
class Guess:
    choices: list[tuple[Order, ...]] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    question: str = ""


def guess(reader: Reader, parsed: Parsed, earlier: Sequence[str] = ()) -> Guess:
    """`earlier` are the sentences about play of an offer or a question, which this mail goes on from."""
    found = _guess(reader, parsed, earlier)
    if not any(x.holds_orders for x in parsed.mistakes):
        return found
    short = _guess(reader, reader.with_short_texts(), earlier)
    if len(short.choices) != 1 or not set(short.unplaced) <= set(found.unplaced):
        return found
    choices = list(dict.fromkeys([*short.choices, *found.choices[:1]]))
    return Guess(choices, found.unplaced, _WHICH_IS_MESSAGE)


def trial_of(reader: Reader, orders: Sequence[Order], gaps: bool = False) -> Trial:
    return try_out(reader.state, reader.seat, orders, gaps) if reader.is_in_time else Trial()


def _guess(reader: Reader, parsed: Parsed, earlier: Sequence[str]) -> Guess:
    doubts, lines, trial = _with_repairs(reader, parsed)
    as_read = tuple(each for line in lines for each in trial.passed.get(line.order) or [line.order])
    unread = [x.text for x in doubts if not x.meant]
    signature = reader.signature(parsed)
    reworded: dict[str, list[str]] = {x: [] for x in signature}
    reworded |= {x.text: list(map(str, x.meant)) for x in doubts if x.meant}
    match = Match()
    if (earlier or trial.faults or unread) and reader.is_in_time and reader.writer.seat:
        match = _match(reader, [*earlier, *parsed.about_play], reworded, lines)
    placed = [x for x in unread if x in match.placed]
    if _is_illegal(trial, lines, match, corrected=bool(placed)):
        repeats = any(fault.text in match.question for _, fault in trial.faults)
        return Guess([], unread, match.question if placed and not repeats else "")
    choices = [_among_the_rest(reading, lines) for reading in match.readings[:_MOST_CHOICES]]
    causes = [f'"{x.text[:80]}": {x.cause}' for x in doubts if x.meant and x.cause]
    is_vague = not any(is_name(x, reader.writer.lexicon) for text in placed for x in words_of(text))
    is_chatter = not placed or (as_read in choices and is_vague)
    if choices and is_vague and as_read and not any(isinstance(x, Playing) for x in as_read):
        choices.append(as_read)  # the mail may hold only its press
    if match.question or (choices and (earlier or trial.faults or not is_chatter)):
        causes += [
            f'"{x}": {why.text}'
            for x, why in trial.faults
            if choices and match.unplaced and isinstance(why, Contradiction)
        ]
        unplaced = dict.fromkeys([*match.unplaced, *(x for x in unread if x not in placed)])
        return Guess(choices, list(unplaced), " ".join([*causes, match.question]).strip())
    timely = [] if trial.faults else late.sort_out(reader.game, reader.submission, as_read)[0]
    return Guess([tuple(timely)], unread, " ".join(causes)) if timely else Guess(unplaced=unread)


def _match(
    reader: Reader, about_play: Sequence[str], reworded: dict[str, list[str]], lines: Sequence[Line]
) -> Match:
    """`reworded` has what the matching is to see in place of a sentence."""

    def found() -> Match:
        sentences = [each for text in about_play for each in reworded.get(text, [text])]
        return find(reader.state, reader.seat, sentences, reader.submission.sheet) if sentences else Match()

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
    texts = {text for line in lines if line.order in illegal for text in sentences_of(line.text)}
    is_mended = corrected and texts.isdisjoint(match.unplaced)
    # The grammar can take a row of a table, such as "Gr04 131 stay", for an order that nobody meant.
    is_misread = len(lines) > len(texts) and texts <= set(match.placed) and not any(map(_has_verb, texts))
    return bool(illegal) and not (match.readings and not match.question and (is_mended or is_misread))


def _among_the_rest(reading: Sequence[Order], lines: Sequence[Line]) -> tuple[Order, ...]:
    """A reading of the play, between the mail's other orders."""
    first = next((at for at, line in enumerate(lines) if isinstance(line.order, Playing)), 0)
    rest = [x.order for x in lines[first:] if not isinstance(x.order, Playing) and x.order not in reading]
    return (*(x.order for x in lines[:first] if x.order not in reading), *reading, *rest)
