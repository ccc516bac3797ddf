import discord
import pytest

pytestmark = pytest.mark.usefixtures("tor")


def cached(game):
    return game.stage.bot.get_guild(game.server.id)


async def test_the_gm_role_takes_over_from_manage_server_until_it_is_deleted(game, gm, ann):
    role = game.stage.things["@Referee"] = game.server.create_role("Referee")
    assert "You do not have that role" in (await gm("/setup gm_role:@Referee")).private
    assert "the table's GM role" in (await gm("/drain 1")).refusal
    referee = game.join("Cy", role)
    assert (await referee("/drain 1")).title == "Tor: Strength 10 → 9"
    await cached(game).get_role(role.id).delete()
    await game.env.settle()
    assert "Manage Server" in (await referee("/drain 1")).refusal
    assert "the GM role was deleted" in (await gm("/setup")).private
    assert not (await gm("/drain 1")).refusal


async def test_only_setup_is_hidden_from_players_and_it_refuses_them_too(game, ann):
    declared = game.env.backend.commands[None].values()
    assert [one["name"] for one in declared if one["default_member_permissions"]] == ["setup"]
    assert "not visible" in await ann.try_typing("/setup")
    game.show_setup_to_everyone()
    assert "Manage Server" in (await ann("/setup pings:True")).refusal


async def test_everyone_can_be_the_gm_role(game, gm, bob):
    await gm("/setup", gm_role=game.server.default_role)
    assert (await bob("/drain 1")).title == "Tor: Strength 10 → 9"


async def test_a_table_has_its_own_characters_clock_and_history(game, gm, ann):
    crypt = game.server.create_text_channel("crypt")
    await gm("/drain 1 duration:1 round")
    assert (await gm.at(crypt)("/setup table:Friday")).title == "This channel plays at Friday"
    assert "no character named" in (await ann.at(crypt)("/sheet Tor")).refusal
    assert "Tor" not in (await ann.at(crypt)("/history")).text
    await ann.at(crypt)("/character create Tor strength:15")
    await gm.at(crypt)("/advance 1 day")
    await game.restart()
    assert (await ann("/sheet")).lines[1] == "Strength 9 (permanent 10)"
    await gm.at(crypt)("/setup table:main")
    assert await gm.suggestions("setup", "table") == ["main", "Friday"]
    await gm("/setup table:friday")
    assert (await ann("/sheet")).lines[1] == "Strength 15"


async def test_buttons_do_not_reach_a_table_that_the_channel_has_left(game, gm, ann):
    posted = {
        "Delete": await ann("/character delete Tor"),
        "Undo": await gm("/drain 1"),
        "Approve": await ann("/buff strength 1"),
        "Roll the rest": await gm("/groupcheck 12"),
        "Peek": await ann("/strcheck 12 secret:gm", 1, 1),
        "Redo": await gm.click(await gm("/adjust +1"), "Undo"),
    }
    for _ in range(5):
        await ann("/hp -1")
    posted["Next"] = await ann("/history")
    await gm("/setup table:Friday")
    await ann("/character create Osk strength:4")
    for label, reply in posted.items():
        assert "table" in (await gm.click(reply, label)).refusal


async def test_threads_and_forum_posts_follow_their_parent(game, gm, ann):
    crypt, forum = game.server.create_text_channel("crypt"), game.server.create_forum_channel("f")
    await gm.at(crypt)("/setup table:Friday")
    await ann.at(crypt)("/character create Osk strength:4")
    public = discord.ChannelType.public_thread
    await cached(game).get_channel(crypt.id).create_thread(name="stairs", type=public)
    await cached(game).get_channel(forum.id).create_thread(name="post", content="Welcome")
    await game.env.settle()
    assert (await ann.at(crypt.threads[0])("/strcheck 12", 1, 1)).public.startswith("Osk: Success")
    assert (await ann.at(forum.threads[0])("/strcheck 12", 1, 1)).public.startswith("Tor: Success")
    assert f"follows <#{crypt.id}>" in (await gm.at(crypt.threads[0])("/setup")).text


async def test_each_forum_post_can_have_its_own_table(game, gm, ann):
    forum = game.server.create_forum_channel("campaigns")
    for name in ("Keep", "Crypt", "Chatter"):
        await cached(game).get_channel(forum.id).create_thread(name=name, content="Welcome")
    await game.env.settle()
    keep, crypt, chatter = forum.threads
    for post, hero in ((keep, "Osk"), (crypt, "Wren")):
        joined = await gm.at(post)(f"/setup table:{post.name}")
        assert (joined.title, "follows" in joined.text) == (
            f"This thread plays at {post.name}",
            False,
        )
        await ann.at(post)(f"/character create {hero} strength:4")
    await game.restart()
    titles = [(await ann.at(where)("/sheet")).title for where in (keep, crypt, chatter)]
    assert titles == ["Osk", "Wren", "Tor"]

    await cached(game).get_thread(keep.id).delete()
    await game.env.settle()
    assert await game.stage.bot.database.rows("SELECT channel_id FROM channels") == [(crypt.id,)]


async def test_a_thread_can_play_at_main_while_its_parent_does_not(game, ann):
    elsewhere = game.on_another_server(ann)
    await elsewhere("/setup table:Friday")
    channel = game.stage.bot.get_channel(elsewhere.channel.id)
    await channel.create_thread(name="aside", type=discord.ChannelType.public_thread)
    await game.env.settle()
    in_thread = elsewhere.at(elsewhere.channel.threads[0])
    await in_thread("/setup table:main")
    await game.restart()
    assert (await in_thread("/setup")).title == "This thread plays at main"
    assert (await elsewhere("/setup")).title == "This channel plays at Friday"

    assert (await in_thread("/setup table:Keep reset:table")).refusal
    back = await in_thread("/setup reset:table")
    assert (back.title, "follows" in back.text) == ("This thread plays at Friday", True)
    await elsewhere("/setup reset:table")
    assert (await in_thread("/setup")).title == "This thread plays at main"


async def test_another_server_starts_empty_and_needs_no_set_up(game, ann):
    elsewhere = game.on_another_server(ann)
    assert "Nobody has a character" in (await elsewhere("/party")).refusal
    assert (await elsewhere("/roll 1d6", 4)).title == "4"
