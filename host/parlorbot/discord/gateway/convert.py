"""These functions turn Discord's messages and interactions into plain events."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import disnake
from disnake.interactions.application_command import ApplicationCommandInteraction
from disnake.interactions.base import Interaction
from disnake.interactions.message import MessageInteraction
from disnake.interactions.modal import ModalInteraction

from parlorbot.api import Channel, Member, Message
from parlorbot.commands.arguments import Upload
from parlorbot.commands.languages import language_of
from parlorbot.discord.guilds import GuildView, as_channel, as_role
from parlorbot.engine import forms
from parlorbot.engine.events import Click, MessagePosted, Origin, SlashCommand, WebhookPosted

User = disnake.Member | disnake.User

_WRITTEN_BY_PEOPLE = (disnake.MessageType.default.value, disnake.MessageType.reply.value)
_GROUPING = (disnake.OptionType.sub_command, disnake.OptionType.sub_command_group)


def message_posted(
    server: GuildView, data: Mapping[str, Any], late: bool, in_burst: bool, missed: bool = False
) -> MessagePosted | None:
    """Make the event, or None for a message from a bot, a webhook or Discord itself.

    It reads the payload itself: disnake's `Message` costs more than the rest of a move.
    """
    author, member = data["author"], data.get("member")
    if author.get("bot") or data.get("webhook_id") or data["type"] not in _WRITTEN_BY_PEOPLE:
        return None
    if member is None and not missed:
        return None
    text = server.with_own_mention(data["content"])
    said, channel_id = Message(int(data["id"]), text, late), int(data["channel_id"])
    origin = Origin(
        id=said.id,
        member=named(author, member),
        role_ids=frozenset(map(int, member["roles"] if member else ())),
        permissions_in=partial(server.permissions_of_author, data),
        channel=server.channel(channel_id) or Channel(channel_id, "unknown"),
        message=said,
        mentions=() if missed else tuple(named(it, it.get("member")) for it in data["mentions"]),
        in_burst=in_burst,
        missed=missed,
    )
    uploads = tuple(Upload(it["filename"], it["size"], it["url"]) for it in data["attachments"])
    return MessagePosted(
        server, origin, said, uploads, missed and bool(data.get("edited_timestamp"))
    )


def webhook_posted(server: GuildView, data: Mapping[str, Any]) -> WebhookPosted | None:
    """Make the event, or None. A bot's answer to a command has a webhook's id too: its own."""
    if data.get("webhook_id") in (None, data.get("application_id")):
        return None
    return WebhookPosted(server, int(data["channel_id"]), Message(int(data["id"]), data["content"]))


def slash_command(
    server: GuildView, author: User, used: ApplicationCommandInteraction[Any]
) -> SlashCommand:
    path, options = [used.data.name], used.data.options
    while options and options[0].type in _GROUPING:
        path.append(options[0].name)
        options = options[0].options
    resolved = used.data.resolved
    mentioned: list[User] = [*resolved.members.values(), *resolved.users.values()]
    values = {option.name: _value(option.value) for option in options}
    return SlashCommand(server, _origin(server, author, used, mentioned), (*path,), values)


def click(server: GuildView, author: User, used: MessageInteraction[Any]) -> Click:
    is_button = used.data.component_type is disnake.ComponentType.button
    chosen = list(used.resolved_values or ())
    picks = None if is_button else [_value(each) for each in chosen]
    origin = _origin(server, author, used, [each for each in chosen if isinstance(each, User)])
    origin = replace(origin, clicked_id=_public_id(used))
    # A modified client can send anything. The message itself comes from Discord.
    rows = (getattr(row, "children", ()) for row in used.message.components)
    for control in itertools.chain.from_iterable(rows):
        offered: set[object] = {option.value for option in getattr(control, "options", ())}
        if not offered and control.type is used.data.component_type:  # Discord has looked them up
            offered = {each for each in picks or () if not isinstance(each, str)}
        sizes = range(getattr(control, "min_values", 0), getattr(control, "max_values", 0) + 1)
        fits = len(picks or ()) in sizes and len(offered & set(picks or ())) == len(picks or ())
        if fits and control.custom_id == used.data.custom_id and not control.disabled:
            return Click(server, origin, used.data.custom_id, picks)
    return Click(server, origin, custom_id="")


def form(server: GuildView, author: User, used: ModalInteraction[Any]) -> Click:
    answers, origin = used.text_values, _origin(server, author, used, ())
    # If a button of the host's opened it, that is not the message to update.
    source = forms.source_message(answers)
    clicked = used.message is not None and _public_id(used) == source
    origin = replace(origin, clicked=clicked, clicked_id=source, is_form=True)
    return Click(server, origin, used.custom_id, answers=answers)


def _public_id(used: MessageInteraction[Any] | ModalInteraction[Any]) -> int | None:
    message = used.message
    return message.id if message and used.guild_id and not message.flags.ephemeral else None


def is_edit_by_author(update: Mapping[str, Any]) -> bool:
    """False for a pin or a link's preview, which Discord also reports as an update."""
    return bool(update.get("edited_timestamp")) and not update.get("author", {}).get("bot")


def _origin(
    server: GuildView, author: User, used: Interaction[Any], mentioned: Iterable[User]
) -> Origin:
    member = author if isinstance(author, disnake.Member) else None
    return Origin(
        id=used.id,
        member=_member(author),
        role_ids=frozenset(role.id for role in (member.roles if member else ()) if role),
        permissions_in=partial(server.permissions_of, member),
        channel=as_channel(used.channel),
        clicked=isinstance(used, MessageInteraction),
        mentions=tuple(map(_member, mentioned)),
        in_dm=member is None,
        language=language_of(str(used.locale)),
    )


def _member(user: User) -> Member:
    return Member(user.id, user.display_name, user.name, user.bot)


def named(user: Mapping[str, Any], member: Mapping[str, Any] | None) -> Member:
    name = (member and member.get("nick")) or user.get("global_name") or user["username"]
    return Member(int(user["id"]), name, user["username"], user.get("bot", False))


def _value(value: object) -> object:
    match value:
        case disnake.Member() | disnake.User():
            return _member(value)
        case disnake.Role():
            return as_role(value)
        case disnake.Attachment():
            return Upload(value.filename, value.size, value.url)
        case disnake.abc.GuildChannel() | disnake.Thread():
            return as_channel(value)
    return str(value)
