"""Fuzzes parse, roll and render: `python -m benchmarks.fuzz_dice -max_total_time=180`.

It needs atheris (`pip install atheris`), and passes its options on to libFuzzer. Text that breaks
a promise of `tests/dice/promises.py` ends the run, and is printed.
"""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

SEEDS = (
    "2D10<=12",
    "6x4d6k3; 6#4dF; 6 4d%dl1",
    "(2d6ro<3+-4)*2//3 # comment",
    "d20+3[bless] adv >= 15 stealth",
    "10d10!>=9rr1mi2ma9kl5t7 ! comment",
    "6d6*1.5[fire] slashing 2d6 secret:me",
    "3d6 ie6 ph1 << 3 x 10 ≥ ２ − 1",
)
# The fuzzer cannot see into regular expressions, so it is told the words that they look for.
WORDS = (
    "d20 d6 d% dF kh kl dl dh pl ph ie e= ro rr ir mi ma tl >> << >= <= // adv dis keep drop "
    "1000 10000 999999999 × ÷ − ≤ ≥ ［ ］ ６ ² \u200b \u3000 <@1>"
)


def main() -> None:
    atheris = import_module("atheris")
    with atheris.instrument_imports(include=["rules", "lark"]):
        check_text = import_module("tests.dice.promises").check_text

    def try_one(data: bytes) -> None:
        text = data.decode(errors="ignore")
        try:
            check_text(text, seed=len(data))
        except Exception:
            print(f"Failed on {text!r}", flush=True)
            raise

    with TemporaryDirectory() as folder:
        corpus, words = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, seed in enumerate(SEEDS):
            (corpus / str(number)).write_bytes(seed.encode())
        words.write_text("\n".join(map(_entry, WORDS.split(" "))))
        options = [
            f"-dict={words}",
            f"-artifact_prefix={gettempdir()}/",
            "-max_len=520",
            "-timeout=2",
        ]
        atheris.Setup([sys.argv[0], *options, *sys.argv[1:], str(corpus)], try_one)
        atheris.Fuzz()


def _entry(word: str) -> str:
    return '"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"'


if __name__ == "__main__":
    main()
