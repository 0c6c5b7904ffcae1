"""These functions change a setting, and say what came of it, for commands, files and the panel."""

from collections.abc import Sequence
from datetime import time
from typing import Any

from parlorbot import Channel, Context, Markdown, Permission, Refused, md
from parlorbot.admin import Admin, GameSpec, Setting
from parlorbot.builtins.games import needs, timezone, values
from parlorbot.kit import clip, lines, listing, nearest

DEFAULT = "default"
MOST_NAMED = 8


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


def change(
    ctx: Context, game: GameSpec, setting: Setting, text: str, channel: Channel | None = None
) -> None:
    # A choice that is itself called "default" means that choice.
    is_reset = text.casefold() == DEFAULT and DEFAULT not in map(str.casefold, setting.kind.words)
    choose(ctx, game, setting, None if is_reset else text, channel)


def choose(
    ctx: Context, game: GameSpec, setting: Setting, text: str | None, channel: Channel | None
) -> None:
    """Change a setting, or with None reset it, unless that would shut out a running game."""
    admin = Admin(ctx)
    admin.choose(game, setting, text, channel)
    if setting.name != "allowed_channels":
        return
    if shut_out := [it for it in admin.context(game).held_channels if not admin.allows(game, it)]:
        problem = "{} is being played in {}. Add that to the list, or first end all play there:"
        fixes = [release_command(each.id) for each in shut_out]
        raise Refused(lines([md(problem, game.title, listing(shut_out)), *fixes]))


def release_command(channel_id: int) -> Markdown:
    """Name the channel, since without one the command ends whatever is played where it is used."""
    return md("`/games release channel:`<#{}>", channel_id)


def own_values(ctx: Context, game: GameSpec, setting: Setting) -> dict[Channel, Any]:
    """Get the value of each channel that has its own for this setting."""
    overrides = Admin(ctx).overrides(game).items()
    return {channel: own[setting.name] for channel, own in overrides if setting.name in own}


def followers(
    ctx: Context, game: GameSpec, setting: Setting, channel: Channel | None
) -> dict[Channel, Any]:
    """Get the own values of those that would otherwise follow the server, or that channel."""
    own = own_values(ctx, game, setting).items()
    return {it: value for it, value in own if channel is None or it.parent_id == channel.id}


def describe(
    ctx: Context, game: GameSpec, setting: Setting, channel: Channel | None, *, brief: bool = False
) -> Markdown:
    """Show a value, with what a reset would make it."""
    admin = Admin(ctx)
    value = getattr(admin.settings(game, channel), setting.name)
    if channel is None:
        default = getattr(admin.defaults(game), setting.name)
        note = (
            "" if value == default else md(" (default: {})", values.show(setting, default, brief))
        )
    else:
        own, parent = own_values(ctx, game, setting), Channel(channel.parent_id or 0, "")
        usual = values.show(setting, getattr(admin.settings(game), setting.name), brief)
        if channel in own and parent in own:
            note = md(" ({}: {})", parent, values.show(setting, own[parent], brief))
        elif channel in own:
            note = md(" (server: {})", usual)
        else:
            note = md(" (from {})", parent) if parent in own else ""
    return md("**{}**{}", values.show(setting, value, brief), note)


def report(ctx: Context, game: GameSpec, setting: Setting, channel: Channel | None) -> Markdown:
    """Say what a setting has become, and whatever would keep that from taking effect."""
    admin, shown = Admin(ctx), describe(ctx, game, setting, channel)
    if channel is None:
        news = [md("{}'s {:code} is now {}.", game.title, setting.name, shown)]
    else:
        news = [md("In {}, {}'s {:code} is now {}.", channel, game.title, setting.name, shown)]
        if not admin.allows(game, channel):
            news.append(md("{} isn't allowed there yet. See `allowed_channels`.", game.title))
    if needs.is_written_to(setting, now := getattr(admin.settings(game, channel), setting.name)):
        there = ctx.at(now)
        needed = Permission.VIEW_CHANNEL | there.channel.send_permission
        if lacking := [each for each in needed if not there.bot_can(each)]:
            news.append(md("I can't write there until I'm given **{}**.", listing(lacking)))
    if isinstance(now, time):
        news.append(md("-# That is by {} time. See `/games timezone`.", timezone.current(ctx)))
    return lines([*news, kept(ctx, game, setting, channel)])


def kept(ctx: Context, game: GameSpec, setting: Setting, channel: Channel | None) -> Markdown:
    """Say which channels keep their own value, or nothing if none does."""
    own = followers(ctx, game, setting, channel).items()
    named = [md("{} ({})", it, values.show(setting, value, brief=True)) for it, value in own]
    news = "{} keeps its own value." if len(named) == 1 else "{} keep their own values."
    return md(news, listing(shortened(named))) if named else md("")


def shortened(items: Sequence[Markdown], most: int = MOST_NAMED) -> Sequence[Markdown]:
    return items if len(items) <= most + 1 else [*items[:most], md("{} more", len(items) - most)]
