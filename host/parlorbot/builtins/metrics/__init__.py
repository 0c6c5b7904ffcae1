"""This plugin answers `/health` and `/metrics` on loopback, if `metrics_port` is set."""

from collections.abc import Awaitable, Callable

from parlorbot import hookimpl
from parlorbot.admin import RunningBot


@hookimpl
def register_services() -> list[Callable[[RunningBot], Awaitable[None]]]:
    return [serve_metrics]


async def serve_metrics(bot: RunningBot) -> None:
    if bot.config.metrics_port:
        from parlorbot.builtins.metrics import endpoint  # only now is it worth its memory

        await endpoint.serve(bot.config.metrics_port, bot)
