"""A lobby stays while its fighters are active, reads chat as chat, and can be scheduled."""

from datetime import UTC, datetime

import pytest

from parlorbot_wordbattle.models import Plan
from parlorbot_wordbattle.rules.times import read_moment


def test_a_lobby_stays_open_while_its_fighters_are_active(arena, ann, bob, cat, dan):
    arena.open(ann, bob)
    for person, line in [(bob, "Cat is on her way"), (cat, "join"), (ann, "players")]:
        arena.parlor.advance(280)
        person.say(line)
        assert f"Closes <t:{round(arena.parlor.now + 300)}:R>" in arena.lobby.text
    arena.parlor.advance(280)
    dan.say("an onlooker's chat doesn't count")
    arena.parlor.advance(21)
    assert not arena.is_fighting


def test_someone_alone_cannot_hold_the_channel_by_chatting(arena, ann):
    arena.open(ann)
    arena.parlor.advance(280)
    ann.say("anyone there?")
    arena.parlor.advance(20)
    assert not arena.is_fighting


@pytest.mark.parametrize(
    "chat",
    [
        *["team up anyone", "team up", "Team work makes the dream work", "cheer up", "ante up"],
        *["mode is fine", "rounds please", "extras are fun", "bet 5 bucks that Ann wins", "join?"],
        *["spar with me later", "schedule is tight"],
    ],
)
def test_chat_in_a_lobby_is_left_alone(arena, ann, bob, cat, chat):
    arena.open(ann, bob)
    before = arena.lobby.text
    for person in (bob, cat):
        message = person.say(chat)
        assert (message.answers, message.reactions, arena.lobby.text) == ([], [], before)


@pytest.mark.parametrize("line", ["Join!", "join.", "JOIN!!! 🎉", "join 👋", "team Red"])
def test_an_eager_join_counts(arena, ann, bob, line):
    arena.open(ann)
    bob.say(line)
    assert "2 fighters" in arena.lobby.text


@pytest.mark.parametrize(
    ("line", "title"),
    [("mode last man standing", "Last Man Standing"), ("Mode turn based!", "Turn-based")],
)
def test_a_mode_can_be_called_by_its_title(arena, ann, line, title):
    arena.open(ann)
    ann.say(line)
    assert f"Wordbattle: {title}" in arena.lobby.text


def test_a_scheduled_battle_leaves_the_channel_free_and_calls_its_guests(arena, ann, bob, cat):
    arena.open(ann, bob)
    ann.say("mode lms")
    card = ann.say("schedule in 2 hours").answers[-1]
    assert f"A battle is set for <t:{round(arena.parlor.now + 7200)}:f>" in card.text
    cat.click(card, "Call me too")
    bob.click(card, "Call me too")
    arena.parlor.restart(downtime=7150)
    assert "Unscramble" in bob.say("!word").answer
    arena.parlor.advance(50)
    call = next(each for each in arena.shown if "It's time" in each.text)
    assert call.pinged == {ann.mention, cat.mention}
    cat.click(call, "Join the battle")
    ann.click(call, "Join the battle")
    assert "Last Man Standing: @Cat vs @Ann" in cat.say("start").answer


def test_a_bare_join_answers_the_call_and_an_unanswered_one_frees_the_channel(arena, ann, bob):
    ann.say("!wordbattle schedule 10m")
    arena.parlor.advance(900)
    assert (ann.say("join").answers, Plan.select().count()) == ([], 0)
    arena.open(ann)
    ann.say("rounds 7")
    ann.say("schedule 10m")
    arena.parlor.advance(600)
    bob.say("join")
    ann.say("Join!")
    assert "most of 7 words" in bob.say("start").answer
    arena.parlor.advance(300)
    assert Plan.select().count() == 0


def test_only_its_host_or_a_manager_moves_or_cancels_it(arena, owner, ann, bob):
    card = ann.slash("/wordbattle lobby schedule", when="30m").message
    assert "Only they or a manager" in bob.click(card, "Cancel").text
    assert "Only they or a manager" in bob.say("!wordbattle schedule 1h").answer
    ann.say("!wordbattle schedule 1h")
    arena.parlor.advance(1800)
    assert "called off" in owner.say("!wordbattle schedule cancel").answer
    arena.parlor.advance(1800)
    assert "called off" in arena.last.text


def test_a_banned_or_forgotten_guest_is_not_called(arena, owner, ann, bob, cat):
    arena.open(ann, bob, cat)
    assert "Only @Ann can put off this lobby" in bob.say("schedule 1h").answer
    ann.say("schedule 1h")
    owner.slash("/wordbattle admin ban", member=ann)
    card = bob.say("!wordbattle schedule 30m").answers[-1]
    arena.parlor.forget(cat)
    assert "@" not in card.text
    arena.parlor.advance(1800)
    assert arena.last.pinged == {bob.mention}


def test_one_that_the_bot_slept_through_pings_nobody(arena, ann):
    ann.say("!wordbattle schedule 30m")
    arena.parlor.restart(downtime=6 * 3600)
    arena.parlor.advance(1)
    assert "I was offline" in arena.last.text
    assert not arena.last.pinged


def test_switching_the_game_off_calls_it_off(arena, owner, ann):
    ann.say("!wordbattle schedule 30m")
    pressed = owner.slash("/games disable", game="wordbattle")
    if pressed.message.labels:
        owner.click(pressed.message, pressed.message.labels[0])
    assert any("scheduled battle is off" in each.text for each in arena.shown)
    assert Plan.select().count() == 0


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("9", "can't read"),
        ("25:00", "can't read"),
        ("9 days", "7 days ahead"),
        ("today 0:01", "has passed"),
    ],
)
def test_a_bad_time_is_explained(arena, ann, text, answer):
    assert answer in ann.say(f"!wordbattle schedule {text}").answer
    assert "No battle is scheduled" in ann.say("!wordbattle schedule").answer


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        *[("in an hour", "Fri 19:00"), ("1h 30m", "Fri 19:30"), ("9 PM", "Fri 21:00")],
        *[("tonight at 8.30", "Fri 20:30"), ("12am", "Sat 00:00"), ("17:00", "Sat 17:00")],
        *[
            ("tomorrow 20:30", "Sat 20:30"),
            ("8pm on Sunday", "Sun 20:00"),
            ("fri 7pm", "Fri 19:00"),
        ],
    ],
)
def test_times_are_read_as_people_type_them(text, moment):
    friday = datetime(2027, 1, 1, 18, tzinfo=UTC)
    assert f"{datetime.fromtimestamp(read_moment(text, friday), UTC):%a %H:%M}" == moment


def test_the_slash_form_of_join_answers_the_call_too(arena, ann):
    ann.say("!wordbattle schedule 10m")
    arena.parlor.advance(600)
    arena.parlor.restart()
    assert ann.slash("/wordbattle lobby join").text == "You're in."
    assert "1 fighter" in arena.lobby.text
