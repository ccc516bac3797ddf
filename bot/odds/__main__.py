"""The odds process: answers pickled requests from its input until the input closes."""

import os
import pickle
import signal
import sys
import time
import traceback
from queue import SimpleQueue
from threading import Thread

import psutil

from bot.odds.worker import Odds
from rules.dice import parse
from rules.errors import Refusal


def main() -> None:
    # Ctrl-C reaches the whole terminal, but it is for the bot to end this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    # The first chart loads the libraries and fonts, before any user's time runs. It also comes
    # before the reading thread: on Windows, loading numpy hangs while a thread waits on the input.
    _answer("1d6>=4")
    most_megabytes = int(sys.argv[1])
    half_full = (_megabytes_in_use() + most_megabytes) / 2
    requests: SimpleQueue[str | None] = SimpleQueue()
    Thread(target=_read, args=[requests], daemon=True).start()
    Thread(target=_watch_memory, args=[most_megabytes], daemon=True).start()
    while True:
        text = requests.get()
        # icepool keeps what it has worked out, which must not count against the next user.
        if text is None and _megabytes_in_use() > half_full:
            os._exit(0)
        pickle.dump(True if text is None else _answer_or_refusal(text), answers)
        answers.flush()


def _answer(text: str) -> Odds:
    # Imported late, so that a Ctrl-C during the slow import is already ignored.
    from bot.odds.chart import report

    return report(parse(text))


def _answer_or_refusal(text: str) -> Odds | Refusal:
    try:
        return _answer(text)
    except Refusal as refusal:
        return refusal
    except (MemoryError, RecursionError):
        os._exit(1)
    except Exception:
        traceback.print_exc()
        return Refusal("Working out those odds went wrong. Try a simpler roll.", "2d10<=12")


def _read(requests: SimpleQueue[str | None]) -> None:
    """The input closes however the bot ends, and this thread sees it even during a long sum."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _megabytes_in_use() -> float:
    return psutil.Process().memory_info().rss / 2**20


def _watch_memory(most_megabytes: int) -> None:
    """A thread, because macOS ignores memory rlimits and Windows has none."""
    while _megabytes_in_use() <= most_megabytes:
        time.sleep(0.05)
    os._exit(1)


if __name__ == "__main__":
    main()
