"""Word lists that Windows saved in a language's own code page."""

import pytest

LISTS = [
    ("ru", "cp1251", "кот пёс лиса ёж"),
    ("pl", "cp1250", "żółw kot gęś łoś"),
    ("tr", "cp1254", "ılık kuş dağ ışık"),
    ("ja", "cp932", "猫 ソース りんご 犬"),
    ("fr", "cp1252", "crème œuf île chat"),
]


@pytest.fixture
def upload(parlor):
    def send(language, text, encoding):
        chosen = {} if language == "en" else {"language": language}
        parlor.enable("shibboleth", numwords=4, **chosen)
        data = text.replace(" ", "\r\n").encode(encoding)
        return parlor.owner.slash("/shibboleth wordlist", file=("words.txt", data)).message

    return send


@pytest.fixture
def stored(parlor):
    def read():
        files = parlor.owner.slash("/shibboleth wordlist").message.files
        return " ".join(b"".join(files.values()).decode().split())

    return read


@pytest.mark.parametrize(("language", "code_page", "words"), LISTS)
@pytest.mark.parametrize("setting", ["its own", "en", "pl"])
def test_a_list_reads_rightly_whatever_the_setting(
    upload, stored, language, code_page, words, setting
):
    answer = upload(language if setting == "its own" else setting, words, code_page).text
    assert f"The list begins: {words.replace(' ', ' · ')}" in answer
    assert "save it as UTF-8" in answer
    assert stored() == words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("language", ["en", "ru", "ja"])
def test_unicode_needs_no_language_and_no_warning(upload, stored, language, encoding):
    assert "UTF-8" not in upload(language, "кот żółw 猫 café", encoding).text
    assert stored() == "кот żółw 猫 café"


def test_the_language_may_be_set_after_the_upload(parlor, table, upload, ann):
    answer = upload("en", "кот пёс лиса ёж", "cp1251").text
    assert "I read it as Русский: кот · пёс" in answer
    assert "/games set shibboleth language ru" in answer
    parlor.owner.say("!games set shibboleth language ru")
    table.seat(3)
    assert "ёж · кот · лиса · пёс" in ann.say("!start").answer


def test_words_that_no_dictionary_has_follow_the_setting_and_are_shown(upload, stored):
    words = "a b c d e жмыхль бдыщь"
    answer = upload("en", words, "cp1251").text
    assert "I read it as English: æìûõëü · áäûùü\nIf those look wrong, save it as UTF-8" in answer
    upload("ru", words, "cp1251")
    assert stored() == words


def test_an_english_list_with_accents_stays_as_it_was(upload, stored):
    assert "I read it as English" in upload("en", "pokémon piñata señor crèche", "cp1252").text
    assert stored() == "pokémon piñata señor crèche"


def test_turkish_capitals_keep_their_dots_in_a_column_chosen_later(parlor, upload, stored):
    question = upload("tr", "ILIK;a İLİK;b Işık;c İnek;d", "cp1254")
    assert "isn't Unicode" in question.text
    parlor.owner.click(question, "Choose the column of words", "Column 1: ılık, ilik, ışık")
    assert stored() == "ılık ilik ışık inek"


@pytest.mark.parametrize(
    "text", ["ID,Word 1,ILIK 2,İnek 3,kedi 4,at", '["ILIK","\\u0130nek","kedi","at"]']
)
def test_turkish_capitals_are_read_in_tables_and_json(upload, stored, text):
    upload("tr", text, "utf-8")
    assert stored() == "ılık inek kedi at"
