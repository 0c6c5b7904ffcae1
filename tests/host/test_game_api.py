"""The smaller parts of the API: players' names, uploads, checks and the operator's files."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import pytest

from parlorbot import (
    Attachment,
    Button,
    GameError,
    Range,
    Refused,
    Rest,
    Settings,
    Suggest,
    setting,
)
from parlorbot.storage.tables import ErasureRow
from support.help import read_help
from support.toys import start, toy


def even(value, server):
    if value % 2:
        raise Refused(f"{server.name} needs an even number.")


@dataclass(frozen=True)
class ToySettings(Settings):
    size: int = setting(2, "How many.", check=even)
    chance: Annotated[float, Range(0, 1)] = setting(0, "How likely.")
    folder: Path = setting(Path("levels"), "Where the levels are.")


game, rival = toy(settings=ToySettings), toy("rival")
playing = []


@game.command
def join(ctx):
    """Join."""
    playing.append(ctx.member)


@game.command
def name(ctx, text: Rest):
    """Name players."""
    ctx.reply(
        " ".join(each.username.rstrip("_0123456789") for each in ctx.read_members(text, playing))
    )


@game.command(aliases=["w"], bare="held")
def words(ctx):
    """The holder's."""
    ctx.reply("Words.")


@rival.command(aliases=["w store"], bare="aliases")
def store(ctx):
    """Another game's."""
    ctx.reply("Store.")


@game.command
def pick(ctx, number: Annotated[str, Suggest(lambda ctx, typed: {1: 1, 2: "two"})]):
    """Pick."""


@game.on_load
def check_levels(settings):
    return [] if settings.folder.is_dir() else [f"{settings.folder} is missing."]


@pytest.fixture
def toys(open_parlor):
    playing.clear()
    return start(open_parlor, game, rival, held=True)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("bob MARY  ANN o’neil", "bob maryann o'neil"),
        ("Mary Ann, @Bob, bob", "maryann bob"),
        ("Stranger bob", "stranger bob"),
        ("Jo Jo Lee", "I can read Jo Jo Lee in two ways. Use mentions instead."),
        ('"Jo Lee", jo', "jolee jo"),
        ("Twin", "Twin could be @Twin or @Twin. Use a mention instead."),
        ("bob nobody", "I don't know who nobody is. Try an @mention."),
        (", ,", "I need at least one name or @mention."),
    ],
)
def test_names_are_read_among_the_players_first(toys, text, answer):
    for each in ("Bob", "Stranger", "Mary", "Ann"):
        toys.member(each).say("!words")
    for each in ("Bob", "Mary Ann", "O'Neil", "Jo", "Lee", "Jo Lee", "Twin", "Twin"):
        toys.member(each).say("!join")
    assert toys.owner.say(f"!name {text}").answer == answer


def test_a_longer_name_beats_a_holders_that_cannot_take_the_rest(toys):
    assert [toys.owner.say(line).answer for line in ("!w", "!w store")] == ["Words.", "Store."]


def test_with_bare_aliases_the_name_itself_is_left_to_other_bots(toys):
    assert [toys.owner.say(line).answer for line in ("!store", "!rival store")] == ["", "Store."]
    assert "!store" not in read_help(toys.owner, "rival")


def test_suggestions_need_not_be_strings(toys):
    assert toys.owner.start_typing("/toy pick", number="").choices == {"1": "1", "two": "2"}


@pytest.mark.parametrize(
    "data",
    [
        "café\nau lait".encode(),
        codecs.BOM_UTF8 + "café\r\nau\xa0lait".encode(),
        "café\rau lait".encode("utf-16"),
        "café\r\nau lait\x1a".encode("cp1252"),
    ],
)
def test_an_upload_reads_the_same_however_it_was_saved(data):
    assert Attachment("words.txt", data).text() == "café\nau lait"


def test_blank_lines_survive_any_line_ends():
    for ending in (b"\n", b"\r", b"\r\n", b"\r\r\n"):
        assert Attachment("a.txt", b"a" + ending * 2 + b"b").text() == "a\n\nb"


def test_an_upload_that_is_no_text_is_refused():
    with pytest.raises(Refused, match="not plain text"):
        Attachment("words.xlsx", b"PK\x03\x04").text()


@pytest.mark.parametrize(
    ("name", "value", "answer"),
    [
        ("size", "3", "Parlor needs an even number."),
        ("size", "4", "is now 4"),
        ("chance", "7 %", "is now 0.07"),
        ("chance", "101%", "from 0 to 1, or a percentage"),
        ("folder", "/etc", "has no setting folder"),
    ],
)
def test_a_server_sets_only_what_the_game_allows(toys, name, value, answer):
    assert answer in toys.owner.slash("/games set", game="toy", setting=name, value=value).text


def test_the_operators_path_starts_from_the_settings_and_its_problems_are_logged(
    open_parlor, tmp_path
):
    parlor = start(open_parlor, game, games={"toy": {"folder": "mine"}})
    [problem] = [each for each in parlor.logs if each["event"] == "file not loaded"]
    assert (problem["game"], problem["cause"]) == ("toy", f"{tmp_path / 'mine'} is missing.")
    assert "folder" not in parlor.owner.slash("/games settings", game="toy").text


def slip(source):
    """A game whose command `go` does that."""
    odd = toy()

    @odd.timer
    @odd.button
    def ring(ctx, number: int = 0):
        pass

    @odd.command
    def go(ctx):
        """Go."""
        return eval(source, {"ctx": ctx, "ring": ring, "Button": Button, "ErasureRow": ErasureRow})

    return odd


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("'Hello'", "go returned text, which nobody sees. Use ctx.reply"),
        ("ctx.after(5, ring(ctx))", "Pass the handler itself"),
        ("ctx.reply(Button('Go', ring, '1'))", "ring takes (number: int = 0), but would get (str)"),
        ("Button('Go', ring, style='green')", "one of 'primary', 'plain', 'success', 'danger'"),
        ("ctx.react(ctx.message, ':tada:')", "React with the emoji itself"),
        ("ErasureRow.create(server=ctx.server, member=1)", "server holds an id"),
    ],
)
def test_a_beginners_slip_is_explained(open_parlor, source, advice):
    parlor = start(open_parlor, slip(source))
    with pytest.raises(GameError, match=re.escape(advice)):
        parlor.owner.say("!go")


def test_a_timer_whose_handler_is_gone_frees_its_channel(open_parlor):
    parlor = start(open_parlor, slip("ctx.after(5, ring)"), held=True)
    parlor.owner.say("!go")
    with parlor.stopped():
        parlor.games = [toy()]
    parlor.advance(5)
    assert "has been updated" in parlor.general.bot_said[-1]
    assert "free already" in parlor.owner.slash("/games release").text


def test_a_name_reads_the_same_however_its_accents_are_encoded(toys):
    toys.role("Caf\u00e9")
    answer = toys.owner.slash("/games set", game="toy", setting="manager_role", value="cafe\u0301")
    assert "is now" in answer.text
