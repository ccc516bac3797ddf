"""`bendbars backup`'s refusals."""

import pytest

from cogs.main import main
from tests.hosting.looking import sql


@pytest.fixture
def back_up(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    monkeypatch.setenv("BENDBARS_DATABASE", str(path))
    return lambda target: main(["backup", str(target)])


@pytest.mark.parametrize(
    ("target", "cause"),
    [("bendbars.sqlite3", "already exists"), ("nowhere/copy.sqlite3", "a folder that you can")],
)
def test_a_bad_target_is_refused(path, back_up, target, cause):
    sql(path, "CREATE TABLE meta (key)")
    with pytest.raises(SystemExit, match=cause):
        back_up(target)


def test_a_missing_database_is_refused_and_not_created(path, back_up):
    with pytest.raises(SystemExit, match="There is no database"):
        back_up("copy.sqlite3")
    assert list(path.parent.iterdir()) == []


def test_a_failed_backup_leaves_no_file(path, back_up):
    path.write_text("name,strength\n" * 100)
    with pytest.raises(SystemExit, match="not a database"):
        back_up("copy.sqlite3")
    assert list(path.parent.iterdir()) == [path]
