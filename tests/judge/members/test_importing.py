"""`people import`, and naming a member in place of an address."""

import csv

import pytest

from tests.support.club import Club
from tests.support.commands import run

PLAIN = "Name,Email\nAnn Smith,ann@example.org\nJosé Müller,jose@example.org\n"
BOTH = {"ann@example.org": "Ann Smith", "jose@example.org": "José Müller"}


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def take(club, content, status=0):
    path = club.config_path.with_name("members.csv")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return run(club.config_path, "people", "import", path, status=status)


def listed(club, column="Name"):
    rows = csv.DictReader(run(club.config_path, "people", "list", "--csv").splitlines())
    return {row["Email"]: row[column] for row in rows}


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace(",", ";").encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace("\n", "\r"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "Members, 2027 (ask sec@example.org)\n,\n" + PLAIN + ",,\n\n" + PLAIN,
        "1,ANN@example.org ,Ann\u00a0Smith\n2,mailto:jose@example.org,José Müller",
        "Ann Smith <ann@example.org>\nJosé Müller <jose@example.org>",
        "Surname;Forename;Address;E-Mail\nSmith;Ann;1, Hill;ann@example.org\nMüller;José;;jose@example.org",
        "First name,Name,Email\nAnn,Ann Smith,ann@example.org\nJosé,Müller,jose@example.org",
        'Member,Name,Notes,Email\nyes,Ann Smith,"a;\nb",ann@example.org\nyes,José Müller,,jose@example.org',
    ],
)
def test_a_list_is_read_however_it_was_saved(club, content):
    assert take(club, content).endswith("2 added.\n")
    assert listed(club) == BOTH


def test_every_fault_is_named_and_nobody_is_imported(club):
    rows = ["Cat,", "Red,red at example.org", "Dan,ANN@example.org", "Eve,judge@example.org", "Fay,fay@gmail"]
    said = take(club, PLAIN + "\n".join(rows), status=1)
    assert [line.strip() for line in said.splitlines()[1:]] == [
        "Row 4: 'Cat' has no address.",
        "Row 5: 'red at example.org' is not one mail address.",
        "Row 5: 'Red': That name could pass for a colour, the GM or the judge. Choose another.",
        "Row 6: Dan has the mailbox of Ann Smith, in row 2.",
        "Row 7: That is the judge's own address.",
        "Row 8: 'fay@gmail' is not one mail address.",
    ]
    assert listed(club) == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "lists nobody"),
        (b"PK\x03\x04", "is a workbook"),
        ("Name,Phone\nAnn,123", 'the heading "Email"'),
        ("Ann,Oslo,ann@example.org", "which column has the names"),
        ("Name,Email,E-mail\nAnn,ann@example.org,a@example.org", "'Email' and 'E-mail'"),
        ('Name,Email,Note\nAnn,ann@example.org,"new\nBob,bob@example.org,', "quotation marks from row 2"),
        ("Ann,ann@example.org\nName,Email\nBob,bob@example.org", "have to be above"),
        ("a\n" * 10_001, "more than 10,000 rows"),
    ],
    ids=lambda x: str(x)[:20],
)
def test_a_file_that_is_unclear_is_refused_with_the_cause(club, content, cause):
    assert cause in take(club, content, status=1)


def test_the_list_of_people_can_be_imported_again(club):
    take(club, PLAIN + "=Bob,bob@example.org\nAnn Smith,other@example.org")
    before = run(club.config_path, "people", "list", "--csv")
    assert '"\'=Bob"' in before
    assert take(club, before) == take(club, PLAIN).replace("2", "4") == "4 known already.\n"


def test_a_second_import_corrects_a_name_but_undoes_nobodys_choice(club):
    take(club, PLAIN + "Bbo,bob@example.org\nCat,cat@example.org")
    game = club.start(players=["ann", "cat"])
    game.write("Red", "set name off")
    game.operator("as Blue set address moved@example.org because she has moved")
    run(club.config_path, "people", "forget", "jose@example.org")
    said = take(club, PLAIN + "Bob,bob@example.org\nCat,cat@example.org")
    assert "Left out row 3" in said and "José" not in said
    assert listed(club) == {"ann@example.org": "", "bob@example.org": "Bob", "moved@example.org": "Cat"}


def test_a_member_is_seated_by_name_and_a_namesake_by_id(club):
    take(club, PLAIN + "Ann Smith,other@example.org")
    ids = listed(club, "Id")

    def new(player, status=0):
        players = ("--player", "jose muller", "--player", player)
        return run(club.config_path, "game", "new", "amber", *players, "--event", "Cup", status=status)

    assert f"Ann Smith ({ids['ann@example.org']}) or Ann Smith 2" in new("Ann Smith", status=1)
    assert "Did you mean José Müller?" in new("Jose", status=1)
    new(ids["ann@example.org"])
    game = club.game("amber")
    assert [game.member(x).address for x in ("Red", "Blue")] == ["jose@example.org", "ann@example.org"]
    assert "no member has that name" in str(game.operator("replace Blue with Zed because of a test").refused)
    assert not game.operator("replace Blue with Ann Smith 2 because of a test").refused
    game.operator("end game winner Blue because of a test")
    standings = run(club.config_path, "standings", "Cup", "--csv")
    winner = next(csv.DictReader(standings.splitlines()))
    assert (winner["Player"], winner["Id"]) == (
        "Ann Smith 2",
        ids["other@example.org"],
    ) and "@" not in standings


def test_a_name_does_not_pass_to_the_namesake_of_somebody_who_has_gone(club):
    take(club, PLAIN + "Ann Smith,other@example.org")
    run(club.config_path, "people", "forget", "ann@example.org")
    said = run(club.config_path, "game", "new", "amber", "--player=Ann Smith", "--player=captain", status=1)
    assert "Did you mean Ann Smith 2?" in said
