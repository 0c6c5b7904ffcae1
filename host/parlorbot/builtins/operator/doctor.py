"""`parlorbot doctor` and `parlorbot games` change nothing, so the bot may be running."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from parlorbot.admin import CannotRun, DatabaseTools, Program
from parlorbot.builtins.operator.invitation import invite_link
from parlorbot.builtins.operator.schedule import describe_schedule


class Finding(NamedTuple):
    """A finding is one line of the report."""

    subject: str
    text: str
    fine: bool = True


def games(program: Program) -> int:
    findings = list(_games(program))
    for each in findings:
        print(f"{each.subject:<12} {each.text}")
    if not findings:
        print("No games are installed. `parlorbot new NAME` writes one.")
    return int(not all(each.fine for each in findings))


def doctor(program: Program) -> int:
    problems = 0
    for each in _examine(program):
        print(f"{'ok' if each.fine else 'PROBLEM':<8} {each.subject:<12} {each.text}")
        problems += not each.fine
    print(f"\nProblems to fix: {problems}." if problems else "\nAll is well. Use `parlorbot run`.")
    return int(problems > 0)


def _examine(program: Program) -> Iterator[Finding]:
    has_environment = has_config = False
    try:
        has_environment = program.environment is not None
        program.check_settings()
    except CannotRun as problem:
        yield Finding("settings", str(problem), fine=False)
    else:
        has_config, path = True, program.settings_file
        yield Finding("settings", str(path) if path.exists() else "no file, so the defaults")
        if off := program.config.disabled_plugins:
            yield Finding("switched off", ", ".join(off))
    yield from _games(program)
    if has_config:
        yield from _stored(program)
    if has_environment:
        yield from _discord(program, not has_config or program.config.message_content)


def _games(program: Program) -> Iterator[Finding]:
    causes = {problem.name: problem.cause for problem in program.problems}
    for game in program.games:
        if cause := program.check_migrations(game):
            causes[game.name] = cause
        elif not game.always_on:
            yield Finding(game.name, f"{game.title}, from {program.packages[game.name]}")
    for name, cause in causes.items():
        yield Finding(name, f"not loaded, from {program.packages[name]}: {cause}", fine=False)


def _stored(program: Program) -> Iterator[Finding]:
    for each in program.check_files():
        yield Finding(each.name, each.cause, fine=False)
    database = program.database()
    try:
        yield Finding("database", f"{database.location} {_condition(database)}")
    except CannotRun as problem:
        yield Finding("database", str(problem), fine=False)
    yield Finding("backups", *describe_schedule(program))
    for each in program.check_risks():
        yield Finding(each.name, each.cause, fine=False)


def _condition(database: DatabaseTools) -> str:
    location = database.location
    with database.explaining_faults():
        if isinstance(location, Path):
            found = next(each for each in (location, *location.resolve().parents) if each.exists())
            if not os.access(found, os.W_OK) or found.is_dir() == (found == location):
                raise OSError(0, f"{found} is in the way, or read-only")
            if found != location:
                return "will be created at the first start"
    with database.open() as opened:
        is_file = isinstance(location, Path)
        if is_file and opened.execute_sql("PRAGMA quick_check").fetchone() != ("ok",):
            raise OSError(0, "it is malformed")
        waiting = database.pending(opened)
    return f"is sound; the next start applies {', '.join(waiting)}" if waiting else "is sound"


def _discord(program: Program, needs_intent: bool) -> Iterator[Finding]:
    try:
        account = program.look_up_bot()
    except CannotRun as problem:
        yield Finding("token", str(problem), fine=False)
        return
    yield Finding("token", f"Discord knows it as {account.name}")
    unneeded = "Message Content is not needed, since message_content is false"
    if_fine = {
        "intent": "Message Content is on" if needs_intent else unneeded,
        "endpoint": "no Interactions Endpoint URL takes the bot's commands away",
        "code grant": "Requires OAuth2 Code Grant is off",
    }
    for subject, text in {**if_fine, **account.problems}.items():
        yield Finding(subject, text, fine=subject not in account.problems)
    yield Finding("invite", invite_link(account.application_id, program.games))
