"""These functions change a setting, and say what came of it, for commands, files and the panel."""

from collections.abc import Sequence
from datetime import time
from typing import Any

from parlorbot import Channel, Context, Markdown, Permission, Refused, md, plural, tr
from parlorbot.admin import Admin, GameSpec, Setting
from parlorbot.builtins.games import language, needs, timezone, values
from parlorbot.kit import clip, lines, listing, nearest

DEFAULT = "default"
MOST_NAMED = 8


def find_setting(game: GameSpec, text: str) -> Setting:
    declared = {name.casefold(): each for name, each in game.settings.items()}
    name = text.casefold().replace("-", "_").replace(" ", "_")
    if found := game.settings.get(text) or declared.get(name):
        return found
    if any(it.operator and name == it.name.casefold() for it in game.all_settings.values()):
        theirs = tr(
            "{game} has no setting {name:code} for servers. Only whoever runs this bot can set it."
        )
        raise Refused(md(theirs, game=game.title, name=name))
    if name in ("language", "lang") and not game.language_setting:
        raise Refused(language.no_setting(game))
    if name in ("timezone", "time_zone"):
        # Translators: one time zone.
        advice = md(tr("The whole server has one: see `/games timezone`."))
    elif guess := game.language_setting if name == "language" else nearest(name, declared):
        advice = md(tr("Did you mean {name:code}?"), name=guess)
    else:
        # Translators: all of a game's settings.
        advice = md(tr("See them all with {command:code}."), command=f"/games settings {game.name}")
    unknown = md(tr("{game} has no setting {name:code}."), game=game.title, name=clip(text, 40))
    raise Refused(md("{} {}", unknown, advice))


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
        problem = tr(
            "{game} is being played in {channels}. Add that to the list, or first end all play "
            "there:"
        )
        fixes = [release_command(each.id) for each in shut_out]
        raise Refused(lines([md(problem, game=game.title, channels=listing(shut_out)), *fixes]))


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
        usual = values.show(setting, default, brief)
        note = "" if value == default else md(tr("default: {value}"), value=usual)
    else:
        own, parent = own_values(ctx, game, setting), Channel(channel.parent_id or 0, "")
        usual = values.show(setting, getattr(admin.settings(game), setting.name), brief)
        if channel in own and parent in own:
            note = md("{}: {}", parent, values.show(setting, own[parent], brief))
        elif channel in own:
            # Translators: the value that a setting has for the whole server.
            note = md(tr("server: {value}"), value=usual)
        else:
            # Translators: a thread has a setting's value from its channel.
            note = md(tr("from {channel}"), channel=parent) if parent in own else ""
    return md("**{}** ({})" if note else "**{}**", values.show(setting, value, brief), note)


def report(ctx: Context, game: GameSpec, setting: Setting, channel: Channel | None) -> Markdown:
    """Say what a setting has become, and whatever would keep that from taking effect."""
    admin, shown = Admin(ctx), describe(ctx, game, setting, channel)
    facts = {"game": game.title, "setting": setting.name, "value": shown, "channel": channel}
    if channel is None:
        news = [md(tr("{game}'s {setting:code} is now {value}."), **facts)]
    else:
        news = [md(tr("In {channel}, {game}'s {setting:code} is now {value}."), **facts)]
        if not admin.allows(game, channel):
            news.append(md(tr("{game} isn't allowed there yet. See `allowed_channels`."), **facts))
    if needs.is_written_to(setting, now := getattr(admin.settings(game, channel), setting.name)):
        there = ctx.at(now)
        needed = Permission.VIEW_CHANNEL | there.channel.send_permission
        if lacking := [each for each in needed if not there.bot_can(each)]:
            mute = tr("I can't write there until I'm given **{permissions}**.")
            news.append(md(mute, permissions=listing(lacking)))
    if isinstance(now, time):
        by = md(tr("That is by {zone} time. See `/games timezone`."), zone=timezone.current(ctx))
        news.append(md("-# {}", by))
    return lines([*news, kept(ctx, game, setting, channel)])


def kept(ctx: Context, game: GameSpec, setting: Setting, channel: Channel | None) -> Markdown:
    """Say which channels keep their own value, or nothing if none does."""
    own = followers(ctx, game, setting, channel).items()
    named = [md("{} ({})", it, values.show(setting, value, brief=True)) for it, value in own]
    news = plural(
        "{channels} keeps its own value.", "{channels} keep their own values.", len(named)
    )
    return md(news, channels=listing(shortened(named))) if named else md("")


def shortened(items: Sequence[Markdown], most: int = MOST_NAMED) -> Sequence[Markdown]:
    if len(items) <= most + 1:
        return items
    # Translators: the last item of a list that is cut short, as in "a, b and 3 more".
    return [*items[:most], md(plural("{n} more", "{n} more", len(items) - most))]
