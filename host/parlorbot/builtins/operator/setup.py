"""`parlorbot setup` leads the operator from a token to an invite link."""

import getpass
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import tomli_w

from parlorbot import Attachment, Refused
from parlorbot.admin import (
    PREFIX_RULE,
    CannotRun,
    Program,
    as_text,
    is_valid_prefix,
    parse_settings,
    unknown_name,
)
from parlorbot.builtins.operator.invitation import invite_link

BOT_PAGE = "the Bot page of your application at https://discord.com/developers/applications"
_TRIES = 3
# A line that sets the token in any shell's way, or that is a token alone.
_TOKEN_LINE = re.compile(
    r"""[\s"'`]*+ (?: (?: export | setx? | echo ) \s | \$env: )? [\s"']*+ DISCORD[-_ ]TOKEN \b
      | [\s"']*+ (?: Bot[ ] )? [\w-]++ \. [\w-]++ \. [\w-]++ [\s"']*+ $""",
    re.IGNORECASE | re.VERBOSE,
)


def setup(program: Program) -> int:
    settings, path = program.settings, program.settings_file
    known = "" if _fault_in_env(program) else program.environment.get("DISCORD_TOKEN", "")
    print(f"Create an application if you have none, then press Reset Token on\n{BOT_PAGE}\n")
    application_id, problem = _sign_in(program, known)
    problem = f"{_fault_in_env(program)} {problem}".strip()
    _choose_settings(path, [game.name for game in program.games if not game.always_on])
    link = invite_link(application_id, program.games)
    print(f"\nInvite the bot to your server with this link:\n{link}\n")
    option = f" --settings {settings}" if settings else ""
    start = f"`parlorbot run{option}` (in a clone, `python bot.py{option}`)"
    if problem:
        print(f"Fix this first. {problem}")
    print(f"Then start it with {start}, and use /games list in Discord.")
    return int(bool(problem))


def _fault_in_env(program: Program) -> str:
    try:
        _ = program.environment
    except CannotRun as problem:
        return str(problem)
    return ""


def _sign_in(program: Program, known: str) -> tuple[int, str]:
    """Ask for a token until one works. Returns the application's id, and any problem left."""
    for _ in range(_TRIES):
        hint = "Enter keeps the one you have" if known else "it stays hidden"
        typed = _ask(f"Paste the bot's token ({hint}): ", hidden=True)
        if "\x16" in typed:  # what Windows' older console makes of it at a hidden prompt
            print("Ctrl-V doesn't paste here. Right-click instead, and then press Enter.")
            continue
        if not (typed or known):
            continue
        try:
            account = program.look_up_bot(typed or known)
        except CannotRun as problem:
            print(str(problem).replace("put the new one in DISCORD_TOKEN", "paste the new one"))
            continue
        print(f"Discord knows that token as {account.name}.")
        if typed:
            _save_token(account.token, program.settings_file)
        return account.application_id, account.problem
    raise CannotRun("No token worked, so nothing was saved. Run `parlorbot setup` again.")


def _save_token(token: str, settings: Path) -> None:
    # The one in the working folder wins, so an old token there must not be left to.
    path = Path(".env") if Path(".env").is_file() else settings.parent / ".env"
    lines = _read_text(path).splitlines() if path.is_file() else []
    kept = [line for line in lines if not _TOKEN_LINE.match(line) and line.strip() != token]
    _write_privately(path, "\n".join([*kept, f"DISCORD_TOKEN={token}", ""]))
    if sys.platform == "win32":  # a file there has its folder's permissions
        print(f"Saved it in {path}. Keep that folder to yourself.")
    else:
        print(f"Saved it in {path}, which only you can read.")
    if os.environ.get("DISCORD_TOKEN", "").strip() not in ("", token):
        print("This shell's DISCORD_TOKEN is another, and would win. Unset it before you start.")


def _choose_settings(path: Path, installed: list[str]) -> None:
    existed = path.exists()
    if existed and _ask(f"\nChange {path}? Its comments would go. [y/N] ").lower()[:1] != "y":
        print(f"Left {path} as it is.")
        return
    table: dict[str, Any] = parse_settings(_read_text(path), str(path)) if existed else {}
    table["prefix"] = _ask_prefix(as_text(table.get("prefix", "!")))
    table["default_games"] = _ask_games(installed, as_text(table.get("default_games", "")))
    if existed:
        old = path.with_name(f"{path.name}.old")
        _write_privately(old, _read_text(path))
        print(f"Kept the old file as {old}.")
    _write_privately(path, tomli_w.dumps(table))  # it may come to hold a database's password
    print(f"Wrote {path}.")


def _ask_prefix(default: str) -> str:
    while not is_valid_prefix(prefix := _ask(f"Text commands start with [{default}]: ") or default):
        print(f"A prefix is {PREFIX_RULE}.")
    return prefix


def _ask_games(installed: list[str], default: str) -> list[str]:
    print(f"Installed games: {', '.join(installed) or 'none'}. Each server can switch them on.")
    while True:
        typed = _ask(f"Which are on from the start? Names, all or none [{default or 'none'}]: ")
        names = list(dict.fromkeys(re.findall(r"[^\s,;]+", (typed or default).lower())))
        if names in (["all"], ["none"]):
            return installed if names == ["all"] else []
        if not (strangers := [name for name in names if name not in installed]):
            return names
        print(f"Sorry, {unknown_name('installed game', strangers[0], installed)}")


def _ask(question: str, hidden: bool = False) -> str:
    try:
        read = getpass.getpass if hidden and sys.stdin.isatty() else input
        return read(question).strip()
    except EOFError:
        print()
        raise CannotRun("Setup needs your answers. Run it again in a terminal.") from None


def _read_text(path: Path) -> str:
    try:
        return Attachment(path.name, path.read_bytes()).text()
    except (OSError, Refused):
        raise CannotRun(
            f"{path} can't be read as text. Move it away, and run setup again."
        ) from None


def _write_privately(path: Path, text: str) -> None:
    """Write a file whole or not at all, and at no moment readable by others."""
    try:
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=target.parent, delete=False) as new:
            new.write(text.encode())
        Path(new.name).replace(target)
    except OSError as error:
        raise CannotRun(
            f"{path} can't be written ({error.strerror}). Check its folder's permissions."
        ) from None
