"""Makes a game's archive from the database."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlmodel import Session

from adjudicator import log
from adjudicator.addresses import mask_addresses
from adjudicator.archive import record
from adjudicator.archive.pages import replay_page
from adjudicator.archive.record import FinishedRecord, Happening, Player, Record, RunningRecord, Seed
from adjudicator.errors import OperatorError
from adjudicator.fog import News, NumberedEvent, Witness, story
from adjudicator.log import Entry, Ruling
from adjudicator.review.model import Review
from adjudicator.rules import commitment
from adjudicator.rules.events import Answered, Asked, Public, Reinstated, Rewound, Vacated
from adjudicator.store.events import event_named
from adjudicator.store.games import GameRow, Member, log_texts, members_of


def files(session: Session, game: GameRow, seat: str | None = None) -> dict[str, bytes]:
    """An archive's files by name. A running game's hold only what the public, or `seat`, may know."""
    return files_of(record_of(session, game, seat))


def files_of(game: Record, review: Review | None = None) -> dict[str, bytes]:
    """The page is made from the record and its review alone, so it gives away no more than the record."""
    if isinstance(game, RunningRecord):
        happenings = game.story
    else:
        happenings = _happenings(record.entries_of(game), lambda entry: list(_everything(entry)))
    return {record.RECORD: record.dump(game), record.PAGE: replay_page(game, happenings, review)}


def record_of(session: Session, game: GameRow, seat: str | None = None) -> Record:
    if game.status == "forming":
        raise OperatorError(f"The game {game.name} has not begun.")
    texts = log_texts(session, game.id)
    entries = [log.load(text) for text in texts]
    heading = _heading(session, game, entries)
    colours = [player.colour for player in heading["seats"]]
    if seat and seat not in colours:
        raise OperatorError(f"{seat} is not in this game. The seats are {', '.join(colours)}.")
    if not game.ended_at:
        return _running(heading, entries, seat)
    return FinishedRecord(
        **heading,
        **record.summary(entries),
        places=record.places_of(entries, heading["seats"]),
        seeds=tuple(Seed(seed=seed, commitment=commitment(bytes.fromhex(seed))) for seed in game.seeds),
        last_hash=log.digest(texts[-1]),
        log=[json.loads(text) for text in texts],
    )


def _heading(session: Session, game: GameRow, entries: Sequence[Entry]) -> dict[str, Any]:
    vacant = _vacant_seats(entries)
    seats = [_player(session, game, x, vacant) for x in members_of(session, game.id) if x.role == "player"]
    return {
        "name": game.name,
        "variant": game.variant,
        "seats": seats,
        "options": replace(game.options, note=mask_addresses(game.options.note)),
        "trial": game.trial,
        "void": game.status == "void",
        "redacted": game.redacted,
    }


def _player(session: Session, game: GameRow, member: Member, vacant: set[str]) -> Player:
    absent = member.seat in game.progress.absent if game.progress else bool(member.attendance.offered_at)
    if member.seat in vacant or not (member.address or member.seat in game.people):
        return Player(colour=member.seat, held_by="captain", absent=absent and bool(game.ended_at))
    name = "" if game.options.anonymous else member.name
    if not game.ended_at:
        return Player(colour=member.seat, held_by="person", name=name)
    first = next((x for x in game.former_holders if x.seat == member.seat), None)
    is_standby = first and not (member.person and member.person.code == first.code)
    # In an event that runs itself, a standby's result counts for nobody.
    entrant = "" if is_standby and event_named(session, game.options.event) else member.entrant
    return Player(colour=member.seat, held_by="person", name=name, entrant=entrant, absent=absent)


def _vacant_seats(entries: Sequence[Entry]) -> set[str]:
    """The seats that the captain has taken over from a player who still gets their reports."""
    events = (event for entry in log.line_of_play(entries) for event in entry.events)
    last = {event.seat: event for event in events if isinstance(event, Vacated | Reinstated)}
    return {seat for seat, event in last.items() if isinstance(event, Vacated)}


def _running(heading: dict[str, Any], entries: Sequence[Entry], seat: str | None) -> RunningRecord:
    witness = Witness.of(seat)
    for entry in log.line_of_play(entries):
        witness.follow(entry)
    return RunningRecord(**heading, turns=witness.view.turn, view=seat, story=seen_by(witness, entries))


def seen_by(witness: Witness, entries: Sequence[Entry]) -> list[Happening]:
    return _happenings(entries, lambda entry: story([entry], witness))


def _everything(entry: Entry) -> Iterator[NumberedEvent | Ruling]:
    if entry.ruling:
        yield entry.ruling
    number = entry.log
    for event in entry.events:
        number += isinstance(event, Public)
        if not isinstance(event, Asked | Answered):
            yield NumberedEvent(number, event)


def _happenings(entries: Sequence[Entry], tell: Callable[[Entry], News]) -> list[Happening]:
    """What `tell` gives for each entry, as one list, so that nothing shows where an entry ends."""
    taken_back = log.undone(entries)
    happenings: list[Happening] = []
    told_after: dict[int, int] = {}
    for entry in entries:
        for item in tell(replace(entry, events=()) if entry.number in taken_back else entry):
            if isinstance(item, Ruling):
                in_play = bool(entry.events or (entry.ruling and entry.ruling.seat))
                happenings.append(Happening.model_construct(log=item.log, ruling=item, in_play=in_play))
            else:
                resumes = told_after[entry.resumes or 0] if isinstance(item.event, Rewound) else None
                happenings.append(Happening.model_construct(log=item.log, event=item.event, resumes=resumes))
        told_after[entry.number] = len(happenings)
    return happenings
