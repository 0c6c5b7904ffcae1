"""Both games follow each language's own rules for what a word is, and what comes next."""

import pytest

CHAINS = {
    "de": ("haus", "Straße Esel", ["das war gut", "hahaha", "ups", "привет"]),
    "es": ("casa", "año oca", ["qué buena palabra", "jajaja", "¿qué pasa?"]),
    "fr": ("table", "école été", ["c'est pas mal", "mdr", "bien joué !"]),
    "pt": ("casa", "avião ovo", ["muito bem pessoal", "kkkkk", "não sei"]),
    "nl": ("kaas", "stoel lamp", ["dat is goed", "haha", "goed zo"]),
    "pl": ("las", "sok kot", ["bardzo dobre słowo", "hahaha", "xD"]),
    "ru": ("стол", "лошадь дом", ["очень хорошее слово", "ахаха", "lol", ")))"]),
    "tr": ("kapı", "ILIK kedi", ["çok güzel kelime", "sjsjsj", "tmm"]),
    "ja": (
        "しりとり",
        "りんご ゴリラ",
        [
            "今日はいい天気ですね",
            "それな",
            "www",
            "ざんねん",
            "すごい！",
            "わからん",
            "草",
            "ラーメン食べたい",
        ],
    ),
}


@pytest.mark.parametrize("language", CHAINS)
def test_words_count_and_chat_costs_nothing(abroad, language):
    first_word, words, chat = CHAINS[language]
    abroad.switch(language, first_word)
    abroad.play(words)
    for line in chat:
        assert abroad.cat.say(line).reactions == [], line
        abroad.parlor.advance(5)
    assert (abroad.chain.length, abroad.has_ended) == (2, False)


def test_n_with_a_tilde_is_a_letter_of_its_own(abroad):
    abroad.switch("es", "casa")
    abroad.play("año oca ano")
    assert abroad.chain.length == 3


def test_an_umlaut_makes_another_word_and_sharp_s_is_ss(abroad):
    abroad.switch("de", "haus")
    abroad.play("schön nass schon Nuss Straße")
    assert abroad.chain.next_letter == "e"
    abroad.play("Eis")
    assert abroad.cat.say("STRASSE").reactions == ["❌"]
    assert abroad.has_ended


def test_a_soft_sign_is_passed_over_and_the_bot_says_so(abroad):
    abroad.switch("ru", "стол")
    abroad.play("лошадь")
    assert "Д" in abroad.last.answer
    abroad.play("дом")
    assert abroad.last.answers == []


def test_turkish_has_two_kinds_of_i(abroad):
    abroad.switch("tr", "kapı")
    abroad.play("ILIK")
    assert abroad.chain.last_word == "ılık"
    abroad.play("kedi")
    assert "**İ**" in abroad.check("ışık").message.content
    abroad.play("İnek")


def test_a_word_without_its_accents_is_the_same_word(abroad):
    abroad.switch("es", "casa")
    abroad.play("arbol lapiz zorra")
    assert abroad.last.answers == []
    assert abroad.cat.say("árbol").reactions == ["❌"]
    assert abroad.has_ended


def test_an_accent_makes_no_difference_to_the_link(abroad):
    abroad.switch("fr", "table")
    abroad.play("été eau")
    assert abroad.chain.length == 2


def test_a_word_that_ends_in_n_loses(abroad):
    abroad.switch("ja", "しりとり")
    abroad.play("りんご ゴリラ らっぱ")
    assert "ぱん ends in ん" in abroad.check("パン").text
    lost = abroad.cat.say("パン")
    assert (lost.reactions, abroad.has_ended) == (["❌"], True)
    assert all(each in lost.answer for each in ("💥", "@Cat", "ぱん", "ん"))


def test_an_exclaimed_word_that_ends_in_n_is_only_chat(abroad):
    abroad.switch("ja", "しりとり")
    abroad.play("りんご ゴリラ らっぱ")
    assert abroad.cat.say("パン！").reactions == []
    assert (abroad.chain.length, abroad.has_ended) == (3, False)


def test_kanji_link_by_their_reading_which_is_shown(abroad):
    abroad.switch("ja", "しりとり")
    abroad.play("林檎")
    assert "りんご" in abroad.last.answer
    abroad.play("ごま まり")
    assert abroad.cat.say("リンゴ").reactions == ["❌"]
    assert abroad.has_ended


@pytest.mark.parametrize(
    ("before", "kanji", "reading"),
    [("りかい", "市場", "いちば"), ("りきし", "市場", "しじょう")],
)
def test_the_reading_that_links_is_taken(abroad, before, kanji, reading):
    abroad.switch("ja", "しりとり")
    abroad.play(f"{before} {kanji}")
    assert abroad.chain.last_word == reading


def test_a_reading_that_is_used_is_passed_over_and_one_that_links_may_lose(abroad):
    abroad.switch("ja", "しりとり")
    abroad.play("りか かな なか 仮名")
    assert abroad.chain.last_word == "かめい"
    abroad.play("いす すぎ")
    assert "ぎんなん ends in ん" in abroad.check("銀杏").text


def test_following_another_reading_costs_nothing(abroad):
    abroad.switch("ja", "しりとり")
    abroad.play("りかい 市場")
    assert abroad.cat.say("うさぎ").reactions == ["⏱️"]


def test_a_long_mark_and_a_small_kana_get_the_next_letter_shown(abroad):
    abroad.switch("ja", "ねこ")
    abroad.play("コーヒー")
    assert "ひ" in abroad.last.answer
    abroad.play("ひしょ")
    assert "よ" in abroad.last.answer


def test_a_lost_race_is_forgiven_by_the_languages_link(abroad):
    abroad.switch("es", "casa")
    abroad.play("araña")
    abroad.cat.say("amigo")
    assert abroad.dan.say("árbol").reactions == ["⏱️"]


def test_an_edit_or_repost_in_another_spelling_is_the_same_word(abroad):
    abroad.switch("ja", "しりとり")
    abroad.play("りかい")
    word = abroad.cat.say("市場")
    abroad.cat.delete(word)
    repost = abroad.repost(word)
    abroad.parlor.advance(5)
    assert repost.reactions == [abroad.good]
    assert "🗑️" not in abroad.said


def test_following_an_edited_word_costs_nothing(abroad):
    abroad.switch("ru", "стол")
    abroad.play("лампа")
    abroad.ann.edit(abroad.last, "лошадь")
    abroad.parlor.advance(60)
    assert "✏️" in abroad.said
    assert abroad.cat.say("дом").reactions == ["⏱️"]


def test_following_a_banned_members_word_costs_nothing(abroad):
    abroad.switch("ru", "стол")
    abroad.play("лампа")
    abroad.parlor.owner.slash("/referee ban", member=abroad.dan)
    abroad.dan.say("август")
    abroad.parlor.advance(10)
    assert abroad.cat.say("трава").reactions == ["⏱️"]


def test_a_banned_members_word_ends_by_its_languages_rules_and_excuses_no_other(abroad):
    abroad.switch("ru", "стол")
    abroad.play("лампа")
    abroad.parlor.owner.slash("/referee ban", member=abroad.dan)
    abroad.dan.say("лошадь")
    abroad.parlor.advance(10)
    assert abroad.cat.say("дом").reactions == ["⏱️"]
    assert abroad.cat.say("трава").reactions == ["❌"]


def test_missed_words_are_read_in_the_language(abroad):
    abroad.switch("ru", "стол")
    with abroad.parlor.stopped():
        abroad.ann.say("лошадь")
        abroad.bob.say("дом")
    assert (abroad.chain.length, abroad.chain.next_letter) == (2, "м")


def test_a_letter_that_starts_no_words_is_waived(abroad):
    abroad.switch("pl", "sok")
    abroad.play("koty")
    assert "Y" in abroad.last.answer
    abroad.play("dom")


def test_lists_of_one_language_do_nothing_in_another(abroad):
    abroad.manage("words deny", words="gift")
    abroad.manage("words allow", words="gzzz")
    abroad.switch("de", "tag")
    assert ("✅" in abroad.check("Gift").text, "❌" in abroad.check("gzzz").text) == (True, True)
    abroad.manage("words deny", words="Gold")
    abroad.manage("words allow", words="Gößß")
    listed = abroad.manage("words list").text
    assert ("gold" in listed, "gössss" in listed, "gzzz" in listed) == (True, True, False)
    assert "not allowed" in abroad.check("gold").text
    abroad.play("Gößß")
    abroad.switch("en", "dog")
    assert ("✅" in abroad.check("gold").text, "❌" in abroad.check("gift").text) == (True, True)


def test_a_denied_word_is_denied_in_every_script(abroad):
    abroad.switch("ja", "しりとり")
    abroad.manage("words deny", words="林檎、ゴリラ")
    assert "not allowed" in abroad.check("リンゴ").text
    abroad.manage("words remove", words="りんご")
    abroad.play("林檎")
    assert "日本語" in abroad.manage("words allow", words="apple").text


def test_lists_name_their_language_where_channels_differ(abroad):
    abroad.switch("de", "tag", channel=abroad.parlor.general)
    office = abroad.parlor.owner.at(abroad.parlor.channel("office"))
    assert "That is for English" in office.slash(f"/{abroad.game} words deny", words="gold").text
    assert "That is for" not in abroad.manage("words list").text


@pytest.mark.parametrize("word", ["лзззз", "л" + "з" * 41])
def test_an_appeal_keeps_its_language(abroad, word):
    abroad.switch("ru", "стол")
    abroad.cat.click(abroad.check(word).message, "Appeal")
    request = abroad.parlor.general.messages[-1]
    assert f"||{word}||" in request.content
    abroad.switch("de", "tag")
    abroad.parlor.owner.click(request, request.labels[0])
    assert word not in abroad.manage("words list").text
    abroad.switch("ru", "стол")
    abroad.play(word)


def test_a_longest_word_outlasts_a_change_of_language(abroad):
    abroad.play("alligators snake")
    abroad.switch("ru", "стол")
    abroad.play("лампа")
    assert "alligators" in abroad.manage("stats", member=abroad.ann).text
    abroad.play("арка архитектура")
    abroad.switch("en", "banana")
    abroad.manage("words strike", words="alligators")
    assert "архитектура" in abroad.manage("stats", member=abroad.ann).text
