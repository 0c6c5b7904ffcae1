def test_cheers_become_fans_and_popularity(arena, rich, ann, bob, cat, dan):
    arena.open(ann, bob)
    cat.say("cheer Bob")
    assert cat.say("cheer ann").answer == "📣 @Cat cheers for Ann!"
    dan.click(dan.click(arena.more(dan), "Cheer").message, "Pick a fighter", "Ann")
    assert "Cheers: Ann 2\n" in arena.lobby.text
    ann.say("rounds 1")
    ann.say("start")
    assert "backing Ann until" in cat.say("!cheer Bob").answer
    arena.parlor.advance(4)
    arena.solve(bob)

    arena.fight(ann, bob, rounds=1)
    cat.slash("/wordbattle cheer", fighter="Ann")
    assert "Cheers: Ann 1" in arena.card.text
    arena.solve(ann)
    assert (
        "Popularity 3, from 2 fans\nCat · 2 cheers\nDan · 1 cheer" in ann.say("!wordrating").answer
    )
    arena.parlor.forget(cat)
    assert "Popularity 1, from 1 fan" in ann.say("!wordrating").answer
    owner = arena.parlor.owner
    owner.click(owner.slash("/wordbattle admin wipe", member=ann).message, "Wipe")
    assert "Fans" not in ann.say("!wordrating").answer


def test_only_spectators_cheer_and_only_for_fighters(arena, rich, ann, bob, cat, dan):
    arena.open(ann, bob)
    assert "for spectators" in ann.say("cheer Ann").answer
    assert "Name one fighter: Ann or Bob" in cat.say("cheer Dan").answer
    cat.say("cheer Ann")
    dan.say("cheer Bob")
    cat.say("join")
    bob.say("leave")
    assert "Cheers" not in arena.lobby.text


def test_an_aborted_battle_makes_no_fans(arena, ann, bob, cat, owner):
    arena.fight(ann, bob)
    cat.say("!cheer Ann")
    arena.solve(ann)
    owner.say("!abort")
    assert "Fans" not in ann.say("!wordrating").answer


def test_the_forgotten_leave_no_cheer_behind(arena, ann, bob, cat, dan):
    arena.fight(ann, bob, cat)
    dan.say("!cheer Ann")
    arena.parlor.forget(dan)
    assert "Cheers" not in arena.card.text
    dan.say("!cheer Ann")
    arena.parlor.forget(ann)
    assert arena.parlor.traces_of(ann) == []
    assert "cheers for Bob" in dan.say("!cheer Bob").answer
