"""This module speaks HTTP for the site."""

import asyncio
import logging
from contextlib import closing

from aiohttp import web

from parlorbot.admin import CannotRun, RunningBot
from parlorbot.builtins.site import answering, limits
from parlorbot.builtins.site.rendering import HEADERS

_IDLE_SECONDS = 15
_EXTRA_HEADERS = {405: {"Allow": "GET, HEAD"}, 503: {"Retry-After": str(limits.WAIT_SECONDS)}}


async def serve(port: int, bot: RunningBot) -> None:
    site, host = answering.Site(bot), bot.config.site_host

    async def respond(request: web.BaseRequest) -> web.Response:
        is_read = request.method in ("GET", "HEAD")
        status, body = await site.answer(request.path) if is_read else answering.READ_ONLY
        return web.Response(
            status=status, body=body, headers=HEADERS | _EXTRA_HEADERS.get(status, {})
        )

    # aiohttp would log each malformed request, with its visitor's address.
    silent = logging.Logger(__name__, logging.CRITICAL)
    server = web.Server(respond, access_log=None, logger=silent, keepalive_timeout=_IDLE_SECONDS)

    def accept() -> asyncio.Protocol:
        """Close the oldest connections, lest idle ones use up the files that the bot may open."""
        for each in server.connections[: -limits.MOST_CONNECTIONS]:
            each.force_close()
        return server()

    try:
        listener = await asyncio.get_running_loop().create_server(accept, host, port)
    except OSError:
        raise CannotRun(
            f"The site can't use port {port} on {host}. Choose a free port for site_port, "
            "and an address of this computer for site_host."
        ) from None
    try:
        with closing(listener):
            await asyncio.Event().wait()
    finally:
        await server.shutdown(0.1)
