"""Gathering fighters and choosing the terms. The lobby is one message, kept up to date."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated

from parlorbot import Button, Embed, Markdown, Range, Refused, Rest, Suggest, md
from parlorbot_wordbattle.battle import flow
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import MODES, Outcome, hooks_of, mode_of
from parlorbot_wordbattle.game import WordContext, game
from parlorbot_wordbattle.models import Battle, Character, Fighter
from parlorbot_wordbattle.records import bans
from parlorbot_wordbattle.rounds import activity
from parlorbot_wordbattle.wording import (
    BLUE,
    confirm,
    count,
    countdown,
    lines,
    listing,
    mention,
    typed,
)

CARD = "lobby"
OPEN_SECONDS = 300
DEFAULT_ROUNDS = 3
MOST_FIGHTERS = 20
LONGEST_TEAM_NAME = 32
_MENTION = re.compile(r"@(everyone|here)|<[@#]|\d{17}", re.IGNORECASE)

Handler = Callable[..., None]


def is_open(ctx: WordContext) -> bool:
    return ctx.time_left(lobby_lapses) is not None


def lobby_command(name: str) -> Callable[[Handler], Handler]:
    """`/wordbattle lobby NAME`; `!NAME` where the game holds the channel; NAME in a lobby."""
    return game.command(
        name=f"lobby {name}", aliases=[name], bare="held", replies="quiet", unprefixed=is_open
    )


def find_fight(ctx: WordContext) -> Fight:
    if fight := Fight.find(ctx):
        return fight
    raise Refused(md("There is no battle here. Open one with {}.", typed(ctx, "wordbattle")))


def find_lobby(ctx: WordContext) -> Fight:
    fight = find_fight(ctx)
    if fight.battle.begun:
        raise Refused("This battle has begun, so that must wait for the next one.")
    return fight


@game.command(default=True, bare="aliases")
def battle(ctx: WordContext) -> None:
    """Open a lobby for a battle."""
    open_lobby(ctx, next(iter(MODES)), DEFAULT_ROUNDS)


@lobby_command("join")
def join(ctx: WordContext) -> None:
    """Join the battle that is gathering here."""
    admit(find_lobby(ctx))
    confirm(ctx, "You're in.")


@lobby_command("players")
def players(ctx: WordContext) -> None:
    """See who is in the battle."""
    fight = find_fight(ctx)
    ctx.reply(flow.board(fight) if fight.battle.begun else _roster(fight))


@lobby_command("team")
def team(ctx: WordContext, name: Rest) -> None:
    """Join a team, or found one.

    Args:
        name: The team's name, or none to fight alone.
    """
    fight, chosen = find_lobby(ctx), _read_team_name(name)
    fighter = fight.fighter(ctx.member.id) or _seat(fight)
    teams = {side.team.casefold(): side.team for side in fight.sides if side.team}
    fighter.team = teams.get(chosen.casefold(), chosen) if chosen else None
    refresh(fight)
    confirm(ctx, md("You're in **Team {}**.", fighter.team) if chosen else "You fight alone.")


def _suggest_modes(ctx: WordContext, typed_so_far: Mapping[str, str]) -> dict[str, str]:
    return {name: f"{each.title} ({name})" for name, each in MODES.items()}


@lobby_command("mode")
def mode(ctx: WordContext, mode: Annotated[str, Suggest(_suggest_modes)]) -> None:
    """Choose how the battle is won.

    Args:
        mode: The kind of battle, such as rounds or lms.
    """
    fight = find_lobby(ctx)
    _set_mode(fight, mode.casefold())
    confirm(ctx, f"The mode is {mode_of(fight).title}.")


@lobby_command("rounds")
def rounds(ctx: WordContext, number: Annotated[int, Range(1, 10)]) -> None:
    """Choose how many rounds the battle lasts.

    Args:
        number: From 1 to 10.
    """
    fight = find_lobby(ctx)
    _check_has_a_say(fight)
    fight.battle.length = number
    refresh(fight)
    if mode_of(fight).has_length:
        confirm(ctx, f"The battle will last {count(number, 'round')}.")
    else:
        ctx.reply(md("Noted for `mode rounds`. {} has no set length.", mode_of(fight).title))


@lobby_command("start")
def start(ctx: WordContext) -> None:
    """Begin the battle, if the lobby is yours."""
    _start(find_lobby(ctx))
    if not ctx.message:
        ctx.reply("The battle is on!")


@game.button(replies="quiet")
def press_join(ctx: WordContext, token: int) -> None:
    admit(pressed(ctx, token))


@game.button(replies="quiet")
def press_mode(ctx: WordContext, token: int, name: str) -> None:
    _set_mode(pressed(ctx, token), name)


@game.button(replies="quiet")
def press_start(ctx: WordContext, token: int) -> None:
    _start(pressed(ctx, token))


@game.button(replies="quiet")
def press_leave(ctx: WordContext, token: int) -> None:
    fight = pressed(ctx, token)
    unseat(fight, own_fighter(fight))


@game.button(replies="quiet")
def press_abort(ctx: WordContext, token: int) -> None:
    abort(pressed(ctx, token))


@game.timer(raced=True)
def lobby_lapses(ctx: WordContext) -> None:
    again = md("Open another with {}.", typed(ctx, "wordbattle"))
    close(Fight.load(ctx), md("Nobody started the battle in 5 minutes. {}", again))


def pressed(ctx: WordContext, token: int) -> Fight:
    fight = Fight.find(ctx)
    if fight is None or fight.battle.token != token or fight.battle.begun:
        raise Refused("That lobby has closed.")
    return fight


def own_fighter(fight: Fight) -> Fighter:
    if fighter := fight.fighter(fight.ctx.member.id):
        return fighter
    raise Refused("You aren't in this battle.")


def unseat(fight: Fight, fighter: Fighter) -> None:
    fight.remove(fighter)
    if fight.fighters:
        refresh(fight)
    else:
        close(fight, "Everyone has left, so the lobby is closed.")


def abort(fight: Fight) -> None:
    if not fight.ctx.is_manager:
        _check_leads(fight, "close this lobby")
    close(fight, md("{} closed the lobby.", fight.ctx.member))


def close(fight: Fight, why: str) -> None:
    ctx = fight.ctx
    for hooks in hooks_of(fight):
        hooks.ended(fight, Outcome(why, aborted=True))
    ctx.cancel(lobby_lapses)
    ctx.delete(CARD)
    ctx.post(why, *fight.take_news())
    fight.battle.delete_instance()
    ctx.release()


def refresh(fight: Fight) -> None:
    fight.save()
    fight.ctx.edit(CARD, *_card(fight))


def show_again(fight: Fight) -> None:
    fight.ctx.delete(CARD)
    fight.ctx.post(*_card(fight), key=CARD)


def open_lobby(ctx: WordContext, mode_name: str, length: int) -> None:
    activity.claim(ctx)
    token = ctx.random.getrandbits(31)
    row = Battle.create(
        channel=ctx.channel.id, server=ctx.server.id, token=token, mode=mode_name, length=length
    )
    fight = Fight(ctx, row, [])
    _seat(fight)
    ctx.after(OPEN_SECONDS, lobby_lapses)
    ctx.reply(*_card(fight), key=CARD)


def admit(fight: Fight) -> None:
    if fight.fighter(fight.ctx.member.id):
        raise Refused("You're in already.")
    _seat(fight)
    refresh(fight)


def _seat(fight: Fight) -> Fighter:
    bans.refuse_banned(fight.ctx)
    if len(fight.fighters) >= MOST_FIGHTERS:
        raise Refused(f"A battle holds {MOST_FIGHTERS} fighters. Open another in a free channel.")
    fighter: Fighter = Fighter.create(battle=fight.battle, member=fight.ctx.member.id)
    fight.fighters.append(fighter)
    return fighter


def _set_mode(fight: Fight, name: str) -> None:
    _check_has_a_say(fight)
    if name not in MODES:
        choices = (md("`mode {}` for {}", each.name, each.title) for each in MODES.values())
        raise Refused(md("Type {}.", listing(choices, "or")))
    fight.battle.mode = name
    refresh(fight)


def _start(fight: Fight) -> None:
    _check_leads(fight, "start this battle")
    if len(fight.fighters) < 2:
        raise Refused(md("A battle needs two sides. Someone else must type `join` first."))
    if len(fight.sides) < 2:
        raise Refused(md("A battle needs two sides, and you are all one team. Try `team none`."))
    fight.ctx.cancel(lobby_lapses)
    fight.ctx.delete(CARD)
    flow.begin(fight)


def _check_leads(fight: Fight, action: str) -> None:
    if (leader := fight.fighters[0].member) != fight.ctx.member.id:
        raise Refused(md("Only {} can {}.", mention(leader), action))


def _check_has_a_say(fight: Fight) -> None:
    if not fight.fighter(fight.ctx.member.id):
        raise Refused(md("The fighters choose that. Type `join` first."))


def _read_team_name(text: str) -> str | None:
    name = " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())
    if _MENTION.search(name):
        raise Refused(md("A team's name can't hold a mention. Try plain words: `team Red`."))
    if not 0 < len(name) <= LONGEST_TEAM_NAME:
        raise Refused(f"A team's name has 1 to {LONGEST_TEAM_NAME} characters.")
    return None if name.casefold() == "none" else name


def _roster(fight: Fight) -> Embed:
    def line(fighter: Fighter) -> Markdown:
        character = fight.characters.get(fighter.member) or Character()
        return md("{} · level {} {}", fight.name(fighter), character.level, character.title)

    rows = []
    for side in fight.sides:
        if side.team:
            rows += [md("🚩 {}", fight.name(side)), *(md("└ {}", line(f)) for f in side.fighters)]
        else:
            rows.append(line(side.fighters[0]))
    chosen = mode_of(fight)
    return Embed(
        f"⚔️ Wordbattle: {chosen.title}",
        lines([chosen.goal(fight.battle), *(hooks.terms(fight) for hooks in hooks_of(fight))]),
        fields=[(count(len(fight.fighters), "fighter"), lines(rows))],
        colour=BLUE,
    )


def _card(fight: Fight) -> list[str | Embed | Button]:
    ctx, token = fight.ctx, fight.battle.token
    closes = countdown(ctx, ctx.time_left(lobby_lapses) or 0)
    others = [each for each in MODES.values() if each is not mode_of(fight)]
    terms = md("`mode {}`", others[0].name) + md(", `rounds 5`" * mode_of(fight).has_length)
    return [
        md("Type `join` to fight! {} begins with `start`.", mention(fight.fighters[0].member)),
        md("-# Also: `team NAME`, {}, `leave` · Closes {}", terms, closes),
        _roster(fight),
        Button("Join", press_join, token, style="success"),
        Button("Leave", press_leave, token),
        Button("Start", press_start, token, style="primary"),
        *(Button(f"Switch to {each.title}", press_mode, token, each.name) for each in others),
        Button("Abort", press_abort, token, style="danger"),
    ]
