"""This module fetches what was written in games' channels while the bot was away."""

import asyncio
from dataclasses import dataclass, field, replace

from parlorbot.api import Permission, Reason
from parlorbot.discord.delivery.rest import RestClient
from parlorbot.discord.delivery.transport import DiscordError
from parlorbot.discord.gateway import convert
from parlorbot.discord.guilds import GuildView
from parlorbot.engine.events import MessagePosted
from parlorbot.engine.faults import log
from parlorbot.engine.state import ServerState
from parlorbot.engine.worker import Worker

MOST_MESSAGES = 2000
"""In one channel. Any after these stay unread."""

_PAGE = 100
_GIVE_UP_SECONDS = 120
_NEEDED = Permission.VIEW_CHANNEL | Permission.READ_MESSAGE_HISTORY
_HISTORY = "/channels/{channel_id}/messages?after={after}&limit={limit}"


@dataclass
class Gap:
    """A gap is one channel's messages that are newer than `after`, up to `newest`."""

    channel_id: int
    after: int
    newest: int
    found: list[MessagePosted] = field(default_factory=list)
    unread: Reason | None = None
    """Why some of them will never be heard."""


def gaps(server: GuildView, state: ServerState) -> list[Gap]:
    return [
        Gap(channel_id, claim.last_message_id, newest)
        for channel_id, claim in state.claims.items()
        if claim.last_message_id and state.catches_up(channel_id)
        if (newest := server.newest_message(channel_id)) > claim.last_message_id
    ]


async def fill(rest: RestClient, worker: Worker, server: GuildView, gap: Gap) -> None:
    if _NEEDED not in server.bot_permissions(gap.channel_id):
        gap.unread = "no_permission"
        return
    try:
        async with asyncio.timeout(_GIVE_UP_SECONDS):
            await _fetch(rest, server, gap)
    except (DiscordError, TimeoutError) as error:
        gap.unread = "error"
        log.warning("not caught up", server=server.id, channel=gap.channel_id, detail=str(error))
    gap.found = await worker.call(server.id, _with_known_names, worker, gap.found)


async def _fetch(rest: RestClient, server: GuildView, gap: Gap) -> None:
    sender, after = rest.sender(server.id), gap.after
    for _ in range(MOST_MESSAGES // _PAGE):
        page = await sender.send(
            "GET", _HISTORY, channel_id=gap.channel_id, after=after, limit=_PAGE
        )
        for data in sorted(page, key=lambda each: int(each["id"])):
            after = int(data["id"])
            event = convert.message_posted(server, data, late=True, missed=True)
            if event is None or after > gap.newest:  # newer ones come over the gateway
                continue
            if data.get("edited_timestamp"):  # it is no longer what was played
                gap.unread = "message_gone"
            else:
                gap.found.append(event)
        if len(page) < _PAGE or after >= gap.newest:
            return
    gap.unread = "error"


def _with_known_names(worker: Worker, found: list[MessagePosted]) -> list[MessagePosted]:
    """Give fetched messages their authors' stored nicknames, which Discord leaves out."""
    named = []
    for event in found:
        known = worker.engine.host.members.find(event.server.id, event.origin.member.id)
        named.append(replace(event, origin=replace(event.origin, member=known)) if known else event)
    return named
