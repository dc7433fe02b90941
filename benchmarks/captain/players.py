"""Those whom the captain is measured against. Each answers one seat's question from what that seat knows."""

import dataclasses
import importlib
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from functools import cache, partial
from io import BytesIO
from pathlib import Path

from adjudicator.captain import choose
from adjudicator.fog import Knowledge, View
from adjudicator.rules import actions as a

Player = Callable[[View, int, Knowledge | None], a.SeatAction]

LAST_RELEASE = "a488b35"

full: Player = choose
quick: Player = partial(choose, quick=True)
easy: Player = partial(choose, easy=True)


def last_release(view: View, secret: int, knowledge: Knowledge | None) -> a.SeatAction:
    action = _last_captain()(view, secret, knowledge)
    return getattr(a, type(action).__name__)(**dataclasses.asdict(action))


@cache
def _last_captain() -> Player:
    """Takes that commit's package from git, under another name so that both can be loaded."""
    command = ["git", "-C", str(Path(__file__).parents[2]), "archive", f"{LAST_RELEASE}:adjudicator"]
    packed = subprocess.run(command, capture_output=True, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(packed)) as tree:
        tree.extractall(Path(folder, "last_release"), filter="data")
        for module in Path(folder).rglob("*.py"):
            module.write_text(module.read_text().replace("adjudicator.", "last_release."))
        sys.path.append(folder)
        return importlib.import_module("last_release.captain").choose
