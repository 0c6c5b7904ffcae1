"""This module ranks by battle points, or where the server has `decay` on, by fading scores."""

from typing import Any

from peewee import chunked

from parlorbot_wordbattle.models import Character, Standing
from parlorbot_wordbattle.records import characters
from parlorbot_wordbattle.rules import decay
from parlorbot_wordbattle.settings import WordContext


def score(ctx: WordContext, character: Character) -> int:
    last = _find(character) if ctx.settings.decay else None
    return int(character.points) - (last.points - _faded(ctx, last) if last else 0)


def rank(ctx: WordContext, character: Character) -> int | None:
    """Equal scores share a rank, and no score has none."""
    if not ctx.settings.decay:
        return characters.rank(character)
    if not (own := score(ctx, character)):
        return None
    fresh, low, fading = _groups(ctx)
    to_beat = decay.weight_to_beat(own, decay.day_of(ctx.now))
    ahead = (
        fresh.where(Standing.score > own),
        low.where(Standing.score > own),
        fading.where(Standing.weight >= to_beat),
    )
    return 1 + sum(int(each.count()) for each in ahead)


def leaders(ctx: WordContext, most: int) -> list[tuple[Character, int]]:
    """Each with their score."""
    if not ctx.settings.decay:
        return [(each, each.points) for each in characters.leaders(ctx.server.id, most)]
    orders: list[Any] = [Standing.score, Standing.score, Standing.weight]
    scores = {
        row.member: _faded(ctx, row)
        for group, order in zip(_groups(ctx), orders, strict=True)
        for row in group.order_by(order.desc(), Standing.member).limit(most)
    }
    best = sorted(scores, key=lambda member: (-scores[member], member))[:most]
    found = characters.find_all(ctx.server.id, best)
    return [(found[member], scores[member]) for member in best]


def renew(ctx: WordContext, character: Character) -> None:
    """After a battle: what has faded stays lost, and the idle days start again."""
    last, today = _find(character), decay.day_of(ctx.now)
    new_score = character.points - (last.points - _faded(ctx, last) if last else 0)
    values = {
        "day": today,
        "points": character.points,
        "score": new_score,
        "weight": decay.weight(new_score, today),
    }
    Standing.insert(server=character.server, member=character.member, **values).on_conflict(
        conflict_target=[Standing.server, Standing.member], update=values
    ).execute()


def start_afresh(ctx: WordContext, members: list[int]) -> None:
    """After a manager has set their points: nothing of those has faded."""
    today = decay.day_of(ctx.now)
    columns: list[Any] = [Standing.server, Standing.member, Standing.day]
    columns += [Standing.points, Standing.score, Standing.weight]
    for some in chunked(members, 100):
        Standing.delete().where(
            Standing.server == ctx.server.id, Standing.member.in_(some)
        ).execute()
        rows = [
            (it.server, it.member, today, it.points, it.points, decay.weight(it.points, today))
            for it in characters.find_all(ctx.server.id, some).values()
        ]
        Standing.insert_many(rows, columns).execute()


def _find(character: Character) -> Standing | None:
    return Standing.get_or_none(server=character.server, member=character.member)


def _faded(ctx: WordContext, last: Standing) -> int:
    today = decay.day_of(ctx.now) if ctx.settings.decay else last.day
    return decay.score(last.score, last.day, today)


def _groups(ctx: WordContext) -> tuple[Any, Any, Any]:
    """Queries for those who could fade but have played lately, those too low, and those fading."""
    here = Standing.select().where((Standing.server == ctx.server.id) & (Standing.score > 0))
    high, since = (
        here.where(Standing.weight.is_null(False)),
        decay.day_of(ctx.now) - decay.IDLE_DAYS,
    )
    return (
        high.where(Standing.day >= since),
        here.where(Standing.weight.is_null()),
        high.where(Standing.day < since),
    )
