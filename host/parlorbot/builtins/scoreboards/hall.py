"""The hall of fame keeps each season's best three on every board."""

from itertools import groupby
from typing import Any

from parlorbot import Button, Context, Embed, Handlers, Markdown, Part, md, plural, tr
from parlorbot.builtins.scoreboards import choosing, rankings, spans, waking
from parlorbot.builtins.scoreboards.models import Honour, Ranking, Season
from parlorbot.kit import lines, listing, name_of, timestamp

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_COLOUR = 0xE0A526
_MOST_NAMES = 5

handlers = Handlers()


@handlers.command(name="halloffame", slash="halloffame")
def hall_of_fame(ctx: Context) -> None:
    """See who won this server's past seasons."""
    ctx.reply(*_parts(ctx, None))


@handlers.button(replies="quiet")
def open_hall(ctx: Context) -> None:
    ctx.reply(*_parts(ctx, None))


@handlers.button(replies="quiet")
def turn_hall(ctx: Context, number: int) -> None:
    ctx.update(*_parts(ctx, number))


def open_button() -> Button:
    return Button(tr("Hall of fame"), open_hall, emoji="🏆")


def record(ctx: Context, season: Season) -> None:
    for ranking in Ranking.filter(server=ctx.server.id, span=spans.of_season(season)):
        where = {"season": season.id, "game": ranking.game, "board": ranking.board}
        for each in rankings.top(ranking, len(MEDALS)):
            Honour.create(**where, member=each.member_id, rank=each.rank, score=each.score)


def past_seasons(ctx: Context) -> Any:
    """Get a query for the seasons that are over, the latest first."""
    return Season.filter(server=ctx.server.id, is_over=True).order_by(Season.number.desc())


def results(ctx: Context, season: Season) -> Embed:
    order = Honour.game, Honour.board, Honour.rank, Honour.member
    honours = Honour.filter(season=season.id).order_by(*order)
    fields = []
    for names, rows in groupby(honours, lambda each: (each.game, each.board)):
        board = choosing.stored_board(ctx, *names)
        podium = [
            md(
                "{} {} · {}",
                MEDALS[rank],
                _names(ctx, tied),
                board.count(score) if board else score,
            )
            for (rank, score), tied in groupby(rows, lambda each: (each.rank, each.score))
        ]
        fields.append((choosing.title_of(ctx, board) if board else ": ".join(names), lines(podium)))
    # At noon, so that it is the same day for readers in most time zones.
    days = season.first_day, season.last_day or season.first_day
    first, last = (timestamp(waking.start_of(ctx, it) + 12 * 3600, "D") for it in days)
    dates = md(tr("{first_day} to {last_day}"), first_day=first, last_day=last)
    text = lines([md("-# {}", dates), "" if fields else tr("Nobody won this season.")])
    return Embed(md("🏆 {}", season.title), text, fields=fields, colour=_COLOUR)


def _names(ctx: Context, tied: Any) -> Markdown:
    names = [name_of(ctx, each.member) for each in tied]
    if len(names) > _MOST_NAMES:
        # Translators: this ends a list of names, as in "Ann, Bob and 3 others".
        others = plural("{n} other", "{n} others", len(names) - _MOST_NAMES + 1)
        names[_MOST_NAMES - 1 :] = [md(others)]
    return listing(names)


def _parts(ctx: Context, number: int | None) -> list[Part]:
    past = past_seasons(ctx)
    season = (past.where(Season.number <= number) if number else past).first()
    if season is None:
        return [tr("No season has ended here yet. The winners of each will be shown here.")]
    parts: list[Part] = [results(ctx, season)]
    if earlier := past.where(Season.number < season.number).first():
        parts.append(Button(tr("◀ Earlier"), turn_hall, earlier.number))
    if later := past.where(Season.number > season.number).order_by(Season.number).first():
        parts.append(Button(tr("Later ▶"), turn_hall, later.number))
    return parts
