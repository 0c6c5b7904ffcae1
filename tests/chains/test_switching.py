"""A change of language starts a chain afresh, says so, and costs nobody anything."""

from dataclasses import replace

import pytest

from parlorbot_lexicon.packs import finding


@pytest.fixture
def playing(abroad):
    abroad.play("apple eagle echo")
    return abroad


def by_command(table):
    table.set("language", "Deutsch")


def for_the_channel(table):
    table.set("language", "de", channel=table.parlor.general)


def by_import(table):
    owner = table.parlor.owner
    file = owner.slash("/games export").message.files["parlorbot-settings.toml"].decode()
    lines = [each for each in file.splitlines() if not each.startswith("language")]
    heading = f"[games.{table.game}]"
    changed = "\n".join(lines).replace(heading, f'{heading}\nlanguage = "de"')
    owner.slash("/games import", file=("settings.toml", changed.encode()))


def by_the_operator(table):
    with table.parlor.stopped():
        table.parlor.config = replace(table.parlor.config, games={table.game: {"language": "de"}})


@pytest.mark.parametrize("change", [by_command, for_the_channel, by_import, by_the_operator])
def test_a_change_starts_afresh_and_keeps_the_record_and_scores(playing, change):
    stats = playing.manage("stats", member=playing.ann).text
    change(playing)
    [notice] = [each for each in playing.parlor.general.bot_said if "🌐" in each]
    assert "Deutsch" in notice
    assert (playing.chain.language, playing.chain.length) == ("de", 0)
    assert not any(each in playing.said for each in ("💥", "🔁"))
    playing.switch("en", channel=playing.parlor.general)
    assert playing.manage("stats", member=playing.ann).text == stats
    record = playing.status if playing.game == "snake" else playing.manage("top").text
    assert "Record: 3" in record or "Longest game: 3 turns" in record


def test_a_word_that_was_typed_for_the_old_chain_is_not_a_mistake(playing):
    playing.set("language", "de")
    assert playing.cat.say("owlets").reactions == ["⏱️"]
    playing.parlor.advance(5)
    assert playing.cat.say("owlets").reactions == ["❌"]


def test_nor_is_one_that_was_missed_while_the_operator_changed_it(playing):
    with playing.parlor.stopped():
        missed = playing.cat.say("orange")
        playing.parlor.config = replace(
            playing.parlor.config, games={playing.game: {"language": "de"}}
        )
    assert (missed.reactions, playing.chain.length) == (["⏱️"], 0)


def test_a_channel_with_its_own_language_is_left_alone(abroad):
    abroad.switch("es", "casa", channel=abroad.parlor.general)
    abroad.play("año")
    abroad.switch("de")
    abroad.play("oca")
    assert abroad.chain.length == 2


def test_a_channel_that_is_reset_to_the_servers_language_starts_afresh(abroad):
    abroad.switch("es", "casa", channel=abroad.parlor.general)
    abroad.play("año")
    told = abroad.set("language", "de").message
    abroad.parlor.owner.click(told, told.labels[0])
    assert (abroad.chain.language, abroad.chain.length) == ("de", 0)


def test_the_old_chain_comes_back_only_with_its_language(playing):
    playing.switch("de")
    assert "another language" in playing.manage("restore").text
    playing.switch("en")
    playing.manage("restore")
    playing.play("orange")
    assert playing.length == 4


def test_a_pack_that_is_removed_gives_way_to_english(abroad, monkeypatch):
    abroad.switch("ru", "стол")
    abroad.play("лошадь дом")
    packs, _ = finding.installed()
    with abroad.parlor.stopped():
        monkeypatch.delitem(packs, "ru")
    assert "🌐" in abroad.said.rpartition("English")[0]
    assert (abroad.chain.language, abroad.chain.length) == ("en", 0)
    assert "лошадь" not in abroad.manage("stats", member=abroad.ann).text
    abroad.begin_with("banana")
    abroad.play("apple")
