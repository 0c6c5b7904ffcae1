"""This module has the mode Last Man Standing."""

from parlorbot import Markdown
from parlorbot_wordbattle.battle import strikes
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Mode, Solve, max_hp
from parlorbot_wordbattle.models import Battle


class LastStanding(Mode):
    """Each solve is a strike, until one side is left."""

    name = "lms"
    title = "Last Man Standing"
    has_combat = True
    has_power = True

    def goal(self, battle: Battle) -> str:
        return "Each solve strikes an opponent, and the last side standing wins."

    def board(self, fight: Fight) -> Markdown:
        return strikes.health_board(fight, strikes.power_line)

    def begun(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            fighter.hp = max_hp(fight, fighter)

    def solved(self, fight: Fight, solve: Solve) -> None:
        strikes.strike(fight, solve.fighter, solve.round.value, solve.round.opening, solve.bonuses)
