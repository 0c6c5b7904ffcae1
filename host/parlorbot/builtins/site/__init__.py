"""This plugin serves a statistics site if `site_port` is set, for the servers that opt in."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from parlorbot import Game, hookimpl, tr
from parlorbot.admin import RunningBot
from parlorbot.builtins.site import address, hiding, opting_in
from parlorbot.builtins.site.models import TABLES


@hookimpl
def register_game() -> Game:
    game = Game(
        opting_in.NAME,
        title="Statistics site",
        description=tr("See this server's boards and records on the web, or hide yourself there."),
        models=TABLES,
        migrations=Path(__file__).parent / "migrations",
        always_on=True,
    )
    game.include(hiding.handlers, opting_in.handlers)
    return game


@hookimpl
def register_services() -> list[Callable[[RunningBot], Awaitable[None]]]:
    return [serve_site]


async def serve_site(bot: RunningBot) -> None:
    if bot.config.site_port:
        from parlorbot.builtins.site import endpoint  # only now is it worth its memory

        with address.announcing(bot):
            await endpoint.serve(bot.config.site_port, bot)
