"""This module has the turn-based mode."""

from fractions import Fraction

from parlorbot import Handlers, Markdown, md
from parlorbot.kit import Cooldown, countdown, lines, listing
from parlorbot_wordbattle.battle import moves, strikes
from parlorbot_wordbattle.battle.fight import Fight, Side
from parlorbot_wordbattle.battle.hooks import (
    DEFAULT_MODE,
    Blow,
    Mode,
    Option,
    Outcome,
    Solve,
    max_hp,
)
from parlorbot_wordbattle.models import Battle, Fighter, Round, Stance, Turn
from parlorbot_wordbattle.rounds import play
from parlorbot_wordbattle.rules import extras
from parlorbot_wordbattle.rules.clues import CLUES
from parlorbot_wordbattle.settings import WordbattleSettings, WordContext

SECONDS_ALONE = CLUES[extras.STEAL_AT_CLUE - 1].at

handlers = Handlers()

_TOLD_TO_WAIT = Cooldown(handlers, "told_to_wait")


class Turns(Mode):
    """Each side in turn has a word alone, and a solve earns an attack, a guard or a charge."""

    name = "turns"
    title = "Turn-based"
    is_extra = True
    has_combat = True
    hears_every_miss = True

    def goal(self, battle: Battle) -> str:
        return f"The last side standing wins, or after {extras.LAPS} turns each, the healthiest."

    def max_hp(self, level: int) -> int:
        return extras.turn_hp(level)

    def hardest_blow(self, base: int, level: int) -> int:
        return base * extras.CHARGE_FACTOR

    def board(self, fight: Fight) -> Markdown:
        return lines([_whose_word(fight), strikes.health_board(fight, _stance_line)])

    def begun(self, fight: Fight) -> None:
        order = fight.ctx.random.sample(fight.sides, len(fight.sides))
        for place, side in enumerate(order):
            for each in side.fighters:
                each.hp, fight.row(Stance, each).place = max_hp(fight, each), place
        fight.say(
            md("-# 🎲 The order of turns: {}. {}", listing(map(fight.name, order), "then"), RULE)
        )

    def new_round(self, fight: Fight) -> None:
        turn = fight.row(Turn, fight.battle)
        later = _places_to_come(fight)
        turn.lap += not later
        turn.place = min(later or (fight.row(Stance, each).place for each in fight.standing))
        turn.is_over = False

    def word_set(self, fight: Fight, round: Round) -> None:
        fight.ctx.after(SECONDS_ALONE, open_to_steal)

    def side_to_play(self, fight: Fight) -> Side | None:
        return _side_to_play(fight)

    def may_answer(self, fight: Fight, fighter: Fighter) -> bool:
        return not self.seconds_to_wait(fight, fighter)

    def seconds_to_wait(self, fight: Fight, fighter: Fighter) -> float:
        side = _side_to_play(fight)
        return 0 if side is None or fighter in side.fighters else _seconds_alone(fight)

    def out_of_turn(self, fight: Fight, fighter: Fighter) -> None:
        ctx, wait = fight.ctx, _seconds_alone(fight)
        if not _TOLD_TO_WAIT.left(ctx, fighter.id):
            _TOLD_TO_WAIT.start(ctx, wait, fighter.id)
            news = "⏳ It isn't your turn, so keep your guesses secret. You may steal the word {}."
            ctx.reply(md(news, countdown(ctx, wait)))

    def solved(self, fight: Fight, solve: Solve) -> None:
        fight.ctx.cancel(open_to_steal)
        turn, side = fight.row(Turn, fight.battle), _side_to_play(fight)
        turn.value, turn.opening = solve.round.value, solve.round.opening
        fight.row(Stance, solve.fighter).is_choosing = True
        if side and solve.fighter not in side.fighters:
            fight.say(md("🦊 Stolen from {}, and the move with it!", fight.name(side)))

    def unsolved(self, fight: Fight) -> None:
        fight.row(Turn, fight.battle).is_over = True

    def prompt(self, fight: Fight) -> bool:
        return moves.prompt(fight)

    def fighter_left(self, fight: Fight) -> None:
        moves.skip_if_abandoned(fight)

    def shape_blow(self, fight: Fight, blow: Blow) -> None:
        if fight.row(Stance, blow.striker).is_charged:
            blow.bonuses["charge"] = blow.base * (extras.CHARGE_FACTOR - 1)
        if fight.row(Stance, blow.victim).is_guarding:
            blow.halved_by = "guard"

    def winners(self, fight: Fight) -> list[Side] | None:
        turn = fight.row(Turn, fight.battle)
        if not turn.is_over or turn.lap < extras.LAPS or _places_to_come(fight):
            return None
        health = {side: _health(fight, side) for side in fight.standing_sides}
        return [side for side in health if health[side] == max(health.values())]

    def margin(self, fight: Fight, winner: Side) -> str:
        return "on health" if len(fight.standing_sides) > 1 else ""

    def ended(self, fight: Fight, outcome: Outcome) -> None:
        fight.ctx.cancel(open_to_steal)
        if moves.is_choosing(fight.ctx):
            moves.close_prompt(fight.ctx)


RULE = md(
    "Each side in turn has a word alone for {} s, and then anyone may steal it. The solver "
    "chooses to `attack`, `guard` or `charge`.",
    SECONDS_ALONE,
)


class TurnsOption(Option):
    """This lets `extras` and the server's settings switch the mode on."""

    name, title, rule = Turns.name, Turns.title, RULE
    is_in_all = False

    def is_default(self, settings: WordbattleSettings) -> bool:
        return settings.turn_based

    def applies(self, fight: Fight) -> bool:
        return bool(fight.battle.mode == self.name)

    def switch(self, fight: Fight, on: bool) -> None:
        if on != self.applies(fight):
            fight.battle.mode = self.name if on else DEFAULT_MODE


@handlers.timer(raced=True)
def open_to_steal(ctx: WordContext) -> None:
    if round := Round.here(ctx.channel.id):  # not if it was called off for a replay
        ctx.post(md("🦊 Anyone in the battle may steal **{}** now!", round.letters))


def _side_to_play(fight: Fight) -> Side | None:
    """None if that side has left, which opens its word to everyone."""
    place, sides = fight.row(Turn, fight.battle).place, fight.standing_sides
    return next((it for it in sides if fight.row(Stance, it.fighters[0]).place == place), None)


def _places_to_come(fight: Fight) -> list[int]:
    """In this lap."""
    places = (fight.row(Stance, each).place for each in fight.standing)
    return [place for place in places if place > fight.row(Turn, fight.battle).place]


def _seconds_alone(fight: Fight) -> float:
    round = Round.here(fight.ctx.channel.id)
    if round is None or round.shown >= extras.STEAL_AT_CLUE:
        return 0
    return SECONDS_ALONE - play.elapsed(fight.ctx, round)


def _health(fight: Fight, side: Side) -> Fraction:
    left = sum(each.hp for each in side.fighters if not each.is_out)
    return Fraction(left, sum(max_hp(fight, each) for each in side.fighters))


def _whose_word(fight: Fight) -> str:
    if not Round.here(fight.ctx.channel.id):
        return ""
    side, left = _side_to_play(fight), _seconds_alone(fight)
    lap = f"Turn {fight.row(Turn, fight.battle).lap} of {extras.LAPS}"
    if side is None or not left:
        return md("🦊 {}: **anyone may steal this word**", lap)
    when = countdown(fight.ctx, left)
    return md("🎯 {}: {}'s word. Others may steal it {}.", lap, fight.name(side), when)


def _stance_line(fight: Fight, fighter: Fighter) -> Markdown:
    stance = fight.row(Stance, fighter)
    marks = " 🛡️ guarding" * stance.is_guarding + " 🔋 charged" * stance.is_charged
    return strikes.health_line(fight, fighter, marks)
