"""This package's top level is the public API: a game imports from here and from `parlorbot.kit`."""

from parlorbot.api.context import Context
from parlorbot.api.entities import Attachment, Channel, Emoji, Failure, Member, Message, Permission
from parlorbot.api.entities import Role, Server
from parlorbot.api.errors import GameError, Refused
from parlorbot.api.hints import ChannelId, Range, Rest, RoleId, Suggest
from parlorbot.api.parts import Button, Embed, File, Menu, Part
from parlorbot.api.settings import Settings, setting
from parlorbot.api.text import Markdown, md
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
