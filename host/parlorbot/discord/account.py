"""Asking Discord about the bot's own application, without connecting to the gateway."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import aiohttp
import disnake

from parlorbot.api import CannotRun
from parlorbot.discord.disnake_internals import Http, use_api

BOT_PAGE = "the Bot page of your application at https://discord.com/developers/applications"
BAD_TOKEN = (
    f"Discord refused the token. Press Reset Token on {BOT_PAGE}, "
    "and put the new one in DISCORD_TOKEN."
)
NO_INTENT = (
    "The Message Content intent is switched off, so the bot can't read words. "
    f"Switch it on under Privileged Gateway Intents on {BOT_PAGE}."
)
_MESSAGE_CONTENT_FLAGS = 1 << 18 | 1 << 19  # granted by review, or switched on
_NETWORK_ERRORS = (disnake.HTTPException, disnake.GatewayNotFound, aiohttp.ClientError, OSError)


class Account(NamedTuple):
    """An account is the bot as Discord knows it. `problem` says what would stop it, if anything."""

    application_id: int
    name: str
    token: str
    problem: str


async def look_up(token: str, api_url: str | None) -> Account:
    """Ask Discord about the bot. Raises `CannotRun`."""
    use_api(api_url)
    http = Http(disnake.Client(intents=disnake.Intents.none()))
    try:
        with explaining_login():
            user = await http.log_in(token)
            application = await http.request("GET", "/applications/@me", {}, None, ())
    finally:
        await http.close()
    problem = "" if application.get("flags", 0) & _MESSAGE_CONTENT_FLAGS else NO_INTENT
    return Account(int(application["id"]), user["username"], token, problem)


@contextmanager
def explaining_login() -> Iterator[None]:
    try:
        yield
    except disnake.LoginFailure:
        raise CannotRun(BAD_TOKEN) from None
    except _NETWORK_ERRORS as error:
        cause = f"HTTP {error.status}" if isinstance(error, disnake.HTTPException) else error
        raise CannotRun(
            f"Discord can't be reached ({cause}). Check the network, and DISCORD_API_URL if you "
            "set it, then try again."
        ) from None
