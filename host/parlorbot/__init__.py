"""This package's top level is the public API: a game imports from here and from `parlorbot.kit`."""

from parlorbot.api import (
    Attachment,
    Button,
    Channel,
    ChannelId,
    Context,
    Embed,
    Emoji,
    Failure,
    File,
    GameError,
    Markdown,
    Member,
    Menu,
    Message,
    Part,
    Permission,
    Range,
    Refused,
    Rest,
    Role,
    RoleId,
    Server,
    Settings,
    Suggest,
    md,
    setting,
)  # fmt: skip
from parlorbot.game import Game
from parlorbot.handlers import Handlers
from parlorbot.hooks import hookimpl
from parlorbot.storage.model import MemberField, Model, ServerField

__all__ = [
    "Attachment", "Button", "Channel", "ChannelId", "Context", "Embed", "Emoji", "Failure", "File",
    "Game", "GameError", "Handlers", "Markdown", "Member", "MemberField", "Menu", "Message",
    "Model", "Part", "Permission", "Range", "Refused", "Rest", "Role", "RoleId", "Server",
    "ServerField", "Settings", "Suggest", "hookimpl", "md", "setting",
]  # fmt: skip
