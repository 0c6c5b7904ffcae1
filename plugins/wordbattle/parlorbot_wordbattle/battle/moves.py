"""This module plays the move that a solve earns in a turn-based battle."""

from collections.abc import Callable

from parlorbot import Button, Handlers, Refused, md
from parlorbot.kit import countdown
from parlorbot_wordbattle.battle import flow, lobby, strikes
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.models import Fighter, Stance, Turn
from parlorbot_wordbattle.rules import extras, partners
from parlorbot_wordbattle.settings import Handler, WordContext
from parlorbot_wordbattle.wording import fighter_mention

PROMPT = "move"
PARTNER_SECONDS = 2
MOVES = {
    "attack": "strike now",
    "guard": f"halve the next blow on you, and hit back for {extras.RIPOSTE}",
    "charge": f"your next attack does {extras.CHARGE_FACTOR} times the damage",
}

handlers = Handlers()


def prompt(fight: Fight) -> bool:
    """Ask whoever has a move to choose, if anyone has."""
    ctx, chooser = fight.ctx, _chooser(fight)
    left = ctx.time_left(move_lapses)
    if chooser is None:
        return False
    if chooser.partner:
        ctx.after(PARTNER_SECONDS, move_lapses)
        return True
    if left is None:
        ctx.after(left := extras.SECONDS_TO_CHOOSE, move_lapses)
    else:
        ctx.delete(PROMPT)
    moves = _open_moves(fight, chooser)
    ctx.post(
        md(
            "{}, your move! With no choice, you attack {}.",
            fighter_mention(chooser.member),
            countdown(ctx, left),
        ),
        *(md("-# `{}`: {}", move, MOVES[move]) for move in moves),
        flow.board(fight),
        *(Button(move.title(), press_move, fight.battle.token, move) for move in moves),
        key=PROMPT,
    )
    return True


def is_choosing(ctx: WordContext) -> bool:
    return ctx.time_left(move_lapses) is not None


def skip_if_abandoned(fight: Fight) -> None:
    if is_choosing(fight.ctx) and _chooser(fight) is None:
        fight.ctx.after(0, move_lapses)


def _move_command(move: str) -> Callable[[Handler], Handler]:
    return handlers.command(
        name=f"move {move}", aliases=[move], bare="held", unprefixed=is_choosing
    )


@_move_command("attack")
def attack(ctx: WordContext) -> None:
    """After a solve in a turn-based battle: strike."""
    _choose(lobby.find_fight(ctx), "attack")


@_move_command("guard")
def guard(ctx: WordContext) -> None:
    """After a solve in a turn-based battle: halve the next blow on you, and hit back."""
    _choose(lobby.find_fight(ctx), "guard")


@_move_command("charge")
def charge(ctx: WordContext) -> None:
    """After a solve in a turn-based battle: triple your next attack."""
    _choose(lobby.find_fight(ctx), "charge")


@handlers.button
def press_move(ctx: WordContext, token: int, move: str) -> None:
    _choose(lobby.still_on(ctx, token), move)


@handlers.timer(raced=True)
def move_lapses(ctx: WordContext) -> None:
    fight, move = Fight.load(ctx), "attack"
    if (chooser := _chooser(fight)) and chooser.partner:
        victim, moves = strikes.target_of(fight, chooser), _open_moves(fight, chooser)
        is_charged = fight.row(Stance, victim).is_charged
        move = partners.choose_move(moves, victim.hp, is_charged, ctx.random)
    _play(fight, move)


def _choose(fight: Fight, move: str) -> None:
    ctx, chooser = fight.ctx, _chooser(fight) if is_choosing(fight.ctx) else None
    if chooser is None:
        raise Refused(md("A move is chosen after a solve, in a battle with `mode turns`."))
    if chooser.member != ctx.member.id:
        raise Refused(md("This move is {}'s to choose.", fighter_mention(chooser.member)))
    if _is_wasted(fight, chooser, move):
        raise Refused(f"Your {move} is up already. Choose another move.")
    _play(fight, move)


def _play(fight: Fight, move: str) -> None:
    close_prompt(fight.ctx)
    if fighter := _chooser(fight):  # they may have left since
        fight.row(Stance, fighter).is_choosing = False
        if move == "attack":
            _attack(fight, fighter)
        elif move == "guard":
            _set(fight, fighter, is_guarding=True)
            fight.say(md("🛡️ {} raises a guard.", fight.name(fighter)))
        else:
            _set(fight, fighter, is_charged=True)
            fight.say(md("🔋 {} charges up. Beware the next attack!", fight.name(fighter)))
        fight.ctx.reply(*fight.take_news())
    fight.row(Turn, fight.battle).is_over = True
    flow.carry_on(fight)


def _attack(fight: Fight, striker: Fighter) -> None:
    turn = fight.row(Turn, fight.battle)
    blow = strikes.strike(fight, striker, turn.value, turn.opening, {})
    _set(fight, striker, is_charged=False)
    if not blow.halved_by or blow.blocked_by:
        return
    _set(fight, blow.victim, is_guarding=False)
    if not blow.victim.is_out and (lost := striker.hp - extras.after_riposte(striker.hp)):
        striker.hp -= lost
        blow.victim.damage += lost
        fight.say(md("↩️ {} hits back: **{} damage**", fight.name(blow.victim), lost))
        fight.say(strikes.health_line(fight, striker))


def close_prompt(ctx: WordContext) -> None:
    ctx.cancel(move_lapses)
    ctx.delete(PROMPT)


def _set(fight: Fight, fighter: Fighter, **stance: bool) -> None:
    """For the fighter's whole side."""
    for each in fight.side_of(fighter).fighters:
        for name, value in stance.items():
            setattr(fight.row(Stance, each), name, value)


def _open_moves(fight: Fight, fighter: Fighter) -> list[str]:
    return [move for move in MOVES if not _is_wasted(fight, fighter, move)]


def _is_wasted(fight: Fight, fighter: Fighter, move: str) -> bool:
    stance = fight.row(Stance, fighter)
    return bool({"guard": stance.is_guarding, "charge": stance.is_charged}.get(move))


def _chooser(fight: Fight) -> Fighter | None:
    return next((each for each in fight.standing if fight.row(Stance, each).is_choosing), None)
