"""This plugin adds `parlorbot selftest`, which tries every kind of request on Discord itself.

It is there to prove the host's own requests, so it alone among the builtins imports the core.
"""

from typing import Any

from parlorbot import hookimpl
from parlorbot.admin import Cli, Program


@hookimpl
def register_cli(cli: Cli) -> None:
    add = cli.add_command(
        "selftest", _selftest, "try every kind of request in a channel, and clean up"
    ).add_argument
    add("server", metavar="SERVER", nargs="?", help="the server's id; the channel alone will do")
    add("channel", metavar="CHANNEL", help="the channel's link, id or mention")
    add("--member", metavar="ID", help="send this member a DM, and add them to a thread")
    add("--role", metavar="ID", help="give --member this role, and take it back")
    about = "how long to wait for someone to press a button (default: 20; 0 asks nobody)"
    add("--wait", metavar="SECONDS", default="20", help=about)


def _selftest(program: Program, **arguments: Any) -> int:
    from parlorbot.builtins.selftest.running import selftest
    from parlorbot.builtins.selftest.target import read_target

    return selftest(program, read_target(**arguments))
