"""Buttons, menus, private replies and Discord's three seconds."""

import pytest

from parlorbot import Button, Menu, Refused
from support.toys import start, toy

game = toy()


@game.command
def board(ctx):
    """Post some controls."""
    ctx.reply(
        "Board",
        Button("Vote", vote, 7, 'a:b,"é"', True, None),
        Button("Same", vote, 7, 'a:b,"é"', True, None),
        Button("Peek", peek),
        Button("Close", close),
        Button("Nothing", nothing),
        Menu("Pick two", picked, 1, options={"a": "Apple", "b": "Bean", "c": "Corn"}, picks=(2, 2)),
    )


@game.button
def vote(ctx, *args):
    ctx.reply(f"{ctx.member} {args}")


@game.button(replies="private")
def peek(ctx):
    ctx.reply("Your secret")


@game.button(managers=True)
def close(ctx):
    ctx.update("Closed")


@game.button
def nothing(ctx):
    pass


@game.button
def picked(ctx, number, picks):
    ctx.reply(f"{number} {picks}")


@game.command(replies="private")
def word(ctx):
    """Tell the player a secret."""
    ctx.reply("Your secret")


@game.command
def both(ctx):
    """Answer privately, then publicly."""
    ctx.reply_privately("Your secret")
    ctx.reply("For everyone")


@game.command
def refuse(ctx):
    """Refuse."""
    raise Refused("Your secret")


@game.command
def silent(ctx):
    """Say nothing."""


@game.command
def pinned(ctx):
    """Answer with a message to pin and edit."""
    ctx.unpin("list")
    ctx.reply("First draft", key="list")
    ctx.pin("list")
    ctx.edit("list", "Second draft")


@game.command(replies="private")
def hand(ctx):
    """Show a private panel."""
    ctx.reply(Button("Draw", draw))


@game.button
def draw(ctx):
    ctx.reply(f"{ctx.member} drew a card.")
    ctx.update("Your secret")


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game)


@pytest.fixture
def ann(parlor):
    return parlor.member("Ann")


@pytest.fixture
def posted(ann):
    return ann.say("!board").answers[0]


def test_a_button_calls_its_handler_with_its_arguments_even_after_a_restart(parlor, ann, posted):
    parlor.restart(crash=True)
    assert ann.click(posted, "Vote").text == "Ann (7, 'a:b,\"é\"', True, None)"


def test_a_menu_adds_the_picks(ann, posted):
    assert ann.click(posted, "Pick two", "Corn", "Apple").text == "1 ['c', 'a']"


def test_a_private_button_answers_only_its_player(ann, posted):
    answer = ann.click(posted, "Peek")
    assert (answer.text, answer.private) == ("Your secret", True)


def test_a_managers_button_is_checked_on_every_click(parlor, ann, posted):
    refusal = ann.click(posted, "Close")
    assert refusal.private
    assert "Manage Server" in refusal.text
    parlor.owner.click(posted, "Close")
    assert (posted.text, posted.labels) == ("Closed", [])


def test_a_handler_that_says_nothing_is_still_acknowledged(ann, posted):
    click = ann.click(posted, "Nothing")
    assert (click.acknowledged_as, click.messages) == (6, [])
    command = ann.slash("/toy silent")
    assert (command.text, command.private) == ("Done.", True)


@pytest.mark.parametrize(
    "custom_id",
    [
        "",
        "junk",
        "toy:0:gone:0:",
        "nogame:0:vote:0:",
        "toy:0:peek:0:1",
        "toy:x:peek:0:",
        "toy:0:vote:0:{",
    ],
)
def test_a_stale_button_says_so_privately(ann, posted, custom_id):
    posted.controls[0]["custom_id"] = custom_id
    answer = ann.click(posted, "Vote")
    assert answer.private
    assert "That button has expired" in answer.text


def test_disabling_kills_buttons_for_good(parlor, ann, posted):
    parlor.owner.slash("/games disable", game="toy")
    assert "expired" in ann.click(posted, "Peek").text
    parlor.enable("toy")
    parlor.restart()
    assert "expired" in ann.click(posted, "Peek").text
    assert ann.click(ann.slash("/toy board").message, "Peek").text == "Your secret"


def test_a_private_command_answers_its_text_form_by_dm(parlor, ann):
    assert ann.slash("/toy word").private
    assert ann.say("!word").answers == []
    assert ann.dms == ["Your secret"]


def test_with_dms_closed_the_secret_stays_one_and_the_player_is_told_what_to_do(ann):
    ann.close_dms()
    assert ann.say("!word").answer == (
        "@Ann, I couldn't DM you. Use the slash command instead, or allow DMs from this server."
    )


@pytest.mark.parametrize(
    ("command", "seen"),
    [
        ("board", [("Board", False)]),
        ("word", [("Your secret", True)]),
        ("refuse", [("Your secret", True)]),
        ("both", [("Your secret", True), ("For everyone", False)]),
        ("silent", [("Done.", True)]),
    ],
)
def test_a_slow_command_is_deferred_and_no_secret_lands_in_public(parlor, ann, command, seen):
    with parlor.busy():
        slow = ann.slash(f"/toy {command}")
        parlor.advance(1.9)
        assert slow.acknowledged_as is None
        parlor.advance(10)
        assert slow.acknowledged_as == 5
    assert [(each.text, each.private) for each in slow.messages] == seen
    assert not any("secret" in each.text for each in slow.sent if not each.private)


def test_slow_clicks_are_deferred_too(parlor, ann, posted):
    with parlor.busy():
        secret, _ = ann.click(posted, "Peek"), parlor.owner.click(posted, "Close")
        parlor.advance(10)
    assert (secret.text, secret.private, posted.text) == ("Your secret", True, "Closed")


def test_slow_autocomplete_is_answered_empty_in_time(parlor):
    with parlor.busy():
        typing = parlor.owner.start_typing("/games disable", game="")
        parlor.advance(10)
    assert (typing.acknowledged_as, typing.choices) == (8, {})


def test_when_the_interaction_has_lapsed_only_public_answers_go_to_the_channel(parlor, ann):
    with parlor.at_once():
        lapsed = ann.slash("/toy both")
        del parlor.discord.interactions[lapsed.token]
    assert parlor.general.bot_said == ["For everyone"]


def test_an_answer_can_be_pinned_and_edited_by_its_key(ann):
    answer = ann.slash("/toy pinned").message
    assert (answer.text, answer.pinned) == ("Second draft", True)


def test_during_an_outage_a_command_is_told_to_wait(parlor, ann):
    parlor.discord.set_outage(parlor.server, True)
    assert "try again in a minute" in ann.slash("/toy board").text


def test_an_update_after_a_public_reply_still_goes_to_the_private_panel(ann):
    panel = ann.slash("/toy hand").message
    drawn = ann.click(panel, "Draw")
    assert (panel.text, panel.private) == ("Your secret", True)
    assert (drawn.text, drawn.private) == ("Ann drew a card.", False)


def test_a_private_reply_with_buttons_points_a_typing_player_to_the_slash_form(ann):
    ann.say("!hand")
    assert ann.dms == ["For the buttons, use the slash command."]


def test_a_keyed_answer_takes_over_its_key_only_after_the_effects_before_it(ann):
    old, new = (ann.slash("/toy pinned").message for _ in range(2))
    assert (old.pinned, new.pinned) == (False, True)
