"""Both games keep a server's own words, and tell a player how their appeal ended."""

import pytest

from parlorbot.kit.chains import WordLists
from parlorbot_snake.game import game as snake
from parlorbot_snake.models import Appeal, HouseWord
from support.toys import toy


@pytest.fixture
def request_(table):
    table.cat.click(table.cat.say("ezzz").answers[0], "Appeal")
    return table.parlor.general.messages[-1]


def test_an_appeal_in_the_open_hides_its_word_in_a_spoiler(request_):
    assert "asks to allow ||ezzz||" in request_.content


@pytest.mark.parametrize(
    ("button", "news"),
    [
        ("Allow", "@Cat, @Olive allowed ezzz. It can be played from now on."),
        ("Turn down", "@Cat, @Olive turned down your appeal for the word that starts with E."),
    ],
)
def test_the_player_is_pinged_with_the_ruling_even_days_later(table, request_, button, news):
    table.parlor.advance(3 * 24 * 3600)
    table.dan.click(table.dan.say("eyyy").answers[0], "Appeal")
    table.parlor.owner.click(request_, button)
    told = table.parlor.general.messages[-1]
    assert (told.text, told.pinged) == (f"⚖️ {news}", {table.cat.mention})
    assert request_.labels == []


@pytest.mark.parametrize(("command", "news"), [("allow", "allowed ezzz"), ("deny", "turned down")])
def test_a_ruling_by_command_is_told_too_and_only_once(table, request_, command, news):
    table.manage(f"words {command}", words="ezzz")
    table.manage(f"words {command}", words="ezzz")
    table.parlor.owner.click(request_, "Turn down")
    assert table.said.count(f"@Cat, @Olive {news}") == 1


def test_an_old_appeal_does_not_undo_a_later_deny(table, request_):
    table.manage("words deny", words="ezzz")
    table.parlor.owner.click(request_, "Allow")
    assert "has been denied since, and stays so" in request_.text
    table.parlor.advance(5)
    assert "not allowed in this server" in table.dan.say("ezzz").answer


def test_an_allowed_word_counts_and_a_denied_one_ends_nothing(table):
    table.manage("words allow", words="ezzze")
    table.manage("words deny", words="eagle")
    table.play("ezzze")
    assert table.cat.say("eagle").reactions == ["❌"]
    assert "Last word: ezzze" in table.status


def test_a_second_appeal_is_told_that_the_first_is_still_open(table, request_):
    refusal = table.dan.slash(f"/{table.game} check".replace("shiritori ", ""), word="ezzz").message
    assert "ruling will come in #general" in table.dan.click(refusal, "Appeal").text
    table.parlor.owner.click(request_, "Turn down")
    assert "Try again tomorrow" in table.dan.click(refusal, "Appeal").text


def test_a_game_without_languages_gives_the_kit_functions_of_one_argument(open_parlor):
    game = toy()
    lists = WordLists(
        game,
        "Toy",
        HouseWord,
        Appeal,
        read=lambda text: text.lower(),
        shape="Anything goes.",
        is_word=lambda word: False,
        is_offensive=lambda word: False,
        erase=lambda ctx, words: None,
    )

    @game.command
    def name(ctx, word: str):
        """Repeat a word, if that is allowed."""
        ctx.reply(lists.name(ctx, word, "Hush"))

    parlor = open_parlor(game, snake)
    parlor.enable("toy")
    parlor.owner.slash("/toy words allow", words="De:Gift")
    assert "de:gift" in parlor.owner.slash("/toy words list").text
    assert [parlor.owner.slash("/toy name", word=it).text for it in ("de:gift", "gift")] == [
        "de:gift",
        "Hush",
    ]
