"""A mistake in a game fails early, with a message that tells its author what to do."""

import re
from dataclasses import dataclass

import pytest

from parlorbot import Button, Game, GameError, Menu, Rest, Settings, setting
from parlorbot.discord.delivery.command_sync import definitions
from parlorbot.game import load_game
from parlorbot_sandbox.discord.limits import check_commands
from support.toys import Note, start, toy


def fails_with(message):
    return pytest.raises(GameError, match=re.escape(message))


async def waits(ctx):
    """Wait."""


def takes_a_dict(ctx, things: dict):
    """Take."""


def has_no_hint(ctx, thing):
    """Take."""


def takes_many(ctx, *things: str):
    """Take."""


def has_rest_first(ctx, line: Rest, number: int):
    """Take."""


def has_no_context():
    """Take."""


def has_no_docstring(ctx):
    pass


def has_an_unknown_hint(ctx, thing: "Unimported"):  # noqa: F821
    """Take."""


def fine(ctx):
    """Do nothing."""


@pytest.mark.parametrize(
    ("handler", "message"),
    [
        (waits, "waits is `async def`; make it a plain `def`"),
        (takes_a_dict, "The parameter things of takes_a_dict needs one of these type hints"),
        (has_no_hint, "needs one of these type hints"),
        (takes_many, "must be an ordinary one"),
        (has_rest_first, "Only the last parameter of has_rest_first can be Rest"),
        (has_no_context, "must take (ctx)"),
        (has_no_docstring, "docstring must have 1 to 100 characters"),
        (has_an_unknown_hint, "Import those types at run time"),
    ],
)
def test_a_function_that_cannot_be_a_command(handler, message):
    with fails_with(message):
        toy().command(handler)


@pytest.mark.parametrize("kind", ["button", "timer", "on_stop", "topic"])
def test_no_handler_of_any_kind_may_be_async(kind):
    with fails_with("awaiting there would mix it with another"):
        getattr(toy(), kind)(waits)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "Fine"}, "can't be a name"),
        ({"name": "a b c"}, "can't be a name"),
        ({"name": "hold"}, "hold and fine share a name"),
        ({"name": "hold tight"}, "share a name"),
        ({"aliases": ["hold"]}, "share a name"),
        ({"slash": "toy"}, "share a name"),
        ({"replies": "secret"}, "must be one of 'public', 'quiet', 'private'"),
    ],
)
def test_a_command_declared_wrongly(options, message):
    with fails_with(message):
        toy().command(**options)(fine)


def test_too_many_subcommands_need_a_group():
    game = toy()
    for number in range(23):
        game.command(name=f"c{number}")(fine)
    game.command(name="group one")(fine)
    game.command(name="group two")(fine)
    with fails_with("Put some in a group"):
        game.command(name="more")(fine)


def test_a_slash_command_too_big_for_discord_fails_at_load_not_when_it_is_sent():
    def wordy(ctx):
        pass

    wordy.__doc__ = "x" * 100
    game = toy()
    for number in range(68):
        game.command(name=f"group{number // 25} c{number}")(wordy)
    check_commands(definitions([load_game(game)]))
    with fails_with("over 8000 characters"):
        [game.command(name=f"more c{number}")(wordy) for number in range(9)]


def test_a_listener_needs_its_argument_and_comes_once():
    game = toy()
    with fails_with("fine must take (ctx, message)"):
        game.on_message(fine)
    with fails_with("has_no_hint must take (ctx)"):
        game.on_stop(has_no_hint)
    game.on_stop(fine)
    with fails_with("two on_stop handlers"):
        game.on_stop(fine)


class Undecorated(Settings):
    size: int = 3


@dataclass(frozen=True)
class WithoutHelp(Settings):
    size: int = 3


@dataclass(frozen=True)
class WithOddType(Settings):
    size: complex = setting(3j, "How big.")


@dataclass(frozen=True)
class WithBadDefault(Settings):
    size: int = setting("big", "How big.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "my_game"}, "can't name a game"),
        ({"description": "x" * 101}, "must have 1 to 100 characters"),
        ({"models": [Note]}, 'table_name = "game_'),
        ({"name": "toy", "models": [Note]}, "needs a folder of migrations"),
        ({"settings": dict}, "subclass of parlorbot.Settings"),
        ({"settings": Undecorated}, "Put @dataclass(frozen=True) above Undecorated"),
        ({"settings": WithoutHelp}, "needs a default and help"),
        ({"settings": WithOddType}, "WithOddType.size needs one of these type hints"),
        ({"settings": WithBadDefault}, "must have a default that is a whole number"),
    ],
)
def test_a_game_described_wrongly(options, message):
    with fails_with(message):
        Game(**{"name": "game", "title": "Game", "description": "A game."} | options)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda ctx, h: ctx.post(Button("Go", fine)), "Put @game.button above fine"),
        (lambda ctx, h: ctx.post(Button("Go", h)), "but would get ()"),
        (lambda ctx, h: ctx.post(Button("Go", h, "x" * 100)), "pass the row's id"),
        (lambda ctx, h: ctx.post(Button("Go", h, ctx.member)), "Pass an id"),
        (lambda ctx, h: ctx.post(Menu("Go", h, options=[*map(str, range(26))])), "1 to 25 options"),
        (
            lambda ctx, h: ctx.dm(ctx.member, Menu("Go", h, options=ctx.member.__class__)),
            "A DM has no",
        ),
        (lambda ctx, h: ctx.after(1, fine), "Put @game.timer above fine"),
        (lambda ctx, h: ctx.after(float("nan"), h, 1), "finite number of seconds"),
        (lambda ctx, h: ctx.post(""), "can't be empty"),
        (lambda ctx, h: ctx.post(42), "not int"),
        (lambda ctx, h: ctx.update("New"), "in a button's handler only"),
    ],
)
def test_a_slip_in_a_handler_fails_there_and_then(open_parlor, slip, message):
    game = toy()

    @game.button
    @game.timer
    def handler(ctx, argument):
        pass

    @game.command
    def go(ctx):
        """Slip."""
        slip(ctx, handler)

    with fails_with(message):
        start(open_parlor, game).owner.say("!go")
