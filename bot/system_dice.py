"""The operating system's random bytes, read a block at a time.

Each call to the system frees the interpreter's lock for an instant. A thread that rolls hundreds of
dice would so keep taking it back, before the event loop had woken to have its turn.
"""

import io
import os
from typing import Any

from rules.dice import FairDice


class _System(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        buffer[:] = os.urandom(len(buffer))
        return len(buffer)


def system_dice() -> FairDice:
    return FairDice(io.BufferedReader(_System()).read)
