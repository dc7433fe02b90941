"""HTML to the lines that its sender saw."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from adjudicator.mail import limits
from adjudicator.mail.limits import Unreadable
from adjudicator.mail.plain import marked
from adjudicator.mail.text import LINE_BREAK, TextLine

_BLOCK = re.compile(
    "address|article|aside|blockquote|br|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer"
    "|form|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary|table|textarea|tr"
)
_CELLS = {"td", "th"}
# Text that is crossed out counts no more than text that is hidden.
_UNSEEN_TAGS = {"style", "script", "title", "template", "xml", "s", "strike", "del"}
_UNSEEN_STYLE = re.compile(
    r"(?:^|;)(?:display:none|visibility:hidden|mso-hide:all|mso-list:ignore|opacity:0(?![.\d])"
    r"|text-decoration(?:-line)?:line-through)"
)
_KEEPS_LINES = re.compile(r"white-space(?:-collapse)?:(?:pre|break-spaces)")
_NO_MARGIN = re.compile(r"margin(?:-bottom)?:0(?![.\d])")
_QUOTE_CLASS = re.compile(r"yahoo_quoted|zmail_extra|moz-forward-container|OLK_SRC_BODY_SECTION")
# Outlook puts the old message after these elements, not inside them.
_QUOTE_FOLLOWS = re.compile(r"divRplyFwdMsg|mail-editor-reference-message-container")
_FEED_SIZE = 32 * 1024


class _Context(NamedTuple):
    quoted: bool = False
    unseen: bool = False
    keeps_lines: bool = False
    spaced: bool = False  # a gap is shown below this very element


def html_lines(html: str) -> list[TextLine]:
    """Return the lines, a blank one for each gap. No tree is built, so memory does not grow with tags."""
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8")  # type: ignore[arg-type]
    data = html.replace("\0", "").encode(errors="replace") or b" "
    try:
        # In pieces, because the parser passes on a refusal only when it has finished what it was fed.
        for start in range(0, len(data), _FEED_SIZE):
            parser.feed(data[start : start + _FEED_SIZE])
        parser.close()
    except etree.LxmlError:
        raise Unreadable("The message's HTML is damaged. Send it as plain text.") from None
    return page.lines


def _is_quote(tag: str, attributes: Mapping[str, str], style: str) -> bool:
    if tag == "blockquote":
        # The indent button of browsers' editors makes a blockquote too.
        indent = "40px;border:none" in style and "border-left" not in style
        return not indent or "type" in attributes or "quote" in attributes.get("class", "")
    names = f"{attributes.get('class', '')} {attributes.get('id', '')}"
    return attributes.get("name") == "quote" or bool(_QUOTE_CLASS.search(names))


class _Page:
    """Receives the parser's events."""

    def __init__(self) -> None:
        self.lines: list[TextLine] = []
        self._pieces: list[str] = []
        self._open = [_Context()]
        self._rest_is_quoted = False
        self._gaps = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > limits.MAX_HTML_DEPTH:
            raise Unreadable(f"The message's HTML is nested more than {limits.MAX_HTML_DEPTH} deep.")
        outer = self._open[-1]
        style = re.sub(r"\s", "", attributes.get("style", "")).lower()
        inner = _Context(
            outer.quoted or _is_quote(tag, attributes, style),
            outer.unseen
            or tag in _UNSEEN_TAGS
            or "hidden" in attributes
            or bool(_UNSEEN_STYLE.search(style)),
            bool(_KEEPS_LINES.search(style))
            or tag in ("pre", "textarea")
            or (outer.keeps_lines and "white-space:normal" not in style),
            # Outlook makes every line a <p>, and takes the margins away.
            tag == "p" and "Mso" not in attributes.get("class", "") and not _NO_MARGIN.search(style),
        )
        if tag == "br" and not "".join(self._pieces).strip():
            self._gap()
        self._edge(tag, inner, outer)
        if not outer.quoted and _QUOTE_FOLLOWS.search(attributes.get("id", "")):
            self._end_line()
            self._rest_is_quoted = True
        self._open.append(inner)

    def end(self, tag: str) -> None:
        if len(self._open) > 1:
            self._edge(tag, self._open[-1], self._open[-2])
            if self._open.pop().spaced:
                self._gap()

    def data(self, text: str) -> None:
        context = self._open[-1]
        if context.unseen:
            return
        first, *others = LINE_BREAK.split(text) if context.keeps_lines else [text]
        self._pieces.append(first)
        for row in others:
            if not "".join(self._pieces).strip():
                self._gap()
            self._end_line()
            self._pieces.append(row)

    def close(self) -> None:
        self._end_line()

    def _edge(self, tag: str, inner: _Context, outer: _Context) -> None:
        if _BLOCK.fullmatch(tag) or inner.quoted != outer.quoted:
            self._end_line()
        elif tag in _CELLS:
            self._pieces.append(" ")

    def _end_line(self) -> None:
        text = "".join(self._pieces)
        self._pieces.clear()
        if text.strip():
            self.lines.append(marked(text, self._open[-1].quoted or self._rest_is_quoted))
            limits.check_lines(len(self.lines) - self._gaps)
        elif "\u00a0" in text:
            self._gap()

    def _gap(self) -> None:
        if self.lines and self.lines[-1].text:
            self.lines.append(TextLine("", False))
            self._gaps += 1
