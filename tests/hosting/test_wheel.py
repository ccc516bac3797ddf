"""A host installs the wheel, which can lack a file that the checkout has."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "cogs", "data", "rules")
# The checkout is on the path too, and must not stand in for a package that the wheel lacks.
PLAY_THE_TRANSCRIPT = f"""
import pathlib
for name in {PACKAGES}:
    assert pathlib.Path(__import__(name).__file__).resolve().is_relative_to(pathlib.Path.cwd())
from cogs.main import main
main(["demo", "--transcript"])
"""


def python(*arguments, folder):
    ran = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    return ran.stdout


def files_in(folder):
    paths = (path for package in PACKAGES for path in (folder / package).rglob("[!.]*"))
    return {path.relative_to(folder) for path in paths if path.is_file() and path.suffix != ".pyc"}


def test_the_wheel_holds_every_file_and_plays_the_demo(tmp_path):
    python("-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, folder=ROOT)
    (built,), unpacked = tmp_path.glob("*.whl"), tmp_path / "unpacked"
    with ZipFile(built) as wheel:
        wheel.extractall(unpacked)
    assert files_in(unpacked) == files_in(ROOT)
    assert b"The party leaves the dungeon" in python("-c", PLAY_THE_TRANSCRIPT, folder=unpacked)
