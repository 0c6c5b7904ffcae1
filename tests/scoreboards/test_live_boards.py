"""A live board follows play, with at most one edit a minute."""

import pytest

from support.darts import DAY, HOUR, MINUTE


@pytest.fixture
def wall(parlor):
    channel = parlor.channel("wall")
    said = parlor.owner.slash("/games live add", game="darts", period="week", channel=channel).text
    assert "The live board is in #wall" in said
    return channel


def test_a_minutes_play_costs_one_edit_and_a_quiet_day_none(parlor, wall, ann, bob):
    with parlor.requests() as made:
        for _ in range(10):
            ann.say("!throw 1"), bob.say("!throw 2"), parlor.advance(5)
        parlor.advance(DAY)
    assert [each.method for each in made] == ["PATCH"]
    [shown] = wall.bot_said
    assert shown.splitlines()[1:3] == ["🥇 Bob · 20 points", "🥈 Ann · 10 points"]


def test_it_follows_a_move_even_if_someone_has_looked_meanwhile(parlor, wall, ann):
    parlor.advance(HOUR)
    ann.say("!throw 1"), ann.slash("/leaderboard")
    parlor.advance(MINUTE)
    assert "Ann · 1 point" in wall.bot_said[0]


def test_it_starts_afresh_with_the_week_also_after_downtime(parlor, wall, ann):
    ann.say("!throw 1"), parlor.advance(MINUTE)
    parlor.restart(4 * DAY)
    assert "Nobody has scored yet" in wall.bot_said[0]


def test_a_deleted_board_comes_back_until_it_is_removed(parlor, wall, ann):
    parlor.discord.purge(*wall.messages)
    ann.say("!throw 1"), parlor.advance(MINUTE)
    assert len(wall.bot_said) == 1
    assert "live boards in #wall" in parlor.owner.slash("/games live remove").text
    assert "1 live board from #wall" in parlor.owner.slash("/games live remove", channel=wall).text
    ann.say("!throw 1"), parlor.advance(MINUTE)
    assert wall.bot_said == []


def test_adding_it_again_moves_it_down(parlor, wall):
    parlor.owner.at(wall).slash("/games live add", game="darts", period="week")
    assert sum("this week" in each for each in wall.bot_said) == 1


def test_an_erased_member_leaves_it_at_once(parlor, wall, ann):
    ann.say("!throw 1"), parlor.advance(MINUTE)
    parlor.forget(ann), parlor.advance(1)
    assert "Ann" not in wall.bot_said[0]


def test_it_goes_with_its_channel(parlor, wall, ann):
    parlor.discord.delete_channel(wall)
    ann.say("!throw 1"), parlor.advance(MINUTE)
    assert "#" not in parlor.owner.slash("/games live remove").text.removeprefix("#general")


def test_a_server_can_have_ten(parlor, wall):
    def add(number):
        return parlor.owner.at(parlor.channel(f"c{number}")).slash("/games live add", game="darts")

    assert ["can have 10" in add(each).text for each in range(10)] == [False] * 9 + [True]
