"""This module has power points."""

from parlorbot import md
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Extra, Solve, level_of, mode_of
from parlorbot_wordbattle.models import Fighter
from parlorbot_wordbattle.rules import combat
from parlorbot_wordbattle.rules.puzzles import Guess
from parlorbot_wordbattle.wording import said


class Power(Extra):
    """Power points gather round by round, and a guess that ends in " !" stakes them all."""

    def applies(self, fight: Fight) -> bool:
        return mode_of(fight).has_power

    def begun(self, fight: Fight) -> None:
        advice = "-# Sure of a word? Type {} to add your ⚡ power points (PP) to the blow."
        fight.say(md(advice, said(fight.ctx, "word !")))

    def new_round(self, fight: Fight) -> None:
        for fighter in fight.standing:
            fighter.pp = combat.gain_pp(fighter.pp, level_of(fight, fighter))

    def minds_miss(self, guess: Guess) -> bool:
        return guess.power

    def missed(self, fight: Fight, fighter: Fighter, guess: Guess) -> bool:
        if not (guess.power and fighter.pp):
            return False
        fighter.pp = 0
        return True

    def adjust(self, fight: Fight, solve: Solve) -> None:
        if solve.guess.power and solve.fighter.pp:
            solve.bonuses["PP"], solve.fighter.pp = solve.fighter.pp, 0

    def solved(self, fight: Fight, solve: Solve) -> None:
        solve.fighter.pp = combat.gain_pp(solve.fighter.pp, level_of(fight, solve.fighter))
