"""What /forget is about to erase, and what it has erased."""

from bot.play.forget.erasing import ForgettingAsked, Forgotten
from cogs.forget.commands import cancel, forget_me
from cogs.kit.cards import Button, Card, Colour, card_of

_FORGET_ME = Button("Forget me", forget_me.id(), "danger")


@card_of.register
def asked(shown: ForgettingAsked) -> Card:
    lines = [
        "On every server, this erases for good:",
        "• your saved rolls",
        "• your secret rolls, requests and group checks, whose buttons stop working",
        "• your id and name in history, on sheets and in loans",
        "Your characters stay with their tables, unowned, until a GM hands them on. "
        "Messages that are already in Discord stay too.",
    ]
    buttons = [_FORGET_ME, Button("Cancel", cancel.id())]
    return Card("Forget you?", lines, Colour.WAITING, "This cannot be undone", buttons)


@card_of.register
def forgotten(shown: Forgotten) -> Card:
    if not shown.whole:
        lines = ["The bot's storage is busy or full, so only part is erased. Press again shortly."]
        return Card("Not finished", lines, Colour.BAD, buttons=[_FORGET_ME])
    if not shown.found:
        return Card("Nothing is stored about you", colour=Colour.GOOD)
    lines = [
        f"Characters left unowned: {shown.unowned}." if shown.unowned else "",
        "A backup that the bot's host made earlier keeps what it held.",
    ]
    return Card("You are forgotten", lines, Colour.GOOD)
