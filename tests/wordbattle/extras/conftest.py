import pytest


@pytest.fixture
def rich(arena, ann, bob, cat, dan):
    """Four people with 100 gold each."""
    for each in (ann, bob, cat, dan):
        each.say("!w i")
        arena.equip(each, purse=100)


@pytest.fixture
def fight_with(arena):
    """Go as far as the first word, with these lines typed in the lobby by its leader."""

    def fight(lines, leader, *others, level=1):
        for each in (leader, *others):
            arena.equip(each, level=level)
        arena.open(leader, *others)
        for line in (*lines, "start"):
            leader.say(line)
        arena.parlor.advance(arena.pause)

    return fight
