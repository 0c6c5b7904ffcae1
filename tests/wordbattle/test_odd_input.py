"""Every text command with odd arguments. The parlor fails a test on any error or bad request."""

import pytest

from parlorbot.game import load_game
from parlorbot_wordbattle.game import game

ODD = ["", "0", "Bob", "Bob 1 @everyone", "<@1> 2", '"', "{} {0} `", "é٣ ²", "-" * 1900]


@pytest.mark.parametrize("scene", ["free", "practice", "lobby", "battle"])
def test_no_argument_breaks_a_command_or_pings_anyone(arena, owner, bob, scene):
    for command in load_game(game).commands:
        owner.slash("/games release")
        owner.slash("/wordbattle admin unban", member=bob)
        if scene == "practice":
            owner.say("!word")
        elif scene == "lobby":
            arena.open(owner, bob)
        elif scene == "battle":
            arena.fight(owner, bob, mode="lms")
        for arguments in ODD if command.parameters else ODD[:2]:
            said = owner.say(f"!wordbattle {' '.join(command.name)} {arguments}")
            assert said.answers or said.reactions, said.content
            assert all(each.pinged <= {owner.mention, bob.mention} for each in said.answers)
