"""This module has the mode Rounds."""

from parlorbot import Markdown, md
from parlorbot.kit import count, lines
from parlorbot_wordbattle.battle.fight import Fight, Side
from parlorbot_wordbattle.battle.hooks import Mode
from parlorbot_wordbattle.models import Battle
from parlorbot_wordbattle.rules import scoring


class Rounds(Mode):
    """The side with most rounds wins, then the one with most points, and then they share it."""

    name = "rounds"
    title = "Rounds"
    has_length = True

    def goal(self, battle: Battle) -> str:
        if battle.length == 1:
            return "One word decides it."
        return f"Whoever solves the most of {battle.length} words wins."

    def board(self, fight: Fight) -> Markdown:
        rows = []
        for side in sorted(fight.standing_sides, key=lambda side: side.tally, reverse=True):
            won, points = side.tally
            stars = "★" * won + "☆" * (fight.battle.length - won)
            rows.append(md("{} {} · {}", stars, fight.name(side), count(points, "point")))
        return lines(rows)

    def margin(self, fight: Fight, winner: Side) -> str:
        level = [side for side in fight.standing_sides if side.tally[0] == winner.tally[0]]
        return "on points" if len(level) > 1 else ""

    def winners(self, fight: Fight) -> list[Side] | None:
        if fight.battle.played < fight.battle.length:
            return None
        return scoring.leaders({side: side.tally for side in fight.standing_sides})
