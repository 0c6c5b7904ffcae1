"""Shared matches stay apart in a crowd, and after they have ended."""

import pytest

from parlorbot import Button, Channel, GameError
from parlorbot.storage.tables import MessageRow, PlaceRow
from support.toys import Note, notes, start, toy


def crowd():
    game = toy()

    @game.command
    def play(ctx):
        """Start a match."""
        ctx.claim(shared=True)

    @game.on_stop
    def stop(ctx):
        Note.create(text="stopped")
        ctx.post("This match was stopped.")

    @game.on_forget
    def forget(ctx, member_id):
        ctx.post("Someone has left.")

    @game.on_resume
    def resume(ctx):
        Note.create(text="resumed")
        ctx.post("Play on.")

    return game


@pytest.mark.parametrize("how", ["disable", "release", "forget", "resume"])
def test_the_hosts_hooks_work_with_as_many_matches_as_a_channel_may_have(open_parlor, how):
    parlor = start(open_parlor, crowd())
    for _ in range(51):
        parlor.owner.slash("/toy play")
    if how == "forget":
        parlor.forget(parlor.owner)
        assert parlor.general.bot_said.count("Someone has left.") == 51
    elif how == "resume":
        parlor.restart()
        assert len(notes()) == 51
    else:
        parlor.owner.say("!games disable toy" if how == "disable" else "!games release")
        assert PlaceRow.select().count() == 0


@pytest.mark.parametrize("where", ["its button", "its thread"])
def test_a_shared_claim_never_passes_off_a_running_match_as_a_new_one(open_parlor, where):
    game = toy()

    @game.button
    def another(ctx):
        play(ctx)

    @game.command
    def play(ctx):
        """Start a match."""
        ctx.claim(shared=True)
        Note.create(text=str(ctx.match_id))
        ctx.reply(Button("Another", another))
        ctx.thread("chat", private=False)

    parlor = start(open_parlor, game)
    first = parlor.owner.slash("/toy play").message
    if where == "its button":
        parlor.owner.click(first, "Another")
    else:
        parlor.owner.at(parlor.general.thread("chat")).slash("/toy play")
    assert len(set(notes())) == 2


def test_a_matchs_keyed_reply_in_another_channel_is_freed(open_parlor):
    game = toy()

    @game.command
    def play(ctx, channel: Channel):
        """Start a match over there."""
        match = ctx.at(channel)
        match.claim(shared=True)
        match.reply("Started.", key="note")

    parlor = start(open_parlor, game)
    parlor.owner.slash("/toy play", channel=parlor.channel("arena"))
    parlor.owner.slash("/games disable", game="toy")
    assert MessageRow.select().count() == 0


def test_an_ended_matchs_id_is_not_taken_for_a_channel(open_parlor):
    game = toy()

    @game.command
    def play(ctx):
        """Start a match, and end it."""
        ctx.claim(shared=True)
        Note.create(text=str(ctx.match_id))
        ctx.release()

    @game.command
    def nudge(ctx):
        """Write in it."""
        ctx.at(int(notes()[0])).post("Your turn.")

    parlor = start(open_parlor, game)
    parlor.owner.slash("/toy play")
    with pytest.raises(GameError, match="its match is over"):
        parlor.owner.slash("/toy nudge")


def test_an_ended_matchs_failure_doesnt_reach_the_game_that_holds_the_channel(open_parlor):
    game = toy()

    @game.command
    def duel(ctx):
        """Play a short match."""
        ctx.claim(shared=True)
        ctx.dm(ctx.member, "You won.")
        ctx.release()

    @game.on_failure
    def failed(ctx, failure):
        ctx.release()  # a match can't go on without DMs

    parlor = start(open_parlor, game, held=True)
    parlor.owner.close_dms()
    parlor.owner.slash("/toy duel")
    assert "has left" in parlor.owner.slash("/games release").text


@pytest.mark.parametrize("stop", ["!games release", "!games disable toy"])
def test_a_key_outlasts_a_stop(open_parlor, stop):
    game = toy()

    @game.command
    def scores(ctx, new: bool = False):
        """Post or edit the standing scoreboard."""
        ctx.edit("scores", "New scores") if new else ctx.post("Old scores", key="scores")

    parlor = start(open_parlor, game, held=True)
    parlor.owner.slash("/toy scores")
    parlor.owner.say(stop)
    parlor.enable("toy")
    parlor.owner.slash("/toy scores", new=True)
    assert "New scores" in parlor.general.bot_said
