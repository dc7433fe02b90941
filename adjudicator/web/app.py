"""The page's addresses, its headers, and the two threads that do its work."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from pydantic import TypeAdapter, ValidationError
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from adjudicator.config import WebConfig
from adjudicator.daemon import Daemon
from adjudicator.daemon.logs import describe
from adjudicator.judge.by_page.browsers import board_address
from adjudicator.judge.judge import Judge
from adjudicator.orders.parsed import MAX_ORDERS
from adjudicator.store import Database
from adjudicator.store.database import StorageError
from adjudicator.web import files, limits, requests
from adjudicator.web.access import COOKIE_LIFE, SIGNED_IN, Caller, PublicAddress
from adjudicator.web.api import Api, Endpoint
from adjudicator.web.pages import SAME_TIME_FOR_ALL, Page, Pages
from adjudicator.web.requests import Trouble
from adjudicator.web.visit import Visit, html

log = logging.getLogger(__name__)

R = TypeVar("R", bound=requests.RequestBody)

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",  # with "no-referrer", a form's Origin would be "null"
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_JSON: TypeAdapter[Any] = TypeAdapter(Any)
_BUSY = "The judge has too many requests just now. Your draft is kept: try again in a moment."
_NO_STORAGE = "The judge cannot write to its disk, which may be full. Tell its operator."


class App:
    """One thread reads, one keeps drafts and one plays Sends, so that a tap never queues behind a Send."""

    def __init__(
        self, database: Database, judge: Judge, daemon: Daemon, archive: Path, web: WebConfig
    ) -> None:
        self._public = PublicAddress(web)
        self._daemon, self._allowances, self._waiting = daemon, limits.Allowances(), 0
        self._threads = {x: ThreadPoolExecutor(1, f"page-{x}") for x in ("reader", "drafter", "writer")}
        self._reader, self._writer = self._threads["reader"], self._threads["writer"]
        archives = files.Archives(archive, database, judge)
        pages = Pages(database, judge, archive, self._writer.submit)
        routes = [
            *(self._page(pages, page) for page in pages.all),
            self._get("/static/{name:path}", files.own_file),
            self._get("/games/", archives.index),
            self._get("/games/{game}/{name}", archives.file),
            *map(self._post, Api(database, judge).endpoints),
        ]
        self._router = Starlette(routes=routes)
        self._routes = GZipMiddleware(self._router, compresslevel=5)

    def add_demo_link(self, token: str, game: str) -> str:
        """A link that gives a browser this token at once. A real judge never signs in on a GET."""

        def enter(_: Request) -> Response:
            response = RedirectResponse(board_address(self._public.root, game), 303)
            self._public.set_cookie(response, SIGNED_IN, token, COOKIE_LIFE)
            return response

        self._router.add_route(f"/demo/{token}", enter)
        return f"{self._public.url}demo/{token}"

    def close(self) -> None:
        for thread in self._threads.values():
            thread.shutdown(cancel_futures=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        allowed = self._allowances.take(_address(scope))
        await (self._routes if allowed else _refusal(Trouble(429, "busy", _BUSY)))(
            scope, receive, with_headers
        )

    def _get(self, path: str, answer: Callable[..., Response]) -> Route:
        async def endpoint(request: Request) -> Response:
            return await self._work(request, self._reader, lambda: answer(**request.path_params))

        return Route(path, _plainly(endpoint, _refusal))

    def _page(self, pages: Pages, page: Page) -> Route:
        async def endpoint(request: Request) -> Response:
            if request.method != "POST":
                visit = Visit(self._public, request, {})
                return await self._work(request, self._reader, lambda: pages.show(page, visit))
            self._public.check_origin(request)
            fields = dict(parse_qsl((await _body(request)).decode(errors="replace")))
            visit, start = Visit(self._public, request, fields), time.monotonic()
            response = await self._work(request, self._writer, lambda: pages.take_form(page, visit))
            if visit.field("form") in SAME_TIME_FOR_ALL:
                await asyncio.sleep(start + limits.SIGN_IN_SECONDS - time.monotonic())
            self._daemon.wake()
            return response

        def refusal(trouble: Trouble) -> Response:
            return html(self._public, "trouble", trouble.status, text=str(trouble), url=self._public.url)

        return Route(page.path, _plainly(endpoint, refusal), methods=["GET", *["POST"] * bool(page.forms)])

    def _post(self, api: Endpoint) -> Route:
        async def endpoint(request: Request) -> Response:
            self._public.check_origin(request)
            caller = Caller(self._public.cookie(request, SIGNED_IN), request.path_params["game"])
            asked = await _read(request, api.form)
            thread = self._threads[api.thread]
            response = await self._work(request, thread, lambda: _json(api.answer(caller, asked)))
            if thread is self._writer:
                self._daemon.wake()
            return response

        return Route(f"/play/{{game}}/api/{api.name}", _plainly(endpoint, _refusal), methods=["POST"])

    async def _work(
        self, request: Request, thread: ThreadPoolExecutor, job: Callable[[], Response]
    ) -> Response:
        if self._waiting >= limits.MOST_WAITING:
            raise Trouble(503, "busy", _BUSY)
        seconds = 0.0

        def timed() -> Response:
            nonlocal seconds
            start = time.thread_time()
            try:
                return job()
            finally:
                seconds = time.thread_time() - start

        self._waiting += 1
        try:
            return await asyncio.wrap_future(thread.submit(timed))
        finally:
            self._waiting -= 1
            if thread is not self._writer:  # a Send's time is mostly the captains'
                self._allowances.charge(
                    _address(request.scope), max(seconds / limits.SECONDS_A_REQUEST - 1, 0)
                )


def _plainly(
    endpoint: Callable[[Request], Awaitable[Response]], refusal: Callable[[Trouble], Response]
) -> Callable[[Request], Awaitable[Response]]:
    """Whatever goes wrong, the page gets a sentence to show, and the log gets nothing of the request."""

    async def guarded(request: Request) -> Response:
        try:
            return await endpoint(request)
        except Trouble as trouble:
            return refusal(trouble)
        except StorageError as error:
            log.error("%s", error)
            return refusal(Trouble(503, "storage", _NO_STORAGE))
        except HTTPException:
            raise
        except Exception as error:
            log.error("The page made the judge fail: %s", describe(error))
            return refusal(Trouble(500, "failed", "The judge has failed at this. Your draft is kept."))

    return guarded


async def _read(request: Request, form: type[R]) -> R:
    try:
        return form.model_validate_json(await _body(request))
    except ValidationError as error:
        many = any(fault["type"] == "too_long" for fault in error.errors())
        why = f"A draft holds at most {MAX_ORDERS} orders." if many else "The judge cannot read that request."
        raise Trouble(400, "unfit", why) from None


async def _body(request: Request) -> bytes:
    too_large = Trouble(
        413, "unfit", f"That is too much to send: the limit is {limits.MOST_BYTES // 1024} KB."
    )
    if int(request.headers.get("Content-Length", 0)) > limits.MOST_BYTES:
        raise too_large
    body = b""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > limits.MOST_BYTES:
                    raise too_large
    except (ClientDisconnect, TimeoutError):
        raise Trouble(400, "unfit", "The request was cut short.") from None
    return body


def _address(scope: Scope) -> str:
    return str(scope["client"][0]) if scope["client"] else ""


def _json(answer: Any, status: int = 200) -> Response:
    return Response(_JSON.dump_json(answer, exclude_defaults=True), status, media_type="application/json")


def _refusal(trouble: Trouble) -> Response:
    return _json({"trouble": trouble.kind, "message": str(trouble)}, trouble.status)
