"""This module asks Discord about the bot itself, without connecting to the gateway."""

from typing import NamedTuple

from parlorbot.discord.disnake_internals import Http, use_api
from parlorbot.discord.login import NO_INTENT, explaining_login

_MESSAGE_CONTENT_FLAGS = 1 << 18 | 1 << 19  # granted by review, or switched on


class Account(NamedTuple):
    """An account is the bot as Discord knows it. `problem` says what would stop it, if anything."""

    application_id: int
    name: str
    token: str
    problem: str


async def look_up(token: str, api_url: str | None) -> Account:
    """Ask Discord about the bot. Raises `CannotRun`."""
    use_api(api_url)
    http = Http()
    try:
        with explaining_login():
            user = await http.log_in(token)
            application = await http.request("GET", "/applications/@me", {}, None, ())
    finally:
        await http.close()
    problem = "" if application.get("flags", 0) & _MESSAGE_CONTENT_FLAGS else NO_INTENT
    return Account(int(application["id"]), user["username"], token, problem)
