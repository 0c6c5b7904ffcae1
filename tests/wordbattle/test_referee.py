"""Wordbattle works with the referee, and keeps its own bans with or without it."""

from parlorbot_wordbattle.game import game
from parlorbot_wordbattle.models import BoughtClue


def test_a_banned_fighter_leaves_the_battle_and_keeps_their_records(arena, ann, bob, owner):
    arena.fight(ann, bob)
    arena.solve(ann)
    owner.slash("/referee ban", member=ann, game="wordbattle")
    assert "Bob wins" in arena.last.text
    assert (arena.gold(ann, bob), arena.character(ann).battles) == ([25, 15], 1)


def test_the_others_fight_on_and_a_bought_clue_is_still_refunded(arena, ann, bob, cat, owner):
    arena.equip(ann, purse=100)
    arena.fight(ann, bob, cat)
    ann.say("!w b 4")
    owner.slash("/referee ban", member=ann)
    assert "Ann has left the battle" in "".join(arena.channel.bot_said)
    word = arena.word
    ann.say(word)
    assert (arena.word, BoughtClue.select().count()) == (word, 1)
    owner.say("!abort")
    assert arena.gold(ann) == [100]


def test_a_banned_leader_leaves_the_lobby(arena, ann, bob, owner):
    arena.open(ann, bob)
    owner.slash("/referee ban", member=ann)
    ann.say("join")
    assert ("Ann" in arena.lobby.text, "Bob" in arena.lobby.text) == (False, True)


def test_its_own_bans_are_listed_and_lifted_by_the_referee(arena, ann, bob, owner):
    for each in (ann, bob):
        owner.slash("/wordbattle admin ban", member=each)
    arena.parlor.forget(bob)
    listed = owner.slash("/referee list").text
    assert "Ann · Wordbattle · for good" in listed
    assert "Someone who erased their data · Wordbattle" in listed
    timed = owner.slash("/referee ban", member=ann, game="wordbattle", duration="1h")
    assert "still banned from Wordbattle for good" in timed.text
    for each in (ann, bob):
        assert owner.slash("/referee unban", member=each).text.count("is lifted") == 1
    assert "Unscramble" in ann.say("!word").answer
    assert owner.slash("/referee list").text == "Nobody is banned here."


def test_its_unban_owns_up_to_the_referees_ban(ann, owner):
    owner.slash("/referee ban", member=ann)
    by_referee = "@Ann has a ban from the referee. Only /referee unban lifts that."
    assert owner.slash("/wordbattle admin unban", member=ann).text == by_referee
    assert "is banned" in owner.slash("/wordbattle admin record", member=ann).text
    owner.slash("/wordbattle admin ban", member=ann)
    assert owner.slash("/wordbattle admin unban", member=ann).text.endswith(by_referee)
    assert "You are banned" in ann.slash("/wordbattle practice").text


def test_a_manager_cannot_lift_their_own_ban(arena, owner):
    role = arena.parlor.role("Marshals")
    arena.parlor.enable("wordbattle", manager_role=role)
    owner.slash("/wordbattle admin ban", member=(kim := arena.parlor.member("Kim", role)))
    assert "can't lift your own ban" in kim.slash("/wordbattle admin unban", member=kim).text
    assert "while you are banned" in kim.slash("/referee unban", member=kim).text


def test_its_own_bans_work_with_the_referee_off(open_parlor):
    parlor = open_parlor(game, disabled_plugins=("referee",))
    parlor.enable("wordbattle")
    parlor.owner.slash("/wordbattle admin ban", member=(ann := parlor.member("Ann")))
    assert "You are banned" in ann.say("!word").answer
    assert "was unbanned" in parlor.owner.slash("/wordbattle admin unban", member=ann).text
    assert "Unscramble" in ann.say("!word").answer
