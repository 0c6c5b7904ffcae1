"""disnake's messages and interactions, as plain events."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import disnake
from disnake.interactions.application_command import ApplicationCommandInteraction
from disnake.interactions.message import MessageInteraction

from parlorbot.api.entities import Member, Message
from parlorbot.discord.guilds import GuildView, as_channel, as_role
from parlorbot.engine.events import Click, MessagePosted, Origin, SlashCommand, Upload

_WRITTEN_BY_PEOPLE = (disnake.MessageType.default, disnake.MessageType.reply)
_GROUPING = (disnake.OptionType.sub_command, disnake.OptionType.sub_command_group)


def message_posted(server: GuildView, message: disnake.Message) -> MessagePosted | None:
    """None for a message from a bot, a webhook or Discord itself."""
    author = message.author
    if author.bot or message.webhook_id or message.type not in _WRITTEN_BY_PEOPLE:
        return None
    if not isinstance(author, disnake.Member):
        return None
    said = Message(message.id, message.content)
    origin = _origin(server, author, message.channel, message.mentions, message=said)
    return MessagePosted(server, origin, said, tuple(map(_upload, message.attachments)))


def slash_command(
    server: GuildView, author: disnake.Member, used: ApplicationCommandInteraction[Any]
) -> SlashCommand:
    path, options = [used.data.name], used.data.options
    while options and options[0].type in _GROUPING:
        path.append(options[0].name)
        options = options[0].options
    resolved = used.data.resolved
    mentioned: list[disnake.Member | disnake.User] = [
        *resolved.members.values(),
        *resolved.users.values(),
    ]
    values = {option.name: _value(option.value) for option in options}
    return SlashCommand(server, _origin(server, author, used.channel, mentioned), (*path,), values)


def click(server: GuildView, author: disnake.Member, used: MessageInteraction[Any]) -> Click:
    is_button = used.data.component_type is disnake.ComponentType.button
    picks = None if is_button else list(used.data.values or ())
    origin = _origin(server, author, used.channel, (), clicked=True)
    return Click(server, origin, used.data.custom_id, picks)


def is_edit_by_author(update: Mapping[str, Any]) -> bool:
    """Discord also reports a pin or a link's preview as an update."""
    return bool(update.get("edited_timestamp")) and not update.get("author", {}).get("bot")


def _origin(
    server: GuildView,
    author: disnake.Member,
    channel: object,
    mentioned: Iterable[disnake.Member | disnake.User],
    message: Message | None = None,
    clicked: bool = False,
) -> Origin:
    return Origin(
        member=_member(author),
        role_ids=frozenset(role.id for role in author.roles if role),
        permissions_in=partial(server.permissions_of, author),
        channel=as_channel(channel),
        message=message,
        clicked=clicked,
        mentions=tuple(map(_member, mentioned)),
    )


def _member(user: disnake.Member | disnake.User) -> Member:
    return Member(user.id, user.display_name, user.name, user.bot)


def _upload(attachment: disnake.Attachment) -> Upload:
    return Upload(attachment.filename, attachment.size, attachment.url)


def _value(value: object) -> object:
    match value:
        case disnake.Member() | disnake.User():
            return _member(value)
        case disnake.Role():
            return as_role(value)
        case disnake.Attachment():
            return _upload(value)
        case disnake.abc.GuildChannel() | disnake.Thread():
            return as_channel(value)
    return str(value)
