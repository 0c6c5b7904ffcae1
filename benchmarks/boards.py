"""Times what people do with a board of 1,000 members, and with one of 100,000.

It runs the real engine on SQLite. `make bench-boards` fails if the larger costs half as much again.
"""

import itertools
import random
import statistics
import string
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import structlog
from peewee import chunked

from parlorbot.builtins.scoreboards import rankings
from parlorbot.builtins.scoreboards.models import Ranking
from parlorbot.plugins import discover
from parlorbot_sandbox.parlor import Parlor
from parlorbot_snake.models import Player

SIZES = 1_000, 100_000
REPEATS = 100
MOST_RATIO = 1.5
FIRST_LOOK, DAILY_CHECK = "the first look, which takes up old totals", "the check, once a day"
WORDS = (f"a{''.join(each)}a" for each in itertools.product(string.ascii_lowercase, repeat=3))


def timed(action):
    started = time.process_time()
    action()
    return (time.process_time() - started) * 1000


def fill(bot, size):
    """Give that many members a score in every period, and time taking their totals up."""
    chance = random.Random(size)  # a few have many words, and most have few
    rows = ((bot.server.id, 10**17 + n, int(10 * chance.paretovariate(1))) for n in range(size))
    for some in chunked(rows, 100):
        Player.insert_many(some, [Player.server, Player.member, Player.words]).execute()
    first_look = timed(partial(bot.owner.slash, "/leaderboard"))
    bot.owner.say(next(WORDS))
    bot.owner.slash("/leaderboard")
    for ranking in Ranking.filter(game="snake"):
        rankings.refill(ranking, Player.select(Player.member, Player.words))
    return first_look


def measure(bot, size):
    """Get the median milliseconds of each action. Those who ask are at the bottom."""
    bot.enable("snake", dictionary=False, update_topic=False)
    bot.owner.slash("/snake add")
    bot.owner.slash("/games season start", channel=bot.channel("news"))
    found = {FIRST_LOOK: [fill(bot, size)]}
    bot.owner.slash("/games live add", game="snake", channel=bot.channel("live"))
    bot.owner.slash("/games reward add", role=bot.role("Leader"), game="snake")
    for number in range(REPEATS):
        player = bot.member(f"Player {number}")
        actions = {
            "a move": partial(player.say, next(WORDS)),
            "a minute's live board and reward role": partial(bot.advance, 60),
            "`/leaderboard`": partial(player.slash, "/leaderboard"),
            "`/leaderboard` for the week": partial(player.slash, "/leaderboard", period="week"),
            "`/snake top`": partial(player.slash, "/snake top"),
            "`/profile`": partial(player.slash, "/profile"),
        }
        for name, action in actions.items():
            found.setdefault(name, []).append(timed(action))
    if player.slash("/profile").text.count(f"#{size + 1:,}") != 3:
        sys.exit("The last player is not ranked below all the others in every period.")
    Ranking.update(checked_at=0).execute()
    found[DAILY_CHECK] = [timed(partial(player.slash, "/leaderboard"))]
    return {name: statistics.median(each) for name, each in found.items()}


def main():
    results = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder, structlog.testing.capture_logs() as logs:
            bot = Parlor(discover().games, Path(folder), logs)
            results.append(measure(bot, size))
            bot.close()
    small, large = results
    print(f"| CPU, ms | {SIZES[0]:,} members | {SIZES[1]:,} |\n|---|---|---|")
    for name in small:
        print(f"| {name} | {small[name]:.1f} | {large[name]:.1f} |")
    everyday = small.keys() - {FIRST_LOOK, DAILY_CHECK}
    return int(any(large[name] > MOST_RATIO * small[name] for name in everyday))


if __name__ == "__main__":
    sys.exit(main())
