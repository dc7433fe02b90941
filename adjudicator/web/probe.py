"""Whether the board page can be reached, for `check` and `health`."""

import secrets
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

from starlette.responses import Response

from adjudicator.config import WebConfig
from adjudicator.errors import OperatorError
from adjudicator.web.server import listen, serving

_SECONDS = 10
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def problems(web: WebConfig) -> list[str]:
    """With a running daemon: first where it listens, and then where players reach it."""
    for url in (_direct(web), web.url):
        status, body = _post(web, url)
        if not (status == 403 and b'"trouble":"dead"' in body):
            return [f"The board page does not answer at {url} ({_words(status, body)})."]
    return []


def try_out(web: WebConfig) -> str:
    """Serves a word for a moment, unless the daemon is running, and fetches it from the players' address."""
    try:
        listener = listen(*web.host_and_port)
    except OperatorError:
        if _post(web, _direct(web))[0] != 403:
            raise
        if found := problems(web):
            raise OperatorError(found[0]) from None
        return f"The daemon is serving the board page, and {web.url} reaches it."
    word = secrets.token_hex(8).encode()
    with listener, serving(listener, Response(word)):
        status, body = _post(web, web.url)
    if body != word:
        raise OperatorError(
            f"{web.url} does not lead to {web.listen} ({_words(status, body)}). Set up the reverse proxy."
        )
    return f"The board page can listen on {web.listen}, and {web.url} reaches it."


def _direct(web: WebConfig) -> str:
    host, port = web.host_and_port
    host = _EVERY_ADDRESS.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _post(web: WebConfig, url: str) -> tuple[int, bytes]:
    """Asks with no cookie, which takes the page as far as the database. Status 0 comes with the cause."""
    request = Request(f"{url}play/-/api/poll", b"{}", {"Origin": web.origin})
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=_SECONDS) as response:
            return response.status, response.read(1000)
    except HTTPError as refusal:
        with refusal:
            return refusal.code, refusal.read(1000)
    except (OSError, HTTPException, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        return 0, str(getattr(cause, "strerror", None) or cause).encode()


def _words(status: int, body: bytes) -> str:
    return f"something else answers, with status {status}" if status else ascii(body.decode())[1:-1]
