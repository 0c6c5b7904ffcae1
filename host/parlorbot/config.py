"""The operator's settings: the file, the environment and the token."""

import io
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream

from parlorbot.api.decoding import decode
from parlorbot.api.errors import CannotRun, nearest
from parlorbot.api.hints import Range
from parlorbot.api.kinds import BadValue, ChoiceKind, Kind, NumberKind, PathKind

DEFAULT_FILE = Path("settings.toml")
ENVIRONMENT_PREFIX = "PARLORBOT_"
BOT_PAGE = "the Bot page of your application at https://discord.com/developers/applications"
MOST_SHARDS = 100_000
PREFIX_RULE = "1 to 5 characters without spaces or `, not starting with / < @ #, ending in a symbol"


@dataclass(frozen=True)
class PostgresUrl:
    """Shows itself without its password."""

    url: str = field(repr=False)

    def __str__(self) -> str:
        return "postgresql://" + self.url.partition("://")[2].rpartition("@")[2].partition("?")[0]

    def hide_password(self, text: str) -> str:
        found = re.findall(r"://[^:]*:(.+)@|password=([^&]+)", self.url)
        for piece in re.split(r"[@/]", "@".join(a or b for a, b in found)):
            text = text.replace(piece, "***") if piece else text
        return text


Location = Path | PostgresUrl


@dataclass(frozen=True)
class Config:
    database: Location = Path("data/parlorbot.db")
    prefix: str = "!"
    owners: tuple[int, ...] = ()
    default_games: tuple[str, ...] = ()
    requests_per_second: int = 50
    shard_count: int | None = None
    shard_ids: tuple[int, ...] = ()
    log_level: str = "info"
    metrics_port: int | None = None
    games: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Each game's changed defaults, as text. They are checked once the games are loaded."""
    folder: Path = Path()
    """Where relative paths start."""
    throttle: bool = True
    """No setting: tests switch it off, since their players act without pause."""

    @property
    def request_share(self) -> int:
        """`requests_per_second` is the whole bot's. A process takes its shards' share of that."""
        share = len(self.shard_ids) / (self.shard_count or 1) if self.shard_ids else 1
        return max(1, int(self.requests_per_second * share))

    def serves(self, server_id: int) -> bool:
        """Whether Discord gives that server to this process."""
        return not self.shard_ids or (server_id >> 22) % (self.shard_count or 1) in self.shard_ids


def is_valid_prefix(text: str) -> bool:
    # Ending in a letter would turn ordinary words, which are moves, into commands.
    return bool(re.fullmatch(r"(?![/<@#])[^\s`]{0,4}[^\s`\w]", text)) and text.isprintable()


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not one of `known`, and what to write instead."""
    known = list(known)
    if guess := nearest(name, known):
        return f'there is no {what} "{name}". Did you mean "{guess}"?'
    return f'there is no {what} "{name}". Remove it, or use one of: {", ".join(known) or "none"}.'


def load_environment(settings_path: Path | None, environ: Mapping[str, str]) -> dict[str, str]:
    """The process's variables, over those in `.env` here or beside the settings file."""
    found: dict[str, str] = {}
    for path in dict.fromkeys([(settings_path or DEFAULT_FILE).parent / ".env", Path(".env")]):
        for line in parse_stream(io.StringIO(read_text(path) if path.is_file() else "")):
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


def load_config(settings_path: Path | None, environment: Mapping[str, str]) -> Config:
    path = settings_path or DEFAULT_FILE
    table = read_table(path) if settings_path or path.exists() else {}
    values: dict[str, Any] = {"games": _read_games(table.pop("games", {}), path)}
    for key, raw in table.items():
        if key.endswith("token"):
            raise CannotRun(f"{path}: the token doesn't go here. Put DISCORD_TOKEN=... in .env.")
        if key not in _READERS:
            problem = unknown("setting", key, [*_READERS, "games"])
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
        # Container platforms add variables of their own under a service's name.
        elif guess := nearest(key, _READERS, cutoff=0.75):
            raise CannotRun(
                f"{variable} is not a setting. Did you mean {ENVIRONMENT_PREFIX}{guess.upper()}?"
            )

    config = Config(**values)
    if any(shard >= (config.shard_count or 0) for shard in config.shard_ids):
        raise CannotRun("shard_ids count from 0, so set a shard_count above the highest of them.")
    return config


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise CannotRun(
            f"{path} can't be read ({error.strerror}). Check its path and permissions."
        ) from None
    except ValueError:
        raise CannotRun(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


def read_table(path: Path) -> dict[str, Any]:
    return parse_table(read_text(path), str(path))


def parse_table(text: str, path: str) -> dict[str, Any]:
    try:
        return _tidy_keys(tomllib.loads(text), path)
    except RecursionError:
        raise CannotRun(f"{path} has too many brackets within brackets. Remove them.") from None
    except ValueError as error:
        raise CannotRun(
            f"{path} is not valid TOML: {error}. Write each setting once, as key = value, with "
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


def _read_games(games: Any, path: Path) -> dict[str, dict[str, str]]:
    if not isinstance(games, dict) or not all(isinstance(each, dict) for each in games.values()):
        raise CannotRun(
            f"{path}: a game's settings go under a heading like [games.name]. "
            "To enable games in new servers, use default_games."
        )
    for name, table in games.items():
        if stray := next((key for key in table if key in _READERS), None):
            raise CannotRun(f"{path}: {stray} is under [games.{name}]. Move it to the top.")
    return {
        name: {key: as_text(value) for key, value in table.items()} for name, table in games.items()
    }


def as_text(value: Any) -> str:
    return ", ".join(map(as_text, value)) if isinstance(value, list) else str(value).strip()


def _read_value(key: str, raw: Any, where: str) -> Any:
    read, expected = _READERS[key]
    try:
        if isinstance(raw, dict | bool) or (isinstance(raw, list) and read not in (_ids, _names)):
            raise BadValue
        return read(as_text(raw))
    except BadValue:
        # A database URL may hold a password.
        found = "" if key == "database" else f', not "{as_text(raw)}"'
        raise CannotRun(f"{where} must be {expected}{found}.") from None


def read_location(text: str) -> Location:
    if url := re.fullmatch(r"postgres(?:ql)?://(\S*)", text, re.IGNORECASE):
        return PostgresUrl(f"postgresql://{url[1]}")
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


def _of_kind(kind: Kind) -> tuple[Callable[[str], Any], str]:
    return lambda text: kind.parse(text, None), kind.expected


_READERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "database": (read_location, "the path of an SQLite file, or a postgresql:// URL"),
    "prefix": (_prefix, PREFIX_RULE),
    "owners": (_ids, "a list of Discord user ids, which are whole numbers"),
    "default_games": (_names, "a list of game names"),
    "requests_per_second": _of_kind(NumberKind(whole=True, bounds=Range(1, 1_000_000))),
    "shard_count": _of_kind(NumberKind(whole=True, bounds=Range(1, MOST_SHARDS))),
    "shard_ids": (_ids, "a list of whole numbers"),
    "log_level": _of_kind(ChoiceKind({n: n for n in ("debug", "info", "warning", "error")})),
    "metrics_port": _of_kind(NumberKind(whole=True, bounds=Range(1, 65535))),
}
