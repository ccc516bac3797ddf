"""What is asked of every release's recording alike."""

import pytest

from tests.released.exports import export, facts, lost, table_of
from tests.released.interface import folder, recorded

IN_BOTH = {
    *("approve", "create", "d100", "deny", "group", "history", "list", "party", "peek", "redo"),
    *("rest", "reveal", "roll", "secret", "stored", "undo"),
}
ACTIONS = {
    "1.0": {*IN_BOTH, "delete"},
    "1.1": {
        *IN_BOTH,
        *("attack", "deletion", "done", "endfight", "fightnudge", "forget", "groupnudge", "keep"),
        *("kinds", "monsters", "morale", "nextturn", "post", "putback", "remember", "strike"),
        *("takeback", "too"),
    },
}


def test_the_recording_holds_every_kind_of_button(release):
    cards = recorded(release, "cards")
    assert cards.pop("form")["custom_id"].partition(":")[0] == "created"
    rows = (row for card in cards.values() for message in card for row in message["components"])
    ids = (button["custom_id"] for row in rows for button in row["components"])
    assert {custom_id.partition(":")[0] for custom_id in ids} == ACTIONS[release]


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_the_database_exports_all_that_it_did(gm, release, format_):
    expected = facts((folder(release) / f"export.{format_}").read_bytes(), format_)
    assert lost(expected, await table_of(gm, format_)) == {}


@pytest.mark.parametrize("source", ["then", "now"])
@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_an_export_is_imported_on_another_server(game, gm, release, source, format_):
    released = (folder(release) / f"export.{format_}").read_bytes()
    content = released if source == "then" else await export(gm, format_)
    there = game.on_another_server(gm)
    assert not (await there("/import", file=(f"old.{format_}", content))).refusal
    assert lost(facts(released, format_), await table_of(there, format_)) == {}
