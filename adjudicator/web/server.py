"""Serves the page from a thread of the daemon's."""

import logging
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Thread

import uvicorn
from starlette.types import ASGIApp

from adjudicator.errors import OperatorError
from adjudicator.web import limits
from adjudicator.web.app import App

_BACKLOG = 128
_SHUTDOWN_SECONDS = 3


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        why = (error.strerror or "").partition(" (")[0]
        raise OperatorError(f"The board page cannot listen on {host}:{port}: {why}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or each answer waits 40 ms
    return listener


@contextmanager
def serving_page(listener: socket.socket, app: App) -> Iterator[None]:
    with closing(app), serving(listener, app):
        yield


@contextmanager
def serving(listener: socket.socket, app: ASGIApp) -> Iterator[None]:
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)  # a warning for each bad request fills a disk
    settings = uvicorn.Config(
        app,
        limit_concurrency=limits.MOST_CONNECTIONS,
        ws="none",
        loop="asyncio",
        lifespan="off",
        backlog=_BACKLOG,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=limits.KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    server = uvicorn.Server(settings)
    thread = Thread(target=server.run, args=([listener],), name="page", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()
