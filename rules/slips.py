"""Refusals that know what was most likely meant."""

import re

from rules.refusal import Refusal


class Slip(Refusal):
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


class StrayWords(Slip):
    """`words` follow an amount, and may belong in another option."""

    words = ""
