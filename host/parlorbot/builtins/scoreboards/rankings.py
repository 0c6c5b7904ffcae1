"""These functions read and change a ranking, at a cost that hardly grows with its members."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import Any

from peewee import EXCLUDED, Value, chunked, fn

from parlorbot import Context
from parlorbot.builtins.scoreboards.models import Band, Ranking, Score
from parlorbot.kit import Board, Standing
from parlorbot.kit.boards import ranked

MOST_TIED = 25
"""A tie that would bring a podium or a role to more members than this counts for none of them."""

CHUNK = 300
_BAND_BITS = 7


def find(ctx: Context, board: Board, span: str | None) -> Ranking | None:
    where = {"server": ctx.server.id, "game": board.game, "board": board.name}
    return Ranking.get_or_none(**where, span=span) if span else None


def ensure(ctx: Context, board: Board, span: str) -> Ranking:
    where = {"server": ctx.server.id, "game": board.game, "board": board.name}
    return find(ctx, board, span) or Ranking.create(**where, span=span)


def leaders(ranking: Ranking | None, most: int) -> list[Standing]:
    if ranking is None:
        return []
    best = _scores(ranking).order_by(Score.score.desc(), Score.member)
    return ranked(best.limit(most).tuples())


def top(ranking: Ranking | None, places: int) -> list[Standing]:
    """List those whose rank is `places` or better. Members who are tied are treated alike."""
    found = [each for each in leaders(ranking, MOST_TIED + 1) if each.rank <= places]
    return [each for each in found if len(found) <= MOST_TIED or each.rank < found[-1].rank]


def reaching(ranking: Ranking | None, score: int) -> set[int]:
    return set(_scores(ranking).where(Score.score >= score).scalars()) if ranking else set()


def standing(ranking: Ranking | None, member_id: int) -> Standing | None:
    if ranking is None or not (own := Score.get_or_none(ranking=ranking.id, member=member_id)):
        return None
    floor, width = _band(own.score)
    nearby = _scores(ranking).where(Score.score > own.score, Score.score < floor + width).count()
    return Standing(member_id, 1 + nearby + size(ranking, above=floor), own.score)


def size(ranking: Ranking, above: int = 0) -> int:
    bands = Band.select(fn.SUM(Band.members)).where(Band.ranking == ranking, Band.floor > above)
    return int(bands.scalar() or 0)


def update(ranking: Ranking, members: Collection[int], score: Callable[[int, int], int]) -> None:
    """Give each member `score(member_id, what they had)`. At 0 or less they leave the ranking."""
    bands: Counter[int] = Counter()
    for some in chunked(members, CHUNK):
        old = dict(_scores(ranking).where(Score.member.in_(some)).tuples())
        new = {each: it for each in some if (it := score(each, old.get(each, 0))) > 0}
        bands.subtract(_band(each)[0] for each in old.values())
        bands.update(_band(each)[0] for each in new.values())
        if gone := [*old.keys() - new.keys()]:
            Score.delete().where(Score.ranking == ranking, Score.member.in_(gone)).execute()
        if rows := [(ranking.id, it, new[it]) for it in new if new[it] != old.get(it)]:
            inserting = Score.insert_many(rows, [Score.ranking, Score.member, Score.score])
            key = [Score.ranking, Score.member]
            inserting.on_conflict(conflict_target=key, preserve=[Score.score]).execute()
    _add_to_bands(ranking, bands)


def matches(ranking: Ranking, totals: Any) -> bool:
    """True if the ranking adds up to the same as a query of `(member_id, score)`."""

    def summary(query: Any) -> Any:
        score = query.selected_columns[1]
        return query.select(fn.COUNT(score), fn.SUM(score)).scalar(as_tuple=True)

    return bool(summary(_scores(ranking)) == summary(totals))


def refill(ranking: Ranking, totals: Any) -> None:
    """Replace a ranking's scores with those from a query of `(member_id, score)`."""
    Score.delete().where(Score.ranking == ranking).execute()
    Band.delete().where(Band.ranking == ranking).execute()
    rows = totals.select_extend(Value(ranking.id))
    Score.insert_from(rows, [Score.member, Score.score, Score.ranking]).execute()
    bands: Counter[int] = Counter()
    alike = _scores(ranking).select(Score.score, fn.COUNT(Score.member)).group_by(Score.score)
    for score, members in alike.tuples():
        bands[_band(score)[0]] += members
    _add_to_bands(ranking, bands)


def _scores(ranking: Ranking) -> Any:
    return Score.select(Score.member, Score.score).where(Score.ranking == ranking)


def _band(score: int) -> tuple[int, int]:
    """Get the floor and width of a score's band: the scores with the same leading bits."""
    width = 1 << max(0, score.bit_length() - _BAND_BITS)
    return score - score % width, width


def _add_to_bands(ranking: Ranking, changes: Mapping[int, int]) -> None:
    rows = [(ranking.id, floor, change) for floor, change in changes.items() if change]
    for some in chunked(rows, CHUNK):
        Band.insert_many(some, [Band.ranking, Band.floor, Band.members]).on_conflict(
            conflict_target=[Band.ranking, Band.floor],
            update={Band.members: Band.members + EXCLUDED.members},
        ).execute()
