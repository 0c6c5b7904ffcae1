"""These commands choose which roles are rewards, and for what."""

from typing import Annotated, Literal

from parlorbot import Context, Handlers, Markdown, Permission, Range, Refused, Role, md, tr
from parlorbot.builtins.scoreboards import choosing, waking
from parlorbot.builtins.scoreboards.choosing import BoardName, GameName
from parlorbot.builtins.scoreboards.models import Reward, Wearer
from parlorbot.builtins.scoreboards.rankings import MOST_TIED
from parlorbot.builtins.scoreboards.score_files import HIGHEST_SCORE
from parlorbot.kit import Period, lines

MOST_REWARDS = 25
_PERIODS = {
    "all": tr("all time"),
    # Translators: this and the next two say which scores earn a role, after a board's title.
    "season": tr("each season"),
    "month": tr("each month"),
    "week": tr("each week"),
}

handlers = Handlers()


@handlers.command(
    name="reward add", slash="games reward add", managers=True, replies="quiet", bare="never"
)
def add(
    ctx: Context,
    role: Role,
    game: GameName,
    kind: Literal["leaders", "threshold", "winners"] = "leaders",
    number: Annotated[int, Range(1, HIGHEST_SCORE)] | None = None,
    board: BoardName = "",
    period: Period = "all",
) -> None:
    """Give a role to a board's leaders, to those who reach a score, or to a season's winners.

    Args:
        role: A role for just this purpose, since I also take it back.
        game: The game.
        kind: The leaders, all who reach a threshold, or the last season's winners.
        number: How many places get it (1, if left out), or the score to reach.
        board: What to rank by, if the game has several boards.
        period: All time, or each season, month or week.
    """
    chosen = choosing.typed_board(ctx, game, board)
    _check_role(ctx, role)
    if kind == "threshold" and number is None:
        raise Refused(md(tr("Give the score that earns the role as `number`.")))
    most = {"leaders": MOST_TIED, "winners": 3}.get(kind, HIGHEST_SCORE)
    if (number or 1) > most:
        advice = tr(
            "Up to {most} places can get that role. For a score to reach, choose `threshold`."
        )
        raise Refused(md(advice, most=most))
    period = "season" if kind == "winners" else period
    what = {"game": chosen.game, "board": chosen.name, "kind": kind, "period": period}
    reward, _ = Reward.get_or_create(
        server=ctx.server.id, role=role.id, **what, defaults={"number": 1, "channel": 0}
    )
    reward.number, reward.channel = number or 1, ctx.channel.id
    reward.save()
    if len(_all(ctx)) > MOST_REWARDS:
        advice = tr("A server can have {most} rewards. Remove one with `/games reward remove`.")
        raise Refused(md(advice, most=MOST_REWARDS))
    Reward.update(refused_at=None).where(Reward.role == role.id).execute()
    ctx.reply(
        _describe(ctx, reward), md("-# {}", tr("I give it and take it back within a minute."))
    )
    waking.wake_within(ctx, 0)


@handlers.command(
    name="reward remove", slash="games reward remove", managers=True, replies="quiet", bare="never"
)
def remove(ctx: Context, role: Role) -> None:
    """Stop giving a role as a reward, and take it back from those whom I gave it.

    Args:
        role: The reward's role.
    """
    if not Reward.delete().where(Reward.server == ctx.server.id, Reward.role == role.id).execute():
        raise Refused(md(tr("{role} is not a reward. See `/games reward list`."), role=role))
    news = tr("{role} is no longer a reward. I'm taking it back from those whom I gave it.")
    ctx.reply(md(news, role=role))
    waking.wake_within(ctx, 0)


@handlers.command(
    name="reward list", slash="games reward list", managers=True, replies="quiet", bare="never"
)
def list_rewards(ctx: Context) -> None:
    """See which roles are rewards, and for what."""
    if rewards := _all(ctx):
        shown = (lines([_describe(ctx, it), md("-# {}", _status(ctx, it))]) for it in rewards)
        ctx.reply(lines(shown))
    else:
        ctx.reply(md(tr("No role is a reward yet. Add one with `/games reward add`.")))


def _all(ctx: Context) -> list[Reward]:
    return list(Reward.filter(server=ctx.server.id).order_by(Reward.id))


def _check_role(ctx: Context, role: Role) -> None:
    # Or Manage Server would be enough to hand oneself a role that opens a private channel.
    if not ctx.member_can(Permission.MANAGE_ROLES):
        raise Refused(md(tr("To make a role a reward, you need the **Manage Roles** permission.")))
    if role.id == ctx.server.id:
        raise Refused(tr("Everyone has that role already. Make a new one for the reward."))
    if role.moderates:
        advice = tr(
            "{role} carries moderation permissions, so I never give it. Choose a role without any."
        )
        raise Refused(md(advice, role=role))
    if Permission.MANAGE_ROLES not in ctx.server.bot_permissions():
        raise Refused(md(tr("I can't give roles until I'm given **Manage Roles**.")))


def _describe(ctx: Context, reward: Reward) -> Markdown:
    board = choosing.stored_board(ctx, reward.game, reward.board)
    template = {
        ("leaders", True): tr("{role} goes to whoever leads **{board}** ({period})."),
        ("leaders", False): tr("{role} goes to the top {number} in **{board}** ({period})."),
        ("winners", True): tr("{role} goes to whoever won the last season in **{board}**."),
        ("winners", False): tr("{role} goes to the last season's top {number} in **{board}**."),
    }.get(
        (reward.kind, reward.number == 1),
        tr("{role} goes to all who reach {number:,} in **{board}** ({period})."),
    )
    title = choosing.title_of(ctx, board) if board else f"{reward.game}: {reward.board}"
    role, period = md("<@&{}>", reward.role), _PERIODS[reward.period]
    return md(template, role=role, number=reward.number, board=title, period=period)


def _status(ctx: Context, reward: Reward) -> Markdown:
    role = next((each for each in ctx.server.roles if each.id == reward.role), None)
    if role is None:
        return md(tr("⚠️ The role has been deleted, so I will drop this reward."))
    if role.moderates:
        return md(tr("⚠️ The role now carries moderation permissions, so I don't give it."))
    if reward.refused_at:
        return md(tr("⚠️ I need **Manage Roles**, and my own role must be above this one."))
    if not choosing.stored_board(ctx, reward.game, reward.board):
        return md(tr("⚠️ That board is no longer installed, so the role stays where it is."))
    wearers = Wearer.filter(server=ctx.server.id, role=role.id, has_left=False).count()
    # Translators: "it" is a role.
    return md(tr("Members who have it: {number:,}"), number=wearers)
