"""The kit's ratings and their leaderboard."""

import subprocess
import sys

import pytest
from openskill.models import PlackettLuce

from kit.race import RaceRating, gather, race
from parlorbot import GameError, kit


@pytest.fixture
def scene(open_parlor):
    game, pending = race(), []
    ratings = kit.Ratings(game, RaceRating)

    @game.command
    def record(ctx):
        """Rate a match."""
        ctx.reply(ratings.record(ctx, pending.pop()) or "Not rated.")

    @game.command
    def top(ctx):
        """Show the leaders."""
        ratings.show(ctx)

    def rate(scores):
        pending.append(scores)
        return parlor.owner.slash("/race record").text

    parlor, *players = gather(open_parlor, game)
    for each in players:
        assert each.slash("/race top").text.startswith("Nobody has a rating yet.")
    return parlor, rate, *players


def row(player):
    return RaceRating.get(member=player.id)


def test_a_win_moves_both_players_and_outlasts_a_restart(scene):
    parlor, rate, ann, bob, _ = scene
    assert rate({bob.id: 0, ann.id: 1}) == (
        "@Ann is now rated 1,138 (+138).\n@Bob is now rated 927 (-73)."
    )
    parlor.restart(crash=True)
    assert bob.slash("/race top").text == (
        "Ratings\n🥇 Ann · 1,138 · 1 win in 1\n🥈 Bob · 927 · 0 wins in 1"
    )


def test_a_series_gives_what_openskill_gives(scene):
    _, rate, ann, bob, cat = scene
    model = PlackettLuce()
    expected = [[model.rating()] for _ in range(3)]
    for scores in [(3, 9, 5), (-1, 4, 4), (7, 0, 0), (0, 2, 1)]:
        rate(dict(zip((ann.id, bob.id, cat.id), scores, strict=True)))
        expected = model.rate(expected, scores=list(scores))
    for player, [rating] in zip((ann, bob, cat), expected, strict=True):
        assert (row(player).mu, row(player).sigma) == pytest.approx((rating.mu, rating.sigma))
    assert [(row(it).wins, row(it).draws) for it in (ann, bob, cat)] == [(1, 0), (2, 1), (0, 1)]


def test_a_draw_between_equals_leaves_them_equal(scene):
    _, rate, ann, bob, _ = scene
    rate({ann.id: False, bob.id: False})
    assert ann.slash("/race top").text.count("🥇") == 2
    assert (row(ann).mu, row(ann).wins, row(ann).draws) == (25, 0, 1)


def test_a_team_wins_or_loses_together(scene):
    _, rate, ann, bob, cat = scene
    rate({(ann.id, bob.id): 0, cat.id: 1})
    assert row(ann).mu == row(bob).mu < 25 < row(cat).mu


def test_one_side_is_not_rated_and_nobody_plays_on_two(scene):
    _, rate, ann, bob, _ = scene
    assert rate({(ann.id, bob.id): 1}) == rate({}) == "Not rated."
    with pytest.raises(GameError, match="each player one side"):
        rate({(ann.id, bob.id): 1, ann.id: 0})
    assert not RaceRating.select().count()


def test_the_board_has_pages_and_the_askers_own_rank(scene):
    parlor, rate, ann, *_ = scene
    rate({parlor.member(f"P{it}").id: it for it in range(1, 12)} | {ann.id: -1})
    board = ann.slash("/race top").message
    rank = RaceRating.filter(points__gt=row(ann).points).count() + 1
    assert board.text.splitlines()[-1].startswith(f"#{rank} Ann")
    ann.click(board, "Next ▶")
    assert len(board.text.splitlines()) == 3


def test_a_rating_is_one_servers_and_goes_with_its_member(scene):
    parlor, rate, ann, bob, _ = scene
    rate({ann.id: 1, bob.id: 0})
    stranger = parlor.add_server("Elsewhere")
    stranger.slash("/games enable", game="race")
    assert stranger.slash("/race top").text.startswith("Nobody has a rating yet.")
    parlor.forget(ann)
    assert parlor.traces_of(ann) == []
    assert bob.slash("/race top").text == "Ratings\n🥇 Bob · 927 · 0 wins in 1"


def test_openskill_is_not_loaded_until_a_match_is_rated():
    code = "import sys, parlorbot.kit; print('openskill' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
