"""These tests measure how fairly the dictionary judges. Run with `pytest -s` to see the figures."""

import os
import re
from importlib.resources import files
from pathlib import Path

import pytest

from parlorbot_lexicon import anagrams, is_word

ENABLE = Path(__file__).parents[3] / "shared" / "data" / "enable1.txt"
TO_REFUSE = ("typos", "junk", "proper-nouns")


def read_sample(name):
    text = re.sub("#.*", "", Path(__file__).with_name(name).read_text())
    return {name: set(words.split()) for name, words in re.findall(r"\[(.+)\]([^\[]*)", text)}


SAMPLE = read_sample("sample.txt")
COMPOUNDS = read_sample("sample-compounds.txt")


def share_taken(name, words, accepts=is_word):
    taken = sum(map(accepts, words))
    print(f"{name}: {taken:,} of {len(words):,}, {taken / len(words):.2%}")
    return taken / len(words)


def test_it_takes_nearly_all_of_enable_as_words_and_as_anagrams():
    path = Path(os.environ.get("ENABLE_LIST", ENABLE))
    if not path.is_file():
        pytest.skip("Set ENABLE_LIST to a copy of the ENABLE word list to run this.")
    words = path.read_text().split()
    assert share_taken("ENABLE", words) >= 0.995
    assert share_taken("ENABLE, as anagrams", words, lambda word: word in anagrams(word)) >= 0.995


def test_it_takes_few_of_codespells_typos():
    lines = (files("codespell_lib") / "data" / "dictionary.txt").read_text(encoding="utf-8")
    # Entries with digits or punctuation are too easy to refuse.
    typos = set(re.findall(r"^([a-z]+)->", lines, re.MULTILINE))
    assert len(typos) > 60_000
    assert share_taken("codespell's typos", typos) <= 0.007


@pytest.mark.parametrize("name", SAMPLE)
def test_it_takes_98_percent_of_fair_words_and_2_percent_of_the_rest(name):
    share = share_taken(name, SAMPLE[name])
    assert share <= 0.02 if name in TO_REFUSE else share >= 0.98


@pytest.mark.parametrize(("name", "least"), [("compounds", 0.9), ("former-names", 0.85)])
def test_it_takes_most_compounds_and_former_names(name, least):
    assert share_taken(name, COMPOUNDS[name]) >= least
