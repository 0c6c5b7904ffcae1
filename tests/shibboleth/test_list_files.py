"""Word lists that come as tables, as JSON, or in formats that are not read."""

import io
import json
import zipfile

import pytest

from parlorbot_shibboleth.models import Upload

WORDS = ["cat", "dog", "eel", "fox"]
MENU = "Choose the column of words"
ANIMALS = "cat,pet\ndog,pet\neel,wild\nfox,wild"


@pytest.fixture
def upload(parlor):
    parlor.enable("shibboleth", numwords=4)

    def send(data):
        data = data.encode() if isinstance(data, str) else data
        return parlor.owner.slash("/shibboleth wordlist", file=("words", data)).message

    return send


@pytest.fixture
def given_back(parlor):
    return lambda: b"".join(parlor.owner.slash("/shibboleth wordlist").message.files.values())


def archive(part):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as file:
        file.writestr(part, "cat")
    return data.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        f"Word,Type\n{ANIMALS}",
        f"Our animals\n\nWord,Home\n{ANIMALS}".replace(",", ";"),
        f"Our animals,\n,\nWord,Type\n{ANIMALS}\n,",
        "Type\tWord\npet\tcat\npet\tdog\nwild\teel\nwild\tfox",
        'id,Word,Notes\n1,cat,"Purrs,\nand ""hunts"""\n2,dog\n3, "eel" ,\n4,fox,sly',
        "Animal,Legs\ncat,4\ndog,4\neel,0\nfox,4",
        "| Word | Type |\n|---|---|\n| cat | a |\n| dog | b |\n| eel | c |\n| fox | d |",
        "1.cat\n2)dog\n(3) eel\n4 - fox",
        "1 cat\n2 dog\n3 eel\n4 fox",
        "-cat\n-dog\n-eel\n-fox",
        "•cat\n•dog\n•eel\n•fox",
        '"cat, dog\neel; "fox"',
        json.dumps(WORDS),
        f"// exported today\n{json.dumps(WORDS)}",
        "Word,Legs\ncat,4\ndog,4\neel,0\nfox,4\nTotal,12",
        "word, cat\ndog\neel\nfox",
        f"```json\n{json.dumps({'name': 'Zoo', 'words': WORDS}, indent=1)}\n```",
        json.dumps([{"id": 1, "type": "pet", "Word": each} for each in WORDS]),
    ],
    ids=range(18),
)
def test_only_the_words_are_taken(upload, given_back, text):
    assert "The list begins: cat · dog · eel · fox" in upload(text).text
    assert given_back() == b"cat\ndog\neel\nfox\n"


def test_a_short_table_is_refused_by_its_column_of_words(upload):
    assert upload("Word,Type\ncat,pet\ndog,pet").text.startswith(
        "I read the column word. That list is too short: it has 2 different words"
    )


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (ANIMALS, "Column 1: cat, dog, eel"),
        (f"Animal,Type\n{ANIMALS}", "animal: cat, dog, eel"),
        (json.dumps([{"en": each, "fr": "chat"} for each in WORDS]), "en: cat, dog, eel"),
    ],
    ids=["no headings", "other headings", "JSON"],
)
def test_an_unclear_table_changes_nothing_until_a_column_is_chosen(
    parlor, upload, given_back, text, label
):
    question = upload(text)
    assert "Which column has the words?" in question.text
    assert given_back() == b""
    parlor.restart()
    parlor.owner.click(question, MENU, label)
    assert "your 4 words" in question.text
    assert given_back() == b"cat\ndog\neel\nfox\n"


def test_categories_are_not_taken_for_words_that_are_missing(upload, given_back):
    assert "Which column" in upload("Word,Type\n,pet\n,wild\n,farm\n,zoo").text
    assert given_back() == b""


def test_a_plain_list_in_even_rows_is_read_whole_and_a_column_is_offered(parlor, upload):
    answer = upload("cat, ant, word\ndog, bee, type\neel, cow, hen\nfox, elk, owl")
    assert "your 12 words" in answer.text
    parlor.owner.click(answer, MENU, "Column 2: ant, bee, cow")
    assert "The list begins: ant · bee · cow · elk\nI read column 2." in answer.text
    parlor.owner.click(answer, MENU, "Every column")
    assert "your 12 words" in answer.text


@pytest.mark.parametrize("then", ["time", "another file", "switched off"])
def test_an_uploaded_table_is_not_kept(parlor, upload, then):
    question = upload(ANIMALS)
    if then == "switched off":
        parlor.owner.slash("/games disable", game="shibboleth")
        assert not any("room is closed" in each for each in parlor.general.bot_said)
    else:
        parlor.advance(900) if then == "time" else upload("a b c d".replace(" ", ","))
        assert "no longer have that file" in parlor.owner.click(question, MENU, "Every column").text
    assert Upload.select().count() == 0


@pytest.mark.parametrize(
    ("text", "begins"),
    [
        ('"Washington, D.C."\nRome\nOslo\nBern', "washington, d.c. · rome"),
        ('Rome; “Washington, D.C.” , Oslo, "Bern"', "rome · washington, d.c. · oslo · bern"),
        ('1. "Washington, D.C."\n2. Rome\n3. Oslo\n4. Bern', "washington, d.c. · rome"),
        ("Word;Type\nWashington, D.C.;a\nRome;a\nOslo;a\nBern;a", "washington, d.c. · rome"),
        ('"alligator, buffalo, crocodile, dolphin"', "alligator · buffalo"),
        ("1.5 litres\n7-eleven\n-ism\n7 seas", "1.5 litres · 7-eleven · -ism · 7 seas"),
        ('12" pizza; 6" sub\n[sic]\n<b>', '12" pizza · 6" sub · [sic] · <b>'),
        ("Words\nword\ntype\nsep=x, a\nb, # c", "word · type · sep=x · a · b"),
        (json.dumps(['{"a"', "a,b", "c,d", "e,f", "g,h"]), '{"a · a,b · c,d'),
    ],
    ids=range(9),
)
def test_odd_entries_stay_whole_and_read_in_again(upload, given_back, text, begins):
    assert f"The list begins: {begins}" in upload(text).text
    first = given_back()
    assert upload(first).labels == []
    assert given_back() == first


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (r"{\rtf1\ansi cat\par dog\par eel\par fox}", "rich text (RTF). Save it as plain text"),
        ("<!DOCTYPE html>\n<ul>\n<li>cat</li>\n</ul>", "HTML or XML"),
        (b"%PDF-1.4\ncat\ndog\neel\nfox", "That is a PDF"),
        (archive("word/document.xml"), "document. Save it as plain text"),
        (archive("xl/workbook.xml"), "workbook. Save or download it as CSV"),
        (archive("words.txt"), "ZIP archive"),
        (b"\xd0\xcf\x11\xe0\x00", "Word or Excel"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        ('["cat",\n"dog" "eel"]', "JSON, but line 2 is not valid"),
        ("[cat, dog, eel, fox]", "JSON, but line 1 is not valid"),
        ('{"cat": "pet", "dog": "pet"}', "JSON doesn't hold one list"),
        ('{"pets": ["cat"], "wild": ["fox"]}', "JSON doesn't hold one list"),
        ("[" * 100_000, "JSON doesn't hold one list"),
        (json.dumps(["a" * 31]), "is over 30 characters"),
        (f'Word,Type\nant,"wild\n{ANIMALS}', "can't read line 2 as CSV"),
        ("Type,Word\npet,cat\nbig, wild,fox", "Line 3 has too many columns"),
    ],
    ids=range(16),
)
def test_what_cannot_be_read_is_refused_by_name(upload, given_back, data, reason):
    assert reason in upload(data).text
    assert given_back() == b""


@pytest.mark.parametrize(
    "text",
    [f"Animal,Home\n{ANIMALS}", "Animal,French\ncat,chat\ndog,chien\neel,anguille\nfox,renard"],
)
def test_two_columns_are_asked_about_and_an_unknown_heading_can_be_skipped(
    parlor, upload, given_back, text
):
    question = upload(text)
    assert given_back() == b""
    parlor.owner.click(question, MENU, "Column 1: animal, cat, dog")
    assert "The list begins: animal · cat" in question.text
    parlor.owner.click(question, "Skip the first row")
    assert given_back() == b"cat\ndog\neel\nfox\n"
    assert question.labels == [MENU]
