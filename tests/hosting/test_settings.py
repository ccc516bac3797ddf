import logging
import sys

import pytest

import cogs.main
from bot.app.settings import CannotRun, read_settings


@pytest.fixture(autouse=True)
def dot_env(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    for name in ("DATABASE", "LOG_LEVEL", "SHARDS", "COMMANDS"):
        monkeypatch.delenv(f"BENDBARS_{name}", raising=False)
    return tmp_path / ".env"


def test_the_example_needs_only_a_token(dot_env, request):
    dot_env.write_bytes((request.config.rootpath / ".env.example").read_bytes())
    settings = read_settings()
    assert (settings.log_level, settings.shards) == (logging.INFO, (None, None))
    assert settings.database.parts[-2:] == ("bendbars", "bendbars.sqlite3")
    assert settings.token not in repr(settings)


def test_the_environment_wins_unless_it_is_blank(dot_env, monkeypatch):
    dot_env.write_text("DISCORD_TOKEN=from.the.file\nBENDBARS_LOG_LEVEL = warning \n")
    monkeypatch.setenv("BENDBARS_LOG_LEVEL", "")
    assert (read_settings().token, read_settings().log_level) == ("a.b.c", logging.WARNING)


@pytest.mark.parametrize(
    ("text", "shards"), [("4", (4, None)), ("0/4", (4, [0])), ("1-3,6/8", (8, [1, 2, 3, 6]))]
)
def test_shards(monkeypatch, text, shards):
    monkeypatch.setenv("BENDBARS_SHARDS", text)
    assert read_settings().shards == shards


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DISCORD_TOKEN", "Bot a.b.c"),
        ("DISCORD_TOKEN", "“a.b.c”"),
        ("BENDBARS_LOG_LEVEL", "loud"),
        ("BENDBARS_COMMANDS", "some"),
        *[("BENDBARS_SHARDS", text) for text in ("0", "4/4", "2-1/4", "0-1", "many")],
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(CannotRun, match=name) as refused:
        read_settings()
    assert "a.b.c" not in str(refused.value)


def test_a_dot_env_as_powershell_saves_it_is_explained(dot_env):
    dot_env.write_text("DISCORD_TOKEN=a.b.c", "utf-16")
    with pytest.raises(CannotRun, match="Save it as UTF-8"):
        read_settings()


def test_the_demo_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    with pytest.raises(SystemExit, match="demo extra"):
        cogs.main.main(["demo"])
