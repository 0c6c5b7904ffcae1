"""How the operator may name the place of a selftest."""

import pytest

from parlorbot.admin import CannotRun
from parlorbot.builtins.selftest.target import read_target

S, C, M = 111111111111111111, 222222222222222222, 333333333333333333


def read(server=None, channel=str(C), member=None, role=None, wait="20"):
    return read_target(server, channel, member, role, wait)


@pytest.mark.parametrize(
    ("server", "channel", "server_id"),
    [
        (None, f"https://discord.com/channels/{S}/{C}", S),
        (None, f"<https://ptb.discordapp.com/channels/{S}/{C}/{M}>", S),
        (None, f" {S}/{C}/ ", S),
        (None, f"\\<#{C}>", 0),
        (None, f"'{C}'", 0),
        (str(S), f"<#{C}>", S),
    ],
)
def test_links_ids_and_mentions(server, channel, server_id):
    assert read(server, channel)[:2] == (server_id, C)


def test_a_member_and_a_role_by_mention():
    assert read(member=f"<@!{M}>", role=f"<@&{S}>")[2:4] == (M, S)


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({"channel": "#general"}, "choose Copy Link"),
        ({"channel": "9" * 20}, "not a channel's id"),
        ({"channel": f"https://discord.com/channels/@me/{C}"}, "leads to a DM"),
        ({"server": "My Server"}, "Developer Mode"),
        ({"server": str(M), "channel": f"{S}/{C}"}, "another server"),
        ({"member": f"<@&{M}>"}, "not a member's id"),
        ({"role": str(M)}, "--role needs --member"),
        ({"server": f"{'M' * 26}.{'G' * 6}.{'x' * 38}"}, "^A token is not a server's id"),
        ({"wait": "soon"}, "whole seconds"),
    ],
)
def test_a_mistake_is_explained(given, advice):
    with pytest.raises(CannotRun, match=advice):
        read(**given)
