"""Orders are stored as values. Revision 0002 stored their text, and the `repr` of terms."""

import gzip
import json
import sqlite3
from contextlib import closing
from dataclasses import is_dataclass
from datetime import timedelta
from pathlib import Path

import pytest
from sqlmodel import select

from adjudicator.orders import ahead, anytime, codec, gm, lobby, loose, play
from adjudicator.orders.reading.parser import parse
from adjudicator.rules.position import Terms
from adjudicator.store.database import Database
from adjudicator.store.game_values import AwaitedConsent
from adjudicator.store.games import Key, Member, Received, game_named
from adjudicator.store.member_values import Confirmation, Decision
from tests.formats.keep import SAMPLES

RELEASED = Path(__file__).parents[1] / "released" / "orders.txt"
RED = 5
"""Red's member in the sample's running game."""


def test_every_released_order_comes_back_from_json():
    role, orders = "player", []
    for row in ["the Titan stack to the Swamp", *RELEASED.read_text().splitlines()]:
        role = row.strip("[]") if row.startswith("[") else role
        orders += [x.order for x in parse(row.split("  <=")[0].split(" | "), role=role).orders]
    assert len(orders) > 200 and isinstance(orders[0], loose.Loose)
    assert codec.decode(json.loads(json.dumps(codec.encode(tuple(orders))))) == tuple(orders)


def test_no_two_stored_classes_share_a_name():
    classes = {x for module in codec.MODULES for x in vars(module).values() if is_dataclass(x)}
    assert len({x.__name__ for x in classes}) == len(classes)


@pytest.fixture
def upgraded(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((SAMPLES / "database-0002.db.gz").read_bytes()))
    terms = "Terms(by='Blue', winner='Bu01', losses=('Ogre', 'Ogre'))"
    plan = "plan\nsplit Rd01: Ogre Ogre\nroll\nif roll 1, 4: move Rd01 to 42 muster best\nend"
    with closing(sqlite3.connect(path)) as old, old:
        old.execute(
            "UPDATE member SET ahead = json_set(ahead, '$.plan.text', ?), "
            "delivery = json_set(delivery, '$.asked', ?) WHERE id = ?",
            (plan, f"0/2/Red {terms}", RED),
        )
        old.execute("UPDATE game SET awaits_consent = '3 Red extend 2 days because of flu' WHERE id = 2")
        old.execute("UPDATE received SET waivable = 1, attempt = ? WHERE refusal", ("roll\nmove Rd01 to 9",))
        for token, member, shown, confirms in (
            ("player", RED, terms, "resign\nnew key"),
            ("mutual", RED, "Terms(by='Blue', winner=None, losses=())", "# in all games"),
            ("stray", RED, "", "# offered to ann@example.org"),
            ("gm", 4, "", "end game winner Red because it is late"),
            ("lobby", None, "", "set name Ann\njoin amber"),
        ):
            old.execute(
                "INSERT INTO key (token, member_id, generation, address, issued_at, moment, terms, confirms) "
                "VALUES (?, ?, 0, 'red@example.org', '2027-01-04 12:00:00', '', ?, ?)",
                (token, member, shown, confirms),
            )
    with Database(path) as database, database.reading() as session:
        yield session


def test_the_text_of_revision_0002_becomes_values(upgraded):
    terms, red = Terms("Blue", "Bu01", ("Ogre", "Ogre")), upgraded.get(Member, RED)
    move = play.Move("Rd01", 42, muster=play.Muster("Rd01", "best"))
    steps = play.Split("Rd01", ("Ogre", "Ogre")), play.Roll(), ahead.IfRoll((1, 4), move)
    assert red.ahead.plan.plan == ahead.Plan(steps)
    assert red.delivery.asked == Decision("0/2/Red", terms)

    keys = {x.token: (x.terms, x.confirms) for x in upgraded.exec(select(Key))}
    assert keys["player"] == (terms, Confirmation((anytime.Resign(), anytime.NewKey())))
    assert keys["mutual"] == (Terms("Blue", None), Confirmation(all_games=True))
    assert keys["stray"] == (None, Confirmation(offered_to="ann@example.org"))
    assert keys["gm"][1].orders == (gm.EndGame(seats=("Red",), reason="it is late"),)
    assert keys["lobby"][1].orders == (anytime.SetName("Ann"), lobby.Join("amber"))

    extension = gm.Extend(timedelta(days=2), reason="of flu")
    assert game_named(upgraded, "battle").awaits_consent == AwaitedConsent(3, "Red", extension)
    refused = upgraded.exec(select(Received).where(Received.member_id == RED, Received.refusal == 1)).one()
    assert (refused.refused_order, refused.attempt) == ("move Rd01 to 9", (play.Roll(), play.Move("Rd01", 9)))
