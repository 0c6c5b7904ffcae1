"""Red-DiscordBot on its default JSON storage, with a small word chain as a cog."""

import os
import sys
from pathlib import Path
from typing import Any

os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = str(Path.cwd())

import discord
import redbot.__main__
from redbot.core import Config, _events, commands
from redbot.core.bot import Red
from yarl import URL


class Chain(commands.Cog):
    def __init__(self) -> None:
        self.playing = set(map(int, os.environ["PLAYING"].split()))
        self.config = Config.get_conf(self, identifier=1)
        self.config.register_channel(last_word="", last_player=0, used=[])

    @commands.Cog.listener()
    async def on_message_without_command(self, message: discord.Message) -> None:
        if message.channel.id not in self.playing or message.author.bot:
            return
        word = message.content.lower()
        async with self.config.channel(message.channel).all() as chain:
            follows = word.startswith(chain["last_word"][-1:]) and word not in chain["used"]
            if good := follows and message.author.id != chain["last_player"]:
                chain.update(last_word=word, last_player=message.author.id)
                chain["used"].append(word)
        await message.add_reaction("🐍" if good else "❌")


async def _no_update_check() -> tuple[Any, None]:
    return redbot.version_info, None


async def _setup_with_chain(bot: Red, setup: Any = Red.setup_hook) -> None:
    await setup(bot)
    await bot.add_cog(Chain())


if __name__ == "__main__":
    discord.http.Route.BASE = api = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = (
        URL(api).with_scheme("ws").with_path("/gateway")
    )
    assert hasattr(_events, "fetch_latest_red_version_info"), "it must not reach the internet"
    _events.fetch_latest_red_version_info = _no_update_check
    Red.setup_hook = _setup_with_chain
    sys.argv[1:] = [
        *("--no-instance", "--no-prompt", "--prefix", "!", "--token", os.environ["DISCORD_TOKEN"]),
        *("--disable-intent", "members", "--disable-intent", "presences"),
    ]
    redbot.__main__.main()
