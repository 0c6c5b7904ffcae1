"""What a solve, the next word, a profile and the ranking cost as a server's history grows.

python benchmarks/wordbattle_history.py [ROUNDS ...]    (default: 1000 100000)
"""

import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median
from types import SimpleNamespace

import structlog

from parlorbot.storage.model import database
from parlorbot_sandbox.parlor import Parlor
from parlorbot_wordbattle.game import game
from parlorbot_wordbattle.models import Character, LedgerRow, Lineup, Round, SeenWord
from parlorbot_wordbattle.records import characters, gold, history, words
from parlorbot_wordbattle.rules import scoring
from parlorbot_wordbattle.settings import WordbattleSettings

MEMBERS = 40
ROUNDS_PER_BATTLE = 5
MEASURED_BATTLES = 10
DRAWS = 10_000
"""Enough to use up the words. After that a draw adds no row, so the filling leaves it out."""


def record_battles(parlor, members, first_round, last_round):
    """Through the game's own storage functions, without the messages."""
    server, random = parlor.server.id, Random(first_round)
    ctx = SimpleNamespace(server=parlor.server, now=parlor.now)
    for number in range(first_round, last_round, ROUNDS_PER_BATTLE):
        players = random.sample(members, random.randint(2, 5))
        with database.atomic():
            for index in range(number, number + ROUNDS_PER_BATTLE):
                if index < DRAWS:
                    words.draw_for_battle(server, WordbattleSettings().wanted, random, index + 1)
                solver = random.choice(players)
                others = [each for each in players if each != solver]
                points = scoring.points(85, history.count_round(server, players, solver))
                history.count_wins(server, "rounds", [solver], others)
                characters.change(server, solver, points=Character.points + points)
                gold.pay(ctx, solver, scoring.gold_for(points), "Round won")
            for each in players:
                gold.pay(ctx, each, scoring.GOLD_FOR_FIGHTING, "Battle fought")
            history.count_wins(server, "battles", [solver], others)
            history.count_battle(server, players, parlor.now)


def measure(parlor, people):
    """For each action: processor milliseconds, statements, and steps of SQLite's machine."""
    samples = defaultdict(list)

    @contextmanager
    def timing(action):
        steps = []
        database.connection().set_progress_handler(lambda: steps.append(10), 10)
        with parlor.queries() as statements:
            started = time.process_time()
            yield
            spent = time.process_time() - started
        database.connection().set_progress_handler(None, 0)
        samples[action].append((spent * 1000, len(statements), sum(steps)))

    leader = people[0]
    for _ in range(MEASURED_BATTLES):
        leader.say("!wordbattle")
        for each in people[1:]:
            each.say("join")
        leader.say("rounds 6")
        leader.say("start")
        for turn in range(6):
            parlor.advance(3.5)
            with timing("next word"):
                parlor.advance(0.6)
            word = Round.get().word
            with timing("solve" if turn < 5 else "last solve, with the report"):
                people[turn % len(people)].say(word)
        for each in people:
            with timing("profile"):
                each.say("!wordrating")
            with timing("ranking"):
                each.say("!wordrank")
    return {name: [median(c) for c in zip(*rows, strict=True)] for name, rows in samples.items()}


def main(sizes):
    with tempfile.TemporaryDirectory() as folder, structlog.testing.capture_logs() as logs:
        parlor = Parlor([game], Path(folder), logs)
        parlor.enable("wordbattle")
        people = [parlor.member(f"Player {number}") for number in range(MEMBERS)]
        for each in people:
            each.say("!w i")
            characters.ensure(parlor.server.id, each.id)
        recorded = 0
        for size in sorted(sizes):
            record_battles(parlor, [each.id for each in people], recorded, size)
            recorded = size
            rows = {t._meta.table_name: t.select().count() for t in (LedgerRow, Lineup, SeenWord)}
            print(f"{size:,} rounds: {rows}")
            for action, (ms, statements, steps) in measure(parlor, people[:3]).items():
                print(f"  {action:28}{ms:6.1f} ms {statements:4.0f} statements {steps:6.0f} steps")
            sys.stdout.flush()
        parlor.close()


if __name__ == "__main__":
    main([int(each) for each in sys.argv[1:]] or [1_000, 100_000])
