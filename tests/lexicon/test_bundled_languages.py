"""The bundled packs, with their real words."""

import subprocess
import sys
import tomllib
from pathlib import Path
from random import Random

import pytest

import parlorbot_lexicon as lexicon
from parlorbot_lexicon import fold, get_language, is_offensive, is_word, read_message

DATA = Path(lexicon.__file__).parent / "data"
CODES = sorted(path.parent.name for path in DATA.glob("*/pack.toml"))
ROOT = Path(__file__).parents[2]


def test_each_pack_has_an_entry_point_and_together_they_take_25_megabytes_at_most():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    points = project["entry-points"]["parlorbot.languages"]
    assert points == {code: f"parlorbot_lexicon.data.{code}" for code in CODES}
    files = [path for code in CODES for path in (DATA / code).rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) <= 25_000_000


@pytest.mark.parametrize("code", CODES)
def test_every_pick_is_a_harmless_word_that_is_found_by_its_first_letter(code):
    language, seen = get_language(code), 0
    for letter in language.alphabet:
        picks = list(lexicon.random_words(Random(1), first=letter, language=code))
        seen += len(picks)
        for word in picks:
            assert language.link(word).startswith(letter)
            assert language.ending(word) in language.alphabet
            assert language.readings(word) == (word,)
            assert not is_offensive(word, code)
            assert not language.loses(word)
        ending_so = lexicon.random_words(Random(1), last=letter, language=code)
        assert {language.ending(word) for word in ending_so} <= {letter}, "rebuild the pack"
    assert seen == lexicon.count_words(language=code) > 3000


@pytest.mark.parametrize("code", CODES)
def test_there_are_enough_nouns_and_each_is_a_word(code):
    nouns = lexicon.nouns(code)
    assert len({fold(noun, code) for noun in nouns}) == len(nouns) > 300
    assert all(is_word(noun, code) and not is_offensive(noun, code) for noun in nouns)


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        *[("林檎", "りんご"), ("ｺﾞﾘﾗ", "ごりら"), ("らっぱ", "らっぱ"), ("パン", "ぱん")],
        *[("消しゴム", "けしごむ"), ("人々", "ひとびと"), ("Tシャツ", "てぃーしゃつ")],
        *[("日本", "にほん"), ("みかん", "みかん"), ("ライオン", "らいおん")],
    ],
)
def test_a_japanese_noun_is_a_sure_move_by_its_usual_reading(typed, reading):
    assert read_message(typed, "ja").is_sure
    assert get_language("ja").readings(typed)[0] == reading


def test_a_japanese_spelling_has_its_living_readings_only():
    japanese = get_language("ja")
    assert set(japanese.readings("市場")) == {"いちば", "しじょう"}
    assert japanese.readings("猫") == ("ねこ",)
    assert not any(is_word(each, "ja") for each in ("食べる", "うつくしい", "木"))


@pytest.mark.parametrize(
    "text",
    [
        *["残念", "ざんねん", "簡単", "最高", "いいね", "えー", "草", "きた", "なんでやねん"],
        *["ごめん", "わからん", "いえいえ", "次は誰ですか", "りんごがすきです", "天才！", "負け"],
    ],
)
def test_a_japanese_remark_never_costs(text):
    assert not read_message(text, "ja").is_sure


def test_the_japanese_pack_carries_what_edicts_licence_asks_for():
    assert "Electronic Dictionary Research" in (DATA / "ja/NOTICE").read_text("utf-8")
    assert {"edict.txt", "edict_doc.html"} <= {it.name for it in (DATA / "ja/licences").iterdir()}
    assert "EDICT" in (ROOT / "docs/languages.md").read_text("utf-8")


MEMORY = """
import sys
from pathlib import Path
from benchmarks.languages import measure
print(measure(sys.argv[1])[-1])
maps = [Path(line.split(maxsplit=5)[-1]) for line in open("/proc/self/maps") if ".dawg" in line]
print(*{path.parent.name for path in maps})
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("code", CODES)
def test_a_language_in_use_takes_under_five_megabytes_and_opens_no_other(code):
    shown = subprocess.check_output([sys.executable, "-c", MEMORY, code], cwd=ROOT, text=True)
    memory, *opened = shown.split()
    assert int(memory) < 5_000_000
    assert opened == [code]
