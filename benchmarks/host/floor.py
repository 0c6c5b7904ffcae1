"""The floor: bare disnake, set up for the least memory, that only reacts to each move."""

import asyncio
import os

import disnake


async def main() -> None:
    disnake.http.Route.BASE = os.environ["DISCORD_API_URL"]
    playing = set(map(int, os.environ["PLAYING"].split()))
    client = disnake.AutoShardedClient(
        intents=disnake.Intents(guilds=True, guild_messages=True, message_content=True),
        member_cache_flags=disnake.MemberCacheFlags.none(),
        max_messages=None,
    )

    @client.event
    async def on_message(message: disnake.Message) -> None:
        if message.channel.id in playing and not message.author.bot:
            await message.add_reaction("🐍")

    await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())
