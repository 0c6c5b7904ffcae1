"""This module reads what happened in one channel while the bot was away."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from parlorbot.api import Permission, Reason
from parlorbot.discord.delivery.effect_sender import HISTORY, PAGE_SIZE
from parlorbot.discord.delivery.rest import RateLimitedSender
from parlorbot.discord.gateway import convert
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import events
from parlorbot.engine.host import Host

MOST_MESSAGES = 2000
"""This many missed messages are read in one channel. Any after them stay unread."""

UNKNOWN = 2**64
"""Discord doesn't list an archived thread, and so doesn't say which message is its newest."""

_NEEDED = Permission.VIEW_CHANNEL | Permission.READ_MESSAGE_HISTORY


@dataclass(eq=False)
class Gap:
    """A gap is a channel's messages that are newer than `read_up_to`, up to `newest`."""

    server: GuildView
    channel_id: int
    read_up_to: int
    newest: int
    last_move_id: int | None = None
    """This message is looked at first, since it may have changed."""
    found: list[events.MessagePosted] = field(default_factory=list)
    changes: list[events.Event] = field(default_factory=list)
    may_mislead: bool = False
    """True if the channel may show something other than where its game stands."""
    unread: Reason | None = None
    """This says why some messages will not be heard."""
    pages: int = 0
    failing_since: float | None = None
    waiting: list[tuple[int, Callable[[], None]]] = field(default_factory=list)
    """This is what has happened there since: each message's id or else 0, and how to submit it."""

    def give_up(self, reason: Reason) -> None:
        self.may_mislead = True
        if self.read_up_to < self.newest:
            self.unread = reason


async def read(sender: RateLimitedSender, gap: Gap, host: Host) -> None:
    """Read the rest of a gap. After a `DiscordError`, it can be called again."""
    if _NEEDED not in gap.server.bot_permissions(gap.channel_id):
        return gap.give_up("no_permission")
    bot_id = host.bot_id
    while gap.last_move_id or gap.read_up_to < gap.newest:
        if gap.pages == MOST_MESSAGES // PAGE_SIZE:
            return gap.give_up("error")
        after = gap.last_move_id - 1 if gap.last_move_id else gap.read_up_to
        page = await sender.send("GET", HISTORY, channel_id=gap.channel_id, after=after)
        messages, gap.pages = {int(each["id"]): each for each in page}, gap.pages + 1
        if gap.last_move_id:
            _check_last_move(gap, gap.last_move_id, messages.get(gap.last_move_id))
        # The bot may have answered one that it could not store.
        ours = (it.get("message_reference") for it in page if int(it["author"]["id"]) == bot_id)
        answered = {int(each.get("message_id", 0)) for each in ours if each}
        for message_id in sorted(it for it in messages if gap.read_up_to < it <= gap.newest):
            gap.read_up_to = message_id
            if message_id not in answered and _is_readable(messages[message_id], host):
                _take(gap, messages[message_id])
        if len(page) < PAGE_SIZE or max(messages) >= gap.newest:
            gap.newest = gap.read_up_to = gap.read_up_to if gap.newest == UNKNOWN else gap.newest
    return None


def _is_readable(data: Any, host: Host) -> bool:
    """History has every text if the application has the intent, even while it is not used."""
    mentioned = (int(each["id"]) for each in data["mentions"])
    return host.config.message_content or host.bot_id in mentioned


def _check_last_move(gap: Gap, message_id: int, data: Any) -> None:
    gap.last_move_id = None
    where = gap.server, gap.channel_id, message_id
    if data is None:
        gap.changes.append(events.MessageDeleted(*where))
    elif data.get("edited_timestamp"):
        gap.changes.append(events.MessageEdited(*where, data["content"]))
    # A crash may have come between storing it and reacting.
    is_marked = data and any(each["me"] for each in data.get("reactions", ()))
    gap.may_mislead |= bool(gap.changes) or not is_marked


def _take(gap: Gap, data: Any) -> None:
    if event := convert.message_posted(gap.server, data, late=True, in_burst=True, missed=True):
        gap.found.append(event)
        gap.may_mislead = True
        if event.edited:
            gap.unread = "message_gone"
    elif by_webhook := convert.webhook_posted(gap.server, data):
        gap.changes.append(by_webhook)
