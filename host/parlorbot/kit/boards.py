"""A board ranks members by a column of a game's table. The scoreboards plugin does the rest."""

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from peewee import IntegerField

from parlorbot import (
    Context,
    Embed,
    GameError,
    Handlers,
    Markdown,
    Member,
    MemberField,
    Model,
    Refused,
    ServerField,
    plural,
    tr,
)
from parlorbot.api.phrases import Phrase, translate
from parlorbot.kit.leaderboards import Page
from parlorbot.kit.text import count

Period = Literal["all", "season", "month", "week"]
"""A board is kept for each of these. Give your `top` command a parameter of this type."""


class Standing(NamedTuple):
    """A standing is a member's place on a board. Equal scores share a rank."""

    member_id: int
    rank: int
    score: int


class Board:
    """A board gives a game seasons, months and weeks, profiles, reward roles and imports.

    Args:
        name: one word that owners type, such as "wins". Never change it.
        column: the whole number that holds each member's all-time total, such as `Player.wins`.
            Its table has one row for each server and member, and a default for every other column.
        unit: what is counted, in the singular. To have it translated, give a function that
            writes a score: `lambda n: plural("{n} win", "{n} wins", n)`.
        plural: the unit's plural, if that isn't just -s.
        title: says what it ranks. Its name, unless given. Mark it with `tr` to have it translated.
        on_set: `on_set(ctx, member_ids)` is called after a manager has imported or set those
            members' totals, for a game that keeps anything that follows from them.
    """

    def __init__(
        self,
        handlers: Handlers,
        name: str,
        column: Any,
        *,
        unit: str | Callable[[int], str] = "point",
        plural: str = "",
        title: str = "",
        on_set: Callable[[Any, list[int]], None] | None = None,
    ) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9_-]{0,19}", name):
            raise GameError(f"{name!r} can't name a board. Use one short word in lower case.")
        if not isinstance(column, IntegerField) or isinstance(column, MemberField | ServerField):
            raise GameError(f"Give the board {name} an IntegerField, such as `Player.wins`.")
        self.name, self.title = name, title or name.replace("_", " ").replace("-", " ")
        self.column, self._unit, self._plural = column, unit, plural
        self.on_set = on_set
        self.table: type[Model] = column.model
        self.game = self.table._meta.table_name.partition("_")[0]
        """This is the name of its game."""
        self.server_column = _only(self.table, ServerField)
        self.member_column = _only(self.table, MemberField)
        handlers.offer(self)

    def add(self, ctx: Context, member: Member | int | Model, points: int = 1) -> None:
        """Add to a member's total, and save it. Always change the column this way.

        Give their row if you have it, and whatever else you changed in it is saved too.
        """
        if not isinstance(member, Model):
            member_id = member if isinstance(member, int) else member.id
            member = self.table.get_or_create(**self._whose(ctx, member_id))[0]
        before = getattr(member, self.column.name) or 0
        if points and (keeper := ctx.tool(Scorekeeper)):
            keeper.note(ctx, self, getattr(member, self.member_column.name), before)
        setattr(member, self.column.name, before + points)
        member.save()

    def show(self, ctx: Context, period: Period = "all") -> None:
        """Reply with the leaders and the member's own rank, as `/leaderboard` does."""
        if keeper := self._keeper(ctx, period):
            keeper.show(ctx, self, period)
        else:
            table = self.lines(ctx, Page(ctx, 0, 10))
            ctx.reply(Embed(tr("Leaderboard"), table) if table else tr("Nobody has a score yet."))

    def lines(
        self,
        ctx: Context,
        page: Page,
        period: Period = "all",
        *,
        describe: Callable[[Standing], str] | None = None,
        medals: bool = True,
    ) -> Markdown:
        """Write a page for a `Leaderboard` of your own, where `describe` gives a line's text."""
        text = describe or (lambda standing: self.count(standing.score))
        rows = [(it.member_id, it.score, text(it)) for it in self.leaders(ctx, page.limit, period)]
        own = self.standing(ctx, ctx.member.id, period)
        return page.lines(rows, own=own and (own.member_id, own.rank, text(own)), medals=medals)

    def leaders(self, ctx: Context, most: int, period: Period = "all") -> list[Standing]:
        """List the best members, leaving out those whose score is not above 0."""
        if keeper := self._keeper(ctx, period):
            return keeper.leaders(ctx, self, period, most)
        best = self.totals(ctx).order_by(self.column.desc(), self.member_column).limit(most)
        return ranked(best.tuples())

    def standing(self, ctx: Context, member_id: int, period: Period = "all") -> Standing | None:
        """Find a member's rank and score, or None if they have no score."""
        if keeper := self._keeper(ctx, period):
            return keeper.standing(ctx, self, period, member_id)
        row = self.table.get_or_none(**self._whose(ctx, member_id))
        if (score := getattr(row, self.column.name, 0) or 0) <= 0:
            return None
        return Standing(member_id, self.totals(ctx).where(self.column > score).count() + 1, score)

    def totals(self, ctx: Context) -> Any:
        """Get a query for the member's id and total of everyone here who is above 0."""
        here = (self.server_column == ctx.server.id) & (self.column > 0)
        return self.table.select(self.member_column, self.column).where(here)

    def count(self, score: int) -> str:
        """Write a score with its unit: "12 wins"."""
        return with_unit(score, self._unit, self._plural)

    def _whose(self, ctx: Context, member_id: int) -> dict[str, int]:
        return {self.server_column.name: ctx.server.id, self.member_column.name: member_id}

    def _keeper(self, ctx: Context, period: Period) -> "Scorekeeper | None":
        keeper = ctx.tool(Scorekeeper)
        if keeper is None and period != "all":
            raise Refused(
                tr("This bot keeps all-time scores only. Leave out the period to see those.")
            )
        return keeper


class Scorekeeper:
    """The scoreboards plugin offers this to every `Board`. A game has no need of it."""

    def note(self, ctx: Context, board: Board, member_id: int, before: int) -> None:
        """Hear that a member's total is about to change."""
        raise NotImplementedError

    def show(self, ctx: Context, board: Board, period: Period) -> None:
        raise NotImplementedError

    def leaders(self, ctx: Context, board: Board, period: Period, most: int) -> list[Standing]:
        raise NotImplementedError

    def standing(
        self, ctx: Context, board: Board, period: Period, member_id: int
    ) -> Standing | None:
        raise NotImplementedError


def ranked(best: Any) -> list[Standing]:
    """Rank `(member_id, score)` pairs that start with the best."""
    ranks: dict[int, int] = {}
    return [
        Standing(member_id, ranks.setdefault(score, place), score)
        for place, (member_id, score) in enumerate(best, 1)
    ]


def heading(board: Board) -> str:
    """Write a board's title to start a line, with a capital in whichever language it is read."""

    def capital(text: str) -> str:
        return text[:1].upper() + text[1:]

    return Phrase.of(capital(board.title), lambda lookup: capital(translate(board.title, lookup)))


def with_unit(number: int, unit: str | Callable[[int], str], units: str) -> str:
    """Write a number in a game's unit. Of the bare nouns, only the default can be translated."""
    if callable(unit):
        return unit(number)
    if (unit, units) == ("point", ""):
        return plural("{n} point", "{n} points", number)
    return count(number, unit, units)


def _only(table: type[Model], kind: type) -> Any:
    for field in table._meta.sorted_fields:
        if isinstance(field, kind) and not field.null:  # type: ignore[attr-defined]
            return field
    raise GameError(f"To have a board, {table.__name__} needs a {kind.__name__}.")
