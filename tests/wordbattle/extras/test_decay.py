from fractions import Fraction
from random import Random
from types import SimpleNamespace

import pytest

from parlorbot_wordbattle.records import characters, standings
from parlorbot_wordbattle.rules import decay
from parlorbot_wordbattle.settings import WordbattleSettings

DAY = 86_400


@pytest.mark.parametrize(
    ("score", "days", "left"),
    [
        (1500, 14, 1500),
        (1500, 15, 1490),
        (1500, 16, 1480),
        (600, 15, 599),
        (400, 99, 400),
        (10**5, 9999, 500),
    ],
)
def test_the_rule(score, days, left):
    assert decay.score(score, 20_000, 20_000 + days) == left


def test_an_idle_leader_is_overtaken_and_keeps_level_and_gold(arena, ann, bob, cat):
    arena.equip(ann, level=5, purse=70)
    arena.equip(bob, level=4)
    arena.fight(ann, bob, rounds=1)
    arena.solve(bob)
    arena.parlor.restart(downtime=114 * DAY)
    assert "🥇 Ann · 1,500 points · level 5" in ann.say("!wordrank").answer

    arena.fight(bob, cat, rounds=1)
    arena.solve(cat)
    arena.parlor.enable("wordbattle", decay=True)
    table = ann.say("!wordrank").answer
    assert "🥇 Bob · 900 points · level 4" in table
    assert "🥈 Ann · 866 points (634 faded) · level 5" in table
    assert "Rank #2 · Ranking score 866" in ann.say("!wordrating").answer
    assert arena.gold(ann) == [75]

    arena.fight(ann, cat, rounds=1)
    assert "Rank #1, up from #2" in arena.solve(ann)
    arena.parlor.restart(downtime=14 * DAY)
    with arena.parlor.queries() as run:
        assert "🥇 Ann · 966 points (634 faded)" in ann.say("!wordrank").answer
    assert not [each for each in run if "wordbattle" in each and not each.startswith("SELECT")]
    arena.parlor.enable("wordbattle", decay=False)
    assert "🥇 Ann · 1,600 points · level" in ann.say("!wordrank").answer


def test_ranks_and_leaders_agree_with_working_out_every_score(arena):
    random, server, start = Random(1), arena.parlor.server, 20_000
    played = {
        member: (
            random.choice([0, 300, 500, 501, 600, 601, 900, 5000]),
            start + random.randrange(60),
        )
        for member in range(1, 41)
    }

    def on(day):
        return SimpleNamespace(
            server=server, now=day * DAY, settings=WordbattleSettings(decay=True)
        )

    for member, (points, day) in played.items():
        characters.ensure(server.id, member)
        characters.change(server.id, member, points=points)
        standings.renew(on(day), characters.find(server.id, member))
    for today in (start + 60, start + 75, start + 300, start + 2000):
        scores = {
            member: min(points, 500)
            + int(max(0, points - 500) * Fraction(99, 100) ** max(0, today - day - 14))
            for member, (points, day) in played.items()
        }
        best = sorted(scores.values(), reverse=True)
        assert [score for _, score in standings.leaders(on(today), 10)] == best[:10]
        for member, score in scores.items():
            rank = standings.rank(on(today), characters.find(server.id, member))
            assert rank == (best.index(score) + 1 if score else None)
