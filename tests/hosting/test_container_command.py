"""The script that the Docker image runs, around a real `bendbars run`."""

import shutil
import sys
from pathlib import Path

import pytest

from tests.loopback import until
from tests.loopback.process import POINT_AT_LOOPBACK, RUN_BENDBARS

SCRIPT = Path(__file__).parents[2] / "deploy" / "run-then-wait.sh"


@pytest.fixture
def container(discord, process, tmp_path):
    aim = POINT_AT_LOOPBACK.format(url=discord.url, gateway_url=discord.gateway_url)
    command = tmp_path / "bendbars"
    command.write_text(f"#!/bin/sh\nexec '{sys.executable}' - <<'END'{aim}{RUN_BENDBARS}END\n")
    command.chmod(0o755)
    # Nothing else is on the path, so no `bendbars` that is aimed at Discord can be found.
    (tmp_path / "sleep").symlink_to(shutil.which("sleep"))
    process.program = f"import os; os.execv('/bin/sh', ['sh', {str(SCRIPT)!r}])"
    return process


async def test_stopping_it_stops_the_bot_cleanly(container, tmp_path):
    await container.start(PATH=str(tmp_path))
    assert await container.stop() == 0
    assert "Stopping once" in container.log
    assert "Waiting" not in container.log


async def test_a_failure_waits_until_it_is_stopped(container, tmp_path):
    await container.launch(PATH=str(tmp_path), DISCORD_TOKEN="out.of.date")
    await until(lambda: "Waiting 90 seconds" in container.log)
    assert await container.stop() == 1
