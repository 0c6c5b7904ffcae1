"""A server's settings as a TOML file, to keep or to take to another server."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import tomli_w

from parlorbot import Attachment, Context, File, Game, Markdown, Permission, Refused, md
from parlorbot.admin.choosing import find_game, games
from parlorbot.admin.settings import change, find_setting, set_prefix
from parlorbot.api.errors import CannotRun
from parlorbot.api.kinds import SwitchKind
from parlorbot.api.text import clip, listing
from parlorbot.config import as_text, parse_table
from parlorbot.engine.arguments import read_value
from parlorbot.engine.switchboard import Switchboard

MAX_BYTES = 100_000
MOST_PROBLEMS = 100
_HEADING = (
    "# Settings for parlorbot. /games import applies them, and leaves alone what you remove.\n"
)

Step = tuple[str, Callable[[], object]]
"""Where in the file it comes from, and the change, which may raise `Refused`."""


@games.command(managers=True, replies="quiet", bare="never")
def export(ctx: Context) -> None:
    """Get this server's choice of games and their settings as a file."""
    board = Switchboard.of(ctx)
    table = {
        "prefix": ctx.prefix,
        "games": {name: _exported(ctx, game) for name, game in board.host.games.items()},
    }
    if ctx.message and not ctx.bot_can(Permission.ATTACH_FILES):
        raise Refused(md("I can't attach files here. Use the slash command: `/games export`."))
    ctx.reply(
        md("Here are this server's settings. `/games import` applies them, here or elsewhere."),
        File("parlorbot-settings.toml", (_HEADING + tomli_w.dumps(table)).encode()),
    )


@games.command(name="import", managers=True, replies="quiet", bare="never")
def import_settings(ctx: Context, file: Attachment) -> None:
    """Apply a file of settings: all of it, or if anything is wrong, none of it.

    Args:
        file: A TOML file from /games export.
    """
    before, problems = _snapshot(ctx), []
    steps = list(_steps(ctx, _read(file)))
    if not steps:
        raise Refused(md("That file has no settings. Get one to start from with `/games export`."))
    for where, step in steps:
        try:
            step()
        except Refused as refusal:
            problems.append(md("- {:code}: {}", clip(where, 60), refusal.reason))
        if len(problems) == MOST_PROBLEMS:
            problems.append(md("I stopped reading there."))
            break
    if problems:
        raise Refused(
            md("\n").join([md("Nothing was changed. Mend these, then import it again:"), *problems])
        )
    changed = [
        md("{:code}", name) for name, value in _snapshot(ctx).items() if value != before[name]
    ]
    ctx.reply(
        md("Imported! It changed {}.", listing(changed))
        if changed
        else "Imported! It changed nothing."
    )


def _exported(ctx: Context, game: Game) -> dict[str, Any]:
    state = Switchboard.of(ctx).state
    return {"enabled": state.runs(game.name)} | {
        name: setting.kind.export(getattr(state.settings(game), name), ctx.server)
        for name, setting in game._declared.settings.items()
    }


def _snapshot(ctx: Context) -> dict[str, Any]:
    return {"prefix": ctx.prefix} | {
        f"{game.name}.{name}": value
        for game in Switchboard.of(ctx).host.games.values()
        for name, value in _exported(ctx, game).items()
    }


def _read(file: Attachment) -> dict[str, Any]:
    if len(file.data) > MAX_BYTES:
        raise Refused(f"That file is too big for settings. I read up to {MAX_BYTES // 1000} kB.")
    try:
        return parse_table(file.text(), "That file")
    except CannotRun as problem:
        raise Refused(clip(str(problem), 500)) from None


def _steps(ctx: Context, table: Mapping[str, Any]) -> Iterator[Step]:
    for key, value in table.items():
        if key == "prefix":
            yield key, partial(set_prefix, ctx, as_text(value))
        elif key == "games" and isinstance(value, dict):
            for name, settings in value.items():
                yield from _game_steps(ctx, name, settings)
        else:
            yield (
                key,
                partial(
                    _refuse, md("The file takes only `prefix`, and `[games.<name>]` headings.")
                ),
            )


def _game_steps(ctx: Context, name: str, settings: Any) -> Iterator[Step]:
    try:
        game = find_game(ctx, name)
    except Refused as refusal:
        yield name, partial(_refuse, refusal.reason + " If it isn't installed, remove its part.")
        return
    if not isinstance(settings, dict):
        yield name, partial(_refuse, md("Put its settings under {:code}.", f"[games.{game.name}]"))
        return
    # Switching comes first, since a game that is switched off lets go of its channels.
    for key in sorted(settings, key=lambda each: each != "enabled"):
        apply: Callable[..., None] = _switch if key == "enabled" else partial(_change, key)
        yield f"{game.name}.{key}", partial(apply, ctx, game, as_text(settings[key]))


def _switch(ctx: Context, game: Game, text: str) -> None:
    board = Switchboard.of(ctx)
    if (wanted := read_value("enabled", SwitchKind(), text, None)) != board.state.runs(game.name):
        board.enable(game) if wanted else board.disable(game)


def _change(name: str, ctx: Context, game: Game, text: str) -> None:
    setting = find_setting(game, name)
    # What is so already stays as it is: a default goes on following the operator's.
    if text != as_text(_exported(ctx, game)[setting.name]):
        change(ctx, game, setting, text)


def _refuse(reason: Markdown) -> None:
    raise Refused(reason)
