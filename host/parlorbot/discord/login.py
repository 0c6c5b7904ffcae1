"""This module asks Discord about the bot, and tells the operator why it was not let in."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

import aiohttp
import disnake

from parlorbot.api import CannotRun
from parlorbot.engine.faults import log

BOT_PAGE = "the Bot page of your application at https://discord.com/developers/applications"
BAD_TOKEN = (
    f"Discord refused the token. Press Reset Token on {BOT_PAGE}, "
    "and put the new one in DISCORD_TOKEN."
)
NO_INTENT = (
    "The Message Content intent is switched off, so the bot can't read words. "
    f"Switch it on under Privileged Gateway Intents on {BOT_PAGE}. "
    "Or run without it: put `message_content = false` in settings.toml."
)
HAS_ENDPOINT = (
    "An Interactions Endpoint URL is set, so Discord sends every slash command and click there, "
    "and none to the bot. Clear it on the General Information page of your application at "
    "https://discord.com/developers/applications."
)
NEEDS_CODE_GRANT = (
    "Requires OAuth2 Code Grant is on, so the invite link adds the bot to no server. "
    f"Switch it off on {BOT_PAGE}."
)
_NO_CERTIFICATES = (
    "Python can't verify Discord's certificate ({}). On macOS, run Install Certificates.command, "
    "in Python's folder in Applications. On Windows, open discord.com once in Edge. On Linux, "
    "install ca-certificates. Also check the system's date, and any proxy or antivirus."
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
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", error.certificate_error)
        raise CannotRun(_NO_CERTIFICATES.format(reason)) from None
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

    @property
    def problems(self) -> Mapping[str, str]:
        """This has the same by subject: "intent", "endpoint" or "code grant"."""
        known = {"intent": NO_INTENT, "endpoint": HAS_ENDPOINT, "code grant": NEEDS_CODE_GRANT}
        return {subject: text for subject, text in known.items() if text in self.problem}


async def look_up(token: str, needs_intent: bool = True) -> Account:
    """Ask Discord about the bot, without connecting to the gateway. Raises `CannotRun`."""
    client = disnake.Client(intents=disnake.Intents(guilds=True))  # disnake warns without it
    try:
        with explaining_login():
            await client.login(token)
            application = await client.application_info()
    finally:
        await client.close()
    problems = _problems(application, needs_intent)
    return Account(application.id, client.user.name, token, " ".join(problems))


async def log_in(client: disnake.Client, token: str) -> None:
    """Log in, and stop before an identify that would be refused: a day allows only so many."""
    await client.login(token)
    problems = _problems(await client.application_info(), client.intents.message_content)
    if NO_INTENT in problems:
        raise CannotRun(NO_INTENT)
    for problem in problems:  # typed play goes on, in the servers that have the bot
        log.warning("wrong setting in the developer portal", detail=problem)


def _problems(application: disnake.AppInfo, needs_intent: bool) -> list[str]:
    flags = application.flags or disnake.ApplicationFlags()
    has_intent = flags.gateway_message_content or flags.gateway_message_content_limited
    found = {
        NO_INTENT: needs_intent and not has_intent,
        HAS_ENDPOINT: application.interactions_endpoint_url,
        NEEDS_CODE_GRANT: application.bot_require_code_grant,
    }
    return [problem for problem, applies in found.items() if applies]
