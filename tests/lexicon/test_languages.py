"""Each language's rules, on tiny packs that are installed as a stranger's would be."""

import logging
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import parlorbot_lexicon as lexicon
from parlorbot_lexicon import Reading, Tier, fold, get_language, is_word, read_message, read_move
from parlorbot_lexicon.packs import finding
from parlorbot_lexicon.packs.writing import write_pack

DATA = Path(lexicon.__file__).parent / "data"
WORDS = {
    "de": "Apfel schön schon Straße Esel Ende Eis Ärger Café Arsch Arschloch Affe Ameise",
    "es": "año ano oca camión papa papá árbol niño cabrón rápido rapidó pingüino",
    "fr": "cœur été élève élevé garçon aujourd'hui peut-être",
    "pt": "maçã avó avô água",
    "nl": "ijs ideeën",
    "pl": "żółw koń ręką",
    "ru": "лошадь дом ёж йод кот",
    "tr": "ılık ilik dağ kâğıt",
    "ja": "りんご ゴリラ らっぱ パン コーヒー いちば しじょう ざんねん さいこう ひこうき えー",
}
SPELLINGS = {
    "林檎": ["りんご"],
    "市場": ["しじょう", "いちば"],
    "残念": ["ざんねん"],
    "麺麭": ["パン"],
}


def install(site, code, package=None):
    """Make the folder of a pack, and the metadata that pip would leave for it."""
    package = package or f"tiny_{code}"
    (site / package).mkdir()
    metadata = site / f"{package}-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[parlorbot.languages]\n{code} = {package}\n")
    return site / package


def write_tiny(folder, code):
    shutil.copy(DATA / code / "pack.toml", folder)
    words = WORDS[code].split()
    return write_pack(
        folder,
        words=[*words, "a", "3D"],
        tiers=dict.fromkeys(words[:-1], 2) | {words[0]: 1, "rapidó": 3, "Unwort": 1},
        picks=words,
        offensive=["arsch*", "cabrón", "pendejón"],
        nouns=["Straße", "Apfel", "Arsch", "林檎"],
        spellings=SPELLINGS,
        chat=["サイコウ"],
        notice="Written for a test.",
    )


@pytest.fixture(scope="module", autouse=True)
def tiny_packs(tmp_path_factory):
    """Install `xde`, `xes` and so on, with the bundled packs' rules."""
    site = tmp_path_factory.mktemp("site")
    for code in WORDS:
        write_tiny(install(site, f"x{code}"), code)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        finding.installed.cache_clear()
        yield
    finding.installed.cache_clear()


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    finding.installed.cache_clear()
    yield tmp_path
    finding.installed.cache_clear()


@pytest.mark.parametrize(
    ("code", "typed", "word"),
    [
        ("xde", "STRASSE", "strasse"),
        ("xde", "Straße", "strasse"),
        ("xde", "STRAẞE", "strasse"),
        ("xde", "Scho\u0308n", "schön"),
        ("xde", "schon", "schon"),
        ("xde", "Cafe", "cafe"),
        ("xes", "AN\u0303O", "año"),
        ("xes", "ano", "ano"),
        ("xfr", "Cœur", "coeur"),
        ("xfr", "Aujourd’hui", "aujourd'hui"),
        ("xnl", "Ĳs", "ijs"),
        ("xnl", "ideeën", "ideeen"),
        ("xpl", "ŻÓŁW", "żółw"),
        ("xru", "Ёж", "еж"),
        ("xru", "и\u0306од", "йод"),
        ("xru", "ло\u0301шадь", "лошадь"),
        ("xtr", "ILIK", "ılık"),
        ("xtr", "İLİK", "ilik"),
        ("xtr", "I\u0307lik", "ilik"),
        ("xtr", "kâğıt", "kağıt"),
        ("xja", "リンゴ", "りんご"),
        ("xja", "ｺﾞﾘﾗ", "ごりら"),
        ("xja", "こ\u3099りら", "ごりら"),
        ("xja", "ｺｰﾋｰ", "こーひー"),
    ],
)
def test_each_way_to_type_a_word_is_that_word(code, typed, word):
    assert fold(typed, language=code) == word
    assert get_language(code).readings(typed) == (word,)
    assert read_move(f"**{typed}**。", language=code) == word
    assert read_message(f"{typed}.", language=code) == Reading(word, True, (word,))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        *[("xde", each) for each in ("Arger", "Apfe", "Apfels", "a", "3D", "", "Eis\0", "\ud800")],
        *[("xes", "nino"), ("xes", "óca"), ("xru", "иод"), ("xpl", "zolw"), ("xja", "こりら")],
        *[("xja", "林"), ("xja", "一"), ("xja", "林檎 りんご"), ("xru", "kot")],
    ],
)
def test_these_are_not_words(code, text):
    assert not is_word(text, language=code)
    assert lexicon.tier(text, language=code) is None


@pytest.mark.parametrize(
    ("code", "typed", "readings"),
    [
        ("xes", "camion", "camión"),
        ("xes", "pinguino", "pingüino"),
        ("xes", "rapido", "rápido rapidó"),
        ("xes", "papa", "papa"),
        ("xfr", "garcon", "garçon"),
        ("xfr", "éleve", "élevé élève"),
        ("xpt", "maca", "maçã"),
        ("xja", "市場", "しじょう いちば"),
        ("en", "Café", "cafe"),
        ("en", "cafx", ""),
    ],
)
def test_typed_text_stands_for_these_words(code, typed, readings):
    assert get_language(code).readings(typed) == tuple(readings.split())
    assert is_word(typed, language=code) == bool(readings)


@pytest.mark.parametrize(
    ("code", "word", "ending", "follows", "does_not"),
    [
        ("en", "Café", "e", "Éagle", "cat"),
        ("de", "Straße", "e", "Esel", "Sonne"),
        ("de", "Fuß", "s", "Sonne", "Uhr"),
        ("de", "Sofa", "a", "Apfel", "Ärger"),
        ("es", "papá", "a", "árbol", "oca"),
        ("es", "camión", "n", "niño", "ñu"),
        ("fr", "piano", "o", "œuf", "été"),
        ("pt", "maçã", "a", "água", "casa"),
        ("nl", "café", "e", "één", "ijs"),
        ("pl", "koń", "o", "oko", "nos"),
        ("pl", "ręką", "k", "kot", "auto"),
        ("pl", "stół", "ł", "łza", "las"),
        ("ru", "лошадь", "д", "дом", "кот"),
        ("ru", "коты", "т", "ток", "ил"),
        ("ru", "море", "е", "ёж", "эхо"),
        ("ru", "чай", "й", "йод", "ил"),
        ("tr", "dağ", "a", "at", "göz"),
        ("tr", "KAPI", "ı", "ILIK", "İLİK"),
        ("ja", "りんご", "ご", "ゴリラ", "こま"),
        ("ja", "らっぱ", "ぱ", "パン", "はな"),
        ("ja", "コーヒー", "ひ", "ひこうき", "いす"),
        ("ja", "でんしゃ", "や", "やま", "しか"),
        ("ja", "シチュー", "ゆ", "ゆき", "うま"),
        ("ja", "はなぢ", "じ", "じかん", "ちず"),
        ("xja", "林檎", "ご", "ごりら", "市場"),
        ("xja", "ゴリラリ", "り", "林檎", "市場"),
    ],
)
def test_words_link_by_their_languages_rules(code, word, ending, follows, does_not):
    language = get_language(code)
    assert language.ending(word) == ending
    assert ending in language.alphabet
    assert language.link(follows).startswith(ending)
    assert not language.link(does_not).startswith(ending)


def test_an_ending_may_have_two_letters():
    assert get_language("ru").ending("лошадь", letters=2) == "ад"
    japanese = get_language("ja")
    assert japanese.link("しゃしん").startswith(japanese.ending("でんしゃ", letters=2))
    assert get_language("en").ending("eagle", letters=2) == "le"
    with pytest.raises(ValueError, match="one letter or more"):
        japanese.ending("でんしゃ", letters=0)


def test_only_a_japanese_word_that_ends_in_n_loses():
    japanese = get_language("xja")
    assert all(map(japanese.loses, ["パン", "ﾊﾟﾝ", "麺麭", "ぱんー"]))
    assert not any(map(japanese.loses, ["りんご", "林檎", ""]))
    assert not get_language("en").loses("pan")
    assert not get_language("es").loses("pan")


def test_capitals_letters_and_code_pages_are_the_languages_own():
    assert get_language("tr").upper("ılık ilik") == "ILIK İLİK"
    assert get_language("de").upper("straße") == "STRAẞE"
    assert get_language("en").upper("it") == "IT"
    assert b"\xea\xee\xf2".decode(get_language("ru").code_page) == "кот"
    assert b"\xbf\xf3\xb3w".decode(get_language("pl").code_page) == "żółw"
    for code, good, bad in [
        ("en", "Café", "x-ray"),
        ("xes", "Ñandú", "añ0"),
        ("xru", "Ёлка", "кoт"),
        ("xja", "ゴリラー", "gorira"),
        ("xja", "林檎", "今日は暑い"),
        ("xde", "Größe", ""),
    ]:
        assert get_language(code).is_letters(good)
        assert not get_language(code).is_letters(bad)


@pytest.mark.parametrize(
    ("code", "text", "word"),
    [
        ("xes", "¡Año!", "año"),
        ("xfr", "« Été » !", "été"),
        ("xfr", "peut-être\u202f?", "peut-être"),
        ("xde", "„Apfl“", "apfl"),
        ("xde", "Apf3l", "apf3l"),
        ("xru", "Кот!", "кот"),
        ("xja", "「りんご」", "りんご"),
        ("xja", "『パン』。", "ぱん"),
        ("xja", "ﾊﾟﾝ｡", "ぱん"),
    ],
)
def test_these_are_sure_moves(code, text, word):
    assert read_message(text, language=code) == Reading(word, True, (word,))


@pytest.mark.parametrize(
    ("code", "text", "word"),
    [
        *[("xru", each, "кот") for each in ("кот)))", "кот 🐈", "кот (опять)", "*кот")],
        *[("xru", "кoт", "кoт"), ("xru", "ахахахах", "ахахахах"), ("xes", "Jajajaja", "jajajaja")],
        *[("xpt", "kkkkk", "kkkkk"), ("xfr", "mdr", "mdr"), ("xde", "ja/nein", "ja/nein")],
        *[("xja", each, "りんご") for each in ("りんご！", "りんご？", "りんごｗｗ", "りんご〜")],
        *[
            ("xja", each, each)
            for each in ("ざんねん", "残念", "さいこう", "えー", "それはないでしょう")
        ],
        ("xja", "すみません。", "すみません"),
    ],
)
def test_these_may_count_but_never_cost(code, text, word):
    reading = read_message(text, language=code)
    assert (reading.word, reading.is_sure) == (word, False)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        *[("xru", each) for each in ("lol", "nice", "哈哈", "42", ":D", "<@123>", "")],
        *[("xde", each) for each in ("привет", "りんご", "xD", "https://example.com/Apfel")],
        *[("xja", each) for each in ("今日は暑いですね", "え、まじで？", "www", "apple", "ーー")],
    ],
)
def test_these_are_chat(code, text):
    assert read_message(text, language=code) == Reading()
    assert read_move(text, language=code) is None


def test_chat_shows_the_words_that_somebody_might_follow():
    assert read_message("Лошадь, наверное", "xru") == Reading(words_shown=("лошадь", "наверное"))
    assert read_message("じゃあ、林檎", "xja") == Reading(words_shown=("りんご",))
    assert read_message("市場", "xja") == Reading("市場", True, ("しじょう", "いちば"))


@given(
    st.sampled_from([f"x{code}" for code in WORDS]),
    st.text() | st.text("aIñ\u0303ß 1:()<3*!¨яьー林檎パンﾞ゛w。〜-'\n"),
)
def test_any_text_can_be_read_and_a_sure_move_is_what_read_move_says(code, text):
    reading, language = read_message(text, code), get_language(code)
    assert not reading.is_sure or reading.word == read_move(text, code)
    assert reading.word is None or (
        reading.word.split() == [reading.word] and language.ending(text)
    )
    assert all(is_word(each, code) for each in language.readings(text))


def test_words_have_tiers_and_no_definitions():
    tiers = [lexicon.tier(each, language="xde") for each in ("Apfel", "Eis", "Ameise", "Unwort")]
    assert tiers == [Tier.EVERYDAY, Tier.COMMON, Tier.RARE, None]
    assert lexicon.tier("林檎", language="xja") is Tier.EVERYDAY
    assert lexicon.define("Ende", language="xde") is None


def test_offensive_words_count_but_the_bot_never_says_them():
    assert is_word("Arschloch", language="xde")
    assert lexicon.is_offensive("ARSCHLOCH", language="xde")
    assert not lexicon.is_offensive("Barsch", language="xde")
    assert lexicon.is_offensive("cabron", language="xes")
    assert lexicon.is_offensive("pendejon", language="xes")
    assert lexicon.nouns(language="xde") == ["Apfel", "Straße"]
    assert lexicon.nouns(language="xja") == ["林檎"]


@pytest.mark.parametrize(
    ("code", "wanted", "words"),
    [
        ("xde", {"first": "A"}, "affe ameise apfel"),
        ("xde", {"first": "ä"}, "ärger"),
        ("xde", {"first": "sch"}, "schon schön"),
        ("xde", {"first": "a", "last": "e"}, "affe ameise"),
        ("xde", {"last": "l"}, "apfel esel"),
        ("xde", {"first": "e", "lengths": (4, 4)}, "ende esel"),
        ("xde", {"tiers": [Tier.EVERYDAY, Tier.RARE]}, "ameise apfel"),
        ("xde", {"first": "q"}, ""),
        ("xde", {"first": ""}, ""),
        ("xes", {"first": "a"}, "ano año árbol"),
        ("xfr", {"first": "p"}, ""),
        ("xru", {"last": "д"}, "йод лошадь"),
        ("xja", {"first": "ぱ"}, ""),
        ("xja", {"first": "コ", "last": "ひ"}, "こーひー"),
    ],
)
def test_the_bot_picks_each_word_that_fits_once(code, wanted, words):
    assert sorted(lexicon.random_words(Random(1), language=code, **wanted)) == words.split()
    assert lexicon.count_words(language=code, **wanted) == len(words.split())


def test_picks_are_shuffled_by_the_given_random():
    def picks(seed):
        return list(lexicon.random_words(Random(seed), language="xde"))

    assert picks(1) == picks(1) != picks(2)


def test_a_start_runs_out_in_any_language():
    assert not lexicon.has_run_out("e", lambda words: [], language="xde")
    assert not lexicon.has_run_out("e", pytest.fail, most_taken=0, language="xde")
    assert lexicon.has_run_out("e", lambda words: {"eis"} & {*words}, language="xde")
    assert lexicon.has_run_out("e", lambda words: [], shortest=4, language="xde")
    assert lexicon.has_run_out("a", lambda words: [], language="xde")  # one of three is rare


def test_languages_are_listed_by_their_own_names_with_english_first():
    listed = lexicon.languages()
    assert next(iter(listed.items())) == ("en", "English")
    assert listed.keys() >= {*WORDS, "xru"}
    assert (listed["ru"], get_language("ru").english_name) == ("Русский", "Russian")


@pytest.mark.parametrize("ask", [is_word, fold, read_move, read_message, lexicon.define])
def test_an_unknown_code_is_told_the_known_ones(ask):
    with pytest.raises(ValueError, match=r"no language 'German'\. Choose one of: en, de, es, fr"):
        ask("Apfel", language="German")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("format = 1", "format = 2", "reads only format 1"),
        ("format = 1", "format = ", "line 1"),
        ("alphabet", "letters", "`letters` is not a key"),
        ('name = "Deutsch"', "", "`name` is missing"),
        ('"Deutsch"', "3", "`name` must be text"),
        ("abc", "ABC", "lower case"),
        ("abc", "abcß", "ß is in `same`"),
        ('"œ" =', '"oe" =', "one letter"),
        ("cp1252", "windows", "must name an encoding"),
        ("format = 1", 'step_back = "ь"', "ь, which is not in `alphabet`"),
    ],
)
def test_a_broken_pack_is_reported_and_the_rest_work(site, caplog, old, new, why):
    folder = install(site, "broken")
    write_tiny(folder, "de")
    rules = folder / "pack.toml"
    rules.write_text(rules.read_text("utf-8").replace(old, new), "utf-8")
    with caplog.at_level(logging.WARNING):
        assert "broken" not in lexicon.languages()
    assert why in caplog.text
    with pytest.raises(ValueError, match=f"'broken'.*pack.toml.*{why}"):
        get_language("broken")
    assert is_word("Apfel", language="xde")


def test_a_pack_needs_its_package_its_files_and_a_free_code(site, caplog):
    install(site, "gone").rmdir()
    shutil.copy(DATA / "de" / "pack.toml", install(site, "unbuilt"))
    write_tiny(install(site, "ru", "second_ru"), "de")
    assert lexicon.languages()["ru"] == "Русский"
    assert "(tiny_gone) is left out: its entry point must name the package" in caplog.text
    assert "has no words.dawg" in caplog.text
    assert "(second_ru) is left out: another language has that code" in caplog.text


def test_a_damaged_file_is_named(site):
    folder = install(site, "cut")
    write_tiny(folder, "de")
    (folder / "words.dawg").write_bytes((folder / "words.dawg").read_bytes()[:100])
    with pytest.raises(ValueError, match=r"words\.dawg is damaged"):
        is_word("Apfel", language="cut")


def test_a_pack_saved_by_windows_reads_the_same(site):
    folder = install(site, "crlf")
    write_tiny(folder, "de")
    for path in (*folder.glob("*.txt"), folder / "pack.toml"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert lexicon.nouns("crlf") == lexicon.nouns("xde")
    picks = [list(lexicon.random_words(Random(1), language=code)) for code in ("crlf", "xde")]
    assert picks[0] == picks[1]


def test_the_writer_says_what_it_kept_and_always_writes_the_same(tmp_path):
    written = write_tiny(tmp_path, "ja")
    assert (written.words, written.nouns) == (11, ("林檎",))
    assert written.refused_nouns == ("Straße", "Apfel", "Arsch")
    assert written.picks[:4] == ("りんご", "ごりら", "らっぱ", "こーひー")
    first = {path: path.read_bytes() for path in tmp_path.iterdir()}
    write_tiny(tmp_path, "ja")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == first
    with pytest.raises(ValueError, match="No word is written in the `alphabet`"):
        write_pack(tmp_path, words=["apple"], tiers={}, picks=[], notice="")


OPENED = """
import random, sys
from pathlib import Path
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(Path(str(args[0]))))
import parlorbot_lexicon as lexicon

def show():
    data = Path(lexicon.__file__).parent / "data"
    print(sorted({path.name for path in opened if path.parent.parent == data}))

word = lexicon.read_message("Eagle!").word
assert lexicon.is_word(word) and lexicon.get_language("en").ending(word) == "e"
next(lexicon.random_words(random.Random(1), first="e"))
show()
lexicon.languages(), lexicon.get_language("ru").ending("лошадь")
show()
"""


def test_english_opens_no_pack_and_listing_them_reads_only_their_rules():
    shown = subprocess.check_output([sys.executable, "-c", OPENED], text=True)
    assert shown.splitlines() == ["[]", "['pack.toml']"]
