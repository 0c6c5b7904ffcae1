"""A letter that has run out of words never strands a chain."""

from support.chains import Table

BACK_TO_X = "earwax xenon nix xylem mix xylene equinox xylophone"


def test_when_a_letter_runs_out_any_letter_will_do_for_one_word(table):
    table.play(f"{BACK_TO_X} executrix")
    assert table.last.answer == "Hardly any words are left for X. Next letter: any"
    assert "Next letter: any" in table.status
    table.play("mango")
    assert table.cat.say("zebra").reactions == ["❌"]


def test_while_words_are_left_the_letter_holds(table):
    table.play("earwax xenon nix")
    assert table.last.answers == []
    assert table.cat.say("mango").reactions == ["❌"]


def test_words_that_are_denied_meanwhile_are_gone_too(table):
    table.play("earwax")
    table.manage("words deny", words="xenon xylem xylene xylophone")
    table.play("mango")


def test_without_its_dictionary_snake_never_runs_out(parlor):
    table = Table(parlor, "snake")
    parlor.enable("snake", dictionary="off")
    table.play(f"apple {BACK_TO_X} executrix")
    assert table.cat.say("mango").reactions == ["❌"]


def test_words_that_are_too_short_for_the_server_are_no_help(parlor):
    table = Table(parlor, "snake")
    parlor.enable("snake", min_length=10)
    table.play("chatterbox")
    assert "Next letter: any" in table.last.answer
