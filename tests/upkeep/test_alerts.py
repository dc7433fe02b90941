"""The operator is mailed when health turns bad, and when it is good again."""

from datetime import timedelta

from adjudicator.upkeep.chores import STEADY_ROUNDS, Chores
from tests.support.echo import MAILDIR_CONFIG, Rig
from tests.support.operated import Operated


def test_one_mail_when_it_turns_bad_and_one_when_it_is_well(tmp_path):
    judge = Operated(tmp_path, operator=True)
    judge.config.judge.backups.write_text("a file in the way")
    (mail,) = judge.serve()["operator"]
    assert "needs attention" in mail.subject and mail.says("Backups: Cannot use")
    assert not judge.serve()["operator"]
    judge.config.judge.backups.unlink()
    (mail,) = judge.serve()["operator"]
    assert "well again" in mail.subject
    assert not judge.serve()["operator"]

    judge.file.unlink()
    (mail,) = judge.serve(status=1)["operator"]
    assert mail.says("is missing")
    assert not judge.serve(status=1)["operator"]


def test_a_passing_trouble_mails_nobody(tmp_path):
    (tmp_path / "config.toml").write_text(
        MAILDIR_CONFIG.replace("[maildir]", 'operator = "o@x.org"\n[maildir]')
    )
    rig = Rig(tmp_path / "config.toml")
    chores = Chores(rig.config, rig.database, rig.clock)
    rig.run()
    for minutes, rounds, mails in ((20, STEADY_ROUNDS - 1, 0), (0, 1, 0), (20, 2 * STEADY_ROUNDS, 1)):
        rig.clock.ahead = timedelta(minutes=minutes)
        for _ in range(rounds):
            chores.do_round()
        assert len(rig.received("o@x.org")) == mails


def test_health_notices_a_clock_that_was_put_back(rig, command):
    rig.clock.ahead = timedelta(days=1)
    rig.run()
    assert "the clock has been put back" in command("health").output
