"""A round of Shibboleth through the installed program, real disnake and the simulator."""

import re

import pytest

from parlorbot_sandbox.discord.people import Person
from support import openapi
from support.program import running


def play_a_round(program):
    """Five friends, one with DMs closed, guess by DM and in the channel, across a SIGKILL."""
    simulator, world = program.simulator, program.simulator.world
    wait_for = simulator.wait_for
    server = world.add_server("Home")
    role = world.add_role(server, "Playing Shibboleth")
    owner = Person.owning(world, server)
    friends = [Person.joining(world, server, name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve")]
    ann, eve = friends[0], friends[-1]
    eve.close_dms()

    def posted(text):
        def find():
            shown = (m for m in server.general.messages if not m.deleted and not m.private)
            return next((each for each in shown if text in each.text), None)

        return wait_for(find)

    def tap(person, message, label):
        tapped = person.click(message, label)
        wait_for(lambda: tapped.text)
        return tapped.message

    def guess(person, message, button, menu, *picks):
        private = tap(person, message, button)
        person.click(private, menu, *picks)
        wait_for(lambda: "Yes, guess it" in private.labels)
        person.click(private, "Yes, guess it")

    program.start()
    program.slash(owner, "/games enable", game="shibboleth")
    wait_for(lambda: "shibboleth" in ann.commands)
    lobby = program.slash(ann, "/shibboleth join").message
    for friend in friends[1:]:
        friend.click(lobby, "Join")
    wait_for(lambda: "Players (5)" in lobby.text)
    ann.click(lobby, "Start")

    board = posted("Round 1")
    wait_for(lambda: board.pinned and all(each.dms for each in friends[:-1]))
    told = [each.dms[0] for each in friends[:-1]]
    told.append(tap(eve, posted("I can't DM you"), "Show my word").text)
    words = [re.search(r" is (.+?)\. ", text)[1] for text in told]
    ours = [each.member.name for each, word in zip(friends, words, strict=True) if word == words[0]]
    rival = next(each for each in friends if each.member.name not in ours)
    guess(ann, ann.last_dm, "Guess team", "Choose your teammates", *ours[1:])
    veto = posted("Veto!")
    ann.say("!rn")
    posted("This is round 1")  # so the veto's message has been filed, and can be edited

    program.kill()
    program.start()
    wait_for(lambda: veto.edited_at)
    guess(rival, veto, "Guess word", "Choose a word", words[0])
    result = posted("🏁").text
    assert f"@{rival.member.name} guessed the word {words[0]}: ✅" in result
    assert "which would have been right" in result
    posted("lobby for round 2")
    assert all(role in each.member.roles for each in friends)

    program.slash(owner, "/games disable", game="shibboleth")
    wait_for(lambda: not board.pinned and not any(each.member.roles for each in friends))
    assert program.stop() == 0


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    with running(tmp_path_factory.mktemp("bot")) as program:
        play_a_round(program)
    return program


def test_a_round_is_played_to_its_end_with_no_error_and_no_refused_request(played):
    assert played.simulator.api.mistakes == []
    assert [line for line in played.logs if line["level"] == "error"] == []


def test_its_requests_are_valid_under_discords_description(played):
    assert openapi.violations(played.simulator.api.exchanges) == []
