"""Which command a typed name reaches, with games whose names clash."""

import pytest

from parlorbot_sandbox.discord.people import NotPossible
from support.toys import Note, notes, start, toy, with_tools


def with_commands(name, *declarations):
    game = toy(name)
    for options in declarations:
        game.command(**options)(answering(f"{name} {options['name']}"))
    return game


def answering(label):
    def command(ctx, extra: str = ""):
        """Say which command this is."""
        ctx.reply(f"{label} {extra}".strip())

    return command


teams = with_commands(
    "teams",
    {"name": "status", "aliases": ["st"]},
    {"name": "join", "aliases": ["j"]},
    {"name": "words", "aliases": ["w"], "bare": "held"},
    {"name": "help"},
)
battle = with_commands(
    "battle",
    {"name": "status"},
    {"name": "open", "default": True},
    {"name": "join", "bare": "held"},
    {"name": "practice", "aliases": ["word"]},
    {"name": "shop list", "aliases": ["w store"]},
    {"name": "shop buy", "aliases": ["w b"]},
    {"name": "wipe", "bare": "never"},
    {"name": "begin", "slash": "start_battle"},
)


@pytest.fixture(params=["one order", "the other order"])
def parlor(open_parlor, request):
    games = [teams, battle] if request.param == "one order" else [battle, teams]
    return start(open_parlor, *games)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("!join", "teams join"),
        ("!J", "teams join"),
        ("!word", "battle practice"),
        ("!w store", "battle shop list"),
        ("!W  B 4", "battle shop buy 4"),
        ("!battle", "battle open"),
        ("!battle 5", "battle open 5"),
        ("!Battle Status", "battle status"),
        ("!teams st", "teams status"),
        ("!battle wipe", "battle wipe"),
        ("!battle shop buy sword", "battle shop buy sword"),
        ("!status", "More than one game has that command. Try !battle status or !teams status."),
        ("!teams stauts", "Did you mean !teams status?"),
        ("!teams old", "See !help teams for its commands."),
        ("!teams", "See !help teams for its commands."),
        ("!w", ""),
        ("!wipe", ""),
        ("!play despacito", ""),
        ("! join", ""),
        ("!", ""),
        ("join", ""),
    ],
)
def test_in_a_free_channel(parlor, line, answer):
    assert parlor.owner.say(line).answer == answer


def test_the_holders_commands_come_first(parlor):
    room = parlor.owner.at(parlor.channel("room"))
    parlor.owner.slash("/teams hold")
    room.slash("/battle hold")
    assert [parlor.owner.say(line).answer for line in ("!status", "!w", "!word")] == [
        "teams status",
        "teams words",
        "battle practice",
    ]
    assert [room.say(line).answer for line in ("!status", "!join", "!teams join")] == [
        "battle status",
        "battle join",
        "teams join",
    ]


def test_the_hosts_own_names_come_before_even_the_holders(parlor):
    parlor.owner.slash("/teams hold")
    assert "Games in this server" in parlor.owner.say("!help").answer
    assert parlor.owner.say("!teams help").answer == "teams help"


def test_a_disabled_game_does_not_clash(parlor):
    parlor.owner.slash("/games disable", game="battle")
    assert parlor.owner.say("!status").answer == "teams status"
    assert parlor.owner.say("!battle status").answers == []


def test_a_game_that_is_not_allowed_here_does_not_clash(parlor):
    parlor.enable("battle", allowed_channels=parlor.channel("arena").mention)
    assert parlor.owner.say("!status").answer == "teams status"


def test_a_mention_of_the_bot_is_always_a_prefix(parlor):
    bot = parlor.discord.bot.id
    for line in (f"<@{bot}> join", f"<@!{bot}>JOIN", f"<@{bot}> !join"):
        assert parlor.owner.say(line).answer == "teams join"
    assert parlor.owner.say(f"<@{bot}>").answers == []


def test_slash_names_are_grouped_or_top_level_and_have_no_aliases(parlor):
    assert parlor.owner.commands == with_tools("battle", "start_battle", "teams")
    assert parlor.owner.slash("/battle shop buy").text == "battle shop buy"
    assert parlor.owner.slash("/start_battle").text == "battle begin"
    with pytest.raises(NotPossible):
        parlor.owner.slash("/teams j")


def test_a_lobbys_commands_work_without_the_prefix_there_and_only_then(open_parlor):
    game = toy()

    @game.command(bare="held", unprefixed=lambda ctx: "started" not in notes())
    def team(ctx, name: str):
        """Join a team."""
        ctx.reply(f"On {name}.")

    @game.on_message
    def hear(ctx, message):
        Note.create(text=message.text)

    parlor = start(open_parlor, game, held=True)
    assert parlor.owner.say("Team red").answer == "On red."
    assert parlor.owner.at(parlor.channel("lounge")).say("team red").answers == []
    chat = ["team", "team work is fun", "hold", "started", "team blue"]
    assert [parlor.owner.say(line).answer for line in chat] == [""] * 5
    assert notes() == chat
