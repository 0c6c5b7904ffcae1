"""Repeated mistakes may earn a time-out, and breaking a chain a role."""

from dataclasses import replace

import pytest

from parlorbot import kit
from parlorbot_shiritori import matches
from support.toys import start, toy


@pytest.fixture
def breaks(snake):
    def breaks(person):
        """Have someone break a new chain, and give the requests for roles that this took."""
        snake.owner.say("apple")
        with snake.requests() as made:
            assert "broke the chain" in person.say("zebra").answer
        return [each.method for each in made if "/roles/" in each.path]

    return breaks


@pytest.fixture
def dunce(snake, choose):
    choose(breaker_role=(role := snake.role("Dunce")))
    return role


def wearing(parlor, role):
    return [each.member.name for each in parlor.people if role in each.member.roles]


def listed(parlor):
    return parlor.owner.slash("/referee list").text


def test_both_are_off_by_default(snake, breaks, bob):
    assert [breaks(bob) for _ in range(6)] == [[]] * 6
    assert listed(snake) == "Nobody is banned here."


def test_repeated_mistakes_earn_a_time_out_from_that_game(snake, choose, breaks, bob):
    choose(
        mistakes=3, within_minutes=5, timeout_minutes=20, log_channel=(log := snake.channel("l"))
    )
    for _ in range(3):
        breaks(bob)
    assert "@Bob has a time-out from Snake until" in snake.general.bot_said[-1]
    assert "Reason: 3 mistakes within 5 minutes" in log.bot_said[0]
    assert "Bob · Snake · ends" in listed(snake)
    snake.advance(19 * 60)
    ignored = bob.say("apple")
    assert (ignored.reactions, ignored.answers) == ([], [])
    snake.advance(61)
    breaks(bob)  # the count has started afresh
    assert listed(snake) == "Nobody is banned here."


def test_old_mistakes_and_other_peoples_do_not_count(snake, choose, breaks, ann, bob):
    choose(mistakes=2, within_minutes=5)
    breaks(bob)
    snake.advance(301)
    breaks(ann)
    breaks(bob)
    assert listed(snake) == "Nobody is banned here."
    snake.forget(bob)
    assert snake.traces_of(bob) == []


def test_a_channel_may_have_its_own_limit_but_not_its_own_role(snake, breaks, bob):
    for name, value in [("breaker_role", snake.role("Dunce").mention), ("mistakes", "1")]:
        options = {"game": "referee", "setting": name, "value": value, "channel": snake.general}
        said = snake.owner.slash("/games set", **options).text
        assert ("is now" in said) == (name == "mistakes")
    assert (breaks(bob), "Bob · Snake" in listed(snake)) == ([], True)


def test_a_forgiven_mistake_never_counts(snake, choose, dunce, mod, ann, bob, cat):
    choose(mistakes=1)
    snake.enable("snake", grace_seconds=2)
    ann.say("apple")
    bob.say("egg")
    lost_race = cat.say("eagle")
    with snake.stopped():
        snake.advance(60)
        late = cat.say("zebra")
    snake.advance(60)
    mod.slash("/referee ban", member=ann)
    ann.say("goat")
    misled = cat.say("tiger")
    assert [each.reactions for each in (lost_race, late, misled)] == [["⏱️"]] * 3
    assert ("Cat" in listed(snake), wearing(snake, dunce)) == (False, [])


def test_a_mistake_that_breaks_nothing_counts_but_earns_no_role(snake, choose, dunce, ann, bob):
    choose(mistakes=1)
    snake.enable("snake", failure_action="delete")
    ann.say("apple")
    bob.say("zebra")
    assert ("Bob" in listed(snake), wearing(snake, dunce)) == (True, [])


def test_shiritori_reports_its_mistakes_and_who_ended_the_game(parlor, choose, ann, bob):
    parlor.enable("shiritori", grace_seconds=0)
    choose(mistakes=2, breaker_role=(dunce := parlor.role("Dunce")))
    parlor.owner.slash("/start_shiritori")
    matches.begin(parlor.server.id, parlor.general.id, "area", parlor.now)
    ann.say("aroma")
    assert (bob.say("zebra").reactions, wearing(parlor, dunce)) == (["❌"], [])
    assert "repeated aroma" in bob.say("aroma").answer
    assert ("Bob · Shiritori" in listed(parlor), wearing(parlor, dunce)) == (True, ["Bob"])


def test_a_game_hears_of_a_time_out_after_its_own_handler(open_parlor):
    game, heard = toy(), []
    game.on_forget(lambda ctx, member_id, erased=True: heard.append(erased))

    @game.on_message
    def slip(ctx, message):
        kit.report_mistake(ctx)
        kit.report_mistake(ctx)
        heard.append("handled")

    parlor = start(open_parlor, game, held=True, games={"referee": {"mistakes": 1}})
    assert parlor.member("Bob").say("oops").answer.count("time-out") == 1
    parlor.advance(1)
    assert heard == ["handled", False]


def test_the_role_moves_on_with_few_requests(snake, dunce, breaks, ann, bob):
    assert (breaks(ann), breaks(ann), wearing(snake, dunce)) == (["PUT"], [], ["Ann"])
    snake.restart()
    snake.advance(60)
    assert (sorted(breaks(bob)), wearing(snake, dunce)) == (["DELETE", "PUT"], ["Bob"])


def test_a_role_that_could_not_be_handed_out_is_refused(snake, choose):
    assert "moderation permissions" in choose(breaker_role=snake.role("Mods", "KICK_MEMBERS"))
    snake.discord.revoke_from_bot(snake.server, "MANAGE_ROLES")
    assert "I need Manage Roles" in choose(breaker_role=snake.role("Dunce"))


def test_a_moderating_role_is_not_given_even_as_the_operators_default(snake, breaks, bob):
    role = snake.role("Mods", "KICK_MEMBERS")
    with snake.stopped():
        snake.config = replace(snake.config, games={"referee": {"breaker_role": str(role.id)}})
    snake.advance(60)
    assert (breaks(bob), wearing(snake, role)) == ([], [])


def test_a_deleted_role_costs_no_request(snake, dunce, breaks, ann, bob):
    breaks(ann)
    snake.discord.delete_role(snake.server, dunce)
    assert (breaks(bob), breaks(ann)) == ([], [])


def test_the_role_moves_on_from_a_member_who_has_left(snake, dunce, breaks, ann, bob):
    breaks(ann)
    ann.leave()
    breaks(bob)
    assert (dunce in bob.member.roles, breaks(bob)) == (True, [])


def test_a_role_out_of_reach_is_reported_in_the_log(snake, dunce, choose, breaks, bob):
    choose(log_channel=(log := snake.channel("log")))
    snake.discord.move_to_top(snake.server, dunce)
    assert breaks(bob) == []
    assert "move my own role above that one" in log.bot_said[0]


def test_the_role_is_taken_back_on_erasure(snake, dunce, breaks, ann, bob):
    breaks(ann)
    snake.forget(bob)
    assert wearing(snake, dunce) == ["Ann"]
    snake.forget(ann)
    assert (wearing(snake, dunce), snake.traces_of(ann)) == ([], [])


def test_the_role_is_taken_back_when_its_setting_changes(snake, dunce, choose, breaks, ann):
    breaks(ann)
    choose(mistakes=9)
    assert wearing(snake, dunce) == ["Ann"]
    choose(breaker_role="none")
    assert (wearing(snake, dunce), breaks(ann)) == ([], [])
