import json

import pytest
from click.testing import CliRunner

from adjudicator.cli.mail_read import read
from adjudicator.mail import MARKER, limits, new_key, read_mail

KEY = new_key()
WROTE = "On 8 Jan 2027, at 14:30, Judge <judge@example.org> wrote:"


def mail(body="roll", content_type="text/plain; charset=utf-8", headers="", sender="Ann <Ann@Example.org>"):
    return f"From: {sender}\n{headers}Content-Type: {content_type}\n\n{body}".encode()


def multipart(*parts, content_type="multipart/mixed", **others):
    body = "".join(f"--b\nContent-Type: {part}\n" for part in parts) + "--b--\n"
    return mail(body, f"{content_type}; boundary=b", **others)


def nested(depth):
    body = "\nroll"
    for level in range(depth - 1):
        body = f"Content-Type: multipart/mixed; boundary=b{level}\n\n--b{level}\n{body}\n--b{level}--"
    return f"From: ann@example.org\n{body}".encode()


@pytest.mark.parametrize(
    "old_message",
    [
        f"{MARKER}\nflee",
        "== Write your orders\nabove this\nline ==\nflee",
        f"{WROTE}\n\nflee",
        f"{WROTE}\nflee\n{WROTE}\n> {MARKER}",
        "Am 08.01.2027 um 14:30 schrieb Judge <\njudge@example.org>:\nflee",
        "Lähettäjä: Judge <j@example.org>\nLähetetty: 8.1.2027 14.30\nAihe: Titan\nflee",
        "From: Titan Judge\nSent: Friday\nTo: Ann\nflee",
        "____________\n*From:* Judge <j@example.org>\n*Sent:* Friday\n*To:* Ann\nflee",
        "-------- Forwarded Message --------\nflee",
        "----- Ursprüngliche Nachricht -----\nVon: Judge\nAn: Ann\nBetreff: Titan\nflee",
        "  > flee\n| flee\nTJ> flee\n\uff1e flee\n\u200b> flee",
        "> " + "word " * 13 + "may\nflee\n> or fight",
        "-- \nflee",
        "Date: Fri, 8 Jan 2027\nSubject: Titan\nFrom: Judge\nflee",
        "On Fri, 8 Jan 2027 14:30 Judge <judge@example.org> wrote\nflee",
        "*----- Original Message -----*\nflee",
        "Original Message\nflee",
    ],
)
def test_old_messages_and_signatures_are_left_out(old_message):
    assert read_mail(mail(f"roll\n\n{old_message}")).lines == ("roll",)


@pytest.mark.parametrize(
    "text",
    [
        "press Blue: write to ann@example.org by 18:00\npress Gold: hello\npress all: bye\nroll",
        "press Blue: on 3/10/27 you wrote:\nroll",
        "Email: ann@example.org\nPhone: 555 0100\nWeb: example.org\nroll",
        "--- battle ---\nstrikes: D4 at E3\nroll",
        "You said to write your orders above this line\nroll",
    ],
)
def test_what_only_resembles_a_heading_loses_nothing(text):
    assert read_mail(mail(text)).lines == tuple(text.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        f"{WROTE}\nroll\n> {MARKER}\n> flee",
        f"-- \nAnn\n{WROTE}\n> flee\nroll",
        f"roll{MARKER}\nflee",
        f"roll{WROTE}\n> flee",
        "roll On Fri, Jan 8, 2027 at 2:30 PM Judge <\njudge@example.org> wrote:\n> flee",
        "rollAm 08.01.2027 um 14:30 schrieb Judge:\n> flee",
        "roll<mailto:judge@example.org?body=flee>",
        "\ufeff \uff52o\xadl\x1bl\xa0",
    ],
)
def test_orders_are_found_in_odd_places(text):
    assert read_mail(mail(text)).lines == ("roll",)


@pytest.mark.parametrize(
    "html",
    [
        "<title>flee</title><style>flee</style><!-- flee --><![foo]>roll<script>flee</script>",
        '<div style="DISPLAY: none">flee</div><p hidden>flee</p>roll',
        "<p><s>flee</s></p><p>roll</p>",
        "<table><tr><td>roll</td></tr><tr><td>&gt; flee</td></tr></table>",
        '<blockquote style="margin:0 0 0 40px;border:none;padding:0px">roll</blockquote>',
        "<blockquote><blockquote>flee</blockquote>flee</blockquote>roll",
        '<div class="yahoo_quoted">flee</div>roll',
        'roll<div id="x_divRplyFwdMsg"></div>flee',
        '<meta charset="utf-16"><html><body></body></html>r<b>ol</b>l',
        "<!--" + "x" * 70_000 + "-->roll",
    ],
    ids=lambda html: html[:40],
)
def test_html_is_read_as_its_sender_saw_it(html):
    assert read_mail(mail(html, "text/html")).lines == ("roll",)


def test_attachments_and_an_empty_alternative_are_passed_over():
    attached = "text/plain; charset=nonsense\nContent-Disposition: attachment\n\nflee"
    assert read_mail(multipart("text/plain\n\nroll", attached, "message/rfc822\n\n\nflee")).lines == ("roll",)
    raw = multipart("text/plain\n\nroll", "text/html\n\n", content_type="multipart/alternative")
    assert read_mail(raw).lines == ("roll",)


@pytest.mark.parametrize("charset", ["utf-8", "utf-16", "iso-2022-jp", "windows-874", "unknown-8bit"])
def test_charsets_of_real_programs_are_read(charset):
    codec = {"windows-874": "cp874", "unknown-8bit": "ascii"}.get(charset, charset)
    assert read_mail(mail("", f"text/plain; charset={charset}") + "roll".encode(codec)).lines == ("roll",)


def test_plain_ascii_is_read_under_any_label():
    assert read_mail(mail(content_type="text/plain; charset=klingon")).lines == ("roll",)


def test_keys_come_best_first():
    typed, plus, parent, quoted, subject, newer, older, stale = (new_key() for _ in range(8))
    headers = (
        f"References: <{older}@x>\n <{newer}@x> <{parent}@x>\nSubject: Re: {subject}\n"
        f"In-Reply-To: <{parent}@x>\nTo: judge+{plus.upper()}@example.org\n"
    )
    reply = read_mail(mail(f"Key {typed}\n{MARKER}\nkey\n{quoted}\n> key {stale}", headers=headers))
    assert reply.keys == (typed, plus, parent, quoted, subject, newer, older)


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        ("Marsh, Ann <ANN@example.org>", "ann@example.org"),
        ('"bob@example.org" <ann@example.org>', "ann@example.org"),
        ("Zoë <zoe@example.org>", "zoe@example.org"),
        ("ann@example.org, bob@example.org", ""),
        ("ann@example.org\nFrom: bob@example.org", ""),
        ("(" * 1500, ""),
    ],
    ids=range(6),
)
def test_the_sender_is_one_bare_address(header, sender):
    reply = read_mail(mail(sender=header))
    assert (reply.sender, reply.problem is None) == (sender, bool(sender))


def test_only_a_safe_message_id_is_kept():
    assert read_mail(mail(headers="Message-ID:\n <a@b>\n")).message_id == "<a@b>"
    assert read_mail(mail(headers="Message-ID: <a\n Bcc: b>\n")).message_id == ""


UNREADABLE = {
    "2 MB": mail("x" * (limits.MAX_TEXT_BYTES + 1)),
    "256 KB": mail(headers=f"X-Padding: {'x' * limits.MAX_HEADER_BYTES}\n"),
    "200 parts": multipart(*["text/plain\n\nroll"] * limits.MAX_PARTS),
    "12 deep": nested(limits.MAX_MIME_DEPTH + 1),
    "200 deep": mail("<div>" * 201, "text/html"),
    "50,000 lines": mail(">\n" * (limits.MAX_LINES + 1)),
    "500 lines": mail("roll\n" * (limits.MAX_OWN_LINES + 1)),
    "100,000 characters": mail("x" * (limits.MAX_OWN_CHARACTERS + 1)),
    "'klingon'": mail("r\u00f4le", "text/plain; charset=klingon"),
    "'punycode'": mail("r\u00f4le", "text/plain; charset=punycode"),
    "encrypted, or": multipart("application/pgp-encrypted\n\n", content_type="multipart/encrypted"),
    "encrypted.": mail("-----BEGIN PGP MESSAGE-----\nabc"),
    "no text": multipart("image/png\n\nabc"),
    "cut short": multipart("text/plain\n\nmove Rd01 to 42")[: -len("2\n--b--\n")],
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_refusal_names_its_cause_and_can_be_answered(cause):
    reply = read_mail(f"To: judge+{KEY}@example.org\n".encode() + UNREADABLE[cause])
    assert cause in reply.problem
    assert (reply.kind, reply.lines, reply.sender, reply.keys) == ("orders", (), "ann@example.org", (KEY,))


def test_mail_at_a_limit_is_read():
    assert read_mail(nested(limits.MAX_MIME_DEPTH)).lines == ("roll",)
    assert len(read_mail(mail("roll\n" * limits.MAX_OWN_LINES)).lines) == limits.MAX_OWN_LINES
    assert read_mail(mail(), size=limits.MAX_MESSAGE_BYTES).lines == ("roll",)


def test_headers_alone_are_enough_to_refuse_a_large_message():
    reply = read_mail(mail("", headers=f"In-Reply-To: <{KEY}@x>\n"), size=limits.MAX_MESSAGE_BYTES + 1)
    assert "25 MB" in reply.problem
    assert (reply.sender, reply.keys) == ("ann@example.org", (KEY,))


def test_a_key_line_is_found_in_text_that_cannot_be_decoded():
    assert read_mail(mail(f"> key {KEY} \u00f4", "text/plain; charset=klingon")).keys == (KEY,)


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Auto-Submitted: auto-replied", "automatic"),
        ("Return-Path: <>", "automatic"),
        ("Precedence: Bulk", "automatic"),
        ("List-Id: <games.example.org>", "automatic"),
        ("X-Apple-Action: VACATION", "automatic"),
        ("Subject: Automatic reply: Your move", "automatic"),
        ("X-Failed-Recipients: red@example.org", "bounce"),
        ("Auto-Submitted: No (typed)", "orders"),
        ("X-Auto-Response-Suppress: All", "orders"),
    ],
)
def test_machine_mail_holds_no_orders(header, kind):
    reply = read_mail(mail(headers=header + "\n"))
    assert (reply.kind, reply.lines) == (kind, ("roll",) if kind == "orders" else ())


@pytest.mark.parametrize(("action", "addresses"), [("failed", ("red@example.org",)), ("delayed", ())])
def test_a_delivery_report_names_what_failed(action, addresses):
    status = f"message/delivery-status\n\nFinal-Recipient: rfc822; <Red@example.org>\nAction: {action}"
    returned = f"text/rfc822-headers\n\nMessage-ID:\n <{KEY}@example.org>"
    reply = read_mail(multipart("text/plain\n\nSorry", status, returned, content_type="multipart/report"))
    assert (reply.kind, reply.failed, reply.failed_addresses) == ("bounce", bool(addresses), addresses)
    assert (reply.bounced_ids, reply.keys) == ((f"<{KEY}@example.org>",), (KEY,))


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        (
            "No such user.\n\n<red@example.org>:\n550\n\nFrom: judge@example.org\nWarning",
            ("red@example.org",),
        ),
        ("Mail to red@example.org is delayed.", ()),
    ],
)
def test_a_bounce_in_prose_names_what_failed(text, addresses):
    reply = read_mail(mail(text, sender="MAILER-DAEMON (Mail System)"))
    assert (reply.kind, reply.failed, reply.failed_addresses) == ("bounce", bool(addresses), addresses)


def test_the_command_shows_orders_and_hides_keys():
    raw = mail(f"Hello\nkey {KEY}\nMove rd1 42.")
    shown = CliRunner().invoke(read, ["-"], input=raw).stdout
    assert "Orders:\n  move Rd01 to 42\nPassed over:\n  Hello" in shown
    assert KEY not in shown
    printed = CliRunner().invoke(read, ["-", "--json"], input=raw).stdout
    assert json.loads(printed) == {"kind": "orders", "orders": ["move Rd01 to 42"]}


@pytest.mark.parametrize(("raw", "cause"), [(mail("mvoe Rd02 to 5"), "move Rd02 to 5"), (b"", "From")])
def test_the_command_fails_with_the_cause(raw, cause):
    result = CliRunner().invoke(read, ["-", "--json"], input=raw)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
