"""A live board is a message with a board's leaders, which is edited when they change."""

from typing import cast
from zlib import crc32

from parlorbot import Channel, Context, Embed, Failure, Handlers, Refused, md, plural, tr
from parlorbot.admin import Admin
from parlorbot.builtins.scoreboards import choosing, leaderboard, seasons, waking
from parlorbot.builtins.scoreboards.choosing import BoardName, GameName
from parlorbot.builtins.scoreboards.models import LiveBoard
from parlorbot.kit import Page, Period, listing

MOST_LIVE_BOARDS = 10

handlers = Handlers()


@handlers.command(
    name="live add", slash="games live add", managers=True, replies="quiet", bare="never"
)
def add(
    ctx: Context,
    game: GameName,
    board: BoardName = "",
    period: Period = "all",
    channel: Channel | None = None,
) -> None:
    """Post a leaderboard that keeps itself up to date.

    Args:
        game: The game.
        board: What to rank by, if the game has several boards.
        period: All time, or each season, month or week.
        channel: Where to post it. Here, if left out.
    """
    chosen, channel = choosing.typed_board(ctx, game, board), channel or ctx.channel
    if channel.parent_id:
        raise Refused(tr("A thread is archived when it goes quiet, so choose a channel for it."))
    seasons.require_writable(ctx, channel)
    which = {"channel": channel.id, "game": chosen.game, "board": chosen.name, "period": period}
    live, _ = LiveBoard.get_or_create(server=ctx.server.id, **which)
    if len(_all(ctx)) > MOST_LIVE_BOARDS:
        advice = tr("A server can have {most} live boards. Remove one with `/games live remove`.")
        raise Refused(md(advice, most=MOST_LIVE_BOARDS))
    _post(ctx, live)
    news = tr("The live board is in {channel}. It follows play within a minute.")
    ctx.reply(md(news, channel=channel))
    waking.scores_changed(ctx)


@handlers.command(
    name="live remove", slash="games live remove", managers=True, replies="quiet", bare="never"
)
def remove(ctx: Context, channel: Channel | None = None, game: GameName = "") -> None:
    """Delete a channel's live boards. No score is lost.

    Args:
        channel: Where they are. Here, if left out.
        game: Only this game's.
    """
    channel, name = channel or ctx.channel, game and choosing.typed_board(ctx, game).game
    found = [it for it in _all(ctx) if it.channel == channel.id and name in ("", it.game)]
    if not found:
        places = [md("<#{}>", each) for each in dict.fromkeys(it.channel for it in _all(ctx))]
        elsewhere = tr("There are live boards in {channels}.")
        advice = md(elsewhere, channels=listing(places)) if places else ""
        why = md(tr("{channel} has no such live board."), channel=channel)
        raise Refused(md("{} {}", why, advice))
    for live in found:
        ctx.at(channel).delete(_key(live))
        live.delete_instance()
    news = plural(
        "I removed {n} live board from {channel}.",
        "I removed {n} live boards from {channel}.",
        len(found),
    )
    ctx.reply(md(news, channel=channel))


@handlers.on_failure
def mend(ctx: Context, failure: Failure) -> None:
    for live in (each for each in _all(ctx) if _key(each) == failure.key):
        if failure.reason == "message_gone" and failure.action == "edit":
            _post(ctx, live)
        else:
            live.digest = 0  # so that the next refresh tries again
            live.save()


def refresh(ctx: Context) -> None:
    for live in _all(ctx):
        if not ctx.server.has_channel(live.channel):
            live.delete_instance()
        elif embed := _draw_if_changed(ctx, live):
            ctx.at(live.channel).edit(_key(live), embed)


def _post(ctx: Context, live: LiveBoard) -> None:
    there, live.digest = ctx.at(live.channel), 0
    if embed := _draw_if_changed(ctx, live):
        if there.message_id(_key(live)):
            there.delete(_key(live))
        there.post(embed, key=_key(live))


def _draw_if_changed(ctx: Context, live: LiveBoard) -> Embed | None:
    if not (board := choosing.stored_board(ctx, live.game, live.board)):
        return None
    period, page = cast(Period, live.period), Page(ctx, 0, leaderboard.PAGE_SIZE)
    best = board.leaders(ctx, page.limit, period)
    table = page.lines((each.member_id, each.score, board.count(each.score)) for each in best)
    note = md("-# {}", md(tr("This is live. For your own rank, use `/leaderboard`.")))
    embed = leaderboard.draw(ctx, board, period, table, note)
    shown = "".join(map(Admin(ctx.at(live.channel)).translate, (embed.title, embed.text)))
    if live.digest == (digest := crc32(shown.encode())):
        return None
    live.digest = digest
    live.save()
    return embed


def _all(ctx: Context) -> list[LiveBoard]:
    return list(LiveBoard.filter(server=ctx.server.id).order_by(LiveBoard.id))


def _key(live: LiveBoard) -> str:
    return f"live {live.game} {live.board} {live.period}"
