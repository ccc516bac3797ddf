"""Which tables a server has, and which one each channel plays at."""

from collections.abc import Mapping
from dataclasses import dataclass

from data.database import Batch, Database
from data.tables import Place
from rules.table.table import MAIN

MAIN_ID = 0

_WHOLE_SERVER = """
    SELECT 'table', table_id, json_extract(settings, '$.name') FROM tables WHERE server_id = ?
    UNION ALL SELECT 'channel', table_id, channel_id FROM channels WHERE server_id = ?
"""


@dataclass(frozen=True, slots=True)
class Server:
    """`tables` gives a name by id, and `channels` a table's id. Other channels play at `main`."""

    id: int
    tables: Mapping[int, str]
    channels: Mapping[int, int]

    @property
    def size(self) -> int:
        return 2 + len(self.tables) + len(self.channels)

    def place_of(self, channel_id: int) -> Place:
        return Place(self.id, self.channels.get(channel_id, MAIN_ID))


async def load_server(database: Database, server_id: int) -> Server:
    async def load() -> Server:
        rows = await database.rows(_WHOLE_SERVER, (server_id, server_id))
        names = {id_: name for kind, id_, name in rows if kind == "table"} | {MAIN_ID: MAIN}
        channels = {channel: id_ for kind, id_, channel in rows if kind == "channel"}
        return Server(server_id, dict(sorted(names.items())), channels)

    server: Server = database.cache.get(server_id) or await database.loaded_once(server_id, load)
    return server


def assign_channel(batch: Batch, server: Server, channel_id: int, table_id: int) -> None:
    channels = {**server.channels, channel_id: table_id}
    if table_id == MAIN_ID:
        del channels[channel_id]
        sql = "DELETE FROM channels WHERE server_id = ? AND channel_id = ?"
        batch.write(sql, [(server.id, channel_id)])
    else:
        sql = "INSERT OR REPLACE INTO channels VALUES (?, ?, ?)"
        batch.write(sql, [(server.id, channel_id, table_id)])
    batch.cached[server.id] = Server(server.id, server.tables, channels)
