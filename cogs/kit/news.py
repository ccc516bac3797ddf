"""News that any card may carry."""

from bot.core.news import LeftOut, Pace, Standing
from bot.core.views import Bulletin, Receipt
from bot.text import bold, escape
from cogs.kit.cards import Addition, Card, addition_for, card_of
from rules.names import listed


@card_of.register
def bulletin(shown: Bulletin) -> Card:
    return Card("Meanwhile")


@card_of.register
def receipt(shown: Receipt) -> Card:
    return Card("Kept secret", ["The channel sees only that you rolled."])


@addition_for.register
def standing(news: Standing) -> Addition:
    return Addition([f"{bold(news.figure.name)} is {'down' if news.figure.down else 'up again'}."])


@addition_for.register
def left_out(news: LeftOut) -> Addition:
    return Addition([f"{news.why}, so left out: {escape(listed(news.names))}."])


@addition_for.register
def pace(news: Pace) -> Addition:
    return Addition([escape(news.words)])
