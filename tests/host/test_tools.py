"""An always-on tool can gate games, take members out of them, and trade objects with them."""

import pytest

from parlorbot import GameError, Member
from parlorbot.admin import Admin
from parlorbot.game import check_complete
from support.toys import toy


@pytest.fixture
def game():
    return toy()


@pytest.fixture
def tool():
    return toy("tool", always_on=True)


@pytest.fixture
def begin(open_parlor, game, tool):
    def begin(**settings):
        parlor = open_parlor(game, tool, **settings)
        parlor.enable("toy")
        parlor.owner.slash("/toy hold")
        return parlor

    return begin


def test_a_gate_stops_what_it_answers_false_to_and_never_a_tool(game, tool, begin):
    heard, asked = [], []
    game.on_message(lambda ctx, message: heard.append(message.text))

    @tool.gate
    def only_quiet(ctx, game_name):
        asked.append(game_name)
        return False if ctx.message and ctx.message.text.isupper() else None

    parlor = begin()
    for line in ("quiet", "LOUD"):
        parlor.owner.say(line)
    assert "Toy" in parlor.owner.say("!HELP").answer
    assert (heard, asked) == (["quiet"], ["toy"] * 3)


def test_only_forgive_makes_the_next_messages_late(game, tool, begin):
    late, verdicts = [], {"no": False, "oops": "forgive"}
    game.on_message(catch_up=True)(lambda ctx, message: late.append(message.late))
    tool.gate(lambda ctx, game_name: verdicts.get(ctx.message and ctx.message.text))
    parlor = begin()
    for line in ("no", "one", "oops", "two"):
        parlor.owner.say(line)
    parlor.advance(11)
    parlor.owner.say("three")
    assert late == [False, True, False]


def test_a_gate_that_fails_lets_nothing_through(game, tool, begin):
    heard = []
    game.on_message(lambda ctx, message: heard.append(message.text))
    tool.gate(lambda ctx, game_name: ctx.message and 1 / 0)
    parlor = begin()
    with parlor.expecting_errors():
        assert "something went wrong" in parlor.owner.say("move").answer
    assert heard == []


def test_a_game_can_have_no_gate(game):
    game.gate(lambda ctx, game_name: False)
    with pytest.raises(GameError, match="Only a tool can have a gate"):
        check_complete(game)


def withdraws(tool):
    @tool.command
    def out(ctx, member: Member):
        """Take a member out of every game."""
        Admin(ctx).withdraw(member.id, Admin(ctx).enabled)
        ctx.reply("Out.")


def test_on_forget_tells_a_withdrawal_from_an_erasure(game, tool, begin):
    heard = []
    withdraws(tool)
    game.on_forget(lambda ctx, member_id, erased=True: heard.append(erased))
    tool.on_forget(lambda ctx, member_id: heard.append(ctx.find_member(member_id).name))
    parlor = begin()
    parlor.owner.slash("/tool out", member=(ann := parlor.member("Ann")))
    assert (heard, parlor.traces_of(ann)) == ([False], ["host_member"])
    parlor.forget(ann)
    assert heard == [False, True, "Ann"]


def test_a_game_that_fails_to_go_on_is_stopped_there(game, tool, begin):
    withdraws(tool)
    game.on_forget(lambda ctx, member_id: 1 / 0)
    game.on_stop(lambda ctx: ctx.post("Stopped."))
    parlor = begin()
    with parlor.expecting_errors():
        assert parlor.owner.slash("/tool out", member=parlor.member("Ann")).text == "Out."
    assert "Stopped." in parlor.general.bot_said


def test_games_and_tools_find_what_the_other_offers(game, tool, begin):
    game.offer(3.5)
    tool.offer("a hammer")

    @game.command
    def look(ctx):
        """Look for offers."""
        ctx.reply(f"{ctx.tool(str)} {ctx.tool(float)} {Admin(ctx).game.offers}")

    assert begin().owner.slash("/toy look").text == "a hammer None (3.5,)"


def test_a_server_contexts_timer_outlasts_the_channel_and_knows_the_members(tool, begin):
    seen = []

    @tool.timer
    def roll_call(ctx):
        seen.extend(sorted(each.name for each in Admin(ctx).members))

    @tool.command
    def later(ctx):
        """Call the roll later."""
        admin = Admin(ctx)
        admin.server_context(admin.game).after(60, roll_call)
        ctx.reply("Soon.")

    parlor = begin()
    parlor.member("Lurker")
    parlor.member("Ann").at(lounge := parlor.channel("lounge")).slash("/tool later")
    parlor.discord.delete_channel(lounge)
    parlor.restart(61)
    assert seen == ["Ann", "Olive"]
