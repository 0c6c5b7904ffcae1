"""Seeded battles in which people do anything, checked after every step."""

from random import Random

import pytest

from parlorbot_wordbattle.models import BoughtClue, Fighter, Round


@pytest.mark.parametrize("seed", range(8))
def test_every_battle_ends_and_the_books_always_balance(arena, owner, seed):
    random, parlor = Random(seed), arena.parlor
    people = [parlor.member(name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve")]
    for each in people:
        arena.equip(each, level=random.randint(1, 5), purse=random.randrange(400))

    def answer_at_once():
        crowd, word = random.sample(people, 3), arena.word + random.choice(["", " !"])
        before = {each.id: arena.character(each).solves for each in people}
        standing = {each.member for each in Fighter.filter(is_out=False)}
        with parlor.at_once():
            for each in crowd:
                each.say(word)
        scored = [each for each in people if arena.character(each).solves > before[each.id]]
        first_fighter = [each for each in crowd if each.id in standing][:1]
        assert scored == first_fighter or (not scored and crowd[0].id not in standing)

    def buy_at_once():
        buyer = random.choice(people)
        with parlor.at_once():
            for code in random.choices(["1", "4", "5", "6", "W1", "A1"], k=3):
                buyer.slash("/wordbattle shop buy", code=code)

    def say_something():
        lines = ["wrong !", "!wordclass rogue", f"!w t {random.choice(people).mention} 1", "!abort"]
        random.choice(people).say(random.choice(lines))

    def disrupt():
        someone = random.choice(people)
        random.choice(
            [
                lambda: parlor.restart(downtime=60, crash=True),
                lambda: parlor.forget(someone),
                lambda: someone.say("!leave"),
                lambda: owner.slash("/wordbattle admin fine", member=someone, amount=50),
                lambda: owner.slash("/games release"),
            ]
        )()

    for _ in range(3):
        fighters = random.sample(people, random.randint(2, 5))
        teams = {"Red": fighters[1 : random.randint(1, 3)]}
        mode = random.choice(["rounds", "lms"])
        arena.fight(*fighters, mode=mode, rounds=random.randint(1, 6), teams=teams)
        assert arena.round
        for _ in range(150):
            if not arena.is_fighting:
                break
            if arena.round:
                steps = [answer_at_once, buy_at_once, say_something, disrupt]
                random.choices(steps, [5, 2, 2, 1])[0]()
            parlor.advance(random.choice([1, 5, 5, 20, 60]))
            arena.check_books()
            assert all(0 <= f.pp <= f.level and 0 <= f.hp <= 5 * f.level for f in Fighter.select())
        assert not arena.is_fighting
        assert [table.select().count() for table in (Round, BoughtClue, Fighter)] == [0, 0, 0]
