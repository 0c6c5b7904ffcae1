"""This module offers a game that is switched on again the channels that it had.

That suits a game whose `opener` is for managers: its channels were set up to stay.
"""

from parlorbot import (
    Button,
    Channel,
    Context,
    Handlers,
    Markdown,
    Menu,
    Part,
    Refused,
    md,
    plural,
    tr,
)
from parlorbot.admin import Admin, GameSpec
from parlorbot.builtins.games.changes import shortened
from parlorbot.builtins.naming import find_game
from parlorbot.kit import listing

MOST_AT_ONCE = 25

handlers = Handlers()


def offer(ctx: Context, game: GameSpec) -> list[Part]:
    """Make the offer, and say why any channel that is still there is left out of it."""
    free, hitches = _sort_out(ctx, game)
    if not free:
        return [*hitches]
    named = listing(shortened([each.mention for each in free]))
    names = {str(each.id): str(each) for each in free[:MOST_AT_ONCE]}
    label = plural("Resume {game} in {n} channel", "Resume {game} in {n} channels", len(names))
    if len(free) == 1:
        label = tr("Resume {game} in {channel}")
    # Translators: resume a game only in some channels.
    some = Menu(tr("Or only in some"), resume_in, game.name, options=names, picks=(1, len(names)))
    news = tr("{game} was played in {channels} before. It can carry on there.")
    label = label.format(game=game.title, channel=free[0])
    return [
        md(news, game=game.title, channels=named),
        *hitches,
        Button(label, resume_all, game.name, style="success"),
        *[some] * (len(free) > 1),
    ]


@handlers.button(managers=True, replies="quiet")
def resume_all(ctx: Context, name: str) -> None:
    free, _ = _sort_out(ctx, find_game(ctx, name))
    resume_in(ctx, name, [str(each.id) for each in free[:MOST_AT_ONCE]])


@handlers.button(managers=True, replies="quiet")
def resume_in(ctx: Context, name: str, picks: list[str]) -> None:
    admin, game = Admin(ctx), find_game(ctx, name)
    if game not in admin.enabled:
        off = tr("{game} is off again. Switch it on with `/games list`.")
        raise Refused(md(off, game=game.title))
    free, hitches = _sort_out(ctx, game)
    chosen = [each for each in free if str(each.id) in picks]
    for channel in chosen:
        admin.run_opener(game, channel)
    if not (chosen or hitches):
        raise Refused(md(tr("{game} is back already, wherever it can be."), game=game.title))
    back = [each.mention for each in chosen if each in admin.context(game).held_channels]
    is_back = tr("{game} is back in {channels}.")
    news = md(is_back, game=game.title, channels=listing(back)) if back else ""
    if news or hitches:
        ctx.reply(news, *hitches)


def _sort_out(ctx: Context, game: GameSpec) -> tuple[list[Channel], list[Markdown]]:
    """List the former channels that the game could have now, and why it can't have the others."""
    admin, free, hitches = Admin(ctx), [], []
    opener, held = admin.opener(game), admin.context(game).held_channels
    former = admin.former_channels(game) if opener and opener.managers else []
    for channel in filter(None, map(ctx.server.channel, former)):
        if channel in held:
            continue
        if holder := admin.holder(channel):
            title = admin.games[holder].title if holder in admin.games else holder
            taken = tr("{game} can't go back to {channel}, since {other} is using it now.")
            hitches.append(md(taken, game=game.title, channel=channel, other=title))
            continue
        try:
            admin.check_playable(game, channel)
            free.append(channel)
        except Refused as refusal:
            barred = md(tr("{game} can't go back to {channel}."), game=game.title, channel=channel)
            hitches.append(md("{} {}", barred, refusal.reason))
    return free, hitches
