"""Records a release: `python -m tests.released.record RELEASE FOLDER`, on that release's code.

A release's recording is never remade.
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.playing import playing
from tests.released.cast import take_seats
from tests.released.exports import export
from tests.released.interface import command_tree


class Recording:
    """`cards` holds, by a name, the messages that have buttons as they were last drawn."""

    def __init__(self, game, folder):
        self.game, self.folder, self.cards = game, folder, {}

    async def __call__(self, action, keep=None):
        reply = await action
        assert not reply.refusal, reply
        if keep:
            self.cards[keep] = reply
        return reply

    def messages(self):
        kept = ("id", "channel_id", "flags", "embeds", "components", "interaction_metadata")
        backend = self.game.env.backend
        return {
            name: [
                {key: getattr(backend.get_message(m.channel_id, m.id), key) for key in kept}
                for m in reply.messages
                if m.components
            ]
            for name, reply in self.cards.items()
        }

    def write(self, name, content):
        text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
        (self.folder / f"{name}.json").write_text(f"{text}\n", "utf-8")

    async def save(self, form):
        """The campaign as it stands, with a `form` that someone has open."""
        self.write("commands", command_tree(self.game.stage.bot))
        for format_ in ("json", "csv"):
            (self.folder / f"export.{format_}").write_bytes(await export(self.game.gm, format_))
        self.write("cards", self.messages() | {"form": form})
        with closing(sqlite3.connect(self.game.path)) as connection:
            connection.execute("VACUUM INTO ?", [str(self.folder / "campaign.sqlite3")])

    async def undo_everything(self, look):
        """Each standing change of the main table, newest first, and what its undo alters."""
        query = "SELECT id, command FROM changes WHERE table_id = 0 AND standing"
        with closing(sqlite3.connect(self.game.path)) as connection:
            standing = connection.execute(f"{query} ORDER BY position DESC").fetchall()
        steps, after = [], await look()
        for id_, command in standing:
            await self(self.game.gm.press(f"undo:{id_}"))
            before, after = after, await look()
            altered = {
                key: after.get(key) for key in before | after if before.get(key) != after.get(key)
            }
            steps.append({"id": id_, "command": command, "altered": altered})
        return steps


async def main(release, folder):
    campaign = import_module(f"tests.released.campaign_{release.replace('.', '_')}")
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        async with playing(Path(scratch, "bendbars.sqlite3")) as game:
            take_seats(game)
            await campaign.record(Recording(game, folder), game)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
