"""This module asks Discord about the bot, and tells the operator why it was not let in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import aiohttp
import disnake

from parlorbot.api import CannotRun

BOT_PAGE = "the Bot page of your application at https://discord.com/developers/applications"
BAD_TOKEN = (
    f"Discord refused the token. Press Reset Token on {BOT_PAGE}, "
    "and put the new one in DISCORD_TOKEN."
)
NO_INTENT = (
    "The Message Content intent is switched off, so the bot can't read words. "
    f"Switch it on under Privileged Gateway Intents on {BOT_PAGE}."
)
_NETWORK_ERRORS = (disnake.HTTPException, disnake.GatewayNotFound, aiohttp.ClientError, OSError)
_CLOSE_CODES = {
    4004: BAD_TOKEN,
    4010: "Discord refused the shards. Check shard_count and shard_ids, or remove both.",
    4011: "The bot is in too many servers for its shards. Raise shard_count, or remove it.",
}


@contextmanager
def explaining_login() -> Iterator[None]:
    try:
        yield
    except disnake.LoginFailure:
        raise CannotRun(BAD_TOKEN) from None
    except disnake.PrivilegedIntentsRequired:
        raise CannotRun(NO_INTENT) from None
    except disnake.ConnectionClosed as closed:
        other = f"Discord closed the connection for good (code {closed.code}). Upgrade parlorbot."
        raise CannotRun(_CLOSE_CODES.get(closed.code, other)) from None
    except disnake.SessionStartLimitReached as reached:
        when = f"{reached.session_start_limit.reset_time:%H:%M} UTC"
        raise CannotRun(f"The bot has used up today's logins. Start it after {when}.") from None
    except _NETWORK_ERRORS as error:
        cause = f"HTTP {error.status}" if isinstance(error, disnake.HTTPException) else error
        raise CannotRun(
            f"Discord can't be reached ({cause}). Check the network, and DISCORD_API_URL if you "
            "set it, then try again."
        ) from None


class Account(NamedTuple):
    """An account is the bot as Discord knows it. `problem` says what would stop it, if anything."""

    application_id: int
    name: str
    token: str
    problem: str


async def look_up(token: str) -> Account:
    """Ask Discord about the bot, without connecting to the gateway. Raises `CannotRun`."""
    client = disnake.Client(intents=disnake.Intents.none())
    try:
        with explaining_login():
            await client.login(token)
            application = await client.application_info()
    finally:
        await client.close()
    flags = application.flags or disnake.ApplicationFlags()
    has_intent = flags.gateway_message_content or flags.gateway_message_content_limited
    return Account(application.id, client.user.name, token, "" if has_intent else NO_INTENT)
