"""`parlorbot translations` keeps catalogues fresh, and finds what would go wrong in Discord."""

import pytest

from parlorbot.admin import CannotRun

SHOUTS = "**{player}** shouts {words}"
SCORES = "{player} scores {n} point."


def test_it_gathers_marked_texts_and_docstrings_with_their_room(package):
    assert package.run("de-DE") == 0
    written = package.po("de").read_text("utf-8")
    assert '#. Shown with /darts throw\n#. At most 100 characters\nmsgid "Throw a dart."' in written
    assert '#. At most 80 characters\n#: __init__.py\nmsgid "Again"' in written
    assert "Unmarked" not in written
    assert package.run(check=True) == package.run() == 0
    assert package.po("de").read_text("utf-8") == written


@pytest.mark.parametrize(("old", "new"), [('"Not yet."', '"Later."'), ('tr("Not yet.")', '"No."')])
def test_a_catalogue_goes_stale_when_the_code_changes(package, capsys, old, new):
    package.translate("de", {"Ready.": "Bereit."})
    package.source.write_text(package.source.read_text("utf-8").replace(old, new), "utf-8")
    assert package.run(check=True) == 1
    assert "de: The catalogue is stale." in capsys.readouterr().out
    assert package.run() == package.run(check=True) == 0
    assert "Bereit." in package.po("de").read_text("utf-8")


def test_an_edit_that_is_not_compiled_is_stale(package):
    package.write("de", {"Ready.": "Bereit."})
    assert package.run(check=True) == 1


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        (SHOUTS, "{spieler} ruft {words}", "same placeholders as the original: {player}, {words}."),
        (SHOUTS, "{player} ruft", "same placeholders"),
        (SHOUTS, "{player} ruft {words:code}", "same placeholders"),
        (SHOUTS, "{player.id} ruft {words}", "same placeholders"),
        (SHOUTS, "{player ruft {words}", "same placeholders"),
        (SCORES, ("Ein Punkt.", "{player} holt {n}."), "same placeholders"),
        (SCORES, ("{player} holt einen.", ""), "lacks one of its plural forms."),
        ("Again", "x" * 81, "has 81 characters, where Discord takes 80."),
        ("Your throw", "x" * 46, "Discord takes 45."),
        ("Throw a dart.", "x" * 101, "Discord takes 100."),
        ("Throw darts.", "x" * 101, "Discord takes 100."),
        ("Not yet.", "x" * 2001, "Discord takes 2000."),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_faulty_translation_is_named_and_not_compiled(
    package, capsys, english, translated, fault
):
    package.write("de", {english: translated, "Ready.": "Bereit."})
    assert package.run() == package.run(check=True) == 1
    said = capsys.readouterr().out
    assert fault in said
    assert ": 1 of " in said


def test_a_text_that_is_no_literal_is_named(package, capsys):
    source = package.source.read_text("utf-8")
    package.source.write_text(source.replace('tr("Held.")', 'tr(f"{ctx} held.")'), "utf-8")
    assert package.run("de") == 1
    assert "tr can't be read. Give it a literal" in capsys.readouterr().out


def test_a_catalogue_saved_by_windows_reads_the_same(package):
    package.translate("de", {"Ready.": "Los geht's, schön."})
    path = package.po("de")
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert package.run(check=True) == 0
    path.write_bytes(path.read_text("utf-8-sig").encode("cp1252"))
    with pytest.raises(CannotRun, match="Save it as UTF-8"):
        package.run()


def test_a_broken_catalogue_is_left_as_it_is(package):
    package.run("de")
    broken = package.po("de").read_text("utf-8").replace('msgid "Again"', 'msgdi "Again"')
    package.po("de").write_text(broken, "utf-8")
    with pytest.raises(CannotRun, match="is not a valid catalogue"):
        package.run()
    assert package.po("de").read_text("utf-8") == broken


@pytest.mark.parametrize(
    ("languages", "message"),
    [((), "Add one: parlorbot translations darts de"), (("German",), "de")],
)
def test_it_asks_for_a_language_by_its_code(package, languages, message):
    with pytest.raises(CannotRun, match=message):
        package.run(*languages)
