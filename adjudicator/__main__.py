"""Starts the `adjudicator` command, which `python -m adjudicator` is too."""

import atexit
import gc

from adjudicator.cli import main


def run() -> None:
    # Most objects that a command makes last until it ends: the libraries' classes, and the rows it lists.
    # Python would search them for garbage after every 700, and again at the exit, and find next to none.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    main(prog_name="adjudicator")


if __name__ == "__main__":
    run()
