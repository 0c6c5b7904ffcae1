"""What fighters see is what is stored, and their clock runs only while they can see the word."""

import re

HOUR = 3600


def test_a_battle_that_ended_in_a_crash_shows_its_report_and_no_live_puzzle(arena, ann, bob):
    arena.fight(ann, bob, rounds=1)
    with arena.parlor.crashing(HOUR):
        ann.say(arena.word)
    assert "Ann wins" in arena.last.text
    assert [each for each in arena.shown if "Unscramble:" in each.text] == []


def test_a_card_that_a_crash_held_up_is_shown_once(arena, ann):
    with arena.parlor.crashing(HOUR):
        ann.say("!word")
    assert len([each for each in arena.channel.messages if "Unscramble:" in each.text]) == 1
    assert "in 2.0 s" in arena.solve(ann, after=2)


def test_the_first_to_answer_while_the_bot_was_down_wins_the_word(arena, ann, bob):
    arena.fight(ann, bob)
    word = arena.word
    with arena.parlor.stopped(crash=True):
        arena.parlor.advance(HOUR)
        for person, text in [(ann, "wrong"), (bob, word), (ann, word)]:
            person.say(text)
    assert [arena.fighter(each).solves for each in (ann, bob)] == [0, 1]
    assert arena.fighter(bob).fastest_seconds == HOUR


def test_a_card_goes_before_the_answers_to_chatter_and_its_clock_waits(arena, ann, bob):
    parlor, crowd = arena.parlor, [arena.parlor.member(f"Fan {n}") for n in range(10)]
    arena.fight(ann, bob)
    parlor.api.short_limits, parlor.api.latency = True, 0.15
    for each in crowd * 2:
        each.say("!w i")
    ann.say(arena.word)
    waited = 0
    while not any("Round 2" in each.text for each in arena.shown):
        parlor.advance(0.05)
        waited += 0.05
    assert waited < 11
    ends = int(re.search(r"ends <t:(\d+):R>", arena.card.text)[1])
    assert abs(ends - parlor.now - 100) <= 1
    parlor.advance(2)
    assert arena.fighter(ann).solves == 1
    bob.say(arena.word)
    assert 1.8 < arena.fighter(bob).fastest_seconds <= 2
    parlor.advance(30)
    assert sum("💰" in each.text for each in arena.shown) == 20


def test_a_routine_resume_leaves_the_puzzle_where_it_is(arena, ann):
    ann.say("!word")
    with arena.parlor.requests() as made, arena.parlor.disconnected():
        arena.parlor.advance(2)
    assert made == []


def test_setting_the_clock_back_does_not_change_a_solves_time(arena, ann):
    ann.say("!word")
    arena.parlor.advance(3)
    arena.parlor.clock_error = -HOUR
    assert "in 8.0 s" in arena.solve(ann, after=5)
