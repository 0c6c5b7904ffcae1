"""This package defines what plugins see. The rest of the core imports those names from here."""

from parlorbot.api.context import Context, Ping
from parlorbot.api.controls import Argument, Button, Form, HandlerRef, Menu, Row, Text
from parlorbot.api.entities import Action, Attachment, Channel, Emoji, Failure, Member, Message
from parlorbot.api.entities import Permission, Reason, Result, Role, Server
from parlorbot.api.errors import CannotRun, GameError, Refused, describe_error, unknown_name
from parlorbot.api.files import decode, parse_toml
from parlorbot.api.hints import ChannelId, Languages, Range, Rest, RoleId, Suggest
from parlorbot.api.parts import Embed, File, Part
from parlorbot.api.phrases import plural, tr
from parlorbot.api.settings import Settings, setting
from parlorbot.api.signposts import Signpost
from parlorbot.api.text import Markdown, clip, escape, listing, md, nearest
