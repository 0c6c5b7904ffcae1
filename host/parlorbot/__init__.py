"""This package's top level is the public API: a game imports from here and from `parlorbot.kit`."""

from parlorbot.api.context import Context
from parlorbot.api.controls import Button, Form, Menu, Row, Text
from parlorbot.api.entities import Attachment, Channel, Emoji, Failure, Member, Message, Permission
from parlorbot.api.entities import Result, Role, Server
from parlorbot.api.errors import GameError, Refused
from parlorbot.api.hints import ChannelId, Languages, Range, Rest, RoleId, Suggest
from parlorbot.api.parts import Embed, File, Part
from parlorbot.api.phrases import plural, tr
from parlorbot.api.settings import Settings, setting
from parlorbot.api.signposts import Signpost
from parlorbot.api.text import Markdown, md
from parlorbot.game import Game
from parlorbot.handlers import Handlers
from parlorbot.hooks import hookimpl
from parlorbot.storage.model import GlobalModel, MemberField, Model, ServerField
from parlorbot.storage.tables import migrate_channel_setting

__all__ = [
    "Attachment", "Button", "Channel", "ChannelId", "Context", "Embed", "Emoji", "Failure", "File",
    "Form", "Game", "GameError", "GlobalModel", "Handlers", "Languages", "Markdown", "Member",
    "MemberField", "Menu", "Message", "Model", "Part", "Permission", "Range", "Refused", "Rest",
    "Result", "Role", "RoleId", "Row", "Server", "ServerField", "Settings", "Signpost", "Suggest",
    "Text", "hookimpl", "md", "migrate_channel_setting", "plural", "setting", "tr",
]  # fmt: skip
