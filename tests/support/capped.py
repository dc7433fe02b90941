"""Runs work in a forked process that the kernel ends if it takes too much memory or processor time."""

import multiprocessing
import resource
import traceback
from pathlib import Path

import pytest


def capped(work, seconds=2, megabytes=200):
    """What `work` returns. The caps count from the fork, so imports cost nothing. Needs Linux."""
    if not Path("/proc/self/statm").exists():
        pytest.skip("only Linux enforces a cap on memory")
    context = multiprocessing.get_context("fork")
    receiving, sending = context.Pipe(duplex=False)
    child = context.Process(target=_run, args=(work, seconds, megabytes, sending))
    child.start()
    sending.close()
    try:
        with receiving:
            failure, result = receiving.recv()
    except EOFError:
        failure = f"It was killed for taking more than {seconds} s or {megabytes} MB."
    finally:
        child.join()
    assert not failure, failure
    return result


def _run(work, seconds, megabytes, sending):
    memory = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + megabytes * 2**20
    for kind, most in (
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_CPU, seconds),
        (resource.RLIMIT_CORE, 0),
    ):
        resource.setrlimit(kind, (most, most))
    try:
        sending.send(("", work()))
    except Exception:
        sending.send((traceback.format_exc(), None))
