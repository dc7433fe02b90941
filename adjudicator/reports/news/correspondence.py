"""What a report says about mail rather than play: the welcome, the receipt, press and the ending."""

from collections.abc import Sequence

from adjudicator.fog import View
from adjudicator.orders.spelling import parted
from adjudicator.reports.blocks import Blocks, Paragraph, Quote, Sheet
from adjudicator.reports.model import Receipt, Refused, Report, Understood
from adjudicator.reports.news import offer
from adjudicator.reports.wording import clipped, series, with_name

RETURNED = "Lines that did not run (correct them, then send them again):"
WAITING = "Lines that did not run (send them again with your answer):"
_MOST_ECHOES = 20
_HOW_TO = {
    "player": (
        "To play, reply to the latest report from this address and write your orders at the very top, one a "
        'line. A report whose subject says "Your move" has an order sheet that works as it stands: copy it, '
        "and change what you like.",
        "Each mail gets a receipt. Put `preview` first to try orders out, and send `help` for all of them. "
        "Do not forward a report: it shows your legions and holds your key.",
    ),
    "gm": (
        "You are this game's GM. To give a command, reply to a report and write it at the very top, with "
        "`because` and your reason. You see only what is public until you `peek`. `help` lists the rest.",
    ),
    "observer": ("You are watching this game, and will be told what is public. To stop, reply `unwatch`.",),
}


def welcome(report: Report) -> Blocks:
    if not (first := report.welcome):
        return
    yield from map(Paragraph, _HOW_TO[report.role])
    if report.board_link and report.role == "player":
        yield Paragraph(
            "The link in each report opens the board in a browser, where you can play by tapping. You sign "
            "in there once, with a code that is mailed to you. `set board off` stops the links."
        )
    yield Paragraph(f"The seats: {series(f'{seat} ({who})' for seat, who in first.players.items())}.")
    if report.view.seat and (partners := report.view.partners(report.view.seat)):
        yield Paragraph(
            f"You and your partner {partners[0]} may not confer about the game, by press or in any other way "
            "(rule 11.1). Your partner's legions are as hidden from you as your enemies' are."
        )
    if first.house_rules:
        yield Paragraph(" ".join(first.house_rules))
    yield from map(Paragraph, first.rule_changes)
    if first.note:
        yield Quote("From the GM", first.note)
    chosen = " In this trial game the operator chose the seed, and can foresee the dice." * first.trial
    yield Paragraph(
        f"All dice come from a secret seed, published at the end so that you can check them.{chosen}"
    )
    yield Paragraph(f"The seed's SHA-256: {first.commitment}")


def ending(report: Report) -> Blocks:
    if last := report.ending:
        yield Paragraph("With these, anybody can check the dice and that the record was never altered.")
        yield Paragraph(f"The seed: {last.seed}")
        yield Paragraph(f"The last hash: {last.last_hash}")


def what_resigning_does(view: View) -> str:
    """For the seat that is asked to confirm it (rules 9.5 and 11.8)."""
    assert view.seat
    if partners := view.partners(view.seat):
        if view.seats[partners[0]].resigning:
            return f"{partners[0]} has left already, so resigning ends the game: your pair loses."
        return "Resigning is for good. Your legions stay, and the captain or a new player takes over."
    titan = next(x for x in view.legions_of(view.seat) if "Titan" in view.contents[x.marker])
    last = " That ends the game." * view.has_two_seats_left
    slain = "counts as slain, and the enemy scores for your legions and gets your markers"
    if titan.land in view.engagements():
        return f"Resigning puts you out for good. Your Titan is engaged, so it {slain}.{last}"
    return (
        f"Resigning puts you out for good{' on your next turn' * (view.mover != view.seat)}: your legions "
        f"are shown and removed, and nobody scores.{last} If your Titan is attacked first, it {slain}."
    )


def notices(report: Report) -> Blocks:
    for notice in report.notices:
        yield Quote("", notice)


def press(report: Report) -> Blocks:
    for message in report.press:
        to = {report.view.seat: "you", "all": "everybody", "gm": "the GM"}.get(message.to, message.to)
        yield Quote(f"From {with_name(message.sender, report.names)} to {to}", message.text)


def receipt(mail: Receipt | None) -> Blocks:
    if not mail:
        return
    if mail.problem not in ("", offer.NOT_YET):
        yield Quote("NOT CARRIED OUT", mail.problem, alarm=True)
    yield from map(_refusal, mail.refused[:_MOST_ECHOES])
    if mail.refused[_MOST_ECHOES:]:
        yield Paragraph(f"{len(mail.refused) - _MOST_ECHOES} more lines were refused.")
    if mail.unread:
        yield Quote(offer.UNPLACED, "\n".join(_some(mail.unread)), alarm=True)
    if mail.understood:
        yield Quote("Understood", "\n".join(map(_echo, mail.understood)))
    if mail.passed_over:
        yield Quote("Passed over, as not orders", "\n".join(_some(mail.passed_over)))
    if mail.returned:
        yield Sheet(RETURNED if mail.refused or mail.problem else WAITING, parted(mail.returned), echoed=True)
    if mail.returned[1:] and not mail.offer and any(x.number for x in mail.refused):
        yield Paragraph("Or reply with the correction alone, and the judge will offer you the rest.")


def _refusal(refused: Refused) -> Quote:
    number = f" (your refusal number {refused.number})" if refused.number is not None else ""
    rule = f" under rule {refused.rule}" if refused.rule else ""
    return Quote(f"REFUSED{rule}{number}", f'"{clipped(refused.line)}"\n{refused.text}', alarm=True)


def _echo(line: Understood) -> str:
    first, *rest = line.order.splitlines() or [""]
    fate = f"{line.fate}: {line.note}" if line.note else line.fate
    return "\n".join([f"{clipped(first)}  [{fate}]", *(f"    {row}" for row in _some(rest))])


def _some(lines: Sequence[str]) -> list[str]:
    more = [f"... and {len(lines) - _MOST_ECHOES} more lines"] if lines[_MOST_ECHOES:] else []
    return [*map(clipped, lines[:_MOST_ECHOES]), *more]
