"""Discord fails or says no: nothing is posted twice, play goes on, and nothing is asked in vain."""

import pytest

from parlorbot import Button
from parlorbot_sandbox.discord.rest import Fault
from support.toys import start, toy

game = toy()
TROUBLE = [Fault(429), Fault(500), Fault(503), Fault(502, done_anyway=True)]
trouble = pytest.mark.parametrize("fault", TROUBLE, ids=lambda each: str(each.status))


@game.command
def say(ctx, times: int = 1):
    """Answer."""
    for number in range(times):
        ctx.reply(f"Answer {number}.", Button("Change", change), key="answer")


@game.button
def change(ctx):
    ctx.update("Updated.")


@game.command(replies="quiet")
def edit(ctx):
    """Edit the answer."""
    ctx.edit("answer", "Edited.")


@game.command(replies="quiet")
def wear(ctx, role: str):
    """Give a role."""
    ctx.give_role(ctx.member, int(role))


@game.command(replies="quiet")
def note(ctx):
    """Log, and DM the member."""
    ctx.log("Noted.")
    ctx.dm(ctx.member, "Noted.")


@game.on_failure
def failed(ctx, failure):
    failures.append((failure.action, failure.reason))


failures = []


@pytest.fixture
def toys(open_parlor):
    failures.clear()
    return start(open_parlor, game)


def fail(parlor, fault, times=2, only=""):
    left = [fault] * times
    parlor.api.faults = lambda exchange: left.pop() if left and only in exchange.path else None


def refused(requests):
    return [each for each in requests if each.status >= 400]


@trouble
def test_a_message_arrives_once(toys, fault):
    fail(toys, fault)
    said = toys.owner.say("!say 2")
    toys.advance(5)
    assert said.answer == "Answer 0.\nAnswer 1."


@trouble
def test_an_answer_to_a_slash_command_arrives_once_and_can_be_edited(toys, fault):
    fail(toys, fault)
    toys.owner.slash("/toy say")
    toys.advance(2)
    assert toys.general.bot_said == ["Answer 0."]
    toys.owner.slash("/toy edit")
    assert toys.general.bot_said == ["Edited."]


@trouble
def test_a_click_updates_its_message(toys, fault):
    message = toys.owner.slash("/toy say").message
    fail(toys, fault)
    toys.owner.click(message, "Change")
    toys.advance(2)
    assert toys.general.bot_said == ["Updated."]


def test_a_follow_up_that_may_have_arrived_is_not_sent_again(toys):
    fail(toys, Fault(502, done_anyway=True), only="/webhooks/")
    toys.owner.slash("/toy say", times=2)
    toys.advance(60)
    assert toys.general.bot_said == ["Answer 0.", "Answer 1."]


def test_a_public_answer_that_never_arrived_is_posted_instead(toys):
    fail(toys, Fault(503), times=99, only="/interactions/")
    toys.owner.slash("/toy say")
    toys.advance(60)
    assert toys.general.bot_said == ["Answer 0."]


def test_an_outage_of_over_an_hour_is_given_up_on_and_the_game_is_told(toys):
    fail(toys, Fault(503), times=999)
    with toys.requests() as made:
        toys.owner.say("!say")
        toys.advance(3590)
        assert failures == []
        toys.advance(3600)
    assert failures == [("post", "error")]
    assert len(made) < 130


def test_a_refusal_that_permissions_did_not_foretell_is_not_asked_for_again_at_once(snake, players):
    snake.enable("snake", allow_duplicates=True)
    fail(snake, Fault(403, 50013), times=999, only="/reactions/")
    with snake.requests() as made:
        for turn in range(20):
            players[turn % 2].say("eye")
    assert len(refused(made)) == 1
    assert "Length: 20" in players[0].slash("/snake current").text
    fail(snake, None, times=0)
    snake.advance(60)
    assert players[2].say("eye").reactions == ["🐍"]


def test_a_deleted_emoji_is_asked_for_once_and_explained(snake, players):
    snake.discord.set_emojis(snake.server, "yay")
    snake.enable("snake", allow_duplicates=True, success_emoji=":yay:")
    snake.discord.set_emojis(snake.server)
    with snake.requests() as made:
        for turn in range(10):
            players[turn % 2].say("eye")
    assert len(refused(made)) == 1
    assert sum("My emoji is gone" in each for each in snake.general.bot_said) == 1


def test_someone_who_blocked_the_bot_plays_on_and_others_get_their_reactions(snake, players):
    ann, bob, _ = players
    snake.enable("snake", allow_duplicates=True)
    ann.member.user.blocks_bot = True
    with snake.requests() as made:
        moves = [player.say("eye") for player in (ann, bob) * 5]
    assert [each.reactions for each in moves] == [[], ["🐍"]] * 5
    assert len(refused(made)) == 1


def test_a_deleted_message_is_asked_for_once(toys):
    toys.owner.delete(toys.owner.slash("/toy say").message)
    with toys.requests() as made:
        for _ in range(5):
            toys.owner.slash("/toy edit")
    assert len(refused(made)) == 1
    assert failures == [("edit", "message_gone")] * 5


def test_a_deleted_log_channel_is_asked_for_once(toys):
    log = toys.channel("log")
    toys.enable("toy", log_channel=log.mention)
    toys.discord.delete_channel(log)
    with toys.requests() as made:
        for _ in range(5):
            toys.owner.slash("/toy note")
    assert len(refused(made)) == 1


def test_a_deleted_role_is_never_asked_for(toys):
    role = toys.role("Hat")
    toys.discord.delete_role(toys.server, role)
    with toys.requests() as made:
        toys.owner.slash("/toy wear", role=str(role.id))
    assert (refused(made), failures) == ([], [("role", "no_permission")])


def test_closed_dms_are_tried_once_for_a_burst(toys):
    toys.owner.close_dms()
    with toys.requests() as made:
        for _ in range(5):
            toys.owner.slash("/toy note")
    assert len(refused(made)) == 1
    assert failures == [("dm", "dm_closed")] * 5


def test_a_dm_to_someone_who_left_says_so(toys):
    ann = toys.member("Ann")
    with toys.at_once():
        ann.slash("/toy note")
        ann.leave()
    assert failures == [("dm", "member_gone")]


def test_an_archived_thread_is_reopened_for_an_edit(toys):
    thread = toys.channel("thread", parent=toys.general)
    answer = toys.owner.at(thread).slash("/toy say").message
    toys.discord.archive(thread)
    toys.restart()
    toys.owner.at(thread).slash("/toy edit")
    assert (answer.text, thread.archived) == ("Edited.", False)


def test_a_locked_thread_is_asked_for_once(toys):
    thread = toys.channel("log", parent=toys.general)
    toys.enable("toy", log_channel=thread.mention)
    toys.discord.archive(thread, locked=True)
    with toys.requests() as made:
        for _ in range(5):
            toys.owner.slash("/toy note")
    assert len(refused(made)) == 1


def test_a_chain_in_an_archived_thread_outlives_a_restart(snake, players):
    thread = snake.channel("thread", parent=snake.general)
    snake.owner.at(thread).slash("/snake add")
    players[0].at(thread).say("apple")
    snake.discord.archive(thread)
    snake.restart()
    assert players[1].at(thread).say("eagle").reactions == ["🐍"]
    assert "Length: 2" in players[1].at(thread).slash("/snake current").text
