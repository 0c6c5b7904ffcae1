from itertools import pairwise

import pytest

from parlorbot.discord.delivery.topics import WINDOW_SECONDS


@pytest.fixture
def room(snake):
    """A second Snake channel, whose owner had given it a topic."""
    room = snake.channel("room")
    snake.discord.set_topic(room, "Be *kind*.")
    snake.owner.slash("/snake add", channel=room)
    return room


def test_the_topic_shows_the_chain_after_the_owners_text(snake, chain, room):
    assert room.topic == "Be *kind*.\n⟦Snake: 0 words · record 0⟧"
    chain("apple", room)
    assert room.topic == "Be *kind*.\n⟦Snake: 1 word · record 1⟧"


def test_play_never_waits_and_the_latest_wins(snake, chain, room):
    with snake.requests() as requests:
        chain("apple eagle echo onion", room)
        assert "1 word" in room.topic
        snake.advance(WINDOW_SECONDS)
    assert "4 words · record 4" in room.topic
    assert [each.status for each in requests if each.method == "PATCH"] == [200, 200]


def test_in_a_busy_channel_the_topic_is_renewed_every_five_minutes(snake, ann, bob):
    snake.enable("snake", allow_duplicates="on")
    with snake.requests() as requests:
        for player in [ann, bob] * 30:
            snake.advance(60)
            player.say("eagle")
    edits = [each for each in requests if each.method == "PATCH"]
    assert {each.status for each in edits} == {200}
    assert all(later.at - earlier.at < 310 for earlier, later in pairwise(edits[2:]))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("/snake remove", {}),
        ("/games release", {}),
        ("/games disable", {"game": "snake"}),
        ("/games set", {"game": "snake", "setting": "update_topic", "value": "off"}),
    ],
)
def test_only_the_owners_text_is_left_when_snake_leaves(snake, room, command, options):
    snake.owner.at(room).slash(command, **options)
    snake.advance(1)
    assert room.topic == "Be *kind*."


def test_the_line_goes_even_if_the_bot_restarts_while_waiting_to_remove_it(snake, chain, room):
    chain("apple", room)
    snake.owner.slash("/snake remove", channel=room)
    snake.restart(10, crash=True)
    snake.advance(2 * WINDOW_SECONDS)
    assert room.topic == "Be *kind*."


def test_what_the_owner_writes_meanwhile_is_kept(snake, chain, room):
    chain("apple eagle", room)
    snake.discord.set_topic(room, f"New rules! {room.topic} Have fun.")
    snake.advance(WINDOW_SECONDS)
    assert room.topic == ("New rules! Be *kind*. Have fun.\n⟦Snake: 2 words · record 2⟧")


def test_a_topic_with_no_room_left_is_not_cut(snake, chain, room):
    snake.discord.set_topic(room, "x" * 1020)
    chain("apple", room)
    assert room.topic == "x" * 1020


def test_without_manage_channels_no_edit_is_tried(snake, chain, room):
    snake.discord.deny_bot(room, "MANAGE_CHANNELS")
    with snake.requests() as requests:
        chain("apple", room)
    assert [each.method for each in requests] == ["PUT"]


def test_a_thread_has_no_topic_to_edit(snake, chain):
    thread = snake.channel("thread", parent=snake.general)
    with snake.requests() as requests:
        snake.owner.slash("/snake add", channel=thread)
        chain("apple", thread)
    assert "PATCH" not in [each.method for each in requests]


def test_an_owners_own_brackets_are_left_alone(snake, chain, room):
    lounge = snake.channel("lounge")
    for channel in (room, lounge):
        snake.discord.set_topic(channel, "⟦Rules: be kind⟧")
    snake.restart()
    assert lounge.topic == "⟦Rules: be kind⟧"
    assert room.topic.startswith("⟦Rules: be kind⟧\n⟦Snake: ")


def test_the_topic_catches_up_once_the_bot_is_allowed_to_edit_it(snake, room):
    snake.discord.deny_bot(room, "MANAGE_CHANNELS")
    snake.owner.slash("/snake remove", channel=room)
    snake.advance(WINDOW_SECONDS)
    snake.discord.deny_bot(room)
    assert room.topic == "Be *kind*."
