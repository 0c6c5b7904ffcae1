"""Snake's own options and repairs follow the channel's language."""

import pytest


@pytest.fixture
def table(snake_abroad):
    return snake_abroad


def test_a_kana_stands_for_two_letters_of_the_least_length(table):
    table.switch("ja")
    table.play("猫 こい")
    table.set("min_length", "5")
    assert "need 3 letters" in table.check("いす").text
    table.play("いるか")


def test_hard_mode_takes_the_languages_last_two_letters(table):
    table.set("hard_mode", "on")
    table.switch("ru")
    table.play("лошадь")
    assert "doesn't start with АД" in table.check("дом").text
    table.play("адрес")


def test_without_the_dictionary_any_word_in_the_languages_letters_counts(table):
    table.set("dictionary", "off")
    table.switch("pl")
    table.play("żźżk koty dom")
    assert "Polski" in table.check("m4ma").text


def test_where_mistakes_only_warn_so_does_a_word_that_ends_in_n(table):
    table.set("failure_action", "warn")
    table.switch("ja")
    table.play("らっぱ")
    assert table.cat.say("パン").reactions == ["❌"]
    table.play("パイ")
    assert table.chain.length == 2


def test_a_reading_that_loses_gives_way_to_one_that_does_not(table):
    table.switch("ja")
    table.play("黄金")
    assert "こがね" in table.last.answer


def test_a_chain_is_set_to_a_word_of_its_language(table):
    table.switch("ja")
    assert "No word may end in ん" in table.manage("set", last_word="パン").text
    assert "日本語" in table.manage("set", last_word="apple").text
    table.manage("set", last_word="林檎", length=40)
    table.play("ゴリラ")
    assert table.chain.length == 41


def test_a_channel_that_is_added_again_takes_up_the_new_language(table):
    table.play("apple eagle")
    table.manage("remove")
    table.switch("ru")
    table.manage("add")
    table.play("лошадь")
    assert (table.chain.length, table.chain.record) == (1, 2)
