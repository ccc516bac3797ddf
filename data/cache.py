"""What was most recently in use, so that a roll needs no query."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Any, Protocol

# A size of 1 is about 250 bytes, so this is about 40 MB.
MOST_SIZE = 160_000


class Sized(Protocol):
    @property
    def size(self) -> int: ...


class Cache:
    def __init__(self) -> None:
        self.size = 0
        self._held: OrderedDict[Hashable, Sized] = OrderedDict()

    def get(self, key: Hashable) -> Any:
        found = self._held.get(key)
        if found is not None:
            self._held.move_to_end(key)
        return found

    def put(self, key: Hashable, value: Sized) -> None:
        self.drop(key)
        self._held[key] = value
        self.size += value.size
        while self.size > MOST_SIZE:
            self.drop(next(iter(self._held)))

    def drop(self, key: Hashable) -> None:
        if key in self._held:
            self.size -= self._held.pop(key).size
