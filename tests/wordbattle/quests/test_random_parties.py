"""Parties that do anything in any order never break a quest or hold a channel for good."""

from random import Random

import pytest

from parlorbot_wordbattle.quests.models import Journey


@pytest.mark.parametrize("seed", range(3))
def test_a_disorderly_party(trail, arena, owner, ann, bob, cat, seed):
    random, people = Random(seed), [ann, bob, cat]
    for _ in range(250):
        person, roll = random.choice(people), random.random()
        if not trail.journey:
            if roll < 0.5 and "Resume" in "".join(arena.last.labels if arena.shown else ""):
                trail.press("Resume", person)
            else:
                person.say(f"!wordquest {random.choice(['horse', 'horse', 'sallow', 'lift'])}")
            for each in people:
                each.say("!wordquest join")
        elif roll < 0.08:
            random.choice([person, owner]).say(f"!wordquest {random.choice(['leave', 'camp', ''])}")
        elif roll < 0.09:
            arena.parlor.forget(person)
        elif roll < 0.1:
            arena.parlor.restart(downtime=500, crash=True)
        elif roll < 0.3 or (trail.journey.in_trial and not arena.round):
            arena.parlor.advance(random.choice([2, 5, 61, 130]))
        elif arena.round:
            person.say(arena.word)
        else:
            trail.press(random.choice(trail.card.labels), person)
    assert "Unscramble:" in trail.said or "Time's up" in trail.said
    arena.parlor.advance(3600)
    assert not Journey.select().where(Journey.channel.is_null(False)).exists()
    assert "Unscramble" in ann.say("!word").answer
