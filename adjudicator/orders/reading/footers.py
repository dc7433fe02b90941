"""Which unread sentences at the end of a mail may be a signature or small print, and not about its orders."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from adjudicator.orders.grammar import names
from adjudicator.orders.grammar.lines import PLAY_VERBS
from adjudicator.orders.grammar.play import is_known
from adjudicator.orders.grammar.terminals import is_name
from adjudicator.orders.grammar.tidy import clean, words_of
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Mistake, Parsed
from adjudicator.orders.reading.courtesies import NEVER_NAMES, Courtesies, fingerprint
from adjudicator.orders.reading.sender import Sender
from adjudicator.orders.spelling import word_set
from adjudicator.rules.ruleset import RuleSet

_CONTACT = re.compile(
    r"\S*(?:@|://|www\.|\.(?:com|org|net)\b)\S*|\+?\d[\d ()./-]{5,}\d|\b(?:[Ee]xt\.? ?|x)\d{3,}"
)
_PHONE = re.compile(r"\W*\d{4,}\W*")
"""Too long for a land's number."""
_TERSE = re.compile(r"^0\d\W|\b[A-F][1-6]\b(?! \d)| \+[A-Za-z]")
_IN_TITLES = word_set(
    "of de van von der den la le du and for the at in on tel fax mob ext he him she her they them"
)
_OF_A_CARD = re.compile(r"[\d@|&,/\u00b7\u2022]|\.\w")
_OPENS_A_PROVISO = re.compile(
    r"\W*(?:after|before|until|till|once|when|for|from|by|on|in|at|next|not|starting|pending|subject)\b", re.I
)
_OF_A_DEVICE = re.compile(r"Sent (?:by|from|via|with|using) ")
_PRONOUNS = word_set("i i'm i'll me my it that this those you your we")
_SMALL_PRINT = re.compile(
    r"confiden[tc]|vertraulich|recipient|addressee|privileged|disclaimer|virus|(?<!re)liabilit|the sender"
    r"|unsubscribe|registered (?:in|office)|before printing"
    r"|(?:this|the) (?:e-?mail|message|communication) (?:is|and|has|may)",
    re.IGNORECASE,
)
_POSTSCRIPT = re.compile(r"\W*(?:p\.? ?)+s\b|\W*(?:edit|update)\b", re.IGNORECASE)
_LONGEST_TITLE = 200
"""Characters."""
_SHORTEST_SMALL_PRINT = 6
_SHORTEST_MOTTO = 4
"""Words."""


class Closing(NamedTuple):
    """An unread sentence below a mail's last order."""

    text: str
    is_formal: bool
    """It is written as names, addresses or small print are."""
    is_signed: bool
    """It stands below a name or a "--", or is small print."""
    is_small_print: bool
    is_motto: bool
    """It stands below a "--", or is a quotation below a name. So it is not addressed to the judge."""
    lexicon: names.Lexicon

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.text)

    @property
    def is_plainly_a_footer(self) -> bool:
        """Even at first sight."""
        return self.is_formal and self.is_signed

    @property
    def has_signatures_form(self) -> bool:
        """By where it stands or how it is written. Capitals alone are not enough: "After Christmas"."""
        return self.is_signed or (self.is_formal and bool(_OF_A_CARD.search(self.text)))

    @property
    def speaks_of_play(self) -> bool:
        return any(
            (is_name(x, self.lexicon) and x.isalpha() and x not in names.NUMBER_NAMES)
            or x in (*PLAY_VERBS, *names.SEAT_NAMES, "attack")
            for x in (word.removesuffix("'s") for word in words_of(self.text))
        )

    @property
    def is_footer_if_repeated(self) -> bool:
        """With no `yes` to vouch for it. People repeat a take-back too."""
        words = words_of(self.text)
        if self.is_motto and len(words) >= _SHORTEST_MOTTO:
            return True
        return self.has_signatures_form and (
            self.is_formal or ("?" not in self.text and NEVER_NAMES.isdisjoint(words))
        )


def closing_of(
    lines: Sequence[str], parsed: Parsed, sender: Sender, rules: RuleSet, signature: Sequence[Mistake] = ()
) -> list[Closing]:
    """`signature` is what is unread below a "--". A postscript, or a sentence with a marker, is left out."""
    last = max((line.number for line in parsed.orders), default=0)
    courtesies, passed_over = Courtesies(sender, Writer(rules=rules)), set(parsed.passed_over)
    below = ((number, clean(line)) for number, line in enumerate(lines, 1) if number > last)
    signed_at = next(
        (n for n, text in below if text in passed_over and courtesies.is_signed(text)), len(lines)
    )
    closing = [x for x in parsed.doubts if x.number > last]
    # A sign-off of the writer's own begins the signature: "Yours in battle,".
    signed_at -= any(x.number == signed_at - 1 and x.text.endswith(",") for x in closing) * 2
    doubts = [(x.text, x.number > signed_at, False) for x in closing]
    return list(_closing([*doubts, *((x.text, True, True) for x in signature)], names.lexicon(rules)))


def salutation(lines: Sequence[str], parsed: Parsed, rules: RuleSet) -> list[Closing]:
    """A first line such as "A chara,", which is learned as a signature is."""
    first = next(filter(None, map(clean, lines)), "")
    is_one = first.endswith(",") and first.replace(" ", "")[:-1].isalpha() and 2 <= len(first.split()) <= 4
    is_unread = any(x.text == first for x in parsed.unread[:1])
    return [Closing(first, False, True, False, False, names.lexicon(rules))] * (is_one and is_unread)


def business_card(closing: Sequence[Closing], sender: Sender) -> list[Closing]:
    """The titles from a line that begins with the writer's full name down to an address or a number."""
    own = [words for name in sender.names if len(words := words_of(name)) > 1]
    below = dropwhile(lambda x: not any(words_of(x.text)[: len(name)] == name for name in own), closing)
    titles = list(takewhile(lambda x: x.is_formal and not x.is_small_print, below))
    return titles[: max((at for at, x in enumerate(titles, 1) if _CONTACT.search(x.text)), default=0)]


def _closing(sentences: Sequence[tuple[str, bool, bool]], lexicon: names.Lexicon) -> Iterator[Closing]:
    in_small_print = below_a_title = False
    for text, is_signed, is_set_off in sentences:
        words = words_of(text)
        if _POSTSCRIPT.match(text) or not names.MARKER_IDS.keys().isdisjoint(words):
            continue
        in_small_print |= bool(_SMALL_PRINT.search(text)) and len(words) >= _SHORTEST_SMALL_PRINT
        of_play = any(x in lexicon.characters or x in names.HEX_NAMES for x in words)
        small_print = in_small_print and len(words) >= _SHORTEST_SMALL_PRINT and not of_play
        # "After 5 January" is no title and no signature, even below a name. "Until then," is a sign-off.
        is_proviso = bool(_OPENS_A_PROVISO.match(text)) and not (is_set_off or text.endswith(","))
        is_title = not is_proviso and _is_title(text, is_signed or below_a_title, lexicon)
        is_motto = is_set_off or (is_signed and any(mark in text for mark in '"\u201c\u201d'))
        is_signed = small_print or (is_signed and not is_proviso)
        if _OF_A_DEVICE.match(text):
            is_title = is_signed = True
        yield Closing(text, small_print or is_title, is_signed, small_print, is_motto, lexicon)
        below_a_title |= is_title


def _is_title(text: str, is_signed: bool, lexicon: names.Lexicon) -> bool:
    """Whether it is written as names, jobs and addresses are: "Muster Point Warden, Floor 3"."""
    if len(text) > _LONGEST_TITLE:
        return False
    rest, contacts = _CONTACT.subn("", text)
    words = [
        word
        for word in re.findall(r"[^\W_]+(?:['\u2019][^\W_]+)?", rest)
        if word.isalpha() or not word.isalnum()
    ]
    lower = words_of(rest)
    if "?" in rest or "!" in rest or not (NEVER_NAMES | _PRONOUNS).isdisjoint(lower):
        return False
    hexes = sum(word in names.HEX_NAMES for word in lower)
    if (hexes > 1 and 3 * hexes > len(lower)) or (not is_signed and not contacts and _TERSE.search(text)):
        return False  # terse orders, such as "Ang x D2, Cen x C1"
    if (contacts and len(words) <= 1) or (is_signed and not words and _PHONE.fullmatch(text)):
        return True
    capitals = all(word[0].isupper() or word in _IN_TITLES or len(word) == 1 for word in words)
    strange = sum(not is_known(word.lower(), lexicon) and not word.isupper() for word in words)
    # "Make That Ogre" has capitals too.
    needed = 1 + any(word in lexicon.characters for word in lower)
    is_address = is_signed and any(c.isdigit() for c in rest) and len(words) > needed
    return capitals and (strange >= needed or is_address) and len(lower) > (not is_signed)
