"""A GM's mail for all their games. Each game takes the commands through its own door, and rules on them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from adjudicator.judge import closing, door
from adjudicator.judge.across_games.overview import games_of
from adjudicator.judge.by_mail import sending
from adjudicator.judge.by_mail.incoming import Mail
from adjudicator.judge.commands import confirming
from adjudicator.judge.commands.gm import lacks_reason
from adjudicator.judge.commands.gm_offers import because
from adjudicator.judge.members import delivery
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import OpenGame
from adjudicator.orders import Line, Order, Parsed, anytime, gm
from adjudicator.orders.grammar.writer import ANYBODY
from adjudicator.orders.parsed import place_of
from adjudicator.orders.reading.gm_prose import Facts, read_prose
from adjudicator.orders.reading.parser import parse
from adjudicator.play.receipt import is_preview
from adjudicator.reports.model import Receipt
from adjudicator.store.member_values import Confirmation

_ALL_GAMES = re.compile(r",? ?\b(?:(?:in|for) )?(?:all (?:of )?(?:my )?games|every game)\b[:,]?", re.I)
_TEXT_BEGINS = re.compile(r"\b(?:because|announce|press)\b|#|$", re.I)
FOR_ALL = gm.Pause | gm.Resume | gm.Freeze | gm.Extend | gm.SetClock | gm.SetBank | gm.Announce
WHICH = "Only `pause`, `resume`, `freeze`, `extend`, `announce` and the clock's `set` can be for all games."
_MOST_LINES = 200


def take(mail: Mail) -> bool:
    """Returns whether the mail was one for all games, and has been answered."""
    assert mail.key
    typed, asked = mail.reply.typed, mail.key.confirms
    if mail.reply.problem or len(typed) > _MOST_LINES:
        return False
    lines = [_without_scope(mail, line) for line in typed]
    marked = [new for old, new in zip(typed, lines, strict=True) if new != old]
    if not (marked or asked.all_games):
        return False
    parsed = mail.read_without_a_game("gm", lines)
    orders = [order for order in _read(mail, parsed)[0] if not isinstance(order, anytime.Confirm)]
    if asked.held_lines and not orders:
        _take_answer(mail, parsed, lines, says_all_games=bool(marked))
    elif marked:
        # Without a heading, a command that does not say "in all games" may be meant for one game only.
        is_for_all = "" in marked or len(marked) == sum(isinstance(order, gm.Command) for order in orders)
        _settle(mail, parsed, is_clear=is_for_all and not parsed.doubts)
    return bool(marked or not orders)


def _take_answer(mail: Mail, answer: Parsed, lines: Sequence[str], says_all_games: bool) -> None:
    """To a question about commands that the answered mail holds."""
    assert mail.key
    held = mail.key.confirms.held_lines
    is_fresh = mail.context.now <= mail.key.issued_at + confirming.TIME_TO_CONFIRM
    says_yes = says_all_games or answer.orders or (answer.answer and answer.answer.yes)
    if is_fresh and says_yes and not answer.doubts:
        is_as_shown = mail.key.confirms.shown in ("", " ".join(_game_names(mail)))
        _settle(mail, mail.read_without_a_game("gm", held), is_clear=is_as_shown)
    elif is_fresh and any(line.lower().startswith("because") for line in lines):
        parsed = mail.read_without_a_game("gm", (*held, *lines))
        _settle(mail, parsed, is_clear=False)
    else:
        _answer(mail, "Not carried out", ["Nothing was done. That took a plain `yes`, within a week."])


def _settle(mail: Mail, parsed: Parsed, is_clear: bool) -> None:
    assert mail.key
    orders, unplaced = _read(mail, parsed)
    commands = tuple(line for order in orders for line in (*str(order).splitlines(), ""))
    unread = [f"The judge could not place: {text}" for text in unplaced[:5]]
    if not orders or not all(isinstance(order, FOR_ALL | anytime.Preview) for order in orders):
        _answer(mail, "Not carried out", [f"Nothing was done. {WHICH}", *unread])
    elif lacks_reason(orders) and not is_preview(orders):
        question = "Nothing has been done yet. That needs a reason: reply with `because` and your words."
        _answer(mail, "Not carried out", [question, *map(str, orders), *unread], commands)
    elif is_clear:
        if mail.key.confirms.held_lines:
            mail.key.confirms = Confirmation(which_game=True)  # they run only once
        _answer(mail, "All your games", _carry_out(mail, commands) or ["You are the GM of no game in play."])
    else:
        question = "Nothing has been done yet. Reply with `yes` to have this carried out in all your games:"
        games = f"Those games are now: {', '.join(_game_names(mail)) or 'none'}."
        _answer(mail, "Did you mean this?", [question, *map(str, orders), games, *unread], commands)


def _game_names(mail: Mail) -> list[str]:
    own = games_of(mail.context, mail.sender, "gm")
    return sorted(rows.row.name for rows, _ in own if rows.row.status == "running")


def _read(mail: Mail, parsed: Parsed) -> tuple[list[Order], Sequence[str]]:
    """The commands, with those that sentences seem to stand for, and the words that are left over."""
    prose = [x for x in parsed.doubts if not x.meant]
    reading = read_prose([x.text for x in prose], Facts(ANYBODY, mail.context.now.date(), {}, {}, {}, []))
    found = [Line(prose[at].number, "", order, prose[at].at) for at, order in reading.commands]
    lines = sorted([*parsed.orders, *parsed.suggested, *found], key=place_of)
    return [because(line.order, reading.reason) for line in lines], reading.unplaced


def _without_scope(mail: Mail, line: str) -> str:
    """A command, or nothing for a heading. In a reason or an announcement, "all games" are only words."""
    found, text = _ALL_GAMES.search(line), _TEXT_BEGINS.search(line)
    if not (found and text and found.end() <= text.start()):
        return line
    rest = (line[: found.start()] + line[found.end() :]).strip()
    if not rest.strip(" .!"):
        return ""
    orders = _read(mail, parse([rest], role="gm"))[0]
    # After `as`, the words belong to the player's order.
    return rest if any(isinstance(x, gm.Command) and not isinstance(x, gm.As) for x in orders) else line


def _carry_out(mail: Mail, commands: Sequence[str]) -> list[str]:
    sent, outcomes = mail.submission, []
    delivery.note_reply(mail.author)
    for rows, member in games_of(mail.context, mail.sender, "gm"):
        if rows.row.status == "running":
            game = OpenGame(mail.context, rows.row)
            submission = Submission(
                member, tuple(commands), sent.written_at, sent.arrived_at, "", by_mail=True
            )
            receipt = door.take(game, submission)
            if receipt.offer and receipt.offer.choices:  # as for a long reason, to which the GM has said yes
                receipt = door.take(game, replace(submission, lines=("yes",), offer=receipt.offer.number))
            outcomes.append(f"{rows.row.name}: {_in_words(receipt, commands)}")
            closing.close(game)
    return outcomes


def _in_words(receipt: Receipt, commands: Sequence[str]) -> str:
    if receipt.refused or receipt.problem:
        return " ".join(["NOT carried out.", *(x.text for x in receipt.refused), receipt.problem]).strip()
    lines = [
        f"NOT carried out {x.note}." if x.fate == "held" else x.note or "Done."
        for x in receipt.understood
        if x.order != "preview"
    ]
    return " ".join(["Only a preview.", *lines] if "preview" in commands else lines)


def _answer(mail: Mail, subject: str, paragraphs: Sequence[str], held: tuple[str, ...] = ()) -> None:
    shown = " ".join(_game_names(mail)) if held else ""
    confirms = Confirmation(which_game=True, all_games=bool(held), held_lines=held, shown=shown)
    key = sending.issue_key(mail.context, mail.sender, confirms, mail.author).token
    subject = f"[Titan] For the GM: {subject}"
    sending.send_notice(mail.context, mail.sender, subject, paragraphs, key, mail.reply.message_id)
