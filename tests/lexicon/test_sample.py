"""How fairly the dictionary judges. Run this file with `pytest -s` to see the figures."""

import re
from pathlib import Path

import pytest

from parlorbot_lexicon import is_word

TEXT = re.sub("#.*", "", Path(__file__).with_name("sample.txt").read_text())
SAMPLE = {name: set(words.split()) for name, words in re.findall(r"\[(.+)\]([^\[]*)", TEXT)}
TO_REFUSE = ("typos", "junk", "proper-nouns")


@pytest.mark.parametrize("name", SAMPLE)
def test_it_takes_98_percent_of_fair_words_and_2_percent_of_the_rest(name):
    taken, size = sum(map(is_word, SAMPLE[name])), len(SAMPLE[name])
    print(f"{name}: {taken} of {size}, {taken / size:.1%}")
    assert taken / size <= 0.02 if name in TO_REFUSE else taken / size >= 0.98
