"""`adjudicator archive review`, and the review in an exported page."""

import gzip
import json

import pytest

from adjudicator.archive import folders
from adjudicator.archive.exporting import files_of
from adjudicator.archive.pages import review_in
from adjudicator.archive.record import entries_of, read
from adjudicator.cli import archive
from adjudicator.review.reviewing import review_of
from tests.archive.games import Office, refusal
from tests.formats.keep import SAMPLES
from tests.review.games import ambush
from tests.support.commands import invoke


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("review") / "office")
    office.keep("ambush", ambush())
    return office


@pytest.fixture(scope="module")
def folder(office):
    return office.export("ambush")


def sample(name, folder):
    folders.write(folder, {"game.json": gzip.decompress((SAMPLES / f"{name}.json.gz").read_bytes())})
    return folder


def test_the_review_is_printed_with_no_config_and_says_whose_opinion_it_is(folder):
    output = invoke("archive", "review", folder).output
    assert output.startswith("This is the opinion of the captain")
    assert all(words in output for words in ("Turning points:", "Luck", "Rd01 against Bu02", "would have"))


def test_the_json_is_the_review_on_the_page(folder):
    printed = json.loads(invoke("archive", "review", folder, "--json").output)
    assert printed["choices"][0]["played"]["text"] == review_in(folder).choices[0].played.text
    assert review_in(folder) == review_of(entries_of(read(folder)))


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_old_archive_is_reviewed(version, tmp_path):
    done = invoke("archive", "review", sample(f"archive-{version}-finished", tmp_path), "--json")
    assert json.loads(done.output)["moments"][-1]["turn"] == read(tmp_path).turns


def test_a_running_game_is_refused_and_its_page_takes_no_review(folder, tmp_path):
    assert "still running" in refusal(invoke("archive", "review", sample("archive-3-battle", tmp_path)))
    assert files_of(read(tmp_path), review_in(folder)) == files_of(read(tmp_path))


def test_an_edited_record_is_refused(folder, tmp_path):
    (tmp_path / "game.json").write_text((folder / "game.json").read_text().replace('"land":41', '"land":42'))
    assert "Mismatch" in refusal(invoke("archive", "review", tmp_path))


def test_a_game_that_the_captain_cannot_review_is_exported_all_the_same(
    office, folder, tmp_path, monkeypatch
):
    monkeypatch.setattr(archive, "review_of", lambda entries: [][0])
    assert "Warning: The captain cannot review" in office.run("archive", "export", "ambush", tmp_path).output
    assert read(tmp_path).name == "ambush" and not review_in(tmp_path)
    assert "cannot review ambush" in refusal(invoke("archive", "review", folder))
