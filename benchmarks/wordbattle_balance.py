"""Seeded evenings of Wordbattle on its own rule modules, to set prices and check the handicap.

python benchmarks/wordbattle_balance.py
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import mean

from parlorbot_wordbattle.rules import clues, combat, gear, levels, scoring
from parlorbot_wordbattle.settings import WordbattleSettings

SETTINGS = WordbattleSettings()
EVENING_SECONDS = 3600
LOBBY_SECONDS = 60
TYPING_SECONDS = 3
SPEEDS = {"strong": 2.0, "good": 1.3, "fair": 1.0, "weak": 0.5}

# How many everyday and common puzzles the dictionary has of each length.
LENGTHS = {4: 1106, 5: 1360, 6: 1558, 7: 1452, 8: 1271}
# A guess at people: a fair player needs about this long without clues, and clues speed them up.
MEAN_SECONDS = {4: 10, 5: 20, 6: 40, 7: 80, 8: 140}
CLUE_BOOSTS = (1, 1.1, 1.15, 1.25, 2, 3, 6)


@dataclass(eq=False)
class Player:
    speed: float
    points: int = 0
    gold: int = 0
    rounds: int = 0
    edges: int = 0
    weapon: int = 0
    armour: int = 0


class Club:
    """People who always play together."""

    def __init__(self, players, seed, handicap=True):
        self.players = players
        self.random = Random(seed)
        self.handicap = handicap
        self.wins = defaultdict(Counter)
        self.clock = self.played = self.solved = 0

    def evening(self, modes=("rounds", "lms")):
        ends = self.clock + EVENING_SECONDS
        while self.clock < ends:
            self.battle(self.random.choice(modes))

    def battle(self, mode, even_level=None, power=True):
        self.clock += LOBBY_SECONDS
        level = {each: even_level or levels.level(each.points) for each in self.players}
        hp = {each: combat.max_hp(level[each]) for each in self.players}
        pp, solves, points = Counter(), Counter(), Counter()
        played = unsolved = 0
        standing = self.players
        while len(standing) > 1 and unsolved < scoring.MOST_UNSOLVED:
            if mode == "rounds" and played == 3:
                break
            played += 1
            pp = Counter({each: combat.gain_pp(pp[each], level[each]) for each in standing})
            solver, value, opening = self.round(standing)
            unsolved = 0 if solver else unsolved + 1
            if not solver:
                continue
            solves[solver] += 1
            points[solver] += self.score(standing, solver, value)
            if mode == "lms":  # with `power`, every solve is a power strike
                victim = self.target(solver, standing, solves)
                flank = self.target(victim, standing, solves) is not solver
                arms = {"weapon": solver.weapon, "armour": victim.armour}
                hp[victim] -= (
                    combat.damage(value, opening, flank=flank, **arms) + pp[solver] * power
                )
                pp[solver] = 1
                standing = [each for each in standing if hp[each] > 0]
        for each in self.players if solves else ():
            each.gold += scoring.GOLD_FOR_FIGHTING
        if unsolved == scoring.MOST_UNSOLVED:
            return []
        winners = scoring.leaders({each: (solves[each], points[each]) for each in standing})
        for each, prize in scoring.prizes(played, [[each] for each in winners]).items():
            each.gold += prize
        return winners

    def round(self, standing):
        """The solver, if there is one, the word's value then, and its opening value."""
        [length] = self.random.choices(list(LENGTHS), LENGTHS.values())
        scale, speeds = SETTINGS.scale("x" * length), [each.speed for each in standing]
        self.played, self.length = self.played + 1, length
        self.clock += SETTINGS.pause_seconds
        now = TYPING_SECONDS
        for shown, boost in enumerate(CLUE_BOOSTS):
            now += self.random.expovariate(sum(speeds) * boost / MEAN_SECONDS[length])
            if now < clues.next_moment(shown):
                self.clock += now
                self.solved += 1
                [solver] = self.random.choices(standing, speeds)
                return solver, clues.value(shown, scale), clues.value(0, scale)
            now = clues.next_moment(shown)
        self.clock += now
        return None, 0, 0

    def score(self, standing, solver, value):
        wins = self.wins[frozenset(standing)]
        factor = scoring.handicap(wins[solver], wins.total(), len(standing))
        earned = scoring.points(value, factor if self.handicap else Fraction(1))
        wins[solver] += 1
        solver.points += earned
        solver.gold += scoring.gold_for(earned)
        for each in standing:
            each.rounds += 1
            each.edges += scoring.edge(each is solver, len(standing))
        return earned

    @staticmethod
    def target(player, standing, solves):
        threats = [
            combat.Opponent(index, solves[each], scoring.skill(each.edges, each.rounds))
            for index, each in enumerate(standing)
            if each is not player
        ]
        return standing[combat.choose_victim(threats, {})]


def careers(clubs, evenings):
    """For each kind of player, in each club: (gold earned, level) after each evening."""
    found = defaultdict(list)
    for seed in range(clubs):
        club = Club([Player(speed) for speed in SPEEDS.values()], seed)
        nights = []
        for _ in range(evenings):
            club.evening()
            nights.append([(each.gold, levels.level(each.points)) for each in club.players])
        for name, career in zip(SPEEDS, zip(*nights, strict=True), strict=True):
            found[name].append(career)
    return found


def evenings_to_afford(career, price):
    return next((n for n, (gold, _) in enumerate(career, 1) if gold >= price), len(career) + 1)


def duel(clubs, handicap, evenings=3):
    """The strong and the weak player's mean points and gold."""
    pairs = []
    for seed in range(clubs):
        club = Club([Player(SPEEDS["strong"]), Player(SPEEDS["weak"])], seed, handicap)
        for _ in range(evenings):
            club.evening(["rounds"])
        pairs.append(club.players)
    return [
        (mean(each.points for each in side), mean(each.gold for each in side))
        for side in zip(*pairs, strict=True)
    ]


def share_won_with_gear(grade, level, speed, battles):
    """Last Man Standing against a fair player of the same level, who has no gear."""
    arms = {"weapon": gear.strength(f"W{grade}"), "armour": gear.strength(f"A{grade}")}
    won = decided = 0
    for seed in range(battles):
        points = levels.THRESHOLDS[level - 1]
        armed = Player(speed, points, **arms)
        winners = Club([armed, Player(1, points)], seed).battle("lms")
        won, decided = won + (armed in winners), decided + bool(winners)
    return won / decided


def main():
    played = careers(clubs=50, evenings=20)
    prices = sorted({item.price for item in gear.ITEMS.values()})
    print(f"Four players. Evenings until they have earned each price of {prices}:")
    for name, runs in played.items():
        gold, level = (mean(run[0][column] for run in runs) for column in (0, 1))
        waits = [round(mean(evenings_to_afford(run, p) for run in runs), 1) for p in prices]
        can_buy = mean(run[0][0] >= prices[0] for run in runs)
        print(f"  {name:7}{waits}  first evening: {gold:.0f} gold, level {level:.1f},", end=" ")
        print(f"{can_buy:.0%} can buy")

    print("A strong and a weak player, three evenings of Rounds:")
    for handicap in (False, True):
        (points, gold), (weak_points, weak_gold) = duel(50, handicap)
        print(f"  handicap {handicap!s:6}points {points:.0f} to {weak_points:.0f},", end=" ")
        print(f"gold {gold:.0f} to {weak_gold:.0f}")

    print("Duels won at level 8 with both pieces of each grade, against no gear:")
    for name in ("fair", "weak"):
        shares = [share_won_with_gear(grade, 8, SPEEDS[name], 2000) for grade in range(1, 6)]
        print(f"  {name:7}{[f'{share:.0%}' for share in shares]}")


if __name__ == "__main__":
    main()
