"""Restarts, the off switch, and members who ask to be forgotten."""

import pytest

from parlorbot_wordbattle.models import TABLES, Battle, BoughtClue, Fighter, Lineup, Round


def traces_of(person):
    rows = ((table, row) for table in TABLES for row in table.select().tuples())
    return [table.__name__ for table, row in rows if str(person.id) in repr(row)]


def leftovers():
    return sum(table.select().count() for table in (Round, BoughtClue, Battle, Fighter))


@pytest.mark.parametrize("crash", [False, True])
def test_a_restart_in_mid_round_resumes_with_the_same_everything(arena, ann, bob, crash):
    for each in (ann, bob):
        arena.equip(each, level=5, purse=100)
    arena.fight(ann, bob, mode="lms")
    arena.solve(ann)
    bob.say("!w b 5")
    arena.parlor.advance(22)
    old = arena.card
    arena.parlor.restart(downtime=3600, crash=crash)

    heading, *rest = arena.card.text.splitlines()
    assert (old.deleted, rest) == (True, old.text.splitlines()[1:])
    assert "15/25 HP" in arena.card.text
    assert heading == f"Round 2 · worth 90 · ends <t:{round(arena.parlor.now + 78)}:R>"
    assert "it was free" in bob.slash("/wordbattle shop buy", code="5").text
    arena.parlor.advance(2.9)
    assert "Syllables" not in arena.card.text
    assert "in 25.0 s: +85 points" in arena.solve(bob, after=0.1)


def test_a_restart_between_rounds_brings_the_next_word(arena, ann, bob):
    arena.fight(ann, bob)
    ann.say(arena.word)
    arena.parlor.restart(downtime=600, crash=True)
    assert "on its way" in arena.last.text
    arena.parlor.advance(4)
    assert "Round 2 of 3" in arena.card.text


@pytest.mark.parametrize("how", [("disable", {"game": "wordbattle"}), ("release", {})])
def test_stopping_in_mid_battle_leaves_no_gold_in_limbo(arena, ann, bob, owner, how):
    arena.equip(bob, purse=100)
    arena.fight(ann, bob)
    bob.say("!w b 2")
    arena.solve(ann)
    bob.say("!w b 5")
    owner.slash(f"/games {how[0]}", **how[1])
    assert any("Clues are refunded" in each.text for each in arena.shown)
    assert [each.labels for each in arena.shown if each.labels] == []
    assert (arena.gold(ann, bob), leftovers()) == ([25, 90], 0)
    arena.parlor.advance(500)
    owner.slash("/games enable", game="wordbattle")
    arena.fight(ann, bob, rounds=1)
    assert "Bob wins" in arena.solve(bob)


@pytest.mark.parametrize("command", ["!word", "!wordbattle"])
def test_disabling_ends_practice_and_lobbies(arena, ann, owner, command):
    arena.equip(ann, purse=100)
    ann.say(command)
    ann.say("!w b 4")
    owner.slash("/games disable", game="wordbattle")
    assert any("was stopped" in each.text for each in arena.shown)
    assert (arena.gold(ann), leftovers()) == ([100], 0)


def test_a_deleted_channel_refunds_its_clues(arena, ann, bob):
    arena.equip(ann, purse=100)
    arena.channel = room = arena.parlor.channel("room")
    arena.fight(ann.at(room), bob.at(room))
    ann.at(room).say("!w b 4")
    arena.parlor.discord.delete_channel(room)
    arena.parlor.advance(1)
    assert (arena.gold(ann), leftovers()) == ([100], 0)


def test_forgetting_a_lobbys_leader_passes_it_on(arena, ann, bob):
    arena.open(ann, bob)
    arena.parlor.forget(ann)
    assert "Ann" not in arena.lobby.text
    assert traces_of(ann) == []
    arena.parlor.forget(bob)
    assert leftovers() == 0


def test_a_battle_goes_on_without_the_forgotten_and_nothing_of_them_stays(
    arena, ann, bob, cat, owner
):
    for each in (ann, bob, cat):
        arena.equip(each, level=5, purse=100)
    arena.fight(ann, cat, rounds=1)
    arena.solve(ann)
    arena.fight(ann, bob, rounds=1)
    arena.solve(bob)
    arena.fight(ann, bob, cat, mode="lms")
    arena.solve(bob)
    for line in ("!w b 4", "!w t Ann 1", "!wordreport apple"):
        bob.say(line)
    ann.say("!w t Bob 1")
    owner.say("!wordbattle warn Bob")
    word = arena.word

    arena.parlor.forget(bob)
    assert traces_of(bob) == []
    assert [each.member for each in Lineup.select().order_by(Lineup.id)] == [ann.id, cat.id]
    assert ("Bob" in arena.card.text, arena.word) == (False, word)
    while arena.is_fighting:
        arena.solve(ann)
    assert "Ann wins" in arena.last.text
    assert traces_of(bob) == []


def test_forgetting_one_of_two_ends_the_battle(arena, ann, bob):
    arena.fight(ann, bob)
    arena.solve(ann)
    ann.say("!w b 1")
    arena.parlor.forget(ann)
    [report] = [each for each in arena.shown if "Battle report" in each.text]
    assert "Bob wins" in report.text
    assert "Ann" not in report.text
    assert (traces_of(ann), leftovers(), arena.gold(bob)) == ([], 0, [15])
