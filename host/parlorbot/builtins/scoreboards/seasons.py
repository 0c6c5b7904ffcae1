"""Seasons start and end here, by hand or by a plan. They change over at the server's midnight."""

from datetime import date, timedelta
from typing import Annotated

from peewee import fn

from parlorbot import (
    Button,
    Channel,
    Context,
    Handlers,
    Markdown,
    Permission,
    Range,
    Refused,
    md,
    tr,
)
from parlorbot.builtins.scoreboards import calendar, counting, hall, spans, waking
from parlorbot.builtins.scoreboards.models import Plan, Season
from parlorbot.kit import clip, lines, timestamp

LONGEST_DAYS = 366
_DAY = timedelta(days=1)
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_REPEATS = {
    "weekly": tr("A new season starts each week."),
    "monthly": tr("A new season starts each month."),
    "quarterly": tr("A new season starts every three months."),
}

handlers = Handlers()


@handlers.command(
    name="season start", slash="games season start", managers=True, replies="quiet", bare="never"
)
def start(
    ctx: Context,
    name: Annotated[str, Range(0, 40)] = "",
    repeat: calendar.Repeat = "never",
    days: Annotated[int, Range(1, LONGEST_DAYS)] | None = None,
    starts: str = "",
    channel: Channel | None = None,
) -> None:
    """Start a season, in which every board begins at 0. All-time scores stay.

    Args:
        name: What to call it. "Season 1" and so on, if left out.
        repeat: Whether new seasons follow by themselves.
        days: How long each lasts. Until the next, or until you end it, if left out.
        starts: Its first day, such as saturday or 2027-03-01. Now, if left out.
        channel: Where to post its start and its results. Here, if left out.
    """
    if name in ("weekly", "monthly", "quarterly") and repeat == "never" and ctx.message:
        name, repeat = "", name  # type: ignore[assignment]
    channel, today = channel or ctx.channel, ctx.local_time.date()
    require_writable(ctx, channel)
    first_day, running = _read_day(starts, today), spans.running_season(ctx)
    if running and first_day == today:
        why = tr(
            "{season} is running. End it with `/games season end`, or give a later day in `starts`."
        )
        raise Refused(md(why, season=running.title))
    is_anchored = repeat == "never" or starts or days
    replaces = Plan.delete_by_id(ctx.server.id)
    plan = Plan.create(
        server=ctx.server.id,
        name=" ".join(name.split()),
        channel=channel.id,
        repeat=repeat,
        days=days,
        anchor=first_day if is_anchored else calendar.natural_start(repeat, today),
        next_day=first_day,
    )
    if first_day == today:
        begun = tr("{season} has begun! I'll post its results in {channel}.")
        news = md(begun, season=_begin(ctx, plan).title, channel=channel)
    else:
        when = timestamp(waking.start_of(ctx, first_day))
        planned = tr("The season starts on {date}. I'll announce it in {channel}.")
        news = md(planned, date=when, channel=channel)
    zone = md(tr("Days go by {zone} time. See `/games timezone`."), zone=str(ctx.local_time.tzinfo))
    ctx.reply(
        news,
        _REPEATS.get(repeat, ""),
        md(tr("{season} ends then, if it hasn't yet."), season=running.title) if running else "",
        tr("This replaces the season that was planned.") if replaces else "",
        md("-# {}", zone),
    )
    waking.wake_within(ctx, 0)


@handlers.command(
    name="season end", slash="games season end", managers=True, replies="quiet", bare="never"
)
def end(ctx: Context) -> None:
    """End the season now and post its results, or call off those that are planned."""
    season, plan = spans.running_season(ctx), Plan.get_or_none(server=ctx.server.id)
    if season:
        question = tr("End {season} now, and post its results? That can't be undone.")
        # Translators: "it" is a season, on this button and the next.
        buttons = [Button(tr("End it"), confirm_end, season.number, False, style="danger")]
        if plan:
            buttons.append(
                Button(tr("End it, and start no more"), confirm_end, season.number, True)
            )
        ctx.reply(md(question, season=season.title), *buttons)
    elif plan:
        plan.delete_instance()
        ctx.reply(tr("No season was running. I have called off the ones that were planned."))
    else:
        raise Refused(md(tr("No season is running. Start one with `/games season start`.")))


@handlers.button(managers=True, replies="quiet")
def confirm_end(ctx: Context, number: int, for_good: bool) -> None:
    season = spans.running_season(ctx)
    if season is None or season.number != number:
        raise Refused(tr("That season is over already."))
    if for_good:
        Plan.delete_by_id(ctx.server.id)
    if not _is_writable(ctx, season.channel):
        season.channel = ctx.channel.id
    _finish(ctx, season, ctx.local_time.date())
    plan = Plan.get_or_none(server=ctx.server.id)
    following = plan and timestamp(waking.start_of(ctx, plan.next_day), "R")
    news = tr("{season} is over. Its results are in {channel}.")
    ctx.update(
        md(news, season=season.title, channel=md("<#{}>", season.channel)),
        # Translators: {when} reads like "in 3 days".
        md(tr("The next season starts {when}."), when=following) if following else "",
    )
    waking.wake_within(ctx, 0)


def advance(ctx: Context) -> bool:
    """End and start what is due. True if there is more to come."""
    today = ctx.local_time.date()
    season, plan = spans.running_season(ctx), Plan.get_or_none(server=ctx.server.id)
    last_days = [season.last_day, plan.next_day - _DAY if plan else None] if season else []
    last_day = min(filter(None, last_days), default=None)
    if season and last_day and last_day < today:
        _finish(ctx, season, last_day)
    if plan and plan.next_day <= today:
        _catch_up(ctx, plan, today)
    season = spans.running_season(ctx)
    return bool((season and season.last_day) or Plan.get_or_none(server=ctx.server.id))


def require_writable(ctx: Context, channel: Channel) -> None:
    needed = Permission.VIEW_CHANNEL | channel.send_permission
    if lacking := needed & ~ctx.server.bot_permissions(channel.id):
        advice = tr(
            "I can't write in {channel} until I'm given **{permissions}** there. "
            "Or choose another `channel`."
        )
        raise Refused(md(advice, channel=channel, permissions=lacking))


def _is_writable(ctx: Context, channel_id: int) -> bool:
    there = ctx.at(channel_id)
    return there.bot_can(Permission.VIEW_CHANNEL | there.channel.send_permission)


def _catch_up(ctx: Context, plan: Plan, today: date) -> None:
    """Begin the plan's season that has today in it. Any that passed in downtime are skipped."""
    following = None
    if plan.repeat != "never":
        plan.next_day, following = calendar.around(plan.repeat, plan.anchor, today)
    if not plan.days or (today - plan.next_day).days < plan.days:
        _begin(ctx, plan)
    elif following:
        plan.next_day = following
        plan.save()
    else:
        plan.delete_instance()
        ctx.at(plan.channel).post(
            tr("I was away for all of the planned season, so it didn't happen.")
        )


def _begin(ctx: Context, plan: Plan) -> Season:
    counting.count_everything(ctx)  # what was gained before doesn't belong to it
    first_day, name = plan.next_day, plan.name
    earlier = Season.select(fn.MAX(Season.number)).where(Season.server == ctx.server.id)
    number = (earlier.scalar() or 0) + 1
    last_days = [first_day + (plan.days - 1) * _DAY] if plan.days else []
    if plan.repeat == "never":
        plan.delete_instance()
    else:
        plan.next_day = calendar.around(plan.repeat, plan.anchor, first_day)[1]
        plan.save()
        last_days.append(plan.next_day - _DAY)
        name = name and f"{name} ({first_day})"
    season = Season.create(
        server=ctx.server.id,
        number=number,
        name=name,
        channel=plan.channel,
        first_day=first_day,
        last_day=min(last_days, default=None),
    )
    ctx.at(plan.channel).post(_opening(ctx, season))
    return season


def _opening(ctx: Context, season: Season) -> Markdown:
    end = season.last_day and timestamp(waking.start_of(ctx, season.last_day + _DAY))
    news = md(tr("🚩 **{season}** has begun, and everyone starts at 0!"), season=season.title)
    # Translators: "it" is a season, here and in the next message.
    ending = md(tr("It ends on {date}."), date=end) if end else ""
    hint = md(tr("See how it stands: `/leaderboard period:season`"))
    return lines([news, ending, md("-# {}", hint)])


def _finish(ctx: Context, season: Season, last_day: date) -> None:
    counting.count_everything(ctx)
    season.is_over, season.last_day = True, max(last_day, season.first_day)
    season.save()
    hall.record(ctx, season)
    news = md(tr("**{season}** is over. Thanks for playing!"), season=season.title)
    ctx.at(season.channel).post(news, hall.results(ctx, season), hall.open_button())


def _read_day(text: str, today: date) -> date:
    word = text.strip().casefold()
    ahead = {"": 0, "now": 0, "today": 0, "tomorrow": 1}
    for number, weekday in enumerate(_WEEKDAYS):
        ahead[weekday] = ahead[weekday[:3]] = (number - today.weekday()) % 7
    if word in ahead:
        return today + ahead[word] * _DAY
    try:
        day = date.fromisoformat(word)
    except ValueError:
        advice = tr(
            "I can't read {text:code} as a day. Write one such as `saturday` or {date:code}."
        )
        raise Refused(md(advice, text=clip(text, 40), date=today + _DAY)) from None
    if not 0 <= (day - today).days <= LONGEST_DAYS:
        advice = tr("A season starts from today ({date}) to a year ahead.")
        raise Refused(md(advice, date=today))
    return day
