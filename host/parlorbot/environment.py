"""This module finds the operator's variables, the token among them, and files gone astray."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from parlorbot.api import CannotRun, decode, nearest
from parlorbot.discord.login import BOT_PAGE
from parlorbot.env_file import TOKEN_SHAPE, parse_env

DEFAULT_FILE = Path("settings.toml")

_TOKEN_NAMES = ["token", "bottoken", "parlorbottoken", "tokendiscord", "discordkey"]
_ENV_NAMES = [".env.txt", "env", "env.txt", ".env.env", ".env.rtf", "_env", ".ENV", ".Env"]
_ENV_NAMES += [f"{it}.env" for it in ("env", "bot", "discord", "parlorbot", "token")]
_ENV_NAMES += ["token.txt"]
_HIDDEN_ENDING = " (Windows may hide the .txt: switch on File name extensions, under View)"


def load_environment(
    settings_path: Path | None, environ: Mapping[str, str], strict: bool = True
) -> dict[str, str]:
    """Get the process's variables, over those in `.env` here or beside the settings file.

    Unless it is `strict`, it passes over what it can't read.
    """
    found: dict[str, str] = {}
    for path in filter(Path.is_file, _places(settings_path, ".env")):
        values, faults = parse_env(read_text(path) if strict else _text_or_nothing(path))
        if faults and strict:
            raise CannotRun(f"{path}: {faults[0]}")
        found |= values
    return found | {key: value for key, value in environ.items() if value.strip()}


def read_token(environment: Mapping[str, str]) -> str:
    token = re.sub(r"(?i)^\W*DISCORD_TOKEN\s*=", "", environment.get("DISCORD_TOKEN", ""))
    token = token.strip().strip("\"'`“”‘’<>;").removeprefix("Bot ").strip()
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


def misplaced_tokens(settings_path: Path | None, environ: Mapping[str, str]) -> Iterator[str]:
    """Say where a token seems to be instead. It is never used, since it may be another bot's."""
    for path in _places(settings_path, ".env"):
        for name, value in parse_env(_text_or_nothing(path)).values.items():
            if "DISCORD_TOKEN=" in value:
                yield f"{path}: DISCORD_TOKEN is run into the line before it. Give it its own line."
            elif _is_token_name(name) or TOKEN_SHAPE.fullmatch(value):
                yield f"{path} calls the token {name}. Rename that to DISCORD_TOKEN."
    for name, value in environ.items():
        # Any program may have set a TOKEN here, so its value must look the part.
        if _is_token_name(name) and TOKEN_SHAPE.search(value):
            yield f"The token is in the variable {name}. Rename that to DISCORD_TOKEN."
    for path in _misnamed_env_files(settings_path):
        if TOKEN_SHAPE.search(text := _text_or_nothing(path)) or _sets_token(text):
            yield f"The token is in {path}, which is not read. {_renaming(path, '.env')}"
    path = settings_path or DEFAULT_FILE
    if _sets_token(re.split(r"(?m)^[ \t]*\[", _text_or_nothing(path))[0]):
        yield f"{path}: the token doesn't go here. Put DISCORD_TOKEN=... in .env."


def unread_files(settings_path: Path | None) -> Iterator[str]:
    """Name the files that look meant for the bot, but that it doesn't read."""
    for path in _misnamed_env_files(settings_path):
        if re.search(r"(?i)DISCORD_TOKEN|PARLORBOT_\w+ *=", _text_or_nothing(path)):
            yield f"{path} is not read. {_renaming(path, '.env')}"
    wanted = settings_path or DEFAULT_FILE
    names = [f"{wanted.name}.txt", f"{wanted.name}.toml"]
    if not wanted.exists():
        names += [f"{wanted.stem}.txt", f"{wanted.stem}.tml", wanted.stem, wanted.name.capitalize()]
    for path in filter(Path.is_file, (wanted.parent / name for name in names)):
        yield f"{path} is not read. {_renaming(path, wanted.name)}"


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise CannotRun(
            f"{path} can't be read ({error.strerror}). Check its path and permissions."
        ) from None
    except ValueError:
        raise CannotRun(
            f"{path} is not plain text. Save it again as UTF-8. If PowerShell's >> added to it, "
            "it has two encodings: type those lines again in an editor."
        ) from None


def _text_or_nothing(path: Path) -> str:
    with suppress(CannotRun, OSError):
        return read_text(path) if path.is_file() else ""
    return ""


def _places(settings_path: Path | None, name: str) -> list[Path]:
    return list(dict.fromkeys([(settings_path or DEFAULT_FILE).parent / name, Path(name)]))


def _misnamed_env_files(settings_path: Path | None) -> Iterator[Path]:
    for path in (each for name in _ENV_NAMES for each in _places(settings_path, name)):
        right = path.with_name(".env")  # which is also .ENV, on Windows and macOS
        if _text_or_nothing(path) and not (right.exists() and right.samefile(path)):
            yield path


def _renaming(path: Path, name: str) -> str:
    if path.with_name(name).exists():
        return f"Move what you need from it into {name}, and delete it."
    return f"Rename it to {name}{_HIDDEN_ENDING if path.suffix == '.txt' else ''}."


def _is_token_name(name: str) -> bool:
    letters = re.sub(r"[\W_]", "", name.lower())
    is_slip = nearest(letters, ["discordtoken", "discordbottoken"], cutoff=0.85)
    return letters in _TOKEN_NAMES or bool(is_slip)


def _sets_token(text: str) -> bool:
    return any(map(_is_token_name, parse_env(text).values))
