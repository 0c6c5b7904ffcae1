"""Relay's own tests, written against version 1's fixtures. They are never edited."""

import pytest

from released.v1.parlorbot_relay import game


@pytest.fixture
def parlor(open_parlor):
    parlor = open_parlor(game, prefix="?")
    parlor.enable("relay", seconds=30, track="sand", pace="flat-out", baton="🏃")
    return parlor


def test_it_gets_on_with_the_host(check_game):
    check_game(game)


def test_a_race_is_run_through_a_crash(parlor):
    ann, bob, stands = parlor.member("Ann"), parlor.member("Bob"), parlor.channel("stands")
    parlor.enable("relay", stands="#stands")
    assert "Off we go, on sand." in ann.say("?go relay").answer
    [card] = [each for each in parlor.general.messages if each.pinned]
    assert "Relay: 0 laps" in parlor.general.topic
    with parlor.at_once():
        ann.click(card, "Join")
        bob.click(card, "Join")
    assert card.text == "Relay\nLaps: 0\nRunners\n2"
    assert ann.say("apple").reactions == ["🏃"]
    with parlor.stopped(crash=True):
        late = bob.say("pear")
        parlor.advance(100)
    assert (late.reactions, parlor.general.bot_said[-1]) == (["🏃"], "The race goes on.")
    cry = ann.click(card, "Cry", "Hup!")
    assert (cry.text, cry.private) == ("hup, loud", True)
    parlor.advance(30)
    assert stands.bot_said == ["Time! Bob wins after 2 laps."]
    assert (card.text, card.pinned) == ("This race is over.", False)


def test_its_commands_take_what_they_took(parlor):
    ann, bob, bibs = parlor.member("Ann"), parlor.member("Bob"), parlor.role("Bibs")
    bob.slash("/relay start")
    assert "Manage Server" in ann.slash("/relay team pick", role=bibs, members="Bob").text
    picked = parlor.owner.say(f"?relay team pick Bibs {ann.mention} Bob")
    assert picked.answer == "@Ann, @Bob wear @Bibs."
    assert bibs in ann.member.roles
    assert ann.start_typing("/cheer", names="b").choices == {"Bob": "Bob"}
    ann.say("cheer 2 Bob")
    assert (ann.dms, bob.dms[0].strip()) == (["Cheered, with 30 seconds left."], "Hooray! Hooray!")
    [answer] = ann.say("?echo", files={"a.txt": "café\r\n".encode("cp1252")}).answers
    assert answer.files == {"a.txt": "CAFÉ\n".encode()}
    mods = parlor.role("Mods", "ADMINISTRATOR")
    refused = parlor.owner.slash("/games set", game="relay", setting="bib", value=mods.mention)
    assert refused.text == "Choose a harmless role."


def test_it_hears_what_happens_in_its_channel(parlor):
    ann = parlor.member("Ann")
    ann.say("?relay")
    [card] = [each for each in parlor.general.messages if each.pinned]
    ann.click(card, "Join")
    ann.edit(ann.say("apple"), "pear")
    assert parlor.general.bot_said[-1] == "No edits!"
    parlor.forget(ann)
    assert (parlor.general.bot_said[-1], parlor.traces_of(ann)) == ("A runner has gone.", [])
    parlor.owner.delete(card)
    assert parlor.general.bot_said[-1] == "Relay\nLaps: 1\nRunners\n0"
