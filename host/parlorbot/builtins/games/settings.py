"""These commands show and change a server's settings."""

from collections.abc import Mapping
from datetime import time
from typing import Annotated

from parlorbot import Context, Embed, Handlers, Markdown, Permission, Refused, Rest, Suggest, md
from parlorbot.admin import Admin, GameSpec, Setting
from parlorbot.builtins.games import needs, timezone, values
from parlorbot.builtins.naming import find_game, suggest_configurable
from parlorbot.kit import clip, listing, nearest

DEFAULT = "default"

handlers = Handlers()


def _suggest_settings(ctx: Context, typed: Mapping[str, str]) -> list[str]:
    return list(find_game(ctx, typed.get("game", ""), tools=True).settings)


def _suggest_values(ctx: Context, typed: Mapping[str, str]) -> dict[str, str]:
    setting = find_setting(
        find_game(ctx, typed.get("game", ""), tools=True), typed.get("setting", "")
    )
    return {**values.suggestions(setting, ctx), DEFAULT: DEFAULT}


@handlers.command(managers=True, replies="quiet", bare="never")
def settings(ctx: Context, game: Annotated[str, suggest_configurable()]) -> None:
    """See a game's settings in this server.

    Args:
        game: The game whose settings to show.
    """
    chosen = find_game(ctx, game, tools=True)
    lines = [
        md("{:code}: {}\n-# {}", each.name, _describe(ctx, chosen, each), each.help)
        for each in chosen.settings.values()
    ]
    lines.append(md("\nChange one with {:code}.", f"/games set {chosen.name} <setting> <value>"))
    ctx.reply(Embed(f"{chosen.title} settings", md("\n").join(lines)))


@handlers.command(name="set", managers=True, replies="quiet", bare="never")
def set_setting(
    ctx: Context,
    game: Annotated[str, suggest_configurable()],
    setting: Annotated[str, Suggest(_suggest_settings)],
    value: Annotated[Rest, Suggest(_suggest_values)],
) -> None:
    """Change one of a game's settings.

    Args:
        game: The game to change.
        setting: The setting to change.
        value: Its new value, or "default".
    """
    admin, chosen = Admin(ctx), find_game(ctx, game, tools=True)
    found = find_setting(chosen, setting)
    change(ctx, chosen, found, value)
    news = md("{}'s {:code} is now {}.", chosen.title, found.name, _describe(ctx, chosen, found))
    if needs.is_written_to(found, now := getattr(admin.context(chosen).settings, found.name)):
        there = ctx.at(now)
        needed = Permission.VIEW_CHANNEL | there.channel.send_permission
        if lacking := [each for each in needed if not there.bot_can(each)]:
            news += md("\nI can't write there until I'm given **{}**.", listing(lacking))
    if isinstance(now, time):
        news += md("\n-# That is by {} time. See `/games timezone`.", timezone.current(ctx))
    ctx.reply(news)


@handlers.command(managers=True, replies="quiet", bare="never")
def prefix(ctx: Context, prefix: str | None = None) -> None:
    """See or change what text commands start with.

    Args:
        prefix: The new prefix, such as ? or p!, or "default".
    """
    if prefix is None:
        ctx.reply(md("Text commands start with {:code}, or with a mention of me.", ctx.prefix))
        return
    set_prefix(ctx, prefix)
    example = f"{ctx.prefix}help"
    ctx.reply(md("Text commands now start with {:code}. Try {:code}.", ctx.prefix, example))


def change(ctx: Context, game: GameSpec, setting: Setting, value: str) -> None:
    admin = Admin(ctx)
    # A choice that is itself called "default" means that choice.
    is_reset = value.casefold() == DEFAULT and DEFAULT not in map(str.casefold, setting.kind.words)
    admin.choose(game, setting, None if is_reset else value)

    held = admin.context(game).held_channels
    shut_out = [channel for channel in held if not admin.allows(game, channel)]
    if setting.name == "allowed_channels" and shut_out:
        raise Refused(
            md(
                "{} is being played in {}. Add that to the list, or free it first with "
                "`/games release`.",
                game.title,
                listing(shut_out),
            )
        )


def set_prefix(ctx: Context, prefix: str) -> None:
    Admin(ctx).set_prefix(None if prefix.casefold() == DEFAULT else prefix)


def find_setting(game: GameSpec, text: str) -> Setting:
    declared = {name.casefold(): each for name, each in game.settings.items()}
    name = text.casefold().replace("-", "_").replace(" ", "_")
    if found := game.settings.get(text) or declared.get(name):
        return found
    if any(it.operator and name == it.name.casefold() for it in game.all_settings.values()):
        theirs = "{} has no setting {:code} for servers. Only whoever runs this bot can set it."
        raise Refused(md(theirs, game.title, name))
    if name in ("timezone", "time_zone"):
        advice = md("The whole server has one: see `/games timezone`.")
    elif guess := nearest(name, declared):
        advice = md("Did you mean {:code}?", guess)
    else:
        advice = md("See them all with {:code}.", f"/games settings {game.name}")
    raise Refused(md("{} has no setting {:code}. {}", game.title, clip(text, 40), advice))


def _describe(ctx: Context, game: GameSpec, setting: Setting) -> Markdown:
    admin = Admin(ctx)
    value = getattr(admin.context(game).settings, setting.name)
    default = getattr(admin.defaults(game), setting.name)
    changed = "" if value == default else md(" (default: {})", values.show(setting, default))
    return md("**{}**{}", values.show(setting, value), changed)
