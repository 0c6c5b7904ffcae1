"""Where the adapter guards against disnake's own ways."""

import threading

from parlorbot.discord.guilds import GuildView, guard_cache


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
