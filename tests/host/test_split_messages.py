"""A message that is split over several stays whole when some of it is lost."""

import pytest

from parlorbot import Button, GameError, Row
from parlorbot_sandbox.discord.rest import Fault
from support.toys import fail_once, start, toy


def grid(handler, rows, mark=""):
    return [Row(Button(f"{mark}{n}", handler)) for n in range(rows)]


def boards():
    game = toy()

    @game.button
    def tap(ctx):
        ctx.update(*grid(tap, 7, "x"))

    @game.command
    def show(ctx, rows: int, dm: bool = False):
        """Post a board."""
        ctx.dm(ctx.member, *grid(tap, rows)) if dm else ctx.post(*grid(tap, rows), key="board")

    @game.command
    def change(ctx, mark: str):
        """Edit it."""
        ctx.edit("board", *grid(tap, 7, mark))

    return game


def labels(messages):
    return [it for each in messages if not each.deleted for it in each.labels]


def test_a_split_message_can_still_be_edited_once_a_page_is_deleted(open_parlor):
    parlor = start(open_parlor, boards())
    parlor.owner.slash("/toy show", rows=7)
    first, last = [each for each in parlor.general.messages if each.controls]
    parlor.owner.delete(first)
    for _ in range(2):
        parlor.owner.click(last, (0, 0))
    assert labels(parlor.general.messages) == [f"x{n}" for n in range(7)]


def test_an_edit_that_grows_and_is_overtaken_leaves_no_second_page_behind(open_parlor):
    parlor = start(open_parlor, boards())
    parlor.owner.slash("/toy show", rows=3)
    fail_once(parlor, Fault(502, done_anyway=True), "POST", "/messages")
    parlor.owner.slash("/toy change", mark="a")
    parlor.owner.slash("/toy change", mark="b")
    parlor.advance(30)
    assert labels(parlor.general.messages) == [f"b{n}" for n in range(7)]


def test_an_update_that_a_dm_cant_hold_says_so(open_parlor):
    owner = start(open_parlor, boards()).owner
    owner.slash("/toy show", rows=7, dm=True)
    with pytest.raises(GameError, match="in a DM holds 5 rows"):
        owner.click(owner.last_dm, "6")


def test_a_long_text_can_be_edited_once_its_first_page_is_deleted(open_parlor):
    game = toy()

    @game.command
    def scores(ctx, new: bool = False):
        """Post or edit a long list."""
        ctx.edit("scores", "news\n" * 500) if new else ctx.post("line\n" * 500, key="scores")

    parlor = start(open_parlor, game)
    parlor.owner.slash("/toy scores")
    parlor.owner.delete(next(it for it in parlor.general.messages if it.text.startswith("line")))
    parlor.owner.slash("/toy scores", new=True)
    assert any(each.startswith("news") for each in parlor.general.bot_said)
