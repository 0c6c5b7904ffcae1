"""What the bundled packs take, refuse and say."""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest

import parlorbot_lexicon
from parlorbot_lexicon import is_word, random_words

DATA = Path(parlorbot_lexicon.__file__).parent / "data"
SAMPLES = tomllib.loads(Path(__file__).with_name("everyday.toml").read_text(encoding="utf-8"))

pytestmark = pytest.mark.parametrize("code", SAMPLES)


def test_everyday_words_count(code):
    assert [word for word in SAMPLES[code]["words"].split() if not is_word(word, code)] == []


def test_names_abbreviations_and_misspellings_do_not(code):
    assert [word for word in SAMPLES[code]["refused"].split() if is_word(word, code)] == []


def test_the_bot_picks_no_english_and_nothing_that_folding_misspells(code):
    picks = set(random_words(Random(1), language=code))
    assert len(picks) > 5000
    assert picks.isdisjoint({"the", "love", "business", "strasse", "gross", "coeur", "oeuf"})


def test_the_notice_names_each_licence_that_comes_with_the_pack(code):
    notice = (DATA / code / "NOTICE").read_text(encoding="utf-8")
    shipped = {path.name for path in (DATA / code / "licences").iterdir()}
    assert shipped
    assert set(re.findall(r"licences/(\S+\.txt)", notice)) == shipped
