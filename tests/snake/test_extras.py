"""Saves, hard mode and milestones, which are off at first, and the commands check and set."""

from itertools import product

import pytest

WORDS = [f"a{x}{y}a" for x, y in product("bcdfghjklmnp", repeat=2)]


def test_none_of_them_is_on_at_first(snake, chain, ann):
    assert [each.answer for each in chain(" ".join(WORDS[:52]))] == [""] * 52
    assert "broke the chain" in ann.say("zebra").answer


def test_twenty_five_good_words_earn_a_save_which_absorbs_one_mistake(snake, chain, ann):
    snake.enable("snake", saves="on")
    played = chain(" ".join(WORDS[:50]))
    assert [each.answer for each in played[:48]] == [""] * 48
    assert played[48].answer == "🛟 @Ann earned a save, and has 1 now. A save absorbs one mistake."
    assert "Saves: 1. Good words in a row until the next: 25" in ann.slash("/snake stats").text
    assert ann.say("zebra").answer.splitlines() == [
        "🛟 @Ann used a save, so the chain stands.",
        "zebra doesn't start with A. Next letter: A",
        "Saves left: 0",
    ]
    assert "broke the chain at 50 words" in ann.say("mango").answer


def test_a_save_is_ones_own_so_a_griefer_cannot_spend_it(snake, chain, ann, cat):
    snake.enable("snake", saves="on")
    chain(" ".join(WORDS[:50]))
    assert "broke the chain" in cat.say("zebra").answer
    snake.advance(5)
    ann.say("no")  # nothing is at stake in an empty chain
    assert "Saves: 1" in ann.slash("/snake stats").text


def test_a_mistake_starts_the_count_again_and_three_saves_are_the_most(snake, ann):
    snake.enable("snake", saves="on", allow_consecutive="on", grace_seconds=0)
    for word in [*WORDS[:24], "zebra", *WORDS[:24]]:
        ann.say(word)
    assert "Saves: 0. Good words in a row until the next: 1." in ann.slash("/snake stats").text
    for word in WORDS[24:130]:
        ann.say(word)
    assert "Saves: 3, which is the most" in ann.slash("/snake stats").text


def test_milestones_are_the_fiftieth_word_and_every_hundredth(snake, chain):
    snake.enable("snake", milestones="on")
    heard = [each.answer for each in chain(" ".join(WORDS[:101])) if each.answer]
    assert heard == ["🎉 50 words! Keep it going!", "🎉 100 words! Keep it going!"]


@pytest.fixture
def hard(snake):
    snake.enable("snake", hard_mode="on")


def test_hard_mode_takes_the_last_two_letters(hard, chain, cat):
    chain("apple lemon")
    assert "Next letters: ON" in cat.slash("/snake current").text
    assert "night doesn't start with ON" in cat.say("night").answer


@pytest.mark.parametrize("word", ["goat", "ngoma"])
def test_two_letters_that_start_no_known_word_fall_back_to_one(hard, chain, cat, word):
    [ring] = chain("ring")
    assert ring.answer == "Hardly any words are left for NG. Next letter: G"
    assert cat.say(word).reactions == ["🐍"]


def test_races_are_forgiven_in_hard_mode_too(hard, chain, bob, cat):
    chain("apple")
    bob.say("lemon")
    assert cat.say("leaf").reactions == ["⏱️"]


def test_following_a_banned_member_is_forgiven_in_hard_mode_too(snake, hard, chain, bob, cat):
    chain("apple")
    snake.owner.slash("/referee ban", member=bob)
    bob.say("lemon")
    snake.advance(10)
    assert cat.say("onion").reactions == ["⏱️"]


def test_a_change_of_rules_is_announced_and_traps_nobody(snake, chain, ann, bob, cat):
    chain("apple")
    snake.enable("snake", hard_mode="on")
    assert "rules have changed. Next letter: E\nHard mode" in "".join(snake.general.bot_said)
    assert bob.say("eagle").reactions == ["🐍"]
    snake.enable("snake", hard_mode="off")
    assert "Next letter: E" in cat.slash("/snake current").text
    assert ann.say("echo").reactions == ["🐍"]


def test_only_the_channels_whose_rules_change_are_told(snake):
    room = snake.channel("room")
    snake.owner.slash("/snake add", channel=room)
    snake.owner.slash("/games set", game="snake", setting="min_length", value="5", channel=room)
    snake.enable("snake", min_length=4, milestones="on")
    told = [sum("have changed" in it for it in each.bot_said) for each in (snake.general, room)]
    assert told == [1, 1]


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("Echo!", "✅ echo would count. Go ahead!"),
        ("echo 📣", "✅ echo would count. Go ahead!"),
        ("eagle", "❌ eagle was already used in this chain."),
        ("ezzz", "❌ ezzz is not in my dictionary."),
        ("zebra", "⏳ It wouldn't count now, but it may later. zebra doesn't start with E."),
        ("two words", "That would be taken as chat, not as a move. Give me one word."),
    ],
)
def test_check_answers_privately_and_changes_nothing(snake, chain, cat, word, answer):
    snake.enable("snake", dictionary="on")
    chain("apple eagle")
    checked = cat.slash("/snake check", word=word)
    assert (checked.text, checked.private) == (answer, True)
    assert checked.message.labels == ["Appeal"] * (word == "ezzz")
    assert "Length: 2" in cat.slash("/snake current").text


def test_a_typed_check_is_snakes_in_its_channel_and_shiritoris_elsewhere(snake, cat):
    snake.enable("shiritori")
    elsewhere = cat.at(snake.channel("lounge"))
    cat.say("!check zzzq")
    elsewhere.say("!check zzzq")
    assert [each[0] for each in cat.dms] == ["✅", "❌"]
    assert "Snake is played in #general" in elsewhere.slash("/snake check", word="apple").text


def test_set_carries_on_from_another_bot(snake, ann, bob):
    answer = snake.owner.say("!snake set 420 Eagle 421").answer
    assert "It stands at 420 words, ending in eagle. Next letter: E\nThe record is 421." in answer
    snake.advance(5)
    assert "already used" in ann.say("eagle 🦅").answer
    assert ann.say("echo").answers == []
    assert "passed the old record of 421 words" in bob.say("onion").answer


def test_set_forgives_a_word_for_the_chain_as_it_was(snake, chain, cat):
    chain("apple")
    snake.owner.slash("/snake set", last_word="mango")
    assert cat.say("eagle").reactions == ["⏱️"]


def test_shortening_a_chain_keeps_its_record_until_that_is_set_too(snake, ann):
    snake.owner.slash("/snake set", length=4200, last_word="apple")
    assert "Its length was 4,200" in snake.owner.slash("/snake set", length=420).text
    assert "Length: 420 · Record: 4,200" in ann.slash("/snake current").text
    snake.owner.slash("/snake reset")
    snake.owner.slash("/snake set", record=100)
    snake.owner.slash("/snake restore")
    assert "Length: 420 · Record: 420" in ann.slash("/snake current").text


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({}, "Give me a length, a last_word or a record."),
        ({"length": 5}, "give me its last_word too"),
        ({"last_word": "b4d"}, "of the letters A to Z"),
        ({"length": 5, "last_word": "apple", "record": 4}, "can't be below the chain's length"),
    ],
)
def test_set_refuses_what_makes_no_chain(snake, options, why):
    assert why in snake.owner.slash("/snake set", **options).text
    assert "Length: 0 · Record: 0" in snake.owner.slash("/snake current").text


def test_a_typed_value_may_be_named_to_pass_over_those_before_it(parlor):
    parlor.enable("snake")
    owner = parlor.owner
    owner.slash("/snake add")
    owner.say("!snake set 420 eagle")
    owner.say("!snake set record: 500")
    owner.say("!snake reset")
    owner.say("!snake restore length:420")
    assert "Length: 420 · Record: 500" in owner.say("!snake current").answer
