"""This module says what to do about a request that failed."""

import math
import re
from collections.abc import Iterator, Sequence

from parlorbot.builtins.selftest.recording import Exchange
from parlorbot.discord.delivery.rest import DiscordError
from parlorbot.discord.login import BAD_TOKEN

REPORT_IT = "This may be a fault in parlorbot. Please report it, with this table."
NO_ANSWER = "Check the network, any firewall or proxy, and https://discordstatus.com."

_TOO_LATE = (
    "An answer must reach Discord within 3 seconds. Check the network, stop any older version or "
    "other program that uses this token, and try again."
)
_BY_CODE = {
    10003: "The channel or thread was deleted meanwhile. Run this again.",
    10007: "The member is not in the server. Give another with --member.",
    10008: "Something deleted the message, perhaps a moderation bot. Try another channel.",
    10011: "The role is gone. Give another with --role.",
    10062: _TOO_LATE,
    20016: "The channel has slow mode. Switch that off, or try another channel.",
    30003: "The channel has all the pins that it can hold. Unpin a message.",
    30032: "The bot has too many slash commands to add the test's. Try another server.",
    30034: "Discord allows 200 new commands a day in a server. Try tomorrow, or another server.",
    40060: _TOO_LATE,
    50001: "The bot has no access. Let it view the channel, and add it again with the invite link "
    "from `parlorbot doctor`, which also allows slash commands.",
    50013: "Discord says that a permission is missing. Check the bot's role and the channel's "
    "overrides, and that the bot is not timed out.",
    60003: "The server requires two-factor authentication for moderation. Switch it on for the "
    "Discord account that owns the application.",
    160006: "The server has all the active threads that it can hold. Close some.",
    200000: "The server's AutoMod blocked it. Exempt the bot's role.",
}
_MOST_FIELDS = 3


def explain(error: DiscordError, exchanges: Sequence[Exchange]) -> str:
    """Name the request that failed last, with any fields that Discord blames, and give the fix."""
    failed = next((each for each in reversed(exchanges) if not each.is_ok), None)
    if failed is None:
        return _fix(error)
    body = failed.response.body
    fields = list(_blamed(body.get("errors") if isinstance(body, dict) else None))[:_MOST_FIELDS]
    return f"{failed.route}{''.join(f' ({each})' for each in fields)}: {_fix(error)}"


def _fix(error: DiscordError) -> str:
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status == 429:
        again = f"Run this again in {math.ceil(error.wait)} seconds."
        if error.is_global:
            return f"Discord holds back the whole bot, or an address that it shares. {again}"
        return f"Discord's rate limit was reached. {again}"
    if error.status >= 500:
        return "Discord, or a proxy, is failing. See https://discordstatus.com, and try later."
    by_status = {0: f"No answer came. {NO_ANSWER}", 401: BAD_TOKEN, 403: _BY_CODE[50013]}
    return by_status.get(error.status, f"Discord refused it. {REPORT_IT}")


def _blamed(errors: object, path: tuple[str, ...] = ()) -> Iterator[str]:
    """List the fields and codes of an invalid body, without Discord's text, which may quote it."""
    for name, inner in errors.items() if isinstance(errors, dict) else ():
        if name == "_errors":
            codes = (str(each.get("code")) for each in inner)
            yield from (f"{'.'.join(path)} {it}" for it in codes if re.fullmatch(r"\w+", it))
        else:
            yield from _blamed(inner, (*path, name))
