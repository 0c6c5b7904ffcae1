"""Discord doesn't answer, bans, refuses or hides: the trouble stays small, and someone is told."""

import pytest

from parlorbot import Member
from parlorbot.discord.gateway.reconnecting import Reconnecting
from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.discord.rest import Fault
from support.toys import Note, start, toy

DAY = 24 * 3600
game = toy()


@game.command
def say(ctx, times: int = 1):
    """Answer."""
    Note.create(text="said")
    for number in range(times):
        ctx.reply(f"Answer {number}.")


@game.command
def whisper(ctx, members: list[Member]):
    """DM them, and give them a role."""
    for each in members:
        ctx.dm(each, "Psst.")
        for role in ctx.server.roles[1:]:
            ctx.give_role(each, role)


@pytest.fixture
def toys(open_parlor):
    return start(open_parlor, game)


def fail(parlor, *faults, only=""):
    left = list(faults)
    parlor.api.faults = lambda it: left.pop(0) if left and only in it.path else None


def doctor(parlor):
    return parlor.owner.slash("/games doctor").text


@pytest.mark.parametrize("done_anyway", [False, True])
def test_an_unanswered_post_silences_its_channel_for_eleven_seconds(toys, done_anyway):
    fail(toys, Fault(0, done_anyway=done_anyway))
    toys.owner.say("!say 2")
    toys.advance(11)
    assert toys.general.bot_said == ["Answer 0.", "Answer 1."]


def test_an_unanswered_interaction_holds_up_its_channel_for_two_seconds(toys):
    fail(toys, *[Fault(0)] * 9, only="/interactions/")
    toys.owner.slash("/toy hold")
    said = toys.owner.say("!say")
    toys.advance(2)
    assert said.answer == "Answer 0."
    toys.advance(120)
    assert toys.general.bot_said == ["Answer 0.", "Held."]


@pytest.mark.parametrize("stuck", ["/roles/", "/users/@me/channels"])
def test_a_route_that_gets_no_answers_holds_up_no_other_server(open_parlor, stuck):
    parlor = open_parlor(game, requests_per_second=50, default_games=("toy",))
    neighbour = Person.owning(parlor.discord, parlor.discord.add_server("Other"))
    parlor.role("Hat")
    parlor.api.faults = lambda it: Fault(0) if stuck in it.path else None
    parlor.owner.say("!whisper " + " ".join(parlor.member(f"P{n}").mention for n in range(55)))
    parlor.advance(5)
    assert neighbour.say("!say").answer == "Answer 0."


def test_a_ban_gets_no_more_requests_of_any_kind_and_then_all_is_delivered(toys):
    rooms = [toys.channel(f"room-{number}") for number in range(10)]
    toys.api.ban(3600)
    with toys.requests() as made:
        for room in rooms:
            toys.owner.at(room).say("!say")
            toys.owner.at(room).slash("/toy say")
            toys.advance(300)
    assert len(made) == 1
    assert "Discord has banned this address for a while" in [it["event"] for it in toys.logs]
    toys.advance(601)
    assert [room.bot_said for room in rooms] == [["Answer 0."] * 2] * 10


@pytest.mark.parametrize("route", ["/callback", "/webhooks/"])
@pytest.mark.parametrize("seconds", [1.5, 600])
def test_retry_after_is_obeyed_in_an_interaction_and_the_answer_comes(toys, route, seconds):
    fail(toys, Fault(429, retry_after=seconds, shared=True), only=route)
    with toys.requests() as made:
        toys.owner.slash("/toy say", times=2)
        toys.advance(3)
    assert [each.status for each in made].count(429) == 1
    assert toys.general.bot_said == ["Answer 0.", "Answer 1."]


def test_an_answer_that_was_only_ever_refused_is_posted_without_looking_for_it(toys):
    fail(toys, *[Fault(429)] * 99, only="/interactions/")
    with toys.requests() as made:
        toys.owner.slash("/toy say")
        toys.advance(10)
    assert toys.general.bot_said == ["Answer 0."]
    assert "GET" not in [each.method for each in made]


def test_each_routes_own_limit_is_kept_to_and_dms_go_side_by_side(toys):
    toys.role("Hat")
    people = [toys.member(f"Player {number}") for number in range(12)]
    line = "!whisper " + " ".join(each.mention for each in people)
    toys.api.short_limits, toys.api.latency = True, 0.15
    with toys.requests() as made:
        toys.owner.say(line)
        toys.advance(0.45)
        assert all(each.dms for each in people)
        toys.advance(20)
        toys.owner.say(line)
        toys.owner.say("!say 12")
        toys.advance(30)
    assert sum(each.path == "/users/@me/channels" for each in made) == 12
    assert (len(toys.general.bot_said), all(each.member.roles for each in people)) == (12, True)
    assert 429 not in [each.status for each in made]


def test_a_server_that_removed_the_bot_meanwhile_is_not_revived_by_a_resume(snake, players):
    players[0].say("apple")
    with snake.disconnected(resume=False):
        snake.discord.kick_bot(snake.server)
    with snake.disconnected():
        snake.advance(1)
    snake.advance(30 * DAY)
    assert snake.traces_of(snake.server) == []


@pytest.mark.parametrize("is_thread", [False, True])
def test_a_channel_deleted_during_an_outage_loses_its_claim(snake, is_thread):
    room = snake.channel("room", parent=snake.general if is_thread else None)
    snake.owner.at(room).slash("/snake add")
    snake.discord.set_outage(snake.server, True)
    snake.discord.delete_channel(room)
    snake.discord.set_outage(snake.server, False)
    assert "host_claim" not in snake.traces_of(room)


def test_the_daily_limit_on_commands_is_told_and_tried_again(parlor):
    parlor.server.command_creations_left = 0
    parlor.enable("snake")
    assert "only 200 new ones a day" in parlor.general.bot_said[-1]
    assert "slash commands here are out of date" in doctor(parlor)
    parlor.advance(2 * 3600)
    parlor.server.command_creations_left = 200
    parlor.advance(3600)
    assert "snake" in parlor.owner.commands
    assert sum("out of date" in each for each in parlor.general.bot_said) == 1
    assert "All is well" in doctor(parlor)


def test_a_two_factor_refusal_of_a_role_is_explained_once(toys):
    toys.role("Hat")
    toys.server.requires_two_factor = True
    for _ in range(3):
        toys.owner.say("!whisper Olive")
    [notice] = toys.general.bot_said
    assert "requires two-factor authentication" in notice
    assert notice in doctor(toys)
    toys.server.requires_two_factor = False
    toys.advance(600)
    toys.owner.say("!whisper Olive")
    assert "All is well" in doctor(toys)


def test_a_two_factor_refusal_of_a_topic_shows_in_the_doctor(snake):
    snake.server.requires_two_factor = True
    snake.enable("snake", update_topic=True)
    snake.advance(2)
    assert "requires two-factor authentication" in doctor(snake)


def test_the_doctor_finds_a_channel_that_an_uninstalled_game_holds(toys):
    toys.owner.slash("/toy hold")
    with toys.stopped():
        toys.games.clear()
    assert "#general\n- It is held by toy, which is no longer installed." in doctor(toys)
    toys.owner.slash("/games release")
    assert "nothing is missing" in doctor(toys)


def test_autocomplete_offers_no_channel_that_the_bot_or_the_member_cannot_see(snake):
    hidden, private = snake.channel("staff"), snake.channel("private")
    ann = snake.member("Ann", snake.role("Boss", "MANAGE_GUILD"))
    snake.enable("snake", log_channel=hidden.mention)
    private.denied[ann.id] = 1 << 10
    snake.discord.deny_bot(private)
    snake.discord.hide(hidden)
    typing = ann.start_typing("/games set", game="snake", setting="log_channel", value="")
    assert [each for each in typing.choices if each.startswith("#")] == ["#general"]
    assert "#staff\n- Snake: I can't see it." in doctor(snake)


def test_a_mention_of_the_bots_own_role_is_a_prefix_and_no_other_roles_is(toys):
    [own] = toys.server.members[toys.discord.bot.id].roles
    assert toys.owner.say(f"{own.mention} say").answer == "Answer 0."
    assert toys.owner.say(f"{toys.role('Hat').mention} say").answers == []


def test_trouble_in_one_server_shows_in_no_others_doctor(parlor):
    other = Person.owning(parlor.discord, parlor.discord.add_server("Other"))
    parlor.server.command_creations_left = 0
    parlor.enable("snake")
    assert "nothing is missing" in other.slash("/games doctor").text


class TestReconnecting:
    now = 0.0

    def policy(self, left=1000, shard_count=1):
        policy = Reconnecting(lambda: self.now)
        policy.set_allowance(left, 1000, DAY, shard_count)
        return policy

    def test_the_first_try_is_at_once_and_no_pause_is_over_30_seconds(self):
        policy = self.policy()
        plans = [policy.plan(0, True) for _ in range(40)]
        assert [pause for pause, _ in plans] == [0, 1, 2, 4, 8, 16] + [30] * 34
        assert [resume for _, resume in plans] == [True] * 8 + [False] * 32

    def test_a_connection_that_keeps_closing_is_not_a_tight_loop(self):
        policy = self.policy()
        policy.plan(0, True)
        policy.connected(0)
        assert policy.plan(0, True) == (1, True)

    @pytest.mark.parametrize(("shards", "shard_count"), [(1, 1), (8, 8), (2, 8)])
    def test_a_day_of_op_9_spends_about_500_identifies(self, shards, shard_count):
        policy, due, spent = self.policy(1000, shard_count), [0.0] * shards, 0
        while min(due) < DAY:
            self.now, shard = min(due), due.index(min(due))
            policy.identified(shard)
            policy.connected(shard)
            due[shard], spent = self.now + 5 + policy.plan(shard, False)[0], spent + 1
        assert 480 < spent * shard_count / shards < 550

    def test_the_last_few_are_left_for_the_operator(self):
        assert self.policy(left=20).plan(0, False) == (DAY, False)
