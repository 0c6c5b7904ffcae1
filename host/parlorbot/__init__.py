"""parlorbot's public API: a game imports from here, and from nowhere else in the host."""

from parlorbot.api.context import Context
from parlorbot.api.entities import (
    Attachment,
    Channel,
    Emoji,
    Failure,
    Member,
    Message,
    Permission,
    Role,
    Server,
)
from parlorbot.api.errors import Refused
from parlorbot.api.game import Game
from parlorbot.api.hints import ChannelId, Range, Rest, RoleId, Suggest
from parlorbot.api.hooks import hookimpl
from parlorbot.api.model import MemberField, Model, ServerField
from parlorbot.api.parts import Button, Embed, File, Menu
from parlorbot.api.settings import Settings, setting
from parlorbot.api.text import Markdown, md

__all__ = [
    "Attachment",
    "Button",
    "Channel",
    "ChannelId",
    "Context",
    "Embed",
    "Emoji",
    "Failure",
    "File",
    "Game",
    "Markdown",
    "Member",
    "MemberField",
    "Menu",
    "Message",
    "Model",
    "Permission",
    "Range",
    "Refused",
    "Rest",
    "Role",
    "RoleId",
    "Server",
    "ServerField",
    "Settings",
    "Suggest",
    "hookimpl",
    "md",
    "setting",
]
