"""Every bundled game gets the kit's paging and its self-repairing cards."""

import pytest

from parlorbot_shibboleth.models import Player as ShibbolethPlayer
from parlorbot_shiritori.models import Player as ShiritoriPlayer
from parlorbot_snake.models import Player as SnakePlayer
from parlorbot_wordbattle.models import Character


@pytest.mark.parametrize(
    ("command", "table", "column"),
    [
        ("snake top", SnakePlayer, "words"),
        ("shiritori top", ShiritoriPlayer, "words_with_ai"),
        ("shibboleth top", ShibbolethPlayer, "wins"),
        ("wordbattle ranking", Character, "points"),
        ("wordbattle scores", Character, "practice_points"),
    ],
)
def test_the_eleventh_player_is_on_the_second_page(parlor, command, table, column):
    parlor.enable(command.split()[0])
    for place in range(1, 12):
        member = parlor.member(f"Player{place}")
        member.say("!help")
        table.create(server=parlor.server.id, member=member.id, **{column: 100 - place})
    board = parlor.owner.slash(f"/{command}").message
    assert ("#10 Player10" in board.text, "Player11" in board.text) == (True, False)
    parlor.owner.click(board, "Next ▶")
    assert ("#11 Player11 · 89" in board.text, "Player10" in board.text) == (True, False)


@pytest.mark.parametrize(
    ("game", "lines", "sign"),
    [
        ("shibboleth", ["!join"], "lobby for round 1"),
        ("shibboleth", ["!join", "!join", "!join", "!start", "!gt Cat"], "Veto!"),
        ("wordbattle", ["!wordbattle"], "Type join to fight"),
        ("wordbattle", ["!word"], "Unscramble"),
        ("wordbattle", ["!wordquest soup"], "presses Set out"),
    ],
)
def test_a_deleted_card_is_back_in_two_seconds(parlor, game, lines, sign):
    parlor.enable(game)
    people = [parlor.member(name) for name in ("Ann", "Bob", "Cat")]
    for person, line in zip(people * 2, lines, strict=False):
        person.say(line)
    parlor.owner.delete(parlor.general.messages[-1])
    assert sign not in "".join(parlor.general.bot_said)
    parlor.advance(2)
    assert sum(sign in each for each in parlor.general.bot_said) == 1
