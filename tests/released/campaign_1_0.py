"""What was played for the recording of release 1.0. It runs only on that release's code."""

from tests.released.cast import figures

ODD_WEAPONS = {
    "Slasher": "1d8 slashing 2d6 fire",
    "Ranger": "2-8",
    "Stinger": "1d4 # + poison, save or die",
    "Slipper": "1d6+1 advantge",
    "Whisperer": "1d6 secret",
    "Rambler": "1d6 # " + "a very fine blade, " * 8 + "indeed",
}
ODD_ROLLS = {
    "fireball": "8d6",
    "both": "1d20 ! Attack; 1d8 ! Damage",
    "flame": "1d8 slashing 2d6 fire",
    "slip": "1d20+5 disad",
    "hush": "1d20 secret:me",
    "omen": "d66",
    "Sneak Attack": "1d6+2d6 # [[from behind]] @here",
}
LONG_LABEL = "down the well, " * 7
IMPORTED = b"name,strength,npc,hp,max_hp\nOgre,18/76,yes,30,40\nWolf,12,yes,7,7\n"


async def make_history(do, gm, ann, bob):
    brannoc = "strength:18/64 max_hp:26 thac0:17 ac:4 weapon:1d8 weight:180 class:fighter"
    await do(ann(f"/character create Brannoc {brannoc}"))
    await do(bob("/character create Þór strength:10 dexterity:11 body:3", 4, 7, 2))
    await do(bob("/character create Wren strength:9 ruleset:percentile max_hp:12 ac:7"))
    await do(bob("/character use Þór"))
    await do(gm("/character create Ogre strength:18/00 npc:True max_hp:39 ac:5 weapon:1d10"))
    await do(gm("/character create Lurker strength:17 npc:True max_hp:77 ac:2"))
    await do(gm("/character create Bat strength:3 count:30 max_hp:2"))
    for name, weapon in ODD_WEAPONS.items():
        await do(gm(f"/character create {name} strength:12 npc:True max_hp:9 weapon:{weapon}"))
    await do(gm("/character create Typo strength:9 npc:True"))
    await do(gm("/undo"))
    await do(gm("/character create Porter strength:14 npc:True max_hp:6"))
    await do(gm("/character edit Porter player:@Ann name:Hob"))
    await do(ann("/character use Brannoc"))
    await do(ann("/carry 60"))
    await do(ann("/attack Ogre", 18, 5))
    await do(gm("/attack Brannoc character:Ogre", 19, 2))
    await do(gm("/damage 1d4 target:Bat 1 character:Brannoc", 4))
    await do(bob("/hp +1d4 character:Brannoc", 3))
    await do(gm("/buff item 19 name:girdle character:Brannoc"))
    await do(gm("/buff spell 5 character:Wren", 3))
    await do(gm("/drain 2 character:Þór duration:1 turn name:shadow"))
    await do(gm("/buff strength 1 character:party duration:1 round"))
    await do(gm("/drain 1 character:Ogre name:hex"))
    await do(gm("/advance 3 rounds"))
    await do(gm.click(await do(gm("/undo")), "Redo"))
    await do(gm("/buff end hex character:Ogre"))
    await do(gm("/adjust +1 character:Þór reason:training"))
    await do(gm.click(await do(bob("/buff strength 1 name:ale")), "Approve"))
    await do(gm("/import", file=("foes.csv", IMPORTED)))
    await do(gm.click(await do(gm("/character delete Bat 2")), "Delete"))
    await do(gm("/undo"))
    await do(gm.click(await do(gm("/character delete Bat 3")), "Delete"))
    revealed = await do(ann("/damage target:Ogre secret:gm", 1), "revealed blow")
    await do(gm.click(revealed, "Reveal"))
    await do(gm("/damage 1d6 target:Wren character:Ogre secret:me", 1), "GM's own blow")
    await do(ann("/damage target:Wolf secret:gm", 1), "undone blow")
    await do(gm("/undo character:Wolf"))
    await do(ann("/attack Ogre secret:gm", 17, 2), "blind blow")
    await do(gm("/hp -1 character:Bat 4"))
    await do(gm("/undo"), "undone")
    await do(bob("/hp -5"), "wound")


async def leave_posts(do, gm, ann, bob):
    for name, dice in ODD_ROLLS.items():
        await do(ann(f"/saved add name:{name} dice:{dice}"))
    await do(ann("/roll 2d6+1 label:a:b Þ", 1, 2), "short roll")
    await do(ann(f"/roll 2d6 label:{LONG_LABEL}", 1, 2), "long roll")
    await do(ann("/roll flame", 3), "odd roll")
    await do(ann("/roll 1d100 label:listen secret:gm", 73), "roll for the GM")
    await do(bob("/roll 1d100 secret:me", 64), "own secret")
    await do(ann("/strcheck 12 reason:the gate secret:gm", 4, 5), "blind check")
    await do(bob("/buff strength 1d4 duration:2 turns name:potion"), "request")
    await do(bob("/buff spell 3 character:Hob"), "request for a spell")
    await do(gm.click(await do(bob("/buff strength 9")), "Deny"))
    check = await do(gm("/groupcheck 14 reason:the door who:party, Ogre"), "group check")
    await do(ann.click(check, "Roll", 2, 3))
    await do(gm("/groupcheck 7 hidden:True"), "hidden group check")
    await do(bob("/character delete Wren"), "deletion")
    await do(gm("/party"), "party")
    await do(gm("/character list"), "list")
    await do(gm("/history"), "GM's history")
    await do(ann("/history"), "history")
    await do(gm("/history Ogre"), "Ogre's history")


async def play_on_friday(do, gm, ann, bob):
    await do(gm("/setup table:friday ruleset:percentile gm_role:@Referee player_buffs:deny"))
    do.cards["no character"] = await bob("/sheet")
    form = await bob.click(do.cards["no character"], "Create")
    await do(bob.submit(form, name="Osk", strength="18"), "plain 18")
    await do(ann.click(await do(ann("/character create Ulf strength:18")), "Roll d100", 42))
    await do(gm("/character create Rat strength:3 count:30"))
    await do(gm("/party"), "friday's party")
    return form.result.modal


async def record(do, game):
    people = game.gm, game.ann, game.bob
    await make_history(do, *people)
    await leave_posts(do, *people)
    await do.save(await play_on_friday(do, *(one.at(game.friday) for one in people)))

    async def look():
        return figures(await game.table())

    seen = [sheet.name for sheet in (await game.table()).characters.values() if sheet.seen]
    tables = {"main": await look(), "friday": figures(await game.table(game.friday)), "seen": seen}
    do.write("tables", tables | {"undoing": await do.undo_everything(look)})
