"""disnake as it comes, with none of parlorbot's code, is at home with the simulator."""

import asyncio
import io

import disnake
import pytest

from parlorbot_sandbox.discord.people import Person


def test_a_plain_client_logs_in_hears_answers_and_waits_out_a_429(simulator, monkeypatch):
    monkeypatch.setattr(disnake.http.Route, "BASE", simulator.environment["DISCORD_API_URL"])
    world = simulator.world
    ann = Person.joining(world, world.add_server("Test"), "Ann")

    async def converse():
        intents = disnake.Intents(guilds=True, guild_messages=True, message_content=True)
        client = disnake.Client(intents=intents, guild_ready_timeout=0.05)
        running = asyncio.create_task(client.start(world.token))
        try:
            await client.wait_until_ready()
            heard = asyncio.ensure_future(client.wait_for("message"))
            said = ann.say("hello")
            message = await heard
            await message.reply(message.content.upper(), file=disnake.File(io.BytesIO(b"1"), "a"))
            path = f"/channels/{ann.channel.id}/messages/{said.id}/reactions/👍/@me"
            while simulator.api.request("PUT", path, world.token).status != 429:
                pass
            await message.add_reaction("🐍")
            with pytest.raises(disnake.HTTPException, match="no route for GET /stickers/1"):
                await client.fetch_sticker(1)
            return said
        finally:
            await client.close()
            await running

    said = asyncio.run(asyncio.wait_for(converse(), 30))
    assert (said.answer, said.answers[0].files) == ("HELLO", {"a": b"1"})
    assert said.reactions == ["👍", "🐍"]
