"""An import beside other commands, over a connection on which they can overlap."""

from tests.loopback import BotTask, Discord

NPCS = "name,strength,npc\nTor,11,no\n" + "".join(f"Orc {n},9,yes\n" for n in range(450))


async def test_an_import_lands_while_hp_keeps_changing_and_no_wound_is_lost(tmp_path):
    async with Discord() as discord, BotTask(discord, tmp_path / "bendbars.sqlite3") as bot:
        server = discord.server()
        gm, ann = server.member("Gail", manage=True), server.member("Ann")
        await bot.start()
        await ann.slash("character create", name="Tor", strength="10", max_hp=9999)
        upload, hp = gm.slash("import", file=("orcs.csv", NPCS.encode())), 9999
        while not upload.done.is_set():
            hp -= 1
            assert f"{hp}/9999" in (await ann.slash("hp", change="-1")).text
        assert hp < 9998
        assert "450 added, 1 updated" in upload.text
        sheet = (await ann.slash("sheet")).text
        assert f"{hp}/9999" in sheet
        assert "Strength 11" in sheet
