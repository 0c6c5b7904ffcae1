"""What people really type in each language costs them nothing that it shouldn't."""

import pytest

REMARKS = {
    "de": ("tag", "Gans", "hahah haahaha neeein ohh hallo danke gg wtf nice"),
    "es": ("casa", "amor", "jajaj jajja jajsjaj xdxd siiiii hola gracias"),
    "fr": ("table", "école", "mdrr ptdrrr ahah jpp merci salut"),
    "pt": ("casa", "amor", "kk huehue hauhauhau vlw blz oi"),
    "nl": ("kaas", "stoel", "hahah hoi bedankt omg"),
    "pl": ("las", "sok", "hahah dzięki cześć gg"),
    "ru": ("стол", "луч", "хахах пхахах ахаххаха привет спасибо да"),
    "tr": ("kapı", "ılık", "slm selam evet sorry"),
}


@pytest.mark.parametrize("language", REMARKS)
def test_laughter_and_greetings_cost_nothing(abroad, language):
    first_word, word, remarks = REMARKS[language]
    abroad.switch(language, first_word)
    abroad.play(word)
    for remark in remarks.split():
        assert "❌" not in abroad.cat.say(remark).reactions, remark
        abroad.parlor.advance(5)
    assert not abroad.has_ended


def test_a_greeting_still_counts_and_a_real_word_of_few_letters_is_still_a_move(abroad):
    abroad.switch("es", "casa")
    abroad.play("adiós salud")
    assert abroad.cat.say("coco").reactions == ["❌"]


def test_a_joined_word_breaks_no_chain_outside_english(snake_abroad):
    table = snake_abroad
    table.switch("fr")
    table.play("pizza")
    assert table.cat.say("d'accord").reactions == []
    rainbow = table.cat.say("arc-en-ciel")
    assert (rainbow.reactions, "arc-en-ciel" in rainbow.answer) == ([], True)
    assert table.dan.say("lune").reactions == ["⏱️"]
    table.switch("en")
    table.play("box")
    assert table.cat.say("x-ray").reactions == ["❌"]


def test_a_capital_i_from_an_english_keyboard_is_the_one_that_makes_a_word(abroad):
    abroad.switch("tr", "ak")
    abroad.play("kedi Inek kapı Ilık")
    assert abroad.chain.last_word == "ılık"


@pytest.mark.parametrize(
    ("phrase", "follower"),
    [
        ("うさぎ笑", "ぎんこう"),
        ("うさぎかな", "ぎんこう"),
        ("宇宙ゴリラ", "らっぱ"),
        ("ドラえもんず", "ずこう"),
    ],
)
def test_following_the_noun_in_a_japanese_phrase_costs_nothing(abroad, phrase, follower):
    abroad.switch("ja", "へや")
    abroad.play("野球")
    assert abroad.cat.say(phrase).reactions == []
    abroad.parlor.advance(30)
    assert abroad.dan.say(follower).reactions == ["⏱️"]


def test_a_proxys_repost_of_an_allowed_japanese_word_gets_its_mark(abroad):
    abroad.switch("ja", "れしぴ")
    abroad.manage("words allow", words="ピカチュウ")
    word = abroad.cat.say("ピカチュウ")
    abroad.cat.delete(word)
    assert abroad.repost(word).reactions == [abroad.good]


def test_a_spelling_is_shown_as_it_was_written(abroad):
    abroad.switch("ja", "いけ")
    abroad.play("消しゴム")
    assert all(each in abroad.last.answer for each in ("消しゴム", "けしごむ"))


def test_a_rude_spelling_of_a_harmless_word_is_not_repeated(abroad):
    abroad.switch("ja", "しお")
    abroad.play("お亀")
    assert "亀" not in abroad.last.answer
    assert "め" in abroad.last.answer


def test_a_spelling_is_denied_and_removed_in_all_its_readings(abroad):
    abroad.switch("ja", "りきし")
    abroad.manage("words deny", words="市場")
    assert abroad.cat.say("市場").reactions == ["❌"]
    abroad.manage("words remove", words="いちば")
    assert "しじょう" in abroad.manage("words remove", words="市場").text
    abroad.play("市場")


def test_checking_unknown_kanji_names_the_cause(abroad):
    abroad.switch("ja", "しりとり")
    assert "五条悟 is not in my dictionary" in abroad.check("五条悟").text
