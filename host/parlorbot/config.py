"""This module reads the operator's settings from the file and the environment."""

import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream

from parlorbot.api import CannotRun, Range, Refused, decode, nearest, parse_toml, tr, unknown_name
from parlorbot.commands.kinds import BadValue, ChoiceKind, Kind, NumberKind, PathKind, SwitchKind
from parlorbot.discord.login import BOT_PAGE
from parlorbot.engine.config import Config
from parlorbot.engine.spec import GameSpec
from parlorbot.storage.connection import Location, PostgresUrl
from parlorbot.storage.locks import MOST_SHARDS

DEFAULT_FILE = Path("settings.toml")
ENVIRONMENT_PREFIX = "PARLORBOT_"
PREFIX_RULE = tr(
    "1 to 5 characters without spaces or `, not starting with / < @ #, ending in a symbol"
)
"""This finishes the sentence "A prefix is …"."""


def is_valid_prefix(text: str) -> bool:
    """True if the text keeps to `PREFIX_RULE`."""
    # Ending in a letter would turn ordinary words, which are moves, into commands.
    return bool(re.fullmatch(r"(?![/<@#])[^\s`]{0,4}[^\s`\w]", text)) and text.isprintable()


def load_environment(settings_path: Path | None, environ: Mapping[str, str]) -> dict[str, str]:
    """Get the process's variables, over those in `.env` here or beside the settings file."""
    found: dict[str, str] = {}
    for path in dict.fromkeys([(settings_path or DEFAULT_FILE).parent / ".env", Path(".env")]):
        for line in parse_stream(io.StringIO(_read_text(path) if path.is_file() else "")):
            if line.error or (line.key and line.value is None):
                number = line.original.line + line.original.string.rstrip().count("\n")
                raise CannotRun(f"{path}: line {number} must look like DISCORD_TOKEN=your-token.")
            if line.key and line.value:
                found[line.key.upper()] = line.value
    return found | {key: value for key, value in environ.items() if value.strip()}


def read_token(environment: Mapping[str, str]) -> str:
    token = environment.get("DISCORD_TOKEN", "").strip().strip("\"'").removeprefix("Bot ").strip()
    where = f"from {BOT_PAGE}"
    if not token:
        raise CannotRun(
            f"There is no Discord token. Run `parlorbot setup`. Or copy it {where}, then set "
            "DISCORD_TOKEN or put DISCORD_TOKEN=... in a file named .env."
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise CannotRun(f"DISCORD_TOKEN has spaces or odd characters in it. Copy it again {where}.")
    return token


def read_api_url(environment: Mapping[str, str]) -> str | None:
    url = environment.get("DISCORD_API_URL", "").strip().rstrip("/")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if url and not usable:
        raise CannotRun(
            "DISCORD_API_URL must look like http://127.0.0.1:8080/api/v10. "
            "Correct it, or unset it to use Discord itself."
        )
    return url or None


def load_config(
    settings_path: Path | None, environment: Mapping[str, str], games: Iterable[GameSpec] = ()
) -> Config:
    path, table = settings_path or DEFAULT_FILE, _read_file(settings_path)
    values: dict[str, Any] = {"games": _read_games(table.pop("games", {}), path, games)}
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
            values["games"].setdefault(found[1], {})[found[2]] = raw.strip()
        # Container platforms add variables of their own under a service's name.
        elif not key.startswith("service_") and (guess := nearest(key, _READERS, cutoff=0.75)):
            raise CannotRun(
                f"{variable} is not a setting. Did you mean {ENVIRONMENT_PREFIX}{guess.upper()}?"
            )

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


def _read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise CannotRun(
            f"{path} can't be read ({error.strerror}). Check its path and permissions."
        ) from None
    except ValueError:
        raise CannotRun(f"{path} is not plain text. Save it again as UTF-8.") from None


def _read_file(settings_path: Path | None) -> dict[str, Any]:
    path = settings_path or DEFAULT_FILE
    return parse_settings(_read_text(path), str(path)) if settings_path or path.exists() else {}


def parse_settings(text: str, called: str) -> dict[str, Any]:
    """Parse TOML, with its keys folded. Raises `CannotRun`, naming the file as it is `called`."""
    try:
        return _tidy_keys(parse_toml(text), called)
    except Refused as refusal:
        raise CannotRun(f"{called} can't be read. {refusal}") from None
    except ValueError as error:
        raise CannotRun(
            f"{called} is not valid TOML: {error}. Write each setting once, as key = value, with "
            "true and false in lower case and text in straight quotes ('single' for Windows paths)."
        ) from None


def _tidy_keys(table: Mapping[str, Any], path: str) -> dict[str, Any]:
    tidied: dict[str, Any] = {}
    for key, value in table.items():
        name = re.sub(r"[- ]", "_", key.strip().lower())
        if name in tidied:
            raise CannotRun(f"{path}: {name} is set twice. Remove one.")
        tidied[name] = _tidy_keys(value, path) if isinstance(value, dict) else value
    return tidied


def _read_games(tables: Any, path: Path, games: Iterable[GameSpec]) -> dict[str, dict[str, str]]:
    if not isinstance(tables, dict) or not all(isinstance(it, dict) for it in tables.values()):
        raise CannotRun(
            f"{path}: a game's settings go under a heading like [games.name]. "
            "To enable games in new servers, use default_games."
        )
    own = {(game.name, key.lower()) for game in games for key in game.all_settings}
    for name, table in tables.items():
        for key in (each for each in table if each in _READERS and (name, each) not in own):
            raise CannotRun(f"{path}: {key} is under [games.{name}]. Move it to the top.")
    return {name: {key: as_text(it[key]) for key in it} for name, it in tables.items()}


def as_text(value: Any) -> str:
    """Write a TOML value as someone would type it."""
    return ", ".join(map(as_text, value)) if isinstance(value, list) else str(value).strip()


def _read_value(key: str, raw: Any, where: str) -> Any:
    read, expected = _READERS[key]
    try:
        if isinstance(raw, dict) or (isinstance(raw, list) and read not in (_ids, _names)):
            raise BadValue
        if isinstance(raw, bool) and read is not _switch:
            raise BadValue
        return read(as_text(raw))
    except BadValue:
        # A database URL may hold a password.
        found = "" if key == "database" else f', not "{as_text(raw)}"'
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
    "metrics_port": _of_kind(NumberKind(whole=True, bounds=Range(1, 65535))),
    "site_port": _of_kind(NumberKind(whole=True, bounds=Range(1, 65535))),
    "site_host": (_site_host, "an address of this computer without a port, such as 0.0.0.0"),
    "site_url": (_site_url, "an address such as https://example.org/stats, with no ? or #"),
}
