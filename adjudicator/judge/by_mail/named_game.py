"""Which game a GM's mail is for: the one that it names, or else that of the report that it answers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmodel import col, select

from adjudicator.judge.by_mail import sending
from adjudicator.judge.by_mail.incoming import Mail
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import OpenGame
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.reading.parser import parse
from adjudicator.store.games import GameRow, Member, game_named
from adjudicator.store.member_values import Confirmation

_NAME = r"[a-z0-9][a-z0-9-]*"
_HEADING = re.compile(
    rf"(?i)\W*(?:(?:in|for|re|about|titan|the|game):? )*({_NAME})"
    r"(?:(?:\W+(?:please|thanks))?\W*$|\W*?[:,] ?(.+))"
)
_AT_THE_END = re.compile(rf"(?i)(?!announce|press)(.*?),? (?:in|for) (?:game )?({_NAME})(\.?|,? because\b.*)")


@dataclass(frozen=True)
class Unclear(Exception):
    text: str
    held: Sequence[str] = ()


def addressed(mail: Mail) -> tuple[OpenGame, Submission] | None:
    """The game and the commands for it, or None if the GM had to be asked which game is meant."""
    assert mail.key
    try:
        row, member, lines = _sort_out(mail)
    except Unclear as unclear:
        confirms = Confirmation(which_game=True, held_lines=tuple(unclear.held))
        key = sending.issue_key(mail.context, mail.sender, confirms, mail.author).token
        subject = "[Titan] For the GM: Not carried out - which game?"
        sending.send_notice(mail.context, mail.sender, subject, [unclear.text], key, mail.reply.message_id)
        return None
    if mail.key.confirms.which_game:
        mail.key.confirms = Confirmation(which_game=True)  # what it held runs only once
    sent = mail.submission
    if member is mail.author and lines == sent.lines:
        return mail.game, sent
    # Nothing that the answered report offered or asked to confirm holds for these lines.
    fresh = Submission(
        member,
        lines,
        sent.written_at,
        sent.arrived_at,
        "",
        problem=sent.problem,
        unread=sent.unread,
        by_mail=True,
        sender_name=sent.sender_name,
    )
    return mail.game if member is mail.author else OpenGame(mail.context, row), fresh


def _sort_out(mail: Mail) -> tuple[GameRow, Member, tuple[str, ...]]:
    assert mail.key
    games = select(GameRow, Member).join(Member).where(col(GameRow.status).in_(["running", "ended"]))
    found = mail.context.session.exec(
        games.where(Member.role == "gm", Member.person_id == mail.author.person_id)
    )
    own = {row.name: (row, member) for row, member in found}
    names, lines = _without_names(mail, mail.reply.typed)
    if len(names) > 1:
        raise Unclear(f"Nothing was done: your mail is for {' and '.join(names)}. Send a mail for each game.")
    if names and not _has_commands(mail, lines):
        lines = mail.key.confirms.held_lines or lines
    if names and names[0] not in own:
        raise Unclear(f"Nothing was done: you are not the GM of a game in play named {names[0]}.")
    if names:
        return *own[names[0]], lines
    mentioned = _mentioned(own, [mail.reply.subject, *lines]) - {mail.game.row.name}
    is_request = _has_commands(mail, lines) or _has_prose(mail, lines)
    if mail.key.confirms.which_game or (mentioned and is_request):
        running = {name for name, (row, _) in own.items() if row.status == "running"}
        choices = sorted(mentioned | {mail.game.row.name} if mentioned else running)
        held = lines if _has_commands(mail, lines) else mail.key.confirms.held_lines or lines * is_request
        text = f"Nothing has been done yet. Which game is your mail for: {' or '.join(choices)}?"
        raise Unclear(f"{text} Reply with its name alone, or with its name above other commands.", held)
    return mail.game.row, mail.author, lines


def _without_names(mail: Mail, lines: Sequence[str]) -> tuple[list[str], tuple[str, ...]]:
    """The games that the lines are addressed to, and the lines without those names."""
    names: list[str] = []
    rest: list[str] = []
    for at, line in enumerate(lines):
        name, left = "", line
        heading = _HEADING.fullmatch(line)
        if heading and game_named(mail.context.session, heading[1]) and not _has_commands(mail, [line]):
            # Below all the commands, a bare name may be a signature.
            if heading[2] or not _has_commands(mail, rest) or _has_commands(mail, lines[at + 1 :]):
                name, left = heading[1], heading[2] or ""
        elif ending := _AT_THE_END.fullmatch(line):
            name, left = (
                (ending[2], ending[1] + ending[3]) if "because" not in ending[1].lower() else ("", line)
            )
        if name and game_named(mail.context.session, name):
            names.append(name.lower())
            line = left
        rest += [line] if line or not name else []
    return list(dict.fromkeys(names)), tuple(rest)


def _has_commands(mail: Mail, lines: Sequence[str]) -> bool:
    return bool(parse(lines, role="gm", writer=Writer(rules=mail.game.position.rules)).orders)


def _has_prose(mail: Mail, lines: Sequence[str]) -> bool:
    return bool(parse(lines, role="gm", writer=Writer(rules=mail.game.position.rules)).doubts)


def _mentioned(games: Mapping[str, object], texts: Sequence[str]) -> set[str]:
    return {word for text in texts for word in re.findall(_NAME, text.lower()) if word in games}
