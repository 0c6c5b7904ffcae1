"""These functions make a click in a DM an event of the server and channel that sent the DM."""

from dataclasses import replace
from functools import partial

from parlorbot.api import Channel, tr
from parlorbot.discord.delivery.effect_sender import MEMBER
from parlorbot.discord.delivery.rest import DiscordError, RestClient
from parlorbot.discord.gateway.convert import named
from parlorbot.discord.guilds import GuildView
from parlorbot.engine.callbacks import CustomId
from parlorbot.engine.events import Click
from parlorbot.engine.state import ServerState

_GONE = tr("You are no longer in the server that this came from, so that didn't count.")
_UNSURE = tr("Sorry, I couldn't reach your server, so that didn't count. Please try again.")


def in_its_channel(click: Click, address: CustomId, state: ServerState) -> Click:
    place = state.places.get(address.place)
    channel_id = place.channel if place else address.channel
    channel = click.server.channel(channel_id) or Channel(channel_id, "unknown")
    return replace(click, origin=replace(click.origin, channel=channel))


async def with_its_member(rest: RestClient, server: GuildView, click: Click) -> Click:
    """Ask Discord for the player's nickname and roles, and whether they are still a member."""
    sender, member_id = rest.sender(server.id), click.origin.member.id
    try:
        member = await sender.send("GET", MEMBER, guild_id=server.id, member_id=member_id)
    except DiscordError as error:
        return replace(click, refusal=_GONE if error.status == 404 else _UNSURE)
    permissions = partial(
        server.permissions_of_author, {"author": member["user"], "member": member}
    )
    roles, who = frozenset(map(int, member["roles"])), named(member["user"], member)
    origin = replace(click.origin, member=who, role_ids=roles, permissions_in=permissions)
    return replace(click, origin=origin)
