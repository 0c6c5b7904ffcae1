"""Matches share a channel, each with its own keys, timers and hooks."""

import pytest

from parlorbot import Button
from parlorbot.engine.keys import IDLE_DAYS, KEPT_KEYS
from parlorbot.engine.places import MOST_PLACES
from parlorbot.storage.tables import MessageRow, PlaceRow
from support.toys import Note, notes, start, toy

DAY = 24 * 3600


def duel(name="toy"):
    game = toy(name)

    @game.command(bare="never")
    def play(ctx, title: str):
        """Start a match."""
        ctx.claim(shared=True)
        ctx.reply(title, Button("Poke", poke, title), Button("End", end), key="board")
        ctx.after(60, ring, title)

    @game.button
    def poke(ctx, title):
        ctx.edit("board", f"{title} poked", Button("End", end))
        ctx.dm(ctx.member, "Poked.", Button("End", end))
        ctx.cancel(ring)

    @game.button
    def end(ctx):
        ctx.release()
        ctx.edit("board", "Over", Button("Again", again))

    @game.button
    def again(ctx):
        play(ctx, "Rematch")

    @game.timer
    def ring(ctx, title):
        ctx.edit("board", f"{title} rang", Button("End", end))

    @game.command(bare="never")
    def keep(ctx, key: str, old: bool = False):
        """Post or edit a message with a key."""
        ctx.edit(key, "Edited") if old else ctx.post("Kept", key=key)

    @game.on_stop
    def stop(ctx):
        if ctx.message_id("board"):
            ctx.edit("board", "Stopped")

    @game.on_resume
    def resume(ctx):
        if ctx.message_id("board"):
            ctx.pin("board")

    @game.on_forget
    def forget(ctx, member_id):
        end(ctx)

    @game.on_delete
    def deleted(ctx, message_id):
        if message_id == ctx.message_id("board"):
            ctx.post("Back", Button("End", end), key="board")

    @game.on_failure
    def failed(ctx, failure):
        Note.create(text=f"{failure.action} {failure.key}")
        if failure.action == "dm":
            ctx.edit("board", "No DM")

    return game


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, duel(), duel("other"))


@pytest.fixture
def ann(parlor):
    return parlor.member("Ann")


@pytest.fixture
def boards(ann):
    games = {"A": "toy", "B": "toy", "C": "other"}
    return [ann.slash(f"/{game} play", title=title).message for title, game in games.items()]


def texts(messages):
    return [each.text for each in messages]


def test_each_match_has_its_own_keys_and_timers_across_a_crash(parlor, ann, boards):
    parlor.restart(crash=True)
    assert all(each.pinned for each in boards)
    ann.click(boards[0], "Poke")
    parlor.advance(60)
    assert texts(boards) == ["A poked", "B rang", "C rang"]


def test_an_ended_match_leaves_nothing_and_its_last_button_starts_another(parlor, ann, boards):
    ann.click(boards[0], "Poke")
    for each in boards:
        ann.click(each, "End")
    parlor.advance(60)
    assert texts(boards) == ["Over"] * 3
    assert (MessageRow.select().count(), PlaceRow.select().count()) == (0, 0)
    assert (
        ann.click(ann.last_dm, "End").text == "That match is over. Start a new one to play again."
    )
    assert ann.click(boards[0], "Again").text == "Rematch"


def test_a_click_in_a_dm_belongs_to_the_match_that_sent_it(parlor, ann, boards):
    ann.click(boards[1], "Poke")
    parlor.restart()
    ann.click(ann.last_dm, "End")
    assert texts(boards) == ["A", "Over", "C"]


def test_editing_the_clicked_message_takes_none_of_the_channels_allowance(parlor, ann, boards):
    with parlor.requests() as made:
        ann.click(boards[0], "End")
    assert (boards[0].text, [each.path.split("/")[1] for each in made]) == (
        "Over",
        ["interactions"],
    )


def test_two_clicks_at_once_end_it_once(parlor, ann, boards):
    with parlor.at_once():
        clicks = [ann.click(boards[0], "End") for _ in range(2)]
    assert [each.text[:18] for each in clicks] == ["", "That match is over"]


def test_a_matchs_last_edit_is_not_lost_to_a_limit_or_a_crash(parlor, ann, boards):
    parlor.api.ban(100)
    with parlor.expecting_errors():
        ann.click(boards[0], "End")
    parlor.restart(101, crash=True)
    assert (boards[0].text, notes()) == ("Over", [])


def test_only_its_own_match_hears_of_a_deleted_card_or_a_failure(parlor, ann, boards):
    parlor.owner.delete(boards[1])
    ann.close_dms()
    ann.click(boards[2], "Poke")
    assert parlor.general.bot_said == ["A", "No DM", "Back"]


def test_disabling_a_game_stops_its_matches_alone(parlor, boards):
    assert "has left #general" in parlor.owner.slash("/games disable", game="toy").text
    parlor.advance(60)
    assert texts(boards) == ["Stopped", "Stopped", "C rang"]
    assert MessageRow.select().count() == 1


def test_releasing_the_channel_stops_them_all(parlor, boards):
    assert "Toy and Other have left #general" in parlor.owner.slash("/games release").text
    assert texts(boards) == ["Stopped"] * 3


def test_each_hears_of_a_member_who_is_forgotten(parlor, ann, boards):
    parlor.forget(ann)
    assert texts(boards) == ["Over"] * 3


def test_they_go_on_beside_a_game_that_holds_the_channel(parlor, ann, boards):
    assert ann.say("!toy hold").answer == "Held."
    ann.click(boards[0], "End")
    assert "Toy is using #general" in ann.say("!other hold").answer


@pytest.mark.parametrize("unseen", [False, True])
def test_a_deleted_channel_takes_its_matches(parlor, ann, unseen):
    ann.at(arena := parlor.channel("arena")).slash("/toy play", title="A")
    if unseen:
        with parlor.stopped():
            parlor.discord.delete_channel(arena)
    else:
        parlor.discord.delete_channel(arena)
    assert (parlor.traces_of(arena), notes()) == ([], [])


def test_a_channel_holds_only_so_many(ann):
    answers = [ann.slash("/toy play", title="A").text for _ in range(MOST_PLACES + 1)]
    assert answers[-2] == "A"
    assert answers[-1].startswith("Toy has too many matches in #general.")


def test_idle_keys_are_freed_but_never_those_in_use_or_a_games_only_few(parlor, ann):
    ann.say("!other keep scores")
    ann.say("!toy keep scores")
    for day in range(100):
        ann.say(f"!toy keep round{day}")
        ann.say("!toy keep scores on")
        parlor.advance(DAY)
    assert KEPT_KEYS < MessageRow.filter(game="toy").count() <= IDLE_DAYS + 2
    parlor.advance(100 * DAY)
    assert MessageRow.filter(game="toy").count() == KEPT_KEYS
    assert MessageRow.get_or_none(game="toy", key="scores")
    ann.say("!other keep more")
    ann.say("!other keep scores on")
    assert (parlor.general.bot_said[:2], notes()) == (["Edited", "Edited"], [])


def test_the_keys_of_a_game_that_stays_off_are_all_freed(parlor, ann):
    ann.say("!toy keep scores")
    parlor.owner.slash("/games disable", game="toy")
    parlor.advance((IDLE_DAYS + 1) * DAY)
    assert MessageRow.select().count() == 0
