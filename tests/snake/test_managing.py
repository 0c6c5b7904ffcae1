import pytest


def test_there_is_no_snake_channel_at_first(parlor):
    parlor.enable("snake")
    assert parlor.owner.say("apple").reactions == []
    assert "Add one with /snake add" in parlor.owner.slash("/snake channels").text
    assert "A manager can add one" in parlor.member("Ann").slash("/snake current").text


@pytest.mark.parametrize("command", ["add", "remove", "channels", "reset", "restore", "set"])
def test_managing_takes_a_manager(snake, ann, command):
    refusal = ann.slash(f"/snake {command}")
    assert refusal.private
    assert "you need the Manage Server permission" in refusal.text
    assert "you need the Manage Server permission" in ann.say(f"!snake {command}").answer


def test_bare_names_that_other_bots_use_are_not_snakes(snake, chain):
    chain("apple")
    assert snake.owner.say("!reset").answers == []
    assert "Length: 1" in snake.owner.say("!snake").answer


def test_adding_another_channel_tells_both_places(snake):
    room = snake.channel("room")
    assert snake.owner.say("!snake add room").answer == "#room is a Snake channel now."
    assert "Snake is on!" in room.bot_said[0]
    assert "is a Snake channel already" in snake.owner.slash("/snake add", channel=room).text


def test_adding_a_channel_names_the_permissions_missing_there(snake):
    room = snake.channel("room")
    snake.discord.deny_bot(room, "ADD_REACTIONS", "MANAGE_CHANNELS", "MANAGE_MESSAGES")
    answer = snake.owner.slash("/snake add", channel=room).text
    assert "Add Reactions to mark each word" in answer
    assert "Manage Channels to show the chain in the topic" in answer
    assert "Manage Messages" not in answer


def test_a_channel_that_the_bot_cannot_write_in_is_refused(snake):
    room = snake.channel("room")
    snake.discord.deny_bot(room, "SEND_MESSAGES")
    refusal = snake.owner.slash("/snake add", channel=room)
    assert refusal.text == "I can't play in #room until I'm given Send Messages there."


def test_channels_lists_each_with_its_chain(snake, chain):
    snake.owner.slash("/snake add", channel=snake.channel("room"))
    chain("apple eagle")
    assert snake.owner.slash("/snake channels").text.splitlines() == [
        "Snake channels",
        "#general · 2 words · record 2",
        "#room · 0 words · record 0",
    ]


def test_current_elsewhere_points_to_the_snake_channels(snake, ann):
    answer = ann.at(snake.channel("lounge")).slash("/snake current")
    assert answer.text == "Snake is played in #general."


def test_a_removed_channel_is_silent_and_keeps_its_record(snake, chain, ann):
    chain("apple eagle")
    snake.owner.slash("/snake remove")
    assert ann.say("echo").reactions == []
    assert "is not a Snake channel" in snake.owner.slash("/snake remove").text
    assert "It stands at 2 words, ending in eagle" in snake.owner.slash("/snake add").text
    assert "Record: 2" in ann.slash("/snake current").text


def test_disabling_keeps_records(snake, chain, ann):
    chain("apple eagle")
    snake.owner.slash("/games disable", game="snake")
    assert ann.say("echo").reactions == []
    snake.enable("snake")
    snake.owner.slash("/snake add")
    assert "Record: 2" in ann.slash("/snake current").text
    assert "1 word" in ann.slash("/snake stats").text


def test_reset_empties_the_chain_and_keeps_the_record(snake, chain, ann):
    chain("apple eagle")
    assert "@Olive reset the chain at 2 words" in snake.owner.slash("/snake reset").text
    assert "Length: 0 · Record: 2" in ann.slash("/snake current").text
    assert "is empty already" in snake.owner.slash("/snake reset").text


@pytest.mark.parametrize("ending", ["zebra", "!snake reset"])
def test_restore_brings_back_the_chain_with_its_used_words(snake, chain, ann, bob, ending):
    chain("apple eagle")
    snake.owner.say(ending)
    restored = snake.owner.slash("/snake restore").text
    assert "It stands at 2 words, ending in eagle. Next letter: E" in restored
    snake.enable("snake", failure_action="warn")
    snake.advance(5)
    assert "already used" in ann.say("eagle").answer
    snake.advance(5)
    assert "twice in a row" in bob.say("echo").answer
    assert ann.say("echo").reactions == ["🐍"]


def test_restore_puts_aside_the_few_words_played_since(snake, chain, cat):
    chain("apple eagle")
    cat.say("zebra")
    chain("ease")
    snake.owner.slash("/snake restore")
    assert [move.answer for move in chain("ease echo")] == ["", ""]
    assert "Length: 4 · Record: 4" in cat.slash("/snake current").text


def test_mistakes_on_the_empty_chain_do_not_use_up_the_restore(snake, chain, cat):
    chain("apple eagle")
    cat.say("zebra")
    cat.say("no")
    assert "It stands at 2 words" in snake.owner.slash("/snake restore").text


def test_there_is_one_restore_for_each_break(snake, chain, cat):
    assert "no break or reset to undo" in snake.owner.slash("/snake restore").text
    chain("apple")
    cat.say("zebra")
    snake.owner.slash("/snake restore")
    assert "no break or reset to undo" in snake.owner.slash("/snake restore").text


def test_restoring_over_a_longer_chain_asks_first_and_keeps_its_record(snake, chain, cat):
    chain("apple")
    cat.say("zebra")
    chain("mango onion night")
    question = snake.owner.slash("/snake restore").message
    assert "Length: 3" in cat.slash("/snake current").text
    assert "Manage Server" in cat.click(question, "Restore 1 word").text
    snake.restart()
    assert "ending in apple" in snake.owner.click(question, "Restore 1 word").text
    assert "Length: 1 · Record: 3" in cat.slash("/snake current").text
    assert question.labels == []


def test_a_deleted_snake_channel_is_dropped(snake):
    room = snake.channel("room")
    snake.owner.slash("/snake add", channel=room)
    snake.discord.delete_channel(room)
    assert len(snake.owner.slash("/snake channels").text.splitlines()) == 2


def test_players_are_told_when_an_owner_takes_the_channel_away(snake):
    snake.owner.slash("/games release")
    assert "Snake has left this channel" in snake.general.bot_said[-1]
