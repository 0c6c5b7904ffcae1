"""Last Man Standing: each solve is a strike, until one side is left."""

from parlorbot import Markdown
from parlorbot_wordbattle.battle import strikes
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Mode, Solve, add_mode
from parlorbot_wordbattle.models import Battle
from parlorbot_wordbattle.rules import combat


class LastStanding(Mode):
    name = "lms"
    title = "Last Man Standing"
    has_combat = True

    def goal(self, battle: Battle) -> str:
        return "Each solve strikes an opponent, and the last side standing wins."

    def board(self, fight: Fight) -> Markdown:
        return strikes.health_board(fight)

    def begun(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            fighter.hp = combat.max_hp(fighter.level)

    def solved(self, fight: Fight, solve: Solve) -> None:
        strikes.strike(fight, solve)


add_mode(LastStanding())
