"""Restarts, a lost gateway, and servers that come and go."""

from contextlib import nullcontext

import pytest

from parlorbot import md
from parlorbot.discord.gateway import history
from parlorbot.plugins import discover
from parlorbot_sandbox.discord.rest import Fault
from support.toys import start, toy

DAY = 24 * 3600
AWAY = {
    "a stop": lambda parlor: parlor.stopped(),
    "a crash": lambda parlor: parlor.stopped(crash=True),
    "a resumed session": lambda parlor: parlor.disconnected(),
    "a new session": lambda parlor: parlor.disconnected(resume=False),
}
away = pytest.mark.parametrize("away", AWAY.values(), ids=AWAY)

game = toy()


@game.command
def race(ctx):
    """Ten seconds."""
    ctx.after(10, bell)
    ctx.reply("Go.")


@game.timer(raced=True)
def bell(ctx):
    ctx.post("Time.")


@game.on_resume
def back(ctx):
    ctx.post(md("Back with {:g} left.", ctx.time_left(bell) or 0))


@game.on_message
def echo(ctx, message):
    ctx.post(f"Heard {message.text}{' late' * message.late}.")


def fetches(requests):
    return [each for each in requests if each.method == "GET" and each.path.endswith("/messages")]


def length(person):
    return int(
        person.slash("/snake current").text.partition("Length: ")[2].split()[0].replace(",", "")
    )


@away
def test_a_raced_clock_resumes_with_the_time_it_had(open_parlor, away):
    parlor = start(open_parlor, game, held=True)
    parlor.owner.say("!race")
    parlor.advance(4)
    with away(parlor):
        parlor.advance(3600)
    assert parlor.general.bot_said[-1] == "Back with 6 left."
    parlor.advance(5.9)
    assert "Time." not in parlor.general.bot_said
    parlor.advance(0.1)
    assert parlor.general.bot_said[-1] == "Time."


@away
def test_snake_catches_up_with_no_penalty(snake, players, away):
    ann, bob, cat = players
    ann.say("apple")
    with away(snake):
        snake.advance(60)
        missed = [bob.say("eagle"), cat.say("zebra"), cat.say("nice one"), ann.say("echo")]
        snake.advance(60)
    snake.advance(2)
    assert [each.reactions for each in missed] == [["🐍"], ["⏱️"], [], ["🐍"]]
    assert snake.general.bot_said[-1] == (
        "I fell behind, and some words didn't count. The last word is echo. Next letter: O"
    )
    assert length(ann) == 3
    assert "hasn't played" in cat.slash("/snake stats").text
    assert cat.say("zebra").reactions == ["⏱️"]  # too soon to have read that
    snake.advance(8)
    assert cat.say("zebra").reactions == ["❌"]


@away
def test_shiritori_catches_up_and_a_missed_repeat_ends_nothing(parlor, players, away):
    ann, bob, _ = players
    parlor.enable("shiritori")
    parlor.owner.slash(
        "/shiritori words allow", words=" ".join(f"{c}qx" for c in "abcdefghijklmnopqrstuvwxyz")
    )
    word = parlor.owner.slash("/start_shiritori").text[-1].lower() + "qx"
    with away(parlor):
        parlor.advance(60)
        missed = [ann.say(word), bob.say("xqx")]
        parlor.advance(60)
        missed.append(ann.say("xqx"))
    parlor.advance(2)
    assert [each.reactions for each in missed] == [["✅"], ["✅"], ["⏱️"]]
    assert "The last word is xqx" in parlor.general.bot_said[-1]


def test_missed_words_come_before_an_ai_that_was_due_meanwhile(parlor, players):
    ann, bob, _ = players
    parlor.enable("shiritori")
    word = parlor.owner.slash("/start_shiritori").text[-1].lower() + "qx"
    parlor.owner.slash("/shiritori words allow", words=word)
    ann.slash("/invite_ai")
    ann.say(word)
    with parlor.stopped():
        parlor.advance(60)
        missed = bob.say("xylophone")
    assert missed.reactions == ["✅"]


def test_no_word_counts_twice_however_often_it_is_seen(snake, players):
    ann, bob, _ = players
    snake.enable("snake", allow_duplicates=True, allow_consecutive=True)
    first = ann.say("eye")
    with snake.stopped(crash=True):
        second = bob.say("eye")
    for _ in range(2):
        for message in (first, second):
            snake.discord.repeat("MESSAGE_CREATE", message)
        snake.restart(crash=True)
    assert length(ann) == 2


def test_only_channels_with_newer_messages_are_fetched(snake, players):
    ann, bob, _ = players
    quiet, chat = snake.channel("quiet"), snake.channel("chat")
    snake.owner.at(quiet).slash("/snake add")
    ann.say("apple")
    ann.at(quiet).say("apple")
    with snake.requests() as made, snake.stopped():
        bob.say("eagle")
        bob.at(chat).say("eagle")
    assert [each.path for each in fetches(made)] == [f"/channels/{snake.general.id}/messages"]
    ann.slash("/snake current")
    snake.restart()
    with snake.requests() as made:
        snake.restart()
    assert fetches(made) == []


def test_a_live_word_waits_for_the_missed_ones(snake, players):
    ann, bob, cat = players
    ann.say("apple")
    with snake.stopped():
        bob.say("echo")
        snake.api.faults = lambda exchange: Fault(503) if exchange.method == "GET" else None
    live = cat.say("onion")
    assert live.reactions == []
    snake.api.faults = lambda _: None
    snake.advance(1)
    assert (live.reactions, length(ann)) == (["🐍"], 3)


def test_play_goes_on_if_the_missed_words_cannot_be_had(snake, players):
    ann, bob, _ = players
    ann.say("apple")
    with snake.stopped():
        bob.say("echo")
        snake.api.faults = lambda exchange: Fault(500) if exchange.method == "GET" else None
    snake.advance(120)
    assert bob.say("eagle").reactions == ["🐍"]
    assert "not caught up" in [each["event"] for each in snake.logs]


@pytest.mark.parametrize("cause", ["no history", "edited", "refused"])
def test_after_words_that_could_not_be_read_the_next_player_is_told_not_punished(
    snake, players, cause
):
    ann, bob, cat = players
    ann.say("apple")
    with snake.stopped():
        snake.advance(60)
        unread = bob.say("echo")
        if cause == "no history":
            snake.discord.deny_bot(snake.general, "READ_MESSAGE_HISTORY")
        elif cause == "edited":
            bob.edit(unread, "Echo")
        else:
            snake.api.faults = lambda exchange: Fault(403) if exchange.method == "GET" else None
    snake.advance(2)
    assert snake.general.bot_said[-1].endswith("The last word is apple. Next letter: E")
    cat.say("onion")
    assert length(ann) == 1


def test_the_notice_does_not_wait_for_hundreds_of_reactions(open_parlor):
    parlor = open_parlor(*discover().games, requests_per_second=4, default_games=("snake",))
    parlor.owner.say("!snake add")
    parlor.owner.say("apple")
    parlor.advance(10)
    with parlor.stopped():
        skipped = [parlor.owner.say("zebra") for _ in range(700)]
    parlor.advance(6)
    assert parlor.general.bot_said[-1].startswith("I fell behind")
    parlor.advance(200)
    assert all(each.reactions == ["⏱️"] for each in skipped)


def test_a_stop_in_the_middle_of_catching_up_leaves_the_words_for_the_next_start(snake, players):
    players[0].say("apple")
    with snake.stopped():
        players[1].say("echo")
        snake.api.faults = lambda exchange: Fault(503) if exchange.method == "GET" else None
    with snake.stopped():
        snake.api.faults = lambda _: None
    assert length(players[0]) == 2


def test_a_second_reconnection_while_catching_up_leaves_no_timer_waiting(snake, players):
    with snake.stopped():
        players[1].say("no")
        snake.api.faults = lambda exchange: Fault(503) if exchange.method == "GET" else None
    with snake.disconnected(resume=False):
        snake.api.faults = lambda _: None
    snake.advance(10)
    assert snake.general.bot_said[-1].startswith("I fell behind")


def test_many_pages_are_read_in_order_up_to_the_limit(snake, players, monkeypatch):
    monkeypatch.setattr(history, "MOST_MESSAGES", 200)
    snake.enable("snake", allow_duplicates=True)
    assert len(snake.general.bot_said) == 2
    with snake.stopped():
        for turn in range(250):
            players[turn % 2].say(("ask", "kea")[turn % 2])
    assert length(players[0]) == 198  # the first two were the bot's own


def test_missed_commands_and_edited_words_are_left_alone_and_nicknames_kept(snake, players):
    ann, bob, _ = players
    ann.say("apple")
    bob.say("eagle")
    with snake.stopped():
        snake.owner.say("!snake reset")
        ann.edit(ann.say("oops"), "elk")
        ann.say("echo")
    assert length(bob) == 3
    assert "Ann · 2 words" in bob.slash("/snake top").text


def test_words_from_before_a_channel_was_added_are_not_caught_up(parlor, players):
    parlor.enable("snake")
    players[0].say("apple")
    parlor.owner.slash("/snake add")
    parlor.restart()
    assert length(players[0]) == 0


def test_a_game_that_does_not_catch_up_hears_only_what_discord_replays(open_parlor):
    parlor = start(open_parlor, game, held=True)
    with parlor.stopped():
        parlor.owner.say("one")
    with parlor.disconnected():
        parlor.owner.say("two")
    parlor.owner.say("three")
    assert [each for each in parlor.general.bot_said if "Heard" in each] == [
        "Heard two late.",
        "Heard three.",
    ]


@pytest.mark.parametrize(("seconds", "answer"), [(1, "Go."), (5, "")])
def test_a_replayed_command_runs_only_if_it_can_still_be_answered(open_parlor, seconds, answer):
    parlor = start(open_parlor, game)
    with parlor.disconnected():
        used = parlor.owner.slash("/toy race")
        parlor.advance(seconds)
    parlor.advance(10)
    assert used.text == answer
    assert ("Time." in parlor.general.bot_said) == bool(answer)


def test_an_interaction_that_is_delivered_twice_runs_once(open_parlor):
    parlor = start(open_parlor, game)
    parlor.discord.listeners *= 2
    parlor.owner.slash("/toy race")
    assert parlor.general.bot_said == ["Go."]


def test_nothing_more_is_asked_of_a_server_that_removed_the_bot(open_parlor):
    parlor = start(open_parlor, toy_with_many_posts(), requests_per_second=1)
    parlor.advance(10)
    parlor.owner.say("!many")
    parlor.discord.kick_bot(parlor.server)
    with parlor.requests() as made:
        parlor.advance(60)
    assert len(made) <= 1


def toy_with_many_posts():
    chatty = toy()

    @chatty.command
    def many(ctx):
        """Post a lot."""
        for number in range(20):
            ctx.post(str(number))

    return chatty


@pytest.mark.parametrize("meanwhile", [nullcontext, AWAY["a crash"]], ids=["running", "down"])
def test_a_servers_data_goes_30_days_after_it_removes_the_bot(snake, players, meanwhile):
    players[0].say("apple")
    other = snake.discord.add_server("Other")
    with meanwhile(snake):
        snake.discord.kick_bot(snake.server)
    snake.restart(downtime=10 * DAY)
    snake.advance(20 * DAY - 1)
    assert "snake_chain" in snake.traces_of(snake.server)
    snake.advance(1)
    assert snake.traces_of(snake.server) == snake.traces_of(players[0]) == []
    assert snake.traces_of(other) == ["host_server"]
    snake.discord.invite_bot(snake.server)
    assert "snake" not in snake.owner.commands


def test_a_server_that_invites_the_bot_back_keeps_its_data(snake, players):
    players[0].say("apple")
    snake.discord.kick_bot(snake.server)
    snake.advance(29 * DAY)
    snake.discord.invite_bot(snake.server)
    snake.advance(10 * DAY)
    assert length(players[0]) == 1


def test_an_outage_however_long_erases_nothing(snake, players):
    players[0].say("apple")
    snake.discord.set_outage(snake.server, True)
    snake.advance(40 * DAY)
    snake.discord.set_outage(snake.server, False)
    assert length(players[0]) == 1


def test_a_restart_does_not_forget_how_often_a_topic_was_edited(snake, players):
    snake.enable("snake", update_topic=True)
    snake.advance(2)
    players[0].say("apple")
    snake.advance(2)
    with snake.requests() as made:
        snake.restart(crash=True)
        players[1].say("eagle")
        snake.advance(610)
    assert 429 not in [each.status for each in made]
    assert "2 words" in snake.general.topic
