"""What the kit says, and what a game hands it, reaches players in their language."""

import pytest

from kit.race import gather, race, showing
from parlorbot import tr
from support import shouting


@pytest.fixture
def scene(open_parlor, monkeypatch):
    shouting.teach(monkeypatch)
    game = race()

    @game.command
    def nod(ctx):
        """Pass with a note."""
        game.turns.advance(ctx.matches[0], tr("A nod."))

    scene = gather(open_parlor, game)
    shouting.speak(scene[0])
    return scene


def test_a_lobby_and_its_match(scene):
    parlor, ann, bob, _ = scene
    card = ann.slash("/race open").message
    assert card.text == (
        "Race · 1 OF 10 PLAYERS\n👑 @Ann\nTAP JOIN TO PLAY. IT NEEDS 1 MORE PLAYER.\n"
        f"THIS LOBBY CLOSES <t:{parlor.now + 600:.0f}:R>."
    )
    bob.click(card, "JOIN")
    ann.click(card, "START")
    [board] = showing(parlor, "RESIGN")
    ann.say("!race nod")
    assert "A NOD.\n@Bob, YOUR TURN ENDS" in board.text
    parlor.advance(60)
    assert board.text.endswith("⏰ @Bob RAN OUT OF TIME, AND IS OUT.\n🏆 @Ann WINS!")


def test_a_challenge_to_anyone_is_a_sentence_of_its_own(scene):
    _, ann, bob, _ = scene
    assert ann.slash("/race challenge").text.startswith("⚔️ @Ann CHALLENGES ANYONE TO Race!")
    assert bob.slash("/race challenge", member=ann).text.startswith("⚔️ @Bob CHALLENGES @Ann TO")
