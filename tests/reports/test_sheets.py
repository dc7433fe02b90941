import random
from collections import Counter
from itertools import product

import pytest

from adjudicator.judge import door
from adjudicator.judge.members.delivery import terms_in
from adjudicator.judge.members.submissions import Submission
from adjudicator.orders import play
from adjudicator.orders.reading.parser import parse
from adjudicator.reports.decision.sheets import sheet
from adjudicator.reports.layout import PLAN
from adjudicator.rules import options
from adjudicator.rules.characters import without
from adjudicator.rules.lookahead import moved
from adjudicator.rules.options import coming_battle
from adjudicator.rules.ruleset import STANDARD
from tests.captain.positions import engagement
from tests.play.rig import Rig, guide_at
from tests.reports.scenes import REPORTER, long_game, report_on, sheet_in
from tests.support.club import Club


def orders_on(view, hints=True):
    parsed = parse(sheet(view, hints))
    assert not parsed.doubts and not parsed.passed_over, parsed
    return [line.order for line in parsed.orders]


def unsettle(game, view, chance):
    """Orders that lead to the rarer questions: half a decision, terms, an open carry, several attacks."""
    seat, kind = view.seat, view.question.kind
    if kind in ("fight", "maneuver") and not view.engaged.terms and chance.random() < 0.15:
        return "propose both die"
    if kind in ("split", "move"):
        return "\n".join(x for x in game.scripted(seat).orders() if not x.startswith(("engage", "muster")))
    first = next(x for x in orders_on(view) if not isinstance(x, play.Heading))
    return str(play.Strike(first.striker, first.targets) if isinstance(first, play.Strike) else first)


def uncommented(lines):
    return [line.removeprefix("# ") for line in lines]


def check_sheet(game, seat):
    """Tries the sheet or plan of a seat's latest mail, as it stands and uncommented, and keeps nothing."""
    text, club = game.latest(seat).text, game.club
    lines = sheet_in(text) or sheet_in(text, PLAN)
    for tried in {tuple(lines), tuple(uncommented(lines))} - {()}:
        with club.database.transaction() as session:
            opened = club.open(session, game.name)
            view = opened.state.view(seat)
            sent = Submission(opened.player(seat), tried, club.now, club.now, view.moment, terms_in(view))
            receipt = door.take(opened, sent)
            session.rollback()
        assert not (receipt.refused or receipt.problem or receipt.passed_over), (receipt.refused, tried, text)
    return lines


def play_from_sheets(folder, seed, players, variant, mails, hints=True):
    """Has the judge carry out the sheets of its own mail. Counts the questions that they answered."""
    game = Club(folder, "answers_per_hour = 100000").start(
        players=players, seed=seed, variant=variant, hints=hints
    )
    chance, answered = random.Random(seed), Counter()
    for seat in game.state.seats:
        game.write(seat, "auto carry off")
    for _ in range(mails):
        log = game.log
        if not (question := log.game.question):
            break
        view, lines = log.view(question.seat), check_sheet(game, question.seat)
        if chance.random() < (0.8 if question.kind in ("split", "move") else 0.35):
            answer = game.write(question.seat, unsettle(game, view, chance))
        else:
            answer = game.write(question.seat, "\n".join(chance.choice([lines, uncommented(lines)])))
            assert "Not carried out" not in answer.subject, answer.text
            assert (view.engagement and view.engagement.terms) or game.log.view(
                view.seat
            ).moment != view.moment
            answered[question.kind] += 1
        if PLAN in answer.text and game.latest(question.seat) is answer:
            answered["plan"] += bool(check_sheet(game, question.seat))
    return answered


@pytest.mark.slow
def test_the_judge_takes_each_sheet_as_it_stands_and_uncommented(tmp_path):
    answered = play_from_sheets(tmp_path, 1, 3, "standard", 70)
    assert answered.keys() >= {"split", "move", "muster", "maneuver", "strike_back", "plan"}


@pytest.mark.long
def test_the_judge_takes_the_sheet_for_every_question(tmp_path):
    games = [
        (1, 6, "standard", 500),
        (2, 3, "standard", 500),
        (3, 4, "twins", 500),
        (4, 2, "standard", 200, False),
    ]
    answered = sum((play_from_sheets(tmp_path / str(game[0]), *game) for game in games), Counter())
    assert answered.keys() >= {"engage", "fight", "terms", "strike", "carry", "spoils"}, answered


def test_every_sheet_reads_cleanly_and_is_narrow():
    for report in long_game().reports[::3]:
        assert orders_on(report.view) and orders_on(report.view, hints=False)
        assert max(map(len, sheet(report.view))) <= 70, "a mail program would wrap it"


def test_a_seat_that_is_not_asked_has_no_sheet():
    assert sheet(guide_at("second_move").now.view("Blue")) == []


def test_moves_neither_collide_nor_attack_by_choice():
    for view in (x.view for x in long_game().reports if x.view.question.kind == "move"):
        after = view.copy()
        for move in (x for x in orders_on(view) if isinstance(x, play.Move)):
            if options.routes(after, after.legions[move.legion]).moves[move.land]:
                ways = [options.routes(after, legion).moves for legion in options.must_move(after)[1]]
                assert ways and all(sides for moves in ways for sides in moves.values())
            after.change_legion(move.legion, land=move.land, moved=True)
        assert not options.must_move(after)[1]


def test_under_a_strike_back_the_later_parts_are_comments():
    sheets = [sheet(x.view) for x in long_game().reports if x.view.question.kind == "strike_back"]
    later = [lines[lines.index("maneuver:") :] for lines in sheets if "maneuver:" in lines]
    assert later and all(lines[0] == "strike back:" for lines in sheets)
    assert {line for lines in later for line in lines if line[0] != "#"} == {"maneuver:", "strikes:"}


def strikes_on_sheet(game, *standing):
    """Sends Red's sheet as it stands."""
    text = REPORTER.report(report_on(game, "Red", ahead=standing)).text
    assert ("the captain strikes for you" in text) == bool(standing)
    game.play("Red", *standing, *sheet_in(text))
    return [line for line in sheet_in(text) if line.startswith("strike ")]


@pytest.mark.parametrize("standing", [(), ("auto strike",)])
@pytest.mark.parametrize("pieces", ["Lion:C3 Ogre:A1", "Lion:C3 Ranger:A1"])
def test_the_strikes_after_a_maneuver_are_on_the_sheet_or_the_captains(pieces, standing):
    game = Rig().battle(pieces, "Troll:C4 Troll:F4")
    assert game.asked == ("Red", "maneuver")
    assert bool(strikes_on_sheet(game, *standing)) != bool(standing)
    assert game.asked[0] == "Blue" and "C3>C4" in game.strikes()


@pytest.mark.parametrize("standing", [(), ("auto strike",)])
def test_the_strikes_after_a_carry_are_on_the_sheet_or_the_captains(standing):
    rig = Rig()
    game = rig.battle("Colossus:D4 Lion:F3", "Centaur:C3 Centaur:C4 Centaur:E3 Troll:F4")
    rig.face = 6
    game.play("Red", "strike D4 at C3")
    assert game.asked == ("Red", "carry")
    assert bool(strikes_on_sheet(game, *standing)) != bool(standing)
    assert game.asked[0] == "Blue" and "F3>F4" in game.strikes()


@pytest.mark.parametrize("terrain", STANDARD.battlelands)
def test_a_full_legion_gets_onto_every_battleland(terrain):
    land = next(number for number, land in STANDARD.lands.items() if land.terrain == terrain)
    legions = [
        without(STANDARD.starting_legion, ["Angel"]),
        ("Titan", "Troll", "Troll", "Troll", "Lion", "Ranger", "Ranger"),
        ("Titan", "Cyclops", "Cyclops", "Behemoth", "Gorgon", "Centaur", "Warbear"),
    ]
    for entry, held in product(STANDARD.entry_sides(land), legions):
        view = engagement("fight", " ".join(held), "Ogre", land=land)
        view.change_engagement(entry=entry)
        battle = coming_battle(view)
        for order in (x for x in orders_on(view) if isinstance(x, play.Enter)):
            piece = next(x for x in battle.outside("defender") if x.name == order.character)
            assert order.hexes[0] in options.reach(battle, piece)
            battle = moved(battle, piece, order.hexes[0])
        assert not battle.outside("defender"), (entry, held)
