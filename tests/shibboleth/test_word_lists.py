"""A server's own word list."""

import pytest

from parlorbot_shibboleth import vocabulary

WORDS = ["café", "ice cream", *(f"{letter}word" for letter in "abcdefghijkl")]
LINES = "\n".join(WORDS)


@pytest.fixture
def upload(parlor, table):
    def send(data):
        data = data.encode() if isinstance(data, str) else data
        return parlor.owner.slash("/shibboleth wordlist", file=("words.txt", data)).text

    return send


@pytest.fixture
def stored(parlor):
    def read():
        files = parlor.owner.slash("/shibboleth wordlist").message.files
        return b"".join(files.values()).decode().splitlines()

    return read


@pytest.mark.parametrize(
    "data",
    [
        LINES,
        ", ".join(WORDS),
        ";".join(f'"{word}"' for word in WORDS),
        "\t".join(WORDS).title(),
        ("\r\n\r\n".join(WORDS * 2) + " ,\r\n").upper().encode("utf-8-sig"),
        LINES.encode("utf-16"),
        LINES.encode("cp1252"),
        LINES.replace("é", "e\u0301").replace(" ", "\u00a0 ").replace("word", "wo\u200brd"),
        "sep=,\n" + "\n".join(f"{number},{word}," for number, word in enumerate(WORDS)),
        "# Our words\n" + "\n".join(f"{n}. {word}" for n, word in enumerate(WORDS)),
        "\n".join(f"- {word}" for word in WORDS),
        f"```csv\nWords\n{LINES}\n```",
        "，".join(WORDS),
    ],
    ids=range(13),
)
def test_a_list_reads_the_same_however_it_was_saved(upload, stored, data):
    assert "your 14 words" in upload(data)
    assert stored() == WORDS


def test_what_is_left_out_is_counted(upload):
    assert "I left out 1 repeat and 2 entries with no letter." in upload(f"{LINES}\nCAFÉ\n7\n--")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("", "too short: it has 0 different words, and a round here shows 14"),
        ("apple, Apple, pear\n" * 20, "too short: it has 2 different words"),
        ((LINES + "\n").encode().ljust(1_000_001), "over the limit of 1 MB"),
        (b"PK\x03\x04\x00\x00", "not plain text"),
        ("apple\n" + " ".join(WORDS), "Line 2 has"),
    ],
    ids=["empty", "repeats", "big", "binary", "spaces"],
)
def test_a_bad_list_is_refused_with_the_reason_and_the_old_one_stays(upload, stored, data, reason):
    upload(LINES)
    assert reason in upload(data)
    assert stored() == WORDS


def test_only_managers_upload(table, ann):
    assert "Manage Server" in ann.slash("/shibboleth wordlist", file=("a", LINES.encode())).text


def test_the_list_is_used_from_the_next_round_until_it_is_dropped(parlor, table, upload, ann):
    table.seat(3)
    ann.say("!nw 30")
    before = ann.say("!s").answers[0].embeds
    parlor.owner.say("!wordlist", files={"words.csv": LINES.encode()})
    assert ann.say("!w").answers[0].embeds == before
    table.abandon()
    assert "14 words" in table.lobby.text
    assert "has only 14 words" in ann.say("!nw 15").answer
    assert " · ".join(sorted(WORDS)) in ann.say("!s").answer

    shown = parlor.owner.slash("/shibboleth wordlist").message
    parlor.owner.click(shown, "Use the built-in nouns")
    assert shown.files, "the list can be uploaded again"
    table.abandon()
    assert "30 words" in table.lobby.text
    assert "aword" not in ann.say("!s").answer


def test_a_typed_word_is_found_despite_case_spacing_and_marks():
    words = ["ice cream", "jack-o'-lantern", "straße", "c++", "c"]
    typed = ["“Ice  Cream”", "||Jack-o’-lantern||", "STRASSE!", "C++", "c."]
    assert [vocabulary.find(each, words) for each in typed] == words


@pytest.mark.filterwarnings("ignore:.*plain str")
def test_uploaded_words_stay_text_wherever_they_are_shown(parlor, table, upload, ann):
    nasty = ["@everyone **a**", f"{ann.mention}b", "[c](http://d.e) ||f||", "> `g` _h_ {}\\"]
    parlor.owner.slash("/games set", game="shibboleth", setting="numwords", value="4")
    parlor.owner.slash("/games set", game="shibboleth", setting="log_channel", value="general")
    assert " · ".join(nasty) in upload("\n".join(nasty))
    table.seat(3)
    [board] = ann.say("!s").answers
    assert " · ".join(sorted(nasty)) in board.text
    [own] = [word for word in nasty if f"is {word}." in ann.dms[0]]
    assert own in ann.slash("/shibboleth guessword", word=own).text
    for word in nasty:
        assert f"mean {word}?" in ann.say(f"!gw x{word}").answer
    other = next(word for word in nasty if word != own)
    menu = ann.click(board, "Guess word").message
    ann.click(menu, "Choose a word", other)
    assert f"is {other}?" in menu.text
    ann.click(menu, "Yes, guess it")
    assert f"guessed the word {other}:" in table.result
    assert f"- {own}: @Ann" in table.result
    assert not any(each.pinged for each in table.channel.messages if each.author.is_bot)


def test_a_hundred_of_the_longest_words_fit_one_pinned_message(table, upload, ann):
    upload("\n".join(f"{number:w>30}" for number in range(100)))
    table.seat(12)
    ann.say("!nw 100")
    assert ann.say("!s").answers == table.pinned
