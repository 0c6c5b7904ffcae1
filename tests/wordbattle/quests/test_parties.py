"""Gathering, voting, trials and rewards."""

import re

from parlorbot_wordbattle.models import SeenWord


def test_choosing_from_the_list_by_title_or_by_a_slip(trail, ann):
    assert "Did you mean !wordquest soup?" in ann.say("!wordquest suop").answer
    assert "Nan's Soup" in ann.say("!wordquest nan’s soup").answer
    assert "Everyone has left" in (trail.press("Leave", ann) and trail.said)
    assert not ann.say("!quest").answer
    assert len(ann.start_typing("/wordbattle quest", name="hor").choices) == 1
    ann.click(ann.slash("/wordbattle quest").message, "Choose a quest", "Going Up")
    assert "Set out" in trail.card.labels


def test_a_party_has_a_size_and_a_leader(trail, arena, ann, bob, cat):
    trail.write("cave.toml", f"players = 2\n{trail.cave()}")
    ann.say("!wordquest cave")
    assert "needs 1 more player" in trail.press("Set out", ann).text
    assert bob.say("!wordquest join").reactions == ["✅"]
    assert "is full" in trail.press("Join", cat).text
    assert "Ann leads" in bob.say("!wordquest start").answer
    assert "gathering here for The Cave" in cat.say("!word").answer
    ann.slash("/wordbattle party start")
    assert "Two tunnels face Ann and Bob." in trail.card.text
    assert "has set out" in cat.say("!wordquest join").answer
    assert "aren't in this party" in trail.press("Left", cat).text


def test_an_invitation_lapses(trail, arena, ann):
    ann.say("!wordquest soup")
    arena.parlor.advance(301)
    assert "Nobody set out" in arena.last.text
    assert "Unscramble" in ann.say("!word").answer


def test_the_most_votes_win_and_a_vote_can_be_changed(trail, ann, bob, cat):
    trail.cave()
    trail.set_out("cave", ann, bob, cat)
    trail.press("Right", ann, bob)
    assert trail.card.labels == ["Left", "Right (2)"]
    assert "Waiting for Cat" in trail.card.text
    trail.press("Left", bob, cat)
    assert "You are in it." in trail.card.text


def test_a_tie_is_settled_by_lot(trail, ann, bob):
    trail.cave()
    reached = set()
    for _ in range(8):
        trail.set_out("cave", ann, bob)
        trail.press("Left", ann)
        trail.press("Right", bob)
        reached.add(trail.journey.scene)
        ann.say("!wordquest leave")
        bob.say("!wordquest leave")
    assert reached == {"pool", "pick"}
    assert "a tie, settled by lot" in trail.said


def test_a_trial_allows_its_misses_and_wrong_guesses_are_free(trail, arena, ann):
    trail.to_the_pool(ann, terms="count = 2\nmisses = 1\nseconds = 20")
    assert not ann.say("wrong").answer
    arena.parlor.advance(24)
    assert "No misses to spare" in arena.card.text
    assert "1 of 2" in arena.solve(ann)
    arena.parlor.advance(21)
    assert "Defeat: Darkness" in arena.last.text
    assert not SeenWord.select().exists()


def test_only_the_hero_may_answer(trail, arena, ann, bob):
    trail.cave('who = "hero"')
    trail.set_out("cave", ann, bob)
    for label in ("Right", "Bob", "Ready"):
        trail.press(label, ann, bob)
    arena.parlor.advance(1)
    first = arena.word
    arena.solve(ann)
    assert "wasn't yours to answer" in trail.said
    assert arena.word != first
    arena.solve(bob)
    assert arena.gold(ann, bob) == [10, 10]


def test_turns_pass_over_someone_who_is_away(trail, arena, ann, bob, cat):
    trail.cave('who = "each"')
    trail.set_out("cave", ann, bob, cat)
    for label in ("Left", "Ready"):
        trail.press(label, ann, cat)
        arena.parlor.advance(61)
    assert "1 of 2" in arena.solve(ann)
    assert "Only @Cat" in arena.card.text
    arena.solve(cat)
    assert "Victory" in arena.last.text


def test_shared_letters_are_private_and_add_up_to_the_word(trail, arena, ann, bob, cat):
    trail.to_the_pool(ann, bob, terms='who = "together"')
    assert "Unscramble: ••••••" in arena.card.text
    shares = [each.click(arena.card, "Show my letters") for each in (ann, bob)]
    assert all(each.private for each in shares)
    held = [re.search(r"hold (.*) \(3 of 6", each.text)[1].lower().split() for each in shares]
    assert sorted(held[0] + held[1]) == sorted(arena.word)
    assert "aren't in this party" in cat.click(arena.card, "Show my letters").text


def test_an_onlooker_spoils_one_word_and_buys_no_clue(trail, arena, ann, bob):
    arena.equip(ann, purse=50)
    trail.to_the_pool(ann)
    assert "aren't in this party" in bob.say("!w b 1").answer
    ann.say("!w b 4")
    arena.solve(bob)
    assert "only the party may answer" in trail.said
    assert arena.gold(ann) == [50]
    second = arena.word
    arena.solve(bob)
    assert arena.word == second


def test_retired_words_are_not_set(trail, arena, owner, ann):
    listed = ["planet", "rocket", "window", "guitar", "monkey", "pencil"]
    for word in listed:
        owner.slash("/wordbattle admin retire", word=word)
    trail.to_the_pool(ann)
    assert arena.word not in listed


def test_rewards_halve_for_each_player_apart(trail, arena, ann, bob):
    purses = []
    for _ in range(6):
        trail.to_the_pool(ann)
        arena.solve(ann)
        purses += arena.gold(ann)
    assert purses == [10, 15, 17, 18, 18, 18]
    trail.to_the_pool(ann, bob)
    arena.solve(ann)
    assert arena.gold(ann, bob) == [18, 10]
    assert "A new ending for Bob" in arena.last.text
    assert "The Cave · 1 of 2 endings\nDaylight" in bob.say("!wordrating").answer


def test_a_loop_pays_once(trail, arena, ann):
    trail.write("cave.toml", trail.cave().replace('ending = "Daylight"', 'next = "pool"'))
    trail.set_out("cave", ann)
    trail.press("Left", ann)
    for _ in range(8):
        trail.try_trial([ann], win=True)
        trail.press("Go on", ann)
    assert arena.gold(ann) == [10]


def test_joining_a_friends_quest_keeps_ones_own_camp(trail, ann, bob):
    trail.cave()
    trail.set_out("cave", bob)
    bob.say("!wordquest camp")
    trail.set_out("cave", ann, bob)
    ann.say("!wordquest camp")
    [offer] = bob.say("!wordquest cave").answers
    assert "You have 2 camps" in offer.text
    assert sorted(offer.labels[:2]) == ["Resume The Cave alone", "Resume The Cave with Ann"]
    assert "Back to The Cave, with Bob." in bob.click(offer, "Resume The Cave alone").text


def test_whoever_takes_an_absent_heros_trial_gets_the_credit(trail, arena, ann, bob):
    trail.write("cave.toml", trail.cave('who = "hero"').replace("Out, with", "{hero} is out, with"))
    trail.set_out("cave", ann, bob)
    trail.press("Left", ann, bob)
    trail.press("Ready", bob)
    trail.parlor.advance(61)
    assert "Ann isn't ready, so Bob takes their place." in trail.said
    assert "Bob is out, with a" in arena.solve(bob)


def test_an_invitation_stays_open_while_the_party_is_active(trail, ann, bob):
    trail.cave()
    ann.say("!wordquest cave")
    for line in ("join", "one moment"):
        trail.parlor.advance(280)
        bob.say(line)
    trail.parlor.advance(299)
    assert "Ann and Bob set out" in ann.say("start").answer + trail.said
