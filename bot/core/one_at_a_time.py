"""Keeps one user from queueing up slow work."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.core.caller import Caller
from rules.refusal import Refusal


class OneAtATime:
    def __init__(self) -> None:
        self._running: dict[int, str] = {}

    @contextmanager
    def turn(self, caller: Caller) -> Iterator[None]:
        if caller.user in self._running:
            raise Refusal(
                f"Your last {self._running[caller.user]} is still running. Wait for its answer."
            )
        self._running[caller.user] = caller.command
        try:
            yield
        finally:
            del self._running[caller.user]
