"""This module schedules a battle. The channel stays free, and at the time its guests are called."""

from contextlib import suppress

from parlorbot import Button, Handlers, Part, Refused, Rest, md
from parlorbot.kit import Card, count, mention, timestamp, typed
from parlorbot_wordbattle.battle import lobby
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import MODES, options_on
from parlorbot_wordbattle.models import Guest, Plan
from parlorbot_wordbattle.records import bans
from parlorbot_wordbattle.rounds import activity
from parlorbot_wordbattle.rules.times import read_moment
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import after_name, confirm, said

MOST_DAYS = 7
MOST_GUESTS = 50
TOO_LATE_SECONDS = 3600
CALL_SECONDS = 300

handlers = Handlers()


class Call(activity.Activity):
    """A call holds a free channel for a battle that is due, so that a bare `join` is heard."""

    name = "call"

    def is_here(self, ctx: WordContext) -> bool:
        return ctx.time_left(call_lapses) is not None

    is_gathering = is_here

    def why_busy(self, ctx: WordContext) -> str:
        return md("A battle is due. Type {} to open its lobby.", said(ctx, "join"))

    def make_way(self, ctx: WordContext) -> bool:
        self.stop(ctx)
        return True

    def stop(self, ctx: WordContext) -> None:
        ctx.cancel(call_lapses)
        Plan.delete_by_id(ctx.channel.id)


def _answer_call(ctx: WordContext) -> None:
    plan = Plan.get_by_id(ctx.channel.id)
    with lobby.opening(ctx, plan.mode, plan.length, plan.extras.split(), as_reply=False):
        confirm(ctx, "You're in.")


CALL = Call(join=_answer_call, start=_answer_call)


def _means_to_schedule(ctx: WordContext) -> bool:
    return lobby.is_open(ctx) and read_moment(after_name(ctx), ctx.local_time) is not None


@lobby.lobby_command(handlers, "schedule", _means_to_schedule, replies="public")
def schedule(ctx: WordContext, when: Rest = Rest("")) -> None:  # noqa: B008
    """Schedule a battle here, or put off your lobby. I call everyone when it is time.

    Args:
        when: Such as 30m, 9pm, tomorrow 20:30 or friday 8pm. Or: cancel.
    """
    bans.refuse_banned(ctx)
    if CALL.is_here(ctx):
        call_lapses(ctx)
    plan = _find(ctx)
    if when.casefold() in ("", "cancel", "off", "none"):
        if plan is None:
            example = typed(ctx, "wordbattle schedule 9pm")
            raise Refused(md("No battle is scheduled here. Try {}.", example))
        if when:
            _cancel(ctx, plan)
        else:
            CARD.move_down(ctx, plan, ctx.reply)
        return
    at = _read_time(ctx, when)
    if plan:
        _check_hosts(ctx, plan)
        CARD.remove(ctx)
    plan = plan or _new_plan(ctx)
    if lobby.is_open(ctx):
        lobby.check_leads(fight := Fight.load(ctx), "put off this lobby")
        _put_off(fight, plan)
    plan.at = at
    plan.save()
    ctx.after(at - ctx.now, battle_is_due)
    CARD.show(ctx, plan, ctx.reply)


@handlers.button(replies="private")
def press_call_me(ctx: WordContext, token: int) -> None:
    bans.refuse_banned(ctx)
    plan = _pressed(ctx, token)
    if Guest.delete_by_id((plan.channel, ctx.member.id)):
        ctx.reply("I won't call you for this battle.")
    elif len(_guests(plan)) >= MOST_GUESTS:
        raise Refused(f"I can call {MOST_GUESTS} people at most. You can still come and join.")
    else:
        Guest.create(plan=plan, member=ctx.member.id)
        ctx.reply("I'll ping you when it's time. Press again to undo that.")
    CARD.refresh(ctx, plan)


@handlers.button
def press_cancel_plan(ctx: WordContext, token: int) -> None:
    _cancel(ctx, _pressed(ctx, token))


@handlers.timer
def battle_is_due(ctx: WordContext) -> None:
    """Whoever comes first opens the lobby and leads it, so nobody waits for an absent host."""
    plan = Plan.get_by_id(ctx.channel.id)
    guests = [each for each in _guests(plan) if not _is_banned(ctx, each)]
    join = Button(
        "Join the battle", "fight_again", plan.mode, plan.length, plan.extras, style="success"
    )
    CARD.remove(ctx)
    if ctx.now - plan.at > TOO_LATE_SECONDS:
        sorry = "I was offline for the battle that was set for {}. Sorry! You can still fight."
        ctx.post(md(sorry, timestamp(plan.at)), join)
    else:
        called = md(" ").join(map(mention, guests))
        ctx.post(md("⏰ **It's time for Wordbattle!**"), called, join, ping=guests)
        if not ctx.holds_channel:
            with suppress(Refused):  # another game has it, and the button will say so
                ctx.claim()
                ctx.after(CALL_SECONDS, call_lapses)
    if not CALL.is_here(ctx):
        plan.delete_instance()


@handlers.timer
def call_lapses(ctx: WordContext) -> None:
    CALL.stop(ctx)
    ctx.release()


@handlers.on_stop
def stopped(ctx: WordContext) -> None:
    if plan := _find(ctx):
        _drop(ctx, plan)
        ctx.post("Wordbattle was stopped here, so the scheduled battle is off.")


def _find(ctx: WordContext) -> Plan | None:
    return None if CALL.is_here(ctx) else Plan.get_or_none(channel=ctx.channel.id)


def _pressed(ctx: WordContext, token: int) -> Plan:
    plan = _find(ctx)
    if plan is None or plan.token != token:
        raise Refused("That battle is no longer scheduled.")
    return plan


def _read_time(ctx: WordContext, text: str) -> float:
    at = read_moment(text[:100], ctx.local_time)
    if at is None:
        advice = md("Try `30m`, `9pm`, `tomorrow 20:30` or `friday 8pm`.")
        raise Refused(md("I can't read {:code} as a time. {}", text[:40], advice))
    if at < ctx.now:
        raise Refused(md("{} has passed. Pick a later time.", timestamp(at)))
    if not ctx.now < at <= ctx.now + MOST_DAYS * 86400 + 3600:  # the clocks may go back
        raise Refused(f"A battle can be scheduled from 1 minute to {MOST_DAYS} days ahead.")
    return at


def _new_plan(ctx: WordContext) -> Plan:
    mode, length, extras = lobby.usual_terms(ctx)
    plan: Plan = Plan.create(
        channel=ctx.channel.id,
        server=ctx.server.id,
        token=ctx.random.getrandbits(31),
        host=ctx.member.id,
        at=ctx.now,
        mode=mode,
        length=length,
        extras=" ".join(extras),
    )
    Guest.create(plan=plan, member=ctx.member.id)
    return plan


def _put_off(fight: Fight, plan: Plan) -> None:
    plan.mode, plan.length = fight.battle.mode, fight.battle.length
    plan.extras = " ".join(options_on(fight))
    for each in fight.people:
        Guest.get_or_create(plan=plan, member=each.member)
    lobby.close(fight, "The lobby is closed until the scheduled time.")


def _cancel(ctx: WordContext, plan: Plan) -> None:
    _check_hosts(ctx, plan)
    _drop(ctx, plan)
    ctx.reply(md("{} called off the battle that was set for {}.", ctx.member, timestamp(plan.at)))


def _drop(ctx: WordContext, plan: Plan) -> None:
    ctx.cancel(battle_is_due)
    CARD.remove(ctx)
    plan.delete_instance()


def _check_hosts(ctx: WordContext, plan: Plan) -> None:
    is_free = plan.host in (None, ctx.member.id) or _is_banned(ctx, plan.host)
    if not (is_free or ctx.is_manager):
        why = "{} has scheduled a battle here for {}. Only they or a manager can change that."
        raise Refused(md(why, mention(plan.host), timestamp(plan.at)))


def _is_banned(ctx: WordContext, member_id: int) -> bool:
    member = ctx.find_member(member_id)
    return member is not None and bans.is_banned(ctx, member)


def _guests(plan: Plan) -> list[int]:
    return [each.member for each in Guest.filter(plan=plan).order_by(Guest.member)]


def _card(ctx: WordContext, plan: Plan) -> list[Part]:
    when, guests = (timestamp(plan.at), timestamp(plan.at, "R")), _guests(plan)
    return [
        md("📅 A battle is set for {} ({}).", *when),
        md("The mode is **{}**.", MODES[plan.mode].title),
        f"I'll call {count(len(guests), 'player')}.",
        Button("Call me too", press_call_me, plan.token, style="success"),
        Button("Cancel", press_cancel_plan, plan.token),
    ]


CARD = Card(handlers, "plan", _find, _card)
