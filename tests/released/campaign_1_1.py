"""What was played for the recording of release 1.1. It runs only on that release's code."""

from tests.released.exports import export, table_of

SAVED_ROLLS = {"fireball": "3d6 # whoosh", "blast": "fireball*2", "Sneak Attack": "1d6+2"}
LONG_LABEL = "down the well, " * 7
# With the kinds that are typed, enough for a second page.
BESTIARY = "Name,AC,HD,Damage\n" + "".join(f"Ash {c}rat,7,1/2,1-3\n" for c in "bcdfgkmpstvw")


async def make_characters(do, gm, ann, bob):
    await do(gm("/setup ruleset:osric naturals:decisive"))
    brannoc = "strength:18/64 class:fighter level:3 max_hp:26 ac:4"
    await do(ann(f"/character create Brannoc {brannoc}"))
    wren = "strength:9 ruleset:percentile max_hp:12 thac0:19 ac:7 weight:120 weapon:1d6"
    await do(bob(f"/character create Wren {wren}"))
    await do(bob("/character create Þór strength:10 dexterity:11 body:3 weapon:1d6", 4, 7, 2))
    await do(bob("/character edit Wren in_party:yes move:90 saves:poison 13, wands 14"))
    await do(ann("/character create Hob strength:14 max_hp:6"))
    await do(ann("/character use Brannoc"), "benched")
    await do(gm("/character create Guide strength:12 npc:True max_hp:9 thac0:20 ac:8 weapon:1d4"))
    await do(gm("/character edit Guide in_party:yes"))
    await do(gm("/character create Lurker strength:17 npc:True max_hp:77 ac:2"))
    await do(gm("/import", file=("bestiary.csv", BESTIARY.encode())))
    await do(gm("/monster add Wolf: AC 7; HD 2+2; hp 5; D 2-5"))
    await do(gm("/monster add 4 Goblins: AC 6; HD 1-1; hp 4 each; #AT 1; D 1-6; ML 7"))
    await do(gm("/monster add Ogre (AC 5; HD 4+1; hp 29; #AT 1; D 1-10)"))
    troll = "AC 4; HD 6+6; hp 33; #AT 3; D 2-5/2-5/2-8; THAC0 13; SV 9; SA regenerates"
    await do(gm(f"/monster add Troll: {troll}"))


async def make_history(do, gm, ann, bob):
    await do(ann("/gear add long sword +1"))
    await do(ann("/gear add plate armour"))
    await do(ann("/gear add dart count:6"))
    await do(ann("/gear give dart to:Wren count:2"))
    await do(bob("/gear add Frostbite damage:1d8+2 to_hit:2 pounds:6.25 character:Wren"))
    await do(ann("/carry 15"))
    await do(ann("/coins +2 pp 120 gp 3 ep 40 sp 7 cp"))
    await do(bob("/coins +3 gp 5 sp character:Wren"))
    await do(gm("/coins +55 gp character:Lurker"))
    await do(gm("/buff item 19 name:girdle character:Hob"))
    await do(gm("/drain 3 character:Hob duration:1 day name:fever"))
    await do(gm("/buff spell 5 character:Wren", 3))
    await do(gm("/drain 2 character:Þór duration:1 turn name:shadow"))
    await do(gm("/buff strength 1 character:Brannoc duration:1 round name:rage"))
    await do(gm("/drain 1 character:Lurker name:hex"))
    await do(gm("/advance 3 rounds"))
    await do(gm.click(await do(gm("/undo")), "Redo"))
    await do(gm("/adjust +1 character:Þór reason:training"))
    await do(gm("/fight start Wolf", 6, 1))
    await do(ann("/attack Wolf", 15, 4))
    await do(gm("/fight end"))
    await do(bob("/character lend Wren to:@Ann"), "loan")


async def leave_posts(do, gm, ann, bob):
    for name, dice in SAVED_ROLLS.items():
        await do(ann(f"/saved add name:{name} dice:{dice}"))
    await do(bob("/saved add name:axe dice:1d8+30"))
    await do(bob("/saved remove axe"), "removed roll")
    await do(ann("/roll 2d6+1 label:a:b Þ", 1, 2), "short roll")
    await do(ann(f"/roll 2d6 label:{LONG_LABEL}", 1, 2), "long roll")
    await do(ann("/roll 1d100 label:listen secret:gm", 73), "roll for the GM")
    await do(bob("/roll 1d100 secret:me", 64), "own secret")
    gate = await do(ann("/strcheck 12 reason:the gate", 4, 5), "check")
    await do(bob.click(gate, "Try too", 9, 8))
    await do(bob("/buff strength 1d4 duration:2 turns name:potion"), "request")
    check = await do(gm("/groupcheck 14 reason:the door who:Brannoc, Þór, Guide"), "group check")
    await do(ann.click(check, "Roll", 2, 3))
    await do(ann("/character delete Hob"), "deletion")
    await do(ann("/forget"), "forget")
    do.game.fail_next("follow-up", 429)
    await do(ann("/roll 1d100 secret:gm", 37), "unsent")
    await do(gm("/monster list"), "kinds")
    await do(gm("/hp -7 character:Lurker"))
    await do(gm("/undo"), "undone")
    await do(bob("/hp -5"), "wound")
    await do(ann("/coins -20 gp"), "payment")
    await do(ann("/gear drop dart count:1"), "dropped")


async def leave_a_fight(do, gm, ann, bob):
    """Round 2, the party's turn: Brannoc and Þór have acted, Wren and Guide have not."""
    monsters = await do(gm("/fight start Goblin, Ogre", 1, 6))
    party = await do(gm.click(monsters, "Next"))
    await do(ann.pick(party, "Goblin 1", 15, 4))
    await do(gm("/fight remove Goblin 4"))
    party = await do(gm.click(party, "Next", 5, 2), "turn")
    await do(ann.pick(party, "Ogre", 16, 3))
    await do(bob("/damage target:Goblin 2 secret:gm", 6), "blind blow")
    await do(gm("/damage 1d6 target:Wren character:Ogre secret:me", 5), "GM's own blow")
    await do(gm("/history"), "history")


async def play_on_friday(do, gm, ann, bob):
    await do(gm("/setup table:friday ruleset:percentile gm_role:@Referee player_buffs:deny"))
    do.cards["no character"] = await bob("/sheet")
    form = await bob.click(do.cards["no character"], "Create")
    do.cards["refused form"] = await bob.submit(form, name="Osk", strength="mighty")
    await do(bob("/character create Osk strength:18 max_hp:21 thac0:18 ac:6"), "plain 18")
    await do(ann("/character create Ulf strength:13 max_hp:14 thac0:17 ac:5 weapon:1d8"))
    await do(gm("/character create Fallen strength:16 npc:True max_hp:43 ac:3"))
    await do(gm("/monster add 18 Rats: AC 7; hp 2 each; HD 1/2; D 1-3"))
    await do(gm("/monster add Bear: AC 6; HD 5; hp 31; D 1-8"))
    await do(gm("/attack Ulf character:Bear", 17, 4))
    await do(ann("/attack Bear", 18, 3), "attack")
    await do(gm("/fight start Rat 1, Rat 2 initiative:each", 3, 19, 11))
    await do(ann("/attack Rat 1", 18, 3))
    await do(gm("/fight end"), "summary")
    await do(gm("/party"), "party")
    await do(gm("/character list"), "list")
    return form.result.modal


async def record(do, game):
    people = game.gm, game.ann, game.bob
    for part in (make_characters, make_history, leave_posts, leave_a_fight):
        await part(do, *people)
    await do.save(await play_on_friday(do, *(one.at(game.friday) for one in people)))
    (do.folder / "export-friday.json").write_bytes(await export(game.gm.at(game.friday)))
    do.write("undoing", await do.undo_everything(lambda: table_of(game.gm)))
