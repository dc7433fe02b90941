"""Records that are damaged or were edited, even by somebody who then mended the hashes."""

import json
import random

import pytest

from adjudicator.archive.record import ArchiveError, read
from adjudicator.archive.verifying import verify
from adjudicator.log import canonical, digest
from adjudicator.rules import commitment
from tests.archive.games import record_in, refusal
from tests.support.commands import invoke


def mend(record):
    previous = ""
    for entry in record["log"]:
        entry["previous"] = previous
        previous = digest(canonical(entry))
    record["last_hash"] = previous


def first(record, kind, **fields):
    """The first entry with such an event, and the event."""
    wanted = {"type": kind, **fields}.items()
    return next((x, event) for x in record["log"] for event in x["events"] if wanted <= event.items())


def change_a_move_roll(record):
    entry, event = first(record, "Rolled", fixed=False)
    event["value"] = event["value"] % 6 + 1
    return entry, "the seed gives"


def change_a_strike_die(record):
    entry, event = first(record, "Struck", fixed=0)
    event["rolls"][-1] = event["rolls"][-1] % 6 + 1
    return entry, "the seed gives"


def call_a_die_fixed(record):
    entry, event = first(record, "Rolled", fixed=False)
    event |= {"value": event["value"] % 6 + 1, "fixed": True}
    return entry, "the GM had fixed nothing"


def change_a_fixed_die(record):
    entry, event = first(record, "Rolled", fixed=True)
    event["value"] = 4
    return entry, "the GM's ruling and the seed give 3"


def slip_in_fixed_dice(record):
    entry, _ = first(record, "Rolled", fixed=False)
    entry["events"].insert(0, {"type": "DiceFixed", "rolls": [6]})
    return entry, "no ruling fixed"


def swap_the_towers(record):
    entry, event = first(record, "GameBegan")
    one, other = event["seats"]
    one["name"], other["name"] = other["name"], one["name"]
    return entry, "the Towers are"


def change_an_order(record):
    entry, event = first(record, "Moved", teleport=None)
    entry["action"]["land"] = event["land"] = 139
    return entry, "the rules refuse Move("


def change_a_score(record):
    entry, event = first(record, "Mustered")
    entry["events"].append({"type": "Scored", "seat": event["seat"], "points": 9, "score": 9})
    return entry, "it records Scored("


def drop_an_event(record):
    entry, event = first(record, "Divided")
    entry["events"].remove(event)
    return entry, "where the rules give Divided("


def drop_an_action(record):
    entry, _ = first(record, "Moved")
    entry["action"] = None
    return entry, "no action to account for it"


def drop_a_ruling(record):
    entry, _ = first(record, "ScoreSet")
    entry["ruling"] = None
    return entry, "corrects the game with no ruling"


def disguise_a_rewind(record):
    entry, _ = first(record, "Rewound", fresh_dice=False)
    entry["events"] = []
    return entry, "undoes play that was final"


def rewind_elsewhere(record):
    entry, _ = first(record, "Rewound")
    entry["resumes"] = 0
    return entry, "announces a rewind to log 6"


def reroll_in_secret(record):
    entry, _ = first(record, "Rolled")
    entry["seeding"] = record["log"][0]["seeding"] | {"epoch": 1}
    return entry, "dice are seeded only at the start"


def choose_an_epoch(record):
    entry, _ = first(record, "Rewound", fresh_dice=True)
    entry["seeding"]["epoch"] = 77
    return entry, "epoch is 77, where 1 is due"


def add_a_field(record):
    entry, event = first(record, "Rolled")
    event["note"] = "unseen"
    return entry, "events.0.note"


DICE = [change_a_move_roll, change_a_strike_die, call_a_die_fixed, change_a_fixed_die]
DICE += [slip_in_fixed_dice, swap_the_towers]
OTHERS = [change_an_order, change_a_score, drop_an_event, drop_an_action, drop_a_ruling, disguise_a_rewind]
OTHERS += [rewind_elsewhere, reroll_in_secret, choose_an_epoch, add_a_field]


@pytest.fixture
def record(troubled):
    return record_in(troubled.folder)


@pytest.fixture
def refused(office, tmp_path):
    """The line with which both `verify` and `import` refuse a record."""

    def refused(record):
        content = record if isinstance(record, bytes) else json.dumps(record).encode()
        (tmp_path / "game.json").write_bytes(content)
        line = refusal(invoke("archive", "verify", tmp_path))
        assert refusal(office.run("archive", "import", tmp_path)) == line
        assert not office.database.exists()
        return line

    return refused


@pytest.fixture
def later_rules(monkeypatch):
    monkeypatch.setattr("adjudicator.archive.verifying.REVISION", 1000)


@pytest.mark.parametrize("edit", DICE + OTHERS)
def test_an_edit_is_named_with_or_without_mended_hashes(edit, record, refused):
    entry, cause = edit(record)
    assert f"Mismatch at entry {entry['number']} " in refused(record)
    mend(record)
    line = refused(record)
    assert f"Mismatch at entry {entry['number']} " in line and cause in line


@pytest.mark.parametrize("edit", DICE)
def test_an_older_revision_excuses_no_die(edit, record, refused, later_rules):
    entry, cause = edit(record)
    mend(record)
    line = refused(record)
    assert f"Mismatch at entry {entry['number']} " in line and cause in line


def test_a_difference_from_an_older_revision_is_a_warning(record, later_rules, office, tmp_path):
    entry, event = first(record, "Mustered")
    event["shown"] = ["Dragon"]
    mend(record)
    (tmp_path / "game.json").write_text(json.dumps(record))
    for done in (invoke("archive", "verify", tmp_path), office.run("archive", "import", tmp_path)):
        assert done.exit_code == 0 and done.output.count("was decided by rules revision") == 1
        assert f"Entry {entry['number']} was decided" in done.output and "Dragon" in done.output


@pytest.mark.parametrize(("revision", "cause"), [(0, "revision from 1 up"), (1000, "newer rules")])
def test_a_revision_that_this_judge_does_not_know(revision, cause, record, refused):
    record["log"][5]["revision"] = revision
    mend(record)
    assert cause in refused(record)


def test_a_changed_seed(record, refused):
    seed = record["seeds"][0]
    seed["seed"] = "ab" * 32
    assert "seed 1 is not its commitment" in refused(record)
    seed["commitment"] = commitment(bytes.fromhex(seed["seed"]))
    assert "entry 0 (after log 0): it commits to" in refused(record)
    record["log"][0]["seeding"]["commitment"] = seed["commitment"]
    mend(record)
    assert "the seed gives" in refused(record)


def test_a_seed_too_few_or_too_many(record, refused):
    assert "which is not seed 2's" in refused(record | {"seeds": record["seeds"][:1]})
    assert "never commits to seed 3" in refused(record | {"seeds": record["seeds"] * 2})


def test_a_dropped_entry(record, refused):
    del record["log"][20]
    assert "entry 20 does not come after it" in refused(record)
    mend(record)
    assert "entry 20 (after log" in refused(record)


def test_a_dropped_tail(record, refused):
    del record["log"][50:]
    assert "later entries were dropped" in refused(record)
    mend(record)
    assert "stops at entry 49, before the game's end" in refused(record)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("variant", "twins"),
        ("turns", 99),
        ("started", "2001-01-01T00:00:00Z"),
        ("ended", "2001-01-01T00:00:00Z"),
        ("result", {"winners": ["Gold"], "reason": "victory", "totals": {}}),
        ("seats", [{"colour": "Red", "held_by": "person"}]),
        ("options", {"turn_limit": 5}),
    ],
)
def test_a_summary_that_disagrees_with_the_log(name, value, record, refused):
    assert f"the record gives `{name}" in refused(record | {name: value})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 99, "novelty": 1}, "newer format, version 99"),
        ({"version": "1"}, "its version is '1'"),
        ({"format": "chess"}, "not the record of a Titan game"),
        ({"log": []}, "damaged: log"),
        ({"seeds": [{"seed": "zz", "commitment": ""}]}, "damaged: seeds.0.seed"),
        ({"options": {"house_rule": True}}, "options.house_rule"),
        ({"two\nlines\x1b[2J": 1}, r"two\nlines\x1b[2J"),
    ],
)
def test_a_record_of_the_wrong_form(change, cause, record, refused):
    assert cause in refused(record | change)


def test_a_file_that_is_not_whole(troubled, refused, tmp_path):
    whole = (troubled.folder / "game.json").read_bytes()
    for content in (whole[: len(whole) // 2], b"", b"\x89PNG\xff"):
        assert "damaged or cut short" in refused(content)
    assert "nested too deep" in refused(b"[" * 100_000)
    assert "value is given twice" in refused(whole.replace(b'"value":', b'"value":6,"value":', 1))
    assert "cannot be read" in refusal(invoke("archive", "verify", tmp_path / "nowhere"))
    assert "unpacked folder" in refusal(invoke("archive", "verify", tmp_path / "amber.zip"))


def test_a_file_that_an_editor_only_laid_out_afresh_still_verifies(record, tmp_path):
    text = json.dumps(record, indent=2, sort_keys=True, ensure_ascii=False)
    (tmp_path / "game.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert invoke("archive", "verify", tmp_path / "game.json").exit_code == 0


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize("rounds", [40, pytest.param(600, marks=pytest.mark.long)])
def test_any_false_value_in_an_event_is_refused_in_one_line(rounds, troubled, tmp_path):
    chance = random.Random(rounds)
    for _ in range(rounds):
        record = record_in(troubled.folder)
        played = [entry["events"] for entry in record["log"] if entry["action"]]
        holder, key = chance.choice(list(places(chance.choice(played))))
        holder[key] = chance.choice([-7, 10**30, 1.5, "Nobody\n", "\ud800", {"type": "Event"}, [[]]])
        mend(record)
        (tmp_path / "game.json").write_text(json.dumps(record))
        with pytest.raises(ArchiveError, match=r"^Mismatch at entry \d+ [^\n]*$"):
            verify(read(tmp_path))
