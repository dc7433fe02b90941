"""The worked game in the players' guide is played as it stands."""

import re
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs" / "players.md"


def test_the_guides_mails_are_accepted_and_its_quotations_are_real(stage):
    stage.face = None  # the guide tells its readers that `--seed 1` gives these dice
    game, sent = stage.opening(seed=1), 0
    steps = re.findall(r"^# (\w+) writes\n(.*?)```|^> ([^\n]+)", GUIDE.read_text(), re.MULTILINE | re.DOTALL)
    for seat, orders, quotation in steps:
        if quotation:
            assert any(mail.says(quotation) for mail in game.club.sent[sent:]), game.club.sent[-1].text
        else:
            sent = len(game.club.sent)
            game.play(seat, orders)
    assert game.strikes()
    assert game.state.battle is None
