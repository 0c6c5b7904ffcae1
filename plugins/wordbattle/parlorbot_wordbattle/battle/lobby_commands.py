"""These commands open a lobby, or are typed in one."""

import re
from collections.abc import Mapping
from typing import Annotated

from parlorbot import Handlers, Range, Refused, Rest, Suggest, md
from parlorbot.kit import count
from parlorbot_wordbattle.battle import flow, lobby
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import DEFAULT_MODE, MODES, mode_of, options
from parlorbot_wordbattle.battle.lobby import find_fight, find_lobby, lobby_command
from parlorbot_wordbattle.battle.roster import roster
from parlorbot_wordbattle.rounds import activity
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import confirm

DEFAULT_ROUNDS = 3
LONGEST_TEAM_NAME = 32
_MENTION = re.compile(r"@(everyone|here)|<[@#]|\d{17}", re.IGNORECASE)

handlers = Handlers()


@handlers.command(default=True, bare="aliases")
def battle(ctx: WordContext) -> None:
    """Open a lobby for a battle."""
    usual = [name for name, each in options().items() if each.is_default(ctx.settings)]
    lobby.open_lobby(ctx, DEFAULT_MODE, DEFAULT_ROUNDS, usual)


@handlers.button
def fight_again(ctx: WordContext, mode_name: str, length: int, extras: str) -> None:
    if lobby.is_open(ctx):  # someone else pressed first
        lobby.admit(Fight.load(ctx))
    else:
        lobby.open_lobby(ctx, mode_name, length, extras.split())


@lobby_command(handlers, "join", activity.is_gathering)
def join(ctx: WordContext) -> None:
    """Join the battle that is gathering here."""
    if activity.hand_over(ctx, "join"):
        return
    lobby.admit(find_lobby(ctx))
    confirm(ctx, "You're in.")


@lobby_command(handlers, "players", activity.is_gathering)
def players(ctx: WordContext) -> None:
    """See who is in the battle."""
    if activity.hand_over(ctx, "players"):
        return
    fight = find_fight(ctx)
    ctx.reply(flow.board(fight) if fight.battle.begun else roster(fight))


def _means_a_team(ctx: WordContext) -> bool:
    """In a lobby, "team up, anyone?" is chat."""
    return lobby.is_open(ctx) and not (ctx.message and ctx.message.text.rstrip().endswith("?"))


@lobby_command(handlers, "team", _means_a_team)
def team(ctx: WordContext, name: Rest) -> None:
    """Join a team, or found one.

    Args:
        name: The team's name, or none to fight alone.
    """
    fight, chosen = find_lobby(ctx), _read_team_name(name)
    fighter = fight.fighter(ctx.member.id) or lobby.seat(fight)
    teams = {side.team.casefold(): side.team for side in fight.sides if side.team}
    with lobby.changing_terms(fight):
        fighter.team = teams.get(chosen.casefold(), chosen) if chosen else None
    confirm(ctx, md("You're in **Team {}**.", fighter.team) if chosen else "You fight alone.")


def _suggest_modes(ctx: WordContext, typed_so_far: Mapping[str, str]) -> dict[str, str]:
    return {name: f"{each.title} ({name})" for name, each in MODES.items()}


@lobby_command(handlers, "mode")
def mode(ctx: WordContext, mode: Annotated[str, Suggest(_suggest_modes)]) -> None:
    """Choose how the battle is won.

    Args:
        mode: The kind of battle: rounds, lms or turns.
    """
    fight = find_lobby(ctx)
    lobby.set_mode(fight, mode.casefold())
    confirm(ctx, f"The mode is {mode_of(fight).title}.")


@lobby_command(handlers, "rounds")
def rounds(ctx: WordContext, number: Annotated[int, Range(1, 10)]) -> None:
    """Choose how many rounds the battle lasts.

    Args:
        number: From 1 to 10.
    """
    fight = find_lobby(ctx)
    with lobby.changing_terms(fight):
        fight.battle.length = number
    if mode_of(fight).has_length:
        confirm(ctx, f"The battle will last {count(number, 'round')}.")
    else:
        ctx.reply(md("Noted for `mode rounds`. {} has no set length.", mode_of(fight).title))


@lobby_command(handlers, "start", activity.is_gathering)
def start(ctx: WordContext) -> None:
    """Begin the battle, if the lobby is yours."""
    if activity.hand_over(ctx, "start"):
        return
    lobby.start(find_lobby(ctx))
    if not ctx.message:
        ctx.reply("The battle is on!")


def _read_team_name(text: str) -> str | None:
    name = " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())
    if _MENTION.search(name):
        raise Refused(md("A team's name can't hold a mention. Try plain words: `team Red`."))
    if not 0 < len(name) <= LONGEST_TEAM_NAME:
        raise Refused(f"A team's name has 1 to {LONGEST_TEAM_NAME} characters.")
    return None if name.casefold() == "none" else name
