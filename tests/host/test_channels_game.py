"""A short name means the game that is, or was just, played in its channel."""

import pytest

from parlorbot.engine.last_played import REMEMBERED_MINUTES
from parlorbot.storage.tables import SettingRow
from support.toys import start, toy

NAMES = ("!rules", "!status", "!join", "!start")
GAMES = ("snake", "shiritori", "shibboleth", "wordbattle")
OPEN = {"snake": "!snake add", "shiritori": "!start_shiritori", "shibboleth": "!shibboleth join"}
OPEN |= {"wordbattle": "!wordbattle"}
CLOSE = {"snake": "!snake remove", "shiritori": "!end_shiritori", "shibboleth": "!leave"}
CLOSE |= {"wordbattle": "!abort"}
RULES = {"snake": "In a Snake channel", "shiritori": "The AIs", "shibboleth": "On your honour"}
RULES |= {"wordbattle": "scrambled word"}
DURING = {
    "snake": ("Length:", "Snake is being played here, and has no !join.", "has no !start."),
    "shiritori": ("Words played", "Shiritori is being played here", "running here already"),
    "shibboleth": ("Shibboleth", "already", "more players"),
    "wordbattle": ("Rounds", "already", "two"),
}
AFTER = {
    "snake": ("Snake has no channel", "Snake was just played here", "/snake add"),
    "shiritori": ("No game of Shiritori", "/start_shiritori", "The first word is"),
    "shibboleth": ("Nobody is playing Shibboleth", "Shibboleth", "Nobody is playing Shibboleth"),
    "wordbattle": ("Nothing is in play", "There is no battle here", "There is no battle here"),
}


@pytest.fixture
def owner(parlor):
    for name in GAMES:
        parlor.enable(name)
    return parlor.owner


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("game", GAMES)
def test_each_name_in_each_games_channel_during_play_and_after(parlor, owner, game, name):
    place = NAMES.index(name)
    owner.say(OPEN[game])
    assert (RULES[game], *DURING[game])[place] in owner.say(name).answer
    owner.say(CLOSE[game])
    assert (RULES[game], *AFTER[game])[place] in owner.say(name).answer


def test_join_after_a_lapsed_lobby_is_still_the_battles_until_a_while_has_passed(parlor, owner):
    owner.say("!wordbattle")
    parlor.advance(301)
    assert "Nobody started the battle" in "".join(parlor.general.bot_said)
    parlor.restart(crash=True)
    parlor.advance(REMEMBERED_MINUTES * 60 - 60)
    assert owner.say("!join").answer == "There is no battle here. Open one with !wordbattle."
    assert "Shibboleth" in owner.at(parlor.channel("lounge")).say("!join").answer
    parlor.advance(60)
    assert "Shibboleth" in owner.say("!join").answer


def test_the_other_games_command_is_named_and_works(owner):
    for line in ("!snake add", "!snake remove"):
        owner.say(line)
    assert owner.say("!join").answer.endswith("For another game, type !shibboleth join.")
    assert "Players" in owner.say("!shibboleth join").answer


def test_other_names_work_as_ever_in_a_games_channel(owner):
    owner.say("!snake add")
    assert "battle" in owner.say("!wordrank").answer
    assert owner.say("!play despacito").answers == []


def test_a_clashing_name_is_the_last_games_unless_that_is_off(owner):
    for line in ("!snake add", "!snake remove"):
        owner.say(line)
    assert "hasn't played Snake" in owner.say("!stats").answer
    owner.slash("/games disable", game="snake")
    assert "More than one game" in owner.say("!stats").answer


def test_a_free_channels_names_are_as_they_were(parlor):
    for name in ("snake", "shiritori"):
        parlor.enable(name)
    assert "No game of Shiritori" in parlor.owner.say("!status").answer
    assert [parlor.owner.say(name).answer for name in ("!start", "!join")] == ["", ""]


def sharing(name, *commands):
    game = toy(name, rules=f"Rules of {name}.", how_to_start=f"Use /{name} duel.")

    @game.command(bare="never")
    def duel(ctx):
        """Start a shared match, with a thread."""
        ctx.claim(shared=True)
        ctx.thread("den", private=False).post("Here.")

    @game.command(bare="never")
    def finish(ctx):
        """End every match."""
        for match in ctx.matches:
            match.release()

    def answer(ctx):
        """Say whose command this is."""
        ctx.reply(name)

    for each in commands:
        game.command(name=each)(answer)
    return game


def test_shared_matches_and_their_threads_during_play_and_after(open_parlor):
    parlor = start(open_parlor, sharing("toy", "status"), sharing("rival", "status", "join"))
    parlor.owner.say("!toy duel")
    inside = parlor.owner.at(parlor.general.thread("den"))
    for news in ("is being played", "was just played"):
        for person in (parlor.owner, inside):
            assert person.say("!status").answer == "toy"
            assert "Rules of toy." in person.say("!rules").answer
            assert f"Toy {news} here" in person.say("!join").answer
            assert f"Toy {news} here" in person.say("!start").answer
            assert person.say("!start a giveaway").answers == []
        parlor.owner.say("!toy finish")
        parlor.discord.change_thread(inside.channel, archived=False)


def test_the_holder_comes_before_matches_and_two_matches_are_a_choice(open_parlor):
    games = sharing("toy", "status"), sharing("one", "status", "join"), sharing("two", "join")
    owner = start(open_parlor, *games, held=True).owner
    owner.say("!one duel")
    assert [owner.say(name).answer for name in ("!status", "!join")] == ["toy", "one"]
    owner.say("!two duel")
    assert "Try !one join or !two join." in owner.say("!join").answer


def test_without_the_help_rules_are_still_given(open_parlor):
    parlor = start(open_parlor, sharing("toy"), held=True, disabled_plugins=("help",))
    assert parlor.owner.say("!rules").answer == "Rules of toy."


def test_old_notes_are_dropped(open_parlor):
    parlor = start(open_parlor, sharing("toy"))
    rooms = [parlor.channel(name) for name in ("one", "two")]
    for room in rooms:
        parlor.advance(REMEMBERED_MINUTES * 60)
        for line in ("!toy hold", "!toy finish"):
            parlor.owner.at(room).say(line)
    [note] = SettingRow.filter(game="host")
    assert [str(room.id) in note.value for room in rooms] == [False, True]
