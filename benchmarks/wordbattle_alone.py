"""Sparring and even health, tried on the simulated players of wordbattle_balance.py.

python benchmarks/wordbattle_alone.py
"""

import runpy
from pathlib import Path
from statistics import mean, median

from parlorbot_wordbattle.rules import clues, extras, levels, partners, scoring

BALANCE = runpy.run_path(str(Path(__file__).with_name("wordbattle_balance.py")))
Club, Player, SPEEDS, SETTINGS = (BALANCE[it] for it in ("Club", "Player", "SPEEDS", "SETTINGS"))
CLUE_PRICE = clues.price(4)
"""The first letter is the cheapest clue that helps much."""


class Gym(Club):
    """One player, who spars in Rounds against the game's own partner, within one day."""

    def __init__(self, speed, partner, seed):
        self.player, self.partner = Player(speed), partners.named(partner)
        super().__init__([self.player], seed)
        self.timeline, self.victories = [], []

    def spar(self, seconds, rounds=3, lobby_seconds=15):
        while self.clock < seconds:
            self.clock += lobby_seconds
            tally = {"player": [0, 0], "partner": [0, 0]}
            for _ in range(rounds):
                solver, value = self.race()
                if solver:
                    points = scoring.points(value, partners.RATE)
                    tally[solver] = [tally[solver][0] + 1, tally[solver][1] + points]
                    if solver == "player":
                        self.pay(points, scoring.gold_for(points))
            if tally["player"][0] or tally["partner"][0]:
                winners = scoring.leaders(tally)
                prize = scoring.prizes(rounds, [[each] for each in winners]).get("player", 0)
                self.pay(
                    0, sum(int(it * partners.RATE) for it in (scoring.GOLD_FOR_FIGHTING, prize))
                )
                self.victories.append("player" in winners)
        return self

    def race(self):
        start = self.clock + SETTINGS.pause_seconds
        solver, value, _ = self.round(self.players)
        theirs = partners.solving_seconds(self.partner.speed, self.length, self.random)
        if theirs is None or start + theirs >= self.clock:
            return solver and "player", value
        self.clock = start + theirs
        shown = sum(each.at <= theirs for each in clues.CLUES)
        return "partner", clues.value(shown, SETTINGS.scale("x" * self.length))

    def pay(self, points, gold):
        player = self.player
        player.points = min(player.points + points, partners.POINTS_A_DAY)
        player.gold = min(player.gold + gold, partners.GOLD_A_DAY)
        self.timeline.append((self.clock, player.points, player.gold))


def minutes_to_level_two_and_a_clue(speed, runs):
    def is_there(moment):
        return levels.level(moment[1]) >= 2 and moment[2] >= CLUE_PRICE

    gyms = (Gym(speed, "doodle", seed).spar(3600) for seed in range(runs))
    return [next(filter(is_there, gym.timeline))[0] / 60 for gym in gyms]


def farmed(speed, seconds, runs):
    """The points and gold of long battles against the weakest partner, with no time in lobbies."""
    gyms = [Gym(speed, "doodle", seed).spar(seconds, 10, 0) for seed in range(runs)]
    last = [max((it for it in gym.timeline if it[0] <= seconds), default=(0, 0, 0)) for gym in gyms]
    return mean(it[1] for it in last), mean(it[2] for it in last)


def fought(speed, seconds, runs, lobbies=True):
    """The points and gold of three-round duels against an equal, with a minute in each lobby."""
    rates = []
    for seed in range(runs):
        club = Club([player := Player(speed), Player(speed)], seed)
        club.evening(["rounds"])
        clock = club.clock - (0 if lobbies else club.played / 3 * BALANCE["LOBBY_SECONDS"])
        rates.append((player.points / clock, player.gold / clock))
    return tuple(seconds * mean(each) for each in zip(*rates, strict=True))


def even_duel_lengths(speeds, power, runs):
    """The words played in duels of Last Man Standing that have a winner."""
    clubs = (Club([Player(each) for each in speeds], seed) for seed in range(runs))
    return [club.played for club in clubs if club.battle("lms", extras.even_level(2), power)]


def main():
    print("A lone newcomer against Doodle: minutes until level 2 and the price of clue 4")
    for name, speed in SPEEDS.items():
        minutes = minutes_to_level_two_and_a_clue(speed, 1000)
        in_time = mean(each <= 15 for each in minutes)
        print(f"  {name:7}median {median(minutes):.1f}, {in_time:.1%} within 15")

    print("Battles of three Rounds won against each partner")
    for name, speed in SPEEDS.items():
        gyms = (Gym(speed, it.name, 0).spar(200_000) for it in partners.PARTNERS.values())
        print(f"  {name:7}{[f'{mean(gym.victories):.0%}' for gym in gyms]}")

    print("Points and gold from farming Doodle, and from fighting an equal")
    for name, speed in SPEEDS.items():
        for minutes in (10, 60):
            pay = (
                f"{each:.0f}" for way in (farmed, fought) for each in way(speed, minutes * 60, 200)
            )
            print("  {:7}{} min: {}, {} against {}, {}".format(name, minutes, *pay))
        print(
            "  {:7}10 min with no lobbies: {:.0f}, {:.0f}".format(
                name, *fought(speed, 600, 200, False)
            )
        )

    print("Words in an even-health duel")
    for names in (("fair", "fair"), ("strong", "strong"), ("strong", "weak"), ("weak", "weak")):
        for power in (True, False):
            found = even_duel_lengths([SPEEDS[each] for each in names], power, 2000)
            share = mean(4 <= each <= 10 for each in found)
            print(f"  {names} power {power}: {min(found)} to {max(found)},", end=" ")
            print(f"median {median(found)}, {share:.1%} within 4 to 10")


if __name__ == "__main__":
    main()
