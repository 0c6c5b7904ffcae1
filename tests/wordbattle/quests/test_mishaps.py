"""Restarts, silence, departures and the off switch."""

import pytest

from parlorbot_wordbattle.game import game
from parlorbot_wordbattle.quests.models import Journey

DAY = 24 * 3600


def test_what_every_game_must_get_right(check_game):
    def play(parlor):
        people = [parlor.owner, parlor.member("Ann")]
        for person, line in zip([*people, people[0]], ("horse", "join", "start"), strict=True):
            person.say(f"!wordquest {line}")
        for _ in range(2):
            for person in people:
                person.click(parlor.general.messages[-1], parlor.general.messages[-1].labels[0])
        parlor.advance(2)
        assert "Unscramble" in parlor.general.bot_said[-1]

    check_game(game, play)


def test_a_restart_keeps_votes_and_clocks(trail, arena, ann, bob):
    trail.cave()
    trail.set_out("cave", ann, bob)
    trail.press("Left", ann)
    arena.parlor.restart(downtime=DAY, crash=True)
    arena.parlor.advance(59)
    assert trail.card.labels == ["Left (1)", "Right"]
    arena.parlor.advance(2)
    trail.press("Ready", ann, bob)
    for _ in ("before the word", "during it"):
        arena.parlor.restart(downtime=DAY, crash=True)
        arena.parlor.advance(2)
    arena.solve(bob)
    assert "Victory" in arena.last.text


def test_a_vote_that_nobody_casts_makes_a_camp_to_resume_anywhere(trail, arena, ann, bob, cat):
    trail.cave()
    trail.set_out("cave", ann, bob)
    trail.press("Left", ann, bob)
    arena.parlor.advance(301)
    assert "kept for 14 days" in arena.last.text
    assert "isn't yours" in trail.press("Resume", cat).text
    assert "Unscramble" in cat.say("!word").answer
    arena.parlor.restart(downtime=13 * DAY)
    arena.channel = arena.parlor.channel("den")
    ann, bob = ann.at(arena.channel), bob.at(arena.channel)
    bob.say("!wordquest")
    trail.press("Resume The Cave", bob)
    assert "You are in it." in trail.card.text
    trail.try_trial([ann, bob], win=True)
    assert arena.gold(ann, bob) == [10, 10]


def test_a_camp_goes_with_time_or_a_fresh_start(trail, arena, ann):
    trail.set_out("soup", ann)
    ann.say("!wordquest camp")
    first = trail.card
    assert "You have a camp" in ann.say("!wordquest soup").answer
    trail.press("Start afresh", ann)
    trail.press("Set out", ann)
    assert "is gone" in ann.click(first, "Resume Nan's Soup").text
    ann.say("!wordquest camp")
    arena.parlor.advance(15 * DAY)
    assert "is gone" in trail.press("Resume", ann).text
    ann.say("!wordquest")
    assert not Journey.select().exists()


def test_only_a_manager_can_halt_a_trial(trail, arena, owner, ann, bob):
    trail.to_the_pool(ann, bob)
    assert "Only Ann or a manager" in bob.say("!wordquest camp").answer
    assert "Finish this trial" in ann.say("!wordquest camp").answer
    owner.slash("/wordbattle party camp")
    arena.parlor.advance(DAY)
    trail.press("Resume", bob)
    assert trail.card.labels == ["Ready"]


def test_leaving_settles_a_vote_or_voids_one(trail, ann, bob, cat, dan):
    trail.cave()
    trail.set_out("cave", ann, bob, cat, dan)
    trail.press("Right", bob, cat, dan)
    ann.say("!wordquest leave")
    trail.press("Dan", bob, cat)
    dan.say("!wordquest leave")
    assert trail.card.labels == ["Bob", "Cat"]
    trail.press("Cat", bob, cat)
    assert "says Cat" in trail.card.text


@pytest.mark.parametrize("who", ["anyone", "each", "hero", "together"])
@pytest.mark.parametrize("how", ["leave", "ban", "wipe", "forget"])
def test_a_trial_goes_on_without_a_member(trail, arena, owner, ann, bob, who, how):
    trail.to_the_pool(ann, bob, terms=f'who = "{who}"')
    if how == "leave":
        ann.say("!wordquest leave")
    elif how == "ban":
        owner.slash("/wordbattle admin ban", member=ann)
    elif how == "wipe":
        owner.click(owner.slash("/wordbattle admin wipe", member=ann).message, "Wipe")
    else:
        arena.parlor.forget(ann)
        assert not arena.parlor.traces_of(ann)
    arena.parlor.advance(arena.pause)
    assert "•" not in arena.card.text
    arena.solve(bob)
    assert arena.gold(ann, bob) == [0, 10]


def test_a_turn_that_was_taken_does_not_excuse_someone_else(trail, arena, ann, bob, cat):
    trail.to_the_pool(ann, bob, cat, terms='who = "each"')
    arena.solve(ann)
    ann.say("!wordquest leave")
    arena.parlor.advance(arena.pause)
    assert "Only @Bob" in arena.card.text
    assert "1 of 2" in arena.solve(bob)
    assert "2 of 2" in arena.solve(cat)


def test_bans_wipes_and_forgetting_reach_a_camp(trail, arena, owner, ann, bob, cat, dan):
    trail.to_the_pool(ann, bob, cat, dan)
    arena.solve(ann)
    trail.set_out("cave", ann, bob, cat, dan)
    ann.say("!wordquest camp")
    camp = trail.card
    owner.slash("/wordbattle admin ban", member=ann)
    owner.click(owner.slash("/wordbattle admin wipe", member=bob).message, "Wipe")
    arena.parlor.forget(cat)
    assert not arena.parlor.traces_of(cat)
    assert "Daylight" not in bob.say("!wordrating").answer
    assert "banned" in ann.click(camp, "Resume The Cave").text
    assert "banned" in ann.say("!wordquest soup").answer
    assert dan.click(camp, "Resume The Cave").text == "Back to The Cave, with Dan."


def test_a_deleted_scene_comes_back_and_a_late_press_is_told(trail, arena, owner, ann):
    trail.cave()
    trail.set_out("cave", ann)
    owner.delete(trail.card)
    ann.say("!wordquest")
    scene = trail.card
    with arena.parlor.at_once():
        ann.click(scene, "Left")
        late = ann.click(scene, "Right")
    assert late.private
    assert "moved on" in late.text
    assert trail.journey.scene == "pool"


@pytest.mark.parametrize("steps", range(4))
def test_switching_off_leaves_nothing(trail, arena, owner, ann, steps):
    arena.equip(ann, purse=50)
    trail.cave()
    ann.say("!wordquest cave")
    for label in ("Set out", "Left", "Ready")[:steps]:
        trail.press(label, ann)
    arena.parlor.advance(1)
    ann.say("!w b 4")
    owner.slash("/games disable", game="wordbattle")
    assert "The game was stopped" in trail.said
    assert not Journey.select().exists()
    assert not any(each.labels for each in arena.shown)
    assert arena.gold(ann) == [50]


def test_a_deleted_invitation_or_scene_comes_back_by_itself(trail, owner, ann):
    trail.cave()
    ann.say("!wordquest cave")
    for label in ("Set out", "Left", "Ready"):
        owner.delete(trail.card)
        trail.parlor.advance(2)
        assert sum(bool(each.labels) for each in trail.arena.shown) == 1
        trail.press(label, ann)
    trail.parlor.advance(1)
    assert "Unscramble" in trail.card.text


def test_a_purge_of_chat_costs_no_request_and_moves_nothing(trail, owner, ann):
    trail.cave()
    trail.set_out("cave", ann)
    card, chat = trail.card, [ann.say("hello there") for _ in range(5)]
    with trail.parlor.requests() as made:
        for each in chat:
            owner.delete(each)
        trail.parlor.advance(10)
    assert (made, trail.card) == ([], card)


def test_a_trials_word_promises_no_points(trail, ann):
    trail.to_the_pool(ann)
    assert trail.card.text.startswith("The Cave · ends ")


def test_the_second_to_press_resume_is_not_told_that_the_camp_is_gone(trail, ann, bob):
    trail.cave()
    trail.set_out("cave", ann, bob)
    ann.say("!wordquest camp")
    camp = trail.card
    ann.click(camp, "Resume The Cave")
    assert "on its way again already" in bob.click(camp, "Resume The Cave").text
