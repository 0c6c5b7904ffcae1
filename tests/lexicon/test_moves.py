import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlorbot_lexicon import read_move


@pytest.mark.parametrize(
    "text",
    [
        *["apple", "APPLE", "  Apple\n", "apple.", "apple?!", "apple,", "apple...", "apple…"],
        *["**apple**", "*apple*", "_apple_", "__apple__", "~~apple~~", "||apple||", "`apple`"],
        *["```apple```", "```\napple\n```", "***apple***!", "**apple!**", "appl**e**", "**a**pple"],
        *["# apple", "### apple", "-# apple", "> apple", ">>> apple", "- apple", "1. apple"],
        *['"apple"', "'apple'", "“apple”", "‘apple’", "«apple»", '"apple".', "apple !", "¡apple!"],
        *["apple！", "apple。", "~apple~"],
        *["äpplé", "a\u0301pple", "ａｐｐｌｅ", "𝐚𝐩𝐩𝐥𝐞", "ap\u200bple", "\ufeffapple", "apple\xa0"],
    ],
)
def test_these_all_play_apple(text):
    assert read_move(text) == "apple"


@pytest.mark.parametrize(
    ("text", "word"),
    [("Café", "cafe"), ("Straße", "strasse"), ("Œuvre", "oeuvre"), ("smørrebrød", "smorrebrod")],
)
def test_accents_fold(text, word):
    assert read_move(text) == word


@pytest.mark.parametrize(
    "text",
    [
        *["", "   ", "\u200b", "two words", "two\nlines", "apple 🍎", "<@123> apple"],
        *[".", "...", "?!", "**", ":)", "^^", "-", "—", ":D", ":-P", ":3", "<3"],
        *["🐍", "👍🏽", "👨‍👩‍👧", "🇫🇷", "1️⃣", "ℹ️", "™️", "<:party:123>", "<a:party:123>", ":party:"],
        *["<@123>", "<@!123>", "<@&123>", "<#123>", "@everyone", "@here", "<@123>!", "<t:1:R>"],
        *["https://example.com/a_b", "<https://example.com>", "HTTP://EXAMPLE.COM", "example.com"],
        *["www.example.com", "[here](https://example.com)", "discord.gg/abc", "||<@123>||"],
        *["p!help", "t!rank", "-help", ">help", ",help", "!!help", "~help", "xD", "XDDD"],
        *["youtu.be/abc", "twitch.tv/ann", "example.io", "<3<3", "¯\\_(ツ)_/¯", "\\o/"],
        *[":DD", ">:D", "D:", "T_T", "O_o", "o.o"],
        *["!rank", "?help", "/snake", "$balance", ".ping", "🐍<:party:123>"],
    ],
)
def test_these_are_only_chat(text):
    assert read_move(text) is None


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("app1e", "app1e"),
        ("42", "42"),
        ("X-Ray.", "x-ray"),
        ("It’s", "it's"),
        ("a_b", "a_b"),
        ("apple🍎", "apple🍎"),
        ("яблоко", "яблоко"),
    ],
)
def test_symbols_inside_a_word_are_left_for_the_game_to_judge(text, word):
    assert read_move(text) == word


@given(st.text())
def test_any_text_is_chat_or_one_nonempty_token(text):
    word = read_move(text)
    assert word is None or (word and len(word.split()) == 1)


@given(st.text(string.ascii_letters, min_size=1).filter(lambda text: text.lower()[:2] != "xd"))
def test_plain_letters_are_always_a_move(text):
    assert read_move(text) == text.lower()
