"""This module reads where, and with whom, the operator wants the selftest to run."""

import re
from typing import NamedTuple

from parlorbot.admin import CannotRun
from parlorbot.env_file import TOKEN_SHAPE

COPY_LINK = "Right-click the channel in Discord, choose Copy Link, and give that."

_ID = r"([0-9]{15,20})"
_LINK = re.compile(rf"(?:(?:\S*discord(?:app)?\.com/)?channels/)?{_ID}/{_ID}(?:[/?#]\S*)?", re.I)
_LONGEST_WAIT_SECONDS = 600


class Target(NamedTuple):
    """A target has the ids that were given, with 0 for any that was not."""

    server_id: int
    channel_id: int
    member_id: int
    role_id: int
    wait: int


def read_target(
    server: str | None, channel: str, member: str | None, role: str | None, wait: str
) -> Target:
    server_id = 0
    if server is not None:
        link = _LINK.fullmatch(_bare(server))
        server_id = int(link[1]) if link else _read_id(server, "server", "")
    if "/@me" in channel:
        raise CannotRun(f"That link leads to a DM, and the selftest needs a server. {COPY_LINK}")
    if link := _LINK.fullmatch(_bare(channel)):
        if server_id not in (0, int(link[1])):
            raise CannotRun("That link leads to another server. Give the link alone.")
        server_id, channel_id = int(link[1]), int(link[2])
    else:
        channel_id = _read_id(channel, "channel", "#")
    if role is not None and member is None:
        raise CannotRun("--role needs --member, who has the role for a moment.")
    if not (wait.isdecimal() and int(wait) <= _LONGEST_WAIT_SECONDS):
        raise CannotRun(f"--wait takes whole seconds, from 0 to {_LONGEST_WAIT_SECONDS}.")
    member_id = 0 if member is None else _read_id(member, "member", "@!?")
    role_id = 0 if role is None else _read_id(role, "role", "@&")
    return Target(server_id, channel_id, member_id, role_id, int(wait))


def _read_id(text: str, what: str, mark: str) -> int:
    found = re.fullmatch(rf"(?:{mark})?{_ID}", _bare(text))
    if found and int(found[1]) < 2**63:
        return int(found[1])
    copy_id = (
        f"Switch on Developer Mode in Discord's settings, right-click the {what}, and copy its id."
    )
    shown = "A token" if TOKEN_SHAPE.search(text) else f'"{text}"'
    raise CannotRun(f"{shown} is not a {what}'s id. {COPY_LINK if mark == '#' else copy_id}")


def _bare(text: str) -> str:
    return text.strip().strip("\"'").removeprefix("\\").strip("<>")
