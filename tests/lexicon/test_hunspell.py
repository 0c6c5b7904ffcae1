"""Spelling out a Hunspell dictionary."""

import itertools

import pytest
from spylls.hunspell import Dictionary

from parlorbot_lexicon.packs.hunspell import read_hunspell
from parlorbot_lexicon.packs.rules import PackError
from parlorbot_lexicon.packs.vocabulary import Vocabulary

AFF = """SET UTF-8
NEEDAFFIX !
CIRCUMFIX %
FORBIDDENWORD *
ONLYINCOMPOUND _
KEEPCASE =
NOSUGGEST ?
SFX S Y 2
SFX S y ies [^aeiou]y
SFX S 0 s [^y]
SFX A Y 1
SFX A 0 able/S .
SFX N N 1
SFX N 0 ing .
SFX T Y 1
SFX T 0 t/G% .
SFX Q Y 1
SFX Q 0 's .
PFX U Y 1
PFX U 0 un .
PFX R Y 1
PFX R 0 re/S .
PFX G Y 1
PFX G 0 ge/% .
"""


@pytest.fixture
def write(tmp_path):
    def write(dic, aff=AFF, encoding="utf-8"):
        (tmp_path / "x.aff").write_bytes(aff.encode(encoding))
        (tmp_path / "x.dic").write_bytes(dic.encode(encoding))
        return tmp_path / "x.dic"

    return write


def forms(path):
    return {form for entry in read_hunspell(path) for form in entry.forms}


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("fly/S day/S cat/S", "fly flies day cat cats"),
        ("do/UA", "do undo doable undoable doables undoables"),
        ("do/UN", "do undo doing"),
        ("run/R", "run rerun reruns"),
        ("plier/S!", "pliers"),
        ("sag/T", "sag gesagt"),
        ("foot/S foots/*", "foot"),
        ("cran/_ cat/Q", "cat"),
    ],
)
def test_affixes_are_applied_as_hunspell_would(write, entries, expected):
    assert forms(write("\n".join(["9", *entries.split()]))) == set(expected.split())


def test_the_forms_are_those_that_a_spell_checker_takes(write):
    path = write("4\ndo/UAN\nrun/R\nplier/S!\nsag/TS\n")
    speller = Dictionary.from_files(str(path.with_suffix("")))
    parts = (
        ["", "un", "re", "ge"],
        ["do", "run", "plier", "sag"],
        ["", "able", "ing", "t"],
        ["", "s"],
    )
    tried = {"".join(each) for each in itertools.product(*parts)}
    assert forms(path) == set(filter(speller.lookup, tried))


@pytest.mark.parametrize(
    ("aff", "dic"),
    [
        ("FLAG long\nSFX Aa Y 1\nSFX Aa 0 s .", "1\ncat/BbAa"),
        ("FLAG num\nSFX 12 Y 1\nSFX 12 0 s .", "1\ncat/3,12"),
        ("AF 1\nAF S\nSFX S Y 1\nSFX S 0 s .", "1\ncat/1\tpo:noun"),
        ("SFX S Y 1\r\nSFX S 0 s .\r\n", "\ufeffcat/S\r\n"),
        ("OCONV 1\nOCONV k c\nSFX S Y 1\nSFX S 0 s .", "1\nkat/S"),
    ],
)
def test_each_way_to_write_a_dictionary_reads_the_same(write, aff, dic):
    assert forms(write(dic, aff)) == {"cat", "cats"}


@pytest.mark.parametrize(("name", "codec"), [("KOI8-R", "koi8-r"), ("microsoft-cp1251", "cp1251")])
def test_the_encoding_is_the_one_that_is_declared(write, name, codec):
    aff = f"SET {name}\nSFX S Y 1\nSFX S 0 ы ."
    assert forms(write("1\nкот/S", aff, codec)) == {"кот", "коты"}


@pytest.mark.parametrize(
    ("dic", "aff", "encoding", "message"),
    [
        ("1\nété", "SET UTF-8", "cp1252", r"x\.dic is not in UTF-8"),
        ("1\nété", "SET UTF-8", "utf-16", r"x\.aff is not in UTF-8"),
        ("1\ncat/S", "", "utf-8", r"x\.aff is empty"),
        ("1\ncat", "SET ISCII-DEVANAGARI", "utf-8", "Convert it to UTF-8"),
        ("1\ncat", "SET UTF-8\nSFX S Y many", "utf-8", r"x\.aff, line 2"),
    ],
)
def test_a_bad_dictionary_is_named_with_its_fault(write, dic, aff, encoding, message):
    with pytest.raises(PackError, match=message):
        forms(write(dic, aff, encoding))


@pytest.mark.parametrize(("capitalised", "more"), [(False, set()), (True, {"Haus"})])
def test_names_and_symbols_are_no_words_and_a_taboo_is_no_headword(write, capitalised, more):
    vocabulary = Vocabulary()
    path = write("6\ncat/S\nHaus\nNATO\nkm/=\njuni/=\ndamn/?")
    vocabulary.add(read_hunspell(path), capitalised=capitalised)
    assert vocabulary.words == {"cat", "cats", "juni", "damn"} | more
    assert vocabulary.headwords == {"cat", "juni"} | more
