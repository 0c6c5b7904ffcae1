"""`/games export` and `/games import` carry a server's settings in a TOML file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import tomli_w

from parlorbot import (
    Attachment,
    Channel,
    Context,
    File,
    Handlers,
    Markdown,
    Permission,
    Refused,
    md,
    tr,
)
from parlorbot.admin import Admin, CannotRun, GameSpec, Setting, as_text, parse_settings
from parlorbot.builtins.games import channels, former_channels, language, timezone, values
from parlorbot.builtins.games.changes import DEFAULT, change, find_setting, shortened
from parlorbot.builtins.games.settings import set_prefix
from parlorbot.builtins.naming import configurable, find_game
from parlorbot.kit import clip, lines, listing, parse_toml

MAX_BYTES = 100_000
MOST_PROBLEMS = MOST_CHANGES = 100
_HEADING = (
    "# Settings for parlorbot. /games import applies them, and leaves alone what you remove.\n"
)
_SWITCH_WORDS = dict.fromkeys(["on", "true", "yes", "y", "1", "enable", "enabled"], True)
_SWITCH_WORDS |= dict.fromkeys(["off", "false", "no", "n", "0", "disable", "disabled"], False)

Step = tuple[str, Callable[[], object]]
"""A step is a place in the file, and the change that it asks for, which may raise `Refused`."""

handlers = Handlers()


@handlers.command(managers=True, replies="quiet", bare="never")
def export(ctx: Context) -> None:
    """Get this server's choice of games and their settings as a file."""
    games = {name: _exported(ctx, game) for name, game in configurable(ctx).items()}
    if ctx.message and not ctx.bot_can(Permission.ATTACH_FILES):
        raise Refused(md(tr("I can't attach files here. Use the slash command: `/games export`.")))
    own = _exported_channels(ctx)
    text = _HEADING + tomli_w.dumps(
        _general(ctx) | {"games": games} | ({"channels": own} if own else {})
    )
    ctx.reply(
        md(tr("Here are this server's settings. `/games import` applies them, here or elsewhere.")),
        File("parlorbot-settings.toml", text.encode()),
    )


@handlers.command(name="import", managers=True, replies="quiet", bare="never")
def import_settings(ctx: Context, file: Attachment) -> None:
    """Apply a file of settings: all of it, or if anything is wrong, none of it.

    Args:
        file: A TOML file from /games export.
    """
    before, problems, is_empty = _snapshot(ctx), [], True
    were_on = Admin(ctx).enabled
    for where, step in _steps(ctx, _read(file, Admin(ctx).code_page)):
        is_empty = False
        try:
            step()
        except Refused as refusal:
            problems.append(md("- {:code}: {}", clip(where, 60), refusal.reason))
        if len(problems) == MOST_PROBLEMS:
            problems.append(md(tr("I stopped reading there.")))
            break
    if is_empty:
        raise Refused(
            md(tr("That file has no settings. Get one to start from with `/games export`."))
        )
    if problems:
        heading = tr("Nothing was changed. Mend these, then import it again:")
        raise Refused(lines([heading, *problems]))
    after = _snapshot(ctx)
    changed = [md("{:code}", key) for key in after | before if after.get(key) != before.get(key)]
    news = md(tr("Imported! It changed nothing."))
    if changed:
        named = listing(shortened(changed, MOST_CHANGES))
        news = md(tr("Imported! It changed {settings}."), settings=named)
    ctx.reply(
        news,
        *(
            part
            for game in Admin(ctx).enabled
            if game not in were_on
            for part in former_channels.offer(ctx, game)
        ),
    )


def _switch_key(game: GameSpec) -> str:
    """Get the key that says whether a game is on. It yields to the game's own settings."""
    key = "enabled"
    while key in map(str.lower, game.all_settings):
        key = f"game_{key}"
    return key


def _general(ctx: Context) -> dict[str, Any]:
    return {
        "prefix": ctx.prefix,
        "timezone": timezone.current(ctx),
        "language": Admin(ctx).language,
    }


def _exported(ctx: Context, game: GameSpec) -> dict[str, Any]:
    admin = Admin(ctx)
    switch = {} if game.always_on else {_switch_key(game): game in admin.enabled}
    return switch | {name: _value(ctx, game, each) for name, each in game.settings.items()}


def _value(ctx: Context, game: GameSpec, setting: Setting, channel: Channel | None = None) -> Any:
    """Get a value for the file. Choosing a language, even the default one, changes the messages."""
    admin = Admin(ctx)
    value = getattr(admin.settings(game, channel), setting.name)
    is_language = setting.name == game.language_setting and not channel
    if is_language and value and not admin.chosen_language(game):
        return DEFAULT
    return values.export(setting, value, ctx.server)


def _exported_channels(ctx: Context) -> dict[str, dict[str, dict[str, Any]]]:
    """Get each channel's own settings. An archived thread has no name to go by, and is left out."""
    keys, found = channels.keys_in_file(ctx), defaultdict[str, dict[str, Any]](dict)
    for game in configurable(ctx).values():
        for channel, own in Admin(ctx).overrides(game).items():
            if channel in keys:
                found[keys[channel]][game.name] = {
                    name: values.export(game.settings[name], value, ctx.server)
                    for name, value in own.items()
                }
    return dict(sorted(found.items()))


def _snapshot(ctx: Context) -> dict[str, Any]:
    tables = {name: _exported(ctx, game) for name, game in configurable(ctx).items()}
    for key, games in _exported_channels(ctx).items():
        tables |= {f"{key}.{name}": own for name, own in games.items()}
    return _general(ctx) | {
        f"{where}.{name}": value for where, table in tables.items() for name, value in table.items()
    }


def _read(file: Attachment, code_page: str) -> dict[str, Any]:
    if len(file.data) > MAX_BYTES:
        too_big = tr("That file is too big for settings. I read up to {size} kB.")
        raise Refused(too_big.format(size=MAX_BYTES // 1000))
    text = re.sub(r"\A\s*```\w*|```\s*\Z", "", file.text(code_page))  # as copied from a chat
    try:
        return parse_settings(text, "That file")
    except CannotRun as problem:
        raise Refused(_why_unread(text) or clip(str(problem), 500)) from None


def _why_unread(text: str) -> str | None:
    """Say what is wrong with a file's syntax, translatably, as an operator's error does not."""
    try:
        parse_toml(text)
    except Refused as refusal:
        return md("{} {}", tr("That file can't be read."), refusal.reason)
    except ValueError as error:
        invalid = tr(
            "That file is not valid TOML: {cause}. Write each setting once, as key = value, with "
            "true and false in lower case and text in straight quotes ('single' for Windows paths)."
        )
        return invalid.format(cause=clip(str(error), 300))
    return None


def _steps(ctx: Context, table: Mapping[str, Any]) -> Iterator[Step]:
    # Games come last, so that one that is switched on already has the right time.
    for key, value in sorted(table.items(), key=lambda each: each[0] == "games"):
        if key == "prefix":
            yield key, partial(set_prefix, ctx, as_text(value))
        elif key in ("timezone", "time_zone"):
            yield key, partial(timezone.set_timezone, ctx, as_text(value))
        elif key == "language":
            yield key, partial(language.set_language, ctx, as_text(value))
        elif key == "games" and isinstance(value, dict):
            for name, settings in value.items():
                yield from _game_steps(ctx, name, settings)
        elif key == "channels" and isinstance(value, dict):
            for name, games in value.items():
                yield from _channel_steps(ctx, name, games)
        else:
            rule = md(
                tr(
                    "The file takes only `prefix`, `timezone`, `language`, and headings like "
                    '`[games.<game>]` and `[channels."#name".<game>]`.'
                )
            )
            yield key, partial(_refuse, rule)


def _channel_steps(ctx: Context, name: str, games: Any) -> Iterator[Step]:
    try:
        channel = channels.find_channel(ctx, name, in_file=True)
    except Refused as refusal:
        # Translators: a channel's heading and part in a file of settings.
        fix = tr("Correct its heading, or remove its part.")
        yield name, partial(_refuse, md("{} {}", refusal.reason, fix))
        return
    if not (isinstance(games, dict) and all(isinstance(each, dict) for each in games.values())):
        heading = f'[channels."{channel}".<game>]'
        rule = md(tr("Put each game's settings under {heading:code}."), heading=heading)
        yield name, partial(_refuse, rule)
        return
    for game_name, settings in games.items():
        for where, step in _game_steps(ctx, game_name, settings, channel):
            yield f"{channel}.{where}", step


def _game_steps(
    ctx: Context, name: str, settings: Any, channel: Channel | None = None
) -> Iterator[Step]:
    try:
        game = find_game(ctx, name, tools=True)
    except Refused as refusal:
        # Translators: a game's part in a file of settings.
        fix = tr("If it isn't installed, remove its part.")
        yield name, partial(_refuse, md("{} {}", refusal.reason, fix))
        return
    if not isinstance(settings, dict):
        rule = md(tr("Put its settings under {heading:code}."), heading=f"[games.{game.name}]")
        yield name, partial(_refuse, rule)
        return
    # Switching comes first, since a game that is switched off lets go of its channels.
    switch = None if game.always_on else _switch_key(game)
    for key in sorted(settings, key=lambda each: each != switch):
        text, where = as_text(settings[key]), f"{game.name}.{key}"
        if key != switch:
            yield where, partial(_change, ctx, game, key, text, channel)
        elif channel:
            rule = md(
                tr("A game is on or off for the whole server. Use `allowed_channels` instead.")
            )
            yield where, partial(_refuse, rule)
        else:
            yield where, partial(_switch, ctx, game, key, text)


def _switch(ctx: Context, game: GameSpec, key: str, text: str) -> None:
    admin, wanted = Admin(ctx), _SWITCH_WORDS.get(text.casefold())
    if wanted is None:
        # Translators: "on" and "off" are typed as they are.
        unfit = tr("{text:code} won't do for {name:code}. It must be on or off.")
        raise Refused(md(unfit, text=clip(text, 40), name=key))
    if wanted != (game in admin.enabled):
        admin.switch(game, wanted)


def _change(ctx: Context, game: GameSpec, key: str, text: str, channel: Channel | None) -> None:
    found = find_setting(game, key)
    value = getattr(Admin(ctx).settings(game, channel), found.name)
    # What is so already stays as it is: a default goes on following the operator's. A channel
    # gets the value as its own, unless that stands for something of its own that is gone.
    is_so = text == as_text(_value(ctx, game, found, channel))
    if not is_so or (channel and not values.is_gone(found, value, ctx.server)):
        try:
            change(ctx, game, found, text, channel)
        except Refused:
            if text:
                raise
            # Translators: it is a setting's value. {expected} is as in "It must be {expected}."
            empty = tr("It is empty. Make it {expected}, or remove it.")
            raise Refused(md(empty, expected=found.kind.expected)) from None


def _refuse(reason: Markdown) -> None:
    raise Refused(reason)
