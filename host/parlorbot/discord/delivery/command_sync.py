"""This module keeps Discord's lists of slash commands in step with the enabled games."""

import asyncio
import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from parlorbot.api import Markdown, Permission, clip, md, tr
from parlorbot.commands import kinds, lookups
from parlorbot.commands.signatures import MAX_DESCRIPTION, Command, Parameter
from parlorbot.discord.delivery.budget import Priority
from parlorbot.discord.delivery.lanes import Lanes
from parlorbot.discord.delivery.localising import localised
from parlorbot.discord.delivery.render import WRITABLE_CHANNEL_TYPES
from parlorbot.discord.delivery.rest import DiscordError, RateLimitedSender, RestClient
from parlorbot.discord.guilds import GuildView
from parlorbot.engine.faults import log
from parlorbot.engine.spec import GameSpec
from parlorbot.engine.worker import Worker

Json = dict[str, Any]

GLOBAL_COMMANDS = "/applications/{application_id}/commands"
SERVER_COMMANDS = "/applications/{application_id}/guilds/{guild_id}/commands"

_IN_SERVERS_ONLY = {"contexts": [0], "integration_types": [0]}  # not in DMs, or by a user's install
_DAILY_LIMIT = 30034
_QUIET_FAILURES = 5
_NOT_WRITTEN = tr("My slash commands here are out of date. Typed commands still work.")
_AT_DAILY_LIMIT = tr("Discord allows only 200 new ones a day, so I will try again each hour.")
_REFUSED = tr("Discord refused them ({cause}). Please tell whoever runs this bot.")
_SUBCOMMAND, _GROUP = 1, 2


@dataclass(frozen=True)
class _Wish:
    """A wish is for one server's list of commands to be written, or with None the global one."""

    application_id: int
    server: GuildView | None
    force: bool
    tell: Callable[[Markdown], None]
    failures: int = 0

    @property
    def server_id(self) -> int:
        return self.server.id if self.server else 0


@dataclass(eq=False)
class CommandSync:
    """This writes a list of slash commands whenever its digest differs from the stored one."""

    _rest: RestClient
    _worker: Worker
    _lanes: Lanes

    def __post_init__(self) -> None:
        self._retries: dict[int, asyncio.TimerHandle] = {}

    def request(
        self,
        application_id: int,
        server: GuildView | None,
        force: bool,
        tell: Callable[[Markdown], None],
    ) -> None:
        """Write a server's commands, or with None the global ones, if they have changed."""
        self._request(_Wish(application_id, server, force, tell))

    def _request(self, wish: _Wish) -> None:
        # One lane for looking, since at the start every server asks at once.
        self._lanes.add("commands", partial(self._check, wish))

    async def _check(self, wish: _Wish) -> None:
        lane = ("commands", wish.server_id)
        if wish.force or self._lanes.waiting(lane) or self._changed(wish):
            self._lanes.add(lane, partial(self._write, wish))
        else:
            self._worker.engine.host.troubles.get(wish.server_id, {}).pop("commands", None)

    def _wanted(self, application_id: int, server: GuildView | None) -> tuple[list[Json], str]:
        engine = self._worker.engine
        games = engine.state(server.id).games if server else engine.host.always_on.values()
        wanted, their_digest = _definitions(tuple(games), is_global=server is None)
        # A server that removes the bot loses its commands, so each stay starts afresh.
        return wanted, _digest([application_id, server and server.joined_at, their_digest])

    def _changed(self, wish: _Wish) -> bool:
        server_id = wish.server_id
        stored = self._worker.engine.host.command_digests.get(server_id)
        wanted, digest = self._wanted(wish.application_id, wish.server)
        return digest != stored and bool(stored or wanted)

    async def _write(self, wish: _Wish) -> None:
        if not (wish.force or self._changed(wish)):
            return
        server_id = wish.server_id
        wanted, digest = self._wanted(wish.application_id, wish.server)
        try:
            sender = self._rest.sender(server_id, Priority.COMMANDS)
            written = await write_commands(sender, wish.application_id, server_id, wanted)
        except DiscordError as error:
            self._note_failure(wish, error)
        else:
            self._worker.engine.host.troubles.get(server_id, {}).pop("commands", None)
            save = self._worker.engine.host.command_digests.save
            ids = {each["name"]: each["id"] for each in written}
            await self._worker.call(server_id, save, server_id, digest, ids)

    def _note_failure(self, wish: _Wish, error: DiscordError) -> None:
        is_daily = error.code == _DAILY_LIMIT
        if is_daily or not error.is_temporary:
            why = _AT_DAILY_LIMIT if is_daily else md(_REFUSED, cause=str(error))
            text = md("{} {}", _NOT_WRITTEN, why)
            troubles = self._worker.engine.host.troubles.setdefault(wish.server_id, {})
            if "commands" not in troubles:
                wish.tell(text)
            troubles["commands"] = text
        if is_daily or not error.is_temporary or wish.failures == _QUIET_FAILURES:
            log.warning("commands not written", server=wish.server_id, detail=str(error))
        if is_daily or error.is_temporary:
            pause = max(error.wait, 3600) if is_daily else error.pause(wish.failures)
            again = replace(wish, failures=wish.failures + 1)
            if earlier := self._retries.get(wish.server_id):
                earlier.cancel()
            later = asyncio.get_running_loop().call_later(pause, self._request, again)
            self._retries[wish.server_id] = later


async def write_commands(
    sender: RateLimitedSender, application_id: int, server_id: int, wanted: list[Json]
) -> Any:
    """Replace a server's list of commands, or with 0 the global one."""
    path = SERVER_COMMANDS if server_id else GLOBAL_COMMANDS
    return await sender.send("PUT", path, wanted, application_id=application_id, guild_id=server_id)


@lru_cache(maxsize=64)  # thousands of servers share a few choices of games
def _definitions(games: tuple[GameSpec, ...], is_global: bool) -> tuple[list[Json], str]:
    wanted = definitions(games, is_global)
    return wanted, _digest(wanted)


def definitions(games: Iterable[GameSpec], is_global: bool = False) -> list[Json]:
    found, by_name = [], {game.name: game for game in games}
    # One tool may add to another's slash command.
    every = _by_word((it for game in by_name.values() for it in game.commands), 0)
    in_order = (name for game in by_name.values() for name in _by_word(game.commands, 0))
    for name, commands in {name: every[name] for name in in_order}.items():
        owner = by_name.get(name) or by_name[commands[0].game]
        definition = _node(name, commands, 0, owner.description) | {"type": 1}
        # A game's managers may be a role instead, so only global commands can be hidden.
        if is_global and all(command.managers for command in commands):
            definition["default_member_permissions"] = Permission.MANAGE_SERVER.value
        packages = {by_name[each.game].package for each in commands}
        definition = localised(
            definition, (it for it in by_name.values() if it.package in packages)
        )
        found.append(definition | _IN_SERVERS_ONLY if is_global else definition)
    return found


def _node(name: str, commands: Sequence[Command], depth: int, description: str = "") -> Json:
    if len(commands[0].slash) == depth + 1:
        kind, description = _SUBCOMMAND, commands[0].summary
        options = [_option(parameter) for parameter in commands[0].parameters]
    else:
        children = _by_word(commands, depth + 1)
        kind, description = _GROUP, description or clip(", ".join(children), MAX_DESCRIPTION)
        options = [_node(child, each, depth + 1) for child, each in children.items()]
    return {"type": kind, "name": name, "description": description, "options": options}


def _by_word(commands: Iterable[Command], depth: int) -> dict[str, list[Command]]:
    grouped: dict[str, list[Command]] = {}
    for command in sorted(commands, key=lambda each: each.slash):
        grouped.setdefault(command.slash[depth], []).append(command)
    return grouped


def _option(parameter: Parameter) -> Json:
    about = {"name": parameter.name, "description": parameter.help, "required": parameter.required}
    return about | _option_type(parameter.kind)


def _option_type(kind: kinds.Kind) -> Json:
    match kind:
        case kinds.TextKind(suggest=suggest) if suggest:
            return {"type": 3, "autocomplete": True}
        case kinds.NumberKind(whole=whole, bounds=bounds):
            number = int if whole else float
            limits = {"min_value": bounds.low, "max_value": bounds.high} if bounds else {}
            limits = {k: number(v) for k, v in limits.items() if abs(v) <= kinds.LARGEST_NUMBER}
            return {"type": 4 if whole else 10, **limits}
        case kinds.SwitchKind():
            return {"type": 5}
        case kinds.ChoiceKind(choices=choices):
            return {"type": 3, "choices": [{"name": name, "value": name} for name in choices]}
        case lookups.ChannelKind():
            return {"type": 7, "channel_types": WRITABLE_CHANNEL_TYPES}
    types = {lookups.MemberKind: 6, lookups.RoleKind: 8, kinds.FileKind: 11}
    return {"type": types.get(type(kind), 3)}


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
