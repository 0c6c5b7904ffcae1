"""This module keeps Discord's lists of slash commands in step with the enabled games."""

import asyncio
import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from parlorbot.api import Permission, clip
from parlorbot.commands import kinds, lookups
from parlorbot.commands.signatures import MAX_DESCRIPTION, Command, Parameter
from parlorbot.discord.delivery.budget import Priority
from parlorbot.discord.delivery.lanes import Lanes
from parlorbot.discord.delivery.rest import RestClient
from parlorbot.discord.delivery.transport import DiscordError
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import delivery_store
from parlorbot.engine.faults import log
from parlorbot.engine.spec import GameSpec
from parlorbot.engine.worker import Worker

Json = dict[str, Any]

_RETRY_DELAYS = (60, 600, 3600)
_SUBCOMMAND, _GROUP = 1, 2
_WRITABLE_CHANNEL_TYPES = [0, 2, 5, 10, 11, 12]


@dataclass(eq=False)
class CommandSync:
    """This writes a list of slash commands whenever its digest differs from the stored one."""

    _rest: RestClient
    _worker: Worker
    _lanes: Lanes

    def request(
        self, application_id: int, server: GuildView | None, force: bool, attempt: int = 0
    ) -> None:
        """Write a server's commands, or with None the global ones, if they have changed."""
        # One lane for looking, since at the start every server asks at once.
        self._lanes.add("commands", partial(self._check, application_id, server, force, attempt))

    async def _check(
        self, application_id: int, server: GuildView | None, force: bool, attempt: int
    ) -> None:
        lane = ("commands", server and server.id)
        if force or self._lanes.waiting(lane) or await self._changed(application_id, server):
            self._lanes.add(lane, partial(self._write, application_id, server, force, attempt))

    def _wanted(self, application_id: int, server: GuildView | None) -> tuple[list[Json], str]:
        engine = self._worker.engine
        games = engine.state(server.id).games if server else engine.host.always_on.values()
        wanted, their_digest = _definitions(tuple(games), is_global=server is None)
        # A server that removes the bot loses its commands, so each stay starts afresh.
        return wanted, _digest([application_id, server and server.joined_at, their_digest])

    async def _changed(self, application_id: int, server: GuildView | None) -> bool:
        server_id = server.id if server else 0
        stored = await self._worker.call(server_id, delivery_store.find_commands_digest, server_id)
        wanted, digest = self._wanted(application_id, server)
        return digest != stored and bool(stored or wanted)

    async def _write(
        self, application_id: int, server: GuildView | None, force: bool, attempt: int
    ) -> None:
        if not (force or await self._changed(application_id, server)):
            return
        server_id, place = (server.id, "/guilds/{guild_id}") if server else (0, "")
        path = "/applications/{application_id}" + place + "/commands"
        wanted, digest = self._wanted(application_id, server)
        try:
            await self._rest.sender(server_id, Priority.COMMANDS).send(
                "PUT", path, wanted, application_id=application_id, guild_id=server_id
            )
        except DiscordError as error:
            retry = error.is_temporary and attempt < len(_RETRY_DELAYS)
            log.warning("commands not written", server=server_id, detail=str(error), retry=retry)
            if retry:
                again = partial(self.request, application_id, server, force, attempt + 1)
                asyncio.get_running_loop().call_later(_RETRY_DELAYS[attempt], again)
        else:
            await self._worker.call(
                server_id, delivery_store.save_commands_digest, server_id, digest
            )


@lru_cache(maxsize=64)  # thousands of servers share a few choices of games
def _definitions(games: tuple[GameSpec, ...], is_global: bool) -> tuple[list[Json], str]:
    wanted = definitions(games, is_global)
    return wanted, _digest(wanted)


def definitions(games: Iterable[GameSpec], is_global: bool = False) -> list[Json]:
    found = []
    for game in games:
        for name, commands in _by_word(game.commands, 0).items():
            definition = _node(name, commands, 0, game.description) | {"type": 1}
            # A game's managers may be a role instead, so only global commands can be hidden.
            if is_global and all(command.managers for command in commands):
                definition["default_member_permissions"] = Permission.MANAGE_SERVER.value
            found.append(definition | {"contexts": [0]} if is_global else definition)  # not in DMs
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
            return {"type": 7, "channel_types": _WRITABLE_CHANNEL_TYPES}
    types = {lookups.MemberKind: 6, lookups.RoleKind: 8, kinds.FileKind: 11}
    return {"type": types.get(type(kind), 3)}


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
