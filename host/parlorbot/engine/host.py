"""This module holds what stays the same for a whole run."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from parlorbot.api import Markdown
from parlorbot.commands.signatures import Command
from parlorbot.engine import outbox_store
from parlorbot.engine.advice import Adviser
from parlorbot.engine.catalogues import Catalogues
from parlorbot.engine.config import Config
from parlorbot.engine.delivery_store import CommandDigests
from parlorbot.engine.effects import Ask
from parlorbot.engine.members import MemberBook
from parlorbot.engine.recent import Recent
from parlorbot.engine.secrets import Secrets
from parlorbot.engine.spec import HOST, GameSpec
from parlorbot.engine.suspensions import Suspensions
from parlorbot.engine.throttle import Throttle
from parlorbot.engine.watchdog import Watchdog
from parlorbot.storage.tables import TABLES

Hook = Callable[..., object]

_REMEMBERED_FORMS = 500
_REMEMBERED_ECHOES = 5_000


class Host:
    """The host has the operator's settings, the loaded games, and what every server shares."""

    def __init__(
        self,
        config: Config,
        specs: Sequence[GameSpec],
        greeters: Sequence[Hook],
        random: Random,
        say_name: str = "",
    ) -> None:
        self.config = config
        self.specs = {each.name: each for each in specs}
        self.games = {each.name: each for each in specs if not each.always_on}
        """Servers switch these on and off."""
        self.always_on = {each.name: each for each in specs if each.always_on}
        tools = self.always_on.values()
        self.gates = [(it, gate) for it in tools for gate in it.listeners.get("gate", ())]
        self.tools = [offered for it in tools for offered in it.offers]
        self.models = [*(model for each in specs for model in each.models), *TABLES]
        self.slash_commands = {command.slash: command for it in specs for command in it.commands}
        self.say_name = say_name
        """This names the tool that stands in for the Message Content intent, if that is off."""
        self.echoes: Recent[int, int] = Recent(_REMEMBERED_ECHOES)
        """For each message that shows a `/say`, this has the id by which its game knows it."""
        self.default_settings = {each.name: config.defaults_for(each) for each in (HOST, *specs)}
        self.greeters = greeters
        """These are the plugins' `server_joined` hooks."""
        self.random = random
        self.members = MemberBook()
        self.forms: Recent[tuple[int, str], Ask] = Recent(_REMEMBERED_FORMS)
        """These are the latest forms, by their member and the button that would open them."""
        self.catalogues = Catalogues()
        self.secrets = Secrets(config, specs)
        self.adviser = Adviser() if config.advises else None
        self.throttle = Throttle(config.throttle)
        self.watchdog = Watchdog()
        self.counts: Counter[tuple[str, str]] = Counter()
        """This counts what has happened, and of which kind, for the metrics."""
        self.suspensions = Suspensions()
        self.troubles: dict[int, dict[str, Markdown]] = {}
        """These say what Discord is refusing in each server, or for 0 in all, by subject."""
        self.delivery_ids = outbox_store.new_ids()
        self.command_digests = CommandDigests(config)
        self.newest_id = 0
        """This is the newest of Discord's ids that has been seen. No clock here can stand in."""
        self.behind: set[int] = set()
        """These channels wait for their `CaughtUp`."""
        self.wal_is_clean = False
        """False while SQLite's write-ahead log may hold what has been erased."""
        self.bot_id = 0  # known once logged in

    def title(self, game_name: str) -> str:
        """Get a game's title, or only its name if it is no longer installed."""
        return self.specs[game_name].title if game_name in self.specs else game_name

    def commands_under(self, game: GameSpec) -> list[Command]:
        """List a game's commands, with those that other tools add to its slash command."""
        others = (
            it for tool in self.always_on.values() if tool is not game for it in tool.commands
        )
        return [*game.commands, *(each for each in others if each.slash[0] == game.name)]
