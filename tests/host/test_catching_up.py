"""After downtime, each message is handled once, and nothing unseen costs the next player."""

import pytest

from parlorbot import Refused
from parlorbot.plugins import discover
from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.discord.rest import Fault
from support.toys import start, toy

MISSED = "I was away, so I missed this command. Please send it again, and any others like it."


def length(person):
    return int(person.slash("/snake current").text.partition("Length: ")[2].split()[0])


def history_fails(parlor, fault):
    parlor.api.faults = lambda it: fault if it.method == "GET" else None


class TestManyChannelsBehind:
    @pytest.fixture
    def crowd(self, open_parlor):
        """Sixty chains in three servers are a word behind, on 10 requests a second."""
        options = {"snake": {"update_topic": "off", "allow_consecutive": "on"}}
        games = {"default_games": ("snake", "wordbattle"), "games": options}
        parlor = open_parlor(*discover().games, requests_per_second=10, **games)
        servers = [parlor.server, *map(parlor.discord.add_server, "AB")]
        parlor.tables = [
            Person.owning(parlor.discord, server).at(parlor.discord.add_channel(server, f"c{n}"))
            for server in servers
            for n in range(20)
        ]
        for each in parlor.tables:
            each.say("!snake add")
            each.say("apple")
        parlor.advance(60)
        with parlor.stopped():
            parlor.missed = [each.say("echo") for each in parlor.tables]
            parlor.api.latency = 0.15
        parlor.advance(2)
        return parlor

    def test_a_command_in_the_same_server_does_not_wait(self, crowd):
        said = crowd.owner.say("!word")
        crowd.advance(1)
        assert "Unscramble" in said.answer

    def test_a_live_move_has_its_channel_read_first(self, crowd):
        move = crowd.tables[-1].say("onion")
        crowd.advance(1.5)
        assert (move.reactions, crowd.missed[-2].reactions) == (["🐍"], [])

    def test_no_word_is_lost_however_long_its_turn_takes(self, crowd):
        crowd.api.ban(600)
        move = crowd.tables[-1].say("onion")
        crowd.advance(660)
        assert all(each.reactions == ["🐍"] for each in (*crowd.missed, move))

    def test_a_crash_halfway_loses_none(self, crowd):
        crowd.restart(crash=True)
        crowd.advance(60)
        moves = [each.say("onion") for each in crowd.tables]
        crowd.advance(60)
        assert all(each.reactions == ["🐍"] for each in moves)


def test_a_word_waits_out_ten_minutes_of_errors_if_nobody_is_playing(snake, players):
    players[0].say("apple")
    with snake.stopped():
        missed = players[1].say("echo")
        history_fails(snake, Fault(503))
    snake.advance(600)
    history_fails(snake, None)
    snake.advance(30)
    assert missed.reactions == ["🐍"]


def test_the_cursor_stays_before_what_could_not_be_read(snake, players):
    players[0].say("apple")
    with snake.stopped():
        missed = players[1].say("echo")
        history_fails(snake, Fault(403))
    with snake.stopped():
        history_fails(snake, None)
    assert missed.reactions == ["🐍"]


@pytest.mark.parametrize("change", ["deleted", "edited"])
@pytest.mark.parametrize("chat", [0, 1, 150])
def test_a_last_word_that_changed_unseen_costs_the_next_player_nothing(
    snake, players, change, chat
):
    ann, bob, cat = players
    ann.say("apple")
    last = bob.say("eight")
    for _ in range(chat):
        cat.say("nice one")
    with snake.stopped():
        bob.delete(last) if change == "deleted" else bob.edit(last, "eerie")
    snake.advance(3600)
    assert cat.say("eagle").reactions == ["⏱️"]
    assert f"was {change}. It was eight, and it stands." in snake.general.bot_said[-2]
    assert "No harm done! Next letter: T" in snake.general.bot_said[-1]
    assert length(ann) == 2


def test_an_unchanged_last_word_is_looked_at_once_and_mistakes_still_count(snake, players):
    ann, bob, _ = players
    ann.say("apple")
    snake.restart(60)
    with snake.requests() as made:
        moves = [bob.say("echo"), ann.say("onion")]
    assert [each.method for each in made] == ["GET", "PUT", "PUT"]
    snake.restart(60)
    assert [each.reactions for each in (*moves, bob.say("zebra"))] == [["🐍"], ["🐍"], ["❌"]]


def test_a_word_whose_reaction_was_lost_in_a_crash_costs_nobody(snake, players):
    ann, bob, cat = players
    ann.say("apple")
    with snake.crashing(60):
        bob.say("echo")
    assert (cat.say("eagle").reactions, length(ann)) == (["⏱️"], 2)


def test_a_failing_look_at_the_last_word_holds_nobody_up(snake, players):
    players[0].say("apple")
    snake.restart(60)
    history_fails(snake, Fault(503))
    assert players[1].say("echo").reactions == ["🐍"]


def test_a_word_missed_in_a_thread_that_was_then_archived_counts(snake, players):
    thread = snake.channel("thread", parent=snake.general)
    ann, bob, cat = (each.at(thread) for each in players)
    snake.owner.at(thread).slash("/snake add")
    ann.say("apple")
    with snake.stopped():
        missed = bob.say("echo")
        snake.discord.archive(thread)
    snake.advance(60)
    assert (missed.reactions, cat.say("onion").reactions) == (["🐍"], ["🐍"])


def test_mistakes_are_free_until_the_news_has_been_delivered_and_read(snake, players):
    ann, bob, cat = players
    ann.say("apple")
    snake.advance(5)
    closed = [Fault(429, retry_after=60, shared=True)]
    snake.api.faults = lambda it: closed.pop() if closed and it.method == "POST" else None
    bob.say("zebra")
    snake.advance(5)
    ann.say("mango")
    snake.advance(45)
    assert cat.say("eagle").reactions == ["⏱️"]
    snake.advance(15)
    assert cat.say("eagle").reactions == ["❌"]


def test_a_throttled_word_is_not_replayed_and_costs_nobody(open_parlor):
    parlor = open_parlor(*discover().games, throttle=True, default_games=("snake",))
    ann, bob, chat = parlor.member("Ann"), parlor.member("Bob"), parlor.channel("chat")
    parlor.owner.say("!snake add")
    bob.say("apple")
    parlor.advance(5)
    for _ in range(30):
        ann.at(chat).say("!snake nonsense")
    ann.say("echo")
    assert parlor.owner.say("onion").reactions == ["⏱️"]
    ignored = ann.say("eagle")
    parlor.restart(60, crash=True)
    assert parlor.general.bot_said[-1] == (
        "I fell behind, and some words didn't count. The last word is apple. Next letter: E"
    )
    assert (ignored.reactions, length(bob)) == ([], 1)


@pytest.mark.parametrize("line", ["no", "crash", "leave"])
def test_what_was_refused_failed_or_a_command_is_not_replayed_as_a_move(open_parlor, line):
    game, heard = toy(), []

    @game.on_message(catch_up=True)
    def hear(ctx, message):
        heard.append(message.text)
        raise Refused("No.", private=True) if message.text == "no" else RuntimeError

    @game.command(unprefixed=lambda ctx: not heard)
    def leave(ctx):
        """Leave."""
        heard.append("left")

    parlor = start(open_parlor, game, held=True)
    with parlor.expecting_errors(), parlor.crashing():
        parlor.owner.say(line)
    assert len(heard) == 1


def test_missed_commands_get_one_notice_in_any_games_channel(open_parlor):
    parlor = start(open_parlor, toy(), held=True)
    assert parlor.owner.say("!toy hold").answer == "Held."
    with parlor.stopped():
        parlor.owner.say("!someone-elses")
        first = parlor.owner.say("!toy hold")
        parlor.owner.say("!toy nonsense")
        parlor.owner.say("!help")
    parlor.restart()
    assert parlor.general.bot_said == ["Held.", "Held.", MISSED]
    assert parlor.general.messages[-1].reply_to == first.id


def test_a_slash_command_in_a_channel_that_is_behind_sees_the_missed_words(snake, players):
    players[0].say("apple")
    with snake.stopped():
        players[1].say("echo")
        history_fails(snake, Fault(503))
    used = players[0].slash("/snake current")
    snake.advance(5)
    history_fails(snake, None)
    snake.advance(4)
    assert "Length: 2" in used.text
