"""Where the adapter guards against disnake's own ways."""

import asyncio
import threading

import disnake

from parlorbot.discord.delivery.transport import DisnakeTransport, Request
from parlorbot.discord.guilds import GuildView, guard_cache
from parlorbot_sandbox.discord import rest


def test_cancelling_a_request_during_a_global_429_does_not_stop_all_others(simulator, monkeypatch):
    monkeypatch.setattr(disnake.http.Route, "BASE", simulator.environment["DISCORD_API_URL"])

    async def converse():
        client = disnake.Client()
        await client.login(simulator.world.token)
        transport = DisnakeTransport(client)
        with monkeypatch.context() as patch:
            patch.setattr(rest, "GLOBAL_LIMIT", (1, 50))
            limited = asyncio.create_task(transport.send(Request("GET", "/gateway")))
            while client.http._global_over.is_set():  # noqa: ASYNC110
                await asyncio.sleep(0)
        limited.cancel()
        try:
            return await transport.send(Request("GET", "/users/@me"))
        finally:
            await client.close()

    assert asyncio.run(asyncio.wait_for(converse(), 30))["username"] == "parlorbot"


def test_a_game_never_sees_a_server_whose_roles_are_being_refilled():
    class Guild:
        roles = ()

    def refill(payload):
        reader.start()
        reader.join(0.05)
        order.append("refilled")

    order, parsers = [], {"GUILD_CREATE": refill, "GUILD_UPDATE": refill}
    reader = threading.Thread(target=lambda: order.append(GuildView(Guild()).roles))
    guard_cache(parsers)
    parsers["GUILD_UPDATE"]({})
    reader.join()
    assert order == ["refilled", []]
