"""This module gives and takes back reward roles, asking Discord only for what has to change."""

from collections import defaultdict
from typing import Any

from parlorbot import Context, Failure, Handlers, Role, md, tr
from parlorbot.builtins.scoreboards import choosing, counting, hall, rankings, waking
from parlorbot.builtins.scoreboards.models import Honour, Reward, Wearer
from parlorbot.kit import Board

CHANGES_A_MINUTE = 30
_RETRY_SECONDS = 3600
_DELETED = tr(
    "A reward's role has been deleted, so I dropped that reward. See `/games reward list`."
)
_REFUSED = tr(
    "I can't change who has {role}. Give me **Manage Roles**, and move my own role above that "
    "one. I'll try again each hour."
)

handlers = Handlers()


def refresh(ctx: Context) -> None:
    rewards: dict[int, list[Reward]] = defaultdict(list)
    for reward in Reward.filter(server=ctx.server.id):
        rewards[reward.role].append(reward)
    worn = Wearer.select(Wearer.role).where(Wearer.server == ctx.server.id).distinct().scalars()
    roles, left = {each.id: each for each in ctx.server.roles}, CHANGES_A_MINUTE
    for role_id in sorted({*rewards, *worn}):
        refused_at = max((each.refused_at or 0 for each in rewards[role_id]), default=0)
        if role_id not in roles:
            _drop(ctx, role_id, rewards[role_id])
        elif (wait := refused_at + _RETRY_SECONDS - ctx.now) > 0:
            waking.wake_within(ctx, wait)
        elif (earners := _earners(ctx, roles[role_id], rewards[role_id])) is not None:
            left -= _move_role(ctx, role_id, earners, left)
    if not left:
        waking.wake_within(ctx, waking.REFRESH_SECONDS)


def forget(ctx: Context, member_id: int) -> None:
    for wearer in Wearer.filter(server=ctx.server.id, member=member_id, has_left=False):
        ctx.take_role(member_id, wearer.role)


@handlers.on_failure
def mend(ctx: Context, failure: Failure) -> None:
    if failure.action != "role" or not (failure.member_id and failure.role_id):
        return
    whose = {"server": ctx.server.id, "role": failure.role_id, "member": failure.member_id}
    wearer = Wearer.get_or_none(**whose)
    if failure.reason == "member_gone" and wearer:
        wearer.has_left = True  # they are not asked for again until they play
        wearer.save()
    elif failure.reason != "member_gone":
        rewards = list(Reward.filter(server=ctx.server.id, role=failure.role_id))
        # Undo the record of what didn't happen, so that it is tried again.
        if wearer:
            wearer.delete_instance()
        elif rewards and ctx.find_member(failure.member_id):
            Wearer.create(**whose)
        if failure.reason == "no_permission" and rewards and not rewards[0].refused_at:
            ctx.at(rewards[0].channel).post(md(_REFUSED, role=md("<@&{}>", failure.role_id)))
        Reward.update(refused_at=ctx.now).where(Reward.role == failure.role_id).execute()
        waking.wake_within(ctx, _RETRY_SECONDS)


def _earners(ctx: Context, role: Role, rewards: list[Reward]) -> set[int] | None:
    """Find who should wear a role, or None if that can't be told without a game that is gone."""
    found: set[int] = set()
    for reward in () if role.moderates else rewards:
        if not (board := choosing.stored_board(ctx, reward.game, reward.board)):
            return None
        found |= _earners_of(ctx, reward, board)
    return found


def _earners_of(ctx: Context, reward: Reward, board: Board) -> set[int]:
    if reward.kind == "winners":
        season = hall.past_seasons(ctx).first()
        theirs = Honour.filter(season=season and season.id, game=board.game, board=board.name)
        return {each.member for each in theirs if each.rank <= reward.number}
    ranking = counting.fresh(ctx, board, reward.period)
    if reward.kind == "threshold":
        return rankings.reaching(ranking, reward.number)
    return {each.member_id for each in rankings.top(ranking, reward.number)}


def _move_role(ctx: Context, role_id: int, earners: set[int], most: int) -> int:
    """Make up to `most` of the changes that are needed, and say how many that was."""
    ours = Wearer.server == ctx.server.id, Wearer.role == role_id
    wearers: Any = Wearer.select(Wearer.member, Wearer.has_left).where(*ours)
    has_left = dict(wearers.tuples())
    changes = [*sorted(has_left.keys() - earners), *sorted(earners - has_left.keys())][:most]
    for member_id in changes:
        if member_id in earners:
            Wearer.create(server=ctx.server.id, role=role_id, member=member_id)
            ctx.give_role(member_id, role_id)
            continue
        Wearer.delete_by_id((ctx.server.id, role_id, member_id))
        if not has_left[member_id]:
            ctx.take_role(member_id, role_id)
    # After a refusal, only a later look with nothing left to do shows that all is well again.
    recovered = Reward.role == role_id, Reward.refused_at.is_null(False)
    if not changes:
        Reward.update(refused_at=None).where(*recovered).execute()
    elif Reward.select().where(*recovered).exists():
        waking.wake_within(ctx, waking.REFRESH_SECONDS)
    return len(changes)


def _drop(ctx: Context, role_id: int, rewards: list[Reward]) -> None:
    Wearer.delete().where(Wearer.server == ctx.server.id, Wearer.role == role_id).execute()
    Reward.delete().where(Reward.server == ctx.server.id, Reward.role == role_id).execute()
    if rewards:
        ctx.at(rewards[0].channel).post(md(_DELETED))
