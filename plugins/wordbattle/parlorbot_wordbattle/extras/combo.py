"""This module has the option Combos."""

from parlorbot import md
from parlorbot.kit import count, lines
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Blow, Option, Solve, mode_of
from parlorbot_wordbattle.models import Fighter, Streak
from parlorbot_wordbattle.rules import extras
from parlorbot_wordbattle.rules.puzzles import Guess
from parlorbot_wordbattle.settings import WordbattleSettings


class Combo(Option):
    """Quick first-try solves, one after another, earn more and strike harder."""

    name, title = "combo", "Combos"
    rule = md(
        "Solve before the definition to start one. Each next word that you get first try, before "
        "clue 3, is a link: +10% points and +1 damage, up to 5."
    )
    hears_every_miss = True

    def is_default(self, settings: WordbattleSettings) -> bool:
        return settings.combo

    def begun(self, fight: Fight) -> None:
        fight.say(md("-# 🔥 Combos: solve word after word, first try and before clue 3."))

    def note(self, fight: Fight) -> str:
        streaks = ((each, fight.row(Streak, each).solves) for each in fight.standing)
        return lines(
            md(
                "🔥 {} · combo: +{}% for a quick first try",
                fight.name(each),
                10 * extras.links(n + 1),
            )
            for each, n in streaks
            if n
        )

    def missed(self, fight: Fight, fighter: Fighter, guess: Guess) -> bool:
        streak = fight.row(Streak, fighter)
        if not streak.solves:
            return False
        streak.solves = 0
        return True

    def adjust(self, fight: Fight, solve: Solve) -> None:
        streak = fight.row(Streak, solve.fighter)
        streak.solves = extras.streak_after(streak.solves, solve.round.shown)
        if links := extras.links(streak.solves):
            added = extras.combo_points(solve.points, links)
            solve.add_points(added, f"for a combo of {count(links, 'link')}")
        _end_combos(fight, but=solve.fighter)

    def shape_blow(self, fight: Fight, blow: Blow) -> None:
        if links := extras.links(fight.row(Streak, blow.striker).solves):
            blow.bonuses["combo"] = links

    def unsolved(self, fight: Fight) -> None:
        _end_combos(fight)


def _end_combos(fight: Fight, but: Fighter | None = None) -> None:
    """Of those whose round it was."""
    side = mode_of(fight).side_to_play(fight)
    for each in side.fighters if side else fight.standing:
        if each is not but:
            fight.row(Streak, each).solves = 0
