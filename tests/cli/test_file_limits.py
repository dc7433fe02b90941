"""Files and arguments past a limit get a one-line refusal, under a cap on memory and processor time."""

import gzip
import json
from importlib import import_module
from pathlib import Path

import pytest

from adjudicator.archive import limits
from adjudicator.log import canonical, digest
from tests.archive.games import Office, refusal
from tests.support.capped import capped
from tests.support.commands import invoke

for module in ("archive", "game", "gm"):  # before the fork, so that the caps are on the work alone
    import_module(f"adjudicator.cli.{module}")

SAMPLE = Path(__file__).parents[1] / "formats" / "samples" / "archive-2-finished.json.gz"
NEW_GAME = ("game", "new", "amber", "--player", "ann@example.org", "--player", "captain")


@pytest.fixture
def office(tmp_path):
    return Office(tmp_path / "office")


@pytest.fixture
def record():
    return json.loads(gzip.decompress(SAMPLE.read_bytes()))


def refused(office, *words, **caps):
    line = capped(lambda: refusal(office.run(*words)), **caps)
    assert len(line) < 1100
    return line


def test_the_caps_can_fail():
    with pytest.raises(AssertionError, match="MemoryError"):
        capped(lambda: len(bytes(300 * 2**20)))


TOML_BOMBS = {
    "dotted key": ("a." * 20_000 + "b=1", "more than 8 parts (at line 1)"),
    "quoted parts": ("\n" + '"a\\"" . \'b\'.\t' * 5_000 + "c=1", "more than 8 parts (at line 2)"),
    "table": ("[[" + "a." * 20_000 + "b]]", "more than 8 parts"),
    "inline table": ("a = {b = 1, " + "c." * 20_000 + "d=1}", "more than 8 parts"),
    "hex": ("turn=0x" + "f" * 40_000, "a number is too large"),
    "decimal": ("turn=" + "9" * 40_000, "a number is too large"),
    "inner number": ("[[seat]]\nscore=[0b" + "1" * 40_000 + "]", "a number is too large"),
    "nesting": ("a=" + "[" * 40_000, "nested too deep"),
    "long key twice": (f"[{'a' * 40_000}]\n" * 2, "(at line 2"),
    "quotes": (',"' + '\\"' * 40_000, "not valid TOML"),
    "length": ("#" * 300_000, ",000 characters"),
}


@pytest.mark.parametrize("bomb", TOML_BOMBS)
def test_toml_bombs_in_a_position_or_the_config(office, bomb):
    text, cause = TOML_BOMBS[bomb]
    (position := office.folder / "position.toml").write_text(text)
    assert cause in refused(office, *NEW_GAME, "--position", position)
    office.config.write_text(text)
    assert cause in refused(office, "game", "list")


def test_a_config_may_list_many_dotted_addresses_on_one_line(office):
    members = json.dumps([f"a.b.c.d.e.f.g.h.i{n}@mail.example.org" for n in range(500)])
    office.config.write_text(
        office.config.read_text().replace("[maildir]", f"members = {members}\n[maildir]")
    )
    assert office.run("game", "list").exit_code == 0


def test_a_file_of_nothing_but_faults_gets_a_short_answer(office):
    keys = "".join(f"k{n}=1\n" for n in range(5000))
    (position := office.folder / "position.toml").write_text(f'turn = "{"9" * 40_000}"\n{keys}')
    said = capped(lambda: office.run(*NEW_GAME, "--position", position).output)
    assert "5003 faults, of which these are the first 50" in said
    assert len(said) < 5000
    office.config.write_text(f"{'k' * 50_000}=1\n{keys}")
    assert "unknown key k0" in refused(office, "game", "list")


def with_(record, **fields):
    return json.dumps(record | fields)


ARCHIVE_BOMBS = {
    "empty lists": (lambda x: "[" + "[]," * 5_000_000 + "[]]", "at most 3,000,000 values"),
    "repeated key": (
        lambda x: "{" + "".join(f'"k{n}":0,' for n in range(100_000)) + '"k7":0}',
        "the field k7 is given twice",
    ),
    "long key twice": (lambda x: "{" + ",".join([f'"{"k" * 10**6}":0'] * 2) + "}", "the field kkk"),
    "game's name": (lambda x: with_(x, name="n" * 5 * 10**6), "name has more than 200 characters"),
    "player's name": (
        lambda x: with_(x, seats=[x["seats"][0] | {"name": "n" * 5 * 10**6}]),
        "seats.0.name has more than 200 characters",
    ),
    "event": (lambda x: with_(x, options={"event": "e" * 201}), "options.event has more than 200"),
    "note": (lambda x: with_(x, options={"note": "n" * 10**6}), "options.note has more than 200,000"),
    "reason": (lambda x: with_(x, log=[{"ruling": {"reason": "r" * 10**6}}]), "log.0.ruling.reason has more"),
    "seats": (lambda x: with_(x, seats=[0] * 10**6), "seats has more than 20,000 values"),
    "one entry": (lambda x: with_(x, log=[{"events": [["x"] * 1000] * 1000}]), "more than 20,000 values"),
    "entries": (lambda x: with_(x, log=[0] * 10**6), "log has more than 100,000 entries"),
    "bad entries": (lambda x: with_(x, log=[0] * 10**5), "log.0: Input should be"),
    "nesting": (lambda x: with_(x, log=[json.loads("[" * 500 + "]" * 500)]), "nested more than 20 deep"),
    "number": (lambda x: '{"turns": ' + "9" * 10**6 + "}", "damaged"),
}


@pytest.mark.parametrize("bomb", ARCHIVE_BOMBS)
def test_archive_bombs(office, record, bomb):
    make, cause = ARCHIVE_BOMBS[bomb]
    (path := office.folder / "game.json").write_text(make(record))
    assert cause in refused(office, "archive", "import", path)


def test_a_huge_archive_is_not_read_to_its_end(office):
    with (path := office.folder / "game.json").open("wb") as file:
        file.truncate(30 * limits.MOST_BYTES)
    assert "at most 32 MB" in refused(office, "archive", "verify", path)


def test_undoing_again_and_again_takes_linear_time(tmp_path, record):
    first, second = record["log"][:2]
    undo = {key: second[key] for key in ("at", "log", "revision")} | {"source": "order", "resumes": 0}
    record["log"] = [first]
    for number in range(1, 8000):
        record["log"].append(undo | {"number": number, "previous": digest(canonical(record["log"][-1]))})
    (path := tmp_path / "game.json").write_text(with_(record, last_hash=digest(canonical(record["log"][-1]))))
    assert "the log stops at entry 7999" in capped(lambda: refusal(invoke("archive", "verify", path)))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("gm", "amber", "extend 1 day", "--reason", "r" * 100_000), "at most 20,000 characters"),
        (("game", "show", "n" * 100_000), "at most 20,000 characters"),
        ((*NEW_GAME, "--note", "n" * 4001), "4000 characters"),
        ((*NEW_GAME, "--note", "\ufdfa" * 300), "4000 characters"),  # each is normalised to 18
        ((*NEW_GAME, "--event", "e" * 61), "60 characters"),
    ],
)
def test_long_arguments(office, words, cause):
    assert cause in refused(office, *words)
