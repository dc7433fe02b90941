"""A browser without scripts: it keeps cookies, follows redirects and sends the pages' forms."""

import re
from http.cookies import SimpleCookie
from urllib.parse import urldefrag, urlencode, urlsplit

import lxml.html

from tests.web.site import link_in

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Version/17.0 Safari/604.1"
)


def code_in(mail):
    return re.search(r"\d{4} \d{4}", mail.text)[0]


class Browser:
    """Paths are those below the site's address, as the proxy passes them on."""

    def __init__(self, site, address=None):
        self.site, self.replies, self._root = site, [], urlsplit(site.url).path
        self.cookies = {site.cookie_name: site.sign_in(address)} if address else {}

    def fetch(self, path, body=None, **headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        reply = self.site.fetch(f"/{path}", body, {"Cookie": cookies, "User-Agent": IPHONE} | headers)
        self.replies.append(reply)
        for cookie in (x for header in reply.cookies for x in SimpleCookie(header).values()):
            self.cookies[cookie.key] = cookie.value
            if cookie["max-age"] == "0":
                del self.cookies[cookie.key]
        return reply

    def go(self, path="", body=None, **headers):
        reply = self.fetch(path, body, **headers)
        if reply.status == 303:
            assert reply.headers["location"].startswith(self._root)
            return self.go(urldefrag(reply.headers["location"]).url.removeprefix(self._root))
        self.path, self.status, self.page = path, reply.status, lxml.html.fromstring(reply.body)
        return self

    def follow(self, mail):
        return self.go(link_in(mail))

    def submit(self, form, /, **typed):
        element = self.page.get_element_by_id(form)
        return self.go(element.action.removeprefix(self._root), urlencode(dict(element.fields) | typed))

    def tap(self, words, within="", **typed):
        """Sends the form of the button, or under the folded title, that has these words."""
        area = self.page.get_element_by_id(within, None) if within else self.page
        assert area is not None, self.page.text_content()[:500]
        found = area.xpath(".//button[.=$words] | .//summary[.=$words]/../form", words=words)[0]
        form = found.xpath("ancestor-or-self::form")[0]
        pressed = {found.get("name"): found.get("value")} if found.get("name") else {}
        assert typed.keys() <= set(form.fields)
        fields = dict(form.form_values()) | pressed | typed
        return self.go(form.action.removeprefix(self._root), urlencode(fields))

    def ask(self, address):
        """Returns the mails that follow."""
        self.submit("ask", address=address)
        return self.site.club.tick()

    def text(self, element=None):
        found = self.page.get_element_by_id(element, None) if element else self.page
        return "" if found is None else " ".join(found.text_content().split())

    def plays(self, game="amber"):
        """The seat whose board it is shown, "" for the public view, or None."""
        reply = self.fetch(f"play/{game}/api/look", "{}")
        return reply.json["seat"] if reply.status == 200 else None

    @property
    def is_signed_in(self):
        return b"My games" in self.fetch("").body
