"""When in doubt, a message may count, but it never costs."""

import pytest


def test_a_good_word_counts_with_emoji_smileys_or_a_remark(table):
    table.play("eagle🦅")
    for text in ["eight 🎱", "🐯 tiger :)", "rabbit (finally)", "*tea", "ant<3", "toe <:foot:12>"]:
        table.parlor.advance(5)
        player = table.dan if table.length % 2 else table.cat
        assert player.say(text).reactions == [table.good], text
    assert "Last word: toe" in table.status


def test_what_may_be_chat_is_left_alone(table):
    chat = [
        "привет",
        "哈哈",
        "+1",
        "100",
        "10/10",
        "2nd",
        "lol😂",
        "nice 👍",
        "zebra (?)",
        "yes/no",
        *["o7", "T-T", "x3", "xP", "uwu", "OwO"],
    ]
    for text in chat:
        message = table.bob.say(text)
        assert (message.reactions, message.answers) == ([], []), text
    assert table.length == 1


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("eagle 🦅", "eagle was already used in this"),
        ("eeggle (I think)", "That word is not in my dictionary."),
        ("e\N{CYRILLIC SMALL LETTER IE}rie", "That word"),
    ],
)
def test_a_doubtful_word_with_the_right_letter_is_told_why_it_did_not_count(table, text, why):
    table.play("eagle")
    message = table.cat.say(text)
    assert message.reactions == []
    assert message.answer.startswith(why)
    assert message.answer.endswith("No harm done! Next letter: E")
    assert table.length == 2


def test_those_hints_cannot_flood_the_channel(table):
    assert [len(table.ann.say("eagle 🦅").answers) for _ in range(3)] == [1, 0, 0]
    table.parlor.advance(10)
    assert table.ann.say("eagle 🦅").answers


@pytest.mark.parametrize(
    "shown", ["zealot 🦓", "eight lol", "zealot lol", "<@123> eight", "-eight", "k:eight"]
)
def test_following_a_word_that_got_no_mark_costs_nothing_until_the_next_move(table, shown):
    table.bob.say(shown)
    table.parlor.advance(600)
    misled = table.cat.say("tiger")
    assert misled.reactions == ["⏱️"]
    assert misled.answer == (
        "That doesn't follow the last word that counted. No harm done! Next letter: E"
    )
    table.play("echo")
    assert table.cat.say("tiger").reactions == ["❌"]


@pytest.mark.parametrize("chat", ["what an odd night", "eight is what I would have said"])
def test_plain_chat_excuses_nothing(table, chat):
    table.bob.say(chat)
    assert table.cat.say("tiger").reactions == ["❌"]


def test_whoever_takes_a_doubtful_move_for_chat_is_forgiven(table):
    assert table.bob.say("excellent 👍").reactions == [table.good]
    table.parlor.advance(30)
    assert "No harm done! Next letter: T" in table.bob.say("eagle").answer
    assert table.length == 2


def test_long_chat_costs_no_query_of_the_games(table):
    with table.parlor.queries() as queries:
        table.bob.say("eight is what I would have said")
    assert [each for each in queries if f"{table.game}_" in each] == []
