"""`/leaderboard` shows any board, with buttons for its pages and periods."""

from datetime import timedelta
from typing import cast, get_args

from parlorbot import Button, Context, Embed, Handlers, Markdown, Menu, Part, Refused, Row, md, tr
from parlorbot.admin import Admin
from parlorbot.builtins.scoreboards import choosing, hall, spans, waking
from parlorbot.builtins.scoreboards.choosing import BoardName, GameName
from parlorbot.builtins.scoreboards.models import Plan, Season
from parlorbot.kit import Board, Page, Period, dotted, lines, timestamp

PAGE_SIZE = 10
COLOUR = 0xE0A526
_PERIODS = {"all": tr("All time"), "season": tr("Season"), "month": tr("Month"), "week": tr("Week")}
_MOST_OPTIONS = 25

handlers = Handlers()


@handlers.command(slash="leaderboard", default=True)
def leaderboard(
    ctx: Context, game: GameName = "", board: BoardName = "", period: Period = "all"
) -> None:
    """See who leads in this server, and where you stand.

    Args:
        game: The game. This channel's, if left out.
        board: What to rank by, if the game has several boards.
        period: All time, or this season, month or week.
    """
    words = [game, board]
    for place, word in enumerate(words):  # as in "!leaderboard week" or "!leaderboard snake week"
        if word.casefold() in get_args(Period) and not _is_named(ctx, *words[: place + 1]):
            words[place], period = "", cast(Period, word.casefold())
    chosen = choosing.typed_board(ctx, words[0] or _game_here(ctx), words[1])
    if chosen not in choosing.enabled_boards(ctx):
        title = Admin(ctx).games[chosen.game].title
        why = tr("{game} is off here. Its scores are kept for when it is back.")
        raise Refused(md(why, game=title))
    show(ctx, chosen, period)


@handlers.button
def turn(ctx: Context, game: str, board: str, period: str, number: int) -> None:
    ctx.update(*_parts(ctx, choosing.require_board(ctx, game, board), cast(Period, period), number))


@handlers.button
def pick(ctx: Context, period: str, picks: list[str]) -> None:
    game, board = picks[0].split()
    turn(ctx, game, board, period, 0)


def show(ctx: Context, board: Board, period: Period) -> None:
    ctx.reply(*_parts(ctx, board, period, 0))


def draw(ctx: Context, board: Board, period: Period, table: Markdown, note: str = "") -> Embed:
    season = spans.running_season(ctx) if period == "season" else None
    if period == "season" and season is None:
        text = _between_seasons(ctx)
    else:
        text = lines(
            [table or tr("Nobody has scored yet. Be the first!"), note, _ending(ctx, season)]
        )
    title = dotted(choosing.title_of(ctx, board), spans.label(ctx, period))
    return Embed(title, text, colour=COLOUR)


def _parts(ctx: Context, board: Board, period: Period, number: int) -> list[Part]:
    page = Page(ctx, number, PAGE_SIZE)
    if not (table := board.lines(ctx, page, period)) and number:
        return _parts(ctx, board, period, 0)  # the page has gone since
    is_absent = table and not board.standing(ctx, ctx.member.id, period)
    absence = md(tr("{member} has no score here yet."), member=ctx.member.name)
    note = md("-# {}", absence) if is_absent else ""
    parts: list[Part] = [draw(ctx, board, period, table, note)]

    def button(label: str, period: str, number: int, disabled: bool = False) -> Button:
        return Button(label, turn, board.game, board.name, period, number, disabled=disabled)

    pages = [button(tr("◀ Previous"), period, number - 1)] if number else []
    pages += [] if page.is_last else [button(tr("Next ▶"), period, number + 1)]
    has_seasons = Season.get_or_none(server=ctx.server.id) is not None
    if period == "season" and Season.get_or_none(server=ctx.server.id, is_over=True):
        pages.append(hall.open_button())
    offered = [each for each in _PERIODS if each != "season" or has_seasons]
    parts += [Row(*pages)] if pages else []
    parts.append(Row(*(button(_PERIODS[each], each, 0, each == period) for each in offered)))
    others = [each for each in choosing.enabled_boards(ctx) if each is not board][:_MOST_OPTIONS]
    if options := {f"{it.game} {it.name}": choosing.title_of(ctx, it) for it in others}:
        parts.append(Menu(tr("Another board…"), pick, period, options=options))
    return parts


def _is_named(ctx: Context, game: str, board: str = "") -> bool:
    try:
        return bool(choosing.typed_board(ctx, game or _game_here(ctx), board))
    except Refused:
        return False


def _game_here(ctx: Context) -> str:
    """Name the game that is played in this channel, or else the first that has a board."""
    admin = Admin(ctx)
    if not (games := [each for each in admin.enabled if choosing.boards_of(each)]):
        raise Refused(md(tr("No game that is on here has a leaderboard.")))
    here = {ctx.channel.id, ctx.channel.parent_id}
    played = (it for it in games if here & {each.id for each in admin.context(it).held_channels})
    return next(played, games[0]).name


def _ending(ctx: Context, season: Season | None) -> str:
    if not (season and season.last_day):
        return ""
    end = waking.start_of(ctx, season.last_day + timedelta(days=1))
    # Translators: {when} reads like "in 3 days".
    return md("-# {}", md(tr("The season ends {when}."), when=timestamp(end, "R")))


def _between_seasons(ctx: Context) -> Markdown:
    if plan := Plan.get_or_none(server=ctx.server.id):
        start = timestamp(waking.start_of(ctx, plan.next_day), "R")
        # Translators: {when} reads like "in 3 days".
        return md(tr("No season is running. The next one starts {when}."), when=start)
    return md(tr("No season is running. Someone with Manage Server can use `/games season start`."))
