"""These checks have Discord accept the slash commands, and leave the real ones as they are."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from parlorbot.builtins.selftest.report import Skipped, expect
from parlorbot.builtins.selftest.trial import Trial
from parlorbot.discord.delivery.command_sync import (
    GLOBAL_COMMANDS,
    SERVER_COMMANDS,
    Json,
    definitions,
    write_commands,
)
from parlorbot.discord.gateway.inbox import SELFTEST

TRY_ME = f"{SELFTEST}try"

_OPTION = {"type": 3, "name": "word", "description": "Anything.", "required": True}
_TRY_ME = {"type": 1, "name": TRY_ME, "description": "Test the bot's answers."}
_TRY_ME |= {"options": [_OPTION | {"autocomplete": True}]}
_ADMINISTRATORS_ONLY = {"default_member_permissions": 0}


async def in_server(trial: Trial) -> str:
    """Add a copy of every command under another name, beside those that the server has."""
    wanted = definitions(it for it in trial.games if it.always_on)
    wanted += definitions(it for it in trial.games if not it.always_on)
    copies = [it | {"name": f"{SELFTEST}{n}"} | _ADMINISTRATORS_ONLY for n, it in enumerate(wanted)]
    added = copies + [_TRY_ME] * bool(trial.target.wait)
    real = _real(await _read(trial, trial.server.id))
    leftover = f"slash commands named /{SELFTEST}... Run this again in a minute to remove them."
    with trial.changing(leftover, partial(_remove_copies, trial)):
        await _write(trial, trial.server.id, real + added)
    found = await _read(trial, trial.server.id)
    expect(_has_all(found, added), "the commands or their translations")
    expect(_ids(_real(found)) == _ids(real), "the server's own commands")
    return f"{len(copies)} commands, translated for {len(set(_locales(copies)))} locales"


async def everywhere(trial: Trial) -> None:
    """Write the global list where that changes nothing, or where there is none so far."""
    wanted = definitions((it for it in trial.games if it.always_on), is_global=True)
    before = await _read(trial, 0)
    leftover = "the bot's own global slash commands. They do no harm: its first start adds them."
    if not before:
        with trial.changing(leftover, partial(_write, trial, 0, [])):
            await _write(trial, 0, wanted)
    elif len(before) == len(wanted) and _has_all(before, wanted):
        await _write(trial, 0, wanted)
    else:
        raise Skipped("Discord has another version's list, which is kept; start the bot first")
    expect(_has_all(await _read(trial, 0), wanted), "the commands or their translations")
    if not before:
        await trial.undo(leftover)


async def _remove_copies(trial: Trial) -> None:
    found = await _read(trial, trial.server.id)  # anew, since the bot may have written meanwhile
    if len(real := _real(found)) < len(found):
        await _write(trial, trial.server.id, real)


async def _read(trial: Trial, server_id: int) -> Any:
    path = SERVER_COMMANDS if server_id else GLOBAL_COMMANDS
    return await trial.ask("GET", f"{path}?with_localizations=true")


async def _write(trial: Trial, server_id: int, commands: list[Json]) -> None:
    await trial.send(lambda it: write_commands(it, trial.application_id, server_id, commands))


def _real(commands: list[Json]) -> list[Json]:
    return [each for each in commands if not each["name"].startswith(SELFTEST)]


def _ids(commands: list[Json]) -> set[str]:
    return {each["id"] for each in commands}


def _has_all(found: list[Json], wanted: list[Json]) -> bool:
    by_name = {each["name"]: each for each in found}
    return all(_matches(each, by_name.get(each["name"])) for each in wanted)


def _matches(sent: Any, found: Any) -> bool:
    """Discord adds fields, leaves out those that are empty, and gives permissions as text."""
    if not sent:
        return not found or found == "0"
    if isinstance(sent, dict):
        return isinstance(found, dict) and all(_matches(v, found.get(k)) for k, v in sent.items())
    if isinstance(sent, list):
        if not (isinstance(found, list) and len(found) == len(sent)):
            return False
        is_set = isinstance(sent[0], int)
        return set(sent) == set(found) if is_set else all(map(_matches, sent, found))
    return found in (sent, str(sent).strip())


def _locales(nodes: list[Json]) -> Iterator[str]:
    for node in nodes:
        yield from node.get("description_localizations", ())
        yield from _locales(node.get("options", []))
