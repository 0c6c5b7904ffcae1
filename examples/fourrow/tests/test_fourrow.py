from itertools import cycle, product
from pathlib import Path
from random import Random

import parlorbot_fourrow
import pytest
from parlorbot_fourrow import cell, game, has_four

A_DRAW = "547125662261271266215743771576315353334444"


@pytest.fixture
def parlor(open_parlor):
    parlor = open_parlor(game)
    parlor.enable("fourrow")
    return parlor


def begin(parlor, names=("Ann", "Bob")):
    """Give the board of a new match, and then its players in the order of their turns."""
    one, other = map(parlor.member, names)
    other.click(one.slash("/fourrow challenge", member=other).message, "Accept")
    board = parlor.general.messages[-1]
    is_first = board.content.startswith(f"🔴 {one.mention}")
    return (board, one, other) if is_first else (board, other, one)


def play(board, red, yellow, columns):
    for player, column in zip(cycle([red, yellow]), columns):
        assert not player.click(board, column).text


def test_it_gets_on_with_the_host(check_game):
    check_game(game, lambda parlor: play(*begin(parlor), "445"))


def test_it_is_under_120_lines():
    files = Path(parlorbot_fourrow.__file__).parent.glob("*.py")
    assert 0 < sum(len(each.read_text("utf-8").splitlines()) for each in files) < 120


def test_four_are_found_just_where_a_slow_search_finds_them():
    cells = list(product(range(7), range(6)))
    lines = [
        {(column + across * step, row + up * step) for step in range(4)}
        for (column, row), (across, up) in product(cells, [(0, 1), (1, 0), (1, 1), (1, -1)])
    ]
    chance = Random(0)
    scattered = [set(chance.sample(cells, 16)) for _ in range(1000)]
    for discs in scattered + [line & set(cells) for line in lines]:
        assert has_four(sum(cell(*each) for each in discs)) == any(it <= discs for it in lines)


def test_a_match_is_won_across_a_crash_and_rated(parlor):
    board, red, yellow = begin(parlor)
    assert board.rows == [["1", "2", "3", "4"], ["5", "6", "7"], ["Resign"]]
    play(board, red, yellow, "1122")
    assert "🟡 went in column 2." in board.text
    with parlor.crashing(downtime=3600):
        red.click(board, "3")
    assert board.content.endswith(f"{yellow.mention}, your turn ends <t:{parlor.now + 120:.0f}:R>.")
    play(board, yellow, red, "34")
    assert board.content.splitlines()[5:] == [
        "🟡🟡🟡⚪⚪⚪⚪",
        "🔴🔴🔴🔴⚪⚪⚪",
        "1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣",
        f"🏆 {red.mention} wins!",
        f"{red.mention} is now rated 1,138 (+138).",
        f"{yellow.mention} is now rated 927 (-73).",
    ]
    assert "1,138 · 1 win in 1\n🥈" in yellow.slash("/fourrow top").text
    assert board.labels == ["New challenge"]
    assert "challenges anyone" in yellow.click(board, "New challenge").text


def test_only_the_player_whose_turn_it_is_may_drop(parlor):
    board, _, yellow = begin(parlor)
    before = board.text
    assert "isn't your turn" in yellow.click(board, "1").text
    assert "aren't in this match" in parlor.owner.click(board, "1").text
    assert board.text == before


def test_a_full_column_is_disabled_and_a_tap_that_was_too_quick_costs_nothing(parlor):
    board, red, yellow = begin(parlor)
    play(board, red, yellow, "44444")
    with parlor.at_once():
        yellow.click(board, "4")
        hasty = red.click(board, "4")
    assert hasty.text == "That column is full. Pick another."
    assert [each["label"] for each in board.controls if each.get("disabled")] == ["4"]
    play(board, red, yellow, "5")


def test_a_full_board_is_a_draw(parlor):
    board, red, yellow = begin(parlor)
    play(board, red, yellow, A_DRAW)
    assert "⚪" not in board.text
    assert "It's a draw." in board.text


def test_matches_share_a_channel_and_each_has_its_clock(parlor):
    first, second = begin(parlor), begin(parlor, ("Cat", "Dan"))
    parlor.advance(100)
    play(*first, "7")
    parlor.advance(20)
    assert f"ran out of time, and is out.\n🏆 {second[2].mention} wins!" in second[0].content
    assert "⚪⚪⚪⚪⚪⚪🔴" in first[0].text
    assert "your turn ends" in first[0].text


def test_resigning_loses(parlor):
    board, red, yellow = begin(parlor)
    yellow.click(yellow.click(board, "Resign").message, "Yes, resign")
    assert f"{yellow.mention} resigned.\n🏆 {red.mention} wins!" in board.content


def test_a_forgotten_player_loses_and_leaves_no_rating(parlor):
    board, red, yellow = begin(parlor)
    parlor.forget(red)
    assert f"🏆 {yellow.mention} wins!" in board.content
    assert parlor.traces_of(red) == []
