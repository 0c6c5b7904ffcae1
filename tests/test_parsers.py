"""Every parser of users' input either reads it or refuses it in words. The fuzzing is seeded.

tests/host/test_odd_input.py fuzzes every command's arguments, and benchmarks/parsers.py times each
parser at its limit.
"""

import codecs
import tomllib
from contextlib import suppress
from random import Random

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from parlorbot import Attachment, Refused, kit
from parlorbot.admin import CannotRun
from parlorbot.config import load_config
from parlorbot.environment import load_environment
from parlorbot_lexicon import read_move
from parlorbot_shibboleth import vocabulary
from parlorbot_shibboleth.lists import entries, plain, reader
from parlorbot_wordbattle.quests import library
from parlorbot_wordbattle.rules.puzzles import read_guess

PIECES = [
    *"a1é.=[]{}\"'#,;\\<>@*_`-+!: \t\n\r\u0301\u0316\u200b\ufeffﷺ😀",
    *['"""', "'''", "0x", "1e999", "nan", "<#1>", "[if ", "{hero}"],
    *["apple", "true", "prefix", "games", "snake", "enabled", "log_channel"],
]
WESTERN = ["café", "año", "straße", "œuf", "€5", "“so”", "it’s", "…", "½", "é", "# coding: latin1"]
ELSEWHERE = ["привет", "猫", "שלום", "😀", "łódź"]
SETTINGS = 'prefix = "?"\n[games.snake]\nenabled = true\nlog_channel = "#general"\n'
noise = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def read(data):
    return Attachment("file", data).text()


def mangled(text, seed):
    """Cut and add pieces at random, as far as is needed to reach each parser's corners."""
    random = Random(seed)
    for _ in range(random.randint(1, 3)):
        at, piece = random.randrange(len(text)), random.choice(PIECES)
        text = text[:at] + piece * random.choice([1, 1, 2, 200]) + text[at + random.randrange(8) :]
    return text


@given(st.lists(st.sampled_from(WESTERN), min_size=1, max_size=5).map("\n".join))
def test_a_short_western_file_is_never_taken_for_another_script(text):
    assert read(text.encode("cp1252")) == text


@given(st.lists(st.sampled_from(WESTERN + ELSEWHERE), min_size=1, max_size=5).map("\n".join))
def test_every_kind_of_unicode_file_reads_back(text):
    saved = [text.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-32")]
    saved.append(codecs.BOM_UTF16_BE + text.encode("utf-16-be"))
    assert {read(each) for each in saved} == {text}


@pytest.mark.parametrize(
    ("data", "text"),
    [(b"", ""), (b"a\r\r\nb\r\rc\r", "a\nb\n\nc\n"), (b"a" * 9000 + b"\xe9", "a" * 9000 + "é")],
    ids=["empty", "line ends", "one late accent"],
)
def test_the_edges_of_decoding(data, text):
    assert read(data) == text


@given(st.binary(max_size=40))
def test_any_bytes_are_text_or_are_refused(data):
    with suppress(Refused):
        assert not {"\r", "\x00", "\ufeff"} & set(read(data))


@given(st.dictionaries(noise, noise | st.lists(noise, max_size=2), max_size=3), st.booleans())
def test_dots_and_brackets_inside_strings_never_count_against_toml(table, multiline):
    table = {key + "." * 20: [value, "[" * 20, "." * 20] for key, value in table.items()}
    text = tomli_w.dumps(table, multiline_strings=multiline) + "# " + ".[" * 20
    assert kit.parse_toml(text) == tomllib.loads(text)


@pytest.mark.parametrize(
    "text",
    ["a." * 49_000 + "a=1", '"a" . ' * 11 + "a=1", "[" + "'a'." * 11, "b={" + "a." * 11 + "a=1}"],
    ids=["long", "quoted", "heading", "inline"],
)
def test_a_key_with_too_many_dots_is_refused_before_it_is_parsed(parlor, text):
    answer = parlor.owner.slash("/games import", file=("a", text.encode())).text
    assert answer == "That file can't be read. A key has too many dots in it. Use 10 at most."


@pytest.mark.parametrize(
    ("text", "cause"),
    [("\r" * 999_000, "too short"), ("a" + "\u0301\u0316" * 249_000, "over 30 characters")],
    ids=["returns", "marks"],
)
def test_a_word_list_of_one_endless_run_is_refused(parlor, text, cause):
    parlor.enable("shibboleth")
    assert cause in parlor.owner.slash("/shibboleth wordlist", file=("a", text.encode())).text


@given(noise)
def test_a_word_list_gives_words_that_can_be_typed_back(text):
    try:
        file = reader.ListFile(text)
        words = file.read(file.likely_column or reader.EVERY_COLUMN).words
    except Refused:
        return
    assert all(0 < len(each) <= entries.LONGEST_WORD and "\n" not in each for each in words)
    assert [vocabulary.find(each, words) for each in words] == words
    if words:
        again = reader.ListFile(plain.write(words))
        assert (again.columns, again.read(reader.EVERY_COLUMN).words) == ([], words)


@given(noise)
def test_chat_is_one_word_or_nothing(text):
    guess = read_guess(text)
    assert " " not in (read_move(text) or "") + (guess.word if guess else "")


def test_a_mangled_import_is_applied_or_explained(parlor):
    files = [mangled(f"{SETTINGS}# {'A remark. ' * 10}", seed) for seed in range(150)]
    answers = [parlor.owner.slash("/games import", file=("a", it.encode())).text for it in files]
    assert {each.split()[0] for each in answers} == {"Imported!", "Nothing", "That"}


def test_mangled_operators_files_load_or_are_explained(tmp_path):
    path, loaded = tmp_path / "settings.toml", 0
    for seed in range(400):
        path.write_text(mangled(f"owners = [1]\n{SETTINGS}", seed) if seed % 2 else "", "utf-8")
        dotenv = "" if seed % 2 else mangled("DISCORD_TOKEN=a.b\nPARLORBOT_OWNERS=1,2\n", seed)
        (tmp_path / ".env").write_text(dotenv, "utf-8")
        with suppress(CannotRun):
            loaded += bool(load_config(path, load_environment(path, {})))
    assert 0 < loaded < 400


def test_a_mangled_quest_loads_or_has_its_faults_named(tmp_path):
    soup = (library.SHIPPED / "soup.toml").read_text("utf-8")
    for seed in range(200):
        (tmp_path / f"q{seed}.toml").write_text(mangled(soup, seed), "utf-8")
    found = library.load(tmp_path)
    assert {f"q{seed}" for seed in range(200)} <= {*found.quests, *found.faulty}
    assert 0 < len(found.faulty) < 200


@pytest.mark.parametrize("fault", ["colour = 1", 'next = "nowhere"'])
def test_a_quest_with_endless_faults_has_its_first_fifty_named(tmp_path, fault):
    scenes = (f'[[scene]]\nname = "s{n}"\ntext = "Hi."\n{fault}\n' for n in range(200))
    (tmp_path / "long.toml").write_text('title = "Long"\n' + "".join(scenes))
    assert len(library.load(tmp_path).faults) == 50


def test_toml_of_too_many_items_is_refused_before_it_is_parsed(parlor):
    answer = parlor.owner.slash("/games import", file=("a", b"a=[" + b"1," * 25_000 + b"]")).text
    assert "It has over 25,000 keys, headings and list items." in answer
