import re
import subprocess
import sys
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlorbot_lexicon import (
    Tier,
    anagrams,
    count_words,
    define,
    is_offensive,
    is_word,
    nouns,
    puzzle,
    random_puzzles,
    random_words,
    store,
    tier,
)

LISTS = Path(__file__).parents[2] / "lexicon" / "builder" / "lists"
# Older terms, which the usual filter lists miss, among the obvious ones.
PROBES = (
    "cripple cripples midget spastic retarded mongoloid eskimo gypped squaw negro orgy frottage"
)


@pytest.mark.parametrize(
    "text",
    [
        *[
            "apple",
            "Apple",
            " CAFÉ ",
            "mice",
            "went",
            "happiest",
            "colour",
            "color",
            "ox",
            "quinoa",
        ],
        *[
            "it's",
            "It’s",
            "o'clock",
            "x-ray",
            "x-rays",
            "sixty-nine",
            "four-twenty",
            "mother-in-law",
        ],
        *["nasa", "monday", "march", "french", "buddhism", "democrats", "olivia", "mohammed"],
        *["lol", "yeet", "nonbinary", "gerrymandering", "emoji", "blazed"],
    ],
)
def test_words(text):
    assert is_word(text)


@pytest.mark.parametrize(
    "text",
    [
        *["", "a", "zq", "recieve", "asdfgh", "childs", "dog's", "apple pie", "xviii", "ex-table"],
        *[
            "london",
            "microsoft",
            "einstein",
            "x" * 4000,
            "apple\0",
            "\ud800",
            "' OR 1 --",
            "яблоко",
        ],
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_not_words(text):
    assert not is_word(text)
    assert (tier(text), define(text)) == (None, None)


@pytest.mark.parametrize(
    "word",
    [
        *["keychain", "keychains", "steakknives", "beachball", "cheesesteak", "fullscreen"],
        *["frisbee", "jacuzzis", "velcro", "kleenex", "rollerblades", "circumnutate", "oxlip"],
    ],
)
def test_compounds_former_names_and_rare_words_are_for_players_only(word):
    assert is_word(word)
    assert word in anagrams(word)
    assert puzzle(word) is None
    assert word not in random_words(Random(1), first=word[0], last=word[-1])


@pytest.mark.parametrize("text", ["belive", "canada", "paris", "starcraft", "goodluck", "keychian"])
def test_the_wider_lists_bring_no_misspelling_name_or_phrase(text):
    assert not is_word(text)


def test_rare_slurs_and_obscenities_are_flagged_in_all_their_forms():
    probes = """
        dagoes darkeys faggotry gypsyisms jewed lezzies mulattoes niggery pooftahs spazzes squawmen
        cocktease dildoes gobshites smartasses twatted whorishness milf thot biatch
    """
    assert [word for word in probes.split() if not (is_word(word) and is_offensive(word))] == []
    assert not any(map(is_offensive, ["keychain", "cockboat", "chinkapin", "yiddish", "butcher"]))


def test_a_familiar_word_is_not_explained_as_a_form_of_a_rare_one():
    assert is_word("housekeep")
    assert define("housekeeping").headword == "housekeeping"


@given(st.text())
def test_any_text_can_be_looked_up(text):
    assert is_word(text) == (tier(text) is not None)
    assert all(map(is_word, anagrams(text)))


def test_anagrams_are_complete_and_leave_out_names_and_acronyms():
    assert {"enlist", "inlets", "listen", "silent", "tinsel"} <= set(anagrams("NETSIL"))
    assert all(sorted(each) == sorted("netsil") for each in anagrams("NETSIL"))
    assert "nasa" not in anagrams("nasa")
    assert anagrams("olivia") == []


def test_a_definition_is_that_of_the_headword():
    assert (define("Mice").headword, define("Mice").part_of_speech) == ("mouse", "noun")
    assert "rodent" in define("mice").text
    assert define("lol") is None


def test_a_harmless_word_is_never_explained_as_an_insult_and_seldom_by_an_odd_sense():
    assert "tortilla" in define("tacos").text
    assert "stripes" in define("tiger").text
    assert define("he") is None
    sql = """SELECT word FROM word JOIN sense ON sense = id WHERE word IN (SELECT word FROM choice)
        AND (definition LIKE '%slur)%' OR definition LIKE '%offensive)%'
            OR definition LIKE '%offensive term%' OR definition LIKE '%derogatory)%')"""
    assert store.query(sql) == []


def test_tiers_follow_frequency():
    assert [tier(each) for each in ("house", "anchor", "ricotta", "abjuration")] == list(Tier)


def test_random_words_are_every_fitting_word_once_and_follow_the_seed():
    wanted = {"first": "q", "lengths": (5, 6), "tiers": [Tier.EVERYDAY, Tier.COMMON]}
    words = list(random_words(Random(1), **wanted))
    assert len(words) == len(set(words)) == count_words(**wanted) > 10
    assert all(word[0] == "q" and 5 <= len(word) <= 6 and tier(word) <= 2 for word in words)
    assert (
        words == list(random_words(Random(1), **wanted)) != list(random_words(Random(2), **wanted))
    )
    assert all(word.endswith("x") for word in random_words(Random(1), first="b", last="x"))
    assert list(random_words(Random(1), first="?")) == []


def test_a_pick_reads_one_row_and_a_lookup_scans_nothing():
    statements = []
    store._connection().set_trace_callback(statements.append)
    next(random_words(Random(1), first="s", lengths=(7, 77)))
    next(random_puzzles(Random(1), category="animal", lengths=(7, 77)))
    assert is_word("apple")
    assert anagrams("apple")
    store._connection().set_trace_callback(None)
    plans = [store.query(f"EXPLAIN QUERY PLAN {each}")[0][3] for each in statements]
    assert len(plans) < 10
    assert all(plan.startswith("SEARCH") for plan in plans), plans


def test_the_bot_can_choose_nothing_offensive_though_players_may_play_it():
    assert all(is_word(word) and is_offensive(word) for word in PROBES.split())
    assert not any(
        map(is_offensive, ["class", "assess", "cocktail", "grape", "therapist", "spade"])
    )
    choices = "SELECT word FROM choice UNION SELECT word FROM puzzle UNION SELECT word FROM noun"
    assert store.query(f"{choices} INTERSECT SELECT word FROM offensive") == []


def test_puzzles_are_headwords():
    assert all(map(puzzle, ["teach", "teacher", "readable", "painting", "government"]))
    assert not any(map(puzzle, ["teaches", "taught", "jumped", "eating", "cars", "mice", "cat"]))


def test_over_the_whole_pool_no_clue_holds_its_answer():
    pool = list(random_puzzles(Random(1)))
    assert len(pool) > 20_000
    assert not any(map(puzzle, ["expressive", "deservedly"]))  # their clues say nothing
    assert [each.word for each in pool if each.word in each.clue.lower()] == []
    assert all(4 <= len(each.word) <= 15 and each.word.isalpha() for each in pool)


def test_a_puzzle_has_its_clues():
    actor = puzzle("actor")
    assert (actor.part_of_speech, actor.origin, actor.category) == ("noun", "Latin", "person")
    assert actor.syllables == 2
    assert puzzle("spoon").topic in ("kitchen", "eating")
    assert any("___" in each.clue for each in random_puzzles(Random(1), tiers=[Tier.RARE]))
    animals = islice(random_puzzles(Random(1), category="animal", tiers=[Tier.COMMON]), 20)
    assert {(each.category, each.tier) for each in animals} == {("animal", Tier.COMMON)}


def test_nouns_are_plenty_familiar_and_playable():
    assert len(nouns()) > 1800
    assert {"pirate", "volcano", "banana"} <= set(nouns())
    assert not {"corpse", "noose"} & set(nouns())
    assert all(map(is_word, nouns()))


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        *[("slang", True), ("acronyms", True), ("refused", False)],
        *[("compounds", True), ("compound-nouns", True), ("former-names", True)],
    ],
)
def test_the_data_was_rebuilt_since_the_lists_changed(name, wanted):
    listed = re.sub("#.*", "", (LISTS / f"{name}.txt").read_text()).split()
    assert [word for word in listed if len(word) > 2 and is_word(word) != wanted] == []


def test_the_data_was_rebuilt_since_the_clues_changed():
    lines = [each.read_text().splitlines()[1:] for each in (LISTS.parent / "clues").glob("*.txt")]
    written = [line.split(" | ") for some in lines for line in some]
    assert len(written) > 10_000
    for word, part, topic, clue in written:
        found = puzzle(word)
        assert (found.topic or "-", found.clue) == (topic, clue)
        assert part.partition(":")[0] == found.part_of_speech == define(word).part_of_speech


def test_the_file_is_small_and_comes_with_its_notices():
    assert store.PATH.stat().st_size <= 20_000_000
    for licence in re.findall(r"licences/\S+\.txt", store.PATH.with_name("NOTICE").read_text()):
        assert (store.PATH.parent / licence).is_file()


MEMORY = """
import itertools, random
from pathlib import Path
import parlorbot_lexicon as lexicon
from parlorbot.plugins import discover

def resident():
    return int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0])

discover()
assert lexicon.store._connection.cache_info().currsize == 0, "opened before any game asked"
before = resident()
for word in itertools.islice(lexicon.random_words(random.Random(1)), 5000):
    lexicon.define(word)
print(resident() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_it_opens_only_when_asked_and_then_takes_under_five_megabytes():
    assert int(subprocess.check_output([sys.executable, "-c", MEMORY])) < 5000
