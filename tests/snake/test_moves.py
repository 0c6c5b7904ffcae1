import pytest


def test_a_good_word_gets_the_reaction_and_nothing_else(snake, ann):
    move = ann.say("apple")
    assert move.reactions == ["🐍"]
    assert move.answers == []


def test_words_are_tidied_and_accents_fold(chain, cat):
    chain('**Café** "EAGLE!" écho')
    assert "Next letter: O" in cat.slash("/snake current").text


@pytest.mark.parametrize(
    "chat", ["nice one", "", "?!", "🎉", "<@123>", "https://example.com", "!unknown", "?rank"]
)
def test_chat_is_left_alone(chain, bob, chat):
    chain("apple")
    message = bob.say(chat)
    assert (message.reactions, message.answers) == ([], [])
    assert bob.say("eagle").reactions == ["🐍"]


def test_a_command_is_not_a_move(chain, bob):
    chain("apple")
    command = bob.say("!current")
    assert command.reactions == []
    assert "Last word: apple, by @Ann" in command.answer


def test_words_outside_a_snake_channel_are_ignored(snake, ann):
    assert ann.at(snake.channel("lounge")).say("apple").reactions == []


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("zebra", "zebra doesn't start with E"),
        ("e-mail", "e-mail has something other than the letters A to Z"),
        ("e4sy", "That word has something other than the letters A to Z"),
        ("ex", "ex is too short (words need 3 letters)"),
        ("Éagle", "eagle was already used in this chain"),
    ],
)
def test_a_mistake_names_its_rule_and_resets_the_chain(chain, cat, word, reason):
    chain("apple eagle")
    mistake = cat.say(word)
    assert mistake.reactions == ["❌"]
    assert f"@Cat broke the chain at 2 words: {reason}." in mistake.answer
    assert "Length: 0" in cat.slash("/snake current").text


def test_nobody_plays_twice_in_a_row(chain, ann):
    chain("apple")
    assert "Nobody may play twice in a row" in ann.say("eagle").answer


def test_a_new_chain_takes_any_letter_from_anyone_and_forgets_used_words(snake, chain, ann, cat):
    chain("apple")
    cat.say("zebra")
    snake.advance(5)
    assert ann.say("apple").reactions == ["🐍"]


def test_a_mistake_on_an_empty_chain_breaks_nothing(snake, ann):
    mistake = ann.say("no")
    assert mistake.reactions == ["❌"]
    assert mistake.answer == (
        "@Ann: no is too short (words need 3 letters). Any word starts the chain."
    )


def test_duplicates_can_be_allowed(snake, chain):
    snake.enable("snake", allow_duplicates="on")
    assert len(chain("eagle eagle eagle")) == 3


def test_consecutive_words_can_be_allowed(snake, chain, ann):
    snake.enable("snake", allow_consecutive="on")
    chain("apple")
    assert ann.say("eagle").reactions == ["🐍"]


def test_the_shortest_length_can_change(snake, chain, ann):
    snake.enable("snake", min_length=1)
    chain("a at")
    snake.enable("snake", min_length=5)
    assert "(words need 5 letters)" in ann.say("tree").answer


def test_warn_leaves_the_chain_and_the_message(snake, chain, bob):
    snake.enable("snake", failure_action="warn")
    chain("apple")
    mistake = bob.say("zebra")
    assert (mistake.reactions, mistake.deleted) == (["❌"], False)
    assert mistake.answer == "@Bob: zebra doesn't start with E. Next letter: E"
    assert bob.say("eagle").reactions == ["🐍"]


def test_delete_removes_the_message_and_leaves_the_chain(snake, chain, bob):
    snake.enable("snake", failure_action="delete")
    chain("apple")
    mistake = bob.say("zebra")
    assert (mistake.reactions, mistake.deleted) == (["❌"], True)
    assert mistake.answer == "@Bob: zebra doesn't start with E. Next letter: E"
    assert bob.say("eagle").reactions == ["🐍"]


def test_delete_only_warns_where_the_bot_may_not_delete(snake, chain, bob):
    snake.enable("snake", failure_action="delete")
    snake.discord.deny_bot(snake.general, "MANAGE_MESSAGES")
    chain("apple")
    mistake = bob.say("zebra")
    assert not mistake.deleted
    assert "doesn't start with E" in mistake.answer


def test_the_reactions_can_be_any_emoji_or_the_servers_own(snake, ann):
    [party] = snake.discord.set_emojis(snake.server, "party")
    snake.enable("snake", success_emoji=":party:", failure_emoji="☠")
    assert ann.say("apple").reactions == [party]
    snake.advance(5)
    assert ann.say("zebra").reactions == ["☠️"]


def test_each_channel_has_its_own_chain_and_record(snake, chain, cat):
    thread = snake.channel("side-game", parent=snake.general)
    snake.owner.slash("/snake add", channel=thread)
    chain("apple eagle echo")
    chain("apple", thread)
    assert "Length: 3 · Record: 3" in cat.slash("/snake current").text
    assert "Length: 1 · Record: 1" in cat.at(thread).slash("/snake current").text


def test_a_players_text_stays_text_and_pings_nobody(snake, chain):
    chain("apple")
    [answer] = snake.member("**@everyone**").say("zebra").answers
    assert answer.pinged == set()
    checked = snake.owner.slash("/snake check", word="x_y*z@e<#a").message
    assert "x_y*z@e<#a has something other" in checked.text
    assert "x\\_y\\*z" in checked.content


def test_a_huge_word_is_shown_by_its_ends(cat):
    shown = cat.slash("/snake check", word="a" + "b" * 3998 + "z").text
    assert "…bbbbbbbbbz" in shown
    assert len(shown) < 300


def test_an_edit_of_the_last_word_is_pointed_out_once(snake, chain, ann, bob):
    [word] = chain("apple")
    ann.edit(word, "ant")
    ann.edit(word, "anthill")
    ann.delete(word)
    assert word.answer == "✏️ The last word was edited. It was apple, and it stands. Next letter: E"
    assert bob.say("eagle").reactions == ["🐍"]


def test_a_deletion_of_the_last_word_is_pointed_out(snake, chain, ann):
    [word] = chain("apple")
    ann.delete(word)
    assert "The last word was deleted. It was apple" in word.answer


def test_a_purge_that_takes_the_last_word_is_pointed_out_once(snake, chain):
    words = chain("apple eagle echo")
    snake.discord.purge(*words)
    assert [said for said in snake.general.bot_said if "deleted" in said] == [
        "🗑️ The last word was deleted. It was echo, and it stands. Next letter: O"
    ]


def test_changes_to_earlier_words_and_mere_pins_pass_in_silence(snake, chain, ann):
    first, last = chain("apple eagle")
    ann.edit(first, "ant")
    ann.delete(first)
    snake.discord.repeat("MESSAGE_UPDATE", last)
    assert last.answers == []


def test_without_reactions_words_count_and_the_bot_says_why_once_an_hour(snake, ann, bob):
    snake.discord.deny_bot(snake.general, "ADD_REACTIONS")
    assert "I need Add Reactions and Read Message History" in ann.say("apple").answer
    assert bob.say("eagle").answers == []
    snake.advance(3600)
    assert "Play goes on, but" in ann.say("echo").answer
    assert "Length: 3" in ann.slash("/snake current").text


def test_a_deleted_emoji_is_reported(snake, ann):
    snake.discord.set_emojis(snake.server, "party")
    snake.enable("snake", success_emoji="party")
    snake.discord.set_emojis(snake.server)
    assert "My emoji is gone" in ann.say("apple").answer


def test_the_chain_and_its_used_words_survive_a_crash(snake, chain, ann, bob):
    chain("apple eagle")
    snake.restart(60, crash=True)
    assert ann.say("ease").reactions == ["🐍"]
    snake.advance(5)
    assert "eagle was already used" in bob.say("eagle").answer


def test_an_ordinary_move_costs_one_request(snake, chain, ann):
    chain("apple eagle")
    with snake.requests() as requests:
        ann.say("echo")
        snake.advance(60)
    assert [(each.method, each.path.split("/")[-3]) for each in requests] == [("PUT", "reactions")]


def test_chatter_elsewhere_costs_no_query_and_no_request(snake, ann):
    elsewhere = ann.at(snake.channel("lounge"))
    with snake.queries() as queries, snake.requests() as requests:
        chat = elsewhere.say("apple")
        elsewhere.edit(chat, "pear")
        elsewhere.delete(chat)
        elsewhere.say("!another bot's command", files={"list.txt": b"words"})
    assert (queries, requests) == ([], [])


def test_the_dictionary_is_off_until_a_server_wants_it(snake, chain, cat):
    chain("appple")
    snake.enable("snake", dictionary="on")
    assert "Dictionary words only" in cat.slash("/snake current").text
    assert cat.say("Éclair").reactions == ["🐍"]
    snake.advance(5)
    assert "That word is not in my dictionary" in snake.owner.say("rrrr").answer
