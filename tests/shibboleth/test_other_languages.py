"""Rounds in other languages. Private replies stay English, as the players' apps are."""

import shutil
from pathlib import Path

import pytest

import parlorbot_lexicon
from parlorbot_lexicon import get_language, languages, nouns
from parlorbot_lexicon.packs import finding
from parlorbot_shibboleth import game, rules
from parlorbot_shibboleth.models import Player, Round


def speak(parlor, language, **where):
    parlor.owner.slash("/games set", game="shibboleth", setting="language", value=language, **where)


def start(people):
    for each in people:
        each.say("!join")
    return people[0].say("!start").answers[0]


def listed(board):
    return board.text.splitlines()[-1].split(" · ")


@pytest.fixture
def deal(parlor, table, monkeypatch):
    """Start a round with these words. Ann and Cat have the last, and Bob has the first."""

    def begin(language, *words):
        speak(parlor, language)
        dealt = rules.Deal((words[0], words[-1]), (words[-1], words[0], words[-1]))
        monkeypatch.setattr(rules, "draw_words", lambda *_: list(words))
        monkeypatch.setattr(rules, "deal", lambda *_: dealt)
        return start(table.people[:3])

    return begin


@pytest.fixture
def small_pack(tmp_path, monkeypatch):
    """Install German again as `xx`, and give its file of nouns."""
    folder = tmp_path / "small_pack"
    shutil.copytree(Path(parlorbot_lexicon.__file__).parent / "data" / "de", folder)
    (metadata := tmp_path / "small_pack-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: small_pack\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[parlorbot.languages]\nxx = small_pack\n")
    monkeypatch.syspath_prepend(tmp_path)
    finding.installed.cache_clear()
    yield folder / "nouns.txt"
    finding.installed.cache_clear()


@pytest.mark.parametrize("language", languages())
def test_the_longest_list_is_dealt_and_can_be_guessed_in_capitals(parlor, table, ann, language):
    parlor.enable("shibboleth", numwords=100)
    speak(parlor, language)
    words = listed(start(table.people[:3]))
    assert len(set(words) & set(nouns(language))) == 100
    round = Round.get()
    other = round.deal.other_word(0)
    ann.say(f"!gw {get_language(language).upper(other)}")
    assert "✅" in table.result
    assert other in table.result


def test_a_channel_has_its_own_language(parlor, table):
    den = parlor.channel("den")
    speak(parlor, "Russian", channel=den)
    assert "Русский" in table.people[3].at(den).say("!join").answer
    assert set(listed(start([each.at(den) for each in table.people[3:6]]))) < set(nouns("ru"))
    assert set(listed(start(table.people[:3]))) < set(nouns())


@pytest.mark.parametrize(
    ("language", "word", "typed", "others"),
    [
        ("de", "Straße", "Strasse", []),
        ("de", "schön", "„SCHÖN“", ["schon"]),
        ("de", "schon", "Schon", ["schön"]),
        ("de", "Käse", "kase", []),
        ("es", "año", "¡AÑO!", ["ano"]),
        ("es", "camión", "camion", []),
        ("es", "papá", "papa", []),
        ("es", "papa", "papa", ["papá"]),
        ("fr", "œuf", "« oeuf »", []),
        ("pl", "żółw", "zolw", []),
        ("ru", "ёж", "Еж", []),
        ("tr", "ılık", "ILIK", ["ilik"]),
        ("tr", "ilik", "İLİK", ["ılık"]),
        ("tr", "inek", "Inek", []),
        ("ja", "猫", "ねこ", []),
        ("ja", "猫", "「ネコ」。", []),
        ("ja", "りんご", "林檎", []),
        ("ja", "ゴリラ", "ごりら", []),
        ("ja", "橋", "橋", ["箸"]),
    ],
)
def test_a_guess_is_read_by_the_languages_rules(deal, table, ann, language, word, typed, others):
    deal(language, word, *others, "xyz")
    ann.say(f"!gw {typed}")
    assert "✅" in table.result


@pytest.mark.parametrize(
    ("language", "words", "typed", "answer"),
    [
        ("es", ["año"], "ano", "Did you mean año?"),
        ("es", ["ano"], "año", "Did you mean ano?"),
        ("es", ["papa"], "papá", "Did you mean papa?"),
        ("de", ["schön"], "schon", "Did you mean schön?"),
        ("tr", ["ilik"], "ILIK", "isn't on the list"),
        ("fr", ["pêche", "péché"], "peche", "could be pêche or péché"),
        ("ja", ["橋", "箸"], "はし", "could be 橋 or 箸"),
        ("ja", ["箸"], "橋", "Did you mean 箸?"),
        ("ja", ["ビール"], "ビル", "isn't on the list"),
        ("ja", ["かぎ"], "かき", "Did you mean かぎ?"),
        ("en", ["café"], "cafe", "Did you mean café?"),
    ],
)
def test_another_word_or_an_unclear_one_costs_nothing(
    deal, table, ann, language, words, typed, answer
):
    deal(language, *words, "xyz")
    assert answer in ann.slash("/shibboleth guessword", word=typed).text
    assert table.results == []


def test_your_own_word_is_refused_in_any_spelling(deal, ann):
    deal("ja", "犬", "猫")
    assert "猫 is your own word" in ann.slash("/shibboleth guessword", word="ねこ").text


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("de", "bahn bär berg zug"),
        ("es", "árbol nube ñu oso"),
        ("pl", "lody łąka zupa żaba"),
        ("ru", "еда ёж ель яма"),
        ("tr", "cam çam ırmak iğne"),
        ("ja", "犬 ガラス きのこ 猫"),
    ],
)
def test_the_list_is_in_the_languages_order(parlor, table, language, words):
    parlor.enable("shibboleth", numwords=4)
    speak(parlor, language)
    data = "\n".join(reversed(words.split())).encode()
    parlor.owner.slash("/shibboleth wordlist", file=("words.txt", data))
    assert listed(start(table.people[:3])) == words.split()


def test_a_round_finishes_in_the_language_it_was_dealt_in(parlor, table, deal, ann, monkeypatch):
    draw, deal_out = rules.draw_words, rules.deal
    deal("tr", "ılık", "ilik", "kedi")
    speak(parlor, "ru")
    parlor.restart()
    assert "Türkçe" in ann.say("!status").answer
    ann.say("!gw ILIK")
    assert "✅" in table.result
    assert Player.get(member=ann.id).wins == 1

    monkeypatch.setattr(rules, "draw_words", draw)
    monkeypatch.setattr(rules, "deal", deal_out)
    table.take_break()
    assert set(listed(ann.say("!start").answers[0])) < set(nouns("ru"))


def test_a_round_from_before_languages_goes_on_in_english(parlor, table, ann, bob, old_tables):
    where = {"channel": parlor.general.id, "server": parlor.server.id}
    round = {"number": 1, "word_lines": "apple\npear", "maxguess": 3, "vetodur": 0, "skew": 0}
    round |= {"first_secret": "apple", "second_secret": "pear", "paused": False}
    round |= {"veto_left": 0, "notice_keys": ""}
    with old_tables(parlor, game, "0004_uploads") as insert:
        insert("shibboleth_round", **where, **round)
    assert Round.get().options.language == "en"
    assert "apple · pear" in ann.slash("/shibboleth words").text


def test_a_round_outlasts_its_languages_pack(small_pack, parlor, table, deal, ann):
    deal("xx", "Bär", "Zug")
    shutil.rmtree(small_pack.parent)
    finding.installed.cache_clear()
    parlor.restart()
    ann.say("!gw bär")
    assert "✅" in table.result


def test_a_pack_with_few_nouns_deals_what_it_has(small_pack, parlor, table, ann):
    small_pack.write_text("Apfel\nBär\nHaus\nMaus\nZug", "utf-8")
    speak(parlor, "xx")
    assert listed(start(table.people[:3])) == ["Apfel", "Bär", "Haus", "Maus", "Zug"]
    assert "only 5 nouns" in ann.slash("/shibboleth numwords", words=6).text


def test_a_pack_without_nouns_asks_for_a_list(small_pack, parlor, table):
    small_pack.write_text("")
    speak(parlor, "xx")
    assert "upload a list" in start(table.people[:3]).text
