"""Seasons start and end by hand or by a plan, and leave a hall of fame."""

from datetime import date

import pytest

from parlorbot.builtins.scoreboards import calendar
from support.darts import DAY, HOUR, board

TO_MIDNIGHT = 16 * HOUR


def start(parlor, **options):
    return parlor.owner.slash("/games season start", **options).text


def end(parlor, button="End it"):
    question = parlor.owner.slash("/games season end").message
    parlor.owner.click(question, button)
    return question.text


def news(parlor):
    said = (each.splitlines()[0] for each in parlor.general.bot_said)
    return [each for each in said if "everyone starts" in each or "Thanks for playing" in each]


def results(parlor):
    return [each for each in parlor.general.bot_said if "Thanks for playing" in each][-1]


def test_a_season_by_hand_counts_only_what_is_played_in_it(parlor, ann, bob):
    ann.say("!throw 40")
    assert "Winter Cup has begun!" in start(parlor, name="Winter Cup")
    ann.say("!throw 2"), bob.say("!throw 50")
    assert board(ann, "season") == ["🥇 Bob · 50 points", "🥈 Ann · 2 points"]
    ann.say("!throw 1")
    assert "Winter Cup is over. Its results are in #general." in end(parlor)
    assert results(parlor).splitlines()[3:] == [
        "Darts: bulls",
        "🥇 Bob · 1 bull",
        "Darts: points",
        "🥇 Bob · 50 points",
        "🥈 Ann · 3 points",
    ]
    assert "No season is running" in ann.slash("/leaderboard", period="season").text
    assert board(ann) == ["🥇 Bob · 50 points", "🥈 Ann · 43 points"]
    assert "🥈 Winter Cup · Darts: points" in ann.slash("/profile").text


def test_only_managers_start_one_and_only_one_runs(parlor, ann):
    assert "Manage Server" in ann.say("!games season start").answer
    assert "No season is running" in parlor.owner.slash("/games season end").text
    assert "Season 1 has begun" in parlor.owner.say("!games season start").answer
    assert "Season 1 is running. End it with" in start(parlor)


def test_an_old_question_cannot_end_the_next_season(parlor):
    start(parlor)
    question = parlor.owner.slash("/games season end").message
    end(parlor), start(parlor)
    assert parlor.owner.click(question, "End it").text == "That season is over already."


def test_weekly_seasons_change_over_on_monday(parlor, ann):
    assert "A new season starts each week." in parlor.owner.say("!games season start weekly").answer
    parlor.advance(TO_MIDNIGHT + 2 * DAY - 1)
    ann.say("!throw 7")
    assert len(news(parlor)) == 1
    parlor.advance(1)
    assert news(parlor)[1:] == [
        "Season 1 is over. Thanks for playing!",
        "🚩 Season 2 has begun, and everyone starts at 0!",
    ]
    assert "🥇 Ann · 7 points" in results(parlor)
    assert board(ann, "season") == []


def test_a_weekend_event_comes_back_each_saturday(parlor, ann):
    assert "The season starts on" in start(parlor, repeat="weekly", starts="Sat", days=2)
    assert "The next one starts" in ann.slash("/leaderboard", period="season").text
    ann.say("!throw 1")
    for days, points in ((1, 10), (1, 20), (1, 300)):
        parlor.advance(days * DAY)
        ann.say(f"!throw {points}")
    assert "🥇 Ann · 30 points" in results(parlor)
    parlor.advance(4 * DAY)
    assert len(news(parlor)) == 2
    parlor.advance(DAY)
    assert "Season 2 has begun" in news(parlor)[2]


@pytest.mark.parametrize("crash", [False, True])
def test_a_season_that_ended_in_downtime_is_closed_once(parlor, ann, crash):
    start(parlor, repeat="weekly")
    ann.say("!throw 7")
    parlor.restart(19 * DAY, crash=crash)  # to a Wednesday, with two whole weeks unplayed
    ann.say("!throw 1")
    parlor.restart(crash=crash)
    assert len(news(parlor)) == 3
    assert "🥇 Ann · 7 points" in results(parlor)
    assert board(ann, "season") == ["🥇 Ann · 1 point"]
    parlor.advance(5 * DAY)
    assert "Season 3 has begun" in news(parlor)[-1]


def test_results_are_posted_after_a_crash_just_past_the_commit(parlor, ann):
    start(parlor, days=1)
    ann.say("!throw 7")
    parlor.advance(TO_MIDNIGHT - 1)
    with parlor.crashing():
        parlor.advance(2)
    assert news(parlor)[1:] == ["Season 1 is over. Thanks for playing!"]


def test_a_planned_season_that_passed_in_downtime_is_owned_up_to(parlor):
    start(parlor, starts="tomorrow", days=2)
    parlor.restart(9 * DAY)
    assert "it didn't happen" in parlor.general.bot_said[-1]
    assert news(parlor) == []


def test_a_planned_season_ends_the_one_that_is_open(parlor, ann):
    start(parlor)
    assert "Season 1 ends then" in start(parlor, starts="2027-01-17", name="Cup")
    parlor.advance(2 * DAY)
    assert [each.split(" has")[0] for each in news(parlor)[1:]] == [
        "Season 1 is over. Thanks for playing!",
        "🚩 Cup",
    ]


def test_ending_early_keeps_the_plan_unless_told_otherwise(parlor):
    start(parlor, repeat="weekly")
    assert "The next season starts" in end(parlor)
    parlor.advance(3 * DAY)
    assert "next season" not in end(parlor, "End it, and start no more")
    parlor.advance(14 * DAY)
    assert len(news(parlor)) == 4


def test_a_change_of_time_zone_moves_the_end(parlor):
    start(parlor, days=1)
    parlor.owner.slash("/games timezone", zone="Asia/Tokyo")
    parlor.advance(7 * HOUR)
    assert len(news(parlor)) == 2


def test_ties_share_a_medal_and_a_long_list_is_cut(parlor, ann, bob):
    start(parlor)
    ann.say("!throw 9"), bob.say("!throw 9")
    for number in range(7):
        parlor.member(f"P{number}").say("!throw 1")
    end(parlor)
    assert results(parlor).splitlines()[-2:] == [
        "🥇 Ann and Bob · 9 points",
        "🥉 P0, P1, P2, P3 and 3 others · 1 point",
    ]


def test_the_hall_of_fame_pages_and_promotes_nobody_after_an_erasure(parlor, ann, bob):
    assert "No season has ended" in bob.slash("/halloffame").text
    start(parlor), ann.say("!throw 9"), bob.say("!throw 5"), end(parlor)
    start(parlor), end(parlor)
    parlor.forget(ann)
    assert parlor.traces_of(ann) == []
    shown = bob.click(bob.slash("/leaderboard", period="season").message, "Hall of fame").message
    assert shown.private
    assert "Nobody won this season." in shown.text
    bob.click(shown, "◀ Earlier")
    assert shown.text.splitlines()[-2:] == ["Darts: points", "🥈 Bob · 5 points"]
    assert shown.labels == ["Later ▶"]


def test_results_are_kept_when_their_channel_is_gone(parlor, ann):
    stage = parlor.channel("stage")
    start(parlor, channel=stage, days=1), ann.say("!throw 9")
    parlor.discord.delete_channel(stage)
    parlor.advance(DAY)
    assert "🥇 Ann · 9 points" in ann.slash("/halloffame").text


def test_bad_days_and_channels_are_refused(parlor):
    assert "such as saturday or 2027-01-16" in start(parlor, starts="1/2/2027")
    assert "from today (2027-01-15) to a year ahead" in start(parlor, starts="2026-12-31")
    parlor.discord.deny_bot(quiet := parlor.channel("quiet"), "SEND_MESSAGES")
    assert "until I'm given Send Messages" in start(parlor, channel=quiet)
    assert news(parlor) == []


def test_months_keep_their_day_where_they_have_it():
    last = date(2027, 1, 31)
    assert calendar.around("monthly", last, date(2027, 3, 1)) == (
        date(2027, 2, 28),
        date(2027, 3, 31),
    )
    anchor = calendar.natural_start("quarterly", date(2027, 11, 9))
    assert calendar.around("quarterly", anchor, date(2027, 12, 31))[1] == date(2028, 1, 1)
