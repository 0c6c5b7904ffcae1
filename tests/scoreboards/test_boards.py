"""A game declares a board, and gets periods, pages, ranks and profiles."""

import random

import pytest

from parlorbot import Game, GameError, Handlers
from parlorbot.builtins import scoreboards
from parlorbot.builtins.scoreboards.models import Ranking
from parlorbot.kit import Board
from parlorbot_sandbox.checkup import check_tables
from support.darts import DAY, HOUR, MIGRATIONS, POINTS, Player, board, darts
from support.toys import start, toy


def test_the_migrations_match_the_models():
    check_tables(scoreboards.register_game())


def test_members_are_ranked_by_name_and_ties_share_a_rank(ann, bob, cat):
    assert "Nobody has scored yet" in ann.slash("/leaderboard").text
    ann.say("!throw 5"), bob.say("!throw 20"), cat.say("!throw 4"), cat.say("!throw 1")
    assert ann.slash("/leaderboard").text.splitlines() == [
        "Darts: points · all time",
        "🥇 Bob · 20 points",
        "🥈 Ann · 5 points",
        "🥈 Cat · 5 points",
    ]


def test_the_asker_is_always_in_view_on_every_page(parlor, ann, bob):
    for number in range(23):
        parlor.member(f"P{number}").say(f"!throw {100 - number}")
    ann.say("!throw 1")
    shown = ann.slash("/leaderboard").message
    assert shown.text.splitlines()[-2:] == ["#10 P9 · 91 points", "#24 Ann · 1 point"]
    ann.click(shown, "Next ▶")
    assert shown.text.splitlines()[1] == "#11 P10 · 90 points"
    assert shown.text.splitlines()[-1] == "#24 Ann · 1 point"
    bob.click(shown, "Next ▶")
    assert shown.text.splitlines()[-2:] == ["#24 Ann · 1 point", "Bob has no score here yet."]
    assert "Next ▶" not in shown.labels


def test_weeks_and_months_start_afresh_at_the_servers_midnight(parlor, ann, bob):
    parlor.owner.slash("/games timezone", zone="Asia/Tokyo")  # where it is Friday, 17:00
    ann.say("!throw 5")
    parlor.advance(2 * DAY + 7 * HOUR - 1)
    ann.say("!throw 2")
    parlor.advance(2)
    ann.say("!throw 1"), bob.say("!throw 3")
    assert board(ann, "week") == ["🥇 Bob · 3 points", "🥈 Ann · 1 point"]
    assert board(ann, "month") == ["🥇 Ann · 8 points", "🥈 Bob · 3 points"]
    parlor.advance(14 * DAY)
    assert board(ann, "month") == board(ann, "week") == []
    assert board(ann) == ["🥇 Ann · 8 points", "🥈 Bob · 3 points"]


def test_what_was_scored_before_a_crash_stays_in_its_own_week(parlor, ann):
    ann.say("!throw 5")
    parlor.restart(4 * DAY, crash=True)
    ann.say("!throw 2")
    assert board(ann, "week") == ["🥇 Ann · 2 points"]
    assert board(ann, "month") == ["🥇 Ann · 7 points"]


def test_older_totals_carry_over_and_count_for_no_period(parlor, ann, bob):
    ann.say("!top")  # so that her name is known
    parlor.advance(DAY)
    Player.create(server=parlor.server.id, member=ann.id, points=400)
    Player.create(server=parlor.server.id, member=bob.id, points=300)
    bob.say("!throw 2")
    assert board(ann) == ["🥇 Ann · 400 points", "🥈 Bob · 302 points"]
    assert board(ann, "week") == ["🥇 Bob · 2 points"]


def test_only_a_members_first_move_of_the_day_writes_anything_more(parlor, ann):
    ann.say("!throw 1")
    with parlor.queries() as run:
        ann.say("!throw 1")
    assert [each.split()[1] for each in run if each.startswith(("INSERT", "UPDATE"))] == [
        '"darts_player"'
    ]


def test_points_that_are_taken_away_never_take_a_period_below_zero(parlor, ann):
    ann.say("!throw 9")
    parlor.advance(3 * DAY)
    ann.say("!throw -4")
    assert board(ann, "week") == []
    ann.say("!throw 1")
    assert (board(ann, "week"), board(ann)) == (["🥇 Ann · 1 point"], ["🥇 Ann · 6 points"])


def test_buttons_and_a_menu_change_the_period_and_the_board(ann):
    ann.say("!throw 50")
    shown = ann.say("!top week").answers[0]
    assert shown.text.startswith("Darts: points · this week")
    assert shown.labels == ["All time", "Month", "Week", "Another board…"]
    ann.click(shown, "Month")
    ann.click(shown, "Another board…", "Darts: bulls")
    assert shown.text.splitlines() == ["Darts: bulls · this month", "🥇 Ann · 1 bull"]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("!leaderboard", "Darts: points · all time"),
        ("!leaderboard week", "Darts: points · this week"),
        ("!leaderboard Darts month", "Darts: points · this month"),
        ("!leaderboard darts bulls week", "Darts: bulls · this week"),
    ],
)
def test_a_typed_period_needs_no_game_or_board_before_it(ann, typed, title):
    assert ann.say(typed).answer.splitlines()[0] == title


def test_a_wrong_name_gets_the_choices(parlor, ann):
    assert "Did you mean darts?" in ann.slash("/leaderboard", game="dart").text
    assert "Choose points or bulls." in ann.slash("/leaderboard", board="gold").text
    assert "/games season start" in ann.slash("/leaderboard", period="season").text
    parlor.owner.slash("/games disable", game="darts")
    assert "No game that is on here" in ann.slash("/leaderboard").text
    assert "Darts is off here" in ann.slash("/leaderboard", game="darts").text


def test_a_profile_has_each_board_with_its_rank(ann, bob, cat):
    ann.say("!throw 50"), bob.say("!throw 60")
    assert cat.slash("/profile", member=ann).text.splitlines() == [
        "Ann",
        "Darts",
        "Points: 50 (#2)",
        "50 this week (#2)",
        "Bulls: 1 (#1)",
        "1 this week (#1)",
    ]
    assert cat.slash("/profile").text == "@Cat has no scores here yet."


def test_servers_are_kept_apart(parlor, ann):
    ann.say("!throw 5")
    other = parlor.add_server("Other")
    parlor.enable_in(other.server, "darts")
    other.say("!throw 1")
    assert len(board(other, "week")) == len(board(ann, "week")) == 1


def test_an_erased_member_leaves_no_trace_and_those_below_move_up(parlor, ann, bob):
    ann.say("!throw 900"), bob.say("!throw 5"), board(bob), ann.say("!throw 1")
    parlor.forget(ann)
    assert parlor.traces_of(ann) == []
    assert "Points: 5 (#1)\n5 this week (#1)" in bob.slash("/profile").text


def test_weeks_are_kept_for_a_year(parlor, ann):
    ann.say("!throw 1")
    parlor.restart(400 * DAY)
    assert board(ann) == ["🥇 Ann · 1 point"]
    assert {each.span for each in Ranking.select()} == {"all"}


def test_ranks_agree_with_counting_at_any_size_of_score(parlor):
    chance, people = random.Random(1), [parlor.member(f"P{n}") for n in range(25)]
    totals = dict.fromkeys(people, 0)
    for step in range(150):
        person = chance.choice(people)
        points = chance.choice([1, 1, 2, 127, 128, 1000, 1001, 65536, -totals[person] // 2])
        person.say(f"!throw {points}")
        totals[person] += points
        if step % 3 == 0 and totals[person] > 0:
            rank = 1 + sum(each > totals[person] for each in totals.values())
            assert f"Points: {totals[person]:,} (#{rank})" in person.slash("/profile").text


def test_without_the_plugin_a_game_still_has_its_all_time_board(open_parlor):
    parlor = start(open_parlor, darts, disabled_plugins=("scoreboards",))
    ann, bob = parlor.member("Ann"), parlor.member("Bob")
    ann.say("!throw 5"), bob.say("!throw 7")
    assert ann.say("!top").answer.splitlines()[1:] == ["🥇 Bob · 7 points", "🥈 Ann · 5 points"]
    assert "all-time scores only" in ann.say("!top week").answer


def test_what_was_played_while_the_plugin_was_off_is_taken_up(parlor, ann):
    ann.say("!throw 5"), board(ann)
    Player.update(points=70).execute()
    parlor.restart(DAY)
    ann.say("!throw 1")
    assert (board(ann), board(ann, "week")) == (["🥇 Ann · 71 points"], ["🥇 Ann · 6 points"])


def test_an_author_is_told_what_is_wrong_with_a_board():
    with pytest.raises(GameError, match="one short word"):
        Board(Handlers(), "Top Scores", Player.points)
    with pytest.raises(GameError, match="an IntegerField"):
        Board(Handlers(), "hands", Player.hand)


def test_a_board_that_was_left_out_of_its_game_fails_loudly(open_parlor):
    game = toy("other")

    @game.command
    def cheat(ctx):
        """Score in Darts."""
        POINTS.add(ctx, ctx.member)

    parlor = start(open_parlor, darts, game)
    with pytest.raises(GameError, match="Include the Handlers of the board points"):
        parlor.owner.say("!cheat")


def test_two_boards_of_one_name_fail_loudly(open_parlor):
    game = Game(
        "darts", title="Darts", description="Throw.", models=[Player], migrations=MIGRATIONS
    )
    first, _ = Board(game, "points", Player.points), Board(game, "points", Player.bulls)

    @game.command
    def throw(ctx):
        """Score."""
        first.add(ctx, ctx.member)

    with pytest.raises(GameError, match="Two boards are called points"):
        start(open_parlor, game).owner.say("!throw")
