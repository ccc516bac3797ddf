"""Small things remembered for a while, which are not worth a write and may be lost."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

MOST = 4096


class Recent:
    def __init__(self) -> None:
        self._held: OrderedDict[Hashable, Any] = OrderedDict()

    def get(self, key: Hashable) -> Any:
        return self._held.get(key)

    def put(self, key: Hashable, value: object) -> None:
        self._held[key] = value
        self._held.move_to_end(key)
        if len(self._held) > MOST:
            self._held.popitem(last=False)
