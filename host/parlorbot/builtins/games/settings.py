"""These commands show and change the settings of a server or of one of its channels."""

from collections.abc import Mapping
from typing import Annotated

from parlorbot import Channel, Context, Handlers, Rest, Suggest, md, tr
from parlorbot.admin import Admin
from parlorbot.builtins.games import changes, channels, screens, values
from parlorbot.builtins.games.changes import DEFAULT, find_setting
from parlorbot.builtins.naming import find_game, suggest_configurable

handlers = Handlers()


def _suggest_settings(ctx: Context, typed: Mapping[str, str]) -> list[str]:
    return list(find_game(ctx, typed.get("game", ""), tools=True).settings)


def _suggest_values(ctx: Context, typed: Mapping[str, str]) -> dict[str, str]:
    game = find_game(ctx, typed.get("game", ""), tools=True)
    setting = find_setting(game, typed.get("setting", ""))
    return {**values.suggestions(setting, ctx), DEFAULT: DEFAULT}


@handlers.command(managers=True, replies="quiet", bare="never")
def settings(
    ctx: Context, game: Annotated[str, suggest_configurable()], channel: Channel | None = None
) -> None:
    """See a game's settings, and change them with menus.

    Args:
        game: The game whose settings to show.
        channel: Show what applies in this channel. The whole server, if left out.
    """
    ctx.reply(*screens.overview(ctx, find_game(ctx, game, tools=True), channel))


@handlers.command(name="set", managers=True, replies="quiet", bare="never")
def set_setting(
    ctx: Context,
    game: Annotated[str, suggest_configurable()],
    setting: Annotated[str, Suggest(_suggest_settings)],
    value: Annotated[Rest, Suggest(_suggest_values)],
    channel: Channel | None = None,
) -> None:
    """Change one of a game's settings, for the server or for one channel.

    Args:
        game: The game to change.
        setting: The setting to change.
        value: Its new value, or "default".
        channel: Change it only in this channel. The whole server, if left out.
    """
    chosen = find_game(ctx, game, tools=True)
    found = find_setting(chosen, setting)
    text, where = (value, "") if channel else channels.split_value(found, value)
    channel = channels.find_channel(ctx, where) if where else channel
    changes.change(ctx, chosen, found, text, channel)
    news = changes.report(ctx, chosen, found, channel)
    if (
        not channel
        and found.per_channel
        and found.kind.shape == "text"
        and channels.names_one(text)
    ):
        # Translators: the word "in" is typed as it is.
        advice = tr('For one channel only, put the text in quotes: `"some text" in #channel`.')
        news += md("\n-# {}", md(advice))
    ctx.reply(news, *screens.reset_followers(ctx, chosen, found, channel, in_panel=False))


@handlers.command(managers=True, replies="quiet", bare="never")
def prefix(ctx: Context, prefix: str | None = None) -> None:
    """See or change what text commands start with.

    Args:
        prefix: The new prefix, such as ? or p!, or "default".
    """
    if prefix is None:
        shown = tr("Text commands start with {prefix:code}, or with a mention of me.")
        ctx.reply(md(shown, prefix=ctx.prefix))
        return
    set_prefix(ctx, prefix)
    news = tr("Text commands now start with {prefix:code}. Try {example:code}.")
    ctx.reply(md(news, prefix=ctx.prefix, example=f"{ctx.say_command} {ctx.prefix}help".strip()))


def set_prefix(ctx: Context, prefix: str) -> None:
    Admin(ctx).set_prefix(None if prefix.casefold() == DEFAULT else prefix)
