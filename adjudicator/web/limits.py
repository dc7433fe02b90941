"""What one client, and all of them together, may cost the judge."""

import time
from collections import OrderedDict

MOST_BYTES = 64 * 1024
"""In a request's body."""
PER_SECOND, BURST = 30, 300
"""Requests from one address."""
SECONDS_A_REQUEST = 0.02
"""One that takes the judge longer counts as several."""
MOST_WAITING = 64
MOST_CONNECTIONS = 200
"""Well under the usual limit on open files, which the mail and the database share."""
BODY_SECONDS = 10
"""For a request's body to arrive. Clients that are slow with their headers never get past the proxy."""
KEEP_ALIVE_SECONDS = 5
"""For an idle connection. A proxy has to close its own sooner."""
SIGN_IN_SECONDS = 0.4
"""The least time that a sign-in form takes, so that the work done for a member does not show."""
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
