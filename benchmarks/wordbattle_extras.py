"""The numbers of Wordbattle's extras, tried on the simulated players of wordbattle_balance.py.

python benchmarks/wordbattle_extras.py
"""

import functools
import runpy
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from parlorbot_lexicon import random_puzzles
from parlorbot_wordbattle.rules import clues, combat, extras

BALANCE = runpy.run_path(str(Path(__file__).with_name("wordbattle_balance.py")))
BOOSTS, LENGTHS, SETTINGS = (BALANCE[name] for name in ("CLUE_BOOSTS", "LENGTHS", "SETTINGS"))
MOVES = ("attack", "guard", "charge")


def solve_time(random, length, early_clue=0):
    """A fair player's: the seconds, and the clues shown by then. None if they never get it."""
    now = BALANCE["TYPING_SECONDS"]
    for shown in range(len(BOOSTS)):
        now += random.expovariate(BOOSTS[max(shown, early_clue)] / BALANCE["MEAN_SECONDS"][length])
        if now < clues.next_moment(shown):
            return now, shown
        now = clues.next_moment(shown)
    return None


def race(random, early_clue=0):
    """Two fair players' solves of one word, each None or as `solve_time` gives it."""
    [length] = random.choices(list(LENGTHS), LENGTHS.values())
    return solve_time(random, length, early_clue), solve_time(random, length)


def blow(shown):
    return combat.damage(clues.value(shown), clues.FULL_VALUE)


def worth_of_special(special, early_clue=0, rounds=100_000):
    """Damage dealt less damage taken, in a round of a duel between equals."""
    random, total = Random(0), 0
    for _ in range(rounds):
        mine, theirs = race(random, early_clue)
        if mine and (not theirs or mine < theirs):
            total += blow(mine[1]) * (2 if special == "double" else 1)
        elif theirs and special != "shield":
            total -= blow(theirs[1])
    return total / rounds


@functools.cache
def turn_outcomes(words=20_000):
    """For a turn's owner and its thief: how often they get the word, and their usual blow."""
    random, blows = Random(0), ([], [])
    opens = (clues.CLUES[extras.STEAL_AT_CLUE - 1].at, extras.STEAL_AT_CLUE)
    for _ in range(words):
        mine, theirs = race(random)
        theirs = theirs and max(theirs, opens)
        if mine and (not theirs or mine < theirs):
            blows[0].append(blow(mine[1]))
        elif theirs:
            blows[1].append(blow(theirs[1]))
    return [(len(each) / words, round(mean(each))) for each in blows]


class Duelist(NamedTuple):
    hp: int
    charged: bool = False
    guarding: bool = False


class Duel:
    """A turn-based duel between equals, solved exactly. The first may be denied some moves."""

    def __init__(self, level=1, allowed=MOVES, charge=extras.CHARGE_FACTOR, riposte=True):
        self.start = (Duelist(extras.turn_hp(level)),) * 2
        self.allowed, self.charge, self.riposte = (allowed, MOVES), charge, riposte
        self.chance = functools.cache(self._chance)

    def after(self, pair, who, move, damage):
        me, other = pair[who], pair[1 - who]
        if move == "attack":
            damage *= self.charge if me.charged else 1
            hit_back = other.guarding and self.riposte
            me = Duelist(extras.after_riposte(me.hp) if hit_back else me.hp, False, me.guarding)
            damage = combat.halve(damage) if other.guarding else damage
            other = Duelist(other.hp - damage, other.charged)
        else:
            me = Duelist(me.hp, me.charged or move == "charge", me.guarding or move == "guard")
        return (other, me) if who else (me, other)

    def best(self, turns_left, owner, pair, who, damage):
        """The best move for `who`, and what it makes of the first player's chance."""
        wasted = {"guard": pair[who].guarding, "charge": pair[who].charged}
        chances = {
            move: self.chance(turns_left - 1, 1 - owner, self.after(pair, who, move, damage))
            for move in self.allowed[who]
            if not wasted.get(move)
        }
        return (min if who else max)(chances.items(), key=lambda item: item[1])

    def _chance(self, turns_left, owner, pair):
        """That the first player wins, with a shared win as half."""
        if not turns_left or min(pair[0].hp, pair[1].hp) <= 0:
            return (pair[0].hp > pair[1].hp) + (pair[0].hp == pair[1].hp) / 2
        solves = list(zip((owner, 1 - owner), turn_outcomes(), strict=True))
        unsolved = 1 - sum(share for _, (share, _) in solves)
        return unsolved * self.chance(turns_left - 1, 1 - owner, pair) + sum(
            share * self.best(turns_left, owner, pair, who, damage)[1]
            for who, (share, damage) in solves
        )

    def share_won(self, openers=(0, 1)):
        return mean(self.chance(2 * extras.LAPS, opener, self.start) for opener in openers)

    def moves_made(self, duels=2000):
        """With best play: the count of each move, and of duels that reach the limit of turns."""
        random, made, outcomes = Random(0), Counter(), turn_outcomes()
        shares = [share for share, _ in outcomes]
        for _ in range(duels):
            pair = self.start
            for turns_left in range(2 * extras.LAPS, 0, -1):
                owner = turns_left % 2
                [got] = random.choices([0, 1, None], [*shares, 1 - sum(shares)])
                if got is not None:
                    who, damage = owner ^ got, outcomes[got][1]
                    move, _ = self.best(turns_left, owner, pair, who, damage)
                    made[move] += 1
                    pair = self.after(pair, who, move, damage)
                if min(pair[0].hp, pair[1].hp) <= 0:
                    break
            else:
                made["limit"] += 1
        return {name: round(number / duels, 2) for name, number in sorted(made.items())}


def without(move):
    return tuple(each for each in MOVES if each != move)


def main():
    print("A special's worth, in damage:")
    for special, clue in (("double", 0), ("shield", 0), ("clue", 4), ("clue", 5), ("clue", 6)):
        print(f"  {special} {clue or ''}: {worth_of_special(special, clue):.1f}")

    print("Ranked words: puzzles, and the evening on which a fair player reaches the level:")
    careers = BALANCE["careers"](clubs=10, evenings=40)["fair"]
    for level, lengths in extras.LENGTHS_FROM_LEVEL.items():
        pool = random_puzzles(Random(0), lengths=lengths, tiers=SETTINGS.wanted.tiers)
        waits = (1 + sum(reached < level for _, reached in career) for career in careers)
        print(f"  level {level}, {lengths}: {sum(1 for _ in pool)}, {mean(waits):.1f}")

    print(f"Turns. (share, blow) of the owner and the thief: {turn_outcomes()}")
    for terms in ({}, {"charge": 2}, {"riposte": False}, {"level": 8}):
        duel = Duel(**terms)
        denied = {
            "no guard": without("guard"),
            "no charge": without("charge"),
            "attack alone": ("attack",),
        }
        won = {name: f"{Duel(allowed=it, **terms).share_won():.0%}" for name, it in denied.items()}
        print(
            f"  {terms}: opener {duel.share_won([0]):.0%}, {won}, {duel.moves_made()}", flush=True
        )


if __name__ == "__main__":
    main()
