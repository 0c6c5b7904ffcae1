"""These commands export, import and set a board's scores."""

import secrets
from typing import Annotated, Any, Literal

from peewee import Value, chunked, fn

from parlorbot import (
    Attachment,
    Button,
    Context,
    File,
    Handlers,
    Markdown,
    Member,
    Permission,
    Range,
    Refused,
    md,
    plural,
    tr,
)
from parlorbot.admin import Admin
from parlorbot.builtins.scoreboards import choosing, counting, rankings, score_files, spans, waking
from parlorbot.builtins.scoreboards.choosing import BoardName, GameName
from parlorbot.builtins.scoreboards.models import Import, ImportedScore
from parlorbot.builtins.scoreboards.score_files import HIGHEST_SCORE
from parlorbot.kit import Board, Period, dotted, lines, mention, name_of

WAIT_SECONDS = 3600
_EXAMPLES = 5

handlers = Handlers()


@handlers.command(
    name="scores export", slash="games scores export", managers=True, replies="quiet", bare="never"
)
def export(ctx: Context, game: GameName, board: BoardName = "", period: Period = "all") -> None:
    """Get a board's scores as a CSV file, for a spreadsheet or another server.

    Args:
        game: The game.
        board: Which board, if the game has several.
        period: All time, or this season, month or week.
    """
    chosen = choosing.typed_board(ctx, game, board)
    if ctx.message and not ctx.bot_can(Permission.ATTACH_FILES):
        raise Refused(md(tr("I can't attach files here. Use `/games scores export`.")))
    ranking = counting.fresh(ctx, chosen, period)
    best = rankings.leaders(ranking, rankings.size(ranking)) if ranking else []
    names = {each.id: each.name for each in Admin(ctx).members}
    data = score_files.write(((each.member_id, each.score) for each in best), names)
    title, label = choosing.title_of(ctx, chosen), spans.label(ctx, period)
    ctx.reply(
        md(tr("Here is **{board}** ({period})."), board=title, period=label),
        md("-# {}", md(tr("`/games scores import` reads such a file."))),
        File(f"{chosen.game}-{chosen.name}-{period}.csv", data),
    )


@handlers.command(
    name="scores set", slash="games scores set", managers=True, replies="quiet", bare="never"
)
def set_score(
    ctx: Context,
    game: GameName,
    member: Member,
    score: Annotated[int, Range(0, HIGHEST_SCORE)],
    board: BoardName = "",
    period: Period = "all",
) -> None:
    """Change one member's score.

    Args:
        game: The game.
        member: Whose score to change.
        score: Their new score.
        board: Which board, if the game has several.
        period: Their all-time total, or only this season, month or week.
    """
    chosen = choosing.typed_board(ctx, game, board)
    if member.is_bot:
        raise Refused(tr("Bots have no scores. Choose a member."))
    if not (span := spans.current(ctx, period)):
        raise Refused(md(tr("No season is running. Start one with `/games season start`.")))
    before = chosen.standing(ctx, member.id, period)
    if period == "all":
        whose = {chosen.server_column.name: ctx.server.id, chosen.member_column.name: member.id}
        row, _ = chosen.table.get_or_create(**whose)
        setattr(row, chosen.column.name, score)
        row.save()
        _take_up(ctx, chosen, [member.id])
    else:
        rankings.update(rankings.ensure(ctx, chosen, span), [member.id], lambda *_: score)
        waking.scores_changed(ctx)
    news = md(
        tr("{member} now has **{score:,}** in {board} ({period}). It was {before:,}."),
        member=member,
        score=score,
        board=choosing.title_of(ctx, chosen),
        period=spans.label(ctx, period),
        before=before.score if before else 0,
    )
    ctx.reply(news)
    _log(ctx, chosen, md("{} {}", md(tr("{manager} set a score."), manager=ctx.member), news))


@handlers.command(
    name="scores import", slash="games scores import", managers=True, replies="quiet", bare="never"
)
def import_scores(
    ctx: Context,
    game: GameName,
    file: Attachment,
    board: BoardName = "",
    mode: Literal["replace", "add"] = "replace",
) -> None:
    """Bring all-time scores in from a file. You see what will change before it does.

    Args:
        game: The game.
        file: CSV with ids and scores, or Countr's score export.
        board: Which board, if the game has several.
        mode: Whether the file's scores replace those members' totals, or are added to them.
    """
    chosen = choosing.typed_board(ctx, game, board)
    scores = score_files.read(file, chosen.name, Admin(ctx).members, Admin(ctx).code_page)
    totals, adds = dict(chosen.totals(ctx).tuples()), mode == "add"
    changes = {
        member: (old, new)
        for member, score in scores.items()
        if (old := totals.get(member, 0)) != (new := score + old * adds)
    }
    if not changes:
        raise Refused(tr("That file would change no score, so there is nothing to import."))
    if max(new for _, new in changes.values()) > HIGHEST_SCORE:
        why = tr("That would take a score over {most:,}. Nothing was changed.")
        raise Refused(md(why, most=HIGHEST_SCORE))
    discard(ctx)
    which = {"game": chosen.game, "board": chosen.name, "adds": adds}
    waiting = Import.create(server=ctx.server.id, token=secrets.token_hex(8), **which)
    columns = [ImportedScore.server, ImportedScore.member, ImportedScore.score]
    for some in chunked(((ctx.server.id, it, scores[it]) for it in changes), rankings.CHUNK):
        ImportedScore.insert_many(some, columns).execute()
    waking.own_context(ctx).after(WAIT_SECONDS, discard)
    ctx.reply(
        _preview(ctx, chosen, changes, len(scores) - len(changes)),
        Button(tr("Import"), decide, waiting.token, True, style="success"),
        Button(tr("Cancel"), decide, waiting.token, False),
    )


@handlers.button(managers=True, replies="quiet")
def decide(ctx: Context, token: str, applies: bool) -> None:
    if not (waiting := Import.get_or_none(server=ctx.server.id, token=token)):
        raise Refused(md(tr("That import is no longer waiting. Use `/games scores import` again.")))
    if applies:
        board = choosing.require_board(ctx, waiting.game, waiting.board)
        number, title = _apply(ctx, board, waiting.adds), choosing.title_of(ctx, board)
        news = plural(
            "I imported {n} score into **{board}**. See `/leaderboard`.",
            "I imported {n} scores into **{board}**. See `/leaderboard`.",
            number,
        )
        entry = plural(
            "{manager} imported {n} score into {board}.",
            "{manager} imported {n} scores into {board}.",
            number,
        )
        ctx.update(md(news, board=title))
        _log(ctx, board, md(entry, manager=ctx.member, board=title))
    else:
        ctx.update(tr("Nothing was imported."))
    discard(ctx)


@handlers.timer
def discard(ctx: Context) -> None:
    Import.delete_by_id(ctx.server.id)
    ImportedScore.delete().where(ImportedScore.server == ctx.server.id).execute()
    waking.own_context(ctx).cancel(discard)


def _preview(
    ctx: Context, board: Board, changes: dict[int, tuple[int, int]], unchanged: int
) -> Markdown:
    counts = {
        # Translators: this and the next three count the scores in an import.
        tr("New: {number:,}"): sum(not old for old, _ in changes.values()),
        tr("Raised: {number:,}"): sum(0 < old < new for old, new in changes.values()),
        tr("Lowered: {number:,}"): sum(new < old for old, new in changes.values()),
        tr("Unchanged: {number:,}"): unchanged,
    }
    largest = sorted(changes, key=lambda it: -abs(changes[it][1] - changes[it][0]))[:_EXAMPLES]
    names = {it: name_of(ctx, it) if ctx.find_member(it) else mention(it) for it in largest}
    title = choosing.title_of(ctx, board)
    return lines(
        [
            md(tr("This will change the all-time scores in **{board}**."), board=title),
            dotted(*(md(label, number=number) for label, number in counts.items() if number)),
            tr("The largest changes:") if len(changes) > _EXAMPLES else "",
            *(md("- {}: {:,} → {:,}", names[each], *changes[each]) for each in largest),
            md("-# {}", tr("Members who aren't in the file keep their scores.")),
        ]
    )


def _apply(ctx: Context, board: Board, adds: bool) -> int:
    """Write the waiting scores to the game's own table, in two statements however many."""
    counting.count(ctx, board)  # or what is imported would pass for this week's play
    waiting: Any = ImportedScore.select().where(ImportedScore.server == ctx.server.id)
    here = board.server_column == ctx.server.id
    is_theirs = board.member_column == ImportedScore.member
    score = waiting.select(ImportedScore.score).where(is_theirs)
    total = fn.COALESCE(board.column, 0) + score if adds else score
    listed = board.member_column.in_(waiting.select(ImportedScore.member))
    board.table.update({board.column: total}).where(here, listed).execute()

    values: dict[Any, Any] = {
        field: Value(field.db_value(it() if callable(it) else it), converter=False)
        for field, it in board.table._meta.defaults.items()
    }
    values |= {board.server_column: ImportedScore.server, board.member_column: ImportedScore.member}
    values |= {board.column: ImportedScore.score}
    is_new = ~fn.EXISTS(board.table.select(board.member_column).where(here, is_theirs))
    board.table.insert_from(waiting.select(*values.values()).where(is_new), [*values]).execute()
    _take_up(ctx, board, members := list(waiting.select(ImportedScore.member).scalars()))
    return len(members)


def _take_up(ctx: Context, board: Board, members: list[int]) -> None:
    counting.recount(ctx, board)
    if board.on_set:
        admin = Admin(ctx)
        board.on_set(admin.server_context(admin.games[board.game]), members)


def _log(ctx: Context, board: Board, news: Markdown) -> None:
    admin = Admin(ctx)
    admin.context(admin.games[board.game]).log(news)
