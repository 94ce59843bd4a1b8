"""Housekeeping for long jobs: telling a listener how far they are, and pausing the collector."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# The command line adds a listener when stderr is a terminal. The library itself never prints.
listeners: list[Callable[[str, int, int], None]] = []


def progress(task: str, done: int, total: int = 0) -> None:
    """Announce that `done` steps of a task are finished. A total of 0 means that it is unknown."""
    for listener in listeners:
        listener(task, done, total)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Stop the cycle collector from rescanning millions of numbers, which hold no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
