"""This module reads the operator's settings from the file and the environment."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from parlorbot.api import CannotRun, Range, Refused, nearest, parse_toml, tr, unknown_name
from parlorbot.commands.kinds import BadValue, ChoiceKind, Kind, NumberKind, PathKind, SwitchKind
from parlorbot.engine.config import Config
from parlorbot.engine.spec import GameSpec
from parlorbot.env_file import TOKEN_SHAPE
from parlorbot.environment import DEFAULT_FILE, load_environment, read_text, unread_files
from parlorbot.storage.connection import Location, PostgresUrl
from parlorbot.storage.locks import MOST_SHARDS

ENVIRONMENT_PREFIX = "PARLORBOT_"
PREFIX_RULE = tr(
    "1 to 5 characters without spaces or `, not starting with / < @ #, ending in a symbol"
)
"""This finishes the sentence "A prefix is …"."""
_BACKSLASHES = (
    'Between "double quotes", a backslash starts an escape, such as \\t for a tab. Write a Windows '
    "path in single quotes, as 'D:\\bots\\parlor.db', or with forward slashes."
)


def is_valid_prefix(text: str) -> bool:
    """True if the text keeps to `PREFIX_RULE`."""
    # Ending in a letter would turn ordinary words, which are moves, into commands.
    return bool(re.fullmatch(r"(?![/<@#])[^\s`]{0,4}[^\s`\w]", text)) and text.isprintable()


def load_config(
    settings_path: Path | None, environment: Mapping[str, str], games: Iterable[GameSpec] = ()
) -> Config:
    path, table = settings_path or DEFAULT_FILE, _read_file(settings_path)
    kinds = {
        (it.name, key.lower()): own.kind for it in games for key, own in it.all_settings.items()
    }
    values: dict[str, Any] = {"games": _read_games(table.pop("games", {}), path, kinds)}
    for key, raw in table.items():
        if key.endswith("token"):
            raise CannotRun(f"{path}: the token doesn't go here. Put DISCORD_TOKEN=... in .env.")
        if key not in _READERS:
            problem = unknown_name("setting", key, [*_READERS, "games"])
            raise CannotRun(f"{path}: {problem} A game's own settings go under [games.<name>].")
        values[key] = _read_value(key, raw, f"{path}: {key}")
    # Following the file means that starting from another folder finds the same games.
    values["folder"] = path.parent
    if isinstance(database := values.get("database", Config.database), Path):
        values["database"] = path.parent / database

    for variable, raw in environment.items():
        key = variable.removeprefix(ENVIRONMENT_PREFIX).lower()
        if not variable.startswith(ENVIRONMENT_PREFIX):
            continue
        if key in _READERS:
            values[key] = _read_value(key, raw, variable)
        elif found := re.fullmatch(r"games__([a-z0-9]+)__(\w+)", key):
            value = _game_value(kinds.get((found[1], found[2])), raw, variable)
            values["games"].setdefault(found[1], {})[found[2]] = value
        # Container platforms add variables of their own under a service's name.
        elif not key.startswith("service_") and (guess := nearest(key, _READERS, cutoff=0.75)):
            raise CannotRun(
                f"{variable} is not a setting. Did you mean {ENVIRONMENT_PREFIX}{guess.upper()}?"
            )

    if "backups_kept" in values:  # whoever says how many to keep expects some to be made
        values.setdefault("backup_hours", 24)
    config = Config(**values)
    if any(shard >= (config.shard_count or 0) for shard in config.shard_ids):
        raise CannotRun("shard_ids count from 0, so set a shard_count above the highest of them.")
    return config


def read_disabled_plugins(settings_path: Path | None, environ: Mapping[str, str]) -> Sequence[str]:
    """Read the one setting that is needed before the plugins load. `load_config` checks it."""
    with suppress(CannotRun):
        given = load_environment(settings_path, environ).get("PARLORBOT_DISABLED_PLUGINS")
        return _names(given or as_text(_read_file(settings_path).get("disabled_plugins", "")))
    return ()


def _read_file(settings_path: Path | None) -> dict[str, Any]:
    path = settings_path or DEFAULT_FILE
    if settings_path and not path.exists() and (strays := list(unread_files(path))):
        raise CannotRun(f"There is no {path}. {' '.join(strays)}")
    return parse_settings(read_text(path), str(path)) if settings_path or path.exists() else {}


def parse_settings(text: str, called: str) -> dict[str, Any]:
    """Parse TOML, with its keys folded. Raises `CannotRun`, naming the file as it is `called`."""
    try:
        return _tidy_keys(parse_toml(text), called)
    except Refused as refusal:
        raise CannotRun(f"{called} can't be read. {refusal}") from None
    except ValueError as error:
        raise CannotRun(f"{called} is not valid TOML: {error}. {_fix(text, str(error))}") from None


def _fix(text: str, error: str) -> str:
    at = re.search(r"at line (\d+)", error)
    line = text.rstrip().split("\n")[: int(at[1]) if at else None][-1]
    if re.search(r'"[^"]*\\', line):
        return _BACKSLASHES
    if re.match(r"(?i)\s*(discord_|bot_)?token\b", line) or TOKEN_SHAPE.search(line):
        return "The token doesn't go here. Put DISCORD_TOKEN=... in .env."
    if "```" in text and "=" not in line:
        return "If it came from a chat, keep only what is between the ``` lines."
    return (
        "Write each setting once, as key = value, with true and false in lower case and text in "
        "straight quotes ('single' for Windows paths)."
    )


def _check_path(raw: Any, where: str) -> None:
    """Say why a path can't be what was meant, or can't be used here."""
    for each in raw if isinstance(raw, list) else [raw]:
        if isinstance(each, str) and re.search(r"[\x00-\x1f]", each.rstrip()):
            raise CannotRun(f"{where} has a control character in it. {_BACKSLASHES}")
        try:
            os.fsencode("" if "://" in str(each) else str(each))
        except UnicodeError:
            raise CannotRun(
                f"{where} has letters that this system's locale lacks. Set PYTHONUTF8=1."
            ) from None


def _tidy_keys(table: Mapping[str, Any], path: str) -> dict[str, Any]:
    tidied: dict[str, Any] = {}
    for key, value in table.items():
        name = re.sub(r"[- ]", "_", key.strip().lower())
        if name in tidied:
            raise CannotRun(f"{path}: {name} is set twice. Remove one.")
        tidied[name] = _tidy_keys(value, path) if isinstance(value, dict) else value
    return tidied


def _read_games(
    tables: Any, path: Path, kinds: Mapping[tuple[str, str], Kind]
) -> dict[str, dict[str, str]]:
    if not isinstance(tables, dict) or not all(isinstance(it, dict) for it in tables.values()):
        raise CannotRun(
            f"{path}: a game's settings go under a heading like [games.name]. "
            "To enable games in new servers, use default_games."
        )
    for name, table in tables.items():
        for key in (each for each in table if each in _READERS and (name, each) not in kinds):
            raise CannotRun(f"{path}: {key} is under [games.{name}]. Move it to the top.")
    return {
        name: {key: _game_value(kinds.get((name, key)), it[key], f"{path}: {key}") for key in it}
        for name, it in tables.items()
    }


def _game_value(kind: Kind | None, raw: Any, where: str) -> str:
    if kind and kind.refers_to == "path":
        _check_path(raw, where)
    return as_text(raw)


def as_text(value: Any) -> str:
    """Write a TOML value as someone would type it."""
    return ", ".join(map(as_text, value)) if isinstance(value, list) else str(value).strip()


def _read_value(key: str, raw: Any, where: str) -> Any:
    read, expected = _READERS[key]
    if read is _location:
        _check_path(raw, where)
    try:
        if isinstance(raw, dict) or (isinstance(raw, list) and read not in (_ids, _names)):
            raise BadValue
        if isinstance(raw, bool) and read is not _switch:
            raise BadValue
        return read(as_text(raw))
    except BadValue:
        # A database URL may hold a password, and a token may have been pasted anywhere.
        is_secret = key == "database" or TOKEN_SHAPE.search(as_text(raw))
        found = "" if is_secret else f', not "{as_text(raw)}"'
        raise CannotRun(f"{where} must be {expected}{found}.") from None


def read_postgres_url(text: str) -> PostgresUrl:
    if url := re.fullmatch(r"postgres(?:ql)?://(\S*)", text, re.IGNORECASE):
        return PostgresUrl(f"postgresql://{url[1]}")
    raise CannotRun("Give the new database as a URL: postgresql://user@host/name.")


def _location(text: str) -> Location:
    with suppress(CannotRun):
        return read_postgres_url(text)
    if "://" in text or text == ":memory:":
        raise BadValue
    return PathKind().parse(text, None)


def _prefix(text: str) -> str:
    if not is_valid_prefix(text):
        raise BadValue
    return text


def _names(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r"[^\s,;\[\]\"']+", text.lower())))


def _ids(text: str) -> tuple[int, ...]:
    if not all(re.fullmatch(r"[0-9]{1,20}", each) for each in _names(text)):
        raise BadValue
    return tuple(dict.fromkeys(map(int, _names(text))))


def _switch(text: str) -> bool:
    return SwitchKind().parse(text, None)


def _site_host(text: str) -> str:
    with suppress(ValueError):
        return str(ip_address(text.strip("[]")))
    if not re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63})*", text, re.ASCII):
        raise BadValue
    return text


def _site_url(text: str) -> str:
    shape = r"https?://([\w-]+(\.[\w-]+)*|\[[0-9a-f:]+\])(:[0-9]{1,5})?(/[\w.~%-]+)*/?"
    with suppress(ValueError):
        if len(text) <= 200 and re.fullmatch(shape, text, re.ASCII | re.IGNORECASE):
            return urlsplit(text).geturl().rstrip("/")
    raise BadValue


def _of_kind(kind: Kind) -> tuple[Callable[[str], Any], str]:
    return lambda text: kind.parse(text, None), kind.expected


_READERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "database": (_location, "the path of an SQLite file, or a postgresql:// URL"),
    "prefix": (_prefix, PREFIX_RULE),
    "owners": (_ids, "a list of Discord user ids, which are whole numbers"),
    "default_games": (_names, "a list of game names"),
    "disabled_plugins": (_names, "a list of plugin names"),
    "message_content": (_switch, "true or false"),
    "requests_per_second": _of_kind(NumberKind(whole=True, bounds=Range(1, 1_000_000))),
    "shard_count": _of_kind(NumberKind(whole=True, bounds=Range(1, MOST_SHARDS))),
    "shard_ids": (_ids, "a list of whole numbers"),
    "log_level": _of_kind(ChoiceKind({n: n for n in ("debug", "info", "warning", "error")})),
    "backup_hours": _of_kind(NumberKind(whole=True, bounds=Range(0, 8760))),
    "backups_kept": _of_kind(NumberKind(whole=True, bounds=Range(1, 10_000))),
    "metrics_port": _of_kind(NumberKind(whole=True, bounds=Range(1, 65535))),
    "site_port": _of_kind(NumberKind(whole=True, bounds=Range(1, 65535))),
    "site_host": (_site_host, "an address of this computer without a port, such as 0.0.0.0"),
    "site_url": (_site_url, "an address such as https://example.org/stats, with no ? or #"),
}
