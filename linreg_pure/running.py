"""Housekeeping for long jobs: telling a listener how far they are, and borrowing a setting of Python's."""

import gc
from _thread import allocate_lock
from collections.abc import Callable
from contextlib import ContextDecorator
from typing import Any

# The command line adds a listener when stderr is a terminal. The library itself never prints.
listeners: list[Callable[[str, int, int], None]] = []


def progress(task: str, done: int, total: int = 0) -> None:
    """Announce that `done` steps of a task are finished. A total of 0 means that it is unknown."""
    for listener in listeners:
        listener(task, done, total)


class Borrowed(ContextDecorator):
    """A setting that all threads share. The first to enter changes it, and the last to leave puts it back."""

    def __init__(self, swap: Callable[[Any], Any], value: Any) -> None:
        self._swap, self._value, self._lock, self._users = swap, value, allocate_lock(), 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._before = self._swap(self._value)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._swap(self._before)


def _swap_collector(enabled: bool) -> bool:
    before = gc.isenabled()
    (gc.enable if enabled else gc.disable)()
    return before


# Stops the cycle collector from rescanning millions of numbers, which hold no cycles.
collector_paused = Borrowed(_swap_collector, False)
