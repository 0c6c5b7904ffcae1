"""Showing and changing a server's settings."""

from collections.abc import Mapping
from typing import Annotated

from parlorbot import Context, Embed, Game, Markdown, Permission, Refused, Rest, Suggest, md
from parlorbot.admin.choosing import find_game, games, owner_command, suggest_games
from parlorbot.api.errors import nearest
from parlorbot.api.settings import Setting
from parlorbot.api.text import clip, listing
from parlorbot.config import PREFIX_RULE, is_valid_prefix
from parlorbot.engine.switchboard import Switchboard
from parlorbot.engine.transaction import sending_permission

DEFAULT = "default"


def _suggest_settings(ctx: Context, typed: Mapping[str, str]) -> list[str]:
    return list(find_game(ctx, typed.get("game", ""))._declared.settings)


def _suggest_values(ctx: Context, typed: Mapping[str, str]) -> dict[str, str]:
    setting = find_setting(find_game(ctx, typed.get("game", "")), typed.get("setting", ""))
    return {**setting.kind.suggestions(ctx.server), DEFAULT: DEFAULT}


@owner_command
def settings(ctx: Context, game: Annotated[str, suggest_games()]) -> None:
    """See a game's settings in this server.

    Args:
        game: The game whose settings to show.
    """
    chosen = find_game(ctx, game)
    lines = [
        md("{:code}: {}\n-# {}", each.name, _describe(ctx, chosen, each), each.help)
        for each in chosen._declared.settings.values()
    ]
    lines.append(md("\nChange one with {:code}.", f"/games set {chosen.name} <setting> <value>"))
    ctx.reply(Embed(f"{chosen.title} settings", md("\n").join(lines)))


@games.command(name="set", managers=True, replies="quiet", bare="never")
def set_setting(
    ctx: Context,
    game: Annotated[str, suggest_games()],
    setting: Annotated[str, Suggest(_suggest_settings)],
    value: Annotated[Rest, Suggest(_suggest_values)],
) -> None:
    """Change one of a game's settings.

    Args:
        game: The game to change.
        setting: The setting to change.
        value: Its new value, or "default".
    """
    board, chosen = Switchboard.of(ctx), find_game(ctx, game)
    found = find_setting(chosen, setting)
    change(ctx, chosen, found, value)
    news = md("{}'s {:code} is now {}.", chosen.title, found.name, _describe(ctx, chosen, found))
    log_id = board.state.settings(chosen).log_channel
    if found.name == "log_channel" and log_id:
        there = ctx.at(log_id)
        needed = Permission.VIEW_CHANNEL | sending_permission(there.channel)
        if lacking := [each for each in needed if not there.bot_can(each)]:
            news += md("\nI can't write there until I'm given **{}**.", listing(lacking))
    ctx.reply(news)


@owner_command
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


def change(ctx: Context, game: Game, setting: Setting, value: str) -> None:
    board = Switchboard.of(ctx)
    board.choose(game, setting, None if value.casefold() == DEFAULT else value)

    held = board.context_for(game, ctx).held_channels
    shut_out = [channel for channel in held if not board.state.allows(game, channel)]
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
    if prefix.casefold() != DEFAULT and not is_valid_prefix(prefix):
        raise Refused(md("A prefix is {}. Try `?` or `p!`.", PREFIX_RULE))
    Switchboard.of(ctx).state.set_prefix(None if prefix.casefold() == DEFAULT else prefix)


def find_setting(game: Game, text: str) -> Setting:
    declared = game._declared.settings
    name = text.casefold().replace("-", "_").replace(" ", "_")
    if name in declared:
        return declared[name]
    if guess := nearest(name, declared):
        advice = md("Did you mean {:code}?", guess)
    else:
        advice = md("See them all with {:code}.", f"/games settings {game.name}")
    raise Refused(md("{} has no setting {:code}. {}", game.title, clip(text, 40), advice))


def _describe(ctx: Context, game: Game, setting: Setting) -> Markdown:
    board = Switchboard.of(ctx)
    value = getattr(board.state.settings(game), setting.name)
    default = getattr(board.host.default_settings[game.name], setting.name)
    changed = "" if value == default else md(" (default: {})", setting.kind.show(default))
    return md("**{}**{}", setting.kind.show(value), changed)
