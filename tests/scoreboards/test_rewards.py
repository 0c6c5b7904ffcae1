"""Reward roles come and go by themselves, with as few requests as will do."""

import pytest

from parlorbot_sandbox.discord import permissions
from support.darts import DAY, HOUR, MINUTE, Player, wearing


@pytest.fixture
def star(parlor):
    return parlor.role("Star")


def reward(parlor, role, **options):
    said = parlor.owner.slash("/games reward add", role=role, game="darts", **options).text
    parlor.advance(1)
    return said


def play(parlor, **points):
    for person in parlor.people:
        if person.member.name in points:
            person.say(f"!throw {points[person.member.name]}")
    parlor.advance(MINUTE)


def season(parlor, **points):
    parlor.owner.slash("/games season start", days=1)
    play(parlor, **points)
    parlor.advance(DAY)


def listed(parlor):
    return parlor.owner.slash("/games reward list").text


def test_the_leaders_role_moves_and_is_shared_in_a_tie(parlor, star, ann, bob):
    play(parlor, Ann=5)
    assert "@Star goes to whoever leads Darts: points (all time)." in reward(parlor, star)
    assert wearing(parlor, star) == ["Ann"]
    play(parlor, Bob=5)
    assert wearing(parlor, star) == ["Ann", "Bob"]
    play(parlor, Bob=1)
    assert wearing(parlor, star) == ["Bob"]
    assert listed(parlor).endswith("Members who have it: 1")


def test_a_close_race_costs_requests_only_once_a_minute(parlor, star, ann, bob):
    reward(parlor, star), play(parlor, Ann=1)
    with parlor.requests() as made:
        for _ in range(10):
            bob.say("!throw 2"), ann.say("!throw 2"), parlor.advance(2)
        bob.say("!throw 2")
        parlor.advance(DAY)
        parlor.restart()
    assert [it.method for it in made if "/roles/" in it.path] == ["DELETE", "PUT"]


def test_a_threshold_is_earned_and_lost(parlor, star, ann, bob):
    assert "Give the score" in reward(parlor, star, kind="threshold")
    reward(parlor, star, kind="threshold", number=10, period="week")
    play(parlor, Ann=10, Bob=9)
    assert wearing(parlor, star) == ["Ann"]
    parlor.restart(3 * DAY)
    assert wearing(parlor, star) == []


def test_winners_keep_theirs_until_the_next_season_ends(parlor, star, ann, bob, cat):
    reward(parlor, star, kind="winners")
    season(parlor, Ann=5, Bob=5, Cat=1)
    assert wearing(parlor, star) == ["Ann", "Bob"]
    parlor.owner.slash("/games season start")
    play(parlor, Cat=1)
    assert wearing(parlor, star) == ["Ann", "Bob"]
    parlor.owner.click(parlor.owner.slash("/games season end").message, "End it")
    parlor.advance(1)
    assert wearing(parlor, star) == ["Cat"]


def test_one_role_for_two_rewards_stays_while_either_is_earned(parlor, star, ann, bob):
    reward(parlor, star), reward(parlor, star, board="bulls")
    play(parlor, Ann=50), play(parlor, Bob=60)
    assert wearing(parlor, star) == ["Ann", "Bob"]
    assert "no longer a reward" in parlor.owner.slash("/games reward remove", role=star).text
    parlor.advance(1)
    assert wearing(parlor, star) == []
    assert "is not a reward" in parlor.owner.slash("/games reward remove", role=star).text


def test_a_departed_winner_is_asked_for_once_and_gets_it_on_coming_back(parlor, star, ann, bob):
    reward(parlor, star, kind="winners")
    parlor.owner.slash("/games season start", days=1)
    play(parlor, Ann=9, Bob=1)
    ann.leave()
    with parlor.requests() as made:
        parlor.advance(3 * DAY), play(parlor, Bob=1)
    assert sum("/roles/" in each.path for each in made) == 1
    assert "🥇 Ann · 9 points" in bob.slash("/halloffame").text
    assert wearing(parlor, star) == []
    ann.join(parlor.server)
    play(parlor, Ann=1)
    assert wearing(parlor, star) == ["Ann"]


def test_a_deleted_role_drops_its_reward_and_says_so_once(parlor, star, ann):
    reward(parlor, star, kind="winners")
    parlor.discord.delete_role(parlor.server, star)
    assert "has been deleted" in listed(parlor)
    season(parlor, Ann=1)
    assert sum("I dropped that reward" in each for each in parlor.general.bot_said) == 1
    assert "No role is a reward" in listed(parlor)


def test_a_role_out_of_reach_is_reported_once_and_given_when_mended(parlor, star, ann):
    parlor.discord.move_to_top(parlor.server, star)
    reward(parlor, star), play(parlor, Ann=1)
    parlor.advance(5 * HOUR)
    assert sum("move my own role above" in each for each in parlor.general.bot_said) == 1
    assert "must be above this one" in listed(parlor)
    bots = parlor.server.members[parlor.discord.bot.id].roles[0]
    parlor.discord.move_to_top(parlor.server, bots)
    parlor.advance(HOUR + MINUTE)
    assert wearing(parlor, star) == ["Ann"]
    assert "⚠️" not in listed(parlor)


def test_a_moderating_role_is_never_given(parlor, star, ann, bob):
    assert "I never give it" in reward(parlor, parlor.role("Mod", "KICK_MEMBERS"))
    reward(parlor, star), play(parlor, Ann=1)
    star.permissions = permissions.bits("KICK_MEMBERS")
    parlor.restart()
    play(parlor, Bob=2)
    assert wearing(parlor, star) == []
    assert "now carries moderation" in listed(parlor)


def test_adding_one_takes_manage_roles_on_both_sides(parlor, star):
    deputy = parlor.member("Dee", parlor.role("Deputy", "MANAGE_GUILD"))
    assert "you need the Manage Roles" in deputy.say("!games reward add Star darts").answer
    parlor.discord.revoke_from_bot(parlor.server, "MANAGE_ROLES")
    assert "until I'm given Manage Roles" in reward(parlor, star)


def test_many_who_qualify_at_once_get_it_thirty_a_minute(parlor, star):
    for number in range(70):
        Player.create(server=parlor.server.id, member=parlor.member(f"P{number}").id, points=5)
    reward(parlor, star, kind="threshold", number=5)
    counts = []
    for _ in range(3):
        counts.append(len(wearing(parlor, star)))
        parlor.advance(MINUTE)
    assert counts == [30, 60, 70]


def test_a_tie_of_dozens_makes_no_leader(parlor, star, ann):
    for number in range(26):
        Player.create(server=parlor.server.id, member=parlor.member(f"P{number}").id, points=5)
    reward(parlor, star, number=3), play(parlor, Ann=6)
    assert wearing(parlor, star) == ["Ann"]


def test_an_erased_leader_loses_it_to_the_next(parlor, star, ann, bob):
    reward(parlor, star), play(parlor, Ann=2, Bob=1)
    parlor.forget(ann), parlor.advance(1)
    assert wearing(parlor, star) == ["Bob"]
    assert parlor.traces_of(ann) == []


def test_a_role_given_by_hand_is_left_alone(parlor, star, ann):
    parlor.member("Vip", star)
    reward(parlor, star), play(parlor, Ann=1)
    assert wearing(parlor, star) == ["Ann", "Vip"]


def test_a_crash_after_the_commit_loses_no_role(parlor, star, ann):
    reward(parlor, star)
    with parlor.crashing():
        play(parlor, Ann=1)
    assert wearing(parlor, star) == ["Ann"]
