"""A ban keeps a member from a game by every way in, and costs the other players nothing."""

import pytest

from parlorbot import Button, Form, Menu, Text
from parlorbot_shiritori import matches
from parlorbot_snake.game import game as snake_game
from support.toys import start, toy

TICK, TOO_LATE = ["🐍"], ["⏱️"]


@pytest.fixture
def banned(snake, mod, ann, bob):
    """The chain has "apple", and Bob is banned and has been told so."""
    ann.say("apple")
    mod.slash("/referee ban", member=bob, reason="griefing")
    bob.say("hello there")
    snake.advance(60)
    return bob


def test_a_typing_member_is_told_once_even_across_a_restart(snake, mod, ann, bob):
    mod.slash("/referee ban", member=bob, reason="griefing")
    first = bob.say("apple")
    [notice] = first.answers
    assert notice.text.startswith("🚫 @Bob is banned from all games for good. Their moves")
    assert (first.reactions, "griefing" in notice.text) == ([], False)
    snake.restart()
    with snake.requests() as made:
        for line in ("apple", "!snake current", "zzz zzz"):
            bob.say(line)
    assert made == []
    why = bob.click(notice, "Why?")
    assert (why.private, why.text.splitlines()[-1]) == (True, "Reason: griefing")
    assert "griefing" not in ann.click(notice, "Why?").text


def test_help_and_privacy_still_work(banned):
    assert "Snake" in banned.slash("/help").text
    assert "Snake" in banned.say("!help").answer
    assert banned.slash("/privacy export").message.files


def test_commands_buttons_menus_forms_and_dms_are_each_answered_privately(open_parlor):
    game, done = toy(), []

    @game.form
    def sent(ctx, word: str):
        done.append(word)

    @game.button
    def press(ctx, picks=None):
        done.append("press")
        ctx.ask(Form("Word", sent, word=Text(1, 9)))

    @game.command
    def controls(ctx):
        """Show the controls."""
        parts = "Play", Button("Press", press), Menu("Pick", press, options=["a"])
        ctx.reply(*parts)
        ctx.dm(ctx.member, *parts)

    parlor = start(open_parlor, game)
    bob = parlor.member("Bob")
    card = bob.slash("/toy controls").message
    dm, opened = bob.last_dm, bob.click(card, "Press")
    parlor.owner.slash("/referee ban", member=bob, game="toy", reason="spam")
    for used in (
        bob.submit(opened, "word"),
        bob.slash("/toy controls"),
        bob.click(card, "Press"),
        bob.click(card, "Pick", "a"),
        bob.click(dm, "Press"),
    ):
        assert used.text.startswith("🚫 You are banned from Toy in this server.")
        assert used.text.endswith("Reason: spam")
        assert used.private or used.channel.recipient
    assert done == ["press"]


def test_what_was_written_under_a_ban_stays_void_when_it_is_read_later(snake, mod, ann, bob):
    ann.say("apple")
    mod.slash("/referee ban", member=bob, duration="1h")
    with snake.stopped():
        during = bob.say("egg")
        snake.advance(5 * 3600)
        after = bob.say("eagle")
    assert (during.reactions, after.reactions) == ([], TICK)


def test_a_move_costs_one_more_read_and_no_write(snake, banned, mod, cat):
    mod.slash("/referee ban", member=cat, game="shiritori")
    for person, word in [(snake.owner, "egg"), (cat, "goat")]:
        with snake.queries() as run, snake.requests() as made:
            assert person.say(word).reactions == TICK
        assert ([it.split()[0] for it in run if "referee" in it], len(made)) == (["SELECT"], 1)


@pytest.mark.parametrize("wait", [0, 11, 86400])
def test_following_an_ignored_word_never_costs_the_chain(snake, banned, ann, cat, wait):
    banned.say("Egg!")
    snake.restart(wait)
    snake.advance(11)
    for person in (cat, ann):  # for Ann it is twice in a row as well
        misled = person.say("goat")
        assert misled.reactions == TOO_LATE
        assert misled.answer.endswith("didn't count. No harm done! Next letter: E")
    assert cat.say("eagle").reactions == TICK


def test_following_it_just_as_another_move_lands_is_forgiven_too(snake, banned, ann, cat):
    banned.say("egg")
    snake.advance(30)
    cat.say("eel")
    snake.advance(1)
    assert ann.say("goat").reactions == TOO_LATE
    snake.advance(30)
    assert "broke the chain" in ann.say("goat").answer


def test_a_banned_member_cannot_make_other_mistakes_free(snake, banned, cat):
    banned.say("egg")
    assert "broke the chain" in cat.say("zebra").answer


def test_shiritori_forgives_the_same(parlor, mod, bob, cat):
    parlor.enable("shiritori")
    parlor.owner.slash("/start_shiritori")
    matches.begin(parlor.server.id, parlor.general.id, "area", parlor.now)
    mod.slash("/referee ban", member=bob)
    parlor.advance(60)
    assert bob.say("quiz").reactions == []
    parlor.advance(60)
    assert "No harm done" in cat.say("zebra").answer
    assert cat.say("xylophone").reactions == ["❌"]


def test_another_game_hears_late_messages_but_not_for_ever(open_parlor):
    game, late = toy(), []
    game.on_message(catch_up=True)(lambda ctx, message: late.append(message.late))
    parlor = start(open_parlor, game, held=True)
    ann, bob = parlor.member("Ann"), parlor.member("Bob")
    parlor.owner.slash("/referee ban", member=bob)
    for line in ("!toy hold", *"1234567"):
        parlor.advance(20)
        bob.say(line)
        parlor.advance(5)
        ann.say("next")
    assert late == [False, *[True] * 5, False, False]


def test_with_the_referee_off_games_play_as_before(open_parlor):
    parlor = open_parlor(snake_game, disabled_plugins=("referee",))
    parlor.enable("snake", grace_seconds=0)
    parlor.owner.slash("/snake add")
    parlor.owner.say("apple")
    assert "broke the chain" in parlor.member("Ann").say("zebra").answer
    assert "referee" not in parlor.owner.commands
