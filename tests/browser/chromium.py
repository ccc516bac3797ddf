"""Finds the browser. Run as a program, it fails if the machine has none."""

import os
import shutil
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome")


def installed():
    return os.environ.get("BENDBARS_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


async def launch(playwright):
    """With none installed, Playwright uses the one that it has fetched."""
    return await playwright.chromium.launch(executable_path=installed(), args=["--disable-quic"])


if __name__ == "__main__":
    sys.exit(0 if installed() else 1)
