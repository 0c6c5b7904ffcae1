"""A form opens however the player asked, and nothing that is typed into it is lost."""

from typing import Annotated

import pytest

from parlorbot import Button, Form, GameError, Range, Refused, Text
from support import openapi
from support.toys import start, toy

game = toy()


@game.command
def guess(ctx, chatty: bool = False):
    """Guess the word."""
    if chatty:
        ctx.reply("Good luck!")
    open_form(ctx)


@game.command
def board(ctx):
    """Show the board."""
    ctx.reply("Nothing yet.", Button("Guess", open_form))


@game.command
def whisper(ctx):
    """Get the board by DM."""
    ctx.dm(ctx.member, "Nothing yet.", Button("Guess", open_form))


@game.button
def open_form(ctx):
    fields = {"word": Text(5, 5, hint="Five letters"), "stake": Text(0, 2, label="Your stake")}
    ctx.ask(Form("Your guess", guessed, 7, **fields))


@game.form
def guessed(ctx, day: int, word: str, stake: Annotated[int, Range(1, 10)] = 1):
    if word == "again":
        return open_form(ctx)
    if not word.isalpha():
        raise Refused("Use letters only.")
    return ctx.update(f"{ctx.member} tried {word} on day {day}, for {stake}.")


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game)


@pytest.fixture
def ann(parlor):
    return parlor.member("Ann")


def test_a_command_opens_a_form_whose_fields_are_read_by_their_hints(parlor, ann):
    asked = ann.slash("/toy guess")
    assert (asked.form.title, asked.form.labels) == ("Your guess", ["Word", "Your stake"])
    assert ann.submit(asked, "*a*bc").text == "Use letters only."
    assert (
        ann.submit(ann.slash("/toy guess"), "crane", "3").text == "Ann tried crane on day 7, for 3."
    )
    assert ann.submit(ann.slash("/toy guess"), "crane").text.endswith("for 1.")
    assert openapi.violations(parlor.api.exchanges) == []


def test_an_open_form_outlives_a_crash(parlor, ann):
    asked = ann.slash("/toy guess")
    parlor.restart(60, crash=True)
    assert "tried crane" in ann.submit(asked, "crane").text


def test_a_form_from_a_button_updates_its_message(ann):
    message = ann.slash("/toy board").message
    assert ann.submit(ann.click(message, "Guess"), "crane").messages == []
    assert message.text == "Ann tried crane on day 7, for 1."


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (("cr4ne", "3"), "Use letters only."),
        (("crane", "99"), "99 won't do for stake. It must be a whole number from 1 to 10."),
        (("cran ", "3"), "Word takes exactly 5 characters."),
    ],
)
def test_a_refused_form_opens_again_with_what_was_typed(ann, typed, why):
    message = ann.slash("/toy board").message
    refusal = ann.submit(ann.click(message, "Guess"), *typed)
    assert (refusal.text, refusal.private) == (why, True)
    again = ann.click(refusal.message, "Edit and send again")
    assert tuple(again.form.values.values()) == typed
    ann.submit(again, "crane", "3")
    assert message.text == "Ann tried crane on day 7, for 3."


def test_after_a_deferral_a_button_opens_it_even_while_the_engine_is_busy(parlor, ann):
    with parlor.busy():
        late = ann.slash("/toy guess")
        parlor.advance(5)
    assert (late.form, late.text, late.private) == (None, "Tap the button to open the form.", True)
    with parlor.busy():
        asked = ann.click(late.message, "Your guess")
        assert asked.form.title == "Your guess"
    ann.submit(asked, "crane")
    assert "tried crane" in late.text


def test_a_typed_command_gets_a_button_that_is_its_players_alone(parlor, ann):
    [offer] = ann.say("!guess").answers
    assert "someone else's" in parlor.member("Bob").click(offer, "Your guess").text
    assert "tried crane" in ann.submit(ann.click(offer, "Your guess"), "crane").text
    parlor.restart()
    assert "Use the command again" in ann.click(offer, "Your guess").text


def test_a_form_follows_a_reply_or_another_form_by_a_button(ann):
    chatty = ann.slash("/toy guess", chatty=True)
    assert [each.labels for each in chatty.messages] == [[], ["Your guess"]]
    second = ann.submit(ann.click(chatty.message, "Your guess"), "again")
    assert ann.click(second.message, "Your guess").form


def test_a_form_works_in_a_dm_and_shows_nothing_in_the_channel(parlor, ann):
    ann.slash("/toy whisper")
    refusal = ann.submit(ann.click(ann.last_dm, "Guess"), "cr4ne")
    ann.submit(ann.click(refusal.message, "Edit and send again"), "crane")
    assert "Ann tried crane on day 7, for 1." in ann.dms
    assert "crane" not in str(parlor.general.bot_said)


def test_a_form_of_a_game_that_was_switched_off_has_expired(parlor, ann):
    asked = ann.slash("/toy guess")
    parlor.owner.slash("/games disable", game="toy")
    parlor.enable(game)
    assert "expired" in ann.submit(asked, "crane").text


def test_a_handler_gets_only_the_arguments_that_its_form_was_given(parlor, ann):
    asked = ann.slash("/toy guess")
    receive = parlor.discord.listeners[0]

    def change_the_day(name, payload, server_id):
        payload["data"]["custom_id"] = payload["data"]["custom_id"][:-1] + "8"
        receive(name, payload, server_id)

    parlor.discord.listeners[0] = change_the_day
    assert "expired" in ann.submit(asked, "crane").text


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda ctx: ctx.ask(Form("Hi", fine, colour=Text())), r"would get \(colour\)"),
        (lambda ctx: ctx.ask(Form("Hi", fine)), "1 to 5 fields"),
        (lambda ctx: ctx.ask(Form("Hi", fine, word=Text(9, 2))), "fewest, most"),
        (lambda ctx: ctx.ask(Form("Hi", "nothing", word=Text())), "@game.form above nothing"),
        (lambda ctx: ctx.reply(Form("Hi", fine, word=Text())), "ctx.ask"),
    ],
)
def test_a_slip_fails_in_the_handler_that_made_it(open_parlor, slip, advice):
    faulty = toy()
    faulty.form(fine)

    @faulty.command
    def go(ctx):
        """Slip."""
        slip(ctx)

    parlor = start(open_parlor, faulty)
    with pytest.raises(GameError, match=advice):
        parlor.owner.slash("/toy go")


def fine(ctx, word):
    ctx.reply(word)
