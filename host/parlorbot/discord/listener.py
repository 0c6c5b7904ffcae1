"""This module connects to the gateway without the engine, for `parlorbot selftest`."""

import asyncio
from typing import Any

import disnake
from disnake.interactions.base import Interaction

from parlorbot.discord.bot import intents
from parlorbot.discord.disnake_internals import parsers
from parlorbot.discord.guilds import GuildView
from parlorbot.discord.login import explaining_login

Used = Interaction[Any]


class Listener(disnake.AutoShardedClient):
    """A listener hears one server's shard and answers nothing, so the bot may be running too."""

    def __init__(self, server_id: int, shard_count: int, message_content: bool) -> None:
        super().__init__(
            loop=asyncio.get_running_loop(),
            intents=intents(message_content),
            member_cache_flags=disnake.MemberCacheFlags.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=[(server_id >> 22) % shard_count],
        )
        self._server_id = server_id
        self.own_messages: set[int] = set()
        """These are the bot's messages that Discord has told of."""
        self.interactions: asyncio.Queue[Used] = asyncio.Queue()
        parsers(self)["MESSAGE_CREATE"] = self._note_message

    async def stay_connected(self, token: str) -> None:
        """Stay connected until cancelled. Raises `CannotRun`."""
        with explaining_login():
            await self.start(token)

    def server(self) -> GuildView | None:
        guild = self.get_guild(self._server_id)
        return GuildView(guild) if guild and not guild.unavailable else None

    async def on_interaction(self, used: Used) -> None:
        if used.guild_id == self._server_id:
            self.interactions.put_nowait(used)

    def _note_message(self, data: Any) -> None:
        if int(data["author"]["id"]) == self.user.id:
            self.own_messages.add(int(data["id"]))
