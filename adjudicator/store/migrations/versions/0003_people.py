"""Gives each mailbox one person, who takes over its members' names, time zones and absences.

Orders and terms, which were stored as text, become values.
"""

import json
import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

from adjudicator.addresses import mailbox
from adjudicator.orders.codec import encode
from adjudicator.orders.reading.parser import parse

revision = "0003"
down_revision = "0002"

_NEW_COLUMNS: dict[tuple[str, str], tuple[Any, str | None]] = {
    ("game", "gm_is_operator"): (sa.Boolean(), None),
    ("game", "captain_since"): (sa.DateTime(), None),
    ("game", "awaits_ruling"): (sa.Boolean(), "0"),
    ("game", "away_waits"): (sa.Text(), "[]"),
    ("game", "banks"): (sa.Text(), "null"),
    ("game", "redacted"): (sa.Boolean(), "0"),
    ("game", "former_holders"): (sa.Text(), "[]"),
    ("member", "handovers"): (sa.Integer(), "0"),
    ("received", "refused_order"): (sa.String(), ""),
    ("key", "offer"): (sa.Integer(), "0"),
    ("key", "sheet"): (sa.String(), ""),
}
_MEMBERS = """
    SELECT member.*, game.options FROM member JOIN game ON game.id = game_id
    WHERE address IS NOT NULL ORDER BY member.id
"""


def upgrade() -> None:
    for (table, name), (kind, default) in _NEW_COLUMNS.items():
        op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))
    op.create_index("ix_received_arrived_at", "received", ["arrived_at"])
    # A finished game's progress now holds its scores, which the judge works out at its next look.
    op.execute("UPDATE game SET progress = 'null', due_at = ended_at WHERE status = 'ended'")
    _add_people()
    _find_former_holders()
    _set_evidence_apart()
    _date_press()
    _add_notes()
    _store_orders_as_values()
    _add_drafts()
    _add_earlier_snapshots()
    _add_sign_in()
    _add_standbys()
    _add_events()


def _run(statement: str, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)


def _add_standbys() -> None:
    op.add_column("person", sa.Column("standby", sa.String(), nullable=False, server_default=""))
    # The players of an older game were never told that they could lose a seat. Its GM can turn that on.
    op.execute("UPDATE game SET options = json_set(options, '$.standbys', json('false'))")


def _add_notes() -> None:
    judge = op.create_table(
        "judge",
        sa.Column("id", sa.Integer(), primary_key=True),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("secret", "key_salt")),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("rolled_back", "mailbox_unchecked")),
        sa.Column("to_forget", sa.String(), nullable=False, server_default=""),
        sa.Column("just_upgraded", sa.Boolean(), nullable=False),
        *(sa.Column(name, sa.DateTime()) for name in ("noted_at", "restored_at", "gap_ended_at")),
    )
    row = {"secret": secrets.token_hex(32), "key_salt": "", "rolled_back": False, "mailbox_unchecked": False}
    op.bulk_insert(judge, [row | {"just_upgraded": bool(_run("SELECT 1 FROM game").first())}])
    op.create_table(
        "change",
        sa.Column("id", sa.Integer(), primary_key=True),
        *(sa.Column(name, sa.Integer()) for name in ("game_id", "member_id", "letter")),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("forgotten", "holds_back")),
    )
    for name in ("holds_back", "letter"):
        op.create_index(f"ix_change_{name}", "change", [name])
    op.create_table(
        "note",
        sa.Column("token", sa.String(), primary_key=True),
        sa.Column("to_apply", sa.String(), nullable=False),
    )
    # A first note shows a new server that a judge has used the mailbox. Queued last mails wait for it.
    op.execute("""
        INSERT INTO change (game_id, forgotten, holds_back)
        SELECT id, '', CASE status WHEN 'ended' THEN name ELSE '' END
        FROM game WHERE status IN ('running', 'ended')
    """)


def _add_sign_in() -> None:
    def of_a_person() -> tuple[sa.Column[int], ...]:
        person = sa.ForeignKey("person.id", ondelete="CASCADE")
        return (
            sa.Column("person_id", sa.Integer(), person, nullable=False, index=True),
            sa.Column("generation", sa.Integer(), nullable=False),
        )

    op.drop_table("board_link")
    op.drop_table("board_tab")
    op.add_column("person", sa.Column("generation", sa.Integer(), nullable=False, server_default="0"))
    op.create_table(
        "browser",
        sa.Column("digest", sa.String(), primary_key=True),
        *of_a_person(),
        sa.Column("label", sa.String(), nullable=False),
        *(sa.Column(name, sa.DateTime(), nullable=False) for name in ("signed_in_at", "used_at")),
    )
    op.create_table(
        "sign_in_mail",
        sa.Column("link", sa.String(), primary_key=True),
        sa.Column("link_used", sa.Boolean(), nullable=False),
        sa.Column("asker", sa.String(), nullable=False, index=True),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("code", "game")),
        sa.Column("tries_left", sa.Integer(), nullable=False),
        *of_a_person(),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
    )
    op.create_table(
        "preview",
        sa.Column("token", sa.String(), primary_key=True),
        of_a_person()[0],
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("origin", sa.String(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("command", "shown", "result")),
    )


def _add_events() -> None:
    op.create_table(
        "event",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False, unique=True),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("status", "seed", "asked")),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("plan", "options", "seeding", "rounds")),
        sa.Column("requests", sa.Text(), nullable=False),
        sa.Column("organiser", sa.String()),
        sa.Column("winner", sa.Integer()),
        sa.Column("due_at", sa.DateTime()),
    )
    event = sa.ForeignKey("event.id", ondelete="CASCADE")
    op.create_table(
        "entrant",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("event_id", sa.Integer(), event, nullable=False, index=True),
        sa.Column("entry", sa.Integer(), nullable=False),
        sa.Column("address", sa.String()),
        sa.Column("person_id", sa.Integer(), sa.ForeignKey("person.id", ondelete="SET NULL"), index=True),
        sa.Column("awaits", sa.String(), nullable=False),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.Column("absent_from", sa.Integer()),
    )


def _set_evidence_apart() -> None:
    """An appeal's text held its seat's last refusal, which a GM who plays now has to ask for."""
    for game in _run("SELECT id, appeals FROM game WHERE appeals != '[]'").all():
        appeals = json.loads(game.appeals)
        texts = {appeal["text"] for appeal in appeals}
        for appeal in appeals:
            words, *evidence = appeal["text"].split("\n")[:-1] if appeal.get("open", True) else [""]
            appeal.update(text=words, evidence="\n".join(evidence))
        _run("UPDATE game SET appeals = :appeals WHERE id = :id", appeals=json.dumps(appeals), id=game.id)
        gm = _run("SELECT id, delivery FROM member WHERE game_id = :id AND role = 'gm'", id=game.id).one()
        delivery = json.loads(gm.delivery)
        for name in ("notices", "notices_sent"):
            delivery[name] = [notice for notice in delivery.get(name, ()) if notice not in texts]
        _set_delivery(gm.id, delivery)


def _date_press() -> None:
    """Press is now discarded by its age, which starts here."""
    now = datetime.now(UTC).isoformat()
    for member in _run("SELECT id, delivery FROM member").all():
        delivery = json.loads(member.delivery)
        for press in (*delivery["press"], *delivery["press_sent"]):
            press["at"] = now
        _set_delivery(member.id, delivery)


def _set_delivery(member: int, delivery: dict[str, Any]) -> None:
    _run("UPDATE member SET delivery = :delivery WHERE id = :id", delivery=json.dumps(delivery), id=member)


def _store_orders_as_values() -> None:
    for member in _run("SELECT id, role, ahead, delivery FROM member").all():
        ahead, delivery = json.loads(member.ahead), json.loads(member.delivery)
        if filed := ahead.get("plan"):
            plans = _orders(filed.pop("text"), "player")
            ahead["plan"] = filed | {"plan": plans[0]} if plans else None
        moment, _, terms = delivery.get("asked", "").partition(" ")
        delivery["asked"] = {"moment": moment, "terms": _terms(terms)} if moment else None
        delivery["to_confirm"] = _orders("\n".join(delivery.get("to_confirm", ())), member.role)
        delivery["held_back"] = None  # the report no longer waits
        _set_delivery(member.id, delivery)
        _run("UPDATE member SET ahead = :ahead WHERE id = :id", ahead=json.dumps(ahead), id=member.id)

    for mail in _run("SELECT rowid AS id, attempt FROM received WHERE attempt != ''").all():
        last = mail.attempt.rpartition("\n")[2]
        _run("UPDATE received SET refused_order = :last WHERE rowid = :id", last=last, id=mail.id)
    _to_json("received", "attempt", lambda x: _orders(x.attempt, "player") if x.waivable else [])
    op.execute("ALTER TABLE received DROP COLUMN waivable")
    roles = {x.id: x.role for x in _run("SELECT id, role FROM member")}
    _to_json("key", "confirms", lambda key: _confirmation(key.confirms, roles.get(key.member_id)))
    _to_json("key", "terms", lambda key: _terms(key.terms))
    _to_json("game", "awaits_consent", lambda game: _consent(game.awaits_consent))


def _to_json(table: str, column: str, value_of: Callable[[sa.Row[Any]], object]) -> None:
    rows = _run(f"SELECT rowid AS row_number, * FROM {table}").all()
    op.execute(f"ALTER TABLE {table} DROP COLUMN {column}")
    op.add_column(table, sa.Column(column, sa.Text(), nullable=False, server_default="null"))
    for row in rows:
        change = f"UPDATE {table} SET {column} = :value WHERE rowid = :row"
        _run(change, value=json.dumps(value_of(row)), row=row.row_number)


def _confirmation(text: str, role: str | None) -> dict[str, Any]:
    offered_to = "".join(re.findall(r"^# offered to (.*)", text))
    return {"orders": _orders(text, role), "all_games": text == "# in all games", "offered_to": offered_to}


def _consent(text: str) -> dict[str, Any] | None:
    if not text:
        return None
    ruling, seat, command = text.split(" ", 2)
    return next(
        ({"ruling": int(ruling), "gm_seat": seat, "command": x} for x in _orders(command, "gm")), None
    )


def _orders(text: str, role: str | None) -> list[Any]:
    """Safe to leave to the current grammar, which has to read every standard form that was ever released."""
    parsed = parse(text.splitlines(), role="gm" if role == "gm" else "player" if role else "lobby")
    return [] if parsed.doubts else [encode(line.order) for line in parsed.orders]


def _terms(text: str) -> dict[str, Any] | None:
    """From "Terms(by='Red', winner='Rd01', losses=('Ogre',))"."""
    if not (names := re.findall(r"'(\w+)'|None", text)):
        return None
    return {"by": names[0], "winner": names[1] or None, "losses": names[2:]}


def _add_people() -> None:
    table = op.create_table(
        "person",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("mailbox", sa.String(), nullable=False, unique=True),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("code", "name", "zone")),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("away", "footer")),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("former_mailboxes", "former_names")),
    )
    op.create_table("forgotten_mailbox", sa.Column("fingerprint", sa.String(), primary_key=True))
    op.execute("ALTER TABLE member ADD COLUMN person_id INTEGER REFERENCES person (id)")
    op.create_index("ix_member_person_id", "member", ["person_id"])
    by_mailbox: dict[str, list[sa.Row[Any]]] = {}
    for member in _run(_MEMBERS).all():
        by_mailbox.setdefault(mailbox(member.address), []).append(member)
    taken: set[str] = set()
    for number, (address, members) in enumerate(by_mailbox.items(), 1):
        person = {
            "id": number,
            "mailbox": address,
            "code": f"m-{secrets.token_hex(4)}",
            "name": _free_name(members, taken),
            "former_names": json.dumps(_names(members)),
            "zone": _chosen_zone(members),
            "away": json.dumps(list({str(x): x for x in _absences_in_all_games(members)}.values())),
        }
        op.bulk_insert(table, [person | {"footer": "{}", "former_mailboxes": "[]"}])
        _link(members, number)
    # A GM who plays under another spelling of the same mailbox.
    op.execute("""
        UPDATE game SET gm_seat = coalesce((
            SELECT player.seat FROM member player JOIN member gm USING (game_id, person_id)
            WHERE game_id = game.id AND player.role = 'player' AND gm.role = 'gm'
        ), '') WHERE gm_seat = ''
    """)


def _find_former_holders() -> None:
    """A ruling says when a seat changed hands, and the last key before that who had the seat."""
    codes = {person.mailbox: person.code for person in _run("SELECT mailbox, code FROM person")}
    rulings = """
        SELECT json_extract(text, '$.at') AS at, json_extract(text, '$.ruling.text') AS text
        FROM log_entry WHERE game_id = :game AND text LIKE '% is now played by %' ORDER BY number
    """
    keys = """
        SELECT key.address, issued_at FROM key JOIN member ON member.id = member_id
        WHERE game_id = :game AND seat = :seat AND moment != '' AND key.generation < member.generation
        ORDER BY key.generation, issued_at
    """
    for game in _run("SELECT id FROM game WHERE rulings > 0").scalars().all():
        holders, with_captain = [], set[str]()
        for ruling in _run(rulings, game=game).all():
            if not (found := re.fullmatch(r"(\w+) is now played by (.*)\.", ruling.text or "")):
                continue
            seat, at = found[1], datetime.fromisoformat(ruling.at)
            issued = (
                (x.address, datetime.fromisoformat(x.issued_at)) for x in _run(keys, game=game, seat=seat)
            )
            earlier = [address for address, when in issued if when.replace(tzinfo=UTC) < at]
            code = codes.get(mailbox(earlier[-1]), "") if earlier else None
            holders.append({"seat": seat, "code": None if seat in with_captain else code})
            with_captain = with_captain | {seat} if found[2] == "the captain" else with_captain - {seat}
        _run("UPDATE game SET former_holders = :text WHERE id = :id", text=json.dumps(holders), id=game)


def _names(members: Sequence[sa.Row[Any]]) -> list[str]:
    """The latest first."""
    names = (json.loads(x.settings).get("name", "") for x in reversed(members))
    return list(dict.fromkeys(filter(None, names)))


def _free_name(members: Sequence[sa.Row[Any]], taken: set[str]) -> str:
    """The latest that the person had, with a number if somebody else has it."""
    if not (wanted := next(iter(_names(members)), "")):
        return ""
    tries = (f"{wanted} {n}" if n > 1 else wanted for n in count(1))
    name: str = next(x for x in tries if x.casefold() not in taken)
    taken.add(name.casefold())
    return name


def _chosen_zone(members: Sequence[sa.Row[Any]]) -> str:
    """The latest that differs from its game's."""
    zones = ((json.loads(x.settings)["zone"], json.loads(x.options).get("timezone", "UTC")) for x in members)
    return next((own for own, games in reversed(list(zones)) if own != games), "")


def _absences_in_all_games(members: Sequence[sa.Row[Any]]) -> Iterator[dict[str, str]]:
    """Only the record of the mail that declared an absence says that it was for all games."""
    declared = "SELECT 1 FROM received WHERE member_id = :member AND understood LIKE :order"
    for member in members:
        zone = ZoneInfo(json.loads(member.settings)["zone"])
        for span in json.loads(member.attendance).get("away", ()):
            last = (datetime.fromisoformat(span["end"]) - timedelta.resolution).astimezone(zone).date()
            if _run(declared, member=member.id, order=f"%to {last} in all games (done)%").first():
                yield span


def _link(members: Sequence[sa.Row[Any]], person: int) -> None:
    entrants: dict[str, str] = {}
    for member in members:
        event = json.loads(member.options).get("event", "")
        entrant = member.entrant and entrants.setdefault(event, member.entrant)
        settings = json.dumps(json.loads(member.settings) | {"name": ""})
        change = (
            "UPDATE member SET person_id = :person, entrant = :entrant, settings = :settings WHERE id = :id"
        )
        _run(change, person=person, entrant=entrant, settings=settings, id=member.id)
        if entrant != member.entrant:  # its archive has to be written again
            again = "UPDATE game SET archive_at = ended_at WHERE id = :id AND status = 'ended'"
            _run(again, id=member.game_id)


def _add_drafts() -> None:
    op.create_table(
        "draft",
        sa.Column(
            "member_id", sa.Integer(), sa.ForeignKey("member.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("handovers", sa.Integer(), primary_key=True),
        sa.Column("name", sa.String(), primary_key=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("unsent", sa.Text(), nullable=False),
    )
    for member in _run("SELECT id, delivery FROM member").all():
        delivery = json.loads(member.delivery)
        delivery["conversations"] = [*delivery["press_sent"], *delivery["press"]]
        _run("UPDATE member SET delivery = :text WHERE id = :id", text=json.dumps(delivery), id=member.id)


def _add_earlier_snapshots() -> None:
    op.create_table(
        "earlier_snapshot",
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("game.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("entry", sa.Integer(), primary_key=True),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("log", "format")),
        sa.Column("text", sa.String(), nullable=False),
    )
