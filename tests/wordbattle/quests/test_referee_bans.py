"""The referee's bans reach a quest in play, and one that is camped."""


def test_a_trial_goes_on_without_a_banned_member(trail, arena, owner, ann, bob):
    trail.to_the_pool(ann, bob, terms='who = "each"')
    owner.slash("/referee ban", member=ann)
    arena.parlor.advance(arena.pause)
    arena.solve(bob)
    assert arena.gold(ann, bob) == [0, 10]


def test_resuming_a_camp_does_not_bring_a_banned_member_back(trail, arena, owner, ann, bob):
    trail.to_the_pool(ann, bob)
    arena.solve(ann)
    trail.set_out("cave", ann, bob)
    ann.say("!wordquest camp")
    camp = trail.card
    owner.slash("/referee ban", member=ann)
    assert bob.click(camp, "Resume The Cave").text == "Back to The Cave, with Bob."
