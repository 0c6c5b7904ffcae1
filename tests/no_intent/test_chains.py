"""Snake and Shiritori, played by /say and by mentions."""

from dataclasses import replace

import pytest

from parlorbot_shiritori import matches

HOW = "I can't read ordinary messages. To play, use /say, or start yours with @parlorbot."


@pytest.fixture(autouse=True)
def snake(parlor):
    parlor.enable("snake")
    parlor.owner.slash("/snake add")


def test_a_new_channel_is_told_how_to_play(parlor):
    assert HOW in parlor.general.bot_said[-1]


def test_each_move_is_shown_with_its_player_and_verdict(say, ann, bob):
    assert say(ann, "apple") == "@Ann: apple 🐍"
    assert say(bob, "Eagle") == "@Bob: Eagle 🐍"
    said = say(ann, "zebra")
    assert said.startswith("@Ann: zebra ❌\n💥 @Ann broke the chain at 2 words")


def test_a_mention_is_as_good_as_typing(say, ann, bob, bot):
    assert ann.say(f"{bot} snake").reactions == ["🐍"]
    assert say(bob, "eagle") == "@Bob: eagle 🐍"
    assert "Length: 2" in ann.say(f"{bot} !snake status").answer
    asked = ann.say(f"{bot} help")
    assert (asked.reactions, "To start" in asked.answer) == ([], True)
    assert ann.say(f"thanks {bot}").reactions == []


def test_a_race_has_one_winner_and_costs_the_loser_nothing(parlor, say, ann, bob, cat):
    say(ann, "apple")
    parlor.advance(5)
    with parlor.at_once():
        moves = bob.slash("/say", text="egg"), cat.slash("/say", text="ear")
    assert [each.text for each in moves] == ["@Bob: egg 🐍", "@Cat: ear ⏱️"]


def test_a_typed_word_is_not_judged_and_its_writer_is_told_now_and_then(parlor, ann, bob):
    first = ann.say("apple")
    assert (first.reactions, first.answer) == ([], HOW)
    assert not bob.say("hello").answer  # it has just been said
    parlor.advance(60)
    assert not ann.say("apple").answer
    parlor.advance(300)
    assert ann.say("apple").answer == HOW
    assert not ann.at(parlor.channel("other")).say("apple").answer


def test_following_a_word_that_was_only_typed_is_free_but_chat_is_no_shield(say, ann, bob, cat):
    say(ann, "apple")
    bob.say("egg")
    assert say(cat, "goat").startswith("@Cat: goat ⏱️")
    assert "🐍" in say(bob, "ear", after=30)
    bob.say("rat")
    assert "broke the chain" in say(cat, "zebra")


def test_the_bot_repeats_no_offensive_or_unknown_word(parlor, say, ann, bob):
    assert say(ann, "bitch") == "@Ann: •••ch 🐍"
    assert say(bob, "you xqzzyk <@1> @everyone").startswith("@Bob: you •••yk <@1> ")
    assert "<@1>" not in parlor.general.messages[-1].content.replace("\\<@1>", "")


def test_a_banned_member_is_told_in_private_and_shown_to_nobody(parlor, say, ann, bob):
    parlor.owner.slash("/referee ban", member=ann, reason="Spam")
    refused = ann.slash("/say", text="apple")
    assert (refused.private, "banned" in refused.text) == (True, True)
    assert say(bob, "zebra") == "@Bob: zebra 🐍"


def test_a_flood_is_turned_away_in_private(ann):
    last = [ann.slash("/say", text="one two three") for _ in range(45)][-2:]
    assert [(each.private, "too fast" in each.text) for each in last] == [(True, True)] * 2


def test_a_move_that_the_game_would_delete_is_shown_only_to_its_player(parlor, say, ann, bob):
    parlor.owner.slash("/games set", game="snake", setting="failure_action", value="delete")
    say(ann, "apple")
    said = say(bob, "zebra")
    assert said.startswith("@Bob: ")
    assert "❌" not in said


def test_deleting_the_last_move_is_noticed(parlor, ann):
    move = ann.slash("/say", text="apple")
    parlor.advance(5)
    parlor.owner.delete(move.message)
    assert "The last word was deleted. It was apple" in parlor.general.bot_said[-1]


def test_only_a_real_edit_of_the_last_move_is_one(parlor, ann, bob, bot):
    move, chat = ann.say(f"{bot} apple"), bob.say("nice")
    with parlor.requests() as made:
        bob.edit(chat, "very nice")
        ann.edit(move, f"{bot} Apple")
        parlor.restart()
    assert [each for each in made if each.method == "POST"] == []
    ann.edit(move, "pear")
    assert "The last word was edited" in parlor.general.bot_said[-1]


@pytest.mark.parametrize("in_the_portal", [False, True])
def test_catching_up_counts_mentions_alone(parlor, say, ann, bob, bot, in_the_portal):
    parlor.discord.message_content_enabled = in_the_portal
    say(ann, "apple")
    with parlor.stopped():
        typed, mentioned = bob.say("egg"), bob.say(f"{bot} ear")
    parlor.advance(15)
    assert (typed.reactions, typed.answer, mentioned.reactions) == ([], "", ["🐍"])
    assert say(ann, "rat") == "@Ann: rat 🐍"


def test_a_last_word_from_before_the_intent_went_is_not_taken_as_edited(parlor, say, ann, bob):
    def restart(message_content):
        parlor.config = replace(parlor.config, message_content=message_content)
        parlor.discord.message_content_enabled = message_content
        parlor.restart()

    restart(True)
    assert "say" not in ann.commands
    assert ann.say("apple").reactions == ["🐍"]
    restart(False)
    assert say(bob, "eagle") == "@Bob: eagle 🐍"
    assert not any("edited" in each for each in parlor.general.bot_said)


def test_a_move_is_shown_after_a_crash(parlor, ann):
    with parlor.crashing():
        ann.slash("/say", text="apple")
    parlor.advance(1)
    assert parlor.general.bot_said.count("@Ann: apple 🐍") == 1


def test_shiritori(parlor, say, ann, bob):
    room = parlor.channel("shiritori")
    ann, bob = ann.at(room), bob.at(room)
    parlor.enable("shiritori")
    parlor.owner.at(room).slash("/start_shiritori")
    matches.begin(parlor.server.id, room.id, "banana", parlor.now)
    assert say(ann, "apple") == "@Ann: apple ✅"
    assert say(bob, "zebra").startswith("@Bob: zebra ❌\n")
    assert say(bob, "era") == "@Bob: era ✅"
    assert "repeated apple" in say(ann, "apple")


def test_help_and_the_doctor_say_how_things_are(parlor, ann):
    assert "Where this says to type something, use /say." in ann.slash("/help").text
    assert "message_content = false" in parlor.owner.slash("/games doctor").text


def test_say_where_no_game_listens(parlor, ann):
    refused = ann.at(parlor.channel("other")).slash("/say", text="apple")
    assert (refused.private, "No game here" in refused.text) == (True, True)


def test_the_bot_cannot_be_made_to_spell_a_word_out(say, ann):
    assert say(ann, "f u c k") == "@Ann: ••• ••• ••• •••"


def test_say_and_a_mention_together_are_one_move(parlor, say, ann, bob, bot):
    assert ann.say(f"{bot} /say apple").reactions == ["🐍"]
    assert say(bob, f"{bot} egg") == "@Bob: egg 🐍"
    assert say(ann, "/say goat") == "@Ann: goat 🐍"


@pytest.mark.parametrize(
    ("asked", "answer"),
    [("Help!", "To start"), ("help snake", "To start"), ("snake status", "Length: 1")],
)
def test_a_request_to_the_bot_is_answered_and_is_no_move(parlor, say, ann, bob, bot, asked, answer):
    say(ann, "apple")
    parlor.advance(30)
    message = bob.say(f"{bot} {asked}")
    assert (message.reactions, answer in message.answer) == ([], True)
    assert not bob.say(f"{bot} snake is fun").answer


def test_an_unknown_command_points_to_help_that_can_be_asked_for(ann):
    assert ann.slash("/say", text="!snake xyzzy").text == "See /help snake for its commands."


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("status", "Length: 1"),
        ("Status?", "Length: 1"),
        ("rules", "To start"),
        ("stats Ann", "Ann"),
        ("leaderboard", "Ann"),
        ("/snake current", "Length: 1"),
    ],
)
def test_a_question_after_a_mention_leaves_the_chain_whole(say, ann, bob, bot, asked, answer):
    say(ann, "apple")
    say(ann, "!status", after=30)
    message = bob.say(f"{bot} {asked}")
    assert (message.reactions, answer in message.answer) == ([], True)
    assert say(bob, "eagle") == "@Bob: eagle 🐍"


def test_a_command_with_its_word_after_a_mention_is_answered(ann, bot):
    ann.say(f"{bot} check apple")
    assert ann.dms == ["✅ apple would count. Go ahead!"]


def test_a_word_that_is_also_a_commands_name_can_be_played(say, ann, bob, bot):
    assert say(ann, "status") == "@Ann: status 🐍"
    assert bob.say(f"{bot} start").reactions == ["🐍"]
    assert ann.say(f"{bot} top 🎉").reactions == ["🐍"]
    assert bob.say(f"{bot} profile").reactions == ["🐍"]


@pytest.mark.parametrize(
    ("tried", "advice"),
    [
        ("!check", "Try /snake check <word>."),
        ("!snake curent", "Did you mean /say !snake current?"),
        ("!join", "Type /say !rules to see how to play."),
    ],
)
def test_advice_after_a_slip_names_a_command_as_it_can_be_given(ann, tried, advice):
    assert ann.slash("/say", text=tried).text.endswith(advice)


def test_a_choice_of_games_names_each_command_as_it_can_be_given(parlor, ann):
    parlor.enable("shiritori")
    told = ann.at(parlor.channel("other")).slash("/say", text="!top")
    assert told.text.endswith("Try /say !shiritori top or /say !snake top.")


def test_a_new_prefix_is_shown_with_say(parlor, say, ann):
    assert parlor.owner.slash("/games prefix", prefix="?").text.endswith("Try /say ?help.")
    assert "To start" in say(ann, "?help")
