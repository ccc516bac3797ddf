"""Refusals: the one way to say no."""

import re


class Refusal(Exception):
    """A request that changes nothing: its cause and, where there is one, a command that would work.

    The example may instead be one option (`character:Tor`) or dice, for the command that failed.
    Both are plain text and may quote what the user typed, so whoever shows them escapes them.
    """

    def __init__(self, cause: str, example: str = "") -> None:
        super().__init__(cause, example)
        self.cause = cause
        self.example = example

    def __str__(self) -> str:
        return self.cause


def quoted(text: str, most: int = 40) -> str:
    """What a user typed, on one line and short enough for a refusal."""
    line = " ".join(text.split())
    return f"“{line if len(line) <= most else line[: most - 1] + '…'}”"


class Typo(Refusal):
    """The request would do with `meant` in the place of `typed`, which may be part of an option."""

    def __init__(self, cause: str, example: str = "", *, typed: str = "", meant: str = "") -> None:
        super().__init__(cause, example)
        self.typed = typed.strip()
        self.meant = meant

    def mend(self, text: str) -> str:
        """The text as it was meant, or as it is if the slip is not in it."""
        if self.meant == self.typed:
            return text
        words = r"\s+".join(map(re.escape, self.typed.split()))
        # In a sentence, the same words may also stand outside the roll.
        for pattern in (rf"(?<=\[\[)\s*{words}\s*(?=\]\])", rf"(?<![^\W\dx]){words}(?!\w)"):
            if found := re.search(pattern, text, re.IGNORECASE):
                return text[: found.start()] + self.meant + text[found.end() :]
        return text


class StrayWords(Typo):
    """`words` follow an amount, and may belong in another option."""

    words = ""
