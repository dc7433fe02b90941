import pytest

from adjudicator.mail import new_key
from adjudicator.store.mail import Incoming
from tests.support.echo import ANN, Rig, message, texts
from tests.support.post_offices import PASSWORD, debian_post_office, eventually


@pytest.fixture(scope="module")
def office():
    with debian_post_office() as office:
        yield office


def test_idle_plus_addresses_junk_and_a_real_bounce(office, tmp_path):
    rig = Rig(office.write_config(tmp_path, imap={"poll_seconds": 1}))
    rig.run()
    with rig.serving():
        office.submit(message("roll", to=f"judge+{new_key()}@example.org"))
        assert texts(office.wait_for(ANN)) == ["roll"]
        with office.imap() as client:
            client.append("Gesendet", message("in the Sent folder"))
            client.append("Junk", message("filed as spam"))
        assert texts(office.wait_for(ANN)) == ["filed as spam"]
        rig.queue("nobody@example.org", "report")
        eventually(lambda: "bounce" in rig.judge.calls)
    assert rig.judge.calls == ["roll", "filed as spam", "bounce"]


def test_a_renumbered_folder_loses_nothing_and_repeats_nothing(office, tmp_path):
    rig = Rig(office.write_config(tmp_path))
    with office.imap() as client:
        client.create_folder("Games")
        for _ in range(3):
            client.append("Games", message("old"))
        rig.run()
        client.append("Games", message("handled"))
        rig.run()
        client.rename_folder("Games", "Before")
        client.create_folder("Games")
        client.append("Games", message("below the old cursor"))
        client.select_folder("Before")
        client.move(client.search(), "Games")
    rig.run()
    assert texts(office.wait_for(ANN, 2)) == ["handled", "below the old cursor"]
    assert len(rig.rows(Incoming)) == 2


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_check_passes_only_with_the_private_ca(office, tmp_path, command, security):
    imap, smtp = {}, {}
    if security == "tls":
        imap, smtp = ({"security": "tls", "port": office.tls_ports[name]} for name in ("imap", "smtp"))
    office.write_config(tmp_path, imap=imap, smtp=smtp)
    result = command("check")
    assert (result.exit_code, result.output.count("came back")) == (0, 2), result.output
    for change in ({"ca_file": None}, {"host": "localhost"}):
        office.write_config(tmp_path, imap=imap | change, smtp=smtp | change)
        result = command("check")
        assert (result.exit_code, result.output.count("certificate is not trusted")) == (1, 2), result.output


def test_imap_logs_in_with_an_oauth_token(office, tmp_path):
    # Dovecot checks an XOAUTH2 token against the password file.
    rig = Rig(office.write_config(tmp_path, imap={"password": None, "token_command": f"echo {PASSWORD}"}))
    rig.run()
    assert "method=XOAUTH2" in eventually((office.folder / "dovecot.log").read_text)
