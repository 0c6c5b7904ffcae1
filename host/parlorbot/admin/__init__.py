"""The host's own commands, declared just as a game's are."""

from parlorbot.admin import doctor, settings, switches, travel  # noqa: F401 (the /games commands)
from parlorbot.admin.choosing import games
from parlorbot.admin.help import guide, welcome
from parlorbot.admin.privacy import privacy

__all__ = ["BUILTINS", "welcome"]

BUILTINS = (games, guide, privacy)
