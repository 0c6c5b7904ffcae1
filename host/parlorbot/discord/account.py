"""Asking Discord about the bot's own application, without connecting to the gateway."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import aiohttp
import disnake

from parlorbot.api.entities import Permission
from parlorbot.api.errors import CannotRun
from parlorbot.api.game import Game
from parlorbot.config import BOT_PAGE

BAD_TOKEN = (
    f"Discord refused the token. Press Reset Token on {BOT_PAGE}, "
    "and put the new one in DISCORD_TOKEN."
)
NO_INTENT = (
    "The Message Content intent is switched off, so the bot can't read words. "
    f"Switch it on under Privileged Gateway Intents on {BOT_PAGE}."
)
_HOST_NEEDS = (
    Permission.VIEW_CHANNEL | Permission.SEND_MESSAGES | Permission.SEND_MESSAGES_IN_THREADS
)
_NETWORK_ERRORS = (disnake.HTTPException, disnake.GatewayNotFound, aiohttp.ClientError, OSError)


@dataclass(frozen=True)
class Account:
    application_id: int
    name: str
    reads_messages: bool
    """Whether the Message Content intent is on."""

    def invite_link(self, games: Iterable[Game]) -> str:
        permissions = _HOST_NEEDS
        for game in games:
            for needed in game.permissions:
                permissions |= needed
        return (
            f"https://discord.com/oauth2/authorize?client_id={self.application_id}"
            f"&scope=bot+applications.commands&permissions={permissions.value}"
        )


def use_api(url: str | None) -> None:
    if url:
        disnake.http.Route.BASE = url
    disnake.VoiceClient.warn_nacl = disnake.VoiceClient.warn_dave = False  # no voice here


async def look_up(token: str, api_url: str | None) -> Account:
    """Raises `CannotRun`."""
    use_api(api_url)
    client = disnake.Client(intents=disnake.Intents.none())
    try:
        with explaining_login():
            user = await client.http.static_login(token)
            application = await client.http.request(disnake.http.Route("GET", "/applications/@me"))
    finally:
        await client.http.close()
    flags = disnake.ApplicationFlags._from_value(application.get("flags", 0))
    reads = flags.gateway_message_content or flags.gateway_message_content_limited
    return Account(int(application["id"]), user["username"], reads)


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
