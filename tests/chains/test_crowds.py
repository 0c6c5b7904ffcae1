"""Fifteen honest players, and then a griefer. Run with `pytest -s` to see the figures."""

import re

import pytest

from support.chains import GAMES, Table
from support.crowd import Crowd


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("words", "seed"),
    [(600, 1), *(pytest.param(10_000, seed, marks=pytest.mark.soak) for seed in (1, 2, 3))],
)
def test_nobody_is_blamed_for_a_word_that_was_right_for_what_they_saw(parlor, game, words, seed):
    table = Table(parlor, game)
    table.play("apple")
    crowd = Crowd(table, seed=seed)
    crowd.play(words, restart_every=200)
    print(game, dict(crowd.marks()), dict(crowd.counts))
    assert not (unfair := crowd.blamed_unfairly()), "\n\n".join(map("\n".join, unfair[:8]))
    assert crowd.marks()[table.good] > words / 3
    assert crowd.marks()["⏱️"] > words / 20
    assert all(crowd.counts[each] for each in ("asides", "edits", "deletions", "reposts"))


@pytest.mark.parametrize("game", GAMES)
def test_two_commands_undo_a_griefer(parlor, game):
    table = Table(parlor, game)
    table.play("apple")
    Crowd(table, seed=2, is_careful=True).play(420)
    parlor.advance(15)
    length, status, griefer = table.length, table.status, table.dan
    players = [each for each in parlor.people if each.member.name.startswith("Player")]
    mistakes = [table.manage("stats", member=each).text for each in players]
    assert length > 200

    for _ in range(12):
        parlor.advance(5)
        if game == "snake":
            griefer.say("qqq")
            griefer.edit(griefer.say("arena"), "annisafool")
        else:  # a repeat takes a word that fits, and then two minutes
            griefer.say(repeat_for(table))
            parlor.advance(125)
            table.begin_with("banana")
            table.play("arena")
            griefer.edit(griefer.say("annisafool"), "eight")
        parlor.advance(5)
        griefer.delete(griefer.say("bbb"))
    assert table.length <= 1

    parlor.owner.slash("/referee ban", member=griefer)
    table.manage("restore", length=length)
    parlor.advance(5)
    griefer.say("qqq")
    assert table.status.splitlines()[:3] == status.splitlines()[:3]
    assert [table.manage("stats", member=each).text for each in players] == mistakes
    assert "fool" not in table.said
    assert "already used" in table.cat.say(f"{repeat_for(table)} 🙂").answer


def repeat_for(table):
    letter = re.search(r"Next letter: (\w)", table.status)[1].lower()
    counted = (it.content for it in table.parlor.general.messages if table.good in it.reactions)
    return next(
        each for each in counted if each.isalpha() and each[0] == letter and each != "apple"
    )
