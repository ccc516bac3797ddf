"""Saying which option a refusal is about, so that its advice keeps all else that was typed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rules.errors import Fix, Refusal


@contextmanager
def about(option: str, sample: str = "") -> Iterator[None]:
    """`sample` is a valid and harmless value to suggest. With none, the advice is /help."""
    try:
        yield
    except Refusal as refusal:
        if refusal.fix is None:
            refusal.fix, refusal.example = Fix(**{option: sample}) if sample else None, ""
        raise


def is_valid(check: Callable[[str], object], text: str) -> bool:
    with suppress(Refusal):
        check(text)
        return True
    return False


def if_valid(check: Callable[[str], object], guess: str) -> str:
    """A guess at what was meant, or nothing if it would be refused too."""
    return guess if is_valid(check, guess) else ""
