"""This module gathers fighters and agrees the terms, on one card that is kept up to date."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Literal

from parlorbot import Button, Handlers, Part, Refused, md
from parlorbot.kit import Card, countdown, mention, typed
from parlorbot_wordbattle.battle import flow
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import (
    DEFAULT_MODE,
    MODES,
    Outcome,
    hooks_of,
    options,
    options_on,
)
from parlorbot_wordbattle.battle.roster import roster
from parlorbot_wordbattle.models import Battle, Fighter
from parlorbot_wordbattle.records import bans
from parlorbot_wordbattle.rounds import activity
from parlorbot_wordbattle.settings import Handler, WordbattleSettings, WordContext
from parlorbot_wordbattle.wording import after_name, said

OPEN_SECONDS = 300
"""A lobby closes this long after its fighters last did anything."""
EXTENDED_EVERY = 30
MOST_FIGHTERS = 20
DEFAULT_ROUNDS = 3
LONGEST_TEAM_NAME = 32
_MENTION = re.compile(r"@(everyone|here)|<[@#]|\d{17}", re.IGNORECASE)

handlers = Handlers()


def is_open(ctx: WordContext) -> bool:
    return ctx.time_left(lobby_lapses) is not None


def is_given_a_number(ctx: WordContext) -> bool:
    """In a lobby, "ante up" and "rounds please" are chat."""
    return is_open(ctx) and after_name(ctx).lstrip("-+")[:1].isdigit()


def lobby_command(
    group: Handlers,
    name: str,
    unprefixed: Callable[[WordContext], bool] = is_open,
    replies: Literal["quiet", "public"] = "quiet",
) -> Callable[[Handler], Handler]:
    """`/wordbattle lobby NAME`; `!NAME` where the game holds the channel; NAME in a lobby."""
    return group.command(
        name=f"lobby {name}", aliases=[name], bare="held", replies=replies, unprefixed=unprefixed
    )


def find_fight(ctx: WordContext) -> Fight:
    if fight := Fight.find(ctx):
        return fight
    if running := activity.current(ctx):
        raise Refused(md("There is no battle here. {}", running.why_busy(ctx)))
    raise Refused(md("There is no battle here. Open one with {}.", typed(ctx, "wordbattle")))


def find_lobby(ctx: WordContext) -> Fight:
    fight = find_fight(ctx)
    if fight.battle.begun:
        raise Refused("This battle has begun, so that must wait for the next one.")
    keep_open(fight)
    return fight


def can_be_extended(ctx: WordContext) -> bool:
    """Extending edits the card, so it isn't done for every message."""
    return (ctx.time_left(lobby_lapses) or OPEN_SECONDS) <= OPEN_SECONDS - EXTENDED_EVERY


def keep_open(fight: Fight) -> None:
    """Start the lobby's five minutes afresh, if the member is one of its fighters."""
    if fight.fighter(fight.ctx.member.id) and can_be_extended(fight.ctx):
        fight.ctx.after(OPEN_SECONDS, lobby_lapses)
        CARD.refresh(fight.ctx, fight)


@handlers.timer(raced=True)
def lobby_lapses(ctx: WordContext) -> None:
    again = md("Open another with {}.", typed(ctx, "wordbattle"))
    close(Fight.load(ctx), md("Nobody started the battle in 5 quiet minutes. {}", again))


@handlers.on_settings
def follow_settings(ctx: WordContext, before: WordbattleSettings) -> None:
    """Switch the extras whose setting has changed. The fighters' other choices stand."""
    changed = [
        it for it in options().values() if it.is_default(ctx.settings) != it.is_default(before)
    ]
    is_for_all = ctx.channel.id < 0  # a change for the whole server comes in no channel
    for there in filter(is_open, ctx.matches if changed else ()):
        if is_for_all or ctx.channel.id in (there.channel.id, there.channel.parent_id):
            with _new_terms(fight := Fight.load(there)):
                for each in changed:
                    # Unless its channel has a value of its own that says otherwise.
                    if (on := each.is_default(there.settings)) != each.is_default(before):
                        each.switch(fight, on)


def pressed(ctx: WordContext, token: int) -> Fight:
    fight = Fight.find(ctx)
    if fight is None or fight.battle.token != token or fight.battle.begun:
        raise Refused("That lobby has closed.")
    keep_open(fight)
    return fight


def still_on(ctx: WordContext, token: int) -> Fight:
    """For a button that outlasts the lobby."""
    fight = Fight.find(ctx)
    if fight is None or fight.battle.token != token:
        raise Refused("That battle is over.")
    return fight


def own_fighter(fight: Fight) -> Fighter:
    if fighter := fight.fighter(fight.ctx.member.id):
        return fighter
    raise Refused("You aren't in this battle.")


def unseat(fight: Fight, fighter: Fighter) -> None:
    fight.remove(fighter)
    if fight.people:
        refresh(fight)
    else:
        close(fight, "Everyone has left, so the lobby is closed.")


def abort(fight: Fight) -> None:
    if not fight.ctx.is_manager:
        check_leads(fight, "close this lobby")
    close(fight, md("{} closed the lobby.", fight.ctx.member))


def close(fight: Fight, why: str) -> None:
    ctx = fight.ctx
    for hooks in hooks_of(fight):
        hooks.ended(fight, Outcome(why, aborted=True))
    ctx.cancel(lobby_lapses)
    CARD.remove(ctx)
    ctx.post(why, *fight.take_news())
    fight.battle.delete_instance()
    ctx.release()


def refresh(fight: Fight) -> None:
    for hooks in hooks_of(fight):
        hooks.lineup_changed(fight)
    fight.save()
    flow.tell(fight)
    CARD.refresh(fight.ctx, fight)


def redraw(fight: Fight) -> None:
    """Show a change, whether or not the battle has begun."""
    (flow.redraw if fight.battle.begun else refresh)(fight)


@contextmanager
def changing_terms(fight: Fight) -> Iterator[None]:
    """For a fighter's change to the mode, length, extras or teams."""
    if not fight.fighter(fight.ctx.member.id):
        raise Refused(md("The fighters choose that. Type {} first.", said(fight.ctx, "join")))
    with _new_terms(fight):
        yield


@contextmanager
def _new_terms(fight: Fight) -> Iterator[None]:
    def terms() -> object:
        teams = [each.team for each in fight.fighters]
        return fight.battle.mode, fight.battle.length, options_on(fight), teams

    before = terms()
    yield
    if terms() != before:
        for hooks in hooks_of(fight):
            hooks.terms_changed(fight)
    refresh(fight)


def usual_terms(ctx: WordContext) -> tuple[str, int, list[str]]:
    """Get the mode, length and extras that a lobby here opens with."""
    extras = [name for name, each in options().items() if each.is_default(ctx.settings)]
    return next((it for it in extras if it in MODES), DEFAULT_MODE), DEFAULT_ROUNDS, extras


@contextmanager
def opening(
    ctx: WordContext, mode_name: str, length: int, extras: Collection[str], *, as_reply: bool = True
) -> Iterator[Fight]:
    """Open a lobby for the member. Its card is posted after the block, which may seat others."""
    activity.claim(ctx)
    token = ctx.random.getrandbits(31)
    row = Battle.create(
        channel=ctx.channel.id, server=ctx.server.id, token=token, mode=mode_name, length=length
    )
    fight = Fight(ctx, row, [])
    seat(fight)
    for name in extras:
        options()[name].switch(fight, True)
    yield fight
    fight.save()
    ctx.after(OPEN_SECONDS, lobby_lapses)
    CARD.show(ctx, fight, ctx.reply if as_reply else ctx.post)


def admit(fight: Fight) -> None:
    if fight.fighter(fight.ctx.member.id):
        raise Refused("You're in already.")
    seat(fight)
    keep_open(fight)
    refresh(fight)


def seat(fight: Fight) -> Fighter:
    bans.refuse_banned(fight.ctx)
    return add_fighter(fight, fight.ctx.member.id)


def add_fighter(fight: Fight, member_id: int) -> Fighter:
    if len(fight.fighters) >= MOST_FIGHTERS:
        raise Refused(f"A battle holds {MOST_FIGHTERS} fighters. Open another in a free channel.")
    fighter = Fighter.create(battle=fight.battle, member=member_id)
    fight.fighters.append(fighter)
    return fighter


def read_team(fight: Fight, text: str) -> str | None:
    """Read a team's name, as that team spells it if it exists. "none" is None."""
    name = " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())
    if _MENTION.search(name):
        example = said(fight.ctx, "team Red")
        raise Refused(md("A team's name can't hold a mention. Try plain words: {}.", example))
    if not 0 < len(name) <= LONGEST_TEAM_NAME:
        raise Refused(f"A team's name has 1 to {LONGEST_TEAM_NAME} characters.")
    teams = {side.team.casefold().rstrip(".!"): side.team for side in fight.sides if side.team}
    return None if name.casefold() == "none" else teams.get(name.casefold().rstrip(".!"), name)


def set_mode(fight: Fight, name: str) -> None:
    with changing_terms(fight):
        if name not in MODES:
            choices = [
                md("{} for {}", said(fight.ctx, f"mode {it.name}"), it.title)
                for it in MODES.values()
            ]
            raise Refused(md("Type {}.", md(" or ").join(choices)))
        fight.battle.mode = name


def start(fight: Fight) -> None:
    check_leads(fight, "start this battle")
    if len(fight.fighters) < 2:
        advice = "A battle needs two sides. Ask a friend to {}, or type {} to fight me."
        raise Refused(md(advice, said(fight.ctx, "join"), said(fight.ctx, "spar")))
    if len(fight.sides) < 2:
        apart = said(fight.ctx, "team none")
        raise Refused(md("A battle needs two sides, and you are all one team. Try {}.", apart))
    fight.ctx.cancel(lobby_lapses)
    CARD.remove(fight.ctx)
    flow.begin(fight)


def check_leads(fight: Fight, action: str) -> None:
    if (leader := fight.leader.member) != fight.ctx.member.id:
        raise Refused(md("Only {} can {}.", mention(leader), action))


def _card(ctx: WordContext, fight: Fight) -> list[Part]:
    token = fight.battle.token
    closes = countdown(ctx, ctx.time_left(lobby_lapses) or 0)
    how = "Type {join} to fight! {leader} begins with {start}."
    if fight.is_sparring and len(fight.people) == 1:
        how = "{leader}, press **Start** when you're ready. Friends can {join} too."
    return [
        md(
            how,
            leader=mention(fight.leader.member),
            join=said(ctx, "join"),
            start=said(ctx, "start"),
        ),
        md("-# **More** has modes, teams, extras and bets · Closes {} if it stays quiet", closes),
        roster(fight),
        Button("Join", "press_join", token, style="success"),
        Button("Leave", "press_leave", token),
        Button("Start", "press_start", token, style="primary"),
        Button("More", "press_more", token),
        *(button for hooks in hooks_of(fight) for button in hooks.buttons(fight)),
    ]


CARD = Card(handlers, "lobby", lambda ctx: Fight.find(ctx) if is_open(ctx) else None, _card)
