"""What one client, and all of them together, may cost the judge."""

import asyncio
import time
from collections import OrderedDict
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_BYTES = 64 * 1024
"""In a request's body."""
PER_SECOND, BURST = 30, 300
"""Requests from one address."""
SECONDS_A_REQUEST = 0.02
"""One that takes the judge longer counts as several."""
MOST_WAITING = 64
MOST_CONNECTIONS = 200
"""Well under the usual limit on open files, which the mail and the database share."""
SLOWEST_SECONDS = 30
"""For a request and its answer."""
KEEP_ALIVE_SECONDS = 5
"""For an idle connection. A proxy has to close its own sooner."""
_MOST_ADDRESSES = 10_000


class Allowances:
    """How many more requests each address may make at once. They come back at a steady rate."""

    def __init__(self) -> None:
        self._left: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def take(self, address: str) -> bool:
        allowed = self._now_left(address) >= 1
        if allowed:
            self.charge(address, 1)
        return allowed

    def charge(self, address: str, requests: float) -> None:
        self._left[address] = self._now_left(address) - requests, time.monotonic()
        self._left.move_to_end(address)
        if len(self._left) > _MOST_ADDRESSES:
            self._left.popitem(last=False)

    def _now_left(self, address: str) -> float:
        left, since = self._left.get(address, (BURST, time.monotonic()))
        return min(BURST, left + PER_SECOND * (time.monotonic() - since))


class Connection(H11Protocol):
    """Uvicorn by itself keeps any number of connections, and waits for a request for ever."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._time_limit = self._start_timer()
        if len(self.connections) > MOST_CONNECTIONS:
            # The one that has dawdled longest goes, so that idle sockets cannot shut the players out.
            others = (
                x for x in self.connections if isinstance(x, Connection) and not x.transport.is_closing()
            )
            min(others, key=lambda x: x._time_limit.when()).transport.abort()

    def on_response_complete(self) -> None:
        self._time_limit.cancel()
        self._time_limit = self._start_timer()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._time_limit.cancel()
        super().connection_lost(exc)

    def _start_timer(self) -> asyncio.TimerHandle:
        return self.loop.call_later(SLOWEST_SECONDS, self.transport.abort)
