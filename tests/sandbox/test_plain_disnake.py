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


def converse(simulator, monkeypatch, conversation):
    monkeypatch.setattr(disnake.http.Route, "BASE", simulator.environment["DISCORD_API_URL"])

    async def run():
        client = disnake.Client(intents=disnake.Intents(guilds=True), guild_ready_timeout=0.05)
        running = asyncio.create_task(client.start(simulator.world.token))
        try:
            await client.wait_until_ready()
            await conversation(client)
        finally:
            await client.close()
            await running

    asyncio.run(asyncio.wait_for(run(), 30))
    assert simulator.api.mistakes == []


def test_a_plain_client_reads_users_servers_channels_and_history(simulator, monkeypatch):
    ann = Person.joining(simulator.world, simulator.world.add_server("Test"), "Ann")
    said = [ann.say(each) for each in "abcde"]

    async def conversation(client):
        assert (await client.fetch_user(ann.id)).name == ann.member.user.username
        assert (await client.fetch_guild(ann.server.id)).name == "Test"
        channel = await client.fetch_channel(ann.channel.id)
        middle = await channel.fetch_message(said[2].id)
        for where, expected in [
            ({}, "edc"),
            ({"before": middle}, "ba"),
            ({"after": middle}, "de"),
            ({"around": middle}, "dcb"),
        ]:
            found = [each.content async for each in channel.history(limit=3, **where)]
            assert "".join(found) == expected

    converse(simulator, monkeypatch, conversation)


def test_a_plain_client_uses_a_thread_a_member_menu_and_a_form_in_a_dm(simulator, monkeypatch):
    ann = Person.joining(simulator.world, simulator.world.add_server("Test"), "Ann")

    async def conversation(client):
        async def hear(event, act):
            heard = asyncio.ensure_future(client.wait_for(event))
            return act(), await heard

        private = disnake.ChannelType.private_thread
        thread = await client.get_channel(ann.channel.id).create_thread(name="den", type=private)
        await thread.add_user(disnake.Object(ann.id))
        await thread.send(components=disnake.ui.UserSelect(placeholder="Whom?"))
        [menu] = ann.channel.thread("den").messages
        _, picked = await hear("dropdown", lambda: ann.click(menu, "Whom?", ann))
        assert [each.display_name for each in picked.resolved_values] == ["Ann"]
        assert picked.channel.owner_id == client.user.id
        assert (await thread.edit(archived=True, locked=True)).locked

        await picked.author.send(components=disnake.ui.Button(emoji="🐺"))
        used, click = await hear("button_click", lambda: ann.click(ann.last_dm, "🐺"))
        assert (click.guild_id, click.author.id) == (None, ann.id)
        box = disnake.ui.Label("Last words", disnake.ui.TextInput(custom_id="words"))
        await click.response.send_modal(title="Will", custom_id="will", components=[box])
        _, sent = await hear("modal_submit", lambda: ann.submit(used, last_words="Bye"))
        await sent.response.edit_message(sent.text_values["words"])
        assert ann.dms == ["Bye"]

    converse(simulator, monkeypatch, conversation)
