"""A game may hear an edit's new text, and what webhooks write."""

import pytest

from parlorbot import Game
from support.chains import PROXY


@pytest.fixture
def ear(open_parlor):
    game = Game("ear", title="Ear", description="Says what it hears.")

    @game.command
    def hold(ctx):
        """Hold the channel."""
        ctx.claim()
        ctx.reply("Listening.")

    @game.on_message(catch_up=True)
    def heard(ctx, message):
        ctx.post(f"said {message.text}")

    @game.on_edit
    def edited(ctx, message_id, text=""):
        ctx.post(f"edited to {text}")

    @game.on_webhook
    def hooked(ctx, message):
        ctx.post(f"hooked {message.text}")

    parlor = open_parlor(game)
    parlor.enable(game)
    parlor.owner.slash("/ear hold")
    return parlor


def test_an_edit_comes_with_its_text(ear):
    ear.owner.edit(ear.owner.say("one"), "two")
    assert ear.general.bot_said[-2:] == ["said one", "edited to two"]


def test_a_webhook_is_heard_apart_from_members_and_never_as_a_command(ear):
    assert ear.owner.say("!hold", **PROXY).answer == "hooked !hold"


def test_it_is_heard_after_downtime_too(ear):
    with ear.stopped():
        ear.owner.say("missed", **PROXY)
    assert ear.general.bot_said[-1] == "hooked missed"


def test_it_is_not_heard_in_another_channel(ear):
    with ear.queries() as queries:
        assert ear.owner.at(ear.channel("lounge")).say("hello", **PROXY).answers == []
    assert queries == []
