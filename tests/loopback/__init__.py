"""A stand-in Discord on 127.0.0.1, gateway and REST, that drives the real bot over sockets.

It covers what a simulator cannot: overlapping and late commands, failed replies, pings, signals,
crashes and load. The bot is a task of this process, or for signals a process of its own.

    async with Discord() as discord, BotTask(discord, database) as bot:
        gm = discord.server().member("gm", manage=True)
        await bot.start()
        reply = await gm.slash("character create", name="Brannoc", strength="18/64")
"""

from tests.loopback.messages import Message, Reply
from tests.loopback.people import Member, Server
from tests.loopback.process import BotProcess
from tests.loopback.service import TOKEN, Discord
from tests.loopback.task import BotTask
from tests.loopback.waiting import until

__all__ = [
    "TOKEN",
    "BotProcess",
    "BotTask",
    "Discord",
    "Member",
    "Message",
    "Reply",
    "Server",
    "until",
]
