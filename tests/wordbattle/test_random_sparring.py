"""Seeded evenings of sparring, practice and scheduling, in which people do anything."""

from random import Random

import pytest

from parlorbot_wordbattle.models import (
    Battle,
    BoughtClue,
    Character,
    Fighter,
    LedgerRow,
    PracticeRun,
    Rivalry,
    Round,
    SparringDay,
    Stake,
)
from parlorbot_wordbattle.rules import partners

SEEDS, STEPS = 4, 120
IN_A_LOBBY = [
    *["join", "Join!", "leave", "team Red", "team Blue", "team none", "rounds 2", "players"],
    *["spar", "spar rex", "spar inky with me", "spar quill blue", "spar none", "schedule 3m"],
    *["mode rounds", "mode lms", "mode turns", "extras all", "extras even", "extras none"],
    *["ante 5", "bet 5 Ann", "cheer Rex", "cheer Ann", *["start"] * 5],
]
IN_PLAY = [
    *["attack", "guard", "charge", "skip", "shuffle", "stop", "zzzzzz", "zzzzzz !", "!leave"],
    *["!abort", "!w b 1", "!w b 6", "!w t rex", "!w t Bob", "!w t", "!cheer doodle", "!players"],
]
OPENERS = ["!wordspar", "!wordspar rex", "!wordbattle", "!word nonstop", "!wordbattle schedule 2m"]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_breaks_and_the_channel_comes_free(arena, owner, seed):
    random, parlor = Random(seed), arena.parlor
    people = [parlor.member(name) for name in ("Ann", "Bob", "Cat")]
    for each in people:
        arena.equip(each, level=random.randint(1, 5), purse=random.randrange(300))
    owner.slash("/wordbattle admin add-word", word="blorptak", clue="a *loud* sneeze")

    def talk(person):
        battle = Battle.get_or_none()
        if battle and not battle.begun:
            person.say(random.choice(IN_A_LOBBY))
        elif arena.round and random.random() < 0.5:
            person.say(arena.word + random.choice(["", " !", " 🎉", " +shield", " +clue"]))
        else:
            person.say(random.choice(IN_PLAY if battle or arena.round else OPENERS))

    def press(person):
        if cards := [each for each in arena.shown if each.labels][-4:]:
            card = random.choice(cards)
            person.click(card, random.choice(card.labels))

    def wait(person):
        parlor.advance(random.choice([3, 10, 45]))

    def ban(person):
        owner.slash("/wordbattle admin ban", member=person)
        owner.slash("/wordbattle admin unban", member=person)

    def wipe(person):
        owner.click(owner.slash("/wordbattle admin wipe", member=person).message, "Wipe")

    def disrupt(person):
        random.choice(
            [
                lambda: parlor.restart(downtime=60, crash=True),
                lambda: parlor.forget(person),
                lambda: ban(person),
                lambda: wipe(person),
                lambda: owner.slash("/games release"),
                lambda: person.say(random.choice(OPENERS)),
            ]
        )()

    for _ in range(STEPS):
        [step] = random.choices([talk, press, wait, disrupt], [14, 2, 4, 1])
        step(random.choice(people))
        arena.check_books()
    for table in (Character, LedgerRow, Rivalry, SparringDay):
        assert not table.filter(member__lt=0).exists()
    for day in SparringDay.select():
        assert day.points <= partners.POINTS_A_DAY
        assert day.gold <= partners.GOLD_A_DAY

    for _ in range(40):
        if arena.is_fighting or PracticeRun.select().exists():
            parlor.advance(120)
    tables = Battle, Fighter, Round, BoughtClue, PracticeRun, Stake
    assert [table for table in tables if table.select().exists()] == []
