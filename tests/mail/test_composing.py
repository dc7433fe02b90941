from datetime import UTC, datetime
from email import message_from_bytes, policy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adjudicator.mail import (
    MARKER,
    Attachment,
    compose,
    compose_reply,
    find_keys,
    mask_keys,
    new_key,
    read_mail,
    reply_address,
    valid_address,
)

NOW = datetime(2027, 1, 8, 14, 30, tzinfo=UTC)
KEY = new_key()


def composed(**changes):
    usual = {"sender": "judge@example.org", "sender_name": "Titan Judge", "recipient": "red@example.org"}
    return compose(**usual | {"subject": "Your move", "text": "Hello\n", "date": NOW} | changes)


def opened(**changes):
    return message_from_bytes(composed(**changes).raw, policy=policy.default)


def test_the_key_travels_in_reply_to_and_a_fresh_message_id():
    message = opened(key=KEY)
    assert message["Reply-To"] == f"Titan Judge <judge+{KEY}@example.org>"
    assert find_keys(message["Message-ID"]) == [KEY]
    assert message["Message-ID"] != composed(key=KEY).message_id
    assert find_keys(composed().message_id) == []


def test_a_plus_address_is_used_only_where_it_can_be():
    assert opened(key=KEY, plus_addressing=False)["Reply-To"] is None
    assert reply_address("j" * 39 + "@example.org", KEY, True) == "j" * 39 + f"+{KEY}@example.org"
    assert reply_address("j" * 40 + "@example.org", KEY, True) == "j" * 40 + "@example.org"


def test_our_mail_is_marked_as_automatic():
    assert opened()["Auto-Submitted"] == "auto-generated"
    assert opened(answer=True)["Auto-Submitted"] == "auto-replied"
    assert opened()["X-Auto-Response-Suppress"] == "All"
    assert read_mail(composed().raw).kind == "automatic"


def test_pictures_and_files_arrive_whole():
    file = Attachment('spél "1".json', b"{}\n", "application/json")
    message = opened(html="<p>é</p>", images={"map@titan": b"\x89PNG\r\n"}, attachments=[file])
    parts = {part.get_content_type(): part for part in message.walk()}
    assert " ".join(parts) == (
        "multipart/mixed multipart/alternative text/plain multipart/related "
        "text/html image/png application/json"
    )
    assert parts["image/png"]["Content-ID"] == "<map@titan>"
    assert parts["image/png"].get_content() == b"\x89PNG\r\n"
    assert parts["application/json"].get_filename() == file.filename
    assert parts["application/json"].get_content() == file.content


def test_messages_differ_only_in_what_is_masked_wherever_a_key_falls():
    def masked(key):
        text = "\n".join("é" + "." * column + key for column in range(160))
        raw = composed(key=key, text=text, html=text, images={"map": b"png"}).raw
        assert max(map(len, raw.split(b"\r\n\r\n", 1)[1].splitlines())) <= 76
        return mask_keys(raw.decode().replace("=\r\n", ""))

    assert masked(new_key()) == masked(new_key())


def test_plain_ascii_is_readable_in_the_raw_file():
    assert f"\r\n{MARKER}\r\nFrom here\r\n".encode() in composed(text=f"{MARKER}\nFrom here").raw


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from([*"\n=é .\t", "--=_titan_alternative", "x" * 999, "=\n", KEY])).map("".join))
def test_any_text_survives_the_wire(text):
    raw = composed(text=text + "\n", html="<p>x</p>").raw
    assert raw.isascii()
    assert all(len(line) <= 998 and b"\n" not in line for line in raw.split(b"\r\n"))
    body = message_from_bytes(raw, policy=policy.default).get_body(("plain",))
    assert body.get_content().replace("\r\n", "\n") == text + "\n"


@pytest.mark.parametrize(
    "text",
    [
        "a\r\nBcc: x@example.org",
        "a\u2028Bcc: x",
        "=?utf-8?q?a=0ABcc:_x?=",
        'Zoë "<x@example.org>", y',
        "a, b",
    ],
)
def test_users_text_stays_text_in_headers(text):
    message = opened(subject=text, sender_name=text, in_reply_to=text, references=[text])
    assert message.keys() == opened().keys()
    assert message["Subject"] == " ".join(text.split())
    assert [each.addr_spec for each in message["From"].addresses] == ["judge@example.org"]


@pytest.mark.parametrize("text", ["Zoë Müller " * 30, "é" * 300, "=?" * 150, "Zoë"])
def test_a_line_with_an_encoded_word_is_no_longer_than_rfc_2047_allows(text):
    raw = composed(key=KEY, subject=text, sender_name=text).raw
    assert max(len(line) for line in raw.splitlines() if b"=?" in line) <= 76
    assert f"<judge+{KEY}@example.org>".encode() in raw
    assert opened(subject=text)["Subject"] == text.strip()[:300]


def test_a_key_stays_readable_however_long_the_judges_address_is():
    domain = "a-rather-long-name." * 6 + "example"
    report = composed(key=KEY, sender=f"judge@{domain}")
    assert f"Message-ID: {report.message_id}\r\n".encode() in report.raw
    assert f"<judge+{KEY}@{domain}>".encode() in report.raw


def test_threads_keep_long_ids_their_start_and_their_end():
    long_id = "<" + "AM0PR01MB" * 30 + "@outlook.example>"
    raw = composed(in_reply_to=long_id, references=[f"<{n}@x>" for n in range(50)]).raw
    assert f"In-Reply-To: {long_id}\r\n".encode() in raw
    references = message_from_bytes(raw)["References"].split()
    assert references == ["<0@x>", *(f"<{n}@x>" for n in range(32, 50)), long_id]


@pytest.mark.parametrize(
    "text", ["", "ann", "a@b\n", "A <a@b.org>", "a@b.org,c@d.org", "a..b@c.org", "é@b.org"]
)
def test_bad_addresses_are_refused(text):
    assert not valid_address(text)
    with pytest.raises(ValueError, match="not a mail address"):
        composed(recipient=text)


@pytest.mark.parametrize("text", ["o'hara+titan@mail.example.co.uk", "Red@localhost"])
def test_good_addresses_are_accepted(text):
    assert valid_address(text)


def test_pressing_reply_carries_the_key_three_ways():
    report = composed(key=KEY, subject="Zoë's move", text=f"{MARKER}\nflee\nkey {KEY}", html="<p>flee</p>")
    raw = compose_reply(report.raw, "red@example.org", "fight\npress all: olé", NOW)
    message = message_from_bytes(raw, policy=policy.default)
    assert message["In-Reply-To"] == report.message_id
    assert find_keys(message["To"]) == find_keys(message.get_content()) == [KEY]
    reply = read_mail(raw)
    assert (reply.subject, reply.lines, reply.keys) == ("Re: Zoë's move", ("fight", "press all: olé"), (KEY,))
