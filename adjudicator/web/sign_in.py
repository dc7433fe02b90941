"""The pages and forms by which a browser signs in. Members and strangers get the same answers."""

import re
import secrets
import unicodedata

from starlette.responses import Response

from adjudicator.addresses import valid_address
from adjudicator.durations import spell_duration
from adjudicator.judge.by_page import browsers, signing_in
from adjudicator.judge.open_game import Context
from adjudicator.plain_text import clean
from adjudicator.store.people import Person
from adjudicator.web.access import ASKED, COOKIE_LIFE, SIGNED_IN
from adjudicator.web.visit import InCookie, Visit

# The first that fits names the browser, since each also claims to be those after it.
_BROWSERS = {"Edg": "Edge", "Samsung": "Samsung Internet", "Firefox|FxiOS": "Firefox"}
_BROWSERS |= {"Chrom|CriOS": "Chrome", "Safari": "Safari", "": "A browser"}
_DEVICES = {"iPhone": " on iPhone", "iPad": " on iPad", "Android": " on Android", "Windows": " on Windows"}
_DEVICES |= {"Macintosh": " on Mac", "CrOS": " on Chromebook", "Linux": " on Linux", "": ""}
_LIMITS = {
    "life": spell_duration(signing_in.LIFE),
    "digits": signing_in.DIGITS,
    "per_hour": signing_in.PER_HOUR,
    "per_day": signing_in.PER_DAY,
}


class Asked(InCookie):
    """Kept by a browser that has asked for a mail, so that any of its tabs can take the code."""

    token: str
    address: str


def page(context: Context, visit: Visit) -> Response:
    return visit.page("sign_in", asked=_asked(visit), public_archives=context.public_archives, **_LIMITS)


def ask(context: Context, visit: Visit) -> Response:
    if not (address := _address_in(visit.field("address"))):
        return visit.say("That is not a mail address. It should look like ann@example.org.", is_fault=True)
    asker = _asker(visit)
    signing_in.ask(context, address, asker, visit.game)
    return _await_code(visit, Asked(token=asker, address=address))


def take_code(context: Context, visit: Visit) -> Response:
    code = "".join(str(unicodedata.decimal(c)) for c in visit.field("code") if c.isdecimal())
    if not (asked := _asked(visit)):
        text = f"A code works for {_LIMITS['life']}, in the browser that asked for it, with cookies allowed."
        return visit.say(f"{text} Ask for a new one.", is_fault=True)
    if len(code) != signing_in.DIGITS:
        return visit.say(f"A code has {signing_in.DIGITS} digits, and that had {len(code)}.", is_fault=True)
    if person := signing_in.try_code(context, asked.token, code):
        return _enter(context, visit, person)
    text = f"That code is wrong, or no longer works. After {signing_in.TRIES} tries, ask for a new one."
    return visit.say(text, is_fault=True)


def link_page(context: Context, visit: Visit) -> Response:
    """Changes nothing, since mail scanners open links."""
    mail = signing_in.with_link(context, _link_token(visit))
    if not mail:
        return visit.page("link", 404, state="unknown")
    visit.game, browser = mail.game, browsers.with_token(context, visit.token)
    if browser and browser.person_id == mail.person_id:
        return visit.onward()
    if not signing_in.link_works(context, mail):
        return visit.page("link", state="spent", **_LIMITS)
    return visit.page("link", state="works", address=signing_in.reader_of(context, mail).mailbox)


def take_link(context: Context, visit: Visit) -> Response:
    mail = signing_in.with_link(context, _link_token(visit))
    if not (mail and signing_in.link_works(context, mail)):
        return link_page(context, visit)
    mail.link_used, visit.game = True, mail.game
    return _enter(context, visit, signing_in.reader_of(context, mail))


def ask_again(context: Context, visit: Visit) -> Response:
    if not (mail := signing_in.with_link(context, _link_token(visit))):
        return link_page(context, visit)
    asker, visit.game = _asker(visit), mail.game
    if not signing_in.ask_again(context, mail, asker):
        return visit.page("link", 429, state="too many", **_LIMITS)
    return _await_code(visit, Asked(token=asker, address=""))


def _enter(context: Context, visit: Visit, person: Person) -> Response:
    if before := browsers.with_token(context, visit.token):
        browsers.sign_out(context, before)
    agent = visit.request.headers.get("User-Agent", "")
    label = "".join(next(names[x] for x in names if re.search(x, agent)) for names in (_BROWSERS, _DEVICES))
    response = visit.onward()
    visit.public.set_cookie(response, SIGNED_IN, browsers.sign_in(context, person, label), COOKIE_LIFE)
    visit.public.drop_cookie(response, ASKED)
    return response


def _await_code(visit: Visit, asked: Asked) -> Response:
    response = visit.onward()
    visit.public.set_cookie(response, ASKED, asked.packed(), signing_in.LIFE)
    return response


def _asked(visit: Visit) -> Asked | None:
    return Asked.unpacked(visit.public.cookie(visit.request, ASKED))


def _asker(visit: Visit) -> str:
    """A browser that asks twice keeps its token, so that the first mail's code works too."""
    return asked.token if (asked := _asked(visit)) else secrets.token_urlsafe(32)


def _link_token(visit: Visit) -> str:
    """Without the stop or bracket that a mail program may take for part of the link."""
    return str(visit.request.path_params["token"]).lower().rstrip(".,)>")


def _address_in(typed: str) -> str:
    """From "Ann <Ann@Example.org>", "mailto:ann@example.org", "ann @ example.org." and the like."""
    text = re.sub(r" ?@ ?", "@", clean(typed[:500]).lower())
    found = {word.strip(".'") for word in re.split(r'[\s<>()\[\],;:"]', text) if "@" in word}
    return address if len(found) == 1 and valid_address(address := found.pop()) else ""
