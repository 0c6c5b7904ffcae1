"""This is the public API for plugins that manage the bot, as the builtins do. Games need none."""

from parlorbot.admin.database import DatabaseTools
from parlorbot.admin.program import Program
from parlorbot.admin.running_bot import RunningBot, Vitals
from parlorbot.admin.server import Admin
from parlorbot.api import CannotRun, describe_error, unknown_name
from parlorbot.commands.lookups import name_key
from parlorbot.commands.settings import Setting
from parlorbot.commands.signatures import Command
from parlorbot.config import PREFIX_RULE, as_text, is_valid_prefix, parse_settings
from parlorbot.engine.servers import KEPT_DAYS
from parlorbot.engine.spec import GameSpec
from parlorbot.hooks import Cli
from parlorbot.storage.migrating import Schema

__all__ = [
    "KEPT_DAYS", "PREFIX_RULE", "Admin", "CannotRun", "Cli", "Command", "DatabaseTools",
    "GameSpec", "Program", "RunningBot", "Schema", "Setting", "Vitals", "as_text",
    "describe_error", "is_valid_prefix", "name_key", "parse_settings", "unknown_name",
]  # fmt: skip
