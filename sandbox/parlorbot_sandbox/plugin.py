"""This plugin adds `parlorbot demo`, which opens the playground."""

from parlorbot import hookimpl
from parlorbot.admin import Cli, Program


@hookimpl
def register_cli(cli: Cli) -> None:
    add = cli.add_command("demo", _demo, "play in a browser, with no token").add_argument
    add("--port", type=int, help="the page's port on 127.0.0.1 (default: 8765, if free)")
    add("--no-browser", action="store_true", help="don't open the page")


def _demo(program: Program, port: int | None, no_browser: bool) -> None:
    from parlorbot_sandbox.playground import demo  # a live bot has no use for it

    demo(program.settings, port, no_browser)
