"""Seeded evenings in which people stake, and anything may happen, checked after every step."""

from random import Random

import pytest

from parlorbot_wordbattle.models import Fighter, LedgerRow, Stake
from parlorbot_wordbattle.rules.stakes import shares

STAKING = ["Bet", "Ante", "Refund of bet", "Refund of ante", "Share of the pot"]


def test_shares_add_up_and_are_within_a_coin_of_fair():
    random = Random(0)
    for _ in range(2000):
        stakes = [
            random.randint(5, 10 ** random.randint(1, 6)) for _ in range(random.randint(1, 9))
        ]
        pot = sum(stakes) + random.randrange(999)
        paid = shares(pot, stakes)
        assert sum(paid) == pot
        for share, stake in zip(paid, stakes, strict=True):
            assert share >= stake
            assert abs(share - pot * stake / sum(stakes)) < 1


@pytest.mark.parametrize("seed", range(6))
def test_stakes_neither_make_nor_lose_gold(arena, owner, seed):
    random, parlor = Random(seed), arena.parlor
    people = [parlor.member(name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")]
    taken_away = 0  # what the forgotten had won or lost, whose ledger rows are gone
    pots = []

    def net(**whose):
        rows = LedgerRow.filter(reason__in=STAKING, **whose)
        return sum(row.amount for row in rows)

    def check():
        arena.check_books()
        stakes, fighters = list(Stake.select()), {each.member for each in Fighter.select()}
        assert net() + taken_away + sum(each.amount for each in stakes) == 0
        assert all((each.member in fighters) == each.is_ante for each in stakes)
        assert len({each.amount for each in stakes if each.is_ante}) <= 1

    def forget(person):
        nonlocal taken_away
        taken_away += net(member=person.id) + sum(s.amount for s in Stake.filter(member=person.id))
        parlor.forget(person)
        assert parlor.traces_of(person) == []

    def ban(person):
        owner.slash("/wordbattle admin ban", member=person)
        assert not Stake.filter(member=person.id, is_ante=False).exists()
        owner.slash("/wordbattle admin unban", member=person)

    def wipe(person):
        owner.click(owner.slash("/wordbattle admin wipe", member=person).message, "Wipe")

    def disable(_):
        owner.slash("/games disable", game="wordbattle")
        owner.slash("/games enable", game="wordbattle")

    def disrupt():
        others = [
            lambda _: parlor.restart(downtime=60, crash=random.random() < 0.5),
            lambda _: owner.say("!abort"),
            lambda person: person.say("!leave"),
            lambda person: owner.slash("/wordbattle admin fine", member=person, amount=500),
        ]
        random.choice([forget, ban, wipe, disable, *others])(random.choice(people))

    def bet(person):
        side = random.choice(["Red", *(f"<@{each.member}>" for each in Fighter.select())])
        person.say(f"bet {random.choice([5, 7, 13, 61, 999])} {side}")

    def haggle():
        person = random.choice(people)
        if random.random() < 0.5:
            bet(person)
        else:
            person.say(random.choice(["join", "leave", "team Red", "team none", "unbet", "ante 9"]))

    def fighting():
        standing = {each.member for each in Fighter.filter(is_out=False)}
        return [each for each in people if each.id in standing]

    for _ in range(4):
        for each in people:
            arena.equip(each, purse=random.randrange(90))
        leader, *others = random.sample(people, 3)
        arena.open(leader, *others)
        for line in (f"mode {random.choice(['rounds', 'lms', 'turns'])}", "rounds 2", "extras all"):
            leader.say(line)
        for _ in range(10):
            random.choices([haggle, disrupt], [20, 1])[0]()
            check()
        for each in people:
            each.say("ante 11") if each in fighting() else bet(each)
        for each in fighting():
            each.say("start")
        while arena.is_fighting:
            check()
            if random.random() < 0.1:
                disrupt()
            elif arena.round:
                solver = random.choice(fighting())
                solver.say(arena.word + random.choice(["", " +clue", " +shield", " +double !"]))
                solver.say(random.choice(["attack", "attack", "charge", "guard"]))
            parlor.advance(random.choice([5, 45]))
        check()
        assert not Stake.select().exists()
        pots.append(LedgerRow.filter(reason="Share of the pot").count())
    assert any(pots), "this seed never paid out, so it shows too little"
