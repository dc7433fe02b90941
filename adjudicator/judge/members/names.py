"""People's names: which may be taken, and which are shown."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from adjudicator import plain_text
from adjudicator.judge.open_game import GameRows
from adjudicator.keys import KEY
from adjudicator.orders.parsed import Mistake, Parsed
from adjudicator.reports.wording import series
from adjudicator.rules import Refusal
from adjudicator.rules.markers import COLOURS
from adjudicator.store.games import Member

LONGEST = 40

# Digits, and Cyrillic and Greek letters, that pass for Latin ones.
_LOOK_ALIKE = str.maketrans(
    "01345|i\u0430\u0432\u0435\u043a\u043c\u043d\u043e\u0440\u0441\u0442\u0443\u0456\u0458\u0501\u050d\u04cf\u051d"
    "\u03b1\u03b2\u03b5\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c5\u0261\u0262\u1d0d\u0280",
    "oleaslLabekmhopctyljdglwabelkmnoptuggmr".lower(),
)


def _letters(text: str) -> str:
    """The text as it looks: in lower case, without accents, and with look-alike letters made the same."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_LOOK_ALIKE)
    return "".join(c for c in plain if not unicodedata.combining(c))


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(map(_letters, words.split()))})"


_TAKEN = _any_of(f"{' '.join(COLOURS)} judge captain adjudicator gm gamemaster moderator operator you player")
_SMALL = _any_of("the a an our your titan game seat team and")
_ONLY_TAKEN = re.compile(rf"{_SMALL}*{_TAKEN}(?:{_TAKEN}|{_SMALL})*")
# "G. M." can be initials, so it counts only after "the" or in brackets.
_IN_CHARGE = re.compile(
    rf"\b(?:gm|(?:(?<=the )|(?<=[(\[]))g\W+m|game\W*master|{_any_of('moderator operator adjudicator')}|"
    rf"{_any_of('the titan')}\W+{_any_of('judge captain')})\b"
)
_AS_A_WORD = re.compile(rf"\b{_TAKEN}\b")


def checked(text: str, judge: str) -> str:
    """The cleaned name, or a Refusal. `judge` is the judge's own name, which nobody may take."""
    if len(text) > 10 * LONGEST or len(name := plain_text.clean(text)) > LONGEST:
        raise Refusal("", f"A name has at most {LONGEST} characters.")
    if not any(c.isalpha() for c in name) or KEY.search(name) or re.search(r"\w@\w|://", name):
        raise Refusal("", "A name needs letters, and holds no address, link or key.")
    looks, bare = _letters(name), _letters(re.sub(r"\b\d+\b", "", name))
    run_together = "".join(filter(str.isalpha, bare))
    # "Ann Green" is a name, but "Ann), Green (Bob" would read as two seats.
    set_apart = _AS_A_WORD.search(looks) and re.search(r"[^\w .,'\u2019-]", name)
    is_reserved = _ONLY_TAKEN.fullmatch(run_together) or looks == _letters(judge)
    if is_reserved or _IN_CHARGE.search(looks) or set_apart:
        raise Refusal("", "That name could pass for a colour, the GM or the judge. Choose another.")
    return name


def outline(name: str) -> str:
    """A key that is equal for any two names that a reader could confuse."""
    return "".join(filter(str.isalnum, _letters(name)))


def with_colours_named(parsed: Parsed, by_seat: Mapping[str, str]) -> Parsed:
    """Where a GM wrote a player's name in place of a colour, the mistake says which colour that is."""

    def explained(doubt: Mistake, words: list[str]) -> Mistake:
        typed = set(map(outline, words)) - {""}
        named = (x for x in by_seat if x != "GM" and typed.intersection(map(outline, by_seat[x].split())))
        plays = [f"{by_seat[seat]} plays {seat}" for seat in named]
        advice = f"A command names a seat by its colour: {series(plays)}."
        return replace(doubt, message=advice, meant=()) if plays else doubt

    mistakes = [explained(x, re.findall('^"([^"]+)" is not a colour', x.message)) for x in parsed.mistakes]
    unread = {x: explained(x, x.text.split()) for x in parsed.unread}
    mistakes += [new for old, new in unread.items() if new is not old]
    return replace(parsed, mistakes=mistakes, unread=[old for old, new in unread.items() if new is old])


def shown(game: GameRows) -> dict[str, str]:
    """By seat, and under "GM", the names that everybody may see."""
    return {x.seat or "GM": name for x in (*game.players, game.gm) if (name := of(game, x))}


def of(game: GameRows, member: Member) -> str:
    return "" if game.row.options.anonymous else member.name
