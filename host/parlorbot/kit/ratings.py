"""Ratings say how strong each player is in a server. The openskill library works them out."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from peewee import DoubleField, IntegerField

from parlorbot import (
    Context,
    Embed,
    GameError,
    Handlers,
    Markdown,
    MemberField,
    Model,
    ServerField,
    md,
    plural,
    tr,
)
from parlorbot.kit.leaderboards import Leaderboard, Page
from parlorbot.kit.text import dotted, lines, mention

_MU, _SIGMA = 25.0, 25 / 3  # openskill's own values for a newcomer
_FIRST_POINTS, _POINTS_PER_MU = 1000, 40
# Translators: the heading of a table of how strong each player is, as with Elo.
_TITLE = tr("Ratings")


class Rating(Model):
    """A rating is one member's record in one server. Subclass it for a table.

    `class ChessRating(kit.Rating)` is the table `chess_rating`.
    """

    # Games' released migrations have these columns, so none can ever be added or changed.
    server = ServerField()
    member = MemberField()
    mu = DoubleField(default=_MU)
    """This is the estimate of their skill."""
    sigma = DoubleField(default=_SIGMA)
    """This is how unsure that estimate is."""
    points = IntegerField(default=_FIRST_POINTS)
    """Players see this: 1,000 + 40 * (`mu` - 3 * `sigma`), so it takes more than luck to lead."""
    played = IntegerField(default=0)
    wins = IntegerField(default=0)
    draws = IntegerField(default=0)
    """These are the matches in which their side shared the best score."""

    class Meta:
        indexes = ((("server", "member"), True),)


R = TypeVar("R", bound=Rating)
Side = TypeVar("Side", bound=int | tuple[int, ...])


class Ratings(Generic[R]):
    """Ratings are kept in `table`, your subclass of `Rating`, and shown on a leaderboard.

    The leaderboard is headed `title`, and its buttons know it by `name`.
    """

    def __init__(
        self, handlers: Handlers, table: type[R], *, title: str = _TITLE, name: str = "ratings"
    ) -> None:
        self._table, self._title = table, title
        self._leaderboard = Leaderboard(handlers, f"{name} page", self._draw)

    def of(self, ctx: Context, member_id: int) -> R:
        """Get a member's rating. A newcomer's is not stored until they have played."""
        whose = {"server": ctx.server.id, "member": member_id}
        return self._table.get_or_none(**whose) or self._table(**whose)

    def record(self, ctx: Context, scores: Mapping[Side, float]) -> Markdown:
        """Rate a match, and write a line for each player with their points and the change.

        Each key is a member's id, or a tuple of ids for a team. A higher score beats a lower by
        whatever margin, and equal ones draw. With fewer than two sides, nothing is rated.
        Even a draw raises newcomers' points, so don't rate a match in which nobody played.
        """
        ranked = sorted(scores.items(), key=lambda each: -each[1])
        sides = [side if isinstance(side, tuple) else (side,) for side, _ in ranked]
        everyone = [member for side in sides for member in side]
        if not all(sides) or len(set(everyone)) < len(everyone):
            raise GameError("Each side of a rated match needs players, and each player one side.")
        if len(sides) < 2:
            return md("")
        teams = [[self.of(ctx, member) for member in side] for side in sides]
        before = {row.member: row.points for team in teams for row in team}
        results = [float(score) for _, score in ranked]
        _rate(teams, results)
        is_drawn = results[0] == results[1]
        for team, result in zip(teams, results, strict=True):
            for row in team:
                row.played += 1
                row.wins += result == results[0] and not is_drawn
                row.draws += result == results[0] and is_drawn
                row.save()
        return lines(_change(row, before[row.member]) for team in teams for row in team)

    def show(self, ctx: Context) -> None:
        """Reply with the leaderboard, and the member's own rank."""
        self._leaderboard.show(ctx, tr("Nobody has a rating yet. Finish a match to get one."))

    def _draw(self, ctx: Context, page: Page) -> Embed | None:
        table, own = self._table, None
        here = table.select().where(table.server == ctx.server.id)
        if (mine := self.of(ctx, ctx.member.id)).played:
            own = mine.member, here.where(table.points > mine.points).count() + 1, _record(mine)
        best = here.order_by(table.points.desc(), table.member).limit(page.limit)
        text = page.lines(((row.member, row.points, _record(row)) for row in best), own=own)
        return Embed(self._title, text) if text else None


def _rate(teams: list[list[R]], scores: list[float]) -> None:
    # Imported here, so that a bot which rates nothing starts no slower and is no larger.
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    before = [[model.rating(row.mu, row.sigma) for row in team] for team in teams]
    ranks = [float(scores.index(each)) for each in scores]
    for team, after in zip(teams, model.rate(before, ranks=ranks), strict=True):
        for row, new in zip(team, after, strict=True):
            row.mu, row.sigma = new.mu, new.sigma
            row.points = round(_FIRST_POINTS + _POINTS_PER_MU * (new.mu - 3 * new.sigma))


def _change(row: Rating, before: int) -> Markdown:
    news = tr("{player} is now rated {points:,} ({change:+}).")
    return md(news, player=mention(row.member), points=row.points, change=row.points - before)


def _record(row: Rating) -> str:
    # Translators: {played} is the number of matches played.
    wins = plural("{n} win in {played:,}", "{n} wins in {played:,}", row.wins)
    return dotted(md("{:,}", row.points), md(wins, played=row.played))
