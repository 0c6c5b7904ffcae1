import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlorbot_lexicon import Reading, has_run_out, read_message, read_move


@pytest.mark.parametrize(
    "text",
    ["eagle", "Éagle!", "**eagle**", "> eagle", "eagle ?", "“eagle”…", "||eagle||", "ｅａｇｌｅ"],
)
def test_these_surely_play_eagle(text):
    assert read_message(text) == Reading("eagle", True, ("eagle",))


@pytest.mark.parametrize(
    "text",
    [
        *[
            "eagle🦅",
            "eagle 🦅",
            "🦅eagle🦅",
            "🦅 eagle! 🦅",
            "**eagle** 🦅",
            "eagle❤️",
            "eagle 👍🏽",
        ],
        *[
            "eagle 👨‍👩‍👧",
            "eagle🇫🇷",
            "eagle 1️⃣",
            "eagle™",
            "eagle ℹ️",
            "eagle🩷",
            "eagle‼️",
            "eagle\n🦅",
        ],
        *[
            "eagle <:bird:12>",
            "eagle<a:bird:12>",
            "eagle :bird:",
            "eagle :)",
            "eagle:)",
            "eagle)))",
        ],
        *["eagle :D", "eagle:D", "eagle :-P", "eagle <3", "eagle<3", "eagle xD", "eagle ^^"],
        *["eagle o7", "eagle T-T", "uwu eagle x3"],
        *["eagle :(", "eagle T_T", "eagle ¯\\_(ツ)_/¯", ":) eagle"],
        *["eagle (finally)", "eagle(s)", "eagle [is it a word?]", "eagle (oh no", "eagle（鷲）"],
        *["eagle (see <@123>)", "**eagle** (at last!) 🦅", "(sorry) eagle", "eagle (a (big) bird)"],
        *["*eagle", "eagle*", "eagle-", "eagle;", "#eagle"],
    ],
)
def test_these_play_eagle_if_it_is_good(text):
    assert read_message(text) == Reading("eagle", False, ("eagle",))


@pytest.mark.parametrize(
    "text",
    [
        *[
            "привет",
            "哈哈",
            "ㅋㅋㅋ",
            "ок",
            "مرحبا",
            "γεια",
            "ざんねん!",
            "привет 👋",
            "+1",
            "-1",
            "42",
        ],
        *["10/10", "100%", "🦅", ":eagle:", "xD", ":D", "<@123>", "https://example.com/eagle", ""],
        "the eagle has landed at last",
    ],
)
def test_nobody_would_take_these_for_a_move(text):
    assert read_message(text) == Reading()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("eagle lol", "eagle lol"),
        ("Eagle, I guess 🦅", "eagle guess"),
        ("<@123> eagle", "eagle"),
        ("eagle https://example.com/a", "eagle"),
        ("!play eagle", "play eagle"),
        ("(eagle)", "eagle"),
        ("eagle 哈哈", "eagle"),
        ("2nd", "nd"),
    ],
)
def test_these_are_chat_that_somebody_might_follow(text, shown):
    assert read_message(text) == Reading(words_shown=tuple(shown.split()))


@pytest.mark.parametrize(
    ("text", "is_sure"),
    [("e4sy", True), ("x-ray", True), ("it's", True), ("yes/no", False), ("eaglе", False)],
)
def test_digits_are_a_sure_mistake_and_other_symbols_a_doubtful_one(text, is_sure):
    reading = read_message(text)
    assert (reading.word, reading.is_sure) == (text, is_sure)


@given(st.text() | st.text("ae 1:()[]<3*!🦅яD-\n"))
def test_a_sure_move_is_what_read_move_says_and_any_move_is_one_token(text):
    reading = read_message(text)
    assert not reading.is_sure or reading.word == read_move(text)
    assert reading.word is None or reading.word.split() == [reading.word]


def test_a_start_has_run_out_when_fewer_than_three_known_words_are_left():
    assert has_run_out("ng", lambda words: [])
    assert not has_run_out("x", lambda words: words[:3])
    assert has_run_out("x", lambda words: words[:4])
    assert not has_run_out("s", lambda words: [each for each in words if each[-1] != "o"])
    assert has_run_out("s", lambda words: words)


def test_nothing_is_asked_when_too_few_can_be_gone():
    assert not has_run_out("s", pytest.fail, most_taken=1000)
