"""These commands open a lobby, or are typed in one."""

from collections.abc import Mapping
from typing import Annotated

from parlorbot import Handlers, Range, Rest, Suggest, md
from parlorbot.kit import count
from parlorbot_wordbattle.battle import flow, lobby
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import MODES, mode_of
from parlorbot_wordbattle.battle.lobby import find_fight, find_lobby, lobby_command
from parlorbot_wordbattle.battle.roster import roster
from parlorbot_wordbattle.extras import even_health
from parlorbot_wordbattle.rounds import activity
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.sparring import seating
from parlorbot_wordbattle.wording import after_name, confirm

_NO_TEAMS = frozenset(
    {"up", "with", "me", "is", "work", "effort", "anyone", "battle", "lol", "pls", "please"}
)
_MODE_NICKNAMES = {
    "last man": "lms",
    "last standing": "lms",
    "last": "lms",
    "turn": "turns",
    "round": "rounds",
}

handlers = Handlers()


@handlers.command(default=True, bare="aliases")
def battle(ctx: WordContext) -> None:
    """Open a lobby for a battle."""
    with lobby.opening(ctx, *lobby.usual_terms(ctx)):
        pass


@handlers.button
def fight_again(
    ctx: WordContext, mode_name: str, length: int, extras: str, partners: str = ""
) -> None:
    if lobby.is_open(ctx):  # someone else pressed first
        lobby.admit(Fight.load(ctx))
        return
    with lobby.opening(ctx, mode_name, length, extras.split()) as fight:
        seating.seat_again(fight, partners)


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
    lobby.keep_open(fight := find_fight(ctx))
    ctx.reply(flow.board(fight) if fight.battle.begun else roster(fight))


def _means_a_team(ctx: WordContext) -> bool:
    """In a lobby, "team up anyone" is chat. So are an onlooker's words that name no team."""
    if not lobby.is_open(ctx):
        return False
    name, fight = after_name(ctx).casefold().rstrip(".!"), Fight.load(ctx)
    first, *others = name.split() or [""]
    if any(name == side.team.casefold().rstrip(".!") for side in fight.sides if side.team):
        return True
    is_chat = name.endswith("?") or first.rstrip(".,!") in _NO_TEAMS
    return not is_chat and (not others or bool(fight.fighter(ctx.member.id)))


@lobby_command(handlers, "team", _means_a_team)
def team(ctx: WordContext, name: Rest) -> None:
    """Join a team, or found one.

    Args:
        name: The team's name, or none to fight alone.
    """
    chosen = lobby.read_team(fight := find_lobby(ctx), name)
    fighter = fight.fighter(ctx.member.id) or lobby.seat(fight)
    with lobby.changing_terms(fight):
        fighter.team = chosen
    confirm(ctx, md("You're in **Team {}**.", fighter.team) if chosen else "You fight alone.")


def _suggest_modes(ctx: WordContext, typed_so_far: Mapping[str, str]) -> dict[str, str]:
    return {name: f"{each.title} ({name})" for name, each in MODES.items()}


def _read_mode(text: str) -> str:
    """Read a mode's name or title. What is neither comes back to be refused."""
    words = " ".join(text.casefold().replace("-", " ").strip(" .!").split())
    titles = {each.title.casefold().replace("-", " "): name for name, each in MODES.items()}
    return (titles | _MODE_NICKNAMES).get(words, words)


def _means_a_mode(ctx: WordContext) -> bool:
    """In a lobby, "mode is fine" is chat."""
    text = after_name(ctx)
    return lobby.is_open(ctx) and (" " not in text or _read_mode(text) in MODES)


@lobby_command(handlers, "mode", _means_a_mode)
def mode(ctx: WordContext, mode: Annotated[Rest, Suggest(_suggest_modes)]) -> None:
    """Choose how the battle is won.

    Args:
        mode: The kind of battle: rounds, lms or turns.
    """
    fight = find_lobby(ctx)
    lobby.set_mode(fight, _read_mode(mode))
    confirm(ctx, f"The mode is {mode_of(fight).title}.")
    if even_health.OFFER.applies(fight):  # or the warning could be out of sight
        lobby.CARD.move_down(ctx, fight)


@lobby_command(handlers, "rounds", lobby.is_given_a_number)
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
